"""Creating a store, and upgrading one from each older format."""

import json
import os
import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from pathlib import Path

from . import schema
from .connections import format_of, open_read_only
from .listings import Caption, day_of, search_labels, search_words
from .records import Record, record_from_json
from .schema import DEFAULT_PLAYER

_FORMAT_1_TABLES = ("moves", "games", "tallies", "profile", "offers", "preferences")


def bring_up_to_date(connection: sqlite3.Connection, path: Path | None) -> None:
    """Create the tables, or upgrade them, in one transaction.

    The file at `path` is backed up before an upgrade. With no path, the connection is to a copy in memory.
    """
    connection.execute("BEGIN IMMEDIATE")
    try:
        # Another process may have done this while we waited for the lock.
        if (version := format_of(connection)) < schema.VERSION:
            if path and version:
                _back_up(path, backup_path(path, version))
            UPGRADES[version](connection)
            connection.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
            connection.execute(f"PRAGMA user_version = {schema.VERSION}")
        connection.execute("COMMIT")
    finally:
        connection.rollback()


def backup_path(path: Path, version: int) -> Path:
    return path.with_name(f"{path.name}.format-{version}.backup")


def _back_up(path: Path, backup: Path) -> None:
    """The caller holds the write lock. The copy takes its name only when it is complete."""
    partial = backup.with_suffix(".partial")
    try:
        for leftover in ("", "-journal"):
            Path(f"{partial}{leftover}").unlink(missing_ok=True)
        partial.touch()
        shutil.copymode(path, partial)
        with closing(open_read_only(path)) as source, closing(sqlite3.connect(partial)) as target:
            source.backup(target)
        os.replace(partial, backup)
    finally:
        with suppress(OSError):
            partial.unlink()


def _create_tables(connection: sqlite3.Connection) -> None:
    for statement in schema.STATEMENTS:
        connection.execute(statement)


def _from_format_1(connection: sqlite3.Connection) -> None:
    """Rebuild every table for the default player. Headers stay as they are, and are upgraded when read."""
    run = connection.execute
    for trigger in ("count_added", "count_removed", "count_changed"):
        run(f"DROP TRIGGER IF EXISTS {trigger}")
    # SQLite before 3.35 cannot parse these triggers, so it has not loaded them and cannot drop them by name.
    if run("SELECT 1 FROM sqlite_master WHERE type = 'trigger'").fetchall():
        run("DELETE FROM sqlite_master WHERE type = 'trigger'")
    for index in ("games_by_recency", "games_in_progress"):
        run(f"DROP INDEX IF EXISTS {index}")
    for table in _FORMAT_1_TABLES:
        run(f"ALTER TABLE {table} RENAME TO old_{table}")
    _create_tables(connection)

    copied = "id, header, saves, game, level, plies, assisted, imported, updated, recency, stake"
    run(
        f"INSERT INTO games ({copied}, owner, finished) "
        f"SELECT {copied}, {DEFAULT_PLAYER}, standing != 'playing' FROM old_games"
    )
    run("INSERT INTO moves SELECT game, ply, move, NULL FROM old_moves")
    connection.executemany("INSERT INTO seats VALUES (?, ?, ?, ?)", list(_seats_of_format_1(connection)))
    _list_games_of_format_1(connection)
    run(
        "INSERT INTO results (game_id, player, game, level, standing, assisted, reward, ended) "
        f"SELECT id, {DEFAULT_PLAYER}, game, level, standing, assisted, reward, updated FROM old_games "
        "WHERE standing != 'playing' AND NOT imported ORDER BY recency"
    )
    run(
        "UPDATE players SET last_discovery = (SELECT looked FROM old_profile), granted = "
        "(SELECT coalesce(max(prestige), 0) FROM old_profile) - (SELECT coalesce(sum(reward), 0) FROM results)"
    )
    run(f"INSERT INTO offers SELECT id, {DEFAULT_PLAYER}, game, challenge FROM old_offers")
    run(f"INSERT INTO preferences SELECT {DEFAULT_PLAYER}, name, value FROM old_preferences")
    for table in ("games", "offers"):  # the number of a discarded game or offer is never used again
        if run("SELECT 1 FROM sqlite_sequence WHERE name = ?", [f"old_{table}"]).fetchall():
            run("DELETE FROM sqlite_sequence WHERE name = ?", [table])
            run("UPDATE sqlite_sequence SET name = ? WHERE name = ?", [table, f"old_{table}"])
    for table in _FORMAT_1_TABLES:
        run(f"DROP TABLE old_{table}")


def _list_games_of_format_1(connection: sqlite3.Connection) -> None:
    def caption(header: bytes) -> str:
        return Caption.of(_record_of_format_1(header)).to_json()

    def words(header: bytes, updated: float) -> bytes:
        record = _record_of_format_1(header)
        return search_words(record, Caption.of(record), day_of(updated))

    connection.create_function("caption_of", 1, caption)
    connection.create_function("words_of", 2, words)
    connection.create_function("labels_of", 4, search_labels)
    connection.execute("UPDATE games SET caption = caption_of(CAST(header AS BLOB))")
    connection.execute(
        f"INSERT INTO listings SELECT {DEFAULT_PLAYER}, id, words_of(CAST(header AS BLOB), updated), "
        "labels_of(game, standing, imported, 0) FROM old_games"
    )


def _record_of_format_1(header: bytes) -> Record:
    try:
        return record_from_json(header.decode())
    except ValueError:  # a damaged game can still be found by its kind and its day
        return Record(game="", revision=0, options={}, seed=0, seats=())


def _seats_of_format_1(connection: sqlite3.Connection) -> Iterator[tuple[int, int, int | None, str | None]]:
    for id, header in connection.execute("SELECT id, CAST(header AS BLOB) FROM old_games").fetchall():
        # A game whose header is damaged is kept without seats. Opening it says what is wrong.
        with suppress(ValueError, TypeError, KeyError, AttributeError):
            for number, seat in enumerate(json.loads(header)["seats"]):
                if (opponent := seat.get("opponent")) is None:
                    yield id, number, DEFAULT_PLAYER, None
                else:
                    yield id, number, None, str(opponent)


def _from_format_2(connection: sqlite3.Connection) -> None:
    for statement in schema.SINCE_FORMAT_2:
        connection.execute(statement)


UPGRADES: tuple[Callable[[sqlite3.Connection], None], ...] = (_create_tables, _from_format_1, _from_format_2)
"""By format, where 0 is an empty file. Each leads straight to the present format."""
