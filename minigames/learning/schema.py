"""Works out how to read a game's states as rows of bytes, from examples of them.

The result is a schema for `kernel.readers`, and for each byte what kind of value it holds.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence, Set
from enum import Enum
from itertools import pairwise
from random import Random
from statistics import fmean
from typing import Any, Literal, NamedTuple

from ..kit import Cards, Dice, History, Pieces, Region
from ..rules.values import field_names
from .kernel.readers import CardTable, items_of

DEEPEST = 8
MOST_EXAMPLES = 20_000
LONGEST_ARRAY = 1024
MOST_TOKENS, MOST_BAG_TOKENS = 255, 600
MOST_END_TOKENS = 64
FEW_TOKENS = 12
"""A string with more values than this is read by its characters too, as a card is by its rank and its suit."""
MOST_PLACED_INPUTS = 256
"""A sequence of varying length is read item by item if that takes no more inputs than this."""
SMALLEST_BITBOARD, LARGEST_NUMBER = 1 << 8, 1 << 20
"""A whole number between these is read both ways."""
STEPS = 100
MOST_NAMED = 24
"""A lone number with no more values than this may be a phase or a place, so each value gets an input."""
DICE_COUNTS, DICE_SIDES = range(3, 9), range(4, 13)
CARD_TABLE_FIELDS = ("hands", "zones", "piles", "taken", "played", "trick", "voids", "leader", "trump")


class Slot(NamedTuple):
    """One byte of a row."""

    kind: Literal["category", "rank", "number", "count"]
    highest: int = 0
    """Of a number, the highest byte that it or another of its array has held."""
    is_pieces: bool = False
    may_be_dice: bool = False


class Reading(NamedTuple):
    schema: list[Any]
    slots: list[Slot]


NOTHING = Reading(["several"], [])
CATEGORY = Slot("category")


class SchemaFinder:
    def __init__(self, seats: int, skipped: Collection[str] = (), ranks: str = "") -> None:
        """`skipped` has the dotted names of fields to leave out, and `ranks` some characters in their order."""
        self._seats, self._skipped, self._ranks = seats, skipped, ranks

    def reading(self, values: Sequence[Any], path: str = "", in_array: bool = False) -> Reading:
        """`values` are what one part of the state held, in the order of play."""
        values = _thinned(values, MOST_EXAMPLES)
        if path.count(".") > DEEPEST or path in self._skipped or all(value == values[0] for value in values):
            return NOTHING
        present = [value for value in values if value is not None]
        kinds = {type(value) for value in present}
        if all(issubclass(kind, int | float) and not issubclass(kind, Enum) for kind in kinds):
            return self._numbers(values, present, in_array)
        if len(kinds) > 1 or issubclass(next(iter(kinds)), Enum):
            return _token(values)
        reading = self._compound(present, path)
        if len(present) < len(values) and not isinstance(present[0], str):
            return several([_token([None]), reading]) if not in_array else _token(values)
        return reading

    def _compound(self, values: Sequence[Any], path: str) -> Reading:
        first = values[0]
        if isinstance(first, History):
            return NOTHING
        if isinstance(first, Pieces):
            cells = len(first.codes())
            return Reading(["codes", cells], [Slot("category", is_pieces=True)] * cells)
        if isinstance(first, Cards):
            tables = [CardTable(value) for value in values]
            reading = self._fields(tables, CARD_TABLE_FIELDS, path)
            return Reading(["cards", reading.schema], reading.slots)
        if isinstance(first, str):
            return self._text(values, path)
        if names := readable_fields(first):
            return self._fields(values, names, path)
        if isinstance(first, Set | Mapping | Region):
            return _bag([item for value in values for item in items_of(value)]) or _length(values)
        return self._sequence(values, path) if hasattr(first, "__iter__") else _token(values)

    def _fields(self, values: Sequence[Any], names: Sequence[str], path: str) -> Reading:
        parts = {
            name: self.reading([getattr(value, name, None) for value in values], f"{path}.{name}")
            for name in names
        }
        return several(Reading(["field", name, part.schema], part.slots) for name, part in parts.items())

    def _numbers(self, values: Sequence[Any], numbers: Sequence[Any], in_array: bool) -> Reading:
        distinct = set(numbers)
        is_whole = all(isinstance(number, int) for number in distinct)
        has_every_seat = self._seats > 1 and distinct - {-1} == set(range(self._seats))
        if has_every_seat and not in_array and all(type(number) is int for number in numbers):
            # It is read as it stands too, since it may be a phase that happens to have the same values.
            return several([Reading(["seat", self._seats], [CATEGORY]), _token(values)])
        lowest, highest = min(distinct), max(distinct)
        if is_whole and lowest >= 0 and highest >= 16 and all(number.bit_count() < 2 for number in distinct):
            return Reading(["number", 0, 0], [Slot("number", highest.bit_length())])
        if len(numbers) < len(values) and len(distinct) <= FEW_TOKENS:
            return _token(values)
        parts = []
        if is_whole and highest >= SMALLEST_BITBOARD and lowest >= 0 and not _looks_random(numbers):
            width = min(highest.bit_length(), LONGEST_ARRAY)
            parts.append(Reading(["bits", width], [CATEGORY] * width))
        if lowest > -LARGEST_NUMBER and highest < LARGEST_NUMBER:
            lowest -= len(numbers) < len(values)  # None is written as 0, and must differ from every number
            lowest = min(0, lowest) if is_whole else lowest
            step = 1 if is_whole and highest - lowest <= STEPS else (highest - lowest) / STEPS or 1
            may_be_a_name = is_whole and not in_array and highest - lowest <= MOST_NAMED
            slot = Slot("rank" if may_be_a_name else "number", round((highest - lowest) / step))
            parts.append(Reading(["number", lowest, step], [slot]))
        return several(parts)

    def _text(self, values: Sequence[str], path: str) -> Reading:
        distinct = set(values)
        longest = max(map(len, distinct))
        if longest <= 1 or (len(distinct) <= FEW_TOKENS and longest <= 40):
            return _token(values)
        if longest > 3 or min(map(len, distinct)) != longest:
            return self._sequence(values, path)
        parts = [_token(values)]
        for at in range(longest):
            letter = _token([value[at] for value in values])
            if {value[at] for value in distinct} <= set(self._ranks):
                letter = Reading(["token", list(map(repr, self._ranks))], [Slot("rank")])
            parts.append(Reading(["item", at, letter.schema], letter.slots))
        return several(parts)

    def _sequence(self, values: Sequence[Any], path: str) -> Reading:
        lists = [items_of(value) for value in values]
        lengths, inner = {len(items) for items in lists}, f"{path}.*"
        longest = max(lengths)
        if len(lengths) == 1 and len({type(item) for item in lists[0] if item is not None}) > 1:
            parts = (self.reading([items[index] for items in lists], inner) for index in range(longest))
            return several(Reading(["item", at, part.schema], part.slots) for at, part in enumerate(parts))
        items = [item for own in lists[:: sum(map(len, lists)) // (4 * MOST_EXAMPLES) + 1] for item in own]
        if not items or (isinstance(items[0], Pieces) and len(lengths) > 1):
            return _length(values)
        by_seat = lengths == {self._seats} and self._seats > 1 and not _turns_by_itself(lists)
        if by_seat:  # each seat's part is kept in the order of play
            items = [own[seat] for seat in range(longest) for own in lists]
        part = self.reading(items, inner, in_array=True)
        array = Reading(["array", min(longest, LONGEST_ARRAY), by_seat, part.schema], part.slots * longest)
        if len(lengths) == 1 and longest <= LONGEST_ARRAY:
            may_be_dice = not by_seat and "*" not in path and longest in DICE_COUNTS and _are_faces(items)
            return _handful(array, items) if may_be_dice else array
        tokens = len(set(map(repr, items)))
        has_order = tokens <= FEW_TOKENS or _order_varies(lists)
        if longest * tokens <= MOST_PLACED_INPUTS and has_order:
            if isinstance(items[0], int):  # a zero must differ from a missing item
                array = Reading(["array", longest, False, _token(items).schema], [CATEGORY] * longest)
            return several([array, _bag(items) or NOTHING]) if tokens > 3 else array
        if not (bag := _bag(items)):
            return _length(values)
        ends = Reading(["ends", (token := _token(items)).schema], token.slots * 2)
        return several([bag, _length(values), ends if has_order and tokens <= MOST_END_TOKENS else NOTHING])


def _thinned(values: Sequence[Any], most: int) -> Sequence[Any]:
    """A random choice, in order. Every nth value might come from the same column of a board each time."""
    if len(values) <= most:
        return values
    return [values[index] for index in sorted(Random(0).sample(range(len(values)), most))]


def readable_fields(value: object) -> Sequence[str]:
    """Of the kit's dice only the faces count, and a seed never does."""
    if isinstance(value, Dice):
        return ("faces", "thrown")
    names: Sequence[str] = field_names(type(value))  # type: ignore[arg-type]
    if not names and not hasattr(value, "__iter__"):
        names = list(getattr(value, "__dict__", None) or getattr(value, "__slots__", ()))
    return [name for name in names if "seed" not in name.lower() and not name.startswith("__")]


