"""A game's drawing as the rectangles and letters of an SVG picture, in which a cell is 8 by 16."""

import unicodedata
from typing import Any

from prompt_toolkit.styles import Style

from minigames import Canvas, Text
from minigames.views.canvas import measure

WIDTH, HEIGHT = 8, 16
INK, PAPER = "#e6e6e6", "#14161a"
ANSI_COLOURS = {
    "black": "#000000",
    "brightblack": "#808080",
    "red": "#cd3131",
    "green": "#4e9a06",
    "yellow": "#c4a000",
    "blue": "#3465a4",
    "magenta": "#a960b0",
    "cyan": "#06989a",
    "gray": "#d3d7cf",
    "white": "#ffffff",
}
QUADRANTS = {"UPPER LEFT": (0, 0), "UPPER RIGHT": (4, 0), "LOWER LEFT": (0, 8), "LOWER RIGHT": (4, 8)}
BLOCKS = {
    "▀": [(0, 0, 8, 8)],
    "▐": [(4, 0, 4, 16)],
    **{block: [(0, 16 - 2 * part, 8, 2 * part)] for part, block in enumerate("▁▂▃▄▅▆▇█", 1)},
    **{block: [(0, 0, part, 16)] for part, block in enumerate("▏▎▍▌▋▊▉", 1)},
    **{
        block: [(*corner, 4, 8) for name, corner in QUADRANTS.items() if name in unicodedata.name(block)]
        for block in "▖▗▘▙▚▛▜▝▞▟"
    },
}
"""Fonts leave gaps between blocks, so each is drawn as rectangles: left, top, width and height."""


def board_picture(drawing: Text) -> dict[str, Any]:
    canvas, styles = Canvas(*measure(drawing)), Style([])
    canvas.put(0, 0, drawing)
    rectangles: list[tuple[object, ...]] = []
    letters = []
    for row, line in enumerate(canvas):
        for column, (style, character) in enumerate(line):
            look, x, y = styles.get_attrs_for_style_str(style), column * WIDTH, row * HEIGHT
            ink, paper = _colour(look.color, INK), _colour(look.bgcolor, PAPER)
            ink, paper = (paper, ink) if look.reverse else (ink, paper)
            if paper != PAPER:
                rectangles.append((x, y, WIDTH, HEIGHT, paper))
            if character in BLOCKS:
                rectangles += [(x + left, y + top, *size, ink) for left, top, *size in BLOCKS[character]]
            elif character.strip():
                letters.append((x + WIDTH // 2, y + HEIGHT * 3 // 4, character, ink))
    size = canvas.width * WIDTH, canvas.height * HEIGHT
    return {"size": size, "rectangles": rectangles, "letters": letters}


def _colour(name: str | None, usual: str) -> str:
    if name and name.startswith("ansi"):
        name = name.removeprefix("ansi")
        return ANSI_COLOURS.get(name) or ANSI_COLOURS.get(name.removeprefix("bright"), usual)
    return f"#{name}" if name else usual
