"""The usual boards. Each is built once, since rules are built often."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import chain
from string import ascii_lowercase

from .boards import Board, Point

ORTHOGONAL = ((1, 0), (0, 1))
DIAGONAL = ((1, 1), (-1, 1))
HEXAGONAL = ((1, 0), (0.5, 1), (-0.5, 1))


@lru_cache(maxsize=32)
def square(
    columns: int, rows: int = 0, *, diagonals: bool = False, skip: str = "", from_top: bool = False
) -> Board:
    """A rectangle of cells, by default with as many rows as columns. `a1` is bottom left, or top left if `from_top`.

    With `diagonals` a cell has eight neighbours, and not four. `skip` has letters that name no column.
    """
    rows = rows or columns
    letters = _letters(columns, skip)
    heights = {row + 1: row if from_top else rows - 1 - row for row in range(rows)}
    positions = {f"{letter}{row}": (x, y) for row, y in heights.items() for x, letter in enumerate(letters)}
    labels = [(letter, (x, -1 if from_top else rows)) for x, letter in enumerate(letters)]
    labels += [(str(row), (-1, y)) for row, y in heights.items()]
    steps = ORTHOGONAL + DIAGONAL if diagonals else ORTHOGONAL
    return Board(positions, _edges(positions, steps), surface="dots", labels=labels)


@lru_cache(maxsize=32)
def chequered(size: int) -> Board:
    """The dark squares of a chequered board, numbered from 1 at the top left. Neighbours are diagonal."""
    dark = [(x, y) for y in range(size) for x in range(size) if (x + size - y) % 2]
    positions = {str(number): point for number, point in enumerate(dark, 1)}
    return Board(positions, _edges(positions, DIAGONAL), surface="chequered")


@lru_cache(maxsize=32)
def hexagonal(size: int, *, rhombus: bool = False) -> Board:
    """Cells with six neighbours, in a hexagon or a rhombus with `size` along each side.

    Rows are numbered from the top, and each letter names a line that runs down to the right.
    """
    span = size if rhombus else 2 * size - 1
    letters = _letters(span)
    positions = {
        f"{letter}{y + 1}": (x + y / 2, y)
        for y in range(span)
        for x, letter in enumerate(letters)
        if rhombus or size - 1 <= x + y <= 3 * (size - 1)
    }
    labels: dict[str, Point] = {}
    for cell, (across, down) in positions.items():
        if down in (0, span - 1):  # a letter goes above its line, or below it if that starts lower down
            labels.setdefault(cell[0], (across + 0.5, span) if down else (across - 0.5, -1))
        labels.setdefault(cell[1:], (across - 1, down))
    return Board(positions, _edges(positions, HEXAGONAL), surface="dots", labels=list(labels.items()))


@lru_cache(maxsize=32)
def concentric(rings: int = 3, *, diagonals: bool = False) -> Board:
    """Squares inside one another, as in Morris, joined at the middles of their sides. `a1` is bottom left.

    With `diagonals` their corners are joined too.
    """
    span = 2 * rings + 1
    letters = _letters(span)
    around = ((-1, -1), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0))
    points = [[(rings + x * ring, rings + y * ring) for x, y in around] for ring in range(rings, 0, -1)]
    names = [[f"{letters[x]}{span - y}" for x, y in ring] for ring in points]
    positions = dict(zip(chain(*names), chain(*points), strict=True))
    spokes = list(zip(*names, strict=True))
    labels = [(letter, (x, span)) for x, letter in enumerate(letters)]
    labels += [(str(span - y), (-1, y)) for y in range(span)]
    inside_out = {cell: image for spoke in spokes for cell, image in zip(spoke, spoke[::-1], strict=True)}
    edges = [*([*ring, ring[0]] for ring in names), *(spokes if diagonals else spokes[1::2])]
    return Board(positions, edges, labels=labels, also_symmetric=inside_out)


@lru_cache(maxsize=32)
def track(length: int, *, rows: int = 1, loop: bool = False) -> Board:
    """Cells numbered from 1 along a path, with the directions `forward` and `back`.

    It starts at the bottom right and winds upwards through `rows`. With `loop`, the first cell follows the last.
    """
    width = -(-length // rows)
    positions = {}
    for number in range(length):
        row, along = divmod(number, width)
        positions[str(number + 1)] = (along if row % 2 else width - 1 - along, rows - 1 - row)
    path = list(positions)
    reverse = dict(zip(path, path[::-1], strict=True))
    edges = [[*path, path[0]] if loop else path]
    return Board(positions, edges, directions=("forward", "back"), also_symmetric=reverse)


def _letters(count: int, skip: str = "") -> list[str]:
    letters = [letter for letter in ascii_lowercase if letter not in skip.lower()]
    if not 1 <= count <= len(letters):
        raise ValueError(f"a board with lettered columns has 1 to {len(letters)} of them, and not {count}")
    return letters[:count]


def _edges(positions: Mapping[str, Point], steps: Sequence[Point]) -> list[tuple[str, str]]:
    at = {point: cell for cell, point in positions.items()}
    return [
        (cell, at[x + across, y + down])
        for across, down in steps
        for cell, (x, y) in positions.items()
        if (x + across, y + down) in at
    ]
