"""A session on an SSH channel."""

import re
from collections.abc import Mapping
from contextlib import suppress

import asyncssh

from ...errors import printable
from ..services import Services
from ..session import Owner, Session

VARIABLE_VALUE = re.compile(r"[\w.+@-]{1,64}", re.ASCII)
RESTORE_TERMINAL = (
    b"\x1b[?1000l\x1b[?1003l\x1b[?1015l\x1b[?1006l\x1b[?2004l\x1b[0m\x1b[?7h\x1b[?1049l\x1b[?25h"
)
"""Turns off the mouse, bracketed paste and the alternate screen, for a shell that could not do so itself."""


class SshSession(Session, asyncssh.SSHServerSession[bytes]):
    """It takes a shell request or a command. asyncssh's base class refuses all else, such as SFTP."""

    _channel: asyncssh.SSHServerChannel[bytes]

    def __init__(self, services: Services, owner: Owner) -> None:
        super().__init__(services, owner)
        self._terminal_modes: Mapping[int, int] | None = None
        self._used_full_screen = False

    def end(self, reason: str) -> None:
        super().end(reason)
        if self._relay is None:
            self._channel.close()

    # What asyncssh calls

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def connection_lost(self, exc: Exception | None) -> None:
        self.abandon()

    def pty_requested(
        self, term_type: str, term_size: tuple[int, ...], term_modes: Mapping[int, int]
    ) -> bool:
        self._terminal_modes = term_modes
        return self._relay is None

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        return True

    def session_started(self) -> None:
        """Of the terminal's modes, only the erase key is taken from the client."""
        modes = self._terminal_modes
        self.start(
            self._channel.get_command() or "",
            self._environment(),
            None if modes is None else self._channel.get_terminal_size()[:2],
            b"\b" if modes and modes.get(asyncssh.PTY_VERASE) == ord("\b") else None,
        )

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        self.resize(width, height)

    def data_received(self, data: bytes, datatype: int | None) -> None:
        self.feed(data)

    def eof_received(self) -> bool:
        self.end_input()
        return True

    def pause_writing(self) -> None:
        self._client_is_reading = False
        self.update_flow()

    def resume_writing(self) -> None:
        self._client_is_reading = True
        self.update_flow()

    def _environment(self) -> dict[str, str]:
        sent = {
            name.decode("ascii"): value.decode("latin-1")
            for name, value in self._channel.get_environment_bytes().items()
        }
        sent["TERM"] = self._channel.get_terminal_type() or ""
        return {name: value for name, value in sent.items() if VARIABLE_VALUE.fullmatch(value)}

    def _write(self, data: bytes, is_error: bool) -> None:
        self._used_full_screen = self._used_full_screen or b"\x1b[?1049h" in data
        with suppress(OSError):  # the client has closed the channel
            self._channel.write(data, asyncssh.EXTENDED_DATA_STDERR if is_error else None)

    def _finish(self, status: int | None) -> None:
        if status is None and self._used_full_screen:
            self._write(RESTORE_TERMINAL, False)
        line_end = "\n" if self._terminal_modes is None else "\r\n"
        for line in self.last_words:
            self._write(f"{printable(line)}{line_end}".encode(), True)
        self._channel.exit(1 if status is None else status)
