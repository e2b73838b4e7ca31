"""The three squares, drawn at the largest size that fits."""

from functools import lru_cache

from attrs import evolve

from minigames import Canvas, Rect, Scene

from ..rules.board import EMPTY, LETTERS, Board, closed_mills
from ..rules.geometry import INDEX, POINTS
from ..rules.notation import Move

FILES = "abcdefg"
SPACINGS = ((4, 2), (6, 3), (8, 4), (10, 5), (12, 6))
"""The columns and rows from one file or rank to the next, at each size of board."""
LARGE = 8
"""The spacing from which a man is three columns wide."""
LABELS = 2
"""The columns kept for the ranks' numbers."""

WOOD = "class:morris.board"
MEN_STYLES = ("class:morris.white", "class:morris.black")
STROKES = {"level": "─═-=", "upright": "│║|#", "falling": "╲╲\\\\", "rising": "╱╱//"}
"""What each kind of line is drawn with: plain and in a mill, and then the same in ASCII."""


def man_glyph(scene: Scene[Board], seat: int) -> str:
    return "●" if scene.color and not scene.ascii else LETTERS[seat]


def closing(scene: Scene[Board]) -> Move | None:
    """The move that has been picked so far, if it only lacks the man to take."""
    if scene.picked and scene.state.man(scene.picked[0]) is None:
        return Move(None, *scene.picked)
    return Move(*scene.picked) if len(scene.picked) > 1 else None


def _reach(spacing: tuple[int, int]) -> tuple[int, int]:
    """How far a point's target, and the wood, extend from the point."""
    return (2, 1) if spacing[0] >= LARGE else (1, 0)


def _size(spacing: tuple[int, int]) -> tuple[int, int]:
    across, down = _reach(spacing)
    return LABELS + 6 * spacing[0] + 2 * across + 3, 6 * spacing[1] + 2 * down + 2


def _centre(point: str, spacing: tuple[int, int], flipped: bool) -> tuple[int, int]:
    file, rank = FILES.index(point[0]), int(point[1])
    if flipped:
        file, rank = 6 - file, 8 - rank
    (across, down), reach = spacing, _reach(spacing)
    return LABELS + 1 + reach[0] + file * across, reach[1] + (7 - rank) * down


@lru_cache(maxsize=4)
def _empty_board(
    links: tuple[tuple[str, str, bool], ...], spacing: tuple[int, int], flipped: bool, ascii: bool
) -> Canvas:
    """The wood, the coordinates and the lines. Each link is two points, and whether they are in a new mill."""
    canvas = Canvas(*_size(spacing))
    canvas.restyle(Rect(LABELS, 0, canvas.width - LABELS, canvas.height - 1), WOOD)
    for rank, file in enumerate(FILES, 1):
        x, y = _centre(f"{file}{rank}", spacing, flipped)
        canvas.put(x, canvas.height - 1, file, "class:dim")
        canvas.put(0, y, str(rank), "class:dim")
    for one, other, in_mill in links:
        _draw_link(canvas, _centre(one, spacing, flipped), _centre(other, spacing, flipped), in_mill, ascii)
    return canvas


def _draw_link(
    canvas: Canvas, one: tuple[int, int], other: tuple[int, int], in_mill: bool, ascii: bool
) -> None:
    (left, start), (right, end) = sorted((one, other))
    kind = "level" if start == end else "upright" if left == right else "falling" if start < end else "rising"
    stroke = STROKES[kind][2 * ascii + in_mill]
    style = f"{WOOD} class:morris.mill" if in_mill else WOOD
    if kind == "level":
        canvas.put(left + 1, start, stroke * (right - left - 1), style)
        return
    rows = abs(end - start)
    for row in range(1, rows):
        x, y = left + row * (right - left) // rows, start + row * (end - start) // rows
        # No font has a double diagonal, so a mill's is drawn twice, side by side.
        canvas.put(x, y, stroke * 2 if in_mill and left < right else stroke, style)


class Drawing:
    """One picture of the board."""

    def __init__(self, scene: Scene[Board]) -> None:
        self.scene = scene
        self.spacing = scene.largest(SPACINGS, _size)
        self.reach = _reach(self.spacing)
        self.canvas = Canvas(*_size(self.spacing))

        # A move that awaits its capture is shown as made, so that its mill can be seen.
        self.board, mover = scene.state, scene.state.to_move
        self.move = closing(scene)
        if self.move:
            points = list(self.board.points)
            points[INDEX[self.move.target]] = LETTERS[mover]
            if self.move.source:
                points[INDEX[self.move.source]] = EMPTY
            self.board = evolve(self.board, points="".join(points))
        elif scene.last_move:
            self.move, mover = Move.of(scene.last_move), 1 - mover
        variant = self.board.variant
        mills = closed_mills(variant, self.board.men(mover), None, self.move.target) if self.move else []

        links = tuple(
            (one, other, any(one in mill and other in mill for mill in mills))
            for one, other in variant.geometry.links
        )
        empty = _empty_board(links, self.spacing, scene.flipped, scene.ascii)
        self.canvas.paste(0, 0, empty, Rect(0, 0, empty.width, empty.height))
        for point in POINTS:
            self._draw_point(point)

    def centre(self, point: str) -> tuple[int, int]:
        return _centre(point, self.spacing, self.scene.flipped)

    def area(self, point: str) -> Rect:
        (x, y), (across, down) = self.centre(point), self.reach
        return Rect(x - across, y - down, 2 * across + 1, 2 * down + 1)

    def _draw_point(self, point: str) -> None:
        scene, (x, y) = self.scene, self.centre(point)
        seat = self.board.man(point)
        offered = bool(scene.picked) and point in scene.choices
        brackets, accent = "", "class:morris.choice"
        if seat is not None:
            glyph, style = man_glyph(scene, seat), MEN_STYLES[seat]
            if offered:
                brackets, accent = "><", "class:morris.mill"
            elif point in scene.picked:
                brackets = "{}"
            elif self.move and point == self.move.target:
                brackets, accent = "()", style
        elif offered:
            glyph, style = "*" if scene.ascii else "◆", accent
        elif self.move and point == self.move.taken:
            glyph, style = "x" if scene.ascii else "×", "class:morris.mill"
        else:
            glyph, style = "+", "class:morris.point"
            if self.move and point == self.move.source:
                brackets, accent = "()", style

        ground = WOOD
        if point == scene.cursor:
            brackets, ground, accent = "[]", "class:morris.cursor", ""
        half = 0
        if seat is not None and self.spacing[0] >= LARGE:
            half = 1
            if glyph in LETTERS:
                glyph *= 3
            else:
                glyph = "███"
                self.canvas.put(x - 1, y - 1, "▄▄▄\n\n▀▀▀", f"{WOOD} {style}")
                if not brackets:
                    brackets, accent = "▐▌", style
        self.canvas.put(x - half, y, glyph, f"{ground} {style}")
        if brackets or seat is not None:
            for side, bracket in zip((-1, 1), brackets or "  ", strict=True):
                self.canvas.put(x + side * (half + 1), y, bracket, f"{ground} {accent}")
