"""The host's end of the worker: it sends requests, waits for results, and stops a process that does not answer."""

import json
import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import IO, Any

from minigames import DataError, Decision, structure

from ..config.settings import Settings
from ..errors import Fault, log, shorten
from ..plugins.kernels import are_being_compiled
from ..plugins.registry import Registry
from .processes import kill_group, start_python
from .searches import (
    GRACE,
    LONGEST_PREPARATION,
    START_TIMEOUT,
    STOP_PONDERING,
    Cancelled,
    Search,
    SearchRequest,
    SearchResult,
    SearchService,
)

CANCEL_TIMEOUT = 1.0
POLL_INTERVAL = 0.05
MOST_PROCESSES = 8
NICENESS = 10


def usable_cores(settings: Settings) -> int:
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return min(cores, settings.cores or MOST_PROCESSES)


class Worker(SearchService):
    """Runs one search at a time, and starts a new process whenever the last one had to be stopped."""

    def __init__(self, registry: Registry, *, low_priority: bool = False, for_person: bool = False) -> None:
        """With `low_priority`, the process gives way to others on a POSIX system.

        A worker `for_person` may use every core and may ponder. It has low priority too, to keep the screen quick.
        """
        self._registry, self._low_priority = registry, low_priority or for_person
        self._for_person = for_person
        self._process: subprocess.Popen[str] | None = None
        self._replies: SimpleQueue[str] = SimpleQueue()
        self._searches: SimpleQueue[Search | None] = SimpleQueue()
        self._thread: threading.Thread | None = None
        self._lock = threading.RLock()
        self._closed = False
        self._started_during_build = False
        self._twin: Worker | None = None

    def twin(self) -> "Worker":
        """A second worker, for a player who must not find this one's tables. It is closed with this one."""
        self._twin = self._twin or Worker(self._registry, low_priority=self._low_priority)
        return self._twin

    def close(self) -> None:
        if self._twin:
            self._twin.close()
        self._closed = True
        self._searches.put(None)
        self._stop()

    def helpers(self) -> list["Worker"]:
        return [Worker(self._registry) for _ in range(usable_cores(self._registry.settings) - 1)]

    def stop_pondering(self) -> None:
        self._send(STOP_PONDERING)

    def start(self) -> None:
        with self._lock:
            if self._closed or (self._process and self._process.poll() is None):
                return
            self._stop()
            self._started_during_build = are_being_compiled()
            self._process = start_python(
                "-m", __package__, *self._registry.files, stderr=subprocess.DEVNULL, encoding="ascii"
            )
            if self._low_priority and sys.platform != "win32":
                _lower_priority(self._process.pid)
            self._replies = SimpleQueue()
            threading.Thread(target=_listen, args=(self._process.stdout, self._replies), daemon=True).start()

    def submit(self, request: SearchRequest, wake: Callable[[], object] = lambda: None) -> Search:
        search = Search(request, wake)
        if self._closed:
            search.future.set_exception(Cancelled())
            return search
        if not self._thread:
            self._thread = threading.Thread(target=self._serve, daemon=True)
            self._thread.start()
        self._searches.put(search)
        return search

    def _serve(self) -> None:
        while search := self._searches.get():
            try:
                search.future.set_result(self._run(search))
            except OSError as error:
                search.future.set_exception(Fault(f"the opponent's process cannot be started: {error}"))
            except Exception as error:
                search.future.set_exception(error)
            if not (search.cancelled.is_set() or self._closed):
                search.wake()

    def _run(self, search: Search) -> SearchResult:
        request = search.request
        if search.cancelled.is_set():
            raise Cancelled
        if self._started_during_build and not are_being_compiled():
            self._stop()  # the next process will have the compiled kernels
        self.start()
        settings, task = self._registry.settings, request.task
        may_ponder = task.may_ponder and self._for_person and settings.ponder
        cores = usable_cores(settings) if self._for_person else task.cores
        self._send(task._replace(cores=cores, may_ponder=may_ponder))
        decision, problem, stopping = None, None, False
        began = time.monotonic()
        deadline = began + START_TIMEOUT
        while True:
            if self._closed:
                raise Cancelled
            if search.cancelled.is_set() and not stopping:
                self._send(None)
                stopping, deadline = True, time.monotonic() + CANCEL_TIMEOUT
            kind, content = self._receive(deadline)
            if kind == "began" and not stopping:
                began = time.monotonic()
                deadline = began + task.seconds + GRACE
                search.began, search.progress = True, ""
                search.wake()
            elif kind == "progress":
                search.progress = shorten(content)
                if not stopping:
                    deadline = min(time.monotonic() + START_TIMEOUT, began + LONGEST_PREPARATION)
                search.wake()
            elif kind == "decision":
                decision = content
                if task.stream and not stopping:
                    with suppress(DataError):  # it is reported if it turns out to be the last
                        search.latest = structure(content, Decision)
            elif kind == "printed":
                log.info("opponent %s printed %r", request.name, content)
                _record_fault(request, "printed to the terminal; its words are in the log")
            elif kind == "fault":
                request.plugin.record_fault(content)
            elif kind == "failed":
                problem, trace = content
                log.warning("%s", trace)
            elif kind == "lost":
                problem = content
                self._stop()
            if kind in ("done", "failed", "lost", "declined"):
                break
        if search.cancelled.is_set() or self._closed:
            raise Cancelled
        if kind == "declined":
            raise Fault(shorten(content))
        return _checked_result(request, decision, problem, time.monotonic() - began)

    def _receive(self, deadline: float) -> tuple[str, Any]:
        try:
            line = self._replies.get(timeout=POLL_INTERVAL)
        except Empty:
            line = '["waiting", null]'
        if not line:
            return "lost", "ended its process"
        kind, content = json.loads(line)
        if kind in ("waiting", "progress", "decision") and time.monotonic() > deadline:
            return "lost", "ran past its time and was stopped"
        return kind, content

    def _send(self, message: object) -> None:
        with self._lock, suppress(OSError):  # a dead process shows as the end of its output
            if self._process and self._process.stdin:
                print(json.dumps(message), file=self._process.stdin, flush=True)

    def _stop(self) -> None:
        with self._lock:
            process, self._process = self._process, None
            if process is None:
                return
            kill_group(process.pid)
            process.wait()
            with suppress(OSError):
                if process.stdin:
                    process.stdin.close()


def _lower_priority(pid: int) -> None:
    with suppress(OSError):
        os.setpriority(os.PRIO_PROCESS, pid, NICENESS)
        # Linux may schedule each session as one group, and a process's niceness then counts only within it.
        Path(f"/proc/{pid}/autogroup").write_text(str(NICENESS))


def _listen(stream: IO[str], replies: SimpleQueue[str]) -> None:
    with stream:
        for line in stream:
            if line.endswith("\n"):
                replies.put(line)
    replies.put("")


def _record_fault(request: SearchRequest, what: str) -> Fault:
    return request.plugin.record_fault(f"opponent {request.name} {what}")


def _checked_result(
    request: SearchRequest, content: Any, problem: str | None, seconds: float
) -> SearchResult:
    if content is None:
        raise _record_fault(request, problem or "gave no move")
    try:
        decision = structure(content, Decision)
    except DataError as error:
        raise _record_fault(request, f"gave a malformed decision: {error}") from None
    if request.legal is not None and decision.move not in request.legal:
        raise _record_fault(request, f"chose the illegal move {decision.move}")
    return SearchResult(decision, seconds, _record_fault(request, problem) if problem else None)
