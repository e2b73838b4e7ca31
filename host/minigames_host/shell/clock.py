"""The deadline of a game in real time."""

import asyncio
import time

from .app import Shell
from .page import Action


class Clock:
    """Counts down to one deadline. Only ringing or `clear` ends it, so input cannot put it off."""

    def __init__(self, shell: Shell, ring: Action) -> None:
        self._shell, self._ring = shell, ring
        self.paused = True
        self._left: float | None = None
        self._due = 0.0
        self._late = 0.0
        self._handle: asyncio.TimerHandle | None = None

    def set(self, seconds: float) -> None:
        """Start counting, unless a deadline stands already."""
        if self._left is None:
            # The last ring's lateness is made up for, but never by more than half a beat.
            self._left, self._late = seconds - min(self._late, seconds / 2), 0.0
        self._run()

    def clear(self) -> None:
        self._halt()
        self._left = None

    def pause(self, paused: bool = True) -> None:
        self.paused = paused
        self._halt()
        self._run()

    def _run(self) -> None:
        if self._left is not None and not self.paused and not self._handle:
            self._due = time.monotonic() + self._left
            self._handle = self._shell.later(self._left, self._rang)

    def _halt(self) -> None:
        if self._handle:
            self._handle.cancel()
            self._handle, self._left = None, max(0.0, self._due - time.monotonic())

    def _rang(self) -> None:
        self._handle, self._left, self._late = None, None, time.monotonic() - self._due
        self._ring()
