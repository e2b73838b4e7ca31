"""Players' ratings. Each pool, such as one game or its puzzles, has its own."""

import json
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

    def in_words(self, before: "Rating | None" = None) -> str:
        """For the end of a sentence, where the mark of a provisional rating would read as a question."""
        change = f" ({round(self.rating) - round(before.rating):+})" if before else ""
        return f"{self.rating:.0f}{change}{', and still provisional' if self.is_provisional else ''}"

    def __str__(self) -> str:
        return f"{self.rating:.0f}{'?' if self.is_provisional else ''}"


class RatedResult(NamedTuple):
    after: Rating
    opponent: float
    score: float
    """The opponent's rating and the score, or their means if there were several opposing sides."""
    game_id: int | None


class Encounter(NamedTuple):
    opponent: Rating
    score: float


class RatedGame(NamedTuple):
    """What a rating is worked out from."""

    opponent: Rating
    score: float
    game_id: int | None
    time: float
    others: tuple[Encounter, ...] = ()
    """The other opposing sides, in a game of three or more."""

    @classmethod
    def of(cls, encounters: list[Encounter], game_id: int | None, time: float) -> "RatedGame":
        return cls(*encounters[0], game_id, time, tuple(encounters[1:]))

    @property
    def encounters(self) -> list[Encounter]:
        return [Encounter(self.opponent, self.score), *self.others]


class Leader(NamedTuple):
    player: int
    name: str
    rating: Rating
    games: int
    games_between_people: int


class Ratings:
    def __init__(self, database: Database, player: int) -> None:
        self._database, self._player = database, player

    def current(self, pool: str, now: float | None = None) -> Rating | None:
        """None until the first rated result."""
        rows = self._database.read(
            "SELECT rating, deviation, volatility, time FROM ratings WHERE player = ? AND pool = ? "
            "ORDER BY id DESC LIMIT 1",
            [self._player, pool],
        )
        return _aged(now or time.time(), *rows[0]) if rows else None

    def history(self, pool: str, limit: int = -1) -> list[RatedResult]:
        """The latest results, with the oldest of them first."""
        rows = self._database.read(
            "SELECT rating, deviation, volatility, opponent, score, game_id FROM ratings "
            "WHERE player = ? AND pool = ? ORDER BY id DESC LIMIT ?",
            [self._player, pool, limit],
        )
        return [RatedResult(Rating(*row[:3]), *row[3:]) for row in reversed(rows)]

    def append(self, pool: str, after: Rating, game: RatedGame) -> None:
        sides = [(opponent.rating, opponent.deviation, score) for opponent, score in game.encounters]
        opponent, _, score = (math.fsum(values) / len(sides) for values in zip(*sides, strict=True))
        self._database.write(
            "INSERT INTO ratings (player, pool, rating, deviation, volatility, opponent, score, encounters, "
            "game_id, time) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            [self._player, pool, *after, opponent, score, json.dumps(sides), game.game_id, game.time],
        )

    def counts(self, pool: str, game_id: int) -> bool:
        find = "SELECT 1 FROM ratings WHERE player = ? AND pool = ? AND game_id = ?"
        return bool(self._database.read(find, [self._player, pool, game_id]))

    def withdraw(self, pool: str, game_id: int) -> list[RatedGame]:
        """Delete a game's result and all that came after it. Returns the later ones, to be rated again."""
        since = (
            "FROM ratings WHERE player = :player AND pool = :pool AND id >= "
            "(SELECT id FROM ratings WHERE player = :player AND pool = :pool AND game_id = :game)"
        )
        names = {"player": self._player, "pool": pool, "game": game_id}
        rows = self._database.read(f"SELECT encounters, game_id, time {since} ORDER BY id", names)
        self._database.write(f"DELETE {since}", names)
        return [
            RatedGame.of([Encounter(Rating(*side[:2]), side[2]) for side in json.loads(sides)], id, when)
            for sides, id, when in rows[1:]
        ]

    def before_game(self, pool: str, game_id: int) -> tuple[float | None, float | None]:
        """The player's rating and the other side's. Both are None if the game was not rated."""
        for own, other in self._database.read(
            "SELECT (SELECT rating FROM ratings WHERE pool = :pool AND player = :player AND id < later.id "
            "ORDER BY id DESC LIMIT 1), opponent FROM ratings later WHERE pool = :pool AND player = :player "
            "AND game_id = :game",
            {"pool": pool, "player": self._player, "game": game_id},
        ):
            return own, other
        return None, None

    def unfinished(self, pool: str) -> list[int]:
        """The games that count as lost only until they are finished."""
        rows = self._database.read(
            "SELECT game_id FROM ratings CROSS JOIN games ON games.id = game_id "
            "WHERE player = ? AND pool = ? AND NOT finished AND NOT assisted AND NOT EXISTS "
            "(SELECT 1 FROM results WHERE results.game_id = games.id AND results.player = ratings.player)",
            [self._player, pool],
        )
        return [id for (id,) in rows]


def leaders(database: Database, pool: str) -> list[Leader]:
    """A server's players who are not banned, from the best.

    Those who have played only the computer come last, and within each part, those whose rating is provisional.
    """
    rows = database.read(
        "SELECT player, name, played, with_people, rating, deviation, volatility, time FROM "
        "(SELECT max(id) AS latest, count(*) AS played, "
        "sum((SELECT count(*) > 1 FROM seats WHERE seats.game = game_id AND seats.player)) AS with_people "
        "FROM ratings WHERE pool = ? GROUP BY player) "
        "JOIN ratings ON ratings.id = latest JOIN accounts USING (player) JOIN players ON players.id = player "
        "WHERE NOT banned",
        [pool],
    )
    found = [
        Leader(player, name, _aged(time.time(), *rating), games, with_people)
        for player, name, games, with_people, *rating in rows
    ]
    return sorted(
        found,
        key=lambda leader: (
            not leader.games_between_people,
            leader.rating.is_provisional,
            -leader.rating.rating,
        ),
    )


def _aged(now: float, rating: float, deviation: float, volatility: float, since: float) -> Rating:
    widened = math.sqrt(deviation**2 + IDLE_VARIANCE * max(0, now - since))
    return Rating(rating, min(widened, GREATEST_DEVIATION), volatility)
