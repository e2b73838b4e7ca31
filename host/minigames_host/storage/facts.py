"""What the index knows of each game: its opening, its fields for searching, and which seat was the player's."""

import json
import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from .database import Database
from .listings import search_labels, searchable

CLAIMED_NAMES = "claimed names"
"""The preference that holds the names by which the imported games were last told to be the player's own."""
_BATCH = 2000


class Side(NamedTuple):
    """One seat of a game."""

    seat_name: str
    name_key: str
    """The `person_key` of its player's name."""
    standing: str
    rating: str


class GameFacts(NamedTuple):
    game: int
    kind: str
    is_game: bool = True
    """False for a chapter of a study, unless that is also a game which somebody played."""
    is_imported: bool = False
    own_seat: int | None = None
    own_standing: str | None = None
    day: str = ""
    full_moves: int = 0
    """The rows of its score sheet."""
    opening: str = ""
    first_position: int | None = None
    """The key of the position after the first moves. It stands for the opening where none has a name."""
    study: str | None = None
    chapter: str | None = None
    sides: Sequence[Side] = ()
    fields: bytes = b""
    """See `search_fields`."""


class OwnGame(NamedTuple):
    id: int
    seat: int
    seat_name: str
    standing: str
    day: str
    opening: str
    first_position: int | None


def person_key(name: str) -> str:
    """A name without its case, its accents, its punctuation or the order of its words."""
    return " ".join(sorted(re.findall(r"[^\W_]+", searchable(name).decode())))


def seat_with_name(keys: Iterable[str], own_keys: Collection[str]) -> int | None:
    """The one seat whose name is among the player's own. A game against oneself has no side."""
    seats = [seat for seat, key in enumerate(keys) if key and key in own_keys]
    return seats[0] if len(seats) == 1 else None


