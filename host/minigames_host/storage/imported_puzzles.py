"""The puzzles that have been imported for one game.

There may be millions, and they are nobody's progress. So they have a file of their own, which all players share, and
which the store's checks and copies need not read.
"""

import json
import sqlite3
from collections import Counter
from collections.abc import Container, Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import islice
from typing import Any
from urllib.parse import quote

from minigames import Challenge

from ..config.paths import imported_puzzles_folder
from .connections import connect, open_read_only, use_write_ahead_log
from .database import StoreError

ANY_THEME = ""
BAND = 25
"""Ratings are indexed in bands of this width, so that an import appends to few places in the index."""
BATCH = 50_000
"""The puzzles in one transaction."""
CACHE_KIB = 64_000

_SCHEMA = """
    CREATE TABLE IF NOT EXISTS puzzles (number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, fields TEXT NOT NULL);
    CREATE TABLE IF NOT EXISTS bands (
        theme TEXT, band INTEGER, number INTEGER, PRIMARY KEY (theme, band, number)
    ) WITHOUT ROWID;
    CREATE TABLE IF NOT EXISTS themes (name TEXT PRIMARY KEY, puzzles INTEGER NOT NULL);
"""
_FIELDS = ("rating", "themes", "text", "explanation", "preset", "options", "moves", "solutions")
_encode = json.JSONEncoder(separators=(",", ":")).encode


class ImportedPuzzles:
    def __init__(self, game: str) -> None:
        """`game` is its progress key."""
        self.path = imported_puzzles_folder() / f"{quote(game)}.db"
        self.added = self.known = 0
        """What `add` has stored so far, and what it has left out because the id was there already."""

    def add(self, puzzles: Iterable[Challenge]) -> None:
        """Each batch is committed whole, so an import that was stopped can be run again."""
        left = iter(puzzles)
        with self._explained():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(connect(self.path)) as connection:
                use_write_ahead_log(connection)
                connection.executescript(f"BEGIN; {_SCHEMA} COMMIT; PRAGMA cache_size = -{CACHE_KIB}")
                while batch := [_row(puzzle) for puzzle in islice(left, BATCH)]:
                    with connection:
                        connection.execute("BEGIN IMMEDIATE")
                        added = _insert(connection, batch)
                    self.added, self.known = self.added + added, self.known + len(batch) - added

    def themes(self) -> dict[str, int]:
        """How many puzzles have each theme. All of them have `ANY_THEME`."""
        with self._reading() as connection:
            return dict(connection.execute("SELECT name, puzzles FROM themes"))

    def with_ids(self, ids: Iterable[str]) -> list[Challenge]:
        with self._reading() as connection:
            query = "SELECT id, fields FROM puzzles WHERE id = ?"
            return [_puzzle(*row) for id in ids for row in connection.execute(query, [id])]

    def near(
        self, rating: float, theme: str, avoided: Container[str], count: int, lot: float
    ) -> list[Challenge]:
        """Up to `count` on each side of a place in the rating's band. `lot`, from 0 to 1, chooses the place."""
        found: list[Challenge] = []
        with self._reading() as connection:
            for comparison, order in ((">=", "ASC"), ("<", "DESC")):
                [(last,)] = connection.execute("SELECT coalesce(max(number), 0) FROM puzzles")
                rows = connection.execute(
                    "SELECT id, fields FROM bands CROSS JOIN puzzles USING (number) "
                    f"WHERE theme = ? AND (band, bands.number) {comparison} (?, ?) "
                    f"ORDER BY band {order}, bands.number {order}",
                    [theme, int(rating // BAND), int(lot * last)],
                )
                found += islice((_puzzle(*row) for row in rows if row[0] not in avoided), count)
        return found

    @contextmanager
    def _reading(self) -> Iterator[sqlite3.Connection]:
        """Without a file, or before the first import has made its tables, the tables are empty."""
        with (
            self._explained(),
            closing(open_read_only(self.path) if self.path.exists() else connect(":memory:")) as connection,
        ):
            if not connection.execute("SELECT 1 FROM sqlite_master").fetchone():
                connection.executescript(_SCHEMA.replace("CREATE", "CREATE TEMP"))
            yield connection

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.Error, json.JSONDecodeError) as error:
            is_unsound = not isinstance(error, OSError | sqlite3.OperationalError)
            remedy = ". Delete that file, and import them again" if is_unsound else ""
            raise StoreError(f"cannot use the imported puzzles in {self.path}: {error}{remedy}") from None


def _row(puzzle: Challenge) -> tuple[str, str, int, set[str]]:
    fields = _encode([getattr(puzzle, name) for name in _FIELDS])
    return puzzle.id, fields, puzzle.rating // BAND, {ANY_THEME, *puzzle.themes}


def _puzzle(id: str, text: str) -> Challenge:
    fields: dict[str, Any] = dict(zip(_FIELDS, json.loads(text), strict=True))
    return Challenge(id=id, challenger="Puzzle", series="puzzles", **fields)


def _insert(connection: sqlite3.Connection, batch: Iterable[tuple[str, str, int, set[str]]]) -> int:
    """Returns how many were new."""
    entries = []
    for id, fields, band, themes in batch:
        cursor = connection.execute("INSERT OR IGNORE INTO puzzles (id, fields) VALUES (?, ?)", [id, fields])
        if cursor.rowcount:
            entries += [(theme, band, cursor.lastrowid) for theme in themes]
    connection.executemany("INSERT INTO bands VALUES (?, ?, ?)", entries)
    counts = Counter(theme for theme, _, _ in entries)
    connection.executemany(
        "INSERT INTO themes VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET puzzles = puzzles + excluded.puzzles",
        counts.items(),
    )
    return counts[ANY_THEME]
