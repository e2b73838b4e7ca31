"""The deadline of a game in real time, at which the rules' timer makes a move."""

import time


class Deadline:
    """Counts down to one moment. Only `take` or `clear` ends the count, so a player's input cannot put it off."""

    def __init__(self) -> None:
        self.paused = True
        self._left: float | None = None
        self._counted_at = 0.0
        self._delay = 0.0

    @property
    def seconds_left(self) -> float | None:
        """Negative once it is overdue. None while it is paused or not set."""
        if self._left is None or self.paused:
            return None
        return self._left - (time.monotonic() - self._counted_at)

    def set(self, seconds: float) -> None:
        """Start counting, unless a deadline is already set."""
        if self._left is None:
            # Subtract the last tick's delay, up to half the interval, so that ticks do not drift.
            self._left, self._delay = seconds - min(self._delay, seconds / 2), 0.0
            self._counted_at = time.monotonic()

    def clear(self) -> None:
        self._left = None

    def pause(self, paused: bool = True) -> None:
        if (left := self.seconds_left) is not None:
            self._left = max(0.0, left)
        self.paused, self._counted_at = paused, time.monotonic()

    def take(self) -> bool:
        """Whether the deadline has come. If it has, it is cleared."""
        left = self.seconds_left
        if left is None or left > 0:
            return False
        self._left, self._delay = None, -left
        return True
