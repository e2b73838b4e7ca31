"""Which words of one game's text are its tags, moves, annotations and result."""

import re
from functools import cache
from typing import TypeVar

from attrs import Factory, define, frozen

from ...rules.rules import Outcome
from ..annotations import MAX_VARIATION_DEPTH
from .marks import SIGNS, read_marks, split_marks
from .results import STANDARD_RESULTS, UNKNOWN_RESULTS, payoffs_of, standard_spelling, stated_outcome
from .splitting import BLANK, BRACE_COMMENT, LARGEST_GAME, ONLY_COMMENTS, RESULT, TAG, GameText

LONGEST_GAME = 20_000
"""In half-moves."""
LONGEST_WORD = 41
"""A word that `Notation.move` does not match is cut to this length."""

_KNOWN_TAGS = (
    "Event Site Date Round White Black Result FEN SetUp Variant Termination PlyCount WhiteType BlackType"
)
_TAG_SPELLINGS = {name.lower(): name for name in _KNOWN_TAGS.split()}
_NEVER = "(?!)"

T = TypeVar("T")


@frozen(kw_only=True)
class Notation:
    """How a game's moves are told from the text around them, as regular expressions with no named groups."""

    move: str = _NEVER
    """A move. Any other word is taken for one too, so this is for speed, and for moves with spaces or brackets."""
    continuation: str = _NEVER
    """A word that is joined to the move before it, such as a capture that is written apart."""
    filler: str = _NEVER
    """What is passed over between words, as move numbers are."""


@cache
def _token_pattern(notation: Notation) -> re.Pattern[str]:
    return re.compile(
        rf"[{BLANK}]*+(?>(?:\d\d*+[ ]*+[.…]|[.…]|{notation.filler}|%(?<![^\n\ufeff]%).*+)[{BLANK}]*+)*+(?:"
        r"(?![01](?:/2| ?[-–—:] ?[01](?![\w/-])))"  # a result is no move
        # Most of a file is plain moves, each perhaps with a clock comment. For speed, those are one token.
        rf"(?P<plain>{notation.move})(?: \{{ ?+(?P<command>\[%[^{{}}\]\n]*+\]) ?\}})?"
        rf"|(?P<comment>{BRACE_COMMENT})|(?P<tag>{TAG})|(?P<open>\()|(?P<close>\))|(?P<glyph>\$\d{{1,3}}+(?!\d))"
        rf"|(?P<remark>;.*+)|(?P<result>{RESULT})|(?P<nothing>\Z)|(?P<continuation>{notation.continuation})"
        rf"|(?P<signs>(?![-–]{{2}})(?:[{SIGNS}#]++|T?N)(?![^{BLANK}(){{;$,])|[!?]++)"
        rf"|(?P<word>[^{BLANK}(){{;$*]++|\$\d*+))"
    )


def tag_spelling(name: str) -> str:
    """The standard spelling of a tag's name, for one that is in another case."""
    return _TAG_SPELLINGS.get(name.lower(), name)


@define
class Line:
    """The main line or a variation, as words that have yet to be played on a board."""

    start: int
    end: int = 0
    """The offsets between which its text lies."""
    words: list[str] = Factory(list)
    offsets: list[int] = Factory(list)
    """Where each word begins."""
    comments: dict[int, list[str]] = Factory(dict)
    """These, the marks and the variations go by the number of words before them."""
    marks: dict[int, list[int]] = Factory(dict)
    variations: dict[int, list["Line"]] = Factory(dict)


def _append(annotations: dict[int, list[T]], line: Line, *items: T) -> None:
    """Add some annotations to the line's last word."""
    if items:
        annotations.setdefault(len(line.words), []).extend(items)


