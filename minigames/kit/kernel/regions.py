"""Sets of cells."""

from collections.abc import Iterable, Iterator
from typing import Any, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from .graphs import BITS, Graph, bit, count_bits, hash_of, same_words, zeros


@final
class Region:
    """An immutable set of one board's cells, which iterates in the board's order.

    It has `&`, `|`, `-`, `in` and `len`. `Board.region` makes one.
    """

    def __init__(self, _graph: Graph, _bits: vec[i64]) -> None:
        self._graph: Final = _graph
        self._bits: Final = _bits

    def names(self) -> list[str]:
        """The cells, as a new list."""
        graph = self._graph
        every: list[Any] = graph.names  # as Any, so that no name's type is checked again
        names = []
        for word in range(graph.words):
            bits = self._bits[word]
            while bits:
                names.append(every[graph.lowest(word, bits)])
                bits &= bits - 1
        return names

    def neighbours(self) -> "Region":
        """Every cell that is next to one of these, whether or not it is one of them itself."""
        graph = self._graph
        bits, shifts, near = self._bits, graph.shifts, zeros(graph.words)
        for entry in range(i64(len(shifts)) // 5):
            at = 5 * entry
            near[shifts[at + 1]] |= (bits[shifts[at]] & shifts[at + 4]) << shifts[at + 2] >> shifts[at + 3]
        return Region(graph, near)

    def flood(self, start: "Region") -> "Region":
        """Those of these cells that a path through them joins to a cell of `start`, or to a neighbour of one."""
        graph = self._graph
        seeds, group, border = (start | start.neighbours())._bits, zeros(graph.words), zeros(graph.words)
        for word in range(graph.words):
            while waiting := seeds[word] & self._bits[word] & ~group[word]:
                graph.flood(graph.lowest(word, waiting), self._bits, 0, group, border)
        return Region(graph, group)

    def groups(self) -> "list[Region]":
        """Its connected parts."""
        graph, left, groups = self._graph, self._bits[:], []
        for word in range(graph.words):
            while left[word]:
                group = zeros(graph.words)
                graph.flood(graph.lowest(word, left[word]), left, 0, group, zeros(graph.words))
                for other in range(graph.words):
                    left[other] &= ~group[other]
                groups.append(Region(graph, group))
        return groups

    def __and__(self, other: "Region") -> "Region":
        bits = self._bits[:]
        for word in range(i64(len(bits))):
            bits[word] &= other._bits[word]
        return Region(self._graph, bits)

    def __or__(self, other: "Region") -> "Region":
        bits = self._bits[:]
        for word in range(i64(len(bits))):
            bits[word] |= other._bits[word]
        return Region(self._graph, bits)

    def __sub__(self, other: "Region") -> "Region":
        bits = self._bits[:]
        for word in range(i64(len(bits))):
            bits[word] &= ~other._bits[word]
        return Region(self._graph, bits)

    def __contains__(self, cell: object) -> bool:
        if not isinstance(cell, str) or cell not in self._graph.numbers:
            return False
        number = self._graph.number(cell)
        return self._bits[number // BITS] & bit(number) != 0

    def __iter__(self) -> Iterator[str]:
        return iter(self.names())

    def __len__(self) -> int:
        total: i64 = 0
        for bits in self._bits:
            total += count_bits(bits)
        return total

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Region) and same_words(self._bits, other._bits)

    def __hash__(self) -> int:
        return hash_of(self._bits)

    def __reduce__(self) -> tuple[object, ...]:
        return region_of, (self._graph, self.names())

    def __deepcopy__(self, memo: object) -> "Region":
        return self

    def __repr__(self) -> str:
        return f"Region({' '.join(self.names())!r})"


def region_of(graph: Graph, cells: Iterable[str]) -> Region:
    if isinstance(cells, Region):
        return cells
    bits = zeros(graph.words)
    for name in cells:
        cell = graph.number(name)
        bits[cell // BITS] |= bit(cell)
    return Region(graph, bits)
