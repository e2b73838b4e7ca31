"""Finds the board of a game that does not use the kit, by seeing where its view draws each part of the state."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

import numpy as np

from ..game import can_sample
from ..kit import Board
from ..rules.rules import Rules
from ..views.canvas import Rect, contains, fragments
from ..views.view import Frame, Scene, View
from .inputs import Array, as_rows
from .kernel.readers import Encoder
from .layers import Layer, Place, Sighting, layers_of, origins, piece_slots
from .points import point_readings
from .probe import Step
from .schema import NOTHING, Reading, Slot, several

FRAMES = 600
PAIRS = 6
"""Each frame is compared with this many others."""
CERTAINTY = 0.97
"""A byte is drawn at a place if that place differs this often when the byte does."""
LEAST_OVERLAP = 0.15
"""A cell has a byte that differs at least this often when its place does. A rare piece's byte need not."""
ECHO = 0.85
FEWEST_CELLS = 6
LEAST_SHARE = 0.25
"""A board holds at least this share of the bytes that change. Fewer are a few that matched by chance."""
SQUARE_STEPS = ((1, 0), (0, 1))
HEXAGONAL_STEPS = ((1, 0), (0.5, 1), (-0.5, 1))
ZERO = Reading(["zero"], [Slot("category")])


class FoundBoard(NamedTuple):
    board: Board
    slots: list[list[int]]
    """The bytes of a row that hold each cell."""
    reading: Reading
    """The state's, with whatever more the board needs."""
    follows_mover: bool = False
    """Whether the state keeps the mover's pieces and the other's, so that they change places at every turn."""


def board_on_screen(
    rules: Rules[Any], view: View[Any], steps: Sequence[Step], reading: Reading
) -> FoundBoard | None:
    """The `steps` are in the order of play."""
    found = _board_after(rules, view, steps, reading)
    if len(rules.seats) != 2 or can_sample(rules):
        return found
    # Pieces that follow the mover are drawn alike only as long as one seat is to move.
    own = [step for step, later in pairwise(steps) if later.seat == 0 and later.state is step.after]
    other = _board_after(rules, view, own, reading) if own else None
    is_fuller = other and len(other.slots[0]) > (len(found.slots[0]) if found else 0)
    return other._replace(follows_mover=True) if other and is_fuller else found


def _board_after(
    rules: Rules[Any], view: View[Any], steps: Sequence[Step], reading: Reading
) -> FoundBoard | None:
    states, seats = [rules.observe(step.after, 0) for step in steps], len(rules.seats)
    readings = [reading, *point_readings(states, [step.seat for step in steps], seats)]
    schema = ["several", *(one.schema for one in readings)]
    encoder, sources = Encoder(schema, NOTHING.schema, None, None), list(origins(schema))

    def rows_of(some: Iterable[Any], seat: int) -> Array:
        return as_rows(b"".join(encoder.row(state, seat) for state in some), encoder.width)[:, 1:]

    rows = rows_of(states, 0)
    pieces, changes = piece_slots(rows, sources), (rows != rows[0]).any(axis=0)
    chosen = [states[index] for index in _varied(rows[:, pieces])]
    frames = [view.draw(Scene(state=state, seat=0)) for state in chosen]
    places, looks = _looks(frames)
    if not (places and pieces):
        return None
    drawn: dict[int, Sighting] = {}
    # A cell in which the first seat's men never stand may hold the men of another seat that looks.
    for seat in range(seats):
        for index, place, is_echo in _drawn_at(rows_of(chosen, seat)[:, pieces], looks):
            drawn.setdefault(pieces[index], Sighting(places[place], is_echo))
    areas = {name: area for frame in frames for name, area in frame.targets.items()}
    layers = layers_of(drawn, sources, changes, areas.values())
    if sum(map(len, layers)) < max(1, LEAST_SHARE * changes[: len(reading.slots)].sum()):
        return None
    places = sorted(set[Place]().union(*layers), key=lambda place: place[::-1])
    targets = _targets(places, areas)
    names = [targets[place][0] if place in targets else f"#{number}" for number, place in enumerate(places)]
    centres = [targets[place][1] for place in places] if len(targets) == len(places) else places
    board = _lattice(centres, names)
    return FoundBoard(board, *_cells(layers, places, readings)) if board else None


