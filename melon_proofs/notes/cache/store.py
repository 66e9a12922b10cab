"""One SQLite file that any number of runs may share. Whatever goes wrong with it costs time, and never a result."""

import json
import os
import sqlite3
import sys
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import Any, Self, TypeVar

from platformdirs import user_cache_path

from melon_proofs import limits
from melon_proofs.notes.cache.packing import packed, unpacked
from melon_proofs.workers import unanswered_calls

Input = TypeVar("Input")
Output = TypeVar("Output")

_FILE = "results.sqlite3"
_LIBRARIES = ("mpmath", "numpy", "scipy", "sympy")
_WAIT_SECONDS = 2.0  # for another run's write
_DAY = 86_400
_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_SCHEMA = """
    PRAGMA auto_vacuum = FULL;
    PRAGMA synchronous = OFF;
    CREATE TABLE IF NOT EXISTS results (key BLOB PRIMARY KEY, value BLOB, seal BLOB, day INTEGER);
"""


def default_folder() -> Path:
    return Path(os.environ.get("MELON_CACHE_DIR") or user_cache_path("melon-proofs")).absolute()


@cache
def fingerprint() -> bytes:
    """Of the code that gives the results, so that no other version's are used."""
    digest = sha256(repr([sys.version, *map(version, _LIBRARIES)]).encode())
    for path in sorted(Path(__file__).parents[2].rglob("*.py")):
        digest.update(path.read_bytes())
    return digest.digest()


class Cache:
    """With no folder it holds nothing. What is put in is written on leaving its `with` block, all at once."""

    def __init__(self, folder: Path | None, salt: object) -> None:
        """The `salt` is whatever else every result depends on."""
        self._path = folder / _FILE if folder else None
        self._salt = fingerprint() + repr(salt).encode() if folder else b""
        self._database: sqlite3.Connection | None = None
        self._new: dict[bytes, bytes] = {}
        self._used: list[bytes] = []  # those that were last used before today

    def __enter__(self) -> Self:
        if self._path:
            with self._guarded():
                self._path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)  # it holds the user's formulas
                self._database = sqlite3.connect(self._path, _WAIT_SECONDS)
                self._database.executescript(_SCHEMA)
        return self

    def __exit__(self, *_: object) -> None:
        self.flush()
        if self._database:
            self._database.close()

    def key(self, *parts: object) -> bytes:
        text = repr(parts) if self._database else ""
        return sha256(self._salt + text.encode(errors="surrogatepass")).digest()

    def get(self, key: bytes) -> Any:
        """None if it is not there."""
        if not self._database:
            return None
        with self._guarded():
            if key in self._new:
                return _decoded(self._new[key])
            row = self._database.execute("SELECT value, seal, day FROM results WHERE key = ?", [key]).fetchone()
            if row and row[1] == _seal(key, row[0]):
                self._used += [key] * (row[2] != _today())
                return _decoded(row[0])
        return None

    def put(self, key: bytes, value: object) -> None:
        if self._database:
            self._new[key] = zlib.compress(json.dumps(packed(value)).encode(), level=1)

    def remember(self, function: Callable[[Input], Output], argument: Input, *unshown: object) -> Output:
        """Call a pure function, unless its answer is here. One that rests on a time-out is not kept.

        `unshown` is whatever else matters of the argument, which its `repr` leaves out.
        """
        key = self.key(function.__module__, function.__qualname__, argument, *unshown)
        found: list[Output] | None = self.get(key)  # in a list, since None is an answer too
        if found:
            return found[0]
        before, result = unanswered_calls(), function(argument)
        if unanswered_calls() == before:
            self.put(key, [result])
        return result

    def flush(self) -> None:
        new, used, self._new, self._used = self._new, self._used, {}, []
        if self._database and (new or used):
            with self._guarded(), self._database as database:
                rows = ((key, value, _seal(key, value), _today()) for key, value in new.items())
                database.executemany("INSERT OR REPLACE INTO results VALUES (?, ?, ?, ?)", rows)
                database.executemany("UPDATE results SET day = ? WHERE key = ?", ((_today(), key) for key in used))
                _make_room(database)

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if self._path and getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGED:
                with suppress(OSError):  # the next run starts a new one
                    self._path.unlink()


def _make_room(database: sqlite3.Connection) -> None:
    """Drops the half that has gone unused for longest, until the rest fits."""
    used = (
        "SELECT (page_count - freelist_count) * page_size "
        "FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
    )
    oldest = "SELECT key FROM results ORDER BY day, rowid LIMIT (SELECT count(*) / 2 + 1 FROM results)"
    while database.execute(used).fetchone()[0] > limits.CACHE_BYTES:
        if not database.execute(f"DELETE FROM results WHERE key IN ({oldest})").rowcount:
            return


def _seal(key: bytes, value: bytes) -> bytes:
    """SQLite does not notice damage to the contents of a row."""
    return sha256(key + value).digest()[:8]


def _decoded(value: bytes) -> Any:
    return unpacked(json.loads(zlib.decompress(value)))


def _today() -> int:
    return int(time.time() // _DAY)
