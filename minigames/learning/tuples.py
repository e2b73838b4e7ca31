"""Lays out n-tuples on a board: its straight lines, and a compact patch around each cell, edge and corner."""

from collections.abc import Iterator, Sequence
from itertools import combinations, groupby
from math import dist, sqrt

from ..kit import Board

LARGEST_TABLE = 1 << 16
MOST_WEIGHTS = 700_000
MOST_LOOKUPS = 700
"""For one position."""


def n_tuples(
    board: Board, taps: Sequence[Sequence[int]], symmetries: Sequence[Sequence[int]], kinds: int, copies: int
) -> list[list[list[int]]]:
    """The longest that fit, if there are `copies` of every table. The images of a tuple share its table."""
    for length in range(9, 1, -1):
        if kinds**length <= LARGEST_TABLE:
            shapes = [*_lines(taps, length), *_patches(board, length)]
            sets = _orbits(shapes, symmetries)
            weights = copies * sum(kinds ** len(images[0]) for images in sets)
            if weights <= MOST_WEIGHTS and sum(map(len, sets)) <= MOST_LOOKUPS:
                return sets
    return []


def _lines(taps: Sequence[Sequence[int]], length: int) -> Iterator[list[int]]:
    """Each whole line, or else each stretch of it."""
    for onward, back in zip(taps[::2], taps[1::2], strict=True):
        for start in (cell for cell, before in enumerate(back) if before < 0):
            line = [start]
            while onward[line[-1]] >= 0 and onward[line[-1]] not in line:
                line.append(onward[line[-1]])
            if len(line) >= min(length, 4):
                yield from (line[at : at + length] for at in range(max(1, len(line) - length + 1)))


def _patches(board: Board, length: int) -> Iterator[list[int]]:
    """The cells nearest to each centre, in whole rings. A patch that an edge cuts short is left out."""
    is_hexagonal = any(x % 1 for x, _ in board.positions.values())
    points = [(x, y * sqrt(3) / 2 if is_hexagonal else y) for x, y in board.positions.values()]
    spacing = min((dist(*pair) for pair in combinations(points, 2)), default=1)
    midpoints = [pair for pair in combinations(points, 2) if dist(*pair) < 1.5 * spacing]
    by_kind: dict[float, list[list[int]]] = {}
    for one, other in [*zip(points, points, strict=True), *midpoints]:
        centre = ((one[0] + other[0]) / 2, (one[1] + other[1]) / 2)
        near = sorted((round(dist(centre, point), 3), cell) for cell, point in enumerate(points))
        patch: list[int] = []
        for distance, ring in groupby(near, key=lambda pair: pair[0]):
            cells = [cell for _, cell in ring]
            if len(patch) + len(cells) > length or distance > 1.45 * spacing:
                break
            patch += cells
        by_kind.setdefault(round(dist(one, other), 3), []).append(patch)
    for patches in by_kind.values():
        whole = max(map(len, patches))
        yield from (patch for patch in patches if len(patch) == whole >= min(length, 4))


def _orbits(shapes: Sequence[list[int]], symmetries: Sequence[Sequence[int]]) -> list[list[list[int]]]:
    """A shape that is its own image is looked up in each order, so that the values are symmetric too."""
    seen: set[frozenset[int]] = set()
    sets = []
    for shape in shapes:
        if frozenset(shape) not in seen:
            images = dict.fromkeys(tuple(symmetry[cell] for cell in shape) for symmetry in symmetries)
            seen.update(map(frozenset, images))
            sets.append([list(image) for image in images])
    return sets
