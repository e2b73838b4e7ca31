"""What a player's results hold beyond wins and losses: places, points and best scores."""

from collections import Counter, defaultdict
from typing import Literal, NamedTuple

from .database import Database

Standing = Literal["playing", "won", "placed", "lost", "drawn", "scored", "resigned", "finished"]
"""`placed` is between first and last, `scored` is a solo game that ended with a score but no win, and `resigned`
one that was given up."""


class PlayerResult(NamedTuple):
    standing: Standing
    margin: int = 0
    """The lead over the best rival, in a game that keeps scores."""
    place: int | None = None
    """Among three or more sides."""
    points: int | None = None
    """Between two sides, what was won or lost: the stake, or else the margin, or else 1."""
    score: int | None = None
    """In a solo game."""
    scoreboard: str | None = None
    """The game's options as JSON, if its score can be a best score."""


class BestScore(NamedTuple):
    game: str
    scoreboard: str
    score: int
    games: int
    player: int
    name: str


_BEST = (
    "SELECT game, scoreboard, max(score), count(*), player, name FROM results JOIN players ON players.id = player "
    "WHERE scoreboard IS NOT NULL AND {} GROUP BY game, scoreboard, player "
    # With max, SQLite takes a bare column from the row that has the maximum. So a tie goes to the earlier score.
    "ORDER BY game, scoreboard, max(score) DESC, results.id"
)


class Results:
    def __init__(self, database: Database, player: int) -> None:
        self._database, self._player = database, player

    def places(self) -> dict[tuple[str, str], Counter[int]]:
        """By game and level, how often the player took each place."""
        places: dict[tuple[str, str], Counter[int]] = defaultdict(Counter)
        for game, level, place, count in self._database.read(
            "SELECT game, level, place, count(*) FROM results WHERE player = ? AND place IS NOT NULL "
            "GROUP BY game, level, place",
            [self._player],
        ):
            places[game, level][place] = count
        return dict(places)

    def points(self) -> dict[tuple[str, str], int]:
        """By game and level, the points won less those lost, where any game was worth more than one."""
        rows = self._database.read(
            "SELECT game, level, sum(points) FROM results WHERE player = ? AND points IS NOT NULL "
            "GROUP BY game, level HAVING max(abs(points)) > 1",
            [self._player],
        )
        return {(game, level): points for game, level, points in rows}

    def scored(self) -> dict[tuple[str, str], int]:
        """By game and level, how many solo games ended with a score but no win."""
        rows = self._database.read(
            "SELECT game, level, sum(games) FROM tallies WHERE player = ? AND standing = 'scored' "
            "GROUP BY game, level",
            [self._player],
        )
        return {(game, level): count for game, level, count in rows}

    def best_scores(self) -> list[BestScore]:
        return [BestScore(*row) for row in self._database.read(_BEST.format("player = ?"), [self._player])]

    def best_before(self, game: str, scoreboard: str, game_id: int) -> int | None:
        """The best score on this scoreboard in any other game than `game_id`."""
        [(best,)] = self._database.read(
            "SELECT max(score) FROM results WHERE game = ? AND scoreboard = ? AND player = ? AND game_id != ?",
            [game, scoreboard, self._player, game_id],
        )
        return None if best is None else int(best)


def high_scores(database: Database, game: str) -> list[BestScore]:
    """The best score of each of a server's players who is not banned: by scoreboard, and then from the highest."""
    listed = "game = ? AND player IN (SELECT player FROM accounts WHERE NOT banned)"
    return [BestScore(*row) for row in database.read(_BEST.format(listed), [game])]
