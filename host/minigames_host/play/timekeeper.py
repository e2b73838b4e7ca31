"""Starts and stops a match's stopwatch, and keeps the store's copy of it up to date."""

import time

from ..storage.games import Stopwatch
from .match import Match
from .saved_game import SavedGame

HEARTBEAT_INTERVAL = 1.0
"""The seconds between updates in the store that show that a running clock's process is alive."""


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
        elif stopwatch.started is None and attended and self._may_start():
            stopwatch = stopwatch._replace(started=now)
        heartbeat = (
            match.is_local and stopwatch.started is not None and time.monotonic() >= self._next_heartbeat
        )
        if stopwatch != match.stopwatch or heartbeat:
            match.stopwatch, self._next_heartbeat = stopwatch, time.monotonic() + HEARTBEAT_INTERVAL
            # Each process at a shared game times the computer for itself, since any of them may leave.
            if saved and match.header.clock and not (match.opponent and not match.is_local):
                saved.save_stopwatch(now)

    def seconds_until_heartbeat(self) -> float | None:
        match = self._match
        if match.header.clock and match.is_local and match.stopwatch.started is not None:
            return self._next_heartbeat - time.monotonic()
        return None

    def _may_start(self) -> bool:
        """A spectator starts no clock, and the first move's clock waits until its own player has come."""
        match = self._match
        return match.is_local or match.turn in match.own_seats or bool(match.own_seats and match.moves)
