"""Cutting a stream of SGF into its games."""

import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple, TextIO

from ..format import Transcript
from .syntax import ParsedGame

MAX_SIZE = 4 << 20
"""The characters in one game. An engine's analysis of each move of a game of Go takes a million or two."""
TOO_LONG = "the game is over 4 MB, which is too long"
BLOCK = 1 << 16
LOOKAHEAD = 1000
"""How many characters are enough to tell a game's root from a variation."""

_UP_TO_PARENTHESIS = re.compile(r"(?>[^()\[]++|\[(?>[^\]\\]++|\\.)*+\])*+", re.DOTALL)
_GAME_OR_MOVE = re.compile(r"\(\s{0,99};|;\s{0,99}[BW]\[")
_ROOT = re.compile(r"\(\s*;(?:\s*[A-Z0-9]+\[[^\]]*\])*?\s*(?:GM|FF|SZ)\[")


class _GameText(NamedTuple):
    line: int
    text: str
    fault: str
    """Why it cannot be read, if that was already plain when it was cut out."""


def read_games(
    stream: TextIO, skip: int, convert: Callable[[ParsedGame], Transcript]
) -> Iterator[Transcript]:
    """Parse and `convert` each game after the first `skip`. The iterator goes on after it has refused one."""

    def read(game: _GameText) -> Transcript:
        if game.fault:
            raise ValueError(f"line {game.line}: {game.fault}")
        return convert(ParsedGame(game.text, game.line))

    return map(read, islice(_Scanner(stream).games(), skip, None))


class _Scanner:
    """A window on a file, which holds little more than the game that is being cut out."""

    def __init__(self, file: TextIO) -> None:
        self._file = file
        self._text = ""
        self._start = 0
        """Where the text that is still wanted begins."""
        self._line = 1
        """The line of `_start`."""

    def games(self) -> Iterator[_GameText]:
        """Text between games is passed over, as the format asks, unless it holds moves."""
        stray = False
        while True:
            found = _GAME_OR_MOVE.search(self._text, self._start)
            if not found:
                self._drop(max(self._start, len(self._text) - LOOKAHEAD))
                if not self._read_more():
                    return
            elif found[0].startswith("("):
                self._drop(found.start())
                stray = False
                yield self._game()
            else:
                self._drop(found.end())
                if not stray:
                    yield _GameText(self._line, "", "there are moves outside any game's parentheses")
                stray = True

    def _game(self) -> _GameText:
        line, length, depth, fault = self._line, 1, 1, ""
        while depth:
            scanned = _UP_TO_PARENTHESIS.match(self._text, self._start + length)
            assert scanned
            end = scanned.end()
            length, sign = end - self._start, self._text[end : end + 1]
            if length > MAX_SIZE:
                self._drop(end)
                length, fault = 0, TOO_LONG
            if sign == "[" and len(self._text) - end > MAX_SIZE:  # look for the next game within this value
                self._drop(end + 1)
                return _GameText(line, "", TOO_LONG)
            if (sign == "[" or len(self._text) - end < LOOKAHEAD) and self._read_more():
                continue
            if sign in ("", "[") or (sign == "(" and _ROOT.match(self._text, end, end + LOOKAHEAD)):
                self._drop(len(self._text) if sign == "[" else end)
                return _GameText(
                    line, "", fault or f"the game is cut short: a {']' if sign == '[' else ')'} is missing"
                )
            depth += 1 if sign == "(" else -1
            length += 1
        text = self._text[self._start : self._start + length]
        self._drop(self._start + length)
        return _GameText(line, text, fault)

    def _drop(self, end: int) -> None:
        self._line += self._text.count("\n", self._start, end)
        self._start = end

    def _read_more(self) -> bool:
        if block := self._file.read(BLOCK):
            self._text, self._start = self._text[self._start :] + block, 0
        return bool(block)
