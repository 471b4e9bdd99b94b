"""The score cache: one SQLite file per model, written as Answers come. No torch here."""

import sqlite3
import time
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from harness.errors import HarnessError
from harness.locations import cache_folder

T = TypeVar("T")

NAME_KEY, PARAMETERS_KEY = b"name", b"parameters"
_FLUSH_SECONDS = 1.0
_KEYS_PER_SELECT = 500
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
_MOVED = sqlite3.SQLITE_READONLY_DBMOVED  # another run rebuilt or cleared the file


class Store:
    """Values by key. With no path, it lasts for one run, so that tasks still share Answers."""

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._connection: sqlite3.Connection | None = None
        self._pending: list[tuple[bytes, bytes, int]] = []
        self._flushed = time.monotonic()

    def get(self, keys: list[bytes]) -> Iterator[tuple[bytes, bytes]]:
        """The keys that are there with a value that passes its checksum, and those values."""

        def select(part: list[bytes], connection: sqlite3.Connection) -> list[Any]:
            marks = ",".join("?" * len(part))
            sql = f"SELECT key, CAST(value AS BLOB), crc FROM scores WHERE key IN ({marks})"  # noqa: S608
            return connection.execute(sql, part).fetchall()

        self.flush()
        for start in range(0, len(keys), _KEYS_PER_SELECT):
            part = keys[start : start + _KEYS_PER_SELECT]
            for key, value, crc in self._attempt(partial(select, part)):
                if isinstance(key, bytes) and value and zlib.crc32(key + value) == crc:
                    yield key, value

    def put(self, values: Iterable[tuple[bytes, bytes]]) -> None:
        """Add values. They reach the disk within about a second."""
        self._pending += [(key, value, zlib.crc32(key + value)) for key, value in values]
        if time.monotonic() - self._flushed > _FLUSH_SECONDS:
            self.flush()

    def flush(self) -> None:
        """Write what is pending, in one transaction."""

        def insert(connection: sqlite3.Connection) -> None:
            with connection:
                connection.executemany("INSERT OR REPLACE INTO scores VALUES (?, ?, ?)", pending)

        pending, self._pending = self._pending, []
        if pending:
            self._attempt(insert)
        self._flushed = time.monotonic()

    def close(self) -> None:
        """Write what is pending, and release the file."""
        try:
            self.flush()
        finally:
            self._disconnect()

    def _disconnect(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None

    def _attempt(self, action: Callable[[sqlite3.Connection], T], *, rebuild: bool = True) -> T:
        try:
            self._connection = self._connection or self._connect()
            return action(self._connection)
        except (sqlite3.Error, OSError) as error:
            code = getattr(error, "sqlite_errorcode", 0)
            if not (rebuild and self._path and (code & 0xFF in _DAMAGE or code == _MOVED)):
                raise HarnessError(
                    f"Cannot use the score cache {self._path or 'in a temporary file'}: {error}.",
                    "Free some space or move it with HARNESS_CACHE, then run the command again.",
                ) from None
            self._disconnect()
            if code != _MOVED:
                remove(self._path)
            return self._attempt(action, rebuild=False)

    def _connect(self) -> sqlite3.Connection:
        if self._path:
            self._path.parent.mkdir(parents=True, exist_ok=True)
        connection = sqlite3.connect(self._path or "", timeout=120)
        connection.execute("PRAGMA page_size = 16384")
        connection.execute("PRAGMA cache_size = -65536")
        connection.execute("CREATE TABLE IF NOT EXISTS scores (key BLOB UNIQUE, value BLOB, crc)")
        return connection


class CacheFile(NamedTuple):
    """One model's part of the cache."""

    path: Path
    model: str
    scores: int
    size: int


def store_path(cache_key: str) -> Path:
    """Where a model's scores are kept."""
    return cache_folder() / "scores" / f"{cache_key}.sqlite"


def remove(path: Path) -> None:
    """Delete a cache file with its journal."""
    path.unlink(missing_ok=True)
    path.with_name(f"{path.name}-journal").unlink(missing_ok=True)


def cache_files() -> list[CacheFile]:
    """What the cache holds."""
    files = []
    for path in sorted(store_path("").parent.glob("*.sqlite")):
        try:
            with closing(sqlite3.connect(path, timeout=120)) as connection:
                count = "SELECT count(*) FROM scores WHERE length(key) = 16"
                (scores,) = connection.execute(count).fetchone()
                name = "SELECT CAST(value AS TEXT) FROM scores WHERE key = ?"
                (model,) = connection.execute(name, [NAME_KEY]).fetchone() or ["(unnamed)"]
        except sqlite3.Error:
            model, scores = "(damaged)", 0
        files.append(CacheFile(path, model, scores, path.stat().st_size))
    return files
