"""A grid of numbered tiles."""

from collections.abc import Sequence
from typing import Any

from ..views.canvas import Canvas, Rect, Text
from ..views.view import Frame, Key, Scene

SIZES = ((7, 1), (7, 3), (10, 5), (14, 7), (20, 9), (26, 13))
SHADES = (
    *("#eee4da", "#ede0c8", "#f2b179", "#f59563", "#f67c5f", "#f65e3b"),
    *("#edcf72", "#edc850", "#d7af00", "#afd75f", "#5fd787", "#5fd7d7", "#87afff", "#d787ff"),
)
ARROWS = ("up", "down", "left", "right")


def tile_grid(scene: Scene[Any], numbers: Sequence[int], columns: int, *, panel: Text = "") -> Frame:
    """Draw numbers as tiles, row by row from the top. 0 is an empty place, and each doubling has its own colour.

    Each arrow key plays the move of its name, such as `left`.
    """
    rows = -(-len(numbers) // columns)
    narrowest = (max(len(str(number)) for number in (*numbers, 10)) + 1, 1)
    width, height = scene.largest((narrowest, *SIZES), lambda size: (columns * size[0], rows * size[1]))
    width = max(width, narrowest[0])
    canvas = Canvas(columns * width, rows * height)
    corners, across, down = ("++++", "-", "|") if scene.ascii else ("╭╮╰╯", "─", "│")
    for index, number in enumerate(numbers):
        x, y = index % columns * width, index // columns * height
        fill = f"#000000 bg:{SHADES[min(max(number.bit_length() - 2, 0), len(SHADES) - 1)]}"
        if number and height > 1:
            rule, inside = across * (width - 2), [down + " " * (width - 2) + down] * (height - 2)
            canvas.put(x, y, "\n".join([rule.join(corners[:2]), *inside, rule.join(corners[2:])]))
        if number:
            canvas.restyle(Rect(x, y, width, height), fill)
        text = str(number or ("." if scene.ascii else "·"))
        style = f"{fill} bold" if number else "class:dim"
        canvas.put(x + (width - len(text)) // 2, y + height // 2, text, style)
    keys = {arrow: Key(steps=(arrow,), label="slide") for arrow in ARROWS}
    return Frame(text=canvas.text(), keys=keys, panel=panel, prompt="Slide with the arrow keys.")
