"""The bytes between a client and a session's process, through a pseudo-terminal or through pipes."""

import asyncio
import os
import termios
from collections.abc import Callable
from contextlib import suppress

CHUNK = 1 << 15
IUTF8 = getattr(termios, "IUTF8", 0o40000 if os.uname().sysname == "Linux" else 0)


class Relay:
    """While the client does not read, nothing is taken from the process, so only that process waits."""

    def __init__(
        self, write: Callable[[bytes, bool], None], *, has_terminal: bool, erase_key: bytes | None = None
    ) -> None:
        """`write` gets output, and whether it came from a separate standard error."""
        self._loop, self._write, self.has_terminal = asyncio.get_running_loop(), write, has_terminal
        self._outputs: dict[int, bool]
        self._input: int | None
        if not has_terminal:
            (stdin, self._input), (output, stdout), (errors, stderr) = os.pipe(), os.pipe(), os.pipe()
            self._outputs = {output: False, errors: True}
            self.child_ends = [stdin, stdout, stderr]
        else:
            master, slave = os.openpty()
            _set_modes(slave, erase_key)
            self._input, self._outputs, self.child_ends = os.dup(master), {master: False}, [slave] * 3
        for descriptor in (self._input, *self._outputs):
            os.set_blocking(descriptor, False)
        self.unread = bytearray()
        """The input that the process has not yet taken."""
        self.drained = asyncio.Event()
        """Set when the process has closed its output, and all of it has been passed on."""
        self._input_has_ended = False

    def close_child_ends(self) -> None:
        for descriptor in set(self.child_ends):
            os.close(descriptor)
        self.child_ends = []

    def close(self) -> None:
        """The child's ends stay open. A request to fork may still name them, and their numbers must not be reused."""
        self._close_input()
        for descriptor in list(self._outputs):
            self._close_output(descriptor)

    def set_flowing(self, flowing: bool) -> None:
        for descriptor in self._outputs:
            if flowing:
                self._loop.add_reader(descriptor, self._read, descriptor)
            else:
                self._loop.remove_reader(descriptor)

    def resize(self, columns: int, rows: int) -> None:
        if self.has_terminal and self._input is not None:
            termios.tcsetwinsize(self._input, (rows, columns))

    def feed(self, data: bytes) -> None:
        self.unread += data
        self._flush()

    def end_input(self) -> None:
        """A terminal's input has no end: its user presses Ctrl-D."""
        self._input_has_ended = not self.has_terminal
        self._flush()

    def _flush(self) -> None:
        if self._input is None:
            self.unread.clear()
            return
        try:
            with suppress(BlockingIOError):
                del self.unread[: os.write(self._input, self.unread) if self.unread else 0]
        except OSError:  # the process has gone
            self.unread.clear()
        if self.unread:
            self._loop.add_writer(self._input, self._flush)
        elif self._input_has_ended:
            self._close_input()
        else:
            self._loop.remove_writer(self._input)

    def _read(self, descriptor: int) -> None:
        try:
            data = os.read(descriptor, CHUNK)
        except BlockingIOError:
            return
        except OSError:  # this is how a pseudo-terminal says that its other end is closed
            data = b""
        if data:
            self._write(data, self._outputs[descriptor])
        else:
            self._close_output(descriptor)

    def _close_input(self) -> None:
        if self._input is not None:
            self._loop.remove_writer(self._input)
            os.close(self._input)
            self._input = None

    def _close_output(self, descriptor: int) -> None:
        self._loop.remove_reader(descriptor)
        os.close(descriptor)
        del self._outputs[descriptor]
        if not self._outputs:
            self.drained.set()


def _set_modes(terminal: int, erase_key: bytes | None) -> None:
    """Suspending is off, since no shell could resume the process."""
    attributes = termios.tcgetattr(terminal)
    attributes[0] |= IUTF8
    keys = attributes[-1]
    keys[termios.VSUSP] = bytes([os.fpathconf(terminal, "PC_VDISABLE")])
    if erase_key:
        keys[termios.VERASE] = erase_key
    termios.tcsetattr(terminal, termios.TCSANOW, attributes)
