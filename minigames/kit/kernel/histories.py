"""The positions that a game has passed through, for rules about repetition."""

from collections.abc import Iterator
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from .graphs import HASH_PRIME, count_bits, hash_of, same_words, zeros
from .pieces import Pieces
from .regions import Region


@final
class History:
    """An immutable sequence of `Pieces`, from the latest back, which grows in constant time.

    It has `in` and `len`. `History(pieces)` begins one.
    """

    def __init__(self, latest: Pieces, earlier: "History | None" = None) -> None:
        self.latest: Final = latest
        self.earlier: Final = earlier
        """The history before the latest, if there is any."""
        self._length: Final[i64] = 1 if earlier is None else earlier._length + 1
        self._tally: Final = _tally(latest, earlier)

    def add(self, pieces: Pieces) -> "History":
        """With one more position."""
        return History(pieces, self)

    def one_short(self, piece: i64) -> list[str]:
        """The empty cells where one more `piece` would make the pieces of its kind stand as they once did.

        Only there can placing it repeat a position, so a rule against that need try no other cell.
        """
        graph, now = self.latest._graph, self.latest._planes
        words, found, at = graph.words, zeros(graph.words), 2 * piece
        wanted = self._tally[at] + 1 if at < len(self._tally) else i64(1)
        own, node = self.latest.of(piece)._bits, self.earlier
        while node is not None and at < len(node._tally) and node._tally[at + 1] >= wanted:
            if node._tally[at] == wanted:
                planes, offset = node.latest._planes, (piece + 1) * words
                missing: i64 = 0
                for word in range(words):
                    missing |= own[word] & ~planes[offset + word]
                for word in range(i64(0) if missing else words):
                    found[word] |= planes[offset + word] & now[word]
            node = node.earlier
        return Region(graph, found).names()

    def positions(self) -> list[Pieces]:
        """As a new list, from the latest back."""
        positions, node = [self.latest], self.earlier
        while node is not None:
            positions.append(node.latest)
            node = node.earlier
        return positions

    def __contains__(self, pieces: object) -> bool:
        node: History | None = self
        while node is not None and isinstance(pieces, Pieces):
            if same_words(node.latest._planes, pieces._planes):
                return True
            node = node.earlier
        return False

    def __iter__(self) -> Iterator[Pieces]:
        return iter(self.positions())

    def __len__(self) -> int:
        return self._length

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, History) and self.positions() == other.positions())

    def __hash__(self) -> int:
        return (hash_of(self.latest._planes) + self._length) % HASH_PRIME

    def __reduce__(self) -> tuple[object, ...]:
        return _history_of, (self.positions(),)

    def __deepcopy__(self, memo: object) -> "History":
        return self

    def __repr__(self) -> str:
        return f"<History of {self._length}>"


def _tally(pieces: Pieces, earlier: History | None) -> vec[i64]:
    """For each piece, how many there are, and then the most that there have ever been."""
    words, planes = pieces._graph.words, pieces._planes
    before = zeros(0) if earlier is None else earlier._tally
    tally = zeros(max(len(before), 2 * (len(planes) // words - 1)))
    for piece in range(i64(len(tally)) // 2):
        count: i64 = 0
        for place in range((piece + 1) * words, min((piece + 2) * words, len(planes))):
            count += count_bits(planes[place])
        tally[2 * piece] = count
        tally[2 * piece + 1] = max(count, before[2 * piece + 1]) if 2 * piece < len(before) else count
    return tally


def _history_of(positions: list[Pieces]) -> History:
    history = History(positions[-1])
    for pieces in positions[-2::-1]:
        history = history.add(pieces)
    return history
