"""Reading users' text, and writes that leave either the old file or the whole new one."""

import os
import tempfile
import unicodedata
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from harness.errors import HarnessError


def read_text(path: Path) -> str:
    """UTF-8 text. Accents that an editor saved decomposed would tokenize differently."""
    return unicodedata.normalize("NFC", path.read_text(encoding="utf-8-sig"))


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Explain a failure to write."""
    try:
        yield
    except OSError as error:
        raise HarnessError(
            f"Cannot write {path}: {error.strerror or error}.",
            "Free some space or choose another folder, then run it again.",
        ) from None


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A temporary path that becomes `path` if the block ends without an error."""
    temporary = path.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        with writing(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            yield temporary
            with temporary.open("rb+") as file:
                os.fsync(file.fileno())
            temporary.replace(path)
    finally:
        with suppress(OSError):
            temporary.unlink()


def write_text(path: Path, text: str) -> None:
    """Replace a text file."""
    with replacing(path) as temporary:
        temporary.write_text(text, encoding="utf-8", newline="")


def check_writable(folder: Path) -> None:
    """Make a folder, and fail now rather than after the work if it takes no files."""
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=folder, buffering=0) as probe:
            probe.write(b"\0")
