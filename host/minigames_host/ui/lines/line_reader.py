"""Lines from standard input, with a time limit, so that a clock can run out while nobody types."""

import os
import select
import socket
import sys
import time
from contextlib import suppress

from ...config.text_files import read_line

LONGEST_LINE = 10_000


class LineReader:
    def __init__(self) -> None:
        self._partial = ""
        self._wakeups, self._waker = socket.socketpair()
        self._waker.setblocking(False)

    def close(self) -> None:
        self._wakeups.close()
        self._waker.close()

    def wake(self) -> None:
        """From any thread, end the `sleep` or the wakeable `read` that is under way, or else the next one."""
        with suppress(OSError):
            self._waker.send(b"!")

    def sleep(self, timeout: float | None) -> bool:
        """Wait without reading, and return whether `wake` ended the wait."""
        return bool(select.select([self._wakeups], [], [], timeout)[0] and self._wakeups.recv(4096))

    def read(self, timeout: float | None = None, *, wakeable: bool = False) -> str | None:
        """The next line, or None if it has not come in time. It is empty at the end of the input."""
        descriptor = _descriptor()
        if descriptor is None:
            return read_line(sys.stdin, LONGEST_LINE)
        deadline = None if timeout is None else time.monotonic() + timeout
        wait: float | None = 0
        while True:
            sources = [descriptor, self._wakeups.fileno()] if wakeable else [descriptor]
            readable = descriptor in select.select(sources, [], [], wait)[0]
            if wakeable and self.sleep(0):
                return None
            # `select` cannot see what Python has already buffered, so read in any case, but without blocking.
            os.set_blocking(descriptor, False)
            try:
                piece = sys.stdin.readline(LONGEST_LINE)
            finally:
                os.set_blocking(descriptor, True)
            self._partial = (self._partial + piece)[: LONGEST_LINE + 1]
            if piece.endswith("\n") or (readable and not piece):
                line, self._partial = self._partial, ""
                return line
            wait = None if deadline is None else max(0, deadline - time.monotonic())
            if wait == 0 and not piece:
                return None
            if piece:
                wait = 0


def _descriptor() -> int | None:
    """The descriptor of standard input, if `select` can wait on it."""
    with suppress(OSError):
        return None if sys.platform == "win32" else sys.stdin.fileno()
    return None
