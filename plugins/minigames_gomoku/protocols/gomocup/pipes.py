"""A Gomocup engine's process, as lines in and lines out."""

import os
import re
import subprocess
import weakref
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from queue import Full, Queue
from threading import Thread
from typing import IO

MAX_LINE = 500
MAX_UNREAD_LINES = 1000


class Pipes:
    """A child process whose lines can be awaited with a time limit. It ends with this object."""

    def __init__(self, command: Sequence[str]) -> None:
        pipe = subprocess.PIPE
        self._process = process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, bufsize=0)
        self.close = weakref.finalize(self, _end, process)
        self.output: Queue[str | None] = Queue(MAX_UNREAD_LINES)
        self._complaint: deque[str | None] = deque(maxlen=2)
        Thread(target=_pump, args=(process.stdout, _sink(self.output, self.close)), daemon=True).start()
        self._errors = Thread(target=_pump, args=(process.stderr, self._complaint.append), daemon=True)
        self._errors.start()

    def running(self) -> bool:
        return self._process.poll() is None

    def send(self, *lines: str) -> None:
        _send(self._process, lines)

    def ending(self) -> str:
        """What became of a process that has closed its output."""
        try:
            status = self._process.wait(timeout=1)
        except subprocess.TimeoutExpired:
            return "closed its output"
        self._errors.join(timeout=1)
        complaints = [line for line in list(self._complaint) if line]
        how = f"was ended by signal {-status}" if status < 0 else f"stopped with exit status {status}"
        return f"{how}: {complaints[-1]}" if complaints else how


def _send(process: "subprocess.Popen[bytes]", lines: Sequence[str]) -> None:
    assert process.stdin
    with suppress(OSError):  # the reader finds out why
        process.stdin.write("".join(f"{line}\r\n" for line in lines).encode())


def _end(process: "subprocess.Popen[bytes]") -> None:
    assert process.stdin
    _send(process, ["END"])
    process.stdin.close()
    try:
        process.wait(timeout=0.2)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()


def _sink(queue: Queue[str | None], close: "weakref.finalize[..., Pipes]") -> Callable[[str | None], None]:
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
