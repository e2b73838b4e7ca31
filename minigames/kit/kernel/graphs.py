"""A board by numbers, and the bitboards over it. A bitboard is a vector of words."""

from collections.abc import Iterable
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, u64

BITS: Final = 62
"""The cells in one word. With the top bits spare, nothing overflows, so compiled and interpreted code agree."""
MODULUS: Final = 67
"""The 62 powers of two leave different remainders by this prime, which finds a word's lowest bit."""
HASH_PRIME: Final = 2_199_023_255_531


@final
class Graph:
    """A board's cells and edges, by number."""

    def __init__(
        self, names: list[str], neighbours: list[list[int]], steps: dict[str, list[int]], diagram: str
    ) -> None:
        """`steps` has each cell's next cell, or -1, for each direction. A direction follows its opposite."""
        self.arguments: Final = (names, neighbours, steps, diagram)
        self.names: Final = names
        self.diagram: Final = diagram
        self.numbers: Final = {name: number for number, name in enumerate(names)}
        self.size: Final[i64] = len(names)
        self.words: Final[i64] = (len(names) + BITS - 1) // BITS
        self.directions: Final[i64] = len(steps)
        self.direction_numbers: Final = {name: number for number, name in enumerate(steps)}
        self.steps: Final = vec[i64]([cell for cells in steps.values() for cell in cells])
        adjacent, everything = zeros(self.size * self.words), zeros(self.words)
        masks: dict[tuple[int, int, int, int], int] = {}
        for cell in range(self.size):
            everything[cell // BITS] |= bit(cell)
            for other in neighbours[cell]:
                adjacent[cell * self.words + other // BITS] |= bit(other)
                left = other % BITS - cell % BITS
                shift = (int(cell // BITS), other // BITS, int(max(left, 0)), int(max(-left, 0)))
                masks[shift] = masks.get(shift, 0) | int(bit(cell))
        bit_numbers = zeros(MODULUS)
        for number in range(i64(BITS)):
            bit_numbers[bit(number) % MODULUS] = number
        self.adjacent: Final = adjacent
        # Edges of one length are crossed together. Each five are a word, the word reached, two shifts and a mask.
        self.shifts: Final = vec[i64]([part for shift, mask in masks.items() for part in [*shift, mask]])
        self.everything: Final = everything
        self.bit_numbers: Final = bit_numbers

    def __reduce__(self) -> tuple[object, ...]:
        return Graph, self.arguments

    def number(self, cell: str) -> i64:
        return self.numbers[cell]

    def ways(self, directions: Iterable[str]) -> vec[i64]:
        """Where each direction's part of `steps` starts."""
        return vec[i64]([self.direction_numbers[name] * self.size for name in directions])

    def lowest(self, word: i64, bits: i64) -> i64:
        """The first cell among some bits of a word."""
        return word * BITS + self.bit_numbers[i64(u64(bits & -bits) % MODULUS)]

    def flood(self, start: i64, within: vec[i64], offset: i64, group: vec[i64], border: vec[i64]) -> None:
        """Add to `group` the cells that `start` reaches through `within[offset:]`, and to `border` their neighbours."""
        words, adjacent, cell = self.words, self.adjacent, start
        while cell >= 0:
            group[cell // BITS] |= bit(cell)
            first, cell = cell * words, i64(-1)
            for word in range(words):
                near = border[word] | adjacent[first + word]
                border[word] = near
                waiting = near & within[offset + word] & ~group[word]
                if waiting:
                    cell = self.lowest(word, waiting)


def zeros(count: i64) -> vec[i64]:
    return vec[i64]([0] * count)


def bit(cell: i64) -> i64:
    return i64(1) << i64(u64(cell) % BITS)


def count_bits(bits: i64) -> i64:
    bits -= bits >> 1 & 0x1555555555555555
    bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333)
    bits = (bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0F
    bits += bits >> 8
    bits += bits >> 16
    return (bits + (bits >> 32)) & 0x7F


def hash_of(words: vec[i64]) -> i64:
    """Zeros at the end make no difference."""
    total: i64 = 0
    for place in range(len(words) - 1, i64(-1), -1):
        total = (total * 1_000_003 + words[place] % HASH_PRIME) % HASH_PRIME
    return total


def same_words(one: vec[i64], other: vec[i64]) -> bool:
    """Zeros at the end make no difference."""
    for place in range(i64(max(len(one), len(other)))):
        if (one[place] if place < len(one) else i64(0)) != (other[place] if place < len(other) else i64(0)):
            return False
    return True
