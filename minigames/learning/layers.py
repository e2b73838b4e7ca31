"""Sorts the bytes that a view draws into layers, such as the men and the kings. A layer has one byte in a cell."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

import numpy as np

from ..views.canvas import Rect, contains
from .inputs import Array
from .kernel.readers import reader_from

Place = tuple[int, int]
Layer = dict[Place, int]
"""The byte of a row that is drawn at each place."""

LEAST_PERSISTENCE, MOST_MARKS = 0.4, 3
"""Mere marks, such as that of the last move, outlast a move less often than this, and are fewer than this."""
LEAST_DRAWN = 0.5
"""Of a field's bytes that change, at least this share are drawn if it is part of the board."""
LEAST_COVER = 0.25
"""A layer has at least this share of the places that the fullest one has."""


class Origin(NamedTuple):
    """Where in the state a byte comes from."""

    field: tuple[int, ...]
    """The way to its reader in the schema."""
    items: tuple[int, ...]
    """Which of that field's sequences or sets it belongs to, if there are several."""
    words: tuple[str, ...] = ()
    """In a bag, those of the item that it counts."""


class Sighting(NamedTuple):
    place: Place
    is_echo: bool
    """Whether the byte says hardly more than another that is drawn there."""


def origins(schema: list[Any], field: tuple[int, ...] = (), items: tuple[int, ...] = ()) -> Iterator[Origin]:
    """One for each byte that the schema reads."""
    kind, *given = schema
    if kind == "several":
        for index, part in enumerate(given):
            yield from origins(part, (*field, index), items)
    elif kind == "array":
        for index in range(given[0]):
            yield from origins(given[2], field, (*items, index))
    elif kind in ("field", "item", "items", "cards"):
        yield from origins(given[-1], field, items)
    elif kind == "bag":
        words = {
            places[0]: tuple(re.findall(r"-?\w+|[^\s(),=']", token)) for token, places in given[0].items()
        }
        yield from (Origin(field, items, words.get(at, ())) for at in range(reader_from(schema).width))
    else:
        width = reader_from(schema).width
        yield from [Origin(field, items if width > 1 else items[:-1])] * width


def piece_slots(rows: Array, sources: Sequence[Origin]) -> list[int]:
    """The bytes of all fields but those that hold mere marks. The `rows` are in the order of play."""
    is_set = rows > 0
    times, kept = is_set[:-1].sum(axis=0), (is_set[:-1] & is_set[1:]).sum(axis=0)
    return [
        slot
        for own in _by_field(range(len(sources)), sources).values()
        if kept[own].sum() >= LEAST_PERSISTENCE * times[own].sum()
        or times[own].sum() >= MOST_MARKS * len(rows)
        for slot in own
    ]


def layers_of(
    drawn: Mapping[int, Sighting], sources: Sequence[Origin], changes: Array, targets: Iterable[Rect]
) -> list[Layer]:
    """`drawn` has the surest bytes first, and `changes` says of each byte whether it ever changes."""
    changing, layers = _by_field(np.flatnonzero(changes).tolist(), sources), list[Layer]()
    for field, slots in sorted(_by_field(drawn, sources).items()):
        sets: dict[tuple[object, ...], Layer] = defaultdict(dict)
        telling = _words_for_pieces(slots, drawn, sources)
        for slot in slots:
            piece = [word for at, word in enumerate(sources[slot].words) if at in telling]
            sets[sources[slot].items, *piece].setdefault(drawn[slot].place, slot)
        news = sum(not drawn[slot].is_echo for layer in sets.values() for slot in layer.values())
        if news >= LEAST_DRAWN * len(changing[field]):
            layers += _joined(sets[items] for items in sorted(sets))
    fullest = max(map(len, layers), default=0)
    layers = [layer for layer in layers if len(layer) >= LEAST_COVER * fullest]
    for area in targets:
        _gather(layers, area)
    are_apart = sum(map(len, layers)) == len(set[Place]().union(*layers))
    return _joined(layers) if are_apart else layers


def _words_for_pieces(
    slots: Sequence[int], drawn: Mapping[int, Sighting], sources: Sequence[Origin]
) -> set[int]:
    """Which words of a bag's items say what the piece is, as the value does in a mapping from cells to pieces.

    They are those that differ among the items that are drawn in one place.
    """
    together = defaultdict(list)
    for slot in slots:
        together[sources[slot].items, drawn[slot].place].append(sources[slot].words)
    differing = Counter(
        at for own in together.values() for at, words in enumerate(zip_longest(*own)) if len(set(words)) > 1
    )
    return {at for at, places in differing.items() if places >= LEAST_COVER * len(together)}


def _by_field(slots: Iterable[int], sources: Sequence[Origin]) -> dict[tuple[int, ...], list[int]]:
    fields = defaultdict(list)
    for slot in slots:
        fields[sources[slot].field].append(slot)
    return fields


def _joined(layers: Iterable[Layer]) -> list[Layer]:
    """Neighbours that share no place, as the rows of a board do, become one."""
    joined: list[Layer] = []
    for layer in layers:
        if joined and joined[-1].keys().isdisjoint(layer):
            joined[-1] |= layer
        else:
            joined.append(layer)
    return joined


def _gather(layers: Sequence[Layer], area: Rect) -> None:
    """If the area is one cell, give it one place, since one piece may be its background and another its middle."""
    inside = [[place for place in layer if contains(area, *place)] for layer in layers]
    if max(map(len, inside), default=0) == 1:
        first = min(own[0] for own in inside if own)
        for layer, own in zip(layers, inside, strict=True):
            if own:
                layer[first] = layer.pop(own[0])
