"""The real program in a real pseudo-terminal, read through a terminal emulator."""

import os
import select
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from typing import Self

KEYS = {
    "up": "\x1b[A",
    "down": "\x1b[B",
    "right": "\x1b[C",
    "left": "\x1b[D",
    "home": "\x1b[H",
    "end": "\x1b[F",
    "pageup": "\x1b[5~",
    "pagedown": "\x1b[6~",
    "delete": "\x1b[3~",
    "enter": "\r",
    "escape": "\x1b",
    "tab": "\t",
    "space": " ",
    "backspace": "\x7f",
} | {f"ctrl-{chr(96 + code)}": chr(code) for code in range(1, 27)}

QUIET = 0.03
"""A screen counts as drawn once nothing has come for this many seconds."""


def _take_the_terminal() -> None:
    import fcntl
    import termios

    fcntl.ioctl(0, termios.TIOCSCTTY, 0)
    # Tests that run in the background ignore these signals, and the program must not inherit that.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    signal.signal(signal.SIGQUIT, signal.SIG_DFL)


class Terminal:
    """Runs `minigames ARGUMENTS...` until the `with` block ends.

    It has a fresh, empty profile unless `home` names a folder. `env` adds to the environment.
    """

    _PROGRAM: tuple[str, ...] = (sys.executable, "-P", "-m", "minigames_host")

    def __init__(
        self,
        *arguments: str | os.PathLike[str],
        columns: int = 80,
        rows: int = 24,
        home: str | os.PathLike[str] | None = None,
        env: Mapping[str, str] | None = None,
    ) -> None:
        import termios

        from .emulator import ByteStream, Screen

        self._cleanup = ExitStack()
        self._screen = Screen(columns, rows)
        self._stream = ByteStream(self._screen)
        self._output = bytearray()
        self._master, self._slave = os.openpty()
        self._cleanup.callback(os.close, self._master)
        self._cleanup.callback(os.close, self._slave)
        termios.tcsetwinsize(self._master, (rows, columns))
        home = home or self._cleanup.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        inherited = {name: value for name, value in os.environ.items() if name not in ("NO_COLOR", "LC_ALL")}
        self.process = subprocess.Popen(
            [*self._PROGRAM, *arguments],
            stdin=self._slave,
            stdout=self._slave,
            stderr=self._slave,
            env={
                **inherited,
                "TERM": "xterm-256color",
                "LC_CTYPE": "C.UTF-8",
                "PYTHONUTF8": "1",
                "MINIGAMES_HOME": os.fspath(home),
                **(env or {}),
            },
            start_new_session=True,
            preexec_fn=_take_the_terminal,
        )
        """The program, for signals and its exit status."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._cleanup:
            self.process.kill()
            self.process.wait()

    @property
    def screen(self) -> str:
        """What is shown now: one line for each row."""
        self._settle()
        return self._text()

    def wait_for(self, expected: str | Callable[[str], object], timeout: float = 30) -> str:
        """Wait until the screen holds some text, or passes a test, and return it."""
        test = (lambda screen: expected in screen) if isinstance(expected, str) else expected
        deadline = time.monotonic() + timeout
        while True:
            ended = self.process.poll() is not None
            if test(screen := self.screen):
                return screen
            if ended or time.monotonic() > deadline:
                cause = (
                    f"the program ended with status {self.process.returncode}" if ended else "time ran out"
                )
                raise AssertionError(f"{cause} while waiting for {expected!r}. The screen:\n{screen}")

    def wait_for_exit(self, timeout: float = 30) -> int:
        self.wait_for(lambda _: self.process.poll() is not None, timeout)
        return self.process.returncode

    def find(self, text: str) -> tuple[int, int]:
        """The column and row, from 0, at which `text` first appears. Waits for it."""
        lines = self.wait_for(text).split("\n")
        return next((line.index(text), row) for row, line in enumerate(lines) if text in line)

    def press(self, *keys: str) -> None:
        """Press characters, or keys by name: up, enter, escape, tab, space, backspace, ctrl-z and so on."""
        for key in keys:
            self.type(key if len(key) == 1 else KEYS[key])

    def type(self, text: str) -> None:
        """Type some text. A newline is Enter."""
        self._read(0)
        os.write(self._master, text.replace("\n", "\r").encode())

    def click(self, column: int, row: int, *, right: bool = False) -> None:
        event = f"\x1b[<{2 if right else 0};{column + 1};{row + 1}"
        self.type(f"{event}M{event}m")

    def resize(self, columns: int, rows: int) -> None:
        import termios

        self._settle()
        self._screen.resize(rows, columns)
        termios.tcsetwinsize(self._master, (rows, columns))

    def _text(self) -> str:
        screen = self._screen
        rows = ("".join(screen.buffer[y][x].data for x in range(screen.columns)) for y in range(screen.lines))
        return "\n".join(row.rstrip() for row in rows)

    def _settle(self) -> None:
        deadline = time.monotonic() + 10 * QUIET
        while self._read(QUIET) and time.monotonic() < deadline:
            pass

    def _read(self, timeout: float) -> bool:
        if not select.select([self._master], [], [], timeout)[0]:
            return False
        data = os.read(self._master, 1 << 16)
        self._output += data
        self._stream.feed(data)
        return True
