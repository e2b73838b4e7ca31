"""Failures that are reported as a message, never as a traceback."""

import logging
from signal import SIGINT

from minigames.views.canvas import cells

log = logging.getLogger("minigames")
log.addHandler(logging.NullHandler())

LONGEST_MESSAGE = 500


class HostError(Exception):
    """Something that cannot be done. The message names the cause."""


class Fault(HostError):
    """A plugin broke the contract, or an opponent could not move. The message names which."""


class Terminated(KeyboardInterrupt):
    """A signal asked the program to end. It is raised like Ctrl-C, so that every `finally` runs."""

    def __init__(self, signal: int) -> None:
        super().__init__(signal)
        self.signal = signal


def exit_status(interrupt: KeyboardInterrupt) -> int:
    """The status that a shell gives a program that the signal has killed."""
    return 128 + (interrupt.signal if isinstance(interrupt, Terminated) else SIGINT)


def printable(text: object) -> str:
    """Text from anywhere as one line that is safe to print: control codes are shown, not obeyed."""
    return "".join(cells(str(text)))


def shorten(text: object) -> str:
    """Printable text that is short enough for a message."""
    line = str(text).strip()
    return printable(line if len(line) <= LONGEST_MESSAGE else line[:LONGEST_MESSAGE] + "...")
