"""The syntax of PGN: where one game ends, and which of its words are tags, moves and the result."""

import re
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple, TextIO

from attrs import frozen

LARGEST_GAME = 1 << 21
"""In characters. A deeply annotated game has a twentieth as many."""
CHUNK = 1 << 18
LOOKAHEAD = 1 << 14

# Files that were joined end to end keep their byte-order marks and end-of-file marks.
_BLANK = r"\s\ufeff\x1a"
_COMMENT = r"\{[^}]*+\}?|;.*+|(?<![^\n\ufeff])%.*+"
# Some programs do not escape the quotes and backslashes in a value.
_VALUE = r'"(?:[^"\\\n]|\\.)*+"|"[^\[\n]*?"'
_TAG = rf"\[\s*+[\w-]++\s*+(?:{_VALUE})[ \t]*+\]"
_RESULT = r"(?:1 ?[-–—:] ?0|0 ?[-–—:] ?1|(?:1/2|½)(?: ?[-–—:] ?(?:1/2|½))?)(?![\w/-])|\*"

# A game runs to the next tag, or to a result with a first move after it.
_BOUNDARY = rf"(?:{_RESULT})(?=\s++1\s*+\.)"
_GAME = re.compile(
    rf"(?:[{_BLANK}]++|{_COMMENT}|{_TAG})*+"
    rf"(?:[^{{;%\[01½*]++|{_COMMENT}|(?!{_TAG}|{_BOUNDARY}).)*+(?:{_BOUNDARY})?"
)
_NOTHING = re.compile(rf"(?:[{_BLANK}]++|\{{[^}}]*+\}}|[;%].*+)*+")
_SIGNS = "-+=/~!?±∓⩲⩱∞⨀□→↑⇆∆‼⁇⁉⁈−–"
_END = rf"(?![^{_BLANK}(){{;$])"
_TOKEN = re.compile(
    rf"(?P<comment>{_COMMENT})|(?P<tag>{_TAG})|(?P<result>{_RESULT})|(?P<open>\()|(?P<close>\))"
    rf"|(?P<aside>[{_BLANK}]++|\$\d++|\d*+[.…]++|[1-9]\d*+{_END}"
    rf"|(?![-–]{{2}})(?:[{_SIGNS}#]++|e\.?p\.?[+#!?]*+|T?N){_END})"
    rf"|(?P<word>(?:\([QRBN]\)|[^{_BLANK}(){{;$*])++|.)"
)
_VERDICT = re.compile(r"(?<=[^-–])(?:[+=]/?[-–−=+]|[-–−]/?\+|[=±∓⩲⩱∞□])$")


class Word(NamedTuple):
    text: str
    offset: int


@frozen(kw_only=True)
class GameText:
    number: int
    line: int
    """Where `text` begins in the file."""
    text: str

    def error(self, reason: str, offset: int | None = None) -> ValueError:
        offset = len(self.text) - len(self.text.lstrip()) if offset is None else offset
        line = self.line + self.text.count("\n", 0, offset)
        return ValueError(f"game {self.number}, line {line}: {reason}")

    def parse(self) -> tuple[dict[str, str], list[Word], str | None]:
        """The tags, the words of the main line, and the result that ends it."""
        tags: dict[str, str] = {}
        words: list[Word] = []
        variations: list[int] = []
        result = None
        for token in _TOKEN.finditer(self.text):
            kind, text, offset = token.lastgroup, token[0], token.start()
            if kind == "comment" and text[0] == "{" and text[-1] != "}":
                raise self.error("a comment is never closed", offset)
            if kind == "open":
                variations.append(offset)
            elif kind == "close":
                if not variations:
                    raise self.error('a ")" closes no variation', offset)
                variations.pop()
            elif variations or kind in ("comment", "aside"):
                continue
            elif kind == "tag":
                name, value = _tag(text)
                if name in ("Event", "FEN") and tags.get(name, value) != value:
                    raise self.error(f"it has a second {name} tag", offset)
                tags[name] = value
            elif kind == "result" and result in (None, _result(text)):
                result = _result(text)
            elif result:
                raise self.error(f'"{text[:20]}" follows the result', offset)
            elif text[0] == "[":
                raise self.error('a tag is not written like [Name "value"]', offset)
            else:
                words.append(Word(_VERDICT.sub("", text), offset))
        if variations:
            raise self.error("a variation is never closed", variations[0])
        if not (tags or words or result):
            raise self.error("it has neither tags nor moves")
        return tags, words, result


def _tag(text: str) -> tuple[str, str]:
    name, quoted = text[1:-1].split('"', 1)
    name, value = name.strip(), re.sub(r'\\(["\\])', r"\1", quoted.rstrip()[:-1])
    if name.lower() == "result" and re.fullmatch(_RESULT, value.strip()):
        value = _result(value.strip())
    return name, value


def _result(text: str) -> str:
    if text == "*":
        return text
    return "1/2-1/2" if text.startswith(("1/", "½")) else f"{text[0]}-{text[-1]}"


def split_games(stream: TextIO) -> Iterator[GameText]:
    """Each game's text, with little more than one game in memory at a time."""
    buffer, start, line, more = "", 0, 1, True
    for number in count(1):
        while True:
            match = _GAME.match(buffer, start)
            assert match  # it can match nothing
            game = GameText(number=number, line=line, text=match[0])
            if len(game.text) > LARGEST_GAME:
                raise game.error(f"it is larger than the limit of {LARGEST_GAME >> 20} MB")
            # Close to the end of the buffer, a match may have stopped only for want of text.
            if not more or match.end() + LOOKAHEAD < len(buffer):
                break
            chunk = stream.read(CHUNK)
            buffer, start, more = buffer[start:] + chunk, 0, bool(chunk)
        if _NOTHING.fullmatch(game.text):
            return
        yield game
        start, line = match.end(), line + game.text.count("\n")
