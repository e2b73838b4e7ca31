"""What a convolution cannot work out from a cell's surroundings: groups, their liberties, and paths between sides."""

from typing import Final

from librt.strings import BytesWriter
from librt.vecs import vec
from mypy_extensions import i64

OWN: Final = 0
OTHER: Final = 1
NOBODY: Final = 2
GROUP_PLANES: Final = 24
"""For each of the three owners, four classes of a group's size and four of what borders it."""
PATH_PLANES: Final = 20
FAR: Final = 10_000


def _filled(count: i64, value: i64) -> vec[i64]:
    return vec[i64]([value] * count)


class Planes:
    """Turns boards into one-hot planes. Code 0 is an empty cell."""

    def __init__(self, neighbours: list[list[int]], owners: list[int], sides: list[list[int]]) -> None:
        """`owners` has the owner of each code. `sides` has the two sides that each owner must join, or is empty."""
        self.cells = i64(len(neighbours))
        self.kinds = i64(len(owners))
        self.owners = vec[i64](owners)
        self.near = vec[i64]([cell for own in neighbours for cell in own])
        self.first = _filled(self.cells + 1, 0)
        for cell in range(self.cells):
            self.first[cell + 1] = self.first[cell] + len(neighbours[cell])
        self.sides = [vec[i64](side) for side in sides]
        self.width: i64 = self.kinds + GROUP_PLANES + (2 * PATH_PLANES if sides else 0)
        self.board = _filled(self.cells, 0)
        self.queue = _filled(self.cells, 0)

    def of(self, codes: bytes) -> bytes:
        """For each cell of each board in `codes`, a byte for each plane."""
        planes = BytesWriter()
        planes.write(bytes(len(codes) * int(self.width)))
        for number in range(i64(len(codes)) // self.cells):
            start = number * self.cells
            for cell in range(self.cells):
                self.board[cell] = codes[start + cell]
                planes[(start + cell) * self.width + self.board[cell]] = 1
            at = start * self.width + self.kinds
            self._groups(planes, at)
            for owner in range(i64(len(self.sides)) // 2):
                self._paths(planes, at + GROUP_PLANES + owner * PATH_PLANES, owner)
        return planes.getvalue()

    def _groups(self, planes: BytesWriter, at: i64) -> None:
        """A group of pieces is classed by its liberties, and an empty region by whose pieces it touches."""
        board, near, first, queue = self.board, self.near, self.first, self.queue
        grouped, counted = _filled(self.cells, 0), _filled(self.cells, -1)
        for start in range(self.cells):
            if grouped[start]:
                continue
            code = board[start]
            queue[0], grouped[start] = start, 1
            size: i64 = 1
            done: i64 = 0
            liberties: i64 = 0
            touched: i64 = 0
            while done < size:
                cell = queue[done]
                done += 1
                for edge in range(first[cell], first[cell + 1]):
                    other = near[edge]
                    if board[other] == code:
                        if not grouped[other]:
                            queue[size], grouped[other] = other, 1
                            size += 1
                    elif board[other]:
                        touched |= i64(1) << self.owners[board[other]]
                    elif counted[other] != start:
                        counted[other] = start
                        liberties += 1
            border = min(max(liberties - 1, i64(0)), i64(3)) if code else touched & 3
            extent: i64 = 0 if size == 1 else 1 if size == 2 else 2 if size < 7 else 3
            for index in range(size):
                plane = at + queue[index] * self.width + 8 * self.owners[code]
                planes[plane + border] = 1
                planes[plane + 4 + extent] = 1

    def _paths(self, planes: BytesWriter, at: i64, owner: i64) -> None:
        """The shortest path's length; and for each cell, its distance to each side and the detour through it."""
        one, other = (
            self._distances(owner, self.sides[2 * owner]),
            self._distances(owner, self.sides[2 * owner + 1]),
        )
        shortest: i64 = FAR
        for cell in range(self.cells):
            shortest = min(shortest, one[cell] + other[cell] + (0 if self.board[cell] else 1))
        for cell in range(self.cells):
            plane = at + cell * self.width
            planes[plane + min(shortest, i64(7))] = 1
            if one[cell] + other[cell] < FAR:
                detour = one[cell] + other[cell] + (0 if self.board[cell] else 1) - shortest
                planes[plane + 8 + min(detour, i64(3))] = 1
                planes[plane + 12 + min(one[cell], i64(3))] = 1
                planes[plane + 16 + min(other[cell], i64(3))] = 1

    def _distances(self, owner: i64, side: vec[i64]) -> vec[i64]:
        """How many empty cells lie between each cell and the side, on a path through the owner's pieces."""
        board, near, first, owners = self.board, self.near, self.first, self.owners
        distances, level, following = _filled(self.cells, FAR), self.queue, _filled(self.cells, 0)
        size: i64 = 0
        for cell in side:
            if not board[cell] or owners[board[cell]] == owner:
                level[size], distances[cell] = cell, 0
                size += 1
        distance: i64 = 0
        while size:
            # The owner's pieces pass the distance on unchanged. Then the empty cells pass it on, with one more.
            done: i64 = 0
            count: i64 = 0
            for crossing in range(i64(2)):
                done = 0
                while done < size:
                    cell = level[done]
                    done += 1
                    if (board[cell] == 0) != (crossing == 1):
                        continue
                    for edge in range(first[cell], first[cell + 1]):
                        other = near[edge]
                        if distances[other] == FAR and (not board[other] or owners[board[other]] == owner):
                            distances[other] = distance + crossing
                            if crossing:
                                following[count] = other
                                count += 1
                            else:
                                level[size] = other
                                size += 1
            level, following, size = following, level, count
            distance += 1
        return distances
