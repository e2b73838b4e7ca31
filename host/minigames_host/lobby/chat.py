"""The chat at one table, and which of its players are there."""

import time
from collections.abc import Callable

from ..errors import HostError
from ..play.saved_game import SavedGame
from ..storage.changes import chat_topic, presence_topic
from ..storage.messages import Message
from .lobby import Lobby

LONGEST_MESSAGE = 200
KEPT_MESSAGES = 100
BURST_MESSAGES, BURST_SECONDS = 5, 10
"""A player may send this many messages in this many seconds."""
RATE_WINDOW = 5000
"""How many of the server's latest messages are looked through to count a player's."""


class Chat:
    def __init__(self, lobby: Lobby, saved: SavedGame) -> None:
        self._lobby, self._saved = lobby, saved
        self.messages: list[Message] = []
        self.away: set[int] = set()
        """The seats whose players are not connected."""

    def follow(self, listener: Callable[[], object]) -> Callable[[], None]:
        """Be notified of changes that `refresh` would find. Returns the function that ends the subscription."""
        others = set(self._saved.players) - {self._lobby.me}
        topics = [chat_topic(self._saved.id), *(presence_topic(player) for player in others if player)]
        endings = [self._lobby.store.database.changes.subscribe(topic, listener) for topic in topics]

        def end() -> None:
            for ending in endings:
                ending()

        return end

    def refresh(self) -> list[Message]:
        """Read the store again, and return the messages that are new.

        Spectators could advise a player, so the players see their messages only once the game is over.
        """
        saved, seen = self._saved, {message.id for message in self.messages}
        with_spectators = not saved.match.own_seats or saved.match.outcome is not None
        self.messages = self._lobby.messages.latest(saved.id, KEPT_MESSAGES, with_spectators=with_spectators)
        if shared := self._lobby.shared_games.get(saved.id):
            gone = {person.player for person in shared.people if not person.connected}
            self.away = {seat for seat, player in enumerate(saved.players) if player in gone}
        return [message for message in self.messages if message.id not in seen]

    def say(self, text: str) -> None:
        messages, text = self._lobby.messages, " ".join(text.split())
        if not text:
            raise HostError("type your message after the word say")
        if len(text) > LONGEST_MESSAGE:
            raise HostError(f"a message is at most {LONGEST_MESSAGE} characters long")
        with self._lobby.store.transaction():
            if messages.count_recent(RATE_WINDOW, time.time() - BURST_SECONDS) >= BURST_MESSAGES:
                raise HostError(
                    f"slow down: the limit is {BURST_MESSAGES} messages in {BURST_SECONDS} seconds"
                )
            messages.add(self._saved.id, text, spectator=not self._saved.match.own_seats)

    def set_muted(self, name: str, muted: bool) -> str:
        """With no name, it means the one other player at the table. Returns the player's name."""
        match = self._saved.match
        others = [
            match.header.seats[seat].name for seat in match.header.people if seat not in match.own_seats
        ]
        if not name and len(others) != 1:
            raise HostError("type the player's name after that word")
        return self._lobby.set_muted(name or others[0], muted)
