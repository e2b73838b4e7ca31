"""Connections to a store's file, and what SQLite's errors mean."""

import sqlite3
import time
from pathlib import Path

BUSY_TIMEOUT = 5.0
"""The seconds to wait for another process's write."""


def connect(location: str | Path, *, uri: bool = False) -> sqlite3.Connection:
    """A connection that tolerates a schema that it cannot parse in full, until `writable_schema` is turned off.

    That lets an old SQLite read format 1, whose triggers need 3.35, and lets any read a file that was cut short.
    """
    connection = sqlite3.connect(location, timeout=BUSY_TIMEOUT, isolation_level=None, uri=uri)
    connection.execute("PRAGMA writable_schema = ON")
    return connection


def open_read_only(path: Path) -> sqlite3.Connection:
    """A connection that cannot change the file, and that works where no file can be made beside it."""
    address = f"{path.resolve().as_uri()}?mode=ro"
    try:
        return _tried(connect(address, uri=True))
    except sqlite3.OperationalError as error:
        if is_busy(error):
            raise
    # SQLite could not make the shared-memory file that a write-ahead log needs.
    log = Path(f"{path.resolve()}-wal")
    if not log.exists() or not log.stat().st_size:
        return _tried(connect(f"{address}&immutable=1", uri=True))
    # The log holds commits that the file lacks. In exclusive mode, SQLite keeps its index in our own memory.
    connection = connect(f"{address}&vfs=unix-none", uri=True)
    connection.execute("PRAGMA locking_mode = EXCLUSIVE")
    return _tried(connection)


def use_write_ahead_log(connection: sqlite3.Connection) -> None:
    """Each commit waits for the disk, so that it survives a power cut. With the log, that takes one flush."""
    deadline = time.monotonic() + BUSY_TIMEOUT
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            break
        except sqlite3.OperationalError as error:  # this one statement does not wait for a lock
            if not is_busy(error) or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA fullfsync = ON")  # on macOS, a plain fsync stops at the drive's cache


def format_of(connection: sqlite3.Connection) -> int:
    """The store's format, which is 0 for an empty file."""
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def is_busy(error: BaseException) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY")


def is_damage(error: BaseException) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))


def _tried(connection: sqlite3.Connection) -> sqlite3.Connection:
    """SQLite opens a file only at the first read."""
    try:
        format_of(connection)
    except BaseException:
        connection.close()
        raise
    return connection