def several(parts: Iterable[Reading]) -> Reading:
    kept = [part for part in parts if part.slots]
    if len(kept) == 1:
        return kept[0]
    return Reading(
        ["several", *(part.schema for part in kept)], [slot for part in kept for slot in part.slots]
    )


def _token(values: Sequence[Any]) -> Reading:
    """The commonest value comes first."""
    tokens = [token for token, _ in Counter(map(repr, values)).most_common(MOST_TOKENS)]
    return Reading(["token", tokens], [CATEGORY])


def _length(values: Sequence[Any]) -> Reading:
    return Reading(["length"], [Slot("number", min(255, max(len(items_of(value)) for value in values)))])


def _bag(items: Sequence[Any]) -> Reading | None:
    """None if there are too many different items, or if they are long, as whole tricks are."""
    tokens = {repr(item): item for item in items}
    if not 0 < len(tokens) <= MOST_BAG_TOKENS or max(map(len, tokens)) > 60:
        return None
    places = {token: [place] for place, token in enumerate(sorted(tokens))}
    letters: dict[tuple[int, str], int] = {}
    for token in places:
        if len(tokens) > FEW_TOKENS and isinstance(item := tokens[token], str) and 1 < len(item) <= 3:
            places[token] += [letters.setdefault(key, len(tokens) + len(letters)) for key in enumerate(item)]
    return Reading(["bag", places], [Slot("count")] * (len(tokens) + len(letters)))


