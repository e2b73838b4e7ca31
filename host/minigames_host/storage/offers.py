"""The challenges that are waiting for a player's answer."""

from .database import Database

FIRST_RIVAL = "first rival"
"""The preference that names the game of a player's first win, until the challenge that it brings has come."""


class Offers:
    def __init__(self, database: Database, player: int) -> None:
        self._database = database
        self._player = player

    def waiting(self) -> list[tuple[int, str, str]]:
        """Each offer's id, its game's id, and its challenge as JSON."""
        return self._database.read(
            "SELECT id, game, challenge FROM offers WHERE player = ? ORDER BY id", [self._player]
        )

    def put(self, game: str, challenge: str) -> int:
        """Add an offer in place of any other for that game, and return its id."""
        cursor = self._database.write(
            "REPLACE INTO offers (player, game, challenge) VALUES (?, ?, ?)", [self._player, game, challenge]
        )
        assert cursor.lastrowid
        return cursor.lastrowid

    def remove(self, id: int) -> bool:
        """Returns whether the offer was still there."""
        cursor = self._database.write("DELETE FROM offers WHERE id = ? AND player = ?", [id, self._player])
        return cursor.rowcount > 0

    def note_discovery(self, now: float) -> float | None:
        """Note the time of this look for new challenges, and return the time of the last one."""
        [(last,)] = self._database.read("SELECT last_discovery FROM players WHERE id = ?", [self._player])
        self._database.write("UPDATE players SET last_discovery = ? WHERE id = ?", [now, self._player])
        return None if last is None else float(last)