def _cells(
    layers: Sequence[Layer], places: Sequence[Place], readings: Sequence[Reading]
) -> tuple[list[list[int]], Reading]:
    """Each cell's bytes, in a row of the first reading and of those others that are on the board."""
    used, bounds = {slot for layer in layers for slot in layer.values()}, [len(one.slots) for one in readings]
    spans = [range(*ends) for ends in pairwise(accumulate(bounds, initial=0))]
    kept = [index for index, span in enumerate(spans) if not index or not used.isdisjoint(span)]
    numbers = {old: new for new, old in enumerate((slot for index in kept for slot in spans[index]), 1)}
    zero = len(numbers) + 1
    slots = [[numbers[layer[place]] if place in layer else zero for layer in layers] for place in places]
    has_gaps = any(zero in own for own in slots)
    return slots, several([*(readings[index] for index in kept), ZERO if has_gaps else NOTHING])


def _varied(rows: Array) -> list[int]:
    """Rows at random, and some in which each byte has a rare value, as a cell that is seldom filled does."""
    random = np.random.default_rng(0)
    order = random.permutation(len(rows))
    chosen = dict.fromkeys(order[: FRAMES // 3].tolist())
    unusual = rows[order] != np.median(rows, axis=0)
    for slot in np.argsort(unusual.sum(axis=0), kind="stable"):
        if len(chosen) < FRAMES:
            chosen.update(dict.fromkeys(order[unusual[:, slot]][:4].tolist()))
    return list(chosen)


def _drawn_at(rows: Array, looks: Array) -> list[tuple[int, int, bool]]:
    """Each byte that is drawn, the index of its place, and whether it echoes a surer one. The surest come first."""
    one = np.tile(np.arange(len(rows)), PAIRS)
    other = np.random.default_rng(0).permutation(one)
    byte_differs = (rows[one] != rows[other]).astype(np.float32)
    place_differs = (looks[one] != looks[other]).astype(np.float32)
    together = byte_differs.T @ place_differs
    bytes_alone, places_alone = byte_differs.sum(axis=0)[:, None], place_differs.sum(axis=0)
    overlap = together / np.maximum(1, bytes_alone + places_alone - together)
    overlap[together < CERTAINTY * bytes_alone] = 0
    overlap[:, overlap.max(axis=0) <= LEAST_OVERLAP] = 0
    for slot, place in np.argwhere((overlap > 0) & (overlap <= LEAST_OVERLAP)):
        overlap[slot, place] *= _tells(looks[:, place], rows[:, slot])
    found, slots = [], defaultdict[int, list[int]](list)
    for slot in sorted(np.flatnonzero(overlap.max(axis=1)).tolist(), key=lambda slot: -overlap[slot].max()):
        # A cell may fill several places. The first of the best is the same one in every cell.
        place = int(np.flatnonzero(overlap[slot] >= 0.98 * overlap[slot].max())[0])
        is_echo = any(_is_echo(byte_differs[:, slot], byte_differs[:, other]) for other in slots[place])
        slots[place].append(slot)
        found.append((slot, place, is_echo))
    return found


def _tells(looks: Array, values: Array) -> bool:
    """Whether each look of a place goes with one value of a byte. For a rare byte, a few pairs may agree by chance."""
    return len(np.unique(256 * looks + values)) == len(np.unique(looks))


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


def _targets(places: Sequence[Place], areas: Mapping[str, Rect]) -> dict[Place, tuple[str, Place]]:
    """For each cell that has a target of its own, the target's name and centre."""
    found = {}
    for name, area in areas.items():
        inside = [place for place in places if contains(area, *place)]
        if len(inside) == 1 and name.strip():
            found[inside[0]] = name, (area.x + area.width // 2, area.y + area.height // 2)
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
