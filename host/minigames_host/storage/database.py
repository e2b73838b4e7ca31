"""The SQLite file: opening it without harming what is there, and transactions."""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from ..errors import HostError
from . import damage, schema
from .changes import TROUBLE, Changes
from .connections import (
    BUSY_TIMEOUT,
    connect,
    format_of,
    is_busy,
    is_damage,
    open_read_only,
    use_write_ahead_log,
)

UPGRADE_TIMEOUT = 300
"""The seconds to wait for another process that is upgrading the store."""


class StoreError(HostError):
    """The store cannot be read or written."""


class Database:
    """A store that cannot be written to still opens. It is then read-only, and `problem` says why."""

    def __init__(self, path: Path, changes: Changes | None = None, *, checked: bool = False) -> None:
        """`checked` skips the search for damage, because a process that holds the store open has made it."""
        self.path = path
        self.changes = changes or Changes()
        self.problem = ""
        self.quota: int | None = None
        """On a server, the bytes that one player may store."""
        self._checked = checked
        self._topics: dict[str, None] = {}
        self.is_damaged = False
        with self._explained():
            self._connection = self._open()
            self._connection.execute("PRAGMA writable_schema = OFF")
            self._connection.execute("PRAGMA foreign_keys = ON")

    def close(self) -> None:
        self._connection.close()
        if not (self.problem or self._checked):
            damage.remember_intact(self.path)

    def read(self, sql: str, parameters: Sequence[Any] | Mapping[str, Any] = ()) -> list[Any]:
        with self._explained():
            return self._connection.execute(sql, parameters).fetchall()

    def write(self, sql: str, parameters: Sequence[Any] | Mapping[str, Any] = ()) -> sqlite3.Cursor:
        """The cursor gives `rowcount` and `lastrowid`."""
        self._require_writable()
        with self._explained():
            return self._connection.execute(sql, parameters)

    def write_many(self, sql: str, rows: Iterable[Sequence[Any]]) -> None:
        self._require_writable()
        with self._explained():
            self._connection.executemany(sql, rows)

    @contextmanager
    def transaction(self, *, write: bool = True) -> Iterator[None]:
        """All or nothing. A transaction that is opened inside another joins it."""
        if self._connection.in_transaction:
            yield
            return
        run = self.write if write else self.read
        run("BEGIN IMMEDIATE" if write else "BEGIN")
        try:
            yield
            run("COMMIT")
        finally:
            topics, self._topics = self._topics, {}
            with self._explained():
                self._connection.rollback()
        self.announce(*topics)

    def announce(self, *topics: str) -> None:
        """Tell other processes of a change, as soon as it is committed."""
        if self._connection.in_transaction:
            self._topics.update(dict.fromkeys(topics))
        else:
            for topic in topics:
                self.changes.publish(topic)

    def copy_to(self, path: Path) -> None:
        """Write a consistent copy, while other processes go on with their commits."""
        with self._explained(), closing(sqlite3.connect(path)) as copy:
            self._connection.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")

    def _open(self) -> sqlite3.Connection:
        exists = self.path.is_file() and self.path.stat().st_size > 0
        if exists and not self._checked:
            # Only a read-only connection leaves the file alone: any other may move the log into it on closing.
            with closing(open_read_only(self.path)) as reader:
                self._check_format(reader)
                if not damage.is_intact(reader, self.path):
                    self._note_damage("The undamaged games can still be read")
                    return _upgraded(damage.salvage(reader), None)
        try:
            return self._open_for_writing()
        except (OSError, sqlite3.OperationalError) as error:
            if is_busy(error):
                raise
            self.problem = f"cannot write to the store {self.path}: {_cause(error)}"
        if not exists:
            return _upgraded(connect(":memory:"), None)
        reader = open_read_only(self.path)
        if format_of(reader) == schema.VERSION:
            return reader
        with closing(reader):
            copy = connect(":memory:")
            reader.backup(copy)
        return _upgraded(copy, None)

    def _open_for_writing(self) -> sqlite3.Connection:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        connection = connect(self.path)
        try:
            use_write_ahead_log(connection)
            return _upgraded(connection, self.path)
        except BaseException:
            connection.close()
            raise

    def _check_format(self, connection: sqlite3.Connection) -> None:
        [(owner, version, tables)] = connection.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        )
        if tables and owner != schema.APPLICATION_ID:
            raise StoreError(
                f"{self.path} is another program's database. Set MINIGAMES_HOME to another folder."
            )
        if version > schema.VERSION:
            raise StoreError(
                f"{self.path} was written by a newer minigames (store format {version}). Upgrade to open it."
            )

    def _require_writable(self) -> None:
        if self.problem:
            raise StoreError(self.problem)

    def _note_damage(self, detail: str) -> None:
        damage.forget_intact(self.path)
        self.is_damaged = True
        self.problem = (
            f"the store {self.path} is damaged. {detail}. Nothing is written to it: "
            "export what you need, and then move it aside to start afresh."
        )

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.Error) as error:
            if isinstance(error, OSError | sqlite3.OperationalError):
                self.changes.publish(TROUBLE)
            if is_damage(error) or self.is_damaged:
                self._note_damage(f"SQLite says: {error}")
                raise StoreError(self.problem) from None
            raise StoreError(f"cannot use the store {self.path}: {_cause(error)}") from None
        except (UnicodeEncodeError, OverflowError) as error:
            raise StoreError(f"the store cannot hold that value: {error}") from None


def _upgraded(connection: sqlite3.Connection, path: Path | None) -> sqlite3.Connection:
    if format_of(connection) < schema.VERSION:
        from .migrations import bring_up_to_date

        connection.execute(f"PRAGMA busy_timeout = {UPGRADE_TIMEOUT * 1000}")
        bring_up_to_date(connection, path)
        connection.execute(f"PRAGMA busy_timeout = {BUSY_TIMEOUT * 1000:.0f}")
    return connection


def _cause(error: Exception) -> str:
    return f"{error.strerror} ({error.filename})" if isinstance(error, OSError) else str(error)
