"""Players' ratings. Each pool, such as one game or its puzzles, has its own."""

import math
import time
from typing import NamedTuple

from .database import Database

GREATEST_DEVIATION = 500.0
PROVISIONAL_DEVIATION = 110
IDLE_VARIANCE = (110**2 - 60**2) / (365 * 86400)
"""For each second without a game. A settled rating becomes provisional again in about a year."""


class Rating(NamedTuple):
    rating: float = 1500.0
    deviation: float = GREATEST_DEVIATION
    volatility: float = 0.06

    @property
    def is_provisional(self) -> bool:
        return self.deviation > PROVISIONAL_DEVIATION

    def __str__(self) -> str:
        return f"{self.rating:.0f}{'?' if self.is_provisional else ''}"


class RatedResult(NamedTuple):
    after: Rating
    opponent: float
    """The opponent's rating."""
    score: float
    game_id: int | None


class Leader(NamedTuple):
    player: int
    name: str
    rating: Rating
    games: int


class Ratings:
    def __init__(self, database: Database, player: int) -> None:
        self._database, self._player = database, player

    def current(self, pool: str) -> Rating | None:
        """None until the first rated result."""
        rows = self._database.read(
            "SELECT rating, deviation, volatility, time FROM ratings WHERE player = ? AND pool = ? "
            "ORDER BY id DESC LIMIT 1",
            [self._player, pool],
        )
        return _aged(*rows[0]) if rows else None

    def history(self, pool: str, limit: int = -1) -> list[RatedResult]:
        """The latest results, with the oldest of them first."""
        rows = self._database.read(
            "SELECT rating, deviation, volatility, opponent, score, game_id FROM ratings "
            "WHERE player = ? AND pool = ? ORDER BY id DESC LIMIT ?",
            [self._player, pool, limit],
        )
        return [RatedResult(Rating(*row[:3]), *row[3:]) for row in reversed(rows)]

    def append(self, pool: str, result: RatedResult) -> None:
        self._database.write(
            "INSERT INTO ratings (player, pool, rating, deviation, volatility, opponent, score, game_id, time) "
            "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            [self._player, pool, *result.after, *result[1:], time.time()],
        )


def leaders(database: Database, pool: str) -> list[Leader]:
    """A server's players who are not banned, from the best. Those whose rating is provisional come last."""
    rows = database.read(
        "SELECT player, name, played, rating, deviation, volatility, time FROM "
        "(SELECT max(id) AS latest, count(*) AS played FROM ratings WHERE pool = ? GROUP BY player) "
        "JOIN ratings ON ratings.id = latest JOIN accounts USING (player) JOIN players ON players.id = player "
        "WHERE NOT banned",
        [pool],
    )
    found = [Leader(player, name, _aged(*rating), games) for player, name, games, *rating in rows]
    return sorted(found, key=lambda leader: (leader.rating.is_provisional, -leader.rating.rating))


def _aged(rating: float, deviation: float, volatility: float, since: float) -> Rating:
    widened = math.sqrt(deviation**2 + IDLE_VARIANCE * max(0, time.time() - since))
    return Rating(rating, min(widened, GREATEST_DEVIATION), volatility)
