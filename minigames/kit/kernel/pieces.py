"""The pieces on a board."""

from collections.abc import Iterable
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from .graphs import BITS, Graph, bit, count_bits, hash_of, same_words, zeros
from .regions import Region, region_of

MOST_PIECES: Final = 255
SYMBOLS: Final = ".XO23456789abcdefghijklmnopqrstuvwxyz"


def pieces_of(graph: Graph, codes: bytes) -> "Pieces":
    """The opposite of `Pieces.codes`."""
    if len(codes) != graph.size:
        raise ValueError(f"the board has {graph.size} cells, and not {len(codes)}")
    highest: i64 = 2
    for cell in range(graph.size):
        highest = max(highest, i64(codes[cell]))
    planes = zeros(graph.words * (highest + 1))
    for cell in range(graph.size):
        planes[i64(codes[cell]) * graph.words + cell // BITS] |= bit(cell)
    return Pieces(graph, planes)


@final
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
            for word in range(i64(len(group))):
                shared |= group[word] & region._bits[word]
            if not shared:
                return False
        return True

    def liberties(
        self, piece: i64, fewest: i64 = 1, most: i64 = 1_000_000, among: Region | None = None
    ) -> Region:
        """The empty cells next to those groups of `piece` that have from `fewest` to `most` such cells.

        With `among`, only those cells are wanted, and the groups away from them cost no time.
        """
        graph, planes, offset = self._graph, self._planes, self._offset(piece)
        words = graph.words
        found, seen, border = zeros(words), zeros(words), zeros(words)
        wanted = graph.everything if among is None else among._bits
        near = wanted if among is None else among.neighbours()._bits
        for word in range(words if offset else i64(0)):
            while waiting := near[word] & planes[offset + word] & ~seen[word]:
                graph.flood(graph.lowest(word, waiting), planes, offset, seen, border)
                count: i64 = 0
                for other in range(words):
                    count += count_bits(border[other] & planes[other])
                for other in range(words):
                    if fewest <= count <= most:
                        found[other] |= border[other] & planes[other] & wanted[other]
                    border[other] = 0
        return Region(graph, found)

    def surrounded(self, piece: i64, beside: str) -> Region:
        """The groups of `piece` that are next to the cell `beside`, and next to no empty cell."""
        graph, planes, offset = self._graph, self._planes, self._offset(piece)
        words, first = graph.words, graph.number(beside) * graph.words
        found, seen = zeros(words), zeros(words)
        for word in range(words if offset else i64(0)):
            while waiting := graph.adjacent[first + word] & planes[offset + word] & ~seen[word]:
                start = graph.lowest(word, waiting)
                seen[word] |= bit(start)
                free: i64 = 0
                for other in range(words):
                    free |= graph.adjacent[start * words + other] & planes[other]
                if not free:
                    group, border = zeros(words), zeros(words)
                    graph.flood(start, planes, offset, group, border)
                    for other in range(words):
                        free |= border[other] & planes[other]
                    for other in range(words):
                        seen[other] |= group[other]
                        found[other] |= i64(0) if free else group[other]
        return Region(graph, found)

    def runs(self, cell: str, piece: i64) -> list[tuple[list[str], int | None]]:
        """Each unbroken row of `piece` that leads away from `cell`, and the piece just beyond it, if there is one."""
        graph, offset = self._graph, self._offset(piece)
        start = graph.number(cell)
        runs: list[tuple[list[str], int | None]] = []
        for direction in range(graph.directions if offset else i64(0)):
            at = graph.steps[direction * graph.size + start]
            if self._has(offset, at):
                run = []
                while at != start and self._has(offset, at):
                    run.append(graph.names[at])
                    at = graph.steps[direction * graph.size + at]
                runs.append((run, self._piece(at) if at >= 0 else None))
        return runs

    def flanked(self, cell: str, piece: i64, by: i64) -> Region:
        """The unbroken rows of `piece` that lead away from `cell` and end at the piece `by` (custodial capture)."""
        graph, offset, end = self._graph, self._offset(piece), self._offset(by)
        start, found = graph.number(cell), zeros(graph.words)
        for direction in range(graph.directions if offset and end else i64(0)):
            way, at = direction * graph.size, start
            for _ in range(self._flanked(start, way, offset, end)):
                at = graph.steps[way + at]
                found[at // BITS] |= bit(at)
        return Region(graph, found)

    def flanking(self, piece: i64, by: i64) -> Region:
        """The empty cells from which some row is `flanked`."""
        graph, offset, end = self._graph, self._offset(piece), self._offset(by)
        found, near = zeros(graph.words), self.of(piece).neighbours()._bits
        for word in range(graph.words if end else i64(0)):
            waiting = near[word] & self._planes[word]
            while waiting:
                start = graph.lowest(word, waiting)
                waiting &= waiting - 1
                for direction in range(graph.directions):
                    if self._flanked(start, direction * graph.size, offset, end):
                        found[word] |= bit(start)
                        break
        return Region(graph, found)

    def steps(self, piece: i64, directions: Iterable[str]) -> list[tuple[str, str]]:
        """Each step of a `piece` to an empty neighbour in one of `directions`, as the two cells."""
        graph = self._graph
        ways, steps = graph.ways(directions), []
        for word, waiting in enumerate(self.of(piece)._bits):
            while waiting:
                start = graph.lowest(word, waiting)
                waiting &= waiting - 1
                for way in ways:
                    if self._has(0, at := graph.steps[way + start]):
                        steps.append((graph.names[start], graph.names[at]))
        return steps

    def jumps(self, piece: i64, directions: Iterable[str], over: Region) -> list[list[str]]:
        """Each path on which a `piece` jumps a neighbour to the empty cell beyond, and goes on while it can.

        It jumps in `directions`, and only the cells of `over`, each at most once.
        """
        graph = self._graph
        ways, prey = graph.ways(directions), over._bits[:]
        paths: list[list[str]] = []
        for word, waiting in enumerate(self.of(piece)._bits):
            while waiting:
                start = graph.lowest(word, waiting)
                waiting &= waiting - 1
                self._jump_on(start, start, ways, prey, [], paths)
        return paths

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

    def codes(self) -> bytes:
        """A byte for each of `Board.cells`: 0 if it is empty, or else its piece plus 1."""
        graph, planes = self._graph, self._planes
        codes = [0] * graph.size
        for place in range(graph.words, i64(len(planes))):
            waiting = planes[place]
            while waiting:
                codes[graph.lowest(place % graph.words, waiting)] = place // graph.words
                waiting &= waiting - 1
        return bytes(codes)

    def _offset(self, piece: i64) -> i64:
        """Where the piece's bitboard starts, or 0 if it has none."""
        offset = (piece + 1) * self._graph.words
        return offset if 0 < offset < len(self._planes) else i64(0)

    def _has(self, offset: i64, cell: i64) -> bool:
        return cell >= 0 and self._planes[offset + cell // BITS] & bit(cell) != 0

    def _flanked(self, start: i64, way: i64, offset: i64, end: i64) -> i64:
        """The length of the row at `offset` that leads one way from `start`, or 0 unless a piece at `end` follows."""
        steps = self._graph.steps
        at, length = steps[way + start], i64(0)
        while at != start and self._has(offset, at):
            at = steps[way + at]
            length += 1
        return length if self._has(end, at) else i64(0)

    def _jump_on(
        self, start: i64, at: i64, ways: vec[i64], prey: vec[i64], path: list[str], paths: list[list[str]]
    ) -> None:
        """Add the ways on for the piece from `start`, which has come by `path` to `at`."""
        graph, count = self._graph, len(paths)
        for way in ways:
            near = graph.steps[way + at]
            if near >= 0 and prey[near // BITS] & bit(near):
                far = graph.steps[way + near]
                if far == start or self._has(0, far):
                    prey[near // BITS] ^= bit(near)
                    self._jump_on(start, far, ways, prey, [*path, graph.names[at]], paths)
                    prey[near // BITS] ^= bit(near)
        if path and len(paths) == count:
            paths.append([*path, graph.names[at]])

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
        if isinstance(cells, Region) and not len(cells):
            return self
        planes = zeros(max(len(self._planes), (code + 1) * words))
        for place in range(i64(len(self._planes))):
            planes[place] = self._planes[place]
        if isinstance(cells, str):
            cell = graph.number(cells)
            planes[self._code(cell) * words + cell // BITS] ^= bit(cell)
            planes[code * words + cell // BITS] |= bit(cell)
        else:
            bits = region_of(graph, cells)._bits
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
