"""A player's own mistakes, each with the time at which it comes back."""

import json
from collections.abc import Collection
from typing import NamedTuple

from minigames import structure
from minigames.data import unstructure

from ..errors import HostError, shorten
from .database import Database
from .records import Record, record_from_json, record_to_json
from .reviews import MoveReview


class Mistake(NamedTuple):
    id: int
    record: Record
    """The game up to the position in which the mistake was made."""
    review: MoveReview
    card: str
    """The schedule's state, as the JSON of an FSRS card. Empty until the first answer."""


class Mistakes:
    def __init__(self, database: Database, player: int) -> None:
        self._database, self._player = database, player

    def add(self, record: Record, review: MoveReview, due: float) -> None:
        """The same move after the same moves is added only once, even if it was dropped since."""
        from hashlib import blake2b  # slow to import, and the home screen does not need it

        identity = json.dumps(
            [record.game, record.options, record.seed, record.moves, review.move], sort_keys=True
        )
        self._database.write(
            "INSERT OR IGNORE INTO mistakes (player, game, fingerprint, record, review, due) VALUES (?, ?, ?, ?, ?, ?)",
            [
                self._player,
                record.game,
                blake2b(identity.encode(), digest_size=12).digest(),
                record_to_json(record),
                json.dumps(unstructure(review)),
                due,
            ],
        )

    def due(self, games: Collection[str], now: float) -> list[int]:
        """The ids of the mistakes in these games that are due, with the longest overdue first."""
        rows = self._database.read(
            "SELECT id, game FROM mistakes WHERE player = ? AND due <= ? ORDER BY due, id",
            [self._player, now],
        )
        return [id for id, game in rows if game in games]

    def load(self, id: int) -> Mistake:
        [(record, review, card)] = self._database.read(
            "SELECT record, review, card FROM mistakes WHERE id = ?", [id]
        )
        try:
            return Mistake(id, record_from_json(record), structure(json.loads(review), MoveReview), card)
        except ValueError as error:
            raise HostError(f"a stored mistake cannot be read: {shorten(error)}") from None

    def schedule(self, id: int, card: str, due: float) -> None:
        self._database.write("UPDATE mistakes SET card = ?, due = ? WHERE id = ?", [card, due, id])

    def drop(self, id: int) -> None:
        """Its row stays, so that another review of the game does not bring it back."""
        self._database.write("UPDATE mistakes SET due = NULL WHERE id = ?", [id])
