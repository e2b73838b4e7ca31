"""Gets the coach's answers to a set of questions, on every core."""

import threading
from collections.abc import Callable, Iterator, Sequence
from typing import Protocol

from minigames import Decision

from ..worker.searches import Search, SearchService
from .searches import Coach, Question


class CoachTask(Protocol):
    coach: Coach

    @property
    def done(self) -> bool: ...
    def questions(self) -> Iterator[Question]: ...
    def add(self, question: Question, decision: Decision) -> None: ...


class Runner:
    """Its driver calls `poll` at the start and whenever `wake` is called, or else calls `wait`."""

    def __init__(
        self,
        task: CoachTask,
        searches: SearchService,
        wake: Callable[[], object] = lambda: None,
        *,
        helpers: Sequence[SearchService] | None = None,
    ) -> None:
        """`helpers` are kept open for the next task. Without them, it starts and closes its own."""
        self._task, self._wake = task, wake
        self._woken = threading.Event()
        self._helpers = searches.helpers() if helpers is None else ()
        self._idle = [*(helpers or self._helpers), searches]
        self._running: dict[Question, tuple[Search, SearchService]] = {}
        self.closed = False

    def poll(self) -> None:
        """Raises Fault if the coach fails, and is then closed, as it is when the work is done."""
        if self.closed:
            return
        try:
            self._collect()
            self._submit()
        except BaseException:
            self.close()
            raise
        if self._task.done:
            self.close()

    def wait(self, progress: Callable[[], object] = lambda: None) -> None:
        try:
            self.poll()
            while not self.closed:
                self._woken.wait()
                self._woken.clear()
                self.poll()
                progress()
        finally:
            self.close()

    def close(self) -> None:
        self.closed = True
        for search, _ in self._running.values():
            search.cancel()
        for helper in self._helpers:
            helper.close()

    def _collect(self) -> None:
        for question, (search, service) in list(self._running.items()):
            if search.done:
                del self._running[question]
                self._idle.append(service)
                decision, _, fault = search.result()
                if fault:  # a coach that failed may have given only its first guess
                    raise fault
                self._task.add(question, decision)

    def _submit(self) -> None:
        questions = self._task.questions()
        while self._idle and (question := next(questions, None)):
            if question not in self._running:
                service, request = self._idle.pop(), self._task.coach.fixed_request(question)
                self._running[question] = service.submit(request, self._on_news), service

    def _on_news(self) -> None:
        self._woken.set()
        self._wake()
