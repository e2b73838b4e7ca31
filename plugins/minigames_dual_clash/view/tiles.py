"""The board as tiles, each with its mark in the very middle.

A mark is central only in an odd number of rows and columns. So a tile of even height is drawn one row
shorter, with a row of half blocks above and below it that it shares with its neighbours.
"""

from collections.abc import Sequence
from itertools import pairwise

from attrs import evolve

from minigames import Canvas, Cell, Frame, Rect, Scene, grid

from ..board import Board
from .look import EDGE

TILE_SIZES = ((2, 1), (3, 1), (5, 2), (7, 3), (9, 4), (11, 5))
"""In columns and rows. The narrowest is one column for the mark, and one that the brackets share."""
MARGIN = 2
"""The columns that `grid` keeps for a row's number and a space."""


def tiled(scene: Scene[Board], rows: Sequence[Sequence[Cell]]) -> Frame:
    """Draw `rows`, given from the top, as large as they fit."""
    width, height = scene.largest(TILE_SIZES, lambda tile: _extent(len(rows), *tile))
    if width == 2:
        rows = [[evolve(cell, fill="", style=f"{cell.fill} {cell.style}") for cell in row] for row in rows]
    if height % 2:
        return grid(scene, rows, coordinates=True, sizes=((width, height),))
    frame = grid(scene, rows, coordinates=True, sizes=((width, height - 1),))
    fills = [[cell.fill if scene.color and not scene.ascii else "" for cell in row] for row in rows]
    if scene.flipped:
        fills = [row[::-1] for row in reversed(fills)]
    return _with_half_rows(frame, fills, width, height, room=scene.size[0])


def _extent(size: int, width: int, height: int) -> tuple[int, int]:
    """The least room for a board. With half rows it can spare the space after the rows' numbers."""
    if height % 2:
        return MARGIN + size * width, size * height + 1
    return MARGIN - 1 + size * width, size * height + 2


def _with_half_rows(frame: Frame, fills: list[list[str]], width: int, height: int, *, room: int) -> Frame:
    """Spread out a frame whose tiles are one row short of `height`, and fill the rows between them."""
    size, inner = len(fills), height - 1
    left = min(MARGIN, room - size * width)
    source = Canvas(MARGIN + size * width, size * inner + 1)
    source.put(0, 0, frame.text)
    canvas = Canvas(left + size * width, size * height + 2)
    outside = [""] * size
    for row, (uppers, lowers) in enumerate(pairwise([outside, *fills, outside])):
        halves = [_half_row(upper, lower, width) for upper, lower in zip(uppers, lowers, strict=True)]
        canvas.put(left, row * height, halves)
        # Below the last half row come the columns' letters.
        canvas.paste(0, row * height + 1, source, Rect(0, row * inner, 1, inner))
        canvas.paste(left, row * height + 1, source, Rect(MARGIN, row * inner, size * width, inner))
    targets = {
        step: area._replace(x=area.x + left - MARGIN, y=area.y // inner * height + 1)
        for step, area in frame.targets.items()
    }
    return evolve(frame, text=canvas.text(), targets=targets)


def _half_row(upper: str, lower: str, width: int) -> tuple[str, str]:
    """The bottom of a tile with the style `upper`, and the top of one with `lower`. Either may be no tile."""
    if upper == lower:
        return upper, " " * width
    if lower:
        return f"{upper} {lower}{EDGE}", "▄" * width
    return f"{upper}{EDGE}", "▀" * width
