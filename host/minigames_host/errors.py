"""Failures that are reported as a message, never as a traceback."""

import logging

from minigames._canvas import cells

log = logging.getLogger("minigames")
log.addHandler(logging.NullHandler())

LONGEST_MESSAGE = 500


class HostError(Exception):
    """Something that cannot be done. The message names the cause."""


class Fault(HostError):
    """A plugin broke the contract, or an opponent could not move. The message names which."""


def plain(text: object) -> str:
    """Text from anywhere as one line that is safe to print: control codes are shown, not obeyed."""
    return "".join(cells(str(text)))


def brief(text: object) -> str:
    line = str(text).strip()
    return plain(line if len(line) <= LONGEST_MESSAGE else line[:LONGEST_MESSAGE] + "...")
