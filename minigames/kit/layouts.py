"""Where a board's cells fall on the screen at one size, and the bare board that is drawn under the pieces."""

from functools import lru_cache

from ..views.canvas import Canvas, Rect
from .boards import Board, Point

PITCHES = {
    "lines": ((2, 1), (4, 2), (6, 3), (8, 4)),
    "goban": ((2, 1), (4, 2), (6, 3)),
    "dots": ((2, 1), (3, 1), (4, 2), (5, 2), (8, 3)),
    "chequered": ((2, 1), (3, 1), (5, 2), (7, 3)),
}
"""The columns and rows from one cell to the next, at each size."""
LINED = ("lines", "goban")
JUNCTIONS = "·│││─┌└├─┐┘┤─┬┴┼"
"""By the lines that meet: 1 down, 2 up, 4 right and 8 left."""
TO_ASCII = str.maketrans("│─┌└├┐┘┤┬┴┼╲╱╳·━┃╋", "|-.........\\/x.=|+")


class Layout:
    def __init__(self, board: Board, surface: str, pitch: tuple[int, int], flipped: bool, rim: bool) -> None:
        self.board, self.surface, self.pitch, self.flipped, self.rim = board, surface, pitch, flipped, rim
        xs, ys = zip(*board.positions.values(), strict=True)
        self._left, self._right, self._top, self._bottom = min(xs), max(xs), min(ys), max(ys)
        self._slanted = any(x % 1 for x in xs)
        across, down = pitch
        # A cell is drawn as an area if it is a square, and otherwise as a point, which needs no rows around it.
        self.areas = surface not in LINED and not self._slanted
        self._above, self._below = ((down - 1) // 2, down // 2) if self.areas else (0, 0)
        self._beside = max(1, (across - 1) // 2) + 2 * rim
        self._origin = (0, 0)
        spots = [self.spot(point) for point in board.positions.values()]
        labels = [(text, *self._label_spot(text, point)) for text, point in board.labels]
        self._names = names = 0 if board.labels or self.areas or down == 1 else 1
        left = min([x - self._beside for x, _ in spots] + [x for _, x, _ in labels])
        right = max(
            [x + max(self._beside, across // 2) for x, _ in spots] + [x + len(t) - 1 for t, x, _ in labels]
        )
        top = min([-self._above - rim] + [y for *_, y in labels])
        bottom = max([y + self._below + rim + names for _, y in spots] + [y for *_, y in labels])
        self._origin = (-left, -top)
        self.size = (right - left + 1, bottom - top + 1)
        self.spots = {cell: self.spot(point) for cell, point in board.positions.items()}
        self.labels = [(text, x - left, y - top) for text, x, y in labels]
        self.targets = {cell: self._area(*spot) for cell, spot in self.spots.items()}

    def spot(self, point: Point) -> tuple[int, int]:
        x, y = point
        x, y = (self._right - x, self._bottom - y) if self.flipped else (x - self._left, y - self._top)
        return int(x * self.pitch[0]) + self._origin[0], int(y * self.pitch[1]) + self._origin[1]

    def _label_spot(self, text: str, point: Point) -> tuple[int, int]:
        """A label stands just outside the board, however far apart the cells are."""
        (x, y), last = self.spot(point), int((self._bottom - self._top) * self.pitch[1])
        if not 0 <= y <= last:
            near = -self._above - self.rim - 1 if y < 0 else last + self._below + self.rim + 1
            lean = (self.pitch[0] // 2 - 1 - self.rim) * self._slanted
            return x + (lean if y < 0 else -lean), near
        if not text.isdigit():
            return x, y
        if self.flipped:
            return x - self.pitch[0] + max(self._beside, self.pitch[0] // 2) + 1, y
        return x + self.pitch[0] - self._beside - len(text) - (not self.rim and self.pitch[0] > 2), y

    def _area(self, x: int, y: int) -> Rect:
        across, down = self.pitch
        top = max(0, y - (down - 1) // 2)
        return Rect(x - (across - 1) // 2, top, across, min(y + down // 2 + 1, self.size[1]) - top)

    def is_tinted(self, cell: str) -> bool:
        """Large squares alternate between two shades, so that each stands out."""
        return (
            self.surface == "dots"
            and self.areas
            and self.pitch[1] > 1
            and sum(self.board.positions[cell]) % 2 == 1
        )

    def row_ends(self) -> dict[int, tuple[int, int]]:
        """The first and last column of the ground in each row of the screen."""
        ends: dict[int, tuple[int, int]] = {}
        for x, y in self.spots.values():
            first, last = ends.get(y, (x, x))
            ends[y] = min(first, x), max(last, x)
        rows = sorted(ends)
        if not self._slanted or self.surface in LINED:
            ends = dict.fromkeys(rows, (min(min(ends.values())), max(last for _, last in ends.values())))
        after = max(self._beside, self.pitch[0] // 2)
        ground = {}
        for y in range(rows[0] - self._above - self.rim, rows[-1] + self._below + self.rim + self._names + 1):
            above = max((row for row in rows if row <= y), default=rows[0])
            below = min((row for row in rows if row >= y), default=rows[-1])
            share = (y - above) / (below - above) if below > above else 0
            first, last = (round(a + share * (b - a)) for a, b in zip(ends[above], ends[below], strict=True))
            ground[y] = first - self._beside, last + after
        return ground


@lru_cache(maxsize=64)
def layouts_of(board: Board, surface: str, flipped: bool, rim: bool) -> list[Layout]:
    """From the smallest."""
    if surface not in PITCHES:
        raise ValueError(f"a surface is one of {', '.join(PITCHES)}, and not {surface!r}")
    halves = any(x % 1 for x, _ in board.positions.values())
    return [Layout(board, surface, pitch, flipped, rim) for pitch in PITCHES["lines" if halves else surface]]


@lru_cache(maxsize=16)
def bare_board(
    layout: Layout, ground: str, ascii: bool, color: bool, rim: tuple[tuple[str, str], ...]
) -> Canvas:
    """The ground, the lines or squares, and the rim, which has a style for each side. Copy it before drawing on it."""
    canvas, ends = Canvas(*layout.size), layout.row_ends()

    def put(x: int, y: int, text: str, style: str = "") -> None:
        canvas.put(x, y, text.translate(TO_ASCII) if ascii else text, f"{ground} {style}".strip())

    for y, (first, last) in ends.items():
        put(first, y, " " * (last - first + 1), "class:board.light" if layout.surface == "chequered" else "")
    if layout.surface in LINED:
        for (x, y), character in _lines(layout).items():
            if not (ascii and layout.pitch[0] == 2 and character == "─"):  # dashes would crowd the letters
                put(x, y, character)
    for cell, (x, y) in layout.spots.items():
        if layout.surface == "chequered":
            area = layout.targets[cell]
            put(area.x, area.y, "\n".join([" " * area.width] * area.height))
        if layout.surface == "goban" and _is_star_point(layout.board, cell):
            put(x, y, "╋")
        if layout.is_tinted(cell):
            area = layout.targets[cell]
            put(area.x, area.y, "\n".join([" " * area.width] * area.height), f"{ground}.tint")
        if layout.surface == "dots" or (layout.surface == "chequered" and not color):
            put(x, y, "·", f"{ground}.tint" if layout.is_tinted(cell) else "")
    top, bottom = min(ends), max(ends)
    upright = "┃" if ends[top] == ends[bottom] else "╲"
    for side, style in rim:
        side = dict(zip("nsew", "snwe", strict=True))[side] if layout.flipped else side
        if side in "ns":
            y = top if side == "n" else bottom
            put(ends[y][0] + 1, y, "━" * (ends[y][1] - ends[y][0] - 1), style)
        else:
            for y in range(top + 1, bottom):
                put(ends[y][0] + 1 if side == "w" else ends[y][1] - 1, y, upright, style)
    return canvas


def _is_star_point(board: Board, cell: str) -> bool:
    """They are on the third or fourth line at the corners, in the centre, and on a large board's sides."""
    last = len(board.rows) - 1
    corner, middle = 3 if last >= 12 else 2, last / 2
    lines = {min(place, last - place) for place in board.positions[cell]}
    return last >= 6 and (lines in ({corner}, {middle}) or (last >= 14 and lines == {corner, middle}))


def _lines(layout: Layout) -> dict[tuple[int, int], str]:
    """The characters of the edges, and of the empty points at which they meet."""
    drawn: dict[tuple[int, int], str] = {}
    points = {}
    for cell, (x, y) in layout.spots.items():
        meeting = 0
        for other in layout.board.neighbours[cell]:
            across, down = layout.spots[other][0] - x, layout.spots[other][1] - y
            if across and down:
                character, length = "╲" if across * down > 0 else "╱", abs(down)
            else:
                character, length = "─" if across else "│", abs(across + down)
                meeting |= (4 if across > 0 else 8) if across else (1 if down > 0 else 2)
            for step in range(1, length if (down, across) > (0, 0) else 0):
                spot = x + round(across * step / length), y + round(down * step / length)
                drawn[spot] = "╳" if {drawn.get(spot), character} == {"╲", "╱"} else character
        points[x, y] = JUNCTIONS[meeting] if meeting not in (1, 2, 3, 4, 8, 12) else "·"
    return drawn | points
