"""An outside engine's process, as lines in and lines out, and the client that keeps one running."""

import os
import re
import subprocess
import time
import weakref
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from queue import Empty, Full, Queue
from threading import Thread
from typing import IO, Any, Generic, TypeVar

from ..opponents.opponent import OpponentError, Turn
from .engines import Engine

MAX_LINE = 10_000
MAX_COMPLAINT = 500
MAX_UNREAD_LINES = 1000
POLL_SECONDS = 0.02


class _Cancelled(Exception):
    """The answer is no longer wanted."""


class EngineProcess:
    """A running engine, whose lines can be awaited with a time limit. The process ends with this object.

    It is then sent `farewell`, and is killed unless it stops at once.
    """

    def __init__(self, engine: Engine, farewell: str, line_end: str = "\n") -> None:
        self.engine, self._line_end = engine, line_end
        pipe = subprocess.PIPE
        try:
            process = subprocess.Popen(engine.arguments(), stdin=pipe, stdout=pipe, stderr=pipe, bufsize=0)
        except OSError as error:
            raise engine.not_started(error) from None
        self._process = process
        self._close = weakref.finalize(self, _end, process, farewell + line_end)
        self._output: Queue[str | None] = Queue(MAX_UNREAD_LINES)
        self._complaints: deque[str | None] = deque(maxlen=2)
        Thread(target=_pump, args=(process.stdout, _sink(self._output, self._close)), daemon=True).start()
        self._errors = Thread(target=_pump, args=(process.stderr, self._complaints.append), daemon=True)
        self._errors.start()

    def running(self) -> bool:
        """Whether the process is alive."""
        return self._process.poll() is None

    def close(self) -> None:
        """End the process now."""
        self._close()

    def send(self, *lines: str) -> None:
        """Write some lines. If the engine has died, the next wait for a line says so."""
        _send(self._process, "".join(line + self._line_end for line in lines))

    def lines(self, turn: Turn[Any], deadline: float) -> Iterator[str]:
        """The lines that come before `deadline`, on `time.monotonic`. They are printable, stripped and not empty.

        If the engine dies, this raises OpponentError. If the turn is cancelled, it leaves `EngineClient.exchange`.
        """
        while time.monotonic() < deadline:
            if turn.cancelled():
                raise _Cancelled
            with suppress(Empty):
                if (line := self._output.get(timeout=POLL_SECONDS)) is None:
                    raise self._ending()
                yield line

    def answer(self, turn: Turn[Any], *, starting: bool = False) -> Iterator[str]:
        """Like `lines`, for as long as the turn or the start may take. After that it raises OpponentError."""
        allowed = Engine.start_seconds if starting else turn.budget.seconds + Engine.grace_seconds
        yield from self.lines(turn, turn.started + allowed)
        self._process.kill()  # the host would not wait for a farewell too
        raise self.engine.too_slow(allowed)

    def _ending(self) -> OpponentError:
        try:
            status = self._process.wait(timeout=1)
        except subprocess.TimeoutExpired:
            return OpponentError(f"{self.engine.name} closed its output")
        self._errors.join(timeout=1)
        complaint = next(filter(None, reversed(self._complaints.copy())), "")
        return self.engine.ended(status, complaint[:MAX_COMPLAINT])


P = TypeVar("P", bound=EngineProcess)


class EngineClient(Generic[P]):
    """Keeps an engine's process for as long as each exchange with it is completed."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.process: P | None = None

    def running(self) -> P | None:
        """The process, if there is one and it is alive."""
        return self.process if self.process and self.process.running() else None

    def end(self) -> None:
        """End the process, if there is one."""
        if self.process:
            self.process.close()
        self.process = None

    @contextmanager
    def exchange(self) -> Iterator[None]:
        """A block that breaks off leaves the engine in an unknown state, so it is ended. Cancelling is no error."""
        try:
            yield
        except _Cancelled:
            self.end()
        except BaseException:
            self.end()
            raise


def _send(process: "subprocess.Popen[bytes]", text: str) -> None:
    assert process.stdin
    with suppress(OSError):  # the reader finds out why
        process.stdin.write(text.encode())


def _end(process: "subprocess.Popen[bytes]", farewell: str) -> None:
    assert process.stdin
    _send(process, farewell)
    process.stdin.close()
    try:
        process.wait(timeout=0.2)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()


def _sink(
    queue: Queue[str | None], close: "weakref.finalize[..., EngineProcess]"
) -> Callable[[str | None], None]:
    """Queue a line. This blocks an engine that writes faster than it is read, but only while a reader remains."""

    def put(line: str | None) -> None:
        while close.alive:
            with suppress(Full):
                queue.put(line, timeout=0.1)
                break

    return put


def _pump(stream: IO[bytes], put: Callable[[str | None], None]) -> None:
    """Passes on a stream's lines as printable text, then None. A line may end in a bare CR."""
    rest = b""
    with stream:
        while chunk := os.read(stream.fileno(), 1 << 16) or (b"\n" if rest else b""):
            *lines, rest = (line[:MAX_LINE] for line in re.split(rb"[\r\n]+", rest + chunk))
            for line in lines:
                text = "".join(c if c.isprintable() else " " for c in line.decode(errors="replace")).strip()
                if text:
                    put(text)
    put(None)
