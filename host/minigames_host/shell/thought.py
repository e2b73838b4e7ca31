"""A question to the worker that a screen is waiting on, with its spinner."""

import asyncio
import threading
import time
from collections.abc import Callable

from minigames import Decision

from ..errors import Fault
from ..worker.client import Answer, Question
from .app import Shell

SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏"
ASCII_SPINNER = "|/-\\"
BEAT = 0.1


class Thought:
    """Asking again, or cancelling, drops the answer to the last question."""

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._cancel: threading.Event | None = None
        self._beat: asyncio.TimerHandle | None = None
        self._delay: asyncio.TimerHandle | None = None

    @property
    def busy(self) -> bool:
        return self._cancel is not None

    @property
    def spinner(self) -> str:
        frames = ASCII_SPINNER if self._shell.ascii else SPINNER
        return frames[int(time.monotonic() / BEAT) % len(frames)] if self.busy else ""

    def ask(
        self,
        question: Question,
        then: Callable[[Decision], object],
        *,
        at_least: float = 0.0,
    ) -> None:
        """`then` is called no sooner than `at_least` seconds from now. A fault is shown instead."""
        earliest = time.monotonic() + at_least

        def answered(answer: Answer) -> None:
            if (wait := earliest - time.monotonic()) > 0:
                self._delay = self._shell.later(wait, lambda: answered(answer))
            else:
                self.cancel()
                then(answer.decision)

        def broke(fault: Fault) -> None:
            self.cancel()
            raise fault

        self.cancel()
        self._cancel = self._shell.think(question, answered, broke)
        self._tick()

    def cancel(self) -> None:
        if self._cancel:
            self._cancel.set()
        for handle in (self._beat, self._delay):
            if handle:
                handle.cancel()
        self._cancel = self._beat = self._delay = None

    def _tick(self) -> None:
        self._beat = self._shell.later(BEAT, self._tick)
