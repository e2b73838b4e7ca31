"""Passes the news of each commit to the sessions that follow its topic."""

import asyncio
from collections import defaultdict
from typing import Protocol

from ..storage.changes import LOBBY, TROUBLE

LOBBY_INTERVAL = 0.5
"""The least seconds between two notices about the lobby, each of which redraws many screens."""
LOBBY_SPREAD = 0.02
"""The seconds between one follower's notice about the lobby and the next one's, so that moves get in between."""


class Subscriber(Protocol):
    def notify(self, topic: str) -> None: ...


class Broker:
    def __init__(self) -> None:
        self._subscribers: defaultdict[str, dict[Subscriber, None]] = defaultdict(dict)
        self._lobby_changed = False
        self._lobby_round: asyncio.Task[None] | None = None

    def subscribe(self, subscriber: Subscriber, topic: str) -> None:
        """The first notice comes at once, since a change may have crossed with this request."""
        self._subscribers[topic][subscriber] = None
        subscriber.notify(topic)

    def unsubscribe(self, subscriber: Subscriber, topic: str) -> None:
        self._subscribers[topic].pop(subscriber, None)
        if not self._subscribers[topic]:
            del self._subscribers[topic]

    def publish(self, topic: str) -> None:
        if topic != LOBBY:
            for subscriber in list(self._subscribers.get(topic, ())):
                subscriber.notify(topic)
            return
        self._lobby_changed = True
        if self._lobby_round is None or self._lobby_round.done():
            self._lobby_round = asyncio.create_task(self._tell_lobby())

    def publish_all(self) -> None:
        """A process has died, perhaps between a commit and its news."""
        for topic in self._subscribers.keys() - {TROUBLE}:
            self.publish(topic)

    async def _tell_lobby(self) -> None:
        while self._lobby_changed:
            self._lobby_changed = False
            pause = asyncio.create_task(asyncio.sleep(LOBBY_INTERVAL))
            for subscriber in list(self._subscribers.get(LOBBY, ())):
                subscriber.notify(LOBBY)
                await asyncio.sleep(LOBBY_SPREAD)
            await pause
