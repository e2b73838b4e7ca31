"""Stacks of pieces on a track of two rows."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

from ...views.canvas import Canvas, Rect, Text, measure
from ...views.view import Frame, Scene
from ..looks import BOARD_STYLES, Look, looks_for

LAYOUTS = ((2, 1, 1), (2, 3, 1), (3, 3, 1), (3, 5, 1), (3, 5, 5), (5, 5, 5), (5, 7, 5), (7, 9, 5), (9, 12, 7))
"""A place's columns and rows, and the rows between the two halves."""
CLOTH, PLACES = "bg:#5f875f", ("bg:#af875f", "bg:#af5f5f")
LINES = ("┌┬┐│└┴┘─", "+++|+++-")


class Stack(NamedTuple):
    """What is on one place of a `stack_track`."""

    step: str
    """The place's label, and what picking it means. A place with none cannot be picked."""
    seat: int = 0
    pieces: int = 0
    new: int = 0
    """How many of the pieces have just arrived. They are marked."""


def stack_track(
    scene: Scene[Any],
    seats: Sequence[str],
    top: Sequence[Sequence[Stack]],
    bottom: Sequence[Sequence[Stack]],
    *,
    middle: Callable[[tuple[int, int]], Text] | None = None,
    flipped: bool = False,
    panel: Text = "",
    prompt: str = "",
) -> Frame:
    """Draw two rows of stacks, which grow towards each other. Each row is in groups, with a line between them.

    `middle` gets the columns and rows between the two, and returns what to draw there, such as dice. `flipped` swaps
    the rows, and so does the scene's own. The names of the `seats` choose the colours, as on a board.
    """
    if flipped != scene.flipped:
        top, bottom = bottom, top
    stones = looks_for(tuple(seats), ("stone",))
    counts = [max(len(upper), len(lower)) for upper, lower in zip(top, bottom, strict=True)]
    width, height, gap = scene.largest(
        LAYOUTS, lambda layout: (sum(counts) * layout[0] + len(counts), 2 * layout[1] + layout[2] + 4)
    )
    edges = list(accumulate((count * width + 1 for count in counts), initial=0))
    canvas, targets = Canvas(min(edges[-1] + 1, max(edges[-1], scene.size[0])), 2 * height + gap + 4), {}
    _draw_frame(canvas, edges, LINES[scene.ascii])
    for row, is_top in ((top, True), (bottom, False)):
        for group, edge in zip(row, edges, strict=False):
            for index, stack in enumerate(group):
                area = Rect(edge + 1 + index * width, 2 if is_top else 2 + height + gap, width, height)
                fill = PLACES[(index + is_top) % 2] if len(group) > 1 else CLOTH
                _draw_stack(canvas, scene, stack, stones[stack.seat], area, is_top, fill)
                if stack.step:
                    targets[stack.step] = area
    if middle:
        text = middle((edges[-1] - 1, gap))
        columns, rows = measure(text)
        widest = max(range(len(counts)), key=lambda group: (counts[group], group))
        room = counts[widest] * width
        x = (
            edges[widest] + 1 + (room - columns + 1) // 2
            if columns <= room
            else (edges[-1] + 1 - columns) // 2
        )
        canvas.put(x, 2 + height + (gap - rows) // 2, text, CLOTH)
    return Frame(text=canvas.text(), targets=targets, panel=panel, prompt=prompt)


def _draw_frame(canvas: Canvas, edges: Sequence[int], lines: str) -> None:
    rows = canvas.height - 4
    canvas.put(0, 1, "\n".join([lines[7] * edges[-1], *[" " * edges[-1]] * rows, lines[7] * edges[-1]]))
    for index, x in enumerate(edges):
        kind = 0 if index == 0 else 2 if index == len(edges) - 1 else 1
        canvas.put(x, 1, "\n".join([lines[kind], *lines[3] * rows, lines[4 + kind]]))
    canvas.restyle(Rect(0, 1, canvas.width, rows + 2), f"#303030 {CLOTH}")


def _draw_stack(
    canvas: Canvas, scene: Scene[Any], stack: Stack, look: Look, area: Rect, is_top: bool, fill: str
) -> None:
    x, y, width, height = area
    rows = range(y, y + height) if is_top else range(y + height - 1, y - 1, -1)
    glyph = look.character(color=scene.color, ascii=scene.ascii)
    ink = BOARD_STYLES[look.style.split()[0].removeprefix("class:")] + " bold"
    piece = f"({glyph * (width - 4)})" if width > 3 else glyph
    is_picked = bool(stack.step) and scene.picked[-1:] == (stack.step,)
    shown = min(stack.pieces, height)
    for level, row in enumerate(rows):
        text, style = "" if level or scene.color else ".", ""
        if level < shown:
            text = str(stack.pieces) if level == height - 1 and stack.pieces > height else piece
            style = ink
            if height == 1 and stack.pieces > 1:
                text = glyph + (str(stack.pieces) if stack.pieces < 10 else "+")
            if level >= shown - stack.new:
                style += " underline"
            if is_picked and level == shown - 1:
                style += " reverse"
        canvas.put(x, row, f"{text:^{width}}", f"{fill} {style}")
    label_row, border_row = (0, 1) if is_top else (canvas.height - 1, canvas.height - 2)
    is_choice = stack.step in scene.choices
    if width > 2 or is_choice or not stack.step.isdigit() or int(stack.step) % 2:
        # A word such as "bar" has a place to itself, so it can run over the line beside it.
        label = stack.step[: width + 1].rjust(2).center(width)
        if x + width + 1 != canvas.width:
            x -= len(label) - width
        canvas.put(x, label_row, label, "class:accent underline" if is_choice else "class:dim")
    if stack.step and stack.step == scene.cursor:
        arrow = ("^v" if scene.ascii else "▲▼")[is_top]
        canvas.put(area.x, border_row, arrow * width, "class:cursor")
