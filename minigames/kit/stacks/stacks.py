"""One side's pieces on a track, where a place may hold many."""

from collections.abc import Mapping
from itertools import compress


class Stacks(bytes):
    """How many pieces are on each place, from place 0. `stacks[place]` is a count of up to 255."""

    __slots__ = ()

    @classmethod
    def of(cls, places: int, counts: Mapping[int, int]) -> "Stacks":
        """A track of so many places, with these counts by place."""
        if not all(0 <= place < places for place in counts):
            raise ValueError(
                f"a track of {places} places has those from 0 to {places - 1}, but got {list(counts)}"
            )
        return cls(counts.get(place, 0) for place in range(places))

    def move(self, start: int, end: int) -> "Stacks":
        """Move one piece. It raises ValueError if there is none on `start`."""
        counts = bytearray(self)
        counts[start] -= 1
        counts[end] += 1
        return Stacks(counts)

    def occupied(self) -> list[int]:
        """The places that hold a piece, from the highest."""
        return list(compress(range(len(self)), self))[::-1]

    def distance(self) -> int:
        """The steps that would bring every piece to place 0."""
        return sum(place * count for place, count in enumerate(self))

    def __repr__(self) -> str:
        return f"Stacks.of({len(self)}, { {place: self[place] for place in self.occupied()} })"

    __str__ = __repr__
