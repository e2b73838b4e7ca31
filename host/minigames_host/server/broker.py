"""Passes the news of each commit to the sessions that follow its topic."""

import asyncio
from collections import defaultdict
from typing import Protocol

from ..storage.changes import TROUBLE, is_crowded

CROWD_INTERVAL = 0.5
"""The least seconds between two notices about the lobby or a tournament, each of which redraws many screens."""
CROWD_SPREAD = 0.02
"""The seconds between one follower's notice about those and the next one's, so that moves get in between."""


class Subscriber(Protocol):
    def notify(self, topic: str) -> None: ...


class Broker:
    def __init__(self) -> None:
        self._subscribers: defaultdict[str, dict[Subscriber, None]] = defaultdict(dict)
        self._changed: set[str] = set()
        self._rounds: dict[str, asyncio.Task[None]] = {}

    def subscribe(self, subscriber: Subscriber, topic: str) -> None:
        """The first notice comes at once, since a change may have crossed with this request."""
        self._subscribers[topic][subscriber] = None
        subscriber.notify(topic)

    def unsubscribe(self, subscriber: Subscriber, topic: str) -> None:
        self._subscribers[topic].pop(subscriber, None)
        if not self._subscribers[topic]:
            del self._subscribers[topic]

    def publish(self, topic: str) -> None:
        if not is_crowded(topic):
            for subscriber in list(self._subscribers.get(topic, ())):
                subscriber.notify(topic)
            return
        self._changed.add(topic)
        if topic not in self._rounds:
            self._rounds[topic] = asyncio.create_task(self._tell_crowd(topic))

    def publish_all(self) -> None:
        """A process has died, perhaps between a commit and its news."""
        for topic in self._subscribers.keys() - {TROUBLE}:
            self.publish(topic)

    async def _tell_crowd(self, topic: str) -> None:
        while topic in self._changed:
            self._changed.remove(topic)
            pause = asyncio.create_task(asyncio.sleep(CROWD_INTERVAL))
            for subscriber in list(self._subscribers.get(topic, ())):
                subscriber.notify(topic)
                await asyncio.sleep(CROWD_SPREAD)
            await pause
        del self._rounds[topic]
