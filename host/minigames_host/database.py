"""The SQLite file: opening it without harming what is there, and transactions."""

import sqlite3
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from . import schema
from .errors import HostError

PATIENCE = 5.0
"""Seconds to wait for another shell's write."""


class StoreError(HostError):
    """The store cannot be read or written."""


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        with self._explained():
            path.parent.mkdir(parents=True, exist_ok=True)
            self._connection = sqlite3.connect(path, timeout=PATIENCE, isolation_level=None)
            try:
                self._prepare()
            except BaseException:
                self.close()
                raise

    def close(self) -> None:
        self._connection.close()

    def run(self, sql: str, parameters: Sequence[Any] | Mapping[str, Any] = ()) -> list[Any]:
        with self._explained():
            return self._connection.execute(sql, parameters).fetchall()

    @contextmanager
    def transaction(self, *, write: bool = True) -> Iterator[None]:
        """All or nothing. One that is opened inside another joins it."""
        if self._connection.in_transaction:
            yield
            return
        self.run("BEGIN IMMEDIATE" if write else "BEGIN")
        try:
            yield
            self.run("COMMIT")
        finally:
            with self._explained():
                self._connection.rollback()

    def _prepare(self) -> None:
        self.run("PRAGMA foreign_keys = ON")
        # With a write-ahead log, a commit survives the death of the process without waiting for the disk.
        self.run("PRAGMA synchronous = NORMAL")
        if not self._is_new():
            return
        deadline = time.monotonic() + PATIENCE
        while True:
            try:
                self._connection.execute("PRAGMA journal_mode = WAL")
                break
            except sqlite3.OperationalError as error:  # this one statement does not wait for a lock
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.01)
        with self.transaction():
            if self._is_new():
                for statement in schema.STATEMENTS:
                    self.run(statement)

    def _is_new(self) -> bool:
        [(owner, version, tables)] = self.run(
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
        return not tables

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise StoreError(
                f"cannot use the store {self.path}: {error.strerror} ({error.filename})"
            ) from None
        except sqlite3.Error as error:
            damaged = getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))
            if damaged:
                advice = "It is untouched: move it aside to start afresh."
                raise StoreError(f"the store {self.path} is damaged: {error}. {advice}") from None
            raise StoreError(f"cannot use the store {self.path}: {error}") from None
        except (UnicodeEncodeError, OverflowError) as error:
            raise StoreError(f"the store cannot hold that value: {error}") from None
