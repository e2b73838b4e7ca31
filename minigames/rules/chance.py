"""A random generator whose sequence is fixed for ever, so that saved games replay on any Python."""

from collections.abc import Iterable, Sequence
from contextvars import ContextVar
from typing import Protocol, TypeVar

T = TypeVar("T")

_MASK = (1 << 64) - 1


class Source(Protocol):
    """Replaces the draws of every `Chance` that the rules create while a search is looking ahead."""

    def draw(self, key: tuple[int, ...], index: int, limit: int) -> int:
        """The bits for draw number `index` of the generator made from `key`. `limit` is that of `below`, or 0."""


SOURCE: ContextVar[Source | None] = ContextVar("source", default=None)


class Chance:
    """SplitMix64. Keep the seed in the state, and draw from `Chance(seed, turn_number)`.

    Each extra number selects an unrelated sequence from the same seed. While the free opponent searches, the
    draws are its own and have nothing to do with the seed, so it weighs the odds and cannot see the future.
    """

    def __init__(self, seed: int, *streams: int) -> None:
        self._source = SOURCE.get()
        if self._source is not None:
            self._key, self._draws = (seed, *streams), 0
            return
        self._state = seed & _MASK
        for stream in streams:
            self._state = self._next(0) ^ (stream & _MASK)

    def bits(self) -> int:
        """The next 64 bits."""
        return self._next(0)

    def below(self, limit: int) -> int:
        """A whole number from 0 to `limit` - 1."""
        if limit < 1:
            raise ValueError("there is nothing to choose from")
        return self._next(limit) * limit >> 64

    def fraction(self) -> float:
        """A number from 0 up to, but not including, 1."""
        return (self.bits() >> 11) / (1 << 53)

    def choice(self, items: Sequence[T]) -> T:
        """One of `items`."""
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        """`items` in a random order (Fisher-Yates, from the last item down)."""
        result = list(items)
        for last in range(len(result) - 1, 0, -1):
            other = self.below(last + 1)
            result[last], result[other] = result[other], result[last]
        return result

    def _next(self, limit: int) -> int:
        if self._source is not None:
            self._draws += 1
            return self._source.draw(self._key, self._draws - 1, limit)
        self._state = mixed = (self._state + 0x9E3779B97F4A7C15) & _MASK
        mixed = ((mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
        mixed = ((mixed ^ (mixed >> 27)) * 0x94D049BB133111EB) & _MASK
        return mixed ^ (mixed >> 31)
