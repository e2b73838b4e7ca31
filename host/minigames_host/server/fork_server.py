"""A warm process that forks a child for each session, so that players start at once and share its memory.

It is apart from the server, so that no child inherits the host key or another player's connection.
"""

import gc
import os
import select
import signal
import socket
import struct
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NoReturn

from ..storage.connections import BUSY_TIMEOUT

REQUEST = struct.Struct("q")
"""A session's id. With descriptors it asks for a child, and without them it ends that child."""
DESCRIPTORS = 4
"""The link to the server, and then standard input, output and error."""
READY = b"!"
STOP_GRACE = 1.5
"""The seconds that a child needs to restore its terminal and end."""
KILL_DELAY = STOP_GRACE + BUSY_TIMEOUT
"""The seconds between asking a child to end and killing it. It may first have to wait for the store, to save work."""


class ForkServer:
    def __init__(self, control: socket.socket, run_child: Callable[[Sequence[int]], object]) -> None:
        self._control, self._run_child = control, run_child
        self._children: dict[int, int] = {}
        self._deadlines: dict[int, float] = {}
        self._signals, self._signal_sink = socket.socketpair()

    def serve(self) -> None:
        """Run until the server closes its end or dies, and then end every child."""
        self._signal_sink.setblocking(False)
        signal.set_wakeup_fd(self._signal_sink.fileno(), warn_on_full_buffer=False)
        signal.signal(signal.SIGCHLD, lambda *_: None)
        # The collector writes to each object that it visits, which would give every child its own copy.
        gc.collect()
        gc.freeze()
        with suppress(OSError):
            self._control.send(READY)
        serving = True
        while serving or self._children:
            wait = max(0, min(self._deadlines.values()) - time.monotonic()) if self._deadlines else None
            ready = select.select([self._signals, *([self._control] if serving else [])], [], [], wait)[0]
            if self._signals in ready:
                self._signals.recv(4096)
            if self._control in ready:
                serving = self._obey()
            self._reap()

    def _obey(self) -> bool:
        try:
            request, descriptors, _, _ = socket.recv_fds(self._control, REQUEST.size, DESCRIPTORS)
        except ConnectionError:
            request, descriptors = b"", []
        if descriptors:
            self._fork(*REQUEST.unpack(request), descriptors=descriptors)
            return True
        for pid, session in self._children.items():
            if not request or (session,) == REQUEST.unpack(request):
                os.kill(pid, signal.SIGTERM)
                self._deadlines.setdefault(pid, time.monotonic() + KILL_DELAY)
        return bool(request)

    def _fork(self, session: int, *, descriptors: Sequence[int]) -> None:
        with suppress(OSError):  # if there is no child, the server sees its link close
            if (pid := os.fork()) == 0:
                self._become_child(descriptors)
            self._children[pid] = session
        for descriptor in descriptors:
            os.close(descriptor)

    def _become_child(self, descriptors: Sequence[int]) -> NoReturn:
        try:
            signal.set_wakeup_fd(-1)
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            for inherited in (self._control, self._signals, self._signal_sink):
                inherited.close()
            os.setsid()
            # A session is ended by these, whichever of them the server was started to ignore.
            for number in (signal.SIGHUP, signal.SIGTERM, signal.SIGQUIT):
                signal.signal(number, signal.SIG_DFL)
            signal.signal(signal.SIGINT, signal.default_int_handler)
            self._run_child(descriptors)
        finally:
            os._exit(0)

    def _reap(self) -> None:
        for pid in [pid for pid, deadline in self._deadlines.items() if deadline <= time.monotonic()]:
            os.kill(pid, signal.SIGKILL)
            del self._deadlines[pid]
        while self._children and (pid := os.waitpid(-1, os.WNOHANG)[0]):
            self._children.pop(pid, None)
            self._deadlines.pop(pid, None)
            with suppress(OSError):
                os.killpg(pid, signal.SIGKILL)  # whatever its plugins started
