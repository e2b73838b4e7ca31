"""The few workers that all of a server's players share."""

import asyncio
import json
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from attrs import define, field

from minigames import Decision
from minigames.data import unstructure

from ..errors import Fault
from ..plugins.registry import Registry
from ..worker.client import Worker
from ..worker.searches import Cancelled, Search, SearchRequest, SearchTask
from .limits import SEARCHES_PER_PLAYER

COACH_DELAY = 5.0
"""A hint or a review is queued as if it had come this many seconds later, so that moves go first."""
STREAM_INTERVAL = 0.25
LONGEST_STREAM = 4.0
"""The seconds for which the analysis board may hold a worker in one position."""


class PluginFault(Fault):
    """A fault that the asking process records against the opponent's plugin."""


class _Blame:
    def record_fault(self, what: str) -> Fault:
        return PluginFault(what)


class Waiter(NamedTuple):
    player: int
    """Negative for a job, which takes its turns like one player, but may have any number of games waiting."""
    reply: Callable[[str, dict[str, Any]], None]
    """Gets "began", then any "progress", and then "result"."""


@define(eq=False)
class _Job:
    key: str
    request: SearchRequest
    rank: float
    waiters: list[Waiter] = field(factory=list)
    search: Search | None = None
    player: int | None = None
    """Whose share of the workers it takes, once it runs."""

    @property
    def is_coaching(self) -> bool:
        return self.request.task.lines > 0


class SearchPool:
    """Players take turns, and none holds every worker. Nor do hints and reviews, so that one is left for moves.

    The players of one game all ask for its computer's move, and are answered by one search.
    """

    def __init__(self, registry: Registry, size: int) -> None:
        self._workers = [Worker(registry, low_priority=True) for _ in range(size)]
        self._free = list(self._workers)
        self._running: list[_Job] = []
        self._jobs: dict[str, _Job] = {}
        self._loop = asyncio.get_running_loop()

    def close(self) -> None:
        for worker in self._workers:
            worker.close()

    def submit(self, waiter: Waiter, fields: list[Any], legal: list[str] | None, name: str) -> None:
        asked = sum(
            any(other.player == waiter.player for other in job.waiters) for job in self._jobs.values()
        )
        if asked >= SEARCHES_PER_PLAYER and waiter.player > 0:
            refusal = f"the computer is already thinking for you in {asked} windows, which is the limit"
            waiter.reply("result", {"problem": refusal})
            return
        task = SearchTask(*fields)
        task = task._replace(seconds=min(task.seconds, LONGEST_STREAM)) if task.stream else task
        key = json.dumps(task, sort_keys=True)
        if key not in self._jobs:
            rank = time.monotonic() + (COACH_DELAY if task.lines else 0)
            self._jobs[key] = _Job(key, SearchRequest(task, legal, _Blame(), name), rank)
        job = self._jobs[key]
        job.waiters.append(waiter)
        self._report_start(job)
        self._dispatch()

    def cancel(self, waiter: Waiter) -> None:
        for job in [job for job in self._jobs.values() if waiter in job.waiters]:
            job.waiters.remove(waiter)
            if not job.waiters:
                del self._jobs[job.key]
                if job.search:
                    job.search.cancel()

    def _dispatch(self) -> None:
        while self._free:
            most, held = len(self._workers) - 1, Counter(job.player for job in self._running)
            may_coach = sum(job.is_coaching for job in self._running) < most
            queued = [
                (job, waiter.player)
                for job in self._jobs.values()
                for waiter in job.waiters
                if not job.search and held[waiter.player] < most and (may_coach or not job.is_coaching)
            ]
            if not queued:
                return
            job, player = min(queued, key=lambda pair: (held[pair[1]], pair[0].rank))
            job.player = player
            self._run(job, self._free.pop())

    def _run(self, job: _Job, worker: Worker) -> None:
        self._running.append(job)
        job.search = worker.submit(job.request, lambda: self._from_thread(self._report_start, job))
        job.search.future.add_done_callback(lambda _: self._from_thread(self._finish, job, worker))
        if job.request.task.stream:
            self._stream(job, None)

    def _stream(self, job: _Job, sent: Decision | None) -> None:
        assert job.search
        if job.search.done:
            return
        if (latest := job.search.latest) is not sent:
            for waiter in job.waiters:
                waiter.reply("progress", {"decision": unstructure(latest)})
        self._loop.call_later(STREAM_INTERVAL, self._stream, job, latest)

    def _from_thread(self, function: Callable[..., None], *arguments: object) -> None:
        with suppress(RuntimeError):  # the server has stopped
            self._loop.call_soon_threadsafe(function, *arguments)

    def _report_start(self, job: _Job) -> None:
        if job.search and job.search.began and not job.search.done:
            for waiter in job.waiters:
                waiter.reply("began", {})

    def _finish(self, job: _Job, worker: Worker) -> None:
        assert job.search
        self._running.remove(job)
        self._free.append(worker)
        if self._jobs.get(job.key) is job:
            del self._jobs[job.key]
        now = time.monotonic()
        for other in self._jobs.values():  # the player has had a turn, and goes to the back of the queue
            if all(waiter.player == job.player for waiter in other.waiters):
                other.rank = max(other.rank, now)
        result = _as_message(job.search)
        for waiter in job.waiters:
            waiter.reply("result", result)
        self._dispatch()


def _as_message(search: Search) -> dict[str, Any]:
    message: dict[str, Any] = {}
    try:
        decision, message["seconds"], fault = search.result()
        message["decision"] = unstructure(decision)
    except Fault as error:
        fault = error
    except Cancelled:
        fault = Fault("the server is stopping")
    return message | {"problem": str(fault), "blamed": isinstance(fault, PluginFault)} if fault else message
