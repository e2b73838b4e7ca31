"""The boards' points and lines. The rules, the drawing and the kernel all take them from here."""

from itertools import pairwise

Line = tuple[str, ...]
"""Three points in a row, in order. Men slide along a line, and three of them on it are a mill."""

ROWS = ("a7 d7 g7", "b6 d6 f6", "c5 d5 e5", "a4 b4 c4 e4 f4 g4", "c3 d3 e3", "b2 d2 f2", "a1 d1 g1")
POINTS = tuple(point for row in ROWS for point in row.split())
INDEX = {point: index for index, point in enumerate(POINTS)}
SQUARES = ("a7 d7 g7 g4 g1 d1 a1 a4", "b6 d6 f6 f4 f2 d2 b2 b4", "c5 d5 e5 e4 e3 d3 c3 c4")
"""The outer, middle and inner squares, each clockwise from its top left corner."""

_RINGS = tuple(square.split() for square in SQUARES)
SYMMETRIES = tuple(
    tuple(
        INDEX[_RINGS[::depth][ring][(way * place + turn) % 8]]
        for point in POINTS
        for ring, points in enumerate(_RINGS)
        for place in range(8)
        if points[place] == point
    )
    for depth in (1, -1)
    for way in (1, -1)
    for turn in (0, 2, 4, 6)
)
"""Where each point goes when the board is turned, reflected or turned inside out. The identity is first."""
_SIDES = [(ring * 2)[corner : corner + 3] for ring in _RINGS for corner in (0, 2, 4, 6)]


class Geometry:
    """The three squares, joined by a spoke that runs inwards from each of some points of the outer one."""

    def __init__(self, spoke_ends: str) -> None:
        ends = spoke_ends.split()
        self.spokes: tuple[Line, ...] = tuple(
            spoke for spoke in zip(*_RINGS, strict=True) if spoke[0] in ends
        )
        lines = [tuple(sorted(line)) for line in (*_SIDES, *self.spokes)]
        self.lines: tuple[Line, ...] = tuple(sorted(lines, key=_reading_order))
        self.lines_through = {point: tuple(line for line in self.lines if point in line) for point in POINTS}
        self.links = tuple(link for line in self.lines for link in pairwise(line))
        linked = {*self.links, *(link[::-1] for link in self.links)}
        self.neighbours = {
            point: tuple(other for other in POINTS if (point, other) in linked) for point in POINTS
        }


def _reading_order(line: Line) -> tuple[int, int, str]:
    """Rows from the top, then columns from the left, then diagonals."""
    first, _, last = line
    if first[1] == last[1]:
        return 0, INDEX[first], first
    return 1 if first[0] == last[0] else 2, 0, first


PLAIN = Geometry("d7 g4 d1 a4")
WITH_DIAGONALS = Geometry("d7 g4 d1 a4 a7 g7 g1 a1")
