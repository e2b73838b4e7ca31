"""The host's end of the worker: ask, wait, and stop a process that will not answer."""

import json
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import IO, Any, Self

from attrs import frozen

from minigames import DataError, Decision, structure

from ..errors import Fault, brief, log
from ..match import Match
from ..plugin import Plugin
from ..registry import Registry

STARTING = 30.0
"""Seconds allowed for the process to load its plugins and replay the game."""
GRACE = 3.0
"""Seconds that an opponent may run past its budget."""
CANCELLING = 1.0
POLL = 0.05


@frozen(kw_only=True)
class Question:
    """A request for a move. It holds no live match, so another thread can wait for the answer."""

    message: dict[str, Any]
    legal: Sequence[str]
    plugin: Plugin
    name: str

    @classmethod
    def about(
        cls,
        match: Match,
        registry: Registry,
        opponent: str,
        *,
        seconds: float | None = None,
        ply: int | None = None,
    ) -> Self:
        """Ask `opponent` about the position after `ply` moves, by default the present one."""
        ply = len(match.moves) if ply is None else ply
        player, plugin = registry.opponent(match.entry, opponent)
        message = {
            "game": match.game.id,
            "options": match.header.options,
            "seed": match.header.seed,
            "moves": match.moves[:ply],
            "opponent": opponent,
            "seconds": player.budget.seconds if seconds is None else seconds,
        }
        return cls(message=message, legal=match.positions[ply].legal, plugin=plugin, name=player.id)

    @classmethod
    def again(cls, match: Match, registry: Registry, ply: int) -> Self:
        """Ask a computer once more for a move that it made. Reasons are not stored, but its seed brings them back."""
        return cls.about(match, registry, match.header.seats[match.mover(ply)].opponent or "", ply=ply)


@frozen(kw_only=True)
class Answer:
    decision: Decision
    seconds: float
    fault: Fault | None = None
    """Set if the opponent failed after it gave this decision."""


class Cancelled(Exception):
    """The answer is no longer wanted."""


class Worker:
    """Serves one question at a time, and starts a new process whenever the last one had to go."""

    def __init__(self, registry: Registry) -> None:
        self._files = registry.files
        self._process: subprocess.Popen[str] | None = None
        self._inbox: SimpleQueue[str] = SimpleQueue()
        self._lock = threading.RLock()
        self._closed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._closed = True
        self._stop()

    def start(self) -> None:
        """Start the process ahead of the first question."""
        with self._lock:
            if self._closed or (self._process and self._process.poll() is None):
                return
            self._stop()
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", __package__, *map(str, self._files)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                encoding="ascii",
                env={**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
                start_new_session=True,  # its own group: Ctrl-C passes it by, and its children die with it
            )
            self._inbox = SimpleQueue()
            threading.Thread(target=_listen, args=(self._process.stdout, self._inbox), daemon=True).start()

    def think(self, question: Question, cancel: threading.Event | None = None) -> Answer:
        """The opponent's last decision. Raises Fault if it gave none, and Cancelled once `cancel` is set."""
        cancel = cancel or threading.Event()
        if cancel.is_set():
            raise Cancelled
        self.start()
        self._send(question.message)
        decision, problem, stopping = None, None, False
        began = time.monotonic()
        deadline = began + STARTING
        while True:
            if self._closed:
                raise Cancelled
            if cancel.is_set() and not stopping:
                self._send(None)
                stopping, deadline = True, time.monotonic() + CANCELLING
            kind, content = self._receive(deadline)
            if kind == "began" and not stopping:
                began = time.monotonic()
                deadline = began + question.message["seconds"] + GRACE
            elif kind == "decision":
                decision = content
            elif kind == "printed":
                log.info("opponent %s printed %r", question.name, content)
                question.plugin.blame(
                    f"opponent {question.name} printed to the terminal; its words are in the log"
                )
            elif kind == "failed":
                problem, trace = content
                log.warning("%s", trace)
            elif kind == "lost":
                problem = content
                self._stop()
            if kind in ("done", "failed", "lost", "declined"):
                break
        if cancel.is_set() or self._closed:
            raise Cancelled
        if kind == "declined":
            raise Fault(brief(content))
        return _judge(question, decision, problem, time.monotonic() - began)

    def _receive(self, deadline: float) -> tuple[str, Any]:
        try:
            line = self._inbox.get(timeout=POLL)
        except Empty:
            line = '["waiting", null]'
        if not line:
            return "lost", "ended its process"
        kind, content = json.loads(line)
        if kind in ("waiting", "decision") and time.monotonic() > deadline:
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
            if sys.platform != "win32":
                with suppress(OSError):
                    os.killpg(process.pid, signal.SIGKILL)
            process.kill()
            process.wait()
            with suppress(OSError):
                if process.stdin:
                    process.stdin.close()


def _listen(stream: IO[str], inbox: SimpleQueue[str]) -> None:
    with stream:
        for line in stream:
            if line.endswith("\n"):
                inbox.put(line)
    inbox.put("")


def _judge(question: Question, content: Any, problem: str | None, seconds: float) -> Answer:
    def blame(what: str) -> Fault:
        return question.plugin.blame(f"opponent {question.name} {what}")

    if content is None:
        raise blame(problem or "gave no move")
    try:
        decision = structure(content, Decision)
    except DataError as error:
        raise blame(f"gave a malformed decision: {error}") from None
    if decision.move not in question.legal:
        raise blame(f"chose the illegal move {decision.move}")
    return Answer(decision=decision, seconds=seconds, fault=blame(problem) if problem else None)
