"""Drops the escape sequences that are no key of ours. prompt_toolkit reads one as Esc, and then types the rest."""

import re
import time
from collections.abc import Callable

from prompt_toolkit.input import Input, create_input
from prompt_toolkit.input.ansi_escape_sequences import ANSI_SEQUENCES
from prompt_toolkit.input.vt100_parser import Vt100Parser
from prompt_toolkit.keys import Keys

ESC, PASTE_START, PASTE_END = "\x1b", "\x1b[200~", "\x1b[201~"
SEQUENCE_WAIT = 1.0
"""The most seconds between the pieces of one sequence. Alt+[ looks like the start of one, and has no end."""
KEYPAD = {f"\x1bO{code}": key for code, key in zip("MXjklmnopqrstuvwxy", "\r=*+,-./0123456789", strict=True)}
"""What the keypad sends in application mode."""

SEQUENCE = re.compile(
    r"""\x1b (?:
        \[M      [^\x00-\x1f]{0,2} (?P<x10_mouse> [^\x00-\x1f] )?
      | \[\[     (?P<linux_console> [A-E] )?
      | \[ \d+   (?P<rxvt> \$ )
      | \[       [ -?]* (?P<csi> [@-~] )?
      | O        [0-?]* (?P<ss3> [ -~] )?
      | []P^_]   [^\x00-\x08\x0b-\x1f]* (?: (?P<control_string> \x07 | \x1b\\ ) | \x1b\Z )?
    )""",
    re.VERBOSE,
)
"""A whole sequence, or the start of one. The named group is its end, which only a whole one has."""
REPORT = re.compile(r"\x1b\[(<?\d{1,5};\d{1,5};\d{1,5}[Mm]|M[ -#@-C`a]..|\d{1,5};\d{1,5}R)")
"""The reports of the mouse and of the cursor's position that prompt_toolkit can read."""
LONGEST_KEPT = 256
"""Of a longer sequence that is still arriving, only the two ends are kept."""


class SequenceFilter:
    """Gives a parser only text, whole pastes, and the sequences that it reads as one key."""

    def __init__(self, parser: Vt100Parser, clock: Callable[[], float] = time.monotonic) -> None:
        self._parser, self._clock = parser, clock
        self._pending, self._last_fed = "", 0.0

    def feed(self, data: str) -> None:
        if not data:
            return
        if not self._pending.startswith(PASTE_START):
            if self._clock() - self._last_fed > SEQUENCE_WAIT:
                self.flush()
                self._pending = ""
            elif len(self._pending) > LONGEST_KEPT:
                self._pending = self._pending[: LONGEST_KEPT // 2] + self._pending[-1]
        self._pending += data
        while self._pending and (length := self._take(self._pending)):
            self._pending = self._pending[length:]
        self._last_fed = self._clock()

    def flush(self) -> None:
        """Nothing more has come for a moment, so a lone ESC is the Esc key."""
        if self._pending == ESC:
            self._pending = ""
            self._parser.feed_and_flush(ESC)

    def _take(self, text: str) -> int:
        """Pass on or drop what `text` begins with, and return its length. 0 if the rest of it is still to come."""
        if text.startswith(PASTE_START):
            length = end + len(PASTE_END) if (end := text.find(PASTE_END)) > 0 else 0
        elif found := SEQUENCE.match(text):
            length = found.end() if found.lastgroup or found.end() < len(text) else 0
            if not _is_known(found[0]):
                return length
        else:
            length = 0 if text == ESC else 1
        self._parser.feed_and_flush(KEYPAD.get(text[:length], text[:length]))
        return length


def _is_known(sequence: str) -> bool:
    """prompt_toolkit's table has an arrow with Alt or Meta as two keys, of which the first is Esc."""
    is_one_key = isinstance(ANSI_SEQUENCES.get(sequence), Keys)
    return is_one_key or sequence in KEYPAD or bool(REPORT.fullmatch(sequence))


def filtered_input() -> Input:
    """The keyboard. A Windows console has no parser, since it sends keys and not sequences."""
    keyboard = create_input()
    if parser := getattr(keyboard, "vt100_parser", None):
        keyboard.vt100_parser = SequenceFilter(parser)  # type: ignore[attr-defined]
    return keyboard
