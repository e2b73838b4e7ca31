"""Finds the fields that may say where pieces stand, as `pawn = (3, 0)` does, and reads them with a byte for each place.

These are only guesses. One is kept if the view turns out to draw its bytes on the board.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import mode
from typing import Any

from ..rules.values import leaves
from .kernel.readers import reader_from
from .schema import Reading, Slot, readable_fields

FEWEST_PLACES, MOST_PLACES = 6, 400
MOST_PIECES, MOST_BYTES = 64, 3000
DEEPEST = 4
LONGEST_NAME = 4


def point_readings(states: Sequence[Any], movers: Sequence[int], seats: int) -> list[Reading]:
    """`movers` has the seat whose move led to each state."""
    readings, room = [], MOST_BYTES
    for schema in _schemas(list(zip(states, movers, strict=True)), seats, DEEPEST):
        if (width := reader_from(schema).width) <= room:
            readings.append(Reading(schema, [Slot("count")] * width))
            room -= width
    return readings


def _schemas(history: Sequence[tuple[Any, int]], seats: int, depth: int) -> Iterator[list[Any]]:
    """`seats` is 1 inside one seat's part."""
    history = [(value, mover) for value, mover in history if value is not None]
    values = [value for value, _ in history]
    if places := _places(values):
        yield ["point", places]
    if not depth or len(set(map(type, values))) != 1:
        return
    if names := readable_fields(values[0]):
        for name in names:
            parts = [(getattr(value, name, None), mover) for value, mover in history]
            yield from (["field", name, schema] for schema in _schemas(parts, seats, depth - 1))
    # A sequence whose length varies has been read as a bag already.
    elif (
        isinstance(values[0], tuple | list)
        and len(set(map(len, values))) == 1
        and len(values[0]) <= MOST_PIECES
    ):
        items = [item for value in values for item in value if item is not None]
        owners = [_owner(history, index) if seats > 1 else 0 for index in range(len(values[0]))]
        if seats > 1 and owners == list(range(seats)):
            parts = [(item, 0) for item in items]
            yield from (["array", seats, True, schema] for schema in _schemas(parts, 1, depth - 1))
        elif len(places := _places(items)) > len(owners):
            bag = ["bag", {place: [index] for index, place in enumerate(places)}]
            for seat in sorted(set(owners)):
                yield ["items", [index for index, owner in enumerate(owners) if owner == seat], bag]


def _owner(history: Sequence[tuple[Any, int]], index: int) -> int:
    """The seat whose moves most often change an item."""
    return mode([mover for (old, _), (new, mover) in pairwise(history) if old[index] != new[index]] or [0])


def _places(values: Sequence[Any]) -> list[str]:
    """Empty unless the values could name the cells of a board."""
    if not all(map(_may_name_a_cell, values)):
        return []
    places = sorted(set(map(repr, values)))
    return places if FEWEST_PLACES <= len(places) <= MOST_PLACES else []


def _may_name_a_cell(value: object) -> bool:
    """A number, a short name, or two or three coordinates."""
    if isinstance(value, str):
        return len(value) <= LONGEST_NAME
    kinds = [type(leaf) for _, leaf in zip(range(4), leaves(value), strict=False)]
    return set(kinds) == {int} and len(kinds) <= 3
