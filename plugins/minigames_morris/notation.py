"""Moves and positions as text."""

import re
from functools import lru_cache
from typing import NamedTuple

from minigames import IllegalMove, UnreadableMove

from .board import EMPTY, FEWEST_MEN, INDEX, LETTERS, MEN, ROWS, SEATS, Board, men_left
from .fen import Setup, is_fen, read_fen

_POINT = "([a-wyz][0-9]{1,2})"
_TYPED_MOVE = re.compile(f"{_POINT}(?:([-x]?){_POINT}(?:[-x]?{_POINT})?)?")
# Asked for the man to take, a player may type the whole move again.
_RETYPED_START = re.compile(f"^{_POINT}(?:-?{_POINT})?(?=\\1(?(2)-?\\2)[-x]?{_POINT}$)")
_SEPARATORS = str.maketrans({"–": "-", "—": "-", "×": "x", ":": "x", ",": None})
_MOVERS = {"w": 0, "white": 0, "b": 1, "black": 1}
_HANDS = [str(men) for men in range(MEN + 1)]


class Move(NamedTuple):
    """A whole turn. A man that comes from the hand has no source."""

    source: str | None
    target: str
    taken: str | None = None

    @classmethod
    def of(cls, move: str) -> "Move":
        """The parts of a move in its canonical form."""
        journey, _, taken = move.partition("x")
        source, _, target = journey.rpartition("-")
        return cls(source or None, target, taken or None)

    def __str__(self) -> str:
        journey = f"{self.source}-{self.target}" if self.source else self.target
        return f"{journey}x{self.taken}" if self.taken else journey


@lru_cache(maxsize=4096)  # a large file spells the same few moves again and again
def read_points(text: str, placing: bool) -> tuple[str, ...]:
    """The one to three points of a typed move, in any case or spacing, with or without `-` and `x`."""
    squeezed = "".join(text.lower().split()).translate(_SEPARATORS)
    match = _TYPED_MOVE.fullmatch(_RETYPED_START.sub("", squeezed))
    if not match:
        examples = "d2, or d2xa1" if placing else "d2-d3, or d2-d3xa1"
        raise UnreadableMove(f'"{text.strip()}" is not a move: type {examples} to take a man')
    first, separator, second, third = match.groups()
    points = tuple(point for point in (first, second, third) if point)
    for point in points:
        if point not in INDEX:
            raise IllegalMove(f"{point} is not a point of the board")
    if placing and (separator == "-" or third):
        raise IllegalMove("no man may move until all of its side's men are placed")
    if not placing and separator == "x":
        raise IllegalMove("there are no men left to place: say which man moves, as in d2-d3xa1")
    return points


def read_position(text: str) -> Board:
    """A position at the start of a turn, as seven rows or as Sanmill's FEN."""
    return settled(read_setup(text))


def read_setup(text: str) -> Setup:
    return read_fen(text) if is_fen(text) else Setup(_read_rows(text))


def settled(setup: Setup) -> Board:
    """The position of a setup, if a turn can begin from it."""
    board = setup.board
    if setup.capture_due:
        raise ValueError(
            f"{SEATS[board.to_move]} has closed a mill and has yet to take a man: "
            "give the position before that turn or after it"
        )
    for seat, name in enumerate(SEATS):
        if not FEWEST_MEN <= (men := men_left(board, seat)) <= MEN:
            raise ValueError(f"{name} needs {FEWEST_MEN} to {MEN} men, counting those in hand, and has {men}")
    return board


def _read_rows(text: str) -> Board:
    """The inverse of `str(board)`. The mover defaults to White, and the hands to empty."""
    layout, *rest = re.sub(" ?/ ?", "/", " ".join(text.split())).split(" ")
    rows = layout.upper().split("/")
    if len(rows) != len(ROWS):
        raise ValueError(f"a position starts with {len(ROWS)} rows divided by /, as in {Board()}")
    for row, names in zip(rows, map(str.split, ROWS), strict=True):
        if len(row) != len(names) or set(row) - {EMPTY, *LETTERS}:
            raise ValueError(
                f"row {names[0][1]} of the position needs {len(names)} points, each W, B or a dot"
            )
    mover, *hands = rest or ["w"]
    if mover.lower() not in _MOVERS:
        raise ValueError("after a position's rows comes the side to move, w or b")
    if len(hands) not in (0, 2) or not all(hand in _HANDS for hand in hands):
        raise ValueError(f"a position ends with the men in each hand: two numbers from 0 to {MEN}")
    white, black = map(int, hands or ["0", "0"])
    return Board(points="".join(rows), to_move=_MOVERS[mover.lower()], in_hand=(white, black))
