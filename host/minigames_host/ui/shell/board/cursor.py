"""Where the cursor starts among a frame's targets, and where the arrows take it."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import pairwise
from math import hypot

from minigames import Rect

ARROWS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
CELL_SHAPE = 2
"""A character is about twice as tall as it is wide."""
LARGEST_CHECKED = 100
"""More targets than this are taken to form a regular board, since the check takes quadratic time."""


def _centre(area: Rect) -> tuple[float, float]:
    return area.x + (area.width - 1) / 2, (area.y + (area.height - 1) / 2) * CELL_SHAPE


def neighbour(targets: Mapping[str, Rect], step: str, arrow: str) -> str:
    """The nearest target in that direction, or else the same target. The arrows can reach every target."""
    if arrow in ("left", "right") and not _all_are_reached(tuple(targets.items())):
        order = sorted(targets, key=lambda name: _centre(targets[name]))
        return order[max(0, min(order.index(step) + ARROWS[arrow][0], len(order) - 1))]
    return _nearest(targets, _pitches(targets), step, arrow)


def _nearest(targets: Mapping[str, Rect], pitches: tuple[float, float], step: str, arrow: str) -> str:
    """The nearest target straight ahead, or else the nearest one diagonally.

    Where rows or columns are staggered, as on a hex board, a target less than a cell aside counts as ahead. Of two
    such, opposite arrows take opposite ones, so that each undoes the other.
    """
    dx, dy = ARROWS[arrow]
    here = targets[step]
    x, y = _centre(here)
    ranked = []
    for name, there in targets.items():
        other_x, other_y = _centre(there)
        along = (other_x - x) * dx + (other_y - y) * dy
        if along > 0:
            aside = (other_x - x) * dy + (other_y - y) * dx
            if dx:
                in_line = there.y < here.y + here.height and here.y < there.y + there.height
                is_staggered = abs(aside) < min(along, 0.75 * pitches[1])
            else:
                in_line = there.x < here.x + here.width and here.x < there.x + there.width
                is_staggered = abs(aside) < 0.75 * pitches[0]
            distance = hypot(along, aside) if is_staggered else along + 2 * abs(aside)
            ranked.append((not (in_line or is_staggered), distance, -aside if is_staggered else 0, name))
    return min(ranked)[-1] if ranked else step


def _pitches(targets: Mapping[str, Rect]) -> tuple[float, float]:
    """The least distance between two targets in one row, and in one column. It is 0 where there are no such two."""

    def least(points: list[tuple[float, float]]) -> float:
        gaps = (b[1] - a[1] for a, b in pairwise(sorted(set(points))) if a[0] == b[0])
        return min(gaps, default=0)

    centres = [_centre(area) for area in targets.values()]
    return least([(y, x) for x, y in centres]), least(centres)


@lru_cache(maxsize=4)
def _all_are_reached(layout: tuple[tuple[str, Rect], ...]) -> bool:
    """Whether going to the nearest target leads from each to every other. If not, Left and Right take them in order."""
    targets = dict(layout)
    if len(targets) > LARGEST_CHECKED:
        return True
    pitches = _pitches(targets)
    onward = {step: {_nearest(targets, pitches, step, arrow) for arrow in ARROWS} for step in targets}
    back = {step: {other for other in targets if step in onward[other]} for step in targets}
    for links in (onward, back):
        reached, frontier = set(), {layout[0][0]}
        while frontier:
            reached |= frontier
            frontier = {other for step in frontier for other in links[step]} - reached
        if len(reached) < len(targets):
            return False
    return True


def central(targets: Mapping[str, Rect], preferred: list[str]) -> str | None:
    """Where the cursor starts: the target nearest the middle, among the preferred if there are any."""
    if not targets:
        return None
    centres = {step: _centre(area) for step, area in targets.items()}
    x, y = ((min(values) + max(values)) / 2 for values in zip(*centres.values(), strict=True))
    candidates = [step for step in preferred if step in targets] or list(targets)
    return min(candidates, key=lambda step: (centres[step][0] - x) ** 2 + (centres[step][1] - y) ** 2)
