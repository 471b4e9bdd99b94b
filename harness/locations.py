"""Where shipped files, local data and the cache are."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).parent
# A wheel carries tasks/ and benchmarks.yaml inside the package; a checkout has them beside it.
SHIPPED = _PACKAGE / "shipped" if (_PACKAGE / "shipped").is_dir() else _PACKAGE.parent


def cache_folder() -> Path:
    """`HARNESS_CACHE`, or the platform's cache folder."""
    folder = os.environ.get("HARNESS_CACHE") or platformdirs.user_cache_dir("negation-harness")
    return Path(folder).expanduser()


def local_data_folder() -> Path | None:
    """`HARNESS_DATA`, if set."""
    folder = os.environ.get("HARNESS_DATA")
    return Path(folder).expanduser() if folder else None


def is_offline() -> bool:
    """Whether `HARNESS_OFFLINE` forbids data downloads."""
    return os.environ.get("HARNESS_OFFLINE", "").lower() not in ("", "0", "false", "no")
