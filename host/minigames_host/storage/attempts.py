"""A player's attempts at lessons and puzzles."""

from typing import NamedTuple

from .database import Database


class Attempt(NamedTuple):
    challenge: str
    """Its id."""
    day: str = ""
    """YYYY-MM-DD for a daily puzzle that was tried on its own day, and otherwise empty."""
    misses: int = 0
    helped: bool = False
    """Whether a move of the solution was shown."""
    solved: bool = False
    id: int | None = None


class Attempts:
    def __init__(self, database: Database, player: int) -> None:
        self._database, self._player = database, player

    def save(self, game: str, series: str, attempt: Attempt) -> Attempt:
        """Add an attempt, or replace the one with its id."""
        cursor = self._database.write(
            "REPLACE INTO attempts (player, game, series, challenge, day, misses, helped, solved, id) "
            "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            [self._player, game, series, *attempt],
        )
        return attempt._replace(id=cursor.lastrowid)

    def on_day(self, game: str, day: str, challenge: str | None = None) -> Attempt | None:
        """The attempt at that day's puzzle. If a new pack has changed the puzzle, a solved one comes first."""
        rows = self._database.read(
            "SELECT challenge, day, misses, helped, solved, id FROM attempts "
            "WHERE player = ? AND game = ? AND series = 'puzzles' AND day = ? "
            "AND challenge = coalesce(?, challenge) ORDER BY solved DESC, id LIMIT 1",
            [self._player, game, day, challenge],
        )
        return Attempt(*rows[0]) if rows else None

    def days_solved(self, game: str) -> set[str]:
        """The days whose daily puzzle was solved in time and without help."""
        rows = self._database.read(
            "SELECT day FROM attempts WHERE player = ? AND game = ? AND series = 'puzzles' AND day > '' "
            "AND solved AND NOT helped",
            [self._player, game],
        )
        return {day for (day,) in rows}

    def first_answers(self, game: str, most: int) -> dict[str, bool]:
        """For the latest puzzles that were tried, whether the first attempt solved each with no miss or help."""
        rows = self._database.read(
            "SELECT challenge, solved AND NOT misses AND NOT helped, min(id) AS first FROM attempts "
            "WHERE player = ? AND game = ? AND series = 'puzzles' GROUP BY challenge ORDER BY first DESC LIMIT ?",
            [self._player, game, most],
        )
        return {challenge: bool(is_clean) for challenge, is_clean, _ in rows}

    def tried(self, game: str, series: str) -> dict[str, bool]:
        """Whether each challenge that has been tried was ever solved. The one tried longest ago is first."""
        rows = self._database.read(
            "SELECT challenge, max(solved) FROM attempts WHERE player = ? AND game = ? AND series = ? "
            "GROUP BY challenge ORDER BY max(id)",
            [self._player, game, series],
        )
        return {challenge: bool(solved) for challenge, solved in rows}
