"""Draws eight rows of squares at the largest size that fits."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from minigames import Canvas, Rect, Scene

from .pieces import picture

MARGIN = 2
"""Columns for the ranks' numbers."""


class Square(NamedTuple):
    name: str
    shade: str
    """The name of the square's colour."""
    glyph: str
    style: str
    brackets: str = ""
    kind: str = ""
    """The small letter of a piece that may be drawn as a picture."""


class Layout(NamedTuple):
    """The distance from one square to the next, and what lies between them."""

    width: int
    height: int
    seams: bool = False
    """A row of half blocks between ranks, which centres a figurine in a square two rows high."""
    ruled: bool = False

    @property
    def size(self) -> tuple[int, int]:
        return MARGIN + 8 * self.width + self.ruled, 8 * self.height + (self.seams or self.ruled) + 1


PICTURED = tuple(Layout(2 * height + 1, height) for height in range(1, 6))
SHADED = (PICTURED[0], Layout(5, 2, seams=True), *PICTURED[2:])
RULED = (Layout(3, 1), Layout(4, 2, ruled=True), Layout(6, 2, ruled=True), Layout(8, 4, ruled=True))
ASCII_RULES = "-|+++++++++"
BOX_RULES = "─│┌┬┐├┼┤└┴┘"


def choose_layout(scene: Scene[Any], *, pictures: bool) -> Layout:
    layouts = RULED if scene.ascii or not scene.color else PICTURED if pictures else SHADED
    return scene.largest(layouts, lambda layout: layout.size)


def paint(
    canvas: Canvas, top: int, layout: Layout, rows: Sequence[Sequence[Square]], *, ascii: bool
) -> dict[str, Rect]:
    """Draw the board and its coordinates from row `top`, and return where each square is."""
    between = layout.seams or layout.ruled
    width, height = layout.width - layout.ruled, layout.height - between
    rules = ASCII_RULES if ascii else BOX_RULES
    if layout.ruled:
        _rule(canvas, top, layout, rules)
    elif layout.seams:
        _seam(canvas, top, layout, rows)
    for down, row in enumerate(rows):
        y = top + between + down * layout.height
        canvas.put(0, y + (height - 1) // 2, row[0].name[1], "class:dim")
        rank = _rank(tuple(row), layout, width, height, rules[1])
        canvas.paste(MARGIN + layout.ruled, y, rank, Rect(0, 0, rank.width, height))
    names = [square.name for row in rows for square in row]
    targets = dict(zip(names, _targets(top + between, layout, width, height + layout.seams), strict=True))
    for square in rows[-1]:
        canvas.put(targets[square.name].x + width // 2, top + layout.size[1] - 1, square.name[0], "class:dim")
    return targets


@lru_cache(maxsize=4)
def _targets(top: int, layout: Layout, width: int, height: int) -> list[Rect]:
    left = MARGIN + layout.ruled
    return [
        Rect(left + across * layout.width, top + down * layout.height, width, height)
        for down in range(8)
        for across in range(8)
    ]


@lru_cache(maxsize=32)
def _rank(squares: tuple[Square, ...], layout: Layout, width: int, height: int, divider: str) -> Canvas:
    """One rank of squares of this size. Ranks are cached, because moving the cursor changes at most two of them."""
    canvas = Canvas(8 * layout.width, height)
    for across, square in enumerate(squares):
        _fill(canvas, Rect(across * layout.width, 0, width, height), square)
        if layout.ruled:
            canvas.put(across * layout.width + width, 0, "\n".join(divider * height), "class:dim")
    return canvas


def _fill(canvas: Canvas, area: Rect, square: Square) -> None:
    shade, middle = f"class:chess.{square.shade}", area.y + (area.height - 1) // 2
    canvas.put(area.x, area.y, "\n".join([" " * area.width] * area.height), shade)
    if square.kind and area.height > 1:
        canvas.put(area.x, area.y, picture(square.kind, area.height), f"{shade} {square.style}")
    else:
        canvas.put(area.x + area.width // 2, middle, square.glyph, f"{shade} {square.style}")
    for x, bracket in zip((area.x, area.x + area.width - 1), square.brackets, strict=False):
        canvas.put(x, middle, bracket, f"{shade} class:chess.mark")


def _seam(canvas: Canvas, top: int, layout: Layout, rows: Sequence[Sequence[Square]]) -> None:
    shades = [tuple(square.shade for square in row) for row in rows]
    for down, (upper, lower) in enumerate(pairwise([(), *shades, ()])):
        canvas.put(MARGIN, top + down * layout.height, _half_blocks(upper, lower, layout.width))


@lru_cache(maxsize=32)
def _half_blocks(upper: tuple[str, ...], lower: tuple[str, ...], width: int) -> list[tuple[str, str]]:
    """The row between two ranks of these shades. At the board's edge, one of them is empty."""
    if upper and lower:
        pairs = zip(upper, lower, strict=True)
        return [(f"class:chess.{above} class:chess.{below}-edge", "▄" * width) for above, below in pairs]
    return [(f"class:chess.{shade}-edge", ("▀" if upper else "▄") * width) for shade in upper or lower]


def _rule(canvas: Canvas, top: int, layout: Layout, rules: str) -> None:
    def line(left: str, joint: str, right: str, run: str = rules[0]) -> str:
        return left + joint.join([run * (layout.width - 1)] * 8) + right

    rank = [line(rules[1], rules[1], rules[1], " ")] * (layout.height - 1)
    lines = [line(*rules[2:5]), *[*rank, line(*rules[5:8])] * 7, *rank, line(*rules[8:])]
    canvas.put(MARGIN, top, "\n".join(lines), "class:dim")
