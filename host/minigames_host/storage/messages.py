"""What is said in a server's lobby, in its tournaments and at its tables, and whom one player has muted."""

import time
from typing import NamedTuple

from ..errors import HostError
from .changes import LOBBY, chat_topic, tournament_topic
from .database import Database
from .quota import require_room

LONGEST_MESSAGE = 200
KEPT_MESSAGES = 100
"""So many are shown. A game keeps all of its own, and the lobby and each tournament only these."""


class Channel(NamedTuple):
    """Where something is said: at a game, in a tournament, or with neither, in the lobby."""

    game: int | None = None
    tournament: int | None = None

    @property
    def topic(self) -> str:
        return (
            chat_topic(self.game)
            if self.game
            else tournament_topic(self.tournament)
            if self.tournament
            else LOBBY
        )


IN_LOBBY = Channel()


def checked_message(text: str) -> str:
    if not (text := " ".join(text.split())):
        raise HostError("the message is empty")
    if len(text) > LONGEST_MESSAGE:
        raise HostError(f"a message is at most {LONGEST_MESSAGE} characters long")
    return text


class Message(NamedTuple):
    id: int
    player: int
    name: str
    """Empty for the operator."""
    spectator: bool
    text: str


class Messages:
    def __init__(self, database: Database, player: int) -> None:
        self._database = database
        self._player = player

    def add(self, channel: Channel, text: str, *, spectator: bool) -> None:
        self._database.write(
            "INSERT INTO chat (game, tournament, player, spectator, text, said) VALUES (?, ?, ?, ?, ?, ?)",
            [*channel, self._player, spectator, text, time.time()],
        )
        if channel.game is None:
            self._database.write(
                "DELETE FROM chat WHERE id IN "
                "(SELECT id FROM chat WHERE game IS NULL AND tournament IS ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
                [channel.tournament, KEPT_MESSAGES],
            )
        require_room(self._database, self._player)
        self._database.announce(channel.topic)

    def latest(
        self, game: int | None, limit: int, *, with_spectators: bool, tournament: int | None = None
    ) -> list[Message]:
        """In the order in which they were said, without those of muted players."""
        rows = self._database.read(
            "SELECT chat.id, player, name, spectator, text FROM chat JOIN players ON players.id = player "
            "WHERE game IS ? AND tournament IS ? AND (? OR NOT spectator) "
            "AND player NOT IN (SELECT muted FROM mutes WHERE player = ?) ORDER BY chat.id DESC LIMIT ?",
            [game, tournament, with_spectators, self._player, limit],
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