def _are_faces(items: Sequence[Any]) -> bool:
    """Whether they are a few values of which none is rare, as a die's are."""
    counts = Counter(map(repr, items)).values()
    return len(counts) in DICE_SIDES and 2 * min(counts) > max(counts)


def _handful(array: Reading, items: Sequence[Any]) -> Reading:
    """Dice are counted by their faces too, since their order seldom matters."""
    schema, slots = several([array, _bag(items) or NOTHING])
    return Reading(schema, [slot._replace(may_be_dice=True) for slot in slots])


def _looks_random(numbers: Sequence[int]) -> bool:
    """About half of the bits of a seed or a hash are always set. A bitboard is often nearly empty."""
    width, counts = max(numbers).bit_length(), sorted(number.bit_count() for number in numbers)
    return counts[len(counts) // 20] > width / 4 and 0.4 < fmean(counts) / width < 0.6


def _turns_by_itself(lists: Sequence[Sequence[Any]]) -> bool:
    """Whether the rules keep the mover's part first, so that the parts change places as the turn passes."""
    pairs = [(old, new) for old, new in pairwise(lists) if old[0] != old[1] and old != new]
    return (
        sum(old[1] == new[0] for old, new in pairs)
        > sum(old[0] == new[0] for old, new in pairs) + len(pairs) / 5
    )


def _order_varies(lists: Sequence[Sequence[Any]]) -> bool:
    """False for a sorted hand, in which the first and last cards say nothing new."""
    pairs = {(repr(own[0]), repr(own[-1])) for own in lists if len(own) > 1}
    return sum(one != other and (other, one) in pairs for one, other in pairs) > len(pairs) / 50
