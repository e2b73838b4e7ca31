"""A position on the board."""

from typing import Self

from attrs import frozen

from .geometry import INDEX, POINTS, ROWS, Line
from .variants import NINE, Variant

SEATS = ("White", "Black")
FEWEST_MEN = 3
EMPTY = "."
LETTERS = "WB"


@frozen(kw_only=True)
class Board:
    """A position. Skins and opponents may rely on `to_move`, `in_hand`, `man`, `men` and `mills`."""

    points: str = EMPTY * len(POINTS)
    """One of `.WB` for each of POINTS."""
    to_move: int = 0
    in_hand: tuple[int, int] = (NINE.men, NINE.men)
    """The men that each seat has yet to place."""
    earlier: tuple[str, ...] = ()
    """`points` before each move since the last capture or placement, which is all that the draws need."""
    play_on: int = 0
    """For how many more plies a draw is passed over."""
    variant: Variant = NINE

    @classmethod
    def empty(cls, variant: Variant) -> Self:
        """The usual start, with every man in hand."""
        return cls(in_hand=(variant.men, variant.men), variant=variant)

    def man(self, point: str) -> int | None:
        """The seat whose man is on a point, such as `d2`."""
        letter = self.points[INDEX[point]]
        return None if letter == EMPTY else LETTERS.index(letter)

    def men(self, seat: int) -> tuple[str, ...]:
        """The points that a seat's men are on."""
        own = LETTERS[seat]
        return tuple(point for point, letter in zip(POINTS, self.points, strict=True) if letter == own)

    def mills(self, seat: int) -> tuple[Line, ...]:
        """The three points of each of a seat's mills."""
        return tuple(filter(set(self.men(seat)).issuperset, self.variant.geometry.lines))

    def __str__(self) -> str:
        rows = ("".join(self.points[INDEX[point]] for point in row.split()) for row in ROWS)
        return f"{'/'.join(rows)} {LETTERS[self.to_move].lower()} {self.in_hand[0]} {self.in_hand[1]}"


def men_left(board: Board, seat: int) -> int:
    """A seat's men, on the board and in hand."""
    return board.points.count(LETTERS[seat]) + board.in_hand[seat]


def hand_that_fits(board: Board, seat: int) -> int:
    """A seat's men in hand, less any that the men set up on the board leave no room for."""
    return max(0, min(board.in_hand[seat], board.variant.men - len(board.men(seat))))


def closed_mills(variant: Variant, men: tuple[str, ...], source: str | None, target: str) -> list[Line]:
    """The mills that one of `men`, or one from the hand, closes by going to `target`."""
    after = {*men, target} - {source}
    return [line for line in variant.geometry.lines_through[target] if after.issuperset(line)]


def takeable(board: Board, seat: int) -> tuple[str, ...]:
    """The men of `seat` that a mill may take."""
    men = board.men(seat)
    safe = {point for mill in board.mills(seat) for point in mill}
    return tuple(point for point in men if point not in safe) or men
