"""Starts and stops a match's stopwatch, and keeps the store's copy of it up to date."""

import time

from ..storage.games import Stopwatch
from .match import Match
from .saved_game import SavedGame

HEARTBEAT_INTERVAL = 1.0
"""The seconds between notes in the store that a running clock is attended."""


class Timekeeper:
    def __init__(self, match: Match) -> None:
        self._match = match
        self._next_heartbeat = 0.0

    def update(self, saved: SavedGame | None, *, attended: bool, thinking: bool) -> None:
        """`attended` is false while the game is left or has failed. `thinking` is true while a search runs."""
        match, now, stopwatch = self._match, time.time(), self._match.stopwatch
        if match.outcome:
            return
        if match.opponent and not thinking:
            # A computer is charged only while it thinks, and never for a search that was abandoned.
            stopwatch = Stopwatch()
        elif match.is_local and not attended:
            stopwatch = stopwatch.stopped(now)
        elif stopwatch.started is None and attended:
            stopwatch = stopwatch._replace(started=now)
        heartbeat = (
            match.is_local and stopwatch.started is not None and time.monotonic() >= self._next_heartbeat
        )
        if stopwatch != match.stopwatch or heartbeat:
            match.stopwatch, self._next_heartbeat = stopwatch, time.monotonic() + HEARTBEAT_INTERVAL
            if saved and match.header.clock:
                saved.save_stopwatch(now)
