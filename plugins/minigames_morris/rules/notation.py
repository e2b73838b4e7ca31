"""Moves and positions as text."""

import re
from functools import lru_cache
from typing import NamedTuple

from attrs import evolve

from minigames import IllegalMove, UnreadableMove

from .board import EMPTY, FEWEST_MEN, LETTERS, SEATS, Board, men_left
from .fen import Setup, is_fen, read_fen
from .geometry import INDEX, ROWS
from .variants import NINE, VARIANTS, Variant

_POINT = "([a-wyz][0-9]{1,2})"
_TYPED_MOVE = re.compile(f"{_POINT}(?:([-x]?){_POINT}(?:[-x]?{_POINT})?)?")
# Asked for the man to take, a player may type the whole move again.
_RETYPED_START = re.compile(f"^{_POINT}(?:-?{_POINT})?(?=\\1(?(2)-?\\2)[-x]?{_POINT}$)")
_SEPARATORS = str.maketrans({"–": "-", "—": "-", "×": "x", ":": "x", ",": None})
_MOVERS = {"w": 0, "white": 0, "b": 1, "black": 1}
_MOST_MEN = max(variant.men for variant in VARIANTS.values())
_HANDS = [str(men) for men in range(_MOST_MEN + 1)]
_RULE_FIELD = re.compile(r"\s(variant|flying|quiet|move)\s?[:=]\s?(\S*)", re.IGNORECASE)
_FLYING = {"true": True, "false": False}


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
def read_points(text: str, may_place: bool, may_slide: bool) -> tuple[tuple[str, ...], bool | None]:
    """The one to three points of a typed move, in any case or spacing, with or without `-` and `x`.

    With them comes whether the move places a man, or None if only the position can tell.
    """
    squeezed = "".join(text.lower().split()).translate(_SEPARATORS)
    match = _TYPED_MOVE.fullmatch(_RETYPED_START.sub("", squeezed))
    if not match:
        examples = "d2-d3, or d2-d3xa1" if may_slide else "d2, or d2xa1"
        if may_place and may_slide:
            examples = f"d2, {examples}"
        raise UnreadableMove(f'"{text.strip()}" is not a move: type {examples} to take a man')
    first, separator, second, third = match.groups()
    points = tuple(point for point in (first, second, third) if point)
    for point in points:
        if point not in INDEX:
            raise IllegalMove(f"{point} is not a point of the board")
    if separator == "-" or third:
        if not may_slide:
            raise IllegalMove("no man may move until all of its side's men are placed")
        if separator == "x":
            raise IllegalMove("a man that moves is written with both of its points first, as in d2-d3xa1")
        return points, False
    if separator == "x":
        if not may_place:
            raise IllegalMove("there are no men left to place: say which man moves, as in d2-d3xa1")
        return points, True
    return points, None if may_place and may_slide else may_place


def read_position(text: str, variant: Variant) -> Board:
    """A position at the start of a turn, as seven rows or as Sanmill's FEN."""
    return settled(read_setup(text, variant))


def rule_fields(variant: Variant, flying: bool) -> str:
    """The fields after a position that name any rules but the usual ones. Sanmill passes over them."""
    return ("" if variant == NINE else f" variant:{variant.id}") + ("" if flying else " flying:false")


def _fields(text: str) -> dict[str, str]:
    return {name.lower(): value.lower() for name, value in _RULE_FIELD.findall(text)}


def read_rule_fields(text: str) -> tuple[Variant | None, bool | None]:
    """The variant that a position names, and whether it has flying. Each is None if it does not say."""
    fields = _fields(text)
    if fields.get("variant", NINE.id) not in VARIANTS:
        raise ValueError(
            f"a position's variant is one of {', '.join(VARIANTS)}, not {fields['variant'][:40]!r}"
        )
    if fields.get("flying", "true") not in _FLYING:
        raise ValueError(f"a position's flying is true or false, not {fields['flying'][:40]!r}")
    return VARIANTS.get(fields.get("variant", "")), _FLYING.get(fields.get("flying", ""))


def read_setup(text: str, variant: Variant) -> Setup:
    named, flying = read_rule_fields(text)
    if named and named != variant:
        raise ValueError(f"the position is one of {named.title}, so it needs the option variant={named.id}")
    fields, text = _fields(text), _RULE_FIELD.sub("", text)
    setup = read_fen(text, variant) if is_fen(text) else Setup(_read_rows(text, variant))
    if (number := fields.get("move")) is not None:
        if not re.fullmatch("[1-9][0-9]{0,19}", number):
            raise ValueError(f"a position's move is the number of the next move, from 1, not {number[:40]!r}")
        setup = setup._replace(move_number=int(number))
    if (quiet := fields.get("quiet")) is not None:
        if not re.fullmatch("[0-9]{1,2}", quiet):
            raise ValueError(f"a position's quiet is a number of half-moves from 0 to 99, not {quiet[:40]!r}")
        # The positions of those half-moves are not known. Empty boards stand for them, and repeat nothing.
        board = evolve(setup.board, earlier=(EMPTY * len(INDEX),) * int(quiet))
        setup = setup._replace(board=board, quiet_plies=int(quiet))
    return setup._replace(flying=flying)


def settled(setup: Setup) -> Board:
    """The position of a setup, if a turn can begin from it or a game has ended in it."""
    board, most = setup.board, setup.board.variant.men
    if setup.capture_due:
        raise ValueError(
            f"{SEATS[board.to_move]} has closed a mill and has yet to take a man: "
            "give the position before that turn or after it"
        )
    for seat, name in enumerate(SEATS):
        men = men_left(board, seat)
        has_lost = setup.over and seat == board.to_move and men == FEWEST_MEN - 1
        if not (FEWEST_MEN <= men <= most or has_lost):
            larger = " or ".join(other.id for other in VARIANTS.values() if most < men <= other.men)
            advice = f", which is too many unless the variant is {larger}" if larger else ""
            raise ValueError(
                f"{name} needs {FEWEST_MEN} to {most} men, counting those in hand, and has {men}{advice}"
            )
    return board


def _read_rows(text: str, variant: Variant) -> Board:
    """The inverse of `str(board)`. The mover defaults to White, and the hands to empty."""
    layout, *rest = re.sub(" ?/ ?", "/", " ".join(text.split())).split(" ")
    rows = layout.upper().split("/")
    if len(rows) != len(ROWS):
        raise ValueError(
            f"a position starts with {len(ROWS)} rows divided by /, as in {Board.empty(variant)}"
        )
    for row, names in zip(rows, map(str.split, ROWS), strict=True):
        if len(row) != len(names) or set(row) - {EMPTY, *LETTERS}:
            raise ValueError(
                f"row {names[0][1]} of the position needs {len(names)} points, each W, B or a dot"
            )
    mover, *hands = rest or ["w"]
    if mover.lower() not in _MOVERS:
        raise ValueError("after a position's rows comes the side to move, w or b")
    if len(hands) not in (0, 2) or not all(hand in _HANDS for hand in hands):
        raise ValueError(f"a position ends with the men in each hand: two numbers from 0 to {_MOST_MEN}")
    white, black = map(int, hands or ["0", "0"])
    return Board(
        points="".join(rows), to_move=_MOVERS[mover.lower()], in_hand=(white, black), variant=variant
    )
