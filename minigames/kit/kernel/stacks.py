"""One side's pieces on a track, where a place may hold many."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, Final

from librt.vecs import vec
from mypy_extensions import i64

MOST_PIECES: Final = 127
HASH_MASK: Final = (1 << 48) - 1


def weight(place: i64) -> i64:
    """What one piece on a place adds to a hash."""
    mixed: i64 = (place + 1) * 2654435761 & 0x7FFFFFFF
    return (mixed ^ mixed >> 13) * 1597334677 >> 7 & HASH_MASK


class Stacks:
    """How many pieces are on each place, from place 0. `stacks[place]` is a count, and iterating gives them all."""

    def __init__(self, _words: vec[i64], _places: i64, _hash: i64) -> None:
        self._words = _words  # a byte for each place
        self._places = _places
        self._hash = _hash

    @staticmethod
    def of(places: int, counts: Mapping[int, int]) -> "Stacks":
        """A track of so many places, with these counts by place. It holds at most 127 pieces."""
        return stacks_of(places, counts)

    def move(self, start: i64, end: i64) -> "Stacks":
        """Move one piece. It raises ValueError if there is none on `start`."""
        self._count(end)
        if not self._count(start):
            raise ValueError(f"there is no piece on place {start}")
        words, one = self._words[:], i64(1)
        words[start >> 3] -= one << (start & 7) * 8
        words[end >> 3] += one << (end & 7) * 8
        return Stacks(words, self._places, self._hash - weight(start) + weight(end))

    def occupied(self) -> list[int]:
        """The places that hold a piece, from the highest."""
        found: list[int] = []
        place = self._places
        while place:
            place -= 1
            if self._count(place):
                found.append(place)
        return found

    def distance(self) -> int:
        """The steps that would bring every piece to place 0."""
        total: i64 = 0
        for place in range(self._places):
            total += place * self._count(place)
        return total

    def _count(self, place: i64) -> i64:
        if not 0 <= place < self._places:
            raise IndexError(f"a track of {self._places} places has no place {place}")
        return self._words[place >> 3] >> (place & 7) * 8 & 255

    def __getitem__(self, place: i64) -> int:
        return self._count(place)

    def __len__(self) -> int:
        return self._places

    def __iter__(self) -> Iterator[int]:
        return iter([self[place] for place in range(self._places)])

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Stacks) or other._places != self._places:
            return False
        for index in range(i64(len(self._words))):  # noqa: SIM110
            if self._words[index] != other._words[index]:
                return False
        return True

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[object, ...]:
        return stacks_of, (len(self), self._counts())

    def __repr__(self) -> str:
        return f"Stacks.of({len(self)}, {self._counts()})"

    def _counts(self) -> dict[int, int]:
        return {place: self[place] for place in self.occupied()}


def stacks_of(places: int, counts: Mapping[int, int]) -> Stacks:
    if any(not 0 <= place < places or count < 0 for place, count in counts.items()):
        raise ValueError(
            f"a track of {places} places needs counts for places 0 to {places - 1}, but got {counts}"
        )
    if sum(counts.values()) > MOST_PIECES:
        raise ValueError(f"a track holds at most {MOST_PIECES} pieces")
    words, total = vec[i64]([0] * (places // 8 + 1)), 0
    for place, count in counts.items():
        words[place // 8] += count << place % 8 * 8
        total += count * int(weight(place))
    return Stacks(words, places, total)


def add_ends(
    start: object,
    dice: Sequence[int],
    hops: Callable[[Any, int], Iterable[tuple[str, Any]]],
    names: dict[Any, str],
) -> None:
    """Name each new position that the dice lead to in this order. A name begins with a space."""
    level: dict[Any, str] = {start: ""}
    for index, die in enumerate(dice):
        deeper: dict[Any, str] = names if index == len(dice) - 1 else {}
        for position, name in level.items():
            for hop, after in hops(position, die):
                if after not in deeper:
                    deeper[after] = name + " " + hop
        level = deeper
