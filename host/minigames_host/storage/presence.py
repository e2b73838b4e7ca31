"""Who is connected to a server, and when the server itself was last known to be working."""

from collections.abc import Mapping

from .changes import LOBBY, presence_topic
from .database import Database

OUTAGE_SECONDS = 3.0
"""A server whose heartbeat is older than this is taken to be in trouble."""


class Presence:
    def __init__(self, database: Database) -> None:
        self._database = database

    def note_heartbeat(self, now: float) -> None:
        self._database.write("REPLACE INTO heartbeat VALUES (1, ?)", [now])

    def working_time(self, now: float) -> float:
        """`now` or, while the server is in trouble, the moment at which it last worked."""
        for (heartbeat,) in self._database.read("SELECT time FROM heartbeat"):
            if now - heartbeat > OUTAGE_SECONDS:
                return float(heartbeat)
        return now

    def set_sessions(self, sessions: Mapping[int, int], now: float) -> set[int]:
        """Store the player of each session that is open. Returns the players who have gone."""
        database = self._database
        stored = dict(database.read("SELECT id, player FROM sessions"))
        database.write_many(
            "DELETE FROM sessions WHERE id = ?", [[id] for id in stored.keys() - sessions.keys()]
        )
        database.write_many("REPLACE INTO sessions VALUES (?, ?)", sessions.items() - stored.items())
        before, after = set(stored.values()), set(sessions.values())
        database.write_many(
            "REPLACE INTO departures VALUES (?, ?)", [(player, now) for player in before - after]
        )
        if before != after:
            database.announce(LOBBY, *map(presence_topic, before ^ after))
        return before - after

    def restart_absences(self, now: float) -> None:
        """Time in which nobody could connect does not count towards anyone's absence."""
        self._database.write("REPLACE INTO departures SELECT player, ? FROM accounts", [now])

    def away_since(self, player: int) -> float | None:
        """None while the player is connected."""
        if self._database.read("SELECT 1 FROM sessions WHERE player = ?", [player]):
            return None
        [(left,)] = self._database.read("SELECT total(time) FROM departures WHERE player = ?", [player])
        return float(left)