class ParsedGame:
    """One game's text, taken apart. Raises ValueError with the place if the text is not PGN."""

    def __init__(self, source: GameText, notation: Notation) -> None:
        self.source, self._notation = source, notation
        self.tags: dict[str, str] = {}
        self.main_line = Line(start=0, end=len(source.text))
        self.marker: str | None = None
        """The result that closes the moves."""
        self.notices: list[str] = []
        self._open_lines = [self.main_line]
        if len(source.text) > LARGEST_GAME:
            raise source.error(f"it is larger than the limit of {LARGEST_GAME >> 20} MB")
        self._read_tokens()
        self._check_length(self.main_line)
        if len(self._open_lines) > 1:
            raise source.error("a variation is never closed", self._open_lines[1].start)
        if not (self.tags or self.main_line.words or self.marker):
            raise source.error("it has neither tags nor moves")

    def result(self) -> str:
        """The result in the file's words. The tag can say more than the standard allows after the moves."""
        tag, marker = self.tags.get("Result", ""), self.marker or ""
        if tag in UNKNOWN_RESULTS:
            return marker or tag
        if tag != marker and tag in STANDARD_RESULTS and payoffs_of(marker) not in (None, payoffs_of(tag)):
            raise self.source.error(f"its Result tag says {tag}, but its moves end with {marker}")
        return tag

    def stated_outcome(self, seats: int = 2) -> Outcome | None:
        """What the result and the Termination tag say, whatever the moves show."""
        return stated_outcome(self.result(), self.tags.get("Termination", "").strip(), seats)

    def _read_tokens(self) -> None:
        line, resume = self.main_line, 0
        for token in _token_pattern(self._notation).finditer(self.source.text):
            kind = token.lastgroup
            if kind in ("plain", "command") and not self.marker:
                line.words.append(token["plain"])
                line.offsets.append(token.start("plain"))
                if kind == "command":
                    line.comments[len(line.words)] = [token["command"]]
                continue
            kind = "plain" if kind in (None, "command") else str(kind)
            text, offset = token[kind], token.start(kind)
            if kind == "comment":
                self._add_comment(line, text, offset)
            elif kind == "tag":
                self._add_tag(text, offset)
            elif kind == "remark":
                # Before the tags or after the result, such a comment is about the file and not about a game.
                if (line.words or self.tags) and not self.marker and (comment := text[1:].strip()):
                    _append(line.comments, line, comment)
            elif kind == "open":
                line = self._open_variation(offset)
            elif kind == "close":
                line = self._close_variation(offset)
            elif kind == "nothing" or offset < resume:
                continue
            elif marker := self._unusual_marker(text, offset):
                self._add_marker(marker, offset)
                resume = offset + len(marker)
            else:
                self._add_word(line, kind, text, offset)

    def _add_comment(self, line: Line, text: str, offset: int) -> None:
        if text[-1] != "}":
            raise self.source.error("a comment is never closed", offset)
        # One space on each side is padding, as python-chess reads and writes it.
        if comment := text[1:-1].removeprefix(" ").removesuffix(" "):
            _append(line.comments, line, comment)

    def _add_tag(self, text: str, offset: int) -> None:
        name, value = text[1 : text.rindex('"')].split('"', 1)
        name = tag_spelling(name.strip())
        if "\\" in value:
            value = re.sub(r'\\(["\\])', r"\1", value)
        if "\n" in value:
            value = " ".join(part.strip() for part in value.split("\n")).strip()
        if name == "Result":
            value = standard_spelling(value.strip())
        if self.tags.get(name, value) != value:
            if name in ("Event", "FEN"):
                raise self.source.error(f"it has a second {name} tag", offset)
            self.notices.append(f"It has more than one {name[:40]} tag, and the last was kept.")
        self.tags[name] = value

    def _open_variation(self, offset: int) -> Line:
        if len(self._open_lines) > MAX_VARIATION_DEPTH:
            raise self.source.error(f"its variations are nested more than {MAX_VARIATION_DEPTH} deep", offset)
        if self.marker:
            raise self.source.error('"(" follows the result', offset)
        self._open_lines.append(Line(start=offset + 1))
        return self._open_lines[-1]

    def _close_variation(self, offset: int) -> Line:
        if len(self._open_lines) == 1:
            raise self.source.error('a ")" closes no variation', offset)
        variation, parent = self._open_lines.pop(), self._open_lines[-1]
        variation.end = offset
        if variation.words:
            _append(parent.variations, parent, variation)
        else:
            _append(parent.comments, parent, *variation.comments.get(0, ()))
            _append(parent.marks, parent, *variation.marks.get(0, ()))
            _append(parent.variations, parent, *variation.variations.get(0, ()))
        return parent

    def _add_word(self, line: Line, kind: str, text: str, offset: int) -> None:
        if kind == "glyph":
            _append(line.marks, line, int(text[1:]))
        elif kind == "signs" and (marks := read_marks(text)):
            _append(line.marks, line, *marks)
        elif kind == "signs" or (kind == "result" and line is not self.main_line):
            _append(line.comments, line, text)
        elif kind == "result":
            self._add_marker(standard_spelling(text), offset)
        elif self.marker:
            raise self.source.error(f'"{text[:20]}" follows the result', offset)
        elif kind == "continuation" and line.words:
            line.words[-1] = line.words[-1][:LONGEST_WORD] + text
        elif text[0] == "[" and line is self.main_line:
            raise self.source.error('a tag is not written like [Name "value"]', offset)
        else:
            move, marks = split_marks(text[:LONGEST_WORD])
            line.words.append(move)
            line.offsets.append(offset)
            self._check_length(line)
            if marks:
                _append(line.marks, line, *marks)

    def _check_length(self, line: Line) -> None:
        if len(line.words) > LONGEST_GAME:
            raise self.source.error(f"it is longer than the limit of {LONGEST_GAME:,} half-moves")

    def _add_marker(self, marker: str, offset: int) -> None:
        if self.marker is None:
            self.marker, self.main_line.end = marker, offset
        elif self.marker != marker:
            raise self.source.error(f'"{marker[:20]}" follows the result', offset)

    def _unusual_marker(self, word: str, offset: int) -> str | None:
        """A result such as `0-0` or `+/-` that closes the game here. Elsewhere those are a move and a mark."""
        if len(self._open_lines) > 1 or self.marker:
            return None
        text, offsets, stated = self.source.text, self.main_line.offsets, self.tags.get("Result", "")
        if stated not in (*STANDARD_RESULTS, *UNKNOWN_RESULTS) and text.startswith(stated, offset):
            marker = stated
        elif word in STANDARD_RESULTS or len(word) > 9 or not payoffs_of(word):
            return None
        elif not offsets or (word == "0-0" and not self._may_be_move(word)):
            marker = word
        else:
            return None
        is_last = ONLY_COMMENTS.fullmatch(text, offset + len(marker))
        return marker if is_last and not self.source.number_before(offset).endswith(".") else None

    def _may_be_move(self, word: str) -> bool:
        """A word that the notation allows is no move where White's would have had its number."""
        offsets = self.main_line.offsets
        number = self.source.number_before(offsets[-2]) if len(offsets) > 1 else ""
        return bool(re.fullmatch(self._notation.move, word)) and number.count(".") != 1
