"""Cutting a stream of PGN into the text of each game."""

import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import TextIO

from attrs import frozen

from ..format import Transcript

LARGEST_GAME = 1 << 21
"""In characters. A deeply annotated game has a twentieth as many."""
CHUNK = 1 << 18
LOOKAHEAD = 1 << 14

# Files that were joined end to end keep their byte-order marks and end-of-file marks.
BLANK = r"\s\ufeff\x1a"
_LINE_START = r"(?<![^\n\ufeff])"

# A comment may quote another game's tags. But if no brace closes it soon, those tags begin the next game.
BRACE_COMMENT = rf'\{{(?:[^{{}}]{{0,{LOOKAHEAD // 2}}}+\}}|(?>[^}}\n]++|\n(?!\[Event\s++"))*+\}}?)'
_ESCAPED_LINE = rf"{_LINE_START}%.*+"
_COMMENT = rf"{BRACE_COMMENT}|;.*+|{_ESCAPED_LINE}"

# Mail programs break a value over lines, and some programs do not escape the quotes and backslashes in it.
_VALUE = r'"(?>[^"\\\n]++|\\.|\n(?!\s*+\[|[ \t]*+\n))*+"|"[^\[\n]*?"'
TAG_NAME = r"\w[\w+#=:-]*+"
TAG = rf"\[\s*+{TAG_NAME}\s*+(?:{_VALUE})(?:\s*+\]|[ \t]*+(?=\n))"
_BAD_TAG = r"\[[ \t]*+\w.*+"
RESULT = r"(?:1 ?[-–—:] ?0|0 ?[-–—:] ?1|(?:1/2|½)(?: ?[-–—:] ?(?:1/2|½))?)(?![\w/-])|\*"

ONLY_COMMENTS = re.compile(rf"(?>[{BLANK}]++|\{{[^}}]*+\}}|[;%].*+)*+")
_NEXT_TAG = re.compile(rf"(?P<gap>(?>[{BLANK}]++|{_COMMENT})*+)(?=\[\s*+(?P<name>\w++))(?:{TAG}|{_BAD_TAG})")
_BLANK_LINE = re.compile(r"\n[ \t]*+\n")
_ONCE_A_GAME = {"event", "site", "date", "round", "white", "black", "result", "fen"}

# The moves run to the next tag, or to a result with a first move after it.
_BOUNDARY = rf"(?:{RESULT})(?=\s++1\s*+\.)"
_MOVETEXT = re.compile(
    rf"(?>[^{{;%\[01½*]++|{_COMMENT}|(?!{TAG}|{_LINE_START}{_BAD_TAG}|{_BOUNDARY}).)*+(?:{_BOUNDARY})?"
)
_LIST_TOKEN = re.compile(
    rf"{_COMMENT}|\$\d++|(?P<tag>{TAG}|{_LINE_START}{_BAD_TAG})|(?P<open>\()|(?P<close>\))|(?P<result>{RESULT})"
    r"|(?P<first>1 ?\.(?! ?[.…]))|(?P<number>\d++ ?[.…])|(?P<move>[^\W\d]*+\d\w*+(?>[-–]\w++)*+)|\w++"
)
_NUMBER_BEFORE = re.compile(r"(?<![\w$/-])(\d++)(?: ?([.…][ .…]*+)|\s)\s*+\Z")


@frozen(kw_only=True)
class GameText:
    """One game's text, and where it lies in its file. A place in it is an offset into `text`."""

    number: int = 1
    line: int = 1
    """Where `text` begins in the file."""
    text: str
    """Of a game that is too large, only a little more than `LARGEST_GAME` characters."""

    @property
    def has_tags(self) -> bool:
        return bool(_NEXT_TAG.match(self.text))

    def number_before(self, offset: int) -> str:
        """The move number just before a place, as `4.`, `4...` or a bare `4`. It is empty if there is none."""
        found = _NUMBER_BEFORE.search(self.text, max(offset - 20, 0), offset)
        dots = (found and found[2]) or ""
        return found[1] + ("..." if dots.strip(" ") not in ("", ".") else dots[:1]) if found else ""

    def excerpt(self, start: int, end: int) -> str:
        """Some of the text, fit to stand in a comment."""
        return " ".join(self.text[start:end].replace("{", "(").replace("}", ")").split())

    def line_at(self, offset: int | None = None) -> int:
        """The line of a place in the text, by default of its first word."""
        if offset is None:
            offset = len(self.text) - len(self.text.lstrip())
        return self.line + self.text.count("\n", 0, offset)

    def error(self, reason: str, offset: int | None = None) -> ValueError:
        """The refusal of the game, for a fault at some place."""
        return ValueError(f"game {self.number}, line {self.line_at(offset)}: {reason}")

    def tag_error(self, name: str, reason: str) -> ValueError:
        """The refusal of the game, for a fault in one of its tags."""
        tag = re.search(rf'(?i)\[\s*+{re.escape(name)}\s*+"', self.text)
        return self.error(reason, tag.start() if tag else None)


