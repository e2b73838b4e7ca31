"""Counts nodes, and ends a search that has used its time or its nodes."""

from collections.abc import Callable
from typing import Final, final

from mypy_extensions import i64

NO_LIMIT: Final = 1 << 60


class Stopped(Exception):
    """The search must end. It leaves its moves on the position, for the caller to rewind."""


@final
class Clock:
    def __init__(self, expired: Callable[[], bool], interval: i64) -> None:
        self.expired = expired
        self.interval = interval
        self.nodes: i64 = 0
        self.limit: i64 = NO_LIMIT

    def tick(self) -> None:
        """Count a node. `interval` is a power of two."""
        self.nodes += 1
        if self.nodes > self.limit or (not self.nodes & (self.interval - 1) and self.expired()):
            raise Stopped
