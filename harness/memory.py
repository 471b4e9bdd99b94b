"""Memory settings that suit a long run, and that last only as long as it does."""

import ctypes
import gc
import platform
from collections.abc import Iterator
from contextlib import contextmanager

# glibc's M_TRIM_THRESHOLD, M_MMAP_THRESHOLD and M_MMAP_MAX: during a run, and after it. The
# latter are the values that glibc itself arrives at in a process that has used large arrays.
_MALLOC_OPTIONS = {-1: (1 << 30, 64 << 20), -3: (32 << 20, 32 << 20), -4: (0, 65_536)}


@contextmanager
def rare_collections() -> Iterator[None]:
    """Items and Queries hold no cycles, so collecting while they pile up only costs time."""
    thresholds = gc.get_threshold()
    gc.set_threshold(500_000, 100, 100)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)


@contextmanager
def reused_pages() -> Iterator[None]:
    """Keep one batch's freed memory for the next. Faulting it in anew costs a sixth of the time."""
    if platform.libc_ver()[0] != "glibc":
        yield
        return
    libc = ctypes.CDLL(None)
    for option, (during, _) in _MALLOC_OPTIONS.items():
        libc.mallopt(option, during)
    try:
        yield
    finally:
        for option, (_, after) in _MALLOC_OPTIONS.items():
            libc.mallopt(option, after)
        libc.malloc_trim(0)
