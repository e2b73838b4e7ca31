"""The index of positions: for each, the games that reached it and the move that each made next.

A row for every position would make an import write all over the file, and a popular position would be slow to count.
So each batch of games is written once, as a segment of sorted entries, and a look-up searches every segment.
"""

import struct
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from .database import Database
from .library_schema import BUCKETS

SEGMENT_GAMES = 500
KEY_BYTES = 6
"""Among ten million positions, one look-up in 28 million then meets another position's entry."""
KEY_MASK = (1 << 8 * KEY_BYTES) - 1
LABEL_MASK = (1 << 32) - 1
NO_MOVE = 0
"""The label of a game's last position."""
DRAWN, UNDECIDED, DROPPED = "=", "*", " "
"""A game's result is one of these, or the digit of the first seat that won."""

_ENTRY = struct.Struct(f"={KEY_BYTES}sHI")
"""A position's key, the game's slot in its segment, and the label of the move."""
_FIRST_BYTES = 256 // BUCKETS


class GamePositions(NamedTuple):
    game: int
    result: str
    keys: Sequence[int]
    labels: Sequence[int]
    """One for each key."""


class Hits(NamedTuple):
    """One segment's entries for a position. `slots` and `labels` are parallel, and a slot indexes the other two."""

    slots: Sequence[int]
    labels: Sequence[int]
    games: Sequence[int]
    results: str


class PositionIndex:
    """One player's games of one kind."""

    def __init__(self, database: Database, player: int, kind: str, signature: int) -> None:
        self._database, self._owner = database, [player, kind, signature]

    def add(self, games: Sequence[GamePositions]) -> tuple[int, int]:
        """Returns the segment and the first game's slot. The caller holds a transaction."""
        write = self._database.write
        segment, results, ids = self._segment_with_room(len(games))
        first, entries = len(results), list[bytes]()
        for slot, game in enumerate(games, first):
            keys = [key.to_bytes(KEY_BYTES) for key in game.keys]
            entries += set(map(_ENTRY.pack, keys, [slot] * len(keys), game.labels))
        for (bucket,) in self._database.read(
            "SELECT entries FROM buckets WHERE id >= ? AND id < ?",
            [segment * BUCKETS, (segment + 1) * BUCKETS],
        ):
            entries += [bucket[at : at + _ENTRY.size] for at in range(0, len(bucket), _ENTRY.size)]
        entries.sort()
        starts = [bisect_left(entries, bytes([byte])) for byte in range(0, 256, _FIRST_BYTES)]
        self._database.write_many(
            "REPLACE INTO buckets VALUES (?, ?)",
            [
                (id, b"".join(entries[start:end]))
                for id, (start, end) in enumerate(pairwise([*starts, len(entries)]), segment * BUCKETS)
            ],
        )
        results += "".join(game.result for game in games)
        ids += array("q", [game.game for game in games]).tobytes()
        write("UPDATE segments SET results = ?, games = ? WHERE id = ?", [results, ids, segment])
        return segment, first

    def find(self, key: int) -> Iterator[Hits]:
        """The hits include games whose result is DROPPED."""
        wanted, size = key.to_bytes(KEY_BYTES), _ENTRY.size
        for results, games, bucket in self._database.read(
            f"SELECT results, games, entries FROM segments JOIN buckets ON buckets.id = segments.id * {BUCKETS} + ? "
            "WHERE player = ? AND kind = ? AND signature = ? AND instr(entries, ?)",
            [wanted[0] // _FIRST_BYTES, *self._owner, wanted],
        ):
            found = memoryview(bucket)[_span(bucket, wanted)]
            if found:
                slots, labels = found.cast("H")[KEY_BYTES // 2 :: size // 2], found.cast("I")[2 :: size // 4]
                yield Hits(slots.tolist(), labels.tolist(), memoryview(games).cast("q"), results)

    def drop_outdated(self) -> None:
        """Queue again the games whose keys were made in another way, as by an older version of their plugin."""
        outdated = "SELECT id FROM segments WHERE player = ? AND kind = ? AND signature != ?"
        if self._database.read(outdated, self._owner) and not self._database.problem:
            self._database.write(f"DELETE FROM facts WHERE segment IN ({outdated})", self._owner)

    def _segment_with_room(self, games: int) -> tuple[int, str, bytes]:
        for segment, results, ids in self._database.read(
            "SELECT id, results, games FROM segments WHERE player = ? AND kind = ? AND signature = ? "
            "ORDER BY id DESC LIMIT 1",
            self._owner,
        ):
            if len(results) + games <= SEGMENT_GAMES:
                return segment, results, ids
        added = self._database.write("INSERT INTO segments VALUES (NULL, ?, ?, ?, '', x'')", self._owner)
        assert added.lastrowid
        return added.lastrowid, "", b""


def _span(bucket: bytes, key: bytes) -> slice:
    """Where the entries of a key lie."""

    def key_at(offset: int) -> bytes:
        return bucket[offset : offset + KEY_BYTES]

    offsets = range(0, len(bucket), _ENTRY.size)
    first, end = bisect_left(offsets, key, key=key_at), bisect_right(offsets, key, key=key_at)
    return slice(first * _ENTRY.size, end * _ENTRY.size)


def indexed_kinds(database: Database, player: int) -> list[str]:
    """The kinds of game of which the player has any position."""
    return [
        kind for (kind,) in database.read("SELECT DISTINCT kind FROM segments WHERE player = ?", [player])
    ]
