"""Finding damage in a store, and reading what is left of a damaged one."""

import sqlite3
from contextlib import suppress
from pathlib import Path

from .connections import connect, format_of, is_damage
from .schema import APPLICATION_ID

LARGE_STORE = 1 << 20
"""From this many bytes, a check would slow down the start, so one that has passed is remembered."""
LONGEST_GAP = 20_000
"""After this many keys in a row with no readable row, the rest of a table is given up."""


def is_intact(connection: sqlite3.Connection, path: Path) -> bool:
    """Check every page, unless the file is unchanged since it was last closed in good order."""
    with suppress(OSError):
        if _stamp_path(path).read_bytes() == _stamp(path):
            return True
    try:
        return connection.execute("PRAGMA quick_check(1)").fetchall() == [("ok",)]
    except sqlite3.DatabaseError as error:
        if not is_damage(error):
            raise
        return False


def remember_intact(path: Path) -> None:
    with suppress(OSError):
        if path.stat().st_size >= LARGE_STORE:
            _stamp_path(path).write_bytes(_stamp(path))


def forget_intact(path: Path) -> None:
    with suppress(OSError):
        _stamp_path(path).unlink()


def salvage(source: sqlite3.Connection) -> sqlite3.Connection:
    """A copy in memory of every row that can still be read."""
    copy = connect(":memory:")
    objects = source.execute(
        "SELECT type, name, sql FROM sqlite_master WHERE sql IS NOT NULL AND name NOT LIKE 'sqlite_%' ORDER BY rowid"
    ).fetchall()
    for _, _, sql in objects:
        with suppress(sqlite3.OperationalError):  # an old SQLite cannot parse the triggers of format 1
            copy.execute(sql)
    for kind, table, sql in objects:
        if kind == "table" and table != "tallies":  # the triggers count those afresh
            _copy_rows(source, copy, table, "game" if "WITHOUT ROWID" in sql else "rowid")
    copy.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    copy.execute(f"PRAGMA user_version = {format_of(source)}")
    return copy


def _copy_rows(source: sqlite3.Connection, copy: sqlite3.Connection, table: str, key: str) -> None:
    """A scan would end at the first damaged page, so the rows are looked up key by key."""
    name = '"{}"'.format(table.replace('"', '""'))
    value = last_found = 0
    while (value := value + 1) <= last_found + LONGEST_GAP:
        with suppress(
            sqlite3.DatabaseError
        ):  # deleted games leave gaps of any length, so jump to the next key
            [(following,)] = source.execute(f"SELECT min({key}) FROM {name} WHERE {key} >= ?", [value])
            if following is None:
                return
            if isinstance(following, int) and following > value:
                value = last_found = following
        with suppress(sqlite3.DatabaseError):
            for row in source.execute(f"SELECT * FROM {name} WHERE {key} = ?", [value]).fetchall():
                copy.execute(f"INSERT INTO {name} VALUES ({', '.join('?' * len(row))})", row)
                last_found = value


def _stamp_path(path: Path) -> Path:
    return path.with_name(f"{path.name}.checked")


def _stamp(path: Path) -> bytes:
    status = path.stat()
    return f"{status.st_ino} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}".encode()
