"""Finds the board of a game that does not use the kit, by seeing where its view draws each part of the state."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from ..kit import Board
from ..views.canvas import fragments
from ..views.view import Frame, Scene, View

FRAMES = 400
PAIRS = 6
"""Each frame is compared with this many others."""
CERTAINTY = 0.97
"""A byte is drawn at a place if that place differs this often when the byte does."""
ECHO = 0.85
FEWEST_CELLS = 6
LEAST_SHARE = 0.25
"""A board holds at least this share of the bytes that change. Fewer are a few that matched by chance."""
SQUARE_STEPS = ((1, 0), (0, 1))
HEXAGONAL_STEPS = ((1, 0), (0.5, 1), (-0.5, 1))
Place = tuple[int, int]


def board_on_screen(
    view: View[Any], states: Sequence[Any], row_of: Callable[[Any], bytes]
) -> tuple[Board, list[list[int]]] | None:
    """The board, and the bytes of a row that hold each cell. `states` are as seat 0 observes them."""
    rows = np.array([np.frombuffer(row_of(state), np.uint8) for state in states])
    chosen = _varied(rows)
    frames = [view.draw(Scene(state=states[index], seat=0)) for index in chosen]
    slots = _slots_by_place(rows[chosen], frames)
    if not slots:
        return None
    usual = Counter(map(len, slots.values())).most_common(1)[0][0]
    places = sorted((place for place in slots if len(slots[place]) == usual), key=lambda place: place[::-1])
    if usual * len(places) < LEAST_SHARE * (rows != rows[0]).any(axis=0).sum():
        return None
    targets = _targets(places, frames)
    names = [targets[place][0] if place in targets else f"#{number}" for number, place in enumerate(places)]
    centres = [targets[place][1] for place in places] if len(targets) == len(places) else places
    board = _lattice(centres, names)
    return (board, [slots[place] for place in places]) if board else None


def _varied(rows: Any) -> list[int]:
    """Rows at random, and some in which each byte has a rare value, as a cell that is seldom filled does."""
    random = np.random.default_rng(0)
    order = random.permutation(len(rows))
    chosen = dict.fromkeys(order[: FRAMES // 2].tolist())
    unusual = rows[order] != np.median(rows, axis=0)
    for slot in np.argsort(unusual.sum(axis=0), kind="stable"):
        if len(chosen) < FRAMES:
            chosen.update(dict.fromkeys(order[unusual[:, slot]][:4].tolist()))
    return list(chosen)


def _slots_by_place(rows: Any, frames: Sequence[Frame]) -> dict[Place, list[int]]:
    places, looks = _looks(frames)
    if not places:
        return {}
    one = np.tile(np.arange(len(rows)), PAIRS)
    other = np.random.default_rng(0).permutation(one)
    byte_differs = (rows[one] != rows[other]).astype(np.float32)
    place_differs = (looks[one] != looks[other]).astype(np.float32)
    together = byte_differs.T @ place_differs
    bytes_alone, places_alone = byte_differs.sum(axis=0)[:, None], place_differs.sum(axis=0)
    overlap = together / np.maximum(1, bytes_alone + places_alone - together)
    overlap[together < CERTAINTY * bytes_alone] = 0
    slots: dict[Place, list[int]] = defaultdict(list)
    for slot in sorted(np.flatnonzero(overlap.max(axis=1) > 0.15), key=lambda slot: -overlap[slot].max()):
        # A cell may fill several places. The first of the best is the same one in every cell.
        place = np.flatnonzero(overlap[slot] >= 0.98 * overlap[slot].max())[0]
        if not any(_is_echo(byte_differs[:, slot], byte_differs[:, other]) for other in slots[places[place]]):
            slots[places[place]].append(int(slot))
    return {place: sorted(own) for place, own in slots.items()}


def _is_echo(one: Any, other: Any) -> bool:
    """Whether two bytes nearly always differ together, as a cell does with that of a board kept from the last move."""
    return bool(one @ other > ECHO * np.maximum(one, other).sum())


def _looks(frames: Sequence[Frame]) -> tuple[list[Place], Any]:
    """The places that ever change, from the top left, and for each frame a number for what each shows."""
    numbers: dict[tuple[str, str], int] = {}
    screens: list[dict[Place, int]] = []
    for frame in frames:
        x = y = 0
        screens.append(screen := {})
        for style, text, *_ in fragments(frame.text):
            for character in text:
                if character == "\n":
                    x, y = 0, y + 1
                    continue
                if style or character != " ":
                    screen[x, y] = numbers.setdefault((style, character), len(numbers) + 1)
                x += 1
    places = sorted(set().union(*screens), key=lambda place: place[::-1])
    looks = np.array([[screen.get(place, 0) for place in places] for screen in screens]).reshape(
        len(frames), -1
    )
    changing = np.flatnonzero((looks != looks[0]).any(axis=0))
    return [places[index] for index in changing], looks[:, changing]


def _targets(places: Sequence[Place], frames: Sequence[Frame]) -> dict[Place, tuple[str, Place]]:
    """For each cell that has a target of its own, the target's name and centre."""
    found = {}
    areas = {name: area for frame in frames for name, area in frame.targets.items()}
    for name, (left, top, width, height) in areas.items():
        inside = [(x, y) for x, y in places if left <= x < left + width and top <= y < top + height]
        if len(inside) == 1 and name.strip():
            found[inside[0]] = name, (left + width // 2, top + height // 2)
    return found


def _lattice(places: Sequence[Place], names: Sequence[str]) -> Board | None:
    """Squares, or hexagons if every other row is set in by half a cell."""
    heights = sorted({y for _, y in places})
    gaps = [right[0] - left[0] for left, right in pairwise(places) if left[1] == right[1]]
    if len(places) < FEWEST_CELLS or len(heights) < 2 or not gaps:
        return None
    pitch, margin = Counter(gaps).most_common(1)[0][0], min(x for x, _ in places)
    columns = sorted({x for x, _ in places})
    is_square = min((right - left for left, right in pairwise(columns)), default=pitch) > 0.7 * pitch
    points = [
        (columns.index(x) if is_square else round(2 * (x - margin) / pitch) / 2, heights.index(y))
        for x, y in places
    ]
    at = dict(zip(points, names, strict=True))
    edges = [
        (name, at[x + across, y + down])
        for across, down in (SQUARE_STEPS if is_square else HEXAGONAL_STEPS)
        for (x, y), name in at.items()
        if (x + across, y + down) in at
    ]
    try:
        return Board(dict(zip(names, points, strict=True)), edges)
    except ValueError:  # the places overlap, so they are no board
        return None
