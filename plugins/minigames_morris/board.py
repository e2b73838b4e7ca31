"""The board's points and lines, and a position on it."""

from itertools import pairwise

from attrs import frozen

SEATS = ("White", "Black")
MEN = 9
FEWEST_MEN = 3
EMPTY = "."
LETTERS = "WB"

ROWS = ("a7 d7 g7", "b6 d6 f6", "c5 d5 e5", "a4 b4 c4 e4 f4 g4", "c3 d3 e3", "b2 d2 f2", "a1 d1 g1")
POINTS = tuple(point for row in ROWS for point in row.split())
INDEX = {point: index for index, point in enumerate(POINTS)}

# Sorted by row, or by column, the points fall into lines three at a time.
LINES = tuple(
    order[start : start + 3]
    for order in (POINTS, tuple(sorted(POINTS)))
    for start in range(0, len(POINTS), 3)
)
LINES_THROUGH = {point: tuple(line for line in LINES if point in line) for point in POINTS}
LINKS = tuple(link for line in LINES for link in pairwise(line))
NEIGHBOURS = {
    point: tuple(other for other in POINTS if (point, other) in LINKS or (other, point) in LINKS)
    for point in POINTS
}


@frozen(kw_only=True)
class Board:
    """A position. Skins and opponents may rely on `to_move`, `in_hand`, `man`, `men` and `mills`."""

    points: str = EMPTY * len(POINTS)
    """One of `.WB` for each of POINTS."""
    to_move: int = 0
    in_hand: tuple[int, int] = (MEN, MEN)
    """The men that each seat has yet to place."""
    earlier: tuple[str, ...] = ()
    """`points` before each move since the last capture or placement, which is all that the draws need."""
    play_on: int = 0
    """For how many more plies a draw is passed over."""

    def man(self, point: str) -> int | None:
        """The seat whose man is on a point, such as `d2`."""
        letter = self.points[INDEX[point]]
        return None if letter == EMPTY else LETTERS.index(letter)

    def men(self, seat: int) -> tuple[str, ...]:
        """The points that a seat's men are on."""
        own = LETTERS[seat]
        return tuple(point for point, letter in zip(POINTS, self.points, strict=True) if letter == own)

    def mills(self, seat: int) -> tuple[tuple[str, ...], ...]:
        """The three points of each of a seat's mills."""
        return tuple(filter(set(self.men(seat)).issuperset, LINES))

    def __str__(self) -> str:
        rows = ("".join(self.points[INDEX[point]] for point in row.split()) for row in ROWS)
        return f"{'/'.join(rows)} {LETTERS[self.to_move].lower()} {self.in_hand[0]} {self.in_hand[1]}"


def men_left(board: Board, seat: int) -> int:
    """A seat's men, on the board and in hand."""
    return board.points.count(LETTERS[seat]) + board.in_hand[seat]


def closed_mills(men: tuple[str, ...], source: str | None, target: str) -> list[tuple[str, ...]]:
    """The mills that one of `men`, or one from the hand, closes by going to `target`."""
    after = {*men, target} - {source}
    return [line for line in LINES_THROUGH[target] if after.issuperset(line)]


def takeable(board: Board, seat: int) -> tuple[str, ...]:
    """The men of `seat` that a mill may take."""
    men = board.men(seat)
    safe = {point for mill in board.mills(seat) for point in mill}
    return tuple(point for point in men if point not in safe) or men
