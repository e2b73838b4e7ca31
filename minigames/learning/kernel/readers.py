"""Readers turn the parts of a state into a row of bytes, always of the same width.

A reader is built from a schema, which is plain JSON. It writes into a row that holds zeros, and it leaves them there
for a value of a kind that the schema does not expect.
"""

from typing import Any, Final

from librt.strings import BytesWriter
from mypy_extensions import i64, u8

WIDEST_ROW: Final = 20_000
MOST_REMEMBERED: Final = 100_000


class Reader:
    width: i64 = 0

    def write(self, value: Any, seat: i64, row: BytesWriter, at: i64) -> None:
        """Write `value`, as `seat` sees it, from index `at` of the row."""


class Number(Reader):
    """A number, in steps from the lowest. With a step of 0 it is a power of two, and is written as its exponent."""

    def __init__(self, lowest: float, step: float) -> None:
        self.width, self.lowest, self.step = 1, lowest, step
        self.is_plain = lowest == 0 and step == 1

    def write(self, value: Any, seat: i64, row: BytesWriter, at: i64) -> None:
        if isinstance(value, int):
            if self.is_plain and 0 <= value <= 255:
                row[at] = u8(value)
            elif self.step:
                row[at] = self._steps(float(min(max(value, -(1 << 60)), 1 << 60)))
            else:
                row[at] = u8(min(value.bit_length(), 255))
        elif isinstance(value, float) and self.step:
            row[at] = self._steps(value)

    def _steps(self, value: float) -> u8:
        steps = (value - self.lowest) / self.step + 0.5
        return u8(255) if steps >= 255 else u8(int(steps)) if steps > 0 else u8(0)


class Seat(Reader):
    """A seat, counted round the table from the one that is looking."""

    def __init__(self, seats: i64) -> None:
        self.width, self.seats = 1, seats

    def write(self, value: Any, seat: i64, row: BytesWriter, at: i64) -> None:
        if isinstance(value, int) and 0 <= value < self.seats:
            row[at] = u8(1 + (i64(value) + self.seats - seat) % self.seats)


class Bits(Reader):
    """A set of cells that is kept as the bits of a number."""

    def __init__(self, width: i64) -> None:
        self.width = width

    def write(self, value: Any, seat: i64, row: BytesWriter, at: i64) -> None:
        if isinstance(value, int):
            size = int(self.width + 7) // 8
            packed = (value & (1 << 8 * size) - 1).to_bytes(size, "little")
            for bit in range(self.width):
                row[at + bit] = u8(i64(packed[bit >> 3]) >> (bit & 7) & 1)


class Vocabulary:
    """Finds a value by its `repr`, which is how a schema names it, and remembers the answer."""

    def __init__(self, numbers: dict[str, i64]) -> None:
        self.numbers = numbers
        self.remembered: dict[Any, i64] = {}

    def number(self, value: Any) -> i64:
        """It is -1 for a value that is not listed."""
        try:
            return self.remembered[value]
        except KeyError:
            number = self.numbers.get(repr(value), -1)
            if len(self.remembered) < MOST_REMEMBERED:
                self.remembered[value] = number
            return number
        except TypeError:  # it cannot be hashed
            return self.numbers.get(repr(value), -1)


class Token(Reader):
    """One of a few values."""

    def __init__(self, tokens: list[str]) -> None:
        self.width = 1
        self.vocabulary = Vocabulary({token: i64(index) for index, token in enumerate(tokens[:255])})

    def write(self, value: Any, seat: i64, row: BytesWriter, at: i64) -> None:
        row[at] = u8(self.vocabulary.number(value) + 1)


class Point(Reader):
    """Where a lone piece stands, with a byte for each place."""

    def __init__(self, tokens: list[str]) -> None:
        self.width = len(tokens)
        self.vocabulary = Vocabulary({token: i64(index) for index, token in enumerate(tokens)})

    def write(self, value: Any, seat: i64, row: BytesWriter, at: i64) -> None:
        number = self.vocabulary.number(value)
        if number >= 0:
            row[at + number] = 1


class Zero(Reader):
    """It stands for a kind of piece in the cells that never hold one."""

    def __init__(self) -> None:
        self.width = 1


