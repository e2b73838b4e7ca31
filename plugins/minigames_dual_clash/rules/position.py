"""The board that a game starts from: a layout of walls, or a position written out."""

import re
from collections.abc import Callable

from minigames import cell_name, plural

from ..board import BOMBS, COLOURS, EMPTY, GRAY, SEATS, WALL
from .axes import has_gray
from .options import Options, Walls

LONGEST_POSITION = 1000
"""In characters. The largest board takes 89, without spaces."""

# Each layout tests a cell's distances from its nearest two edges, the lesser first, against the distance
# of the centre. So it is symmetric, at every size. Saved games depend on these.
_LAYOUTS: dict[Walls, Callable[[int, int, int], bool]] = {
    "none": lambda near, far, centre: False,
    "pillars": lambda near, far, centre: near == far == 2,
    "cross": lambda near, far, centre: far == centre and near >= 2,
    "fortress": lambda near, far, centre: near == 1 and far in (1, 2),
    "stairs": lambda near, far, centre: near == far and 0 < near < centre,
}


def first_seat(options: Options) -> int:
    """The seat that moves first: Red's, unless the position ends in a colon and another's name."""
    _, colon, name = options.position.partition(":")
    names = [seat.lower() for seat in SEATS[: options.players]]
    if colon and name.strip().lower() not in names:
        raise ValueError(f"after its colon, the position must name who moves first: {', '.join(names)}")
    return names.index(name.strip().lower()) if colon else 0


def starting_cells(options: Options) -> tuple[str, tuple[str, ...]]:
    """The first board's cells, and any notices. Raises ValueError for a position that cannot be used."""
    if not options.position.strip():
        return _layout(options.walls, options.size), ()
    cells = "".join(reversed(_rows(options.position, options.size)))
    for index, held in enumerate(cells):
        if fault := _fault(held, options):
            name = cell_name(index % options.size, index // options.size)
            raise ValueError(f"the position has {held!r} at {name}, {fault}")
    notices: tuple[str, ...] = ()
    if options.walls != "none":
        notices += ("The position takes the place of the layout of walls.",)
    if (grays := cells.count(GRAY)) and not has_gray(options.resolution):
        cells = cells.replace(GRAY, EMPTY)
        count = "1 gray cell was" if grays == 1 else f"{grays} gray cells were"
        notices += (f"{count} emptied: this mode has none.",)
    if EMPTY not in cells and any(bomb in cells for bomb in BOMBS):
        raise ValueError("the position has a bomb but no empty cell, so the bomb would have gone off")
    return cells, notices


def _layout(walls: Walls, size: int) -> str:
    distances = [min(step, size - 1 - step) for step in range(size)]
    return "".join(
        WALL if _LAYOUTS[walls](min(x, y), max(x, y), max(distances)) else EMPTY
        for y in distances
        for x in distances
    )


def _rows(position: str, size: int) -> list[str]:
    """The rows from the top. Spaces are ignored, unless nothing else divides the rows."""
    if len(position) > LONGEST_POSITION:
        raise ValueError(f"the position is longer than {LONGEST_POSITION} characters")
    position = position.partition(":")[0]
    rows = [row for text in re.split(r"[/\r\n]", position) if (row := "".join(text.split()))]
    if len(rows) == 1:
        rows = position.split()
    if len(rows) != size:
        count = plural(len(rows), "row")
        raise ValueError(f"the position has {count}, but size is {size} (rows are joined by /)")
    for top, row in enumerate(rows):
        if len(row) != size:
            raise ValueError(f"row {size - top} of the position needs {size} cells, not {len(row)}: {row!r}")
    return rows


def _fault(held: str, options: Options) -> str:
    """Why a position may not hold this character, if it may not."""
    if held in (EMPTY, GRAY, WALL):
        return ""
    if held not in COLOURS + BOMBS:
        gray = " n" if has_gray(options.resolution) else ""
        return f"which is not one of . r b y g{gray} # R B Y G"
    if (seat := COLOURS.index(held.lower())) >= options.players:
        return f"but {SEATS[seat]} is not among {options.players} players"
    if held in BOMBS and not options.bombs:
        return "which is a bomb, but bombs are off"
    return ""