class Facts:
    def __init__(self, database: Database, player: int) -> None:
        self._database, self._player = database, player

    # The queue

    def count_unindexed(self, kinds: Collection[str]) -> int:
        rows = self._database.read(
            "SELECT kind, count(*) FROM unindexed WHERE player = ? GROUP BY kind", [self._player]
        )
        return sum(count for kind, count in rows if kind in kinds)

    def unindexed(self, kinds: Collection[str], limit: int) -> list[int]:
        """The highest numbers first."""
        find = "SELECT game FROM unindexed WHERE player = ? AND kind = ? ORDER BY game DESC LIMIT ?"
        ids = [id for kind in kinds for (id,) in self._database.read(find, [self._player, kind, limit])]
        return sorted(ids, reverse=True)[:limit]

    def waiting(self, first: int, last: int) -> dict[int, tuple[int, int]]:
        """For the games in the queue with these numbers or any between, the count of saves and the `recency`."""
        rows = self._database.read(
            "SELECT id, saves, recency FROM unindexed CROSS JOIN games ON id = unindexed.game "
            "WHERE unindexed.game BETWEEN ? AND ? AND +player = ?",
            [first, last, self._player],
        )
        return {id: (saves, recency) for id, saves, recency in rows}

    def kind_of(self, id: int) -> str:
        return str(self._database.read("SELECT game FROM games WHERE id = ?", [id])[0][0])

    def add(self, games: Sequence[tuple[GameFacts, int | None, int | None]]) -> None:
        """Take games out of the queue. Each has its segment and its slot. The caller holds a transaction."""
        player, write_many = self._player, self._database.write_many
        write_many(
            f"INSERT INTO facts ({', '.join(GameFacts._fields)}, own_seat_name, player, segment, slot) "
            f"VALUES ({'?, ' * len(GameFacts._fields)}?, ?, ?, ?)",
            [
                (
                    *facts[:-2],
                    json.dumps(facts.sides, ensure_ascii=False, separators=(",", ":")),
                    facts.fields,
                    None if facts.own_seat is None else facts.sides[facts.own_seat].seat_name,
                    player,
                    *place,
                )
                for facts, *place in games
            ],
        )
        all_facts = [facts for facts, _, _ in games]
        # The opening follows a byte that no text has, so that a later one can take its place.
        write_many(
            "UPDATE listings SET words = CAST(substr(words, 1, coalesce(nullif(instr(words, x'ff'), 0) - 1, "
            "length(words))) || x'ff' || ? AS BLOB) WHERE player = ? AND game = ?",
            [(searchable(facts.opening), player, facts.game) for facts in all_facts if facts.opening],
        )
        for facts in all_facts:
            if facts.is_imported and facts.own_standing:
                self._label(facts.game, facts.kind, facts.own_standing)
        write_many(
            "DELETE FROM unindexed WHERE player = ? AND kind = ? AND game = ?",
            [(player, facts.kind, facts.game) for facts in all_facts],
        )

    def outdate(self, id: int) -> None:
        self._database.write("DELETE FROM facts WHERE game = ?", [id])

    # The player's own games

    def claim(self, own_keys: Collection[str]) -> None:
        """Work out again which imported games are the player's own."""
        named = "".join(" OR instr(sides, ?)" for _ in own_keys)
        rows = self._database.read(
            "SELECT game, kind, own_seat, sides FROM listings CROSS JOIN facts USING (player, game) "
            f"WHERE player = ? AND is_imported AND is_game AND (own_seat IS NOT NULL{named})",
            [self._player, *own_keys],
        )
        for first in range(0, len(rows), _BATCH):
            with self._database.transaction():
                for id, kind, before, text in rows[first : first + _BATCH]:
                    sides = [Side(*side) for side in json.loads(text)]
                    if (seat := seat_with_name((side.name_key for side in sides), own_keys)) != before:
                        self._seat(id, kind, seat, sides)

    def games_of_person(self, key: str) -> int:
        [(count,)] = self._database.read(
            "SELECT count(*) FROM listings CROSS JOIN facts USING (player, game) "
            "WHERE player = ? AND is_imported AND is_game AND instr(sides, ?)",
            [self._player, f',"{key}",'],
        )
        return int(count)

    def imported_standings(self, after: int = 0) -> dict[str, Counter[str]]:
        """By kind, how the player's own imported games went, among those with a number above `after`."""
        standings: dict[str, Counter[str]] = {}
        for kind, standing, count in self._database.read(
            "SELECT kind, own_standing, count(*) FROM facts WHERE player = ? AND own_seat IS NOT NULL "
            "AND is_imported AND game > ? GROUP BY kind, own_standing",
            [self._player, after],
        ):
            standings.setdefault(kind, Counter())[standing] = count
        return standings

    def own_counts(self) -> Counter[str]:
        """By kind, how many of the player's own games are over."""
        rows = self._database.read(
            "SELECT kind, count(*) FROM facts WHERE player = ? AND own_seat IS NOT NULL "
            "AND own_standing NOT IN ('playing', 'finished') GROUP BY kind",
            [self._player],
        )
        return Counter(dict(rows))

    def own_games(self, kind: str) -> list[OwnGame]:
        """Those that have a result, from the earliest."""
        rows = self._database.read(
            "SELECT game, own_seat, own_seat_name, own_standing, day, opening, first_position FROM facts "
            "WHERE player = ? AND kind = ? AND own_seat IS NOT NULL AND own_standing NOT IN ('playing', 'finished') "
            "ORDER BY day, +game",
            [self._player, kind],
        )
        return [OwnGame(*row) for row in rows]

    def _seat(self, id: int, kind: str, seat: int | None, sides: Sequence[Side]) -> None:
        name, standing = (None, None) if seat is None else (sides[seat].seat_name, sides[seat].standing)
        self._database.write(
            "UPDATE facts SET own_seat = ?, own_seat_name = ?, own_standing = ? WHERE game = ? AND player = ?",
            [seat, name, standing, id, self._player],
        )
        self._label(id, kind, standing or ("playing" if sides[0].standing == "playing" else "finished"))

    def _label(self, id: int, kind: str, standing: str) -> None:
        """An imported game that is over is still found as `finished`."""
        words = standing if standing in ("playing", "finished") else f"finished {standing}"
        self._database.write(
            "UPDATE listings SET labels = ? WHERE player = ? AND game = ?",
            [search_labels(kind, words, True, False), self._player, id],
        )


def listed(ids: Iterable[int]) -> str:
    """Numbers for SQL's IN."""
    return ", ".join(f"{id:d}" for id in ids)