class Bag(Reader):
    """How often each token is in a collection. A token may count in several places, as a card does in its suit."""

    def __init__(self, places: dict[str, list[int]]) -> None:
        self.vocabulary = Vocabulary({token: i64(index) for index, token in enumerate(places)})
        self.places = list(places.values())
        every = [place for own in self.places for place in own]
        if min(every) < 0:
            raise ValueError("a bag has a negative place")
        self.width = max(every) + 1

    def write(self, value: Any, seat: i64, row: BytesWriter, at: i64) -> None:
        for item in items_of(value):
            number = self.vocabulary.number(item)
            if number >= 0:
                for place in self.places[number]:
                    if row[at + place] < 255:
                        row[at + place] += 1


class Length(Reader):
    def __init__(self) -> None:
        self.width = 1

    def write(self, value: Any, seat: i64, row: BytesWriter, at: i64) -> None:
        row[at] = u8(min(len(items_of(value)), 255))


class Ends(Reader):
    """The first and the last item of a sequence, either of which may be the top of a pile."""

    def __init__(self, part: Reader) -> None:
        self.width, self.part = 2 * part.width, part

    def write(self, value: Any, seat: i64, row: BytesWriter, at: i64) -> None:
        if items := items_of(value):
            self.part.write(items[0], seat, row, at)
            self.part.write(items[-1], seat, row, at + self.part.width)


class Codes(Reader):
    """The kit's `Pieces`."""

    def __init__(self, width: i64) -> None:
        self.width = width

    def write(self, value: Any, seat: i64, row: BytesWriter, at: i64) -> None:
        codes: bytes = value.codes() if hasattr(value, "codes") else b""
        for cell in range(min(self.width, i64(len(codes)))):
            row[at + cell] = u8(codes[cell])


class Several(Reader):
    """Several readers of one value."""

    def __init__(self, parts: list[Reader]) -> None:
        self.parts = parts
        self.width = sum([int(part.width) for part in parts])

    def write(self, value: Any, seat: i64, row: BytesWriter, at: i64) -> None:
        for part in self.parts:
            part.write(value, seat, row, at)
            at += part.width


class Field(Reader):
    def __init__(self, name: str, part: Reader) -> None:
        if not name.isidentifier() or name.startswith("__"):
            raise ValueError(f"{name!r} is not the name of a field")
        self.width, self.name, self.part = part.width, name, part

    def write(self, value: Any, seat: i64, row: BytesWriter, at: i64) -> None:
        self.part.write(getattr(value, self.name, None), seat, row, at)


class Item(Reader):
    """One item of a sequence whose items are of different kinds."""

    def __init__(self, index: i64, part: Reader) -> None:
        self.width, self.index, self.part = part.width, index, part

    def write(self, value: Any, seat: i64, row: BytesWriter, at: i64) -> None:
        items = items_of(value)
        if 0 <= self.index < len(items):
            self.part.write(items[self.index], seat, row, at)


class Items(Reader):
    """Some items of a sequence, as a sequence of their own."""

    def __init__(self, indexes: list[int], part: Reader) -> None:
        self.width, self.indexes, self.part = part.width, indexes, part

    def write(self, value: Any, seat: i64, row: BytesWriter, at: i64) -> None:
        items = items_of(value)
        self.part.write(
            tuple([items[index] for index in self.indexes if 0 <= index < len(items)]), seat, row, at
        )


class Array(Reader):
    """The first items of a sequence, which are all of one kind. With `by_seat`, it starts at the looking seat's."""

    def __init__(self, count: int, by_seat: bool, part: Reader) -> None:
        self.width, self.count = count * int(part.width), i64(count)
        self.by_seat, self.part = by_seat, part

    def write(self, value: Any, seat: i64, row: BytesWriter, at: i64) -> None:
        items, part = items_of(value), self.part
        length = i64(len(items))
        for index in range(min(self.count, length)):
            part.write(items[(index + seat) % length if self.by_seat else index], seat, row, at)
            at += part.width


