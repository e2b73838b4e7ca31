"""A board: a graph of named cells, each with a position."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from math import gcd

from .kernel.graphs import Graph
from .kernel.pieces import Pieces, pieces_of
from .kernel.regions import Region, region_of
from .symmetries import Symmetry, permutations_of

Point = tuple[float, float]

MOST_CELLS = 2000
COMPASS = {(1, 0): ("e", "w"), (0, 1): ("s", "n"), (1, 1): ("se", "nw"), (-1, 1): ("sw", "ne")}
"""The names of a direction and of its opposite."""


class Board:
    """Named cells, and the edges that make them neighbours. It holds no pieces.

    `square`, `chequered`, `hexagonal`, `concentric` and `track` make the usual ones.
    """

    def __init__(
        self,
        positions: Mapping[str, Point],
        edges: Iterable[Sequence[str]],
        *,
        surface: str = "lines",
        labels: Sequence[tuple[str, Point]] = (),
        directions: tuple[str, str] | None = None,
        also_symmetric: Mapping[str, str] | None = None,
    ) -> None:
        """Each of `edges` is a pair of cells, or a longer path. `directions` names the two ways along every path,
        in place of the compass. `also_symmetric` is a symmetry that is its own inverse and no turn or reflection.
        """
        _check_positions(positions)
        self.cells = tuple(positions)
        """The names, in the order that regions, codes and symmetries share."""
        self.positions = dict(positions)
        """Each cell's column and row, from the top left. A column may end in a half, as on a hex board."""
        self.surface = surface
        """How it is drawn by default: `lines`, `dots` or `chequered`."""
        self.labels = tuple(labels)
        """The coordinates that are written around it, each with its position."""
        near: dict[str, dict[str, None]] = {cell: {} for cell in self.cells}
        self._steps: dict[str, dict[str, str]] = {}
        for path in edges:
            path = path.split() if isinstance(path, str) else path
            for one, other in pairwise(path):
                if one not in near or other not in near or one == other:
                    raise ValueError(f"an edge must join two of the board's cells, and not {one} and {other}")
                near[one][other] = near[other][one] = None
                if not directions and positions[one][::-1] > positions[other][::-1]:
                    one, other = other, one
                onward, back = directions or _compass(positions[one], positions[other])
                self._steps.setdefault(onward, {})[one] = other
                self._steps.setdefault(back, {})[other] = one
        self.neighbours = {cell: tuple(others) for cell, others in near.items()}
        """The cells next to each cell."""
        self.directions = tuple(self._steps)
        """Such as `n` and `se`. An edge at another angle goes by its columns and rows, such as `2,-1`."""
        self._rays: dict[tuple[str, str], tuple[str, ...]] = {}
        self._between: dict[tuple[str, str], tuple[str, ...]] = {}
        self._also_symmetric = also_symmetric
        number = {cell: index for index, cell in enumerate(self.cells)}
        self._graph = Graph(
            list(self.cells),
            [[number[other] for other in near[cell]] for cell in self.cells],
            {
                way: [number.get(steps.get(cell, ""), -1) for cell in self.cells]
                for way, steps in self._steps.items()
            },
            _diagram(list(positions.values())),
        )

    def pieces(self, placed: Mapping[int, str | Iterable[str]] | bytes = b"") -> Pieces:
        """The empty board; or with each piece on its cells, as in `{0: "d5 e4"}`; or from `Pieces.codes`."""
        if isinstance(placed, bytes):
            return pieces_of(self._graph, placed or bytes(len(self.cells)))
        pieces = self.pieces()
        for piece, cells in placed.items():
            pieces = pieces.place(self.region(cells), piece)
        return pieces

    def region(self, cells: str | Iterable[str] = ()) -> Region:
        """A set of cells, from their names. One string may hold several, with spaces between."""
        return region_of(self._graph, cells.split() if isinstance(cells, str) else cells)

    def side(self, direction: str) -> Region:
        """The top row (`n`) or the bottom one (`s`), or the first (`w`) or the last (`e`) cell of every row."""
        rows = self.rows
        sides = {"n": rows[0], "s": rows[-1], "w": [row[0] for row in rows], "e": [row[-1] for row in rows]}
        return self.region(sides[direction])

    @cached_property
    def rows(self) -> tuple[tuple[str, ...], ...]:
        """The cells of each row, from the top left."""
        rows: dict[float, list[str]] = {}
        for cell in sorted(self.cells, key=lambda cell: self.positions[cell][::-1]):
            rows.setdefault(self.positions[cell][1], []).append(cell)
        return tuple(map(tuple, rows.values()))

    def ray(self, cell: str, direction: str) -> tuple[str, ...]:
        """The cells beyond `cell` in one direction, from the nearest."""
        if (cell, direction) not in self._rays:
            steps, path = self._steps[direction], {cell: None}
            at = steps.get(cell)
            while at is not None and at not in path:
                path[at], at = None, steps.get(at)
            self._rays[cell, direction] = tuple(path)[1:]
        return self._rays[cell, direction]

    def between(self, *path: str) -> list[str]:
        """The cells that a path passes over, as it goes straight from each of its cells to the next."""
        passed: list[str] = []
        for one, other in pairwise(path):
            if (one, other) not in self._between:
                rays = (self.ray(one, direction) for direction in self.directions)
                self._between[one, other] = next(
                    (ray[: ray.index(other)] for ray in rays if other in ray), ()
                )
            passed += self._between[one, other]
        return passed

    def lines(self, length: int = 0) -> tuple[tuple[str, ...], ...]:
        """Every straight line of `length` cells, once. By default, each line is as long as the board allows."""
        lines: dict[frozenset[str], tuple[str, ...]] = {}
        for onward, back in zip(self.directions[::2], self.directions[1::2], strict=True):
            for cell in self._steps[onward]:
                line = (cell, *self.ray(cell, onward))
                if len(line) >= length and (length or set(self.ray(cell, back)) <= set(line)):
                    lines.setdefault(frozenset(line[: length or None]), line[: length or None])
        return tuple(lines.values())

    def symmetries(
        self, *, keeping: Iterable[Region] = (), sides: tuple[Region, Region] | None = None
    ) -> tuple[Symmetry, ...]:
        """The turns and reflections that map the board to itself, and each of `keeping` too. The identity is first.

        `sides` is what belongs to each of two seats. A symmetry must then keep both, or swap them and the seats.
        """
        found, kept = [], tuple(keeping)
        for cells in self._permutations:
            image = {cell: self.cells[number] for cell, number in zip(self.cells, cells, strict=True)}
            if all(self.region(map(image.__getitem__, region)) == region for region in kept):
                images = tuple(self.region(map(image.__getitem__, region)) for region in sides or ())
                if not sides or images == sides:
                    found.append(Symmetry(cells=cells))
                if sides and images == sides[::-1]:
                    found.append(Symmetry(cells=cells, swaps_sides=True))
        return tuple(found)

    def cells_in(self, text: str) -> tuple[str, ...]:
        """The cells in a move, in any case: `a1-b2`, `A1B2` and `a1xb2` all name two. It skips other words."""
        if text in self.positions:
            return (text,)
        names, name, word = self._names
        return tuple(names[found.lower()] for words in word.findall(text) for found in name.findall(words))

    @cached_property
    def _names(self) -> tuple[dict[str, str], re.Pattern[str], re.Pattern[str]]:
        """The cells by their names in small letters, and the patterns of one name and of a word made of names."""
        name = f"(?:{'|'.join(map(re.escape, sorted(self.cells, key=len, reverse=True)))})(?![0-9])"
        flags = re.IGNORECASE | re.ASCII
        return (
            {cell.lower(): cell for cell in self.cells},
            re.compile(name, flags),
            re.compile(rf"(?<!\w){name}(?>{name}|x{name})*(?!\w)", flags),
        )

    @cached_property
    def _permutations(self) -> list[tuple[int, ...]]:
        return permutations_of(self.positions, self.neighbours, self._also_symmetric)


