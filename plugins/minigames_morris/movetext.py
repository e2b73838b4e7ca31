"""The structure of a written game: its turns, and the comments, marks and variations beside them."""

import io
import re
from collections.abc import Sequence

from attrs import define, field

from minigames import MAX_VARIATION_DEPTH

from .geometry import POINTS
from .tokens import LONGEST_COMMENT, MOST_TOKENS, Token, fault, read_tokens

NUMBERED_POINTS = {str(number): point for number, point in enumerate(POINTS, 1)}
"""PlayOK numbers the points row by row, from a7 to g1."""
MARKS = {"!": 1, "?": 2, "!!": 3, "??": 4, "!?": 5, "?!": 6}

_SPELLING = str.maketrans({"–": "-", "—": "-", "×": "x", ":": "x", " ": None, "\t": None})
_LETTERED = re.compile("[a-wyz]", re.IGNORECASE)


@define
class WrittenMove:
    """One side's turn, with its capture joined on and its points lettered."""

    text: str
    line: int
    number: str = ""
    """The move number before it, such as `4.` or `4...`, if it has one."""
    comments: list[str] = field(factory=list)
    marks: list[int] = field(factory=list)
    variations: list["WrittenLine"] = field(factory=list)

    @property
    def numbered_seat(self) -> int | None:
        """The seat that the move number stands for."""
        return int(self.number.endswith("...")) if self.number else None


@define
class WrittenLine:
    """The main line or a variation."""

    line: int
    comments: list[str] = field(factory=list)
    """Those before its first move."""
    moves: list[WrittenMove] = field(factory=list)
    result: str = ""

    def add_comment(self, comment: str) -> None:
        if comment.strip():
            (self.moves[-1] if self.moves else self).comments.append(comment.strip())

    def add_move(self, text: str, line: int, number: str) -> None:
        if text.startswith("x") and self.moves:
            self.moves[-1].text += text
        else:
            self.moves.append(WrittenMove(text, line, number))

    def add_variation(self, variation: "WrittenLine") -> None:
        if variation.moves:
            self.moves[-1].variations.append(variation)
        else:
            self.moves[-1].comments += variation.comments


def read_movetext(tokens: Sequence[Token]) -> WrittenLine:
    """A game's main line. Every word but the tags must be accounted for."""
    if len(tokens) > MOST_TOKENS:
        raise fault(tokens[0].line, f"the game is longer than the limit of {MOST_TOKENS:,} words")
    tokens = _with_dotted_numbers(tokens)
    lettered = _is_lettered(tokens)
    main = WrittenLine(tokens[0].line)
    open_lines, number = [main], ""
    for kind, text, line in tokens:
        current = open_lines[-1]
        if main.result and kind not in ("comment", "remark", "result"):
            raise fault(line, f'"{text}" follows the result')
        if kind == "move":
            current.add_move(_move(text, line, lettered), line, number)
            number = ""
        elif kind == "number":
            digits = text.rstrip(". …")
            number = digits + ("." if text[len(digits) :].strip() == "." else "...")
        elif kind in ("comment", "remark"):
            current.add_comment(_comment(text, line))
        elif kind == "result":
            if current is main:
                main.result = main.result or read_result(text)
        elif kind in ("mark", "open") and not current.moves:
            raise fault(line, f'"{text}" has no move before it')
        elif kind == "mark":
            current.moves[-1].marks.append(MARKS.get(text) or int(text[1:]))
        elif kind == "open":
            if len(open_lines) > MAX_VARIATION_DEPTH:
                raise fault(line, f"variations are nested deeper than the limit of {MAX_VARIATION_DEPTH}")
            open_lines.append(WrittenLine(line))
        elif kind == "close":
            if current is main:
                raise fault(line, 'a ")" closes no variation')
            open_lines.pop()
            open_lines[-1].add_variation(current)
        elif text.startswith("[") and kind == "word":
            raise fault(line, 'a tag is not written like [Name "value"]')
        elif kind == "word":
            raise fault(line, f'"{text}" is not a move')
    if len(open_lines) > 1:
        raise fault(open_lines[1].line, "a variation is never closed")
    # A sentence may end with a numbered point and a full stop, which must not pass for a move number.
    if number and not lettered and int(number.rstrip(".")) != len(main.moves) // 2 + 1:
        raise fault(tokens[-1].line, f'"{number}" is not the next move number; a move takes no full stop')
    return main


def split_moves(text: str) -> list[str]:
    """The main line of pasted text. Text that is not a list of moves stays whole, for `parse` to refuse."""
    tokens = list(read_tokens(io.StringIO(text)))
    # A number on its own is more likely a slip than one of PlayOK's points.
    if len(tokens) < 2:
        return [text]
    try:
        return [move.text for move in read_movetext(tokens).moves] or [text]
    except ValueError:
        return [text]


def read_result(text: str) -> str:
    """A result as PGN spells it. One that PGN lacks, such as `+/-`, stays as it is."""
    squeezed = re.sub(" ?[-–—:] ?", "-", text.strip()).replace("½", "1/2")
    if squeezed in ("1/2", "1/2-1/2"):
        return "1/2-1/2"
    return squeezed if squeezed in ("1-0", "0-1", "0-0") else text.strip()


def _is_lettered(tokens: Sequence[Token]) -> bool:
    return any(token.kind == "move" and _LETTERED.search(token.text) for token in tokens)


def _with_dotted_numbers(tokens: Sequence[Token]) -> Sequence[Token]:
    """Among lettered points, bare numbers that count up from the start are move numbers: `1 d6 f4 2 d2`."""
    words = [token for token in tokens if token.kind in ("move", "number")]
    if not words or not words[0].text.isdigit() or not _is_lettered(words):
        return tokens
    numbers = [token.text for token in words if token.kind == "number" or token.text.isdigit()]
    if numbers != [str(number) for number, _ in enumerate(numbers, int(words[0].text))]:
        return tokens
    return [
        Token("number", f"{token.text}.", token.line) if token.text.isdigit() else token for token in tokens
    ]


def _move(text: str, line: int, lettered: bool) -> str:
    move = text.lower().translate(_SPELLING).replace("-/", "").replace("/", "")
    if lettered:
        if re.search("(?:^|[-x])[0-9]", move):
            raise fault(line, f'"{text}" has a numbered point, but other points of the game are lettered')
        return move
    parts = re.split("([-x])", move)
    for number in filter(None, parts[::2]):
        if number not in NUMBERED_POINTS:
            raise fault(line, f"{number} is not a point: they are numbered from 1 to {len(POINTS)}")
    return "".join(NUMBERED_POINTS.get(part, part) for part in parts)


def _comment(text: str, line: int) -> str:
    if text.startswith("{") and text.endswith("}"):
        return text[1:-1]
    if len(text) > LONGEST_COMMENT:
        raise fault(line, f"a comment is longer than the limit of {LONGEST_COMMENT:,} characters")
    if text.startswith("{"):
        raise fault(line, "a comment is never closed")
    return text[1:]