class CardTable:
    """The kit's `Cards`, sorted by whose they are."""

    def __init__(self, cards: Any) -> None:
        seats: int = cards.layout.seats
        piles: tuple[Any, ...] = cards.piles
        places: tuple[Any, ...] = cards.layout.places
        zones: list[list[Any]] = [[] for _ in range(seats)]
        shared: list[Any] = []
        for index in range(seats, len(places)):
            if isinstance(places[index], str):
                shared.append(piles[index])
            else:
                zones[places[index][1]].append(piles[index])
        taken: list[tuple[Any, ...]] = [()] * seats
        for trick in cards.tricks:
            taken[trick[2]] += trick[1]
        self.hands, self.zones, self.piles = (
            piles[:seats],
            tuple([tuple(own) for own in zones]),
            tuple(shared),
        )
        self.taken = tuple([frozenset(own) for own in taken])
        self.played, self.trick = frozenset(cards.played), cards.trick
        self.voids, self.leader, self.trump = cards.voids, cards.leader, cards.trump


class Cards(Reader):
    def __init__(self, part: Reader) -> None:
        self.width, self.part = part.width, part

    def write(self, value: Any, seat: i64, row: BytesWriter, at: i64) -> None:
        if hasattr(value, "tricks"):
            self.part.write(CardTable(value), seat, row, at)


def items_of(value: Any) -> tuple[Any, ...]:
    """A mapping's items are its pairs. What is no collection has none."""
    if isinstance(value, tuple):
        return value
    if isinstance(value, str):
        return tuple(value)
    if hasattr(value, "items"):
        return tuple(value.items())
    return tuple(value) if hasattr(value, "__iter__") else ()


def reader_from(schema: list[Any]) -> Reader:
    """A schema is a list of a reader's kind and its arguments. A malformed one raises an ordinary exception."""
    reader = _reader_from(schema[0], schema[1:])
    if not 0 <= reader.width <= WIDEST_ROW:
        raise ValueError(f"a state may give at most {WIDEST_ROW:,} values")
    return reader


def _reader_from(kind: str, given: list[Any]) -> Reader:
    if kind == "number":
        return Number(float(given[0]), float(given[1]))
    if kind == "seat":
        return Seat(given[0])
    if kind == "bits":
        return Bits(given[0])
    if kind == "token":
        return Token(given[0])
    if kind == "point":
        return Point(given[0])
    if kind == "zero":
        return Zero()
    if kind == "bag":
        return Bag(given[0])
    if kind == "length":
        return Length()
    if kind == "ends":
        return Ends(reader_from(given[0]))
    if kind == "codes":
        return Codes(given[0])
    if kind == "cards":
        return Cards(reader_from(given[0]))
    if kind == "several":
        return Several([reader_from(part) for part in given])
    if kind == "field":
        return Field(given[0], reader_from(given[1]))
    if kind == "item":
        return Item(given[0], reader_from(given[1]))
    if kind == "items":
        return Items(given[0], reader_from(given[1]))
    if kind == "array":
        return Array(given[0], given[1], reader_from(given[2]))
    raise ValueError(f"{kind!r} is not a kind of reader")


class Encoder:
    """Writes rows: the looking seat, then the state, then the author's features."""

    def __init__(
        self, state_schema: list[Any], feature_schema: list[Any], observe: Any, features: Any
    ) -> None:
        """`observe` and `features` are the rules' methods, or None where they make no difference."""
        self.state, self.extra = reader_from(state_schema), reader_from(feature_schema)
        self.observe, self.features = observe, features
        self.width: i64 = 1 + self.state.width + self.extra.width
        self.blank = bytes(int(self.width))

    def append(self, rows: BytesWriter, state: Any, seat: i64) -> None:
        at = i64(len(rows))
        rows.write(self.blank)
        rows[at] = u8(seat)
        if self.observe is not None:
            state = self.observe(state, seat)
        self.state.write(state, seat, rows, at + 1)
        if self.features is not None:
            self.extra.write(self.features(state, seat), seat, rows, at + 1 + self.state.width)

    def row(self, state: Any, seat: i64) -> bytes:
        rows = BytesWriter()
        self.append(rows, state, seat)
        return rows.getvalue()
