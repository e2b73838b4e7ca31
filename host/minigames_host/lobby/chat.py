"""The chat in the lobby, in a tournament or at a table, and which of a table's players are there."""

import time
from collections.abc import Callable

from ..errors import HostError
from ..play.saved_game import SavedGame
from ..storage.changes import presence_topic
from ..storage.messages import KEPT_MESSAGES, Channel, Message, checked_message
from .lobby import Lobby

BURST_MESSAGES, BURST_SECONDS = 5, 10
"""A player may send this many messages in this many seconds."""
RATE_WINDOW = 5000
"""How many of the server's latest messages are looked through to count a player's."""


class Chat:
    def __init__(self, lobby: Lobby, channel: Channel) -> None:
        self._lobby, self._channel = lobby, channel
        self.messages: list[Message] = []

    def refresh(self) -> list[Message]:
        """Read the store again, and return the messages that are new."""
        seen = {message.id for message in self.messages}
        game, tournament = self._channel
        self.messages = self._lobby.messages.latest(
            game, KEPT_MESSAGES, with_spectators=self._hears_spectators(), tournament=tournament
        )
        return [message for message in self.messages if message.id not in seen]

    def say(self, text: str) -> None:
        messages, text = self._lobby.messages, checked_message(text)
        with self._lobby.store.transaction():
            if messages.count_recent(RATE_WINDOW, time.time() - BURST_SECONDS) >= BURST_MESSAGES:
                raise HostError(
                    f"slow down: the limit is {BURST_MESSAGES} messages in {BURST_SECONDS} seconds"
                )
            messages.add(self._channel, text, spectator=self._is_spectator())

    def _is_spectator(self) -> bool:
        return False

    def _hears_spectators(self) -> bool:
        return True


class TableChat(Chat):
    def __init__(self, lobby: Lobby, saved: SavedGame) -> None:
        super().__init__(lobby, Channel(game=saved.id))
        self._saved = saved
        self.away: set[int] = set()
        """The seats whose players are not connected."""

    def follow(self, listener: Callable[[], object]) -> Callable[[], None]:
        """Be notified of changes that `refresh` would find. Returns the function that ends the subscription."""
        others = set(self._saved.players) - {self._lobby.me}
        topics = [self._channel.topic, *(presence_topic(player) for player in others if player)]
        return self._lobby.follow_topics(topics, listener)

    def refresh(self) -> list[Message]:
        if shared := self._lobby.shared_games.get(self._saved.id):
            gone = {person.player for person in shared.people if not person.connected}
            self.away = {seat for seat, player in enumerate(self._saved.players) if player in gone}
        return super().refresh()

    def say(self, text: str) -> None:
        if not text.strip():
            raise HostError("type your message after the word say")
        super().say(text)

    def set_muted(self, name: str, muted: bool) -> str:
        """With no name, it means the one other player at the table. Returns the player's name."""
        match = self._saved.match
        others = [
            match.header.seats[seat].name for seat in match.header.people if seat not in match.own_seats
        ]
        if not name and len(others) != 1:
            raise HostError("type the player's name after that word")
        return self._lobby.set_muted(name or others[0], muted)

    def _is_spectator(self) -> bool:
        return not self._saved.match.own_seats

    def _hears_spectators(self) -> bool:
        """Spectators could advise a player, so the players see their messages only once the game is over."""
        return self._is_spectator() or self._saved.match.outcome is not None
