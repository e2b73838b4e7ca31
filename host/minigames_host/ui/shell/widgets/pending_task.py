"""A fixed amount of the coach's work that a screen is waiting for, with its spinner."""

import asyncio

from ....coach.runner import CoachTask, Runner
from ..app import Shell
from ..page import Action
from .pending_decision import SPINNER_INTERVAL


class PendingTask:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._runner: Runner | None = None
        self._timer: asyncio.TimerHandle | None = None

    @property
    def busy(self) -> bool:
        return self._runner is not None and not self._runner.closed

    def start(self, task: CoachTask, when_done: Action = lambda: None) -> None:
        """If the coach fails, the fault is shown and `when_done` is not called."""

        def poll() -> None:
            if not runner.closed:
                runner.poll()
                if task.done:
                    when_done()

        self.cancel()
        runner = self._runner = Runner(task, self._shell.worker, lambda: self._shell.from_thread(poll))
        self._tick()
        poll()

    def cancel(self) -> None:
        if self._runner:
            self._runner.close()
        if self._timer:
            self._timer.cancel()

    def _tick(self) -> None:
        """Each tick redraws, and so shows the results that have come since the last."""
        if self.busy:
            self._timer = self._shell.later(SPINNER_INTERVAL, self._tick)
