"""What a screen is waiting for, with its spinner: an opponent's decision, or a task of the coach's."""

import asyncio
import time
from collections.abc import Callable, Sequence

from minigames import Decision, Text

from ....coach.runner import CoachTask, Runner
from ....errors import HostError
from ....worker.searches import SearchRequest, SearchService
from ..app import Shell
from ..page import ACCENT, Action

SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏"
ASCII_SPINNER = "|/-\\"
SPINNER_INTERVAL = 0.1


def spinner(shell: Shell) -> str:
    frames = ASCII_SPINNER if shell.ascii else SPINNER
    return frames[int(time.monotonic() / SPINNER_INTERVAL) % len(frames)]


class Pending:
    """New work, or cancelling, drops the result of the last. If the work fails, the fault is shown in place of it."""

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._stop: Action | None = None
        self._timer: asyncio.TimerHandle | None = None

    @property
    def busy(self) -> bool:
        return self._stop is not None

    def status(self, doing: str) -> Text:
        return [(ACCENT, spinner(self._shell)), ("", f" {doing}")] if self.busy else ""

    def ask(self, request: SearchRequest, then: Callable[[Decision], object]) -> None:
        def collect() -> None:
            if self._stop == search.cancel and search.done:
                self.cancel()
                then(search.result().decision)

        search = self._shell.worker.submit(request, lambda: self._shell.from_thread(collect))
        self._begin(search.cancel)

    def start(
        self,
        task: CoachTask,
        when_done: Action = lambda: None,
        *,
        helpers: Sequence[SearchService] | None = None,
        when_failed: Action = lambda: None,
    ) -> None:
        def poll() -> None:
            if runner.closed:
                return
            try:
                runner.poll()
            except HostError:
                when_failed()
                raise
            finally:
                if runner.closed:
                    self.cancel()
            if task.done:
                when_done()

        runner = Runner(task, self._shell.worker, lambda: self._shell.from_thread(poll), helpers=helpers)
        self._begin(runner.close)
        poll()

    def cancel(self) -> None:
        if self._stop and self._timer:
            self._stop()
            self._timer.cancel()
            self._shell.redraw()
        self._stop = None

    def _begin(self, stop: Action) -> None:
        self.cancel()
        self._stop = stop
        self._tick()

    def _tick(self) -> None:
        """Each tick redraws, and so shows the results that have come since the last."""
        self._timer = self._shell.later(SPINNER_INTERVAL, self._tick)