class _Window:
    """The part of a stream that is in memory. What lies before `start` has been dealt with."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self.text = ""
        self.start = 0
        self.line = 1

    def extend(self) -> bool:
        """Read on, and say whether there was any more."""
        chunk = self._stream.read(CHUNK)
        if chunk:
            self.text, self.start = self.text[self.start :] + chunk, 0
        return bool(chunk)

    def take(self, end: int) -> str:
        taken, self.start = self.text[self.start : end], end
        self.line += taken.count("\n")
        return taken


def read_games(stream: TextIO, skip: int, convert: Callable[[GameText], Transcript]) -> Iterator[Transcript]:
    """A format's `read`. After `convert` has refused a game, the iterator goes on with the next."""
    return map(convert, islice(split_games(stream), skip, None))


def split_games(stream: TextIO) -> Iterator[GameText]:
    """Each game's text, with little more than one game in memory at a time."""
    window, number = _Window(stream), 1
    while window.start < len(window.text) or window.extend():
        while True:
            end, seen = _end_of_game(window.text, window.start)
            # Close to the end of the window, a pattern may have stopped only for want of text.
            settled = seen + LOOKAHEAD < len(window.text)
            if settled or seen - window.start > LARGEST_GAME or not window.extend():
                break
        game = GameText(number=number, line=window.line, text=window.take(end))
        too_large = len(game.text) > LARGEST_GAME
        if too_large or not ONLY_COMMENTS.fullmatch(game.text):
            yield game
            number += 1
        if too_large and not settled:
            _pass_to_next_game(window)


def _end_of_game(text: str, start: int) -> tuple[int, int]:
    """Where the game at `start` ends, and how far the text was read to tell."""
    names: list[str] = []
    end, paragraph = start, None
    while tag := _NEXT_TAG.match(text, end):
        name = tag["name"].lower()
        if names and len(tag["gap"]) > 1 and _BLANK_LINE.search(tag["gap"]):
            paragraph = tag.end("gap")
        if name in _ONCE_A_GAME:
            # A game with no moves ends where one of its tags occurs again.
            if name in names and paragraph:
                return paragraph, tag.end()
            if len(names) > 1 and name == names[0]:
                return tag.end("gap"), tag.end()
            if name not in names:
                names.append(name)
        end = tag.end()
    if end == start:
        end = _end_of_list(text, start)
        return end, end
    movetext = _MOVETEXT.match(text, end)
    assert movetext  # it can match nothing
    return movetext.end(), movetext.end()


def _end_of_list(text: str, start: int) -> int:
    """A game with no tags ends at a tag, at a second `1.`, or at an unnumbered move that follows its result."""
    depth, begun, previous = 0, False, ""
    for token in _LIST_TOKEN.finditer(text, start):
        kind = token.lastgroup
        if kind == "tag" and token.start() > start:
            return token.start()
        if kind in ("open", "close"):
            depth = max(depth + (1 if kind == "open" else -1), 0)
        elif kind and not depth:
            if (kind == "first" and begun) or (kind == "move" and previous == "result"):
                return token.start()
            begun, previous = begun or kind in ("move", "result"), kind
    return len(text)


def _pass_to_next_game(window: _Window) -> None:
    """Drop the rest of a game that is too large to hold."""
    first_tag = '\n[Event "'
    while (found := window.text.find(first_tag, max(window.start - 1, 0))) < 0:
        window.take(max(window.start, len(window.text) - len(first_tag)))
        if not window.extend():
            found = len(window.text) - 1
            break
    window.take(found + 1)
