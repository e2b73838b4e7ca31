"""A rectangular board's frame in one call."""

from collections.abc import Mapping, Sequence
from string import ascii_lowercase
from typing import Any

from attrs import frozen

from ._canvas import Canvas, Rect, Text, measure
from ._cells import cell_name
from ._view import Frame, Key, Scene


@frozen(kw_only=True)
class Cell:
    """One cell of a `grid`."""

    glyph: str
    """One character, one column wide."""
    style: str = ""
    fill: str = ""
    """A style for the cell's whole area, such as a background."""
    brackets: str = ""
    """Two characters around the glyph, which mark it without colour. The cursor's `[]` replace them."""
    art: tuple[str, ...] = ()
    """Pictures, with lines joined by newlines. The last that fits between the brackets replaces the glyph."""
    step: str | None = None
    """What picking the cell means, if not its name. Cells with the same step form one target."""


def grid(
    scene: Scene[Any],
    rows: Sequence[Sequence[Cell | str]],
    *,
    panel: Text = "",
    keys: Mapping[str, Key] | None = None,
    prompt: str = "",
    coordinates: bool = False,
    flipped: bool = False,
    column_labels: Sequence[str] = ascii_lowercase,
    sizes: Sequence[tuple[int, int]] = ((2, 1), (3, 1), (4, 2), (6, 3)),
) -> Frame:
    """Draw `rows`, given from the top, with the cursor and a target for each cell (`a1` is bottom left).

    A cell takes the last of `sizes` (columns, rows) at which the board fits. `coordinates` shows them
    always, and not only when the scene asks. `flipped` turns the board half round, and so does the
    scene's own `flipped`. `panel`, `keys` and `prompt` pass into the frame.
    """
    across, down, flipped = len(rows[0]), len(rows), flipped != scene.flipped
    # The labels' room is always kept, so that the board stays put when they appear.
    margin = len(str(down)) + 1
    width, height = scene.largest(sizes, lambda cell: (margin + across * cell[0], down * cell[1] + 1))
    canvas = Canvas(margin + across * width, down * height + 1)
    middle_x, middle_y = (width - 1) // 2, (height - 1) // 2
    labelled = coordinates or scene.coordinates
    targets: dict[str, Rect] = {}
    brackets: list[tuple[int, int, int, str, str]] = []
    cursors: list[tuple[int, int, int, str, str]] = []

    for top, row in enumerate(rows):
        y = (down - 1 - top if flipped else top) * height
        for column, given in enumerate(row):
            cell = Cell(glyph=given) if isinstance(given, str) else given
            area = Rect(margin + (across - 1 - column if flipped else column) * width, y, width, height)
            step = cell.step or cell_name(column, down - 1 - top)
            targets[step] = _union(targets[step], area) if step in targets else area
            left, right = _draw_cell(canvas, area, cell)
            if step == scene.cursor:
                cursors.append((left, right, y + middle_y, "[]", f"{cell.fill} class:cursor"))
            elif cell.brackets:
                brackets.append((left, right, y + middle_y, cell.brackets, f"{cell.fill} {cell.style}"))
            if labelled and not top:
                canvas.put(area.x + middle_x, down * height, column_labels[column], "class:dim")
        if labelled:
            canvas.put(0, y + middle_y, str(down - top).rjust(margin - 1), "class:dim")

    # Narrow cells share the column between them, so brackets go on last, and the cursor's last of all.
    for left, right, y, pair, style in brackets + cursors:
        canvas.put(left, y, pair[0], style)
        canvas.put(right, y, pair[1], style)
    return Frame(text=canvas.text(), targets=targets, panel=panel, keys=keys or {}, prompt=prompt)


def _draw_cell(canvas: Canvas, area: Rect, cell: Cell) -> tuple[int, int]:
    """Draw a cell's fill and picture, and return the columns for its brackets."""
    if cell.fill:
        canvas.restyle(area, cell.fill)
    picture, wide, high = cell.glyph, 1, 1
    for art in cell.art:
        columns, rows = measure(art)
        if columns <= area.width - 2 and rows <= area.height:
            picture, wide, high = art, columns, rows
    x = area.x + (area.width - wide) // 2
    canvas.put(x, area.y + (area.height - high) // 2, picture, f"{cell.fill} {cell.style}".strip())
    return x - 1, x + wide


def _union(one: Rect, other: Rect) -> Rect:
    x, y = min(one.x, other.x), min(one.y, other.y)
    right = max(one.x + one.width, other.x + other.width)
    bottom = max(one.y + one.height, other.y + other.height)
    return Rect(x, y, right - x, bottom - y)
