"""What is said at the tables of a server, and whom one player has muted."""

import time
from typing import NamedTuple

from .changes import LOBBY, chat_topic
from .database import Database
from .quota import require_room


class Message(NamedTuple):
    id: int
    player: int
    name: str
    spectator: bool
    text: str


class Messages:
    def __init__(self, database: Database, player: int) -> None:
        self._database = database
        self._player = player

    def add(self, game: int, text: str, *, spectator: bool) -> None:
        self._database.write(
            "INSERT INTO chat (game, player, spectator, text, said) VALUES (?, ?, ?, ?, ?)",
            [game, self._player, spectator, text, time.time()],
        )
        require_room(self._database, self._player)
        self._database.announce(chat_topic(game))

    def latest(self, game: int, limit: int, *, with_spectators: bool) -> list[Message]:
        """In the order in which they were said, without those of muted players."""
        rows = self._database.read(
            "SELECT chat.id, player, name, spectator, text FROM chat JOIN players ON players.id = player "
            "WHERE game = ? AND (? OR NOT spectator) AND player NOT IN (SELECT muted FROM mutes WHERE player = ?) "
            "ORDER BY chat.id DESC LIMIT ?",
            [game, with_spectators, self._player, limit],
        )
        return [Message(*row) for row in reversed(rows)]

    def count_recent(self, latest: int, since: float) -> int:
        """How many of the server's `latest` messages this player has said since a moment."""
        [(count,)] = self._database.read(
            "SELECT count(*) FROM chat WHERE id > (SELECT max(id) FROM chat) - ? AND player = ? "
            "AND said BETWEEN ? AND ?",
            [latest, self._player, since, time.time()],
        )
        return int(count)

    def muted(self) -> set[int]:
        return {
            id for (id,) in self._database.read("SELECT muted FROM mutes WHERE player = ?", [self._player])
        }

    def set_muted(self, other: int, muted: bool) -> None:
        change = (
            "REPLACE INTO mutes VALUES (?, ?)"
            if muted
            else "DELETE FROM mutes WHERE player = ? AND muted = ?"
        )
        self._database.write(change, [self._player, other])
        self._database.announce(LOBBY)
