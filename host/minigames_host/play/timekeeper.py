"""Starts, stops and reads a match's stopwatch, and keeps the store's copy of it up to date."""

import math
import time

from ..storage.games import Stopwatch
from .match import Match
from .saved_game import SavedGame

HEARTBEAT_INTERVAL = 1.0
"""The seconds between updates in the store that show that a running clock's process is alive."""


class Timekeeper:
    def __init__(self, match: Match, saved: SavedGame | None) -> None:
        self._match, self.saved = match, saved
        self._next_heartbeat = 0.0
        self.free_until = 0.0
        """The end of the pause after a round, in seconds since the epoch. No clock runs before then."""

    def turn_seconds(self) -> float:
        """How long the turn under way has taken."""
        return self._match.stopwatch.reading(self._now())

    def time_left(self, seat: int) -> float | None:
        """None in a game with no clock. A seat that the computer has taken over is no longer timed."""
        match = self._match
        if match.header.clock is None:
            return None
        if match.header.seats[seat].forfeited:
            return match.header.clock.seconds
        return max(0.0, match.clocks[-1][seat] - (self.turn_seconds() if match.position.turn == seat else 0))

    def end_turn(self, *, attended: bool) -> None:
        """Call this before a change is committed, so that the next person's time runs from the same commit."""
        match = self._match
        if match.outcome:
            match.stopwatch = match.stopwatch.stopped(self._now())
        elif match.stopwatch.started is None and not match.opponent and attended and self._may_run():
            match.stopwatch = match.stopwatch._replace(started=max(time.time(), self.free_until))

    def update(self, *, attended: bool, thinking: bool) -> None:
        """`attended` is false while the game is left or has failed. `thinking` is true while a search runs."""
        match, saved, now, stopwatch = self._match, self.saved, time.time(), self._match.stopwatch
        if match.outcome or not (match.is_local or match.own_seats):
            return
        if saved and attended:
            saved.arrive()
        if match.opponent and not thinking:
            # A computer is charged only while it thinks, and never for a search that was abandoned.
            stopwatch = Stopwatch()
        elif (match.is_local and not attended) or not self._may_run():
            stopwatch = stopwatch.stopped(self._now())
        elif stopwatch.started is None and attended:
            stopwatch = stopwatch._replace(started=max(now, self.free_until))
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
        if self.saved and match.header.clock and match.is_local and match.stopwatch.started is not None:
            return self._next_heartbeat - time.monotonic()
        return None

    def _now(self) -> float:
        return self.saved.working_time() if self.saved else time.time()

    def _may_run(self) -> bool:
        is_paused = self.free_until == math.inf or (self._match.is_local and time.time() < self.free_until)
        return not (is_paused or (self.saved and self.saved.is_held_up))
