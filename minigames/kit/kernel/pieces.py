"""Sets of cells, and the pieces that stand on them, as bitboards over any graph.

It is one module, so that no process can ever mix a compiled part with an interpreted one.
"""

from collections.abc import Iterable, Iterator
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

BITS: Final = 62
"""The cells in one word. With the top bits spare, nothing overflows, so compiled and interpreted code agree."""
MODULUS: Final = 67
"""The 62 powers of two leave different remainders by this prime, which finds a word's lowest bit."""
HASH_PRIME: Final = 2_199_023_255_531
MOST_PIECES: Final = 255
SYMBOLS: Final = ".XO23456789abcdefghijklmnopqrstuvwxyz"


@final
class Graph:
    """A board's cells and edges, by number."""

    def __init__(
        self, names: list[str], neighbours: list[list[int]], steps: list[list[int]], diagram: str
    ) -> None:
        """`steps` has each cell's next cell, or -1, for each direction. A direction follows its opposite."""
        self.arguments: Final = (names, neighbours, steps, diagram)
        self.names: Final = names
        self.diagram: Final = diagram
        self.numbers: Final = {name: number for number, name in enumerate(names)}
        self.size: Final[i64] = len(names)
        self.words: Final[i64] = (len(names) + BITS - 1) // BITS
        self.directions: Final[i64] = len(steps)
        self.steps: Final = vec[i64]([cell for direction in steps for cell in direction])
        adjacent, everything = zeros(self.size * self.words), zeros(self.words)
        for cell in range(self.size):
            everything[cell // BITS] |= bit(cell)
            for other in neighbours[cell]:
                adjacent[cell * self.words + other // BITS] |= bit(other)
        bit_numbers = zeros(MODULUS)
        for number in range(i64(BITS)):
            bit_numbers[bit(number) % MODULUS] = number
        self.adjacent: Final = adjacent
        self.everything: Final = everything
        self.bit_numbers: Final = bit_numbers

    def __reduce__(self) -> tuple[object, ...]:
        return Graph, self.arguments

    def number(self, cell: str) -> i64:
        return self.numbers[cell]

    def lowest(self, word: i64, bits: i64) -> i64:
        """The first cell among some bits of a word."""
        return word * BITS + self.bit_numbers[(bits & -bits) % MODULUS]

    def bits_of(self, cells: Iterable[str]) -> vec[i64]:
        if isinstance(cells, Region):
            return cells._bits
        bits = zeros(self.words)
        for name in cells:
            cell = self.number(name)
            bits[cell // BITS] |= bit(cell)
        return bits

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
    return i64(1) << cell % BITS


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
    for place in range(max(len(one), len(other))):
        if (one[place] if place < len(one) else 0) != (other[place] if place < len(other) else 0):
            return False
    return True


def region_of(graph: Graph, cells: Iterable[str]) -> "Region":
    return Region(graph, graph.bits_of(cells))


def pieces_of(graph: Graph, codes: bytes) -> "Pieces":
    """The opposite of `Pieces.codes`."""
    if len(codes) != graph.size:
        raise ValueError(f"the board has {graph.size} cells, and not {len(codes)}")
    planes = zeros(graph.words * (max(2, max(codes)) + 1))
    for cell in range(graph.size):
        planes[codes[cell] * graph.words + cell // BITS] |= bit(cell)
    return Pieces(graph, planes)


@final
@mypyc_attr(acyclic=True)
class Region:
    """An immutable set of one board's cells, which iterates in the board's order.

    It has `&`, `|`, `-`, `in` and `len`. `Board.region` makes one.
    """

    def __init__(self, _graph: Graph, _bits: vec[i64]) -> None:
        self._graph: Final = _graph
        self._bits: Final = _bits

    def names(self) -> list[str]:
        """The cells, as a new list."""
        graph, names = self._graph, []
        for word in range(graph.words):
            bits = self._bits[word]
            while bits:
                names.append(graph.names[graph.lowest(word, bits)])
                bits &= bits - 1
        return names

    def neighbours(self) -> "Region":
        """Every cell that is next to one of these, whether or not it is one of them itself."""
        graph = self._graph
        words, adjacent, near = graph.words, graph.adjacent, zeros(graph.words)
        for word in range(words):
            bits = self._bits[word]
            while bits:
                first = graph.lowest(word, bits) * words
                for other in range(words):
                    near[other] |= adjacent[first + other]
                bits &= bits - 1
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
        for word in range(len(bits)):
            bits[word] &= other._bits[word]
        return Region(self._graph, bits)

    def __or__(self, other: "Region") -> "Region":
        bits = self._bits[:]
        for word in range(len(bits)):
            bits[word] |= other._bits[word]
        return Region(self._graph, bits)

    def __sub__(self, other: "Region") -> "Region":
        bits = self._bits[:]
        for word in range(len(bits)):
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


@final
@mypyc_attr(acyclic=True)
class Pieces:
    """What stands on each cell of a board: an immutable value, which `Board.pieces` makes.

    A piece is a number from 0 to 254. A seat's ordinary piece is the seat's own number, and each further kind adds
    the number of seats. `pieces[cell]` is None for an empty cell.
    """

    def __init__(self, _graph: Graph, _planes: vec[i64]) -> None:
        self._graph: Final = _graph
        self._planes: Final = _planes  # a bitboard of the empty cells, and then one for each piece

    @property
    def empty(self) -> Region:
        """The cells that have no piece."""
        return Region(self._graph, self._planes[: self._graph.words])

    @property
    def occupied(self) -> Region:
        """The cells that have a piece."""
        return Region(self._graph, self._graph.everything) - self.empty

    def of(self, piece: i64) -> Region:
        """The cells that have this piece."""
        words, offset = self._graph.words, self._offset(piece)
        return Region(self._graph, self._planes[offset : offset + words] if offset else zeros(words))

    def place(self, cells: str | Iterable[str], piece: i64) -> "Pieces":
        """With `piece` on one cell or several, in place of whatever stood there."""
        if not 0 <= piece < MOST_PIECES:
            raise ValueError(f"a piece is a number from 0 to {MOST_PIECES - 1}, and not {piece}")
        return self._with(cells, piece + 1)

    def remove(self, cells: str | Iterable[str]) -> "Pieces":
        """With nothing on one cell or several."""
        return self._with(cells, 0)

    def move(self, source: str, target: str) -> "Pieces":
        """With what stands on `source` moved to `target`, in place of whatever stood there."""
        return self._with(source, 0)._with(target, self._code(self._graph.number(source)))

    def group(self, cell: str) -> Region:
        """The cell, and all that are joined to it by neighbours with the same piece, or with none if it has none."""
        graph = self._graph
        start, group = graph.number(cell), zeros(graph.words)
        graph.flood(start, self._planes, self._code(start) * graph.words, group, zeros(graph.words))
        return Region(graph, group)

    def connects(self, cell: str, regions: tuple[Region, ...]) -> bool:
        """Whether the cell's group has a cell in every one of `regions`."""
        group = self.group(cell)._bits
        for region in regions:
            shared: i64 = 0
            for word in range(len(group)):
                shared |= group[word] & region._bits[word]
            if not shared:
                return False
        return True

    def liberties(self, piece: i64, fewest: i64 = 1, most: i64 = 1_000_000) -> Region:
        """The empty cells next to those groups of `piece` that have from `fewest` to `most` such cells."""
        graph, planes, offset = self._graph, self._planes, self._offset(piece)
        words = graph.words
        found, seen, border = zeros(words), zeros(words), zeros(words)
        for word in range(words if offset else 0):
            while waiting := planes[offset + word] & ~seen[word]:
                graph.flood(graph.lowest(word, waiting), planes, offset, seen, border)
                count: i64 = 0
                for other in range(words):
                    count += count_bits(border[other] & planes[other])
                for other in range(words):
                    if fewest <= count <= most:
                        found[other] |= border[other] & planes[other]
                    border[other] = 0
        return Region(graph, found)

    def surrounded(self, piece: i64, beside: str) -> Region:
        """The groups of `piece` that are next to the cell `beside`, and next to no empty cell."""
        graph, planes, offset = self._graph, self._planes, self._offset(piece)
        words, first = graph.words, graph.number(beside) * graph.words
        found, seen, border = zeros(words), zeros(words), zeros(words)
        for word in range(words if offset else 0):
            while waiting := graph.adjacent[first + word] & planes[offset + word] & ~seen[word]:
                start = graph.lowest(word, waiting)
                graph.flood(start, planes, offset, seen, border)
                free: i64 = 0
                for other in range(words):
                    free |= border[other] & planes[other]
                    border[other] = 0
                if not free:
                    graph.flood(start, planes, offset, found, zeros(words))
        return Region(graph, found)

    def runs(self, cell: str, piece: i64) -> list[tuple[list[str], int | None]]:
        """Each unbroken row of `piece` that leads away from `cell`, and the piece just beyond it, if there is one."""
        graph, offset = self._graph, self._offset(piece)
        start = graph.number(cell)
        runs: list[tuple[list[str], int | None]] = []
        for direction in range(graph.directions if offset else 0):
            at = graph.steps[direction * graph.size + start]
            if self._has(offset, at):
                run = []
                while at != start and self._has(offset, at):
                    run.append(graph.names[at])
                    at = graph.steps[direction * graph.size + at]
                runs.append((run, self._piece(at) if at >= 0 else None))
        return runs

    def line(self, cell: str) -> Region:
        """The longest straight, unbroken line through `cell` of the piece that stands there."""
        graph = self._graph
        start, longest = graph.number(cell), region_of(graph, (cell,))
        offset = self._code(start) * graph.words
        for axis in range(graph.directions // 2):
            bits = zeros(graph.words)
            bits[start // BITS] = bit(start)
            for direction in range(2 * axis, 2 * axis + 2):
                at = graph.steps[direction * graph.size + start]
                while at != start and self._has(offset, at):
                    bits[at // BITS] |= bit(at)
                    at = graph.steps[direction * graph.size + at]
            line = Region(graph, bits)
            if len(line) > len(longest):
                longest = line
        return longest

    def one_short_of(self, others: "tuple[Pieces, ...]", piece: i64) -> Region:
        """The cells where one more `piece` would make that piece stand exactly as it does in one of `others`.

        Only there can placing it repeat one of them, so a rule against repetition need try no other cell.
        """
        graph, own = self._graph, self.of(piece)._bits
        words, found = graph.words, zeros(graph.words)
        for other in others:
            offset, extra = other._offset(piece), i64(-1)
            for word in range(words if offset else 0):
                differing = other._planes[offset + word] ^ own[word]
                if differing:
                    if extra >= 0 or differing & (own[word] | differing - 1):
                        extra = -1
                        break
                    extra = graph.lowest(word, differing)
            if extra >= 0:
                found[extra // BITS] |= bit(extra)
        return Region(graph, found)

    def codes(self) -> bytes:
        """A byte for each of `Board.cells`: 0 if it is empty, or else its piece plus 1."""
        return bytes([self._code(cell) for cell in range(self._graph.size)])

    def _offset(self, piece: i64) -> i64:
        """Where the piece's bitboard starts, or 0 if it has none."""
        offset = (piece + 1) * self._graph.words
        return offset if 0 < offset < len(self._planes) else i64(0)

    def _has(self, offset: i64, cell: i64) -> bool:
        return cell >= 0 and self._planes[offset + cell // BITS] & bit(cell) != 0

    def _code(self, cell: i64) -> i64:
        code: i64 = 0
        while not self._has(code * self._graph.words, cell):
            code += 1
        return code

    def _piece(self, cell: i64) -> int | None:
        code = self._code(cell)
        return int(code - 1) if code else None

    def _with(self, cells: str | Iterable[str], code: i64) -> "Pieces":
        graph = self._graph
        words = graph.words
        planes = zeros(max(len(self._planes), (code + 1) * words))
        for place in range(len(self._planes)):
            planes[place] = self._planes[place]
        if isinstance(cells, str):
            cell = graph.number(cells)
            planes[self._code(cell) * words + cell // BITS] ^= bit(cell)
            planes[code * words + cell // BITS] |= bit(cell)
        else:
            bits = graph.bits_of(cells)
            for word in range(words):
                place = word
                while place < len(planes):
                    planes[place] &= ~bits[word]
                    place += words
                planes[code * words + word] |= bits[word]
        return Pieces(graph, planes)

    def __getitem__(self, cell: str) -> int | None:
        return self._piece(self._graph.number(cell))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Pieces) and same_words(self._planes, other._planes)

    def __hash__(self) -> int:
        return hash_of(self._planes)

    def __reduce__(self) -> tuple[object, ...]:
        return pieces_of, (self._graph, self.codes())

    def __deepcopy__(self, memo: object) -> "Pieces":
        return self

    def __str__(self) -> str:
        symbols = [SYMBOLS[code] if code < len(SYMBOLS) else "?" for code in self.codes()]
        return self._graph.diagram.format(*symbols)

    def __repr__(self) -> str:
        pieces = sorted({code - 1 for code in self.codes() if code})
        return f"Pieces({ {piece: ' '.join(self.of(piece).names()) for piece in pieces}!r})"
