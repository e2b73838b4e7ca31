"""The ways in which a board can be turned or reflected onto itself."""

from cmath import rect
from collections.abc import Mapping, Sequence
from itertools import product
from math import sqrt, tau

from attrs import frozen


@frozen(kw_only=True)
class Symmetry:
    """A change of a position that leaves the game the same."""

    cells: tuple[int, ...]
    """Where each cell goes. Both are counted in `Board.cells`."""
    swaps_sides: bool = False
    """Whether the two seats also exchange their pieces, the turn and the result."""

    def apply(self, codes: bytes) -> bytes:
        """What `Pieces.codes` become."""
        image = bytearray(len(codes))
        for target, code in zip(self.cells, codes, strict=True):
            image[target] = (code - 1 ^ 1) + 1 if code and self.swaps_sides else code
        return bytes(image)


def permutations_of(
    positions: Mapping[str, tuple[float, float]],
    neighbours: Mapping[str, Sequence[str]],
    extra: Mapping[str, str] | None,
) -> list[tuple[int, ...]]:
    """The turns and reflections that keep the cells and the edges, each with and without `extra`, and in order."""
    number = {cell: index for index, cell in enumerate(positions)}
    edges = {(number[cell], number[other]) for cell in positions for other in neighbours[cell]}
    found = set()
    for row_height in (1, sqrt(3) / 2):  # of squares, and of hexagons
        points = [complex(x, y * row_height) for x, y in positions.values()]
        centre = sum(points) / len(points)
        points = [point - centre for point in points]
        places = {_rounded(point): index for index, point in enumerate(points)}
        for twelfths, mirrored in product(range(12), (False, True)):
            turn = rect(1, tau * twelfths / 12)
            images = (turn * (point.conjugate() if mirrored else point) for point in points)
            cells = tuple(places.get(_rounded(image), -1) for image in images)
            if -1 not in cells and all((cells[one], cells[other]) in edges for one, other in edges):
                found.add(cells)
    if extra:
        found |= {tuple(cells[number[extra[cell]]] for cell in positions) for cells in found}
    return sorted(found)


def _rounded(point: complex) -> tuple[int, int]:
    """The odd offset keeps a coordinate such as 1/32 from the boundary between two roundings."""
    return round(point.real * 1000 + 0.0137), round(point.imag * 1000 + 0.0137)