def _check_positions(positions: Mapping[str, Point]) -> None:
    if not 1 <= len(positions) <= MOST_CELLS:
        raise ValueError(f"a board has 1 to {MOST_CELLS} cells, and not {len(positions)}")
    taken: dict[Point, str] = {}
    for cell, (x, y) in positions.items():
        if x * 2 % 1 or y % 1:
            raise ValueError(
                f"{cell} must be in a whole row, and a whole or half column, and not at {(x, y)}"
            )
        for half in ((x, y), (x + 0.5, y)):
            if taken.setdefault(half, cell) != cell:
                raise ValueError(f"{cell} and {taken[half]} are less than one column apart")


def _compass(one: Point, other: Point) -> tuple[str, str]:
    """The names of the direction from one point to a later one, and of the direction back."""
    halves, down = round(2 * (other[0] - one[0])), round(other[1] - one[1])
    if abs(halves) == down == 1:  # a step on a hex board
        return COMPASS[halves, down]
    divisor = gcd(halves, 2 * down)
    across, down = halves // divisor, 2 * down // divisor
    return COMPASS.get((across, down), (f"{across},{down}", f"{-across},{-down}"))


def _diagram(points: Sequence[Point]) -> str:
    """A format string that lays out one character for each cell."""
    left, rows = min(x for x, _ in points), []
    for row in sorted({y for _, y in points}):
        fields = {round(2 * (x - left)): f"{{{number}}}" for number, (x, y) in enumerate(points) if y == row}
        rows.append("".join(fields.get(column, " ") for column in range(max(fields) + 1)))
    return "\n".join(rows)
