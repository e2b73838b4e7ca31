"""A rectangular board's frame in one call."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import chain
from string import ascii_lowercase
from typing import Any, TypeAlias

from attrs import frozen

from ..rules.cells import cell_name
from .canvas import Canvas, Rect, Text, measure
from .view import Frame, Key, Scene

CellLook: TypeAlias = tuple[int, str, str, str, str, tuple[str, ...], bool]
"""A cell's left column, glyph, style, fill, brackets and art, and whether it has the cursor."""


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
    labelled = coordinates or scene.coordinates
    targets: dict[str, Rect] = {}
    lines = []
    for top, row in enumerate(rows):
        y = (down - 1 - top if flipped else top) * height
        places = _places(down - 1 - top, len(row), across, Rect(margin, y, width, height), flipped)
        looks = []
        for given, (name, area) in zip(row, places, strict=True):
            cell = _plain_cell(given) if isinstance(given, str) else given
            step = cell.step or name
            targets[step] = _union(targets[step], area) if step in targets else area
            has_cursor = step == scene.cursor
            looks.append(
                (area.x, cell.glyph, cell.style, cell.fill, cell.brackets, tuple(cell.art), has_cursor)
            )
        label = str(down - top).rjust(margin - 1) if labelled else ""
        lines.append(_draw_row(tuple(looks), label, margin + across * width, width, height))

    footer = Canvas(margin + across * width, 1)
    if labelled:
        for column in range(across):
            x = margin + (across - 1 - column if flipped else column) * width
            footer.put(x + (width - 1) // 2, 0, column_labels[column], "class:dim")
    text = [*chain.from_iterable(reversed(lines) if flipped else lines), *footer.text()]
    return Frame(text=text, targets=targets, panel=panel, keys=keys or {}, prompt=prompt)


@lru_cache(maxsize=256)
def _plain_cell(glyph: str) -> Cell:
    return Cell(glyph=glyph)


@lru_cache(maxsize=256)
def _places(row: int, count: int, across: int, leftmost: Rect, flipped: bool) -> list[tuple[str, Rect]]:
    """The name and the area of each cell in a row."""
    x, y, width, height = leftmost
    return [
        (
            cell_name(column, row),
            Rect(x + (across - 1 - column if flipped else column) * width, y, width, height),
        )
        for column in range(count)
    ]


@lru_cache(maxsize=256)
def _draw_row(
    looks: tuple[CellLook, ...], label: str, row_width: int, width: int, height: int
) -> list[tuple[str, str]]:
    """Draw one row of cells. Rows are cached, because moving the cursor changes at most two of them."""
    canvas, middle = Canvas(row_width, height), (height - 1) // 2
    brackets, cursors = [], []
    for x, glyph, style, fill, pair, art, has_cursor in looks:
        if fill:
            canvas.restyle(Rect(x, 0, width, height), fill)
        picture, columns, rows = _largest_picture(glyph, art, width - 2, height)
        left = x + (width - columns) // 2
        canvas.put(left, (height - rows) // 2, picture, f"{fill} {style}".strip())
        if has_cursor:
            cursors.append((left - 1, left + columns, "[]", f"{fill} class:cursor"))
        elif pair:
            brackets.append((left - 1, left + columns, pair, f"{fill} {style}"))
    canvas.put(0, middle, label, "class:dim")
    # Narrow cells share the column between them, so brackets go on last, and the cursor's last of all.
    for left, right, pair, style in brackets + cursors:
        canvas.put(left, middle, pair[0], style)
        canvas.put(right, middle, pair[1], style)
    return [*canvas.text(), ("", "\n")]


def _largest_picture(glyph: str, art: tuple[str, ...], width: int, height: int) -> tuple[str, int, int]:
    """The last picture that fits, or else the glyph, with its columns and rows."""
    for picture in reversed(art):
        columns, rows = measure(picture)
        if columns <= width and rows <= height:
            return picture, columns, rows
    return glyph, 1, 1


def _union(one: Rect, other: Rect) -> Rect:
    x, y = min(one.x, other.x), min(one.y, other.y)
    right = max(one.x + one.width, other.x + other.width)
    bottom = max(one.y + one.height, other.y + other.height)
    return Rect(x, y, right - x, bottom - y)
