"""Shows the first page before prompt_toolkit has been imported, which takes as long as the rest of the start-up.

Keys that are pressed meanwhile wait in the terminal, and prompt_toolkit reads them when it takes over.
"""

import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from itertools import groupby
from operator import itemgetter
from typing import Any

from minigames._styles import BASE_STYLES

from ..transliteration import ascii_cell
from .page import Page

# The alternate screen, with no cursor and no wrapping at the last column.
ENTER, LEAVE = "\x1b[?1049h\x1b[?25l\x1b[?7l", "\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l"
EMPHASES = {"bold": 1, "underline": 4, "reverse": 7, "noreverse": 27}
COLOUR = re.compile(r"(fg:|bg:|)#([0-9a-f]{6})")


def is_worth_showing() -> bool:
    return sys.platform != "win32" and "prompt_toolkit" not in sys.modules


@contextmanager
def first_frame(
    draw: Callable[[int, int], Page], taken_over: Callable[[], bool], ascii: bool, color: bool
) -> Iterator[list[Any]]:
    """Keeps the terminal raw until the block ends, and yields the modes that it had before.

    Once prompt_toolkit has `taken_over`, it leaves the alternate screen itself.
    """
    import termios

    terminal = sys.stdout.fileno()
    color = color and "256color" in os.environ.get("TERM", "")
    text = "".join(_rows(draw(*os.get_terminal_size(terminal)), ascii, color))
    modes, raw = termios.tcgetattr(terminal), termios.tcgetattr(terminal)
    raw[0] &= ~(termios.IXON | termios.ICRNL)
    raw[3] &= ~(termios.ECHO | termios.ICANON | termios.IEXTEN | termios.ISIG)
    try:
        termios.tcsetattr(terminal, termios.TCSANOW, raw)
        print(ENTER + text, end="", flush=True)
        yield modes
    finally:
        with suppress(OSError, termios.error):  # the terminal may have gone
            termios.tcsetattr(terminal, termios.TCSANOW, modes)
            if not taken_over():
                print(LEAVE, end="", flush=True)


def _rows(page: Page, ascii: bool, color: bool) -> Iterator[str]:
    for number, row in enumerate(page, 1):
        yield f"\x1b[{number};1H"
        for style, run in groupby(row, key=itemgetter(0)):
            yield _escape(style, color) + "".join(ascii_cell(cell) if ascii else cell for _, cell in run)
    yield "\x1b[0m\x1b[H"


@cache
def _escape(style: str, color: bool) -> str:
    """The escape sequence for a style. Any part that is not handled here appears when prompt_toolkit draws."""
    codes = ["0"]
    for word in re.sub(r"class:(\S+)", lambda found: BASE_STYLES.get(found[1], ""), style).split():
        if word in EMPHASES:
            codes.append(str(EMPHASES[word]))
        elif color and (colour := COLOUR.fullmatch(word)):
            red, green, blue = (max(0, (part - 35) // 40) for part in bytes.fromhex(colour[2]))
            codes.append(f"{48 if colour[1] == 'bg:' else 38};5;{16 + 36 * red + 6 * green + blue}")
    return f"\x1b[{';'.join(codes)}m"
