"""Keep the garbage collector from walking millions of live objects again and again."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def rare_collections() -> Iterator[None]:
    """Items and Queries hold no cycles, so collecting while they pile up only costs time."""
    thresholds = gc.get_threshold()
    gc.set_threshold(500_000, 100, 100)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
