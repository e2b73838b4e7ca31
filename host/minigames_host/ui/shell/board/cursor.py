"""Where the cursor starts among a frame's targets, and where the arrows take it."""

from collections.abc import Mapping

from minigames import Rect

ARROWS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
CELL_SHAPE = 2
"""A character is about twice as tall as it is wide."""


def _centre(area: Rect) -> tuple[float, float]:
    return area.x + (area.width - 1) / 2, (area.y + (area.height - 1) / 2) * CELL_SHAPE


def neighbour(targets: Mapping[str, Rect], step: str, arrow: str) -> str:
    """The nearest target straight in that direction, or else the nearest one diagonally, or else the same target."""
    dx, dy = ARROWS[arrow]
    here = targets[step]
    x, y = _centre(here)
    ranked = []
    for name, there in targets.items():
        other_x, other_y = _centre(there)
        along = (other_x - x) * dx + (other_y - y) * dy
        if along > 0:
            across = abs((other_x - x) * dy + (other_y - y) * dx)
            if dx:
                in_line = there.y < here.y + here.height and here.y < there.y + there.height
            else:
                in_line = there.x < here.x + here.width and here.x < there.x + there.width
            ranked.append((not in_line, along + 2 * across, name))
    return min(ranked)[2] if ranked else step


def central(targets: Mapping[str, Rect], preferred: list[str]) -> str | None:
    """Where the cursor starts: the target nearest the middle, among the preferred if there are any."""
    if not targets:
        return None
    centres = {step: _centre(area) for step, area in targets.items()}
    x, y = ((min(values) + max(values)) / 2 for values in zip(*centres.values(), strict=True))
    candidates = [step for step in preferred if step in targets] or list(targets)
    return min(candidates, key=lambda step: (centres[step][0] - x) ** 2 + (centres[step][1] - y) ** 2)
