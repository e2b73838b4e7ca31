"""A session's process's end of its link to the server, which carries news of commits, and searches."""

import json
import os
import signal
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from typing import Any

from minigames import Decision, structure

from ..errors import Fault
from ..storage.changes import Changes
from ..worker.searches import Cancelled, Search, SearchRequest, SearchResult, SearchService
from .fork_server import STOP_GRACE
from .load import WINDOW_SECONDS
from .wire import SessionStart, encode

USE_STEP = 0.02
"""A process reports its use of the processor in steps of at least this many seconds."""


class Link(Changes):
    poll_interval = None

    def __init__(self, descriptor: int) -> None:
        self._socket = socket.socket(fileno=descriptor)
        self._socket.set_inheritable(False)
        self._lines = self._socket.makefile("rb")
        self._sending = threading.RLock()
        self._listeners: dict[object, tuple[str, Callable[[], object]]] = {}
        self._listener, self._is_leaving = threading.Thread(target=self._listen, daemon=True), False
        self.searches: dict[int, _RemoteSearch] = {}
        self._last_report: tuple[float, float] | None = None
        self.start = SessionStart(*json.loads(self._lines.readline())[1])

    def listen(self) -> None:
        self._listener.start()

    def leave(self, status: int) -> None:
        """Wait until the server has the exit status. If news were written to a closed link, it would read no more."""
        signal.signal(signal.SIGTERM, signal.SIG_IGN)  # the server's next step is to ask it to stop
        self._is_leaving = True
        self.send("exit", status)
        self._listener.join(STOP_GRACE)

    def send(self, *message: object) -> None:
        with self._sending, suppress(OSError):  # the listening thread deals with a server that has gone
            self._socket.sendall(encode(*message))

    def publish(self, topic: str) -> None:
        self.send("publish", topic)

    def subscribe(self, topic: str, listener: Callable[[], object]) -> Callable[[], None]:
        def unsubscribe() -> None:
            if self._listeners.pop(unsubscribe, None) and not self._listeners_to(topic):
                self.send("unsubscribe", topic)

        self._listeners[unsubscribe] = topic, listener
        self.send("subscribe", topic)
        return unsubscribe

    def _listeners_to(self, topic: str) -> list[Callable[[], object]]:
        return [listener for own, listener in list(self._listeners.values()) if own == topic]

    def _listen(self) -> None:
        # Python runs signal handlers on the main thread, which wakes only if the signal is delivered to it.
        signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
        try:
            with suppress(OSError, ValueError):
                for line in self._lines:
                    self._receive(*json.loads(line))
                    self._report_use()
        finally:
            if not self._is_leaving:
                os.kill(os.getpid(), signal.SIGHUP)
                time.sleep(STOP_GRACE)
                os._exit(1)

    def _report_use(self) -> None:
        """A session that is at a game, or in the lobby, hears news often enough for this to need no timer."""
        now, used = time.monotonic(), time.process_time()
        then, reported = self._last_report = self._last_report or (now, used)  # starting up does not count
        if used - reported >= USE_STEP:
            self.send("used", (used - reported) * WINDOW_SECONDS / max(WINDOW_SECONDS, now - then))
            self._last_report = now, used

    def _receive(self, kind: str, subject: Any, content: Any = None) -> None:
        if kind == "changed":
            for listener in self._listeners_to(subject):
                listener()
        elif kind == "began" and (search := self.searches.get(subject)):
            search.began = True
            search.wake()
        elif kind == "progress" and (search := self.searches.get(subject)):
            search.latest = structure(content["decision"], Decision)
        elif kind == "result" and (search := self.searches.pop(subject, None)):
            search.finish(content)


class _RemoteSearch(Search):
    def __init__(self, request: SearchRequest, wake: Callable[[], object], link: Link, id: int) -> None:
        super().__init__(request, wake)
        self._link, self._id = link, id

    def cancel(self) -> None:
        super().cancel()
        if self._link.searches.pop(self._id, None):
            self._link.send("cancel", self._id)
            self.future.set_exception(Cancelled())

    def finish(self, answer: dict[str, Any]) -> None:
        blame = self.request.plugin.record_fault if answer.get("blamed") else Fault
        fault = blame(answer["problem"]) if "problem" in answer else None
        if "decision" in answer:
            self.future.set_result(
                SearchResult(structure(answer["decision"], Decision), answer["seconds"], fault)
            )
        else:
            self.future.set_exception(fault)
        self.wake()


class SharedSearches(SearchService):
    def __init__(self, link: Link) -> None:
        self._link = link
        self._ids = count()

    def submit(self, request: SearchRequest, wake: Callable[[], object] = lambda: None) -> Search:
        id = next(self._ids)
        search = _RemoteSearch(request, wake, self._link, id)
        self._link.searches[id] = search
        legal = None if request.legal is None else list(request.legal)
        self._link.send("search", id, request.task, legal, request.name)
        return search
