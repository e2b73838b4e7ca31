"""Which words of one game's text are its tags, moves, annotations and result."""

import re
from contextlib import suppress

from attrs import Factory, define

from minigames import MAX_VARIATION_DEPTH

from ..notation import LONGEST_MOVE
from ..options import LONGEST_GAME
from .marks import SIGNS, read_marks, split_marks
from .results import STANDARD_RESULTS, UNKNOWN_RESULTS, payoffs_of, standard_spelling
from .splitting import BLANK, BRACE_COMMENT, ESCAPED_LINE, LARGEST_GAME, ONLY_COMMENTS, RESULT, TAG, GameText

_KNOWN_TAGS = (
    "Event Site Date Round White Black Result FEN SetUp Variant Termination PlyCount WhiteType BlackType"
)
_TAG_SPELLINGS = {name.lower(): name for name in _KNOWN_TAGS.split()}

_END = rf"(?![^{BLANK}(){{;$])"
# A number without a dot is a move's number only if a move follows it.
_MOVE_NUMBER = r"\d++[ ]*+[.…]|[.…]|[1-9]\d*+(?=\s++(?:[^\W\d½]|[♔-♟]|0-0))"
_TOKEN = re.compile(
    rf"(?>[{BLANK}]++|{_MOVE_NUMBER}|{ESCAPED_LINE})*+(?:"
    # Most of a file is plain moves, each perhaps with a clock comment. For speed, those are one token.
    rf"(?P<plain>[a-hKQRBNO][-a-hx1-8=QRBNO]{{1,7}}+[+#]?{_END})(?: \{{ ?+(?P<command>\[%[^{{}}\]\n]*+\]) ?\}})?"
    rf"|(?P<comment>{BRACE_COMMENT})|(?P<tag>{TAG})|(?P<open>\()|(?P<close>\))|(?P<glyph>\$\d{{1,3}}+(?!\d))"
    rf"|(?P<remark>;.*+)|(?P<result>{RESULT})|(?P<nothing>(?:e\.?p\.?[+#]?|[+#])(?:{_END}|(?=[!?]))|\Z)"
    rf"|(?P<signs>(?![-–]{{2}})(?:[{SIGNS}#]++|T?N){_END})"
    rf"|(?P<word>(?>\([QRBN]\)|[^{BLANK}(){{;$*])++|\$\d*+))"
)
_WHITES_NUMBER = re.compile(r"\d ?\.\s*\Z")
_ANY_NUMBER = re.compile(r"[.…]\s*\Z")


@define
class Line:
    """The main line or a variation, as words that have yet to be played on a board."""

    start: int
    end: int = 0
    """The offsets between which its text lies."""
    words: list[str] = Factory(list)
    offsets: list[int] = Factory(list)
    # Annotations go by the number of words before them.
    comments: dict[int, list[str]] = Factory(dict)
    marks: dict[int, list[int]] = Factory(dict)
    variations: dict[int, list["Line"]] = Factory(dict)

    def add_comments(self, *comments: str) -> None:
        self.comments.setdefault(len(self.words), []).extend(comments)

    def add_marks(self, *marks: int) -> None:
        self.marks.setdefault(len(self.words), []).extend(marks)

    def add_variations(self, *variations: "Line") -> None:
        self.variations.setdefault(len(self.words), []).extend(variations)


class ParsedGame:
    """One game's text, taken apart. Raises ValueError with the place if the text is not PGN."""

    def __init__(self, source: GameText) -> None:
        self.source = source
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

    def _read_tokens(self) -> None:
        line, resume = self.main_line, 0
        for token in _TOKEN.finditer(self.source.text):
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
                # Among the tags or between games, a comment is about the file and not about a game.
                if line.words and not self.marker and (comment := text[1:].strip()):
                    line.add_comments(comment)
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
            line.add_comments(comment)

    def _add_tag(self, text: str, offset: int) -> None:
        name, value = text[1 : text.rindex('"')].split('"', 1)
        name = name.strip()
        name = _TAG_SPELLINGS.get(name.lower(), name)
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
            parent.add_variations(variation)
        else:
            parent.add_comments(*variation.comments.get(0, ()))
            parent.add_marks(*variation.marks.get(0, ()))
            parent.add_variations(*variation.variations.get(0, ()))
        return parent

    def _add_word(self, line: Line, kind: str, text: str, offset: int) -> None:
        if kind == "glyph":
            line.add_marks(int(text[1:]))
        elif kind == "signs" and (marks := read_marks(text)):
            line.add_marks(*marks)
        elif kind == "signs" or (kind == "result" and line is not self.main_line):
            line.add_comments(text)
        elif kind == "result":
            self._add_marker(standard_spelling(text), offset)
        elif self.marker:
            raise self.source.error(f'"{text[:20]}" follows the result', offset)
        elif text[0] == "[" and line is self.main_line:
            raise self.source.error('a tag is not written like [Name "value"]', offset)
        else:
            move, marks = split_marks(text[: LONGEST_MOVE + 1])
            line.words.append(move)
            line.offsets.append(offset)
            self._check_length(line)
            if marks:
                line.add_marks(*marks)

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
        elif not offsets or (
            word == "0-0" and len(offsets) > 1 and self._follows(_WHITES_NUMBER, offsets[-2])
        ):
            marker = word  # White's castling would have had its number
        else:
            return None
        if not ONLY_COMMENTS.fullmatch(text, offset + len(marker)) or self._follows(_ANY_NUMBER, offset):
            return None
        return marker

    def _follows(self, pattern: re.Pattern[str], offset: int) -> bool:
        return bool(pattern.search(self.source.text, max(offset - 8, 0), offset))


def main_line_words(pasted: str, *, chess960: bool) -> list[str]:
    """The moves in some pasted text, without numbers, annotations or a result.

    None are found in broken PGN, or in a game whose tags give it a start of its own.
    """
    # A list may be punctuated. A last `0-0` is castling here, so a result is appended to make that clear.
    text = re.sub(r"[,;]", " ", pasted)
    for ending in ("\n*", ""):
        with suppress(ValueError):
            game = ParsedGame(GameText(number=1, line=1, text=text + ending))
            return [] if "FEN" in game.tags or (chess960 and game.tags) else game.main_line.words
    return []
