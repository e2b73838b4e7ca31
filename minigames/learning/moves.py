"""How a policy sees moves. A move's logit is the sum of the logits of its parts: its cells and its other words."""

import re
from collections.abc import Iterable, Sequence

import numpy as np

from ..kit import Board
from .design import Design
from .inputs import Array

MOST_PARTS = 4
MOST_REMEMBERED = 200_000


class MoveParts(dict[str, bytes]):
    """Each move's parts, as packed indexes into the policy's logits. The last logit is always 0, and fills up."""

    def __init__(self, cells: Sequence[str], roles: int, words: Sequence[str]) -> None:
        self._cells = {cell: index for index, cell in enumerate(cells)}
        self._board = Board({cell: (index, 0) for cell, index in self._cells.items()}, ()) if cells else None
        self._roles = roles
        self._words = {word: roles * len(cells) + index for index, word in enumerate(words)}
        self._nothing = roles * len(cells) + len(words)

    @classmethod
    def of(cls, design: Design) -> "MoveParts":
        return cls(design.layout.names if design.layout else (), design.roles, design.words)

    def split(self, move: str) -> tuple[Sequence[str], Sequence[str]]:
        """The cells that a move names, and its other words."""
        cells = self._board.cells_in(move) if self._board else ()
        if not cells:
            return (), move.split()
        for cell in sorted(cells, key=len, reverse=True):
            move = move.replace(cell, " ")
        return cells, re.findall(r"\w+", move)

    def __missing__(self, move: str) -> bytes:
        cells, words = self.split(move)
        roles = zip((0, 1, 2), (*cells[-1:], *cells[:-1]), strict=False)
        parts = [role * len(self._cells) + self._cells[cell] for role, cell in roles if role < self._roles]
        parts += [self._words[word] for word in words if word in self._words]
        packed = np.array([*parts, *[self._nothing] * MOST_PARTS][:MOST_PARTS], np.int16).tobytes()
        if len(self) < MOST_REMEMBERED:
            self[move] = packed
        return packed

    def packed(self, moves: Iterable[str]) -> bytes:
        return b"".join(map(self.__getitem__, moves))


def word_traits(design: Design) -> Array:
    """A row for each trait, with 1 for the words that have it, so that what is learned of one word helps those like it.

    A short word's traits are itself, each of its characters, and every rank that is no higher than its own.
    """
    traits: dict[tuple[int, str], list[int]] = {}
    for index, word in enumerate(design.words):
        traits[-1, word] = [index]
        for at, letter in enumerate(word if 1 < len(word) <= 3 else ""):
            for trait in design.ranks[: design.ranks.find(letter) + 1] or letter:
                traits.setdefault((at, trait), []).append(index)
    table = np.zeros((len(traits), len(design.words)), np.float32)
    for row, words in zip(table, traits.values(), strict=True):
        row[words] = 1
    return table


class Choices:
    """The moves of several positions, in one flat list."""

    def __init__(self, packed: Sequence[bytes]) -> None:
        self._parts = np.frombuffer(b"".join(packed), np.int16).reshape(-1, MOST_PARTS)
        self.counts = np.fromiter(map(len, packed), np.intp, len(packed)) // (2 * MOST_PARTS)
        self.starts = np.cumsum(self.counts) - self.counts
        self.positions = np.repeat(np.arange(len(packed)), self.counts)
        """The position to which each move belongs."""

    def probabilities(self, logits: Array) -> Array:
        own = logits.take(self._indexes(logits.shape[1])) @ np.ones(MOST_PARTS, np.float32)
        weights = np.exp(np.maximum(own - np.maximum.reduceat(own, self.starts)[self.positions], -40))
        shares: Array = weights / self.totals(weights)[self.positions]
        return shares

    def totals(self, values: Array) -> Array:
        """The sum over each position's moves."""
        return np.add.reduceat(values, self.starts)

    def sampled(self, probabilities: Array, fractions: Array) -> Array:
        """For each position, the index in the flat list of the move that a random fraction draws."""
        running = np.cumsum(probabilities, dtype=np.float64)
        ends = self.starts + self.counts - 1
        drawn = np.searchsorted(running, running[ends] - fractions)
        within: Array = np.clip(drawn, self.starts, ends)
        return within

    def by_part(self, gradients: Array, width: int) -> Array:
        """Gradients for the moves' logits, as gradients for the policy's."""
        size = len(self.counts) * width
        totals = np.bincount(self._indexes(width).ravel(), np.repeat(gradients, MOST_PARTS), size)
        return totals.astype(np.float32).reshape(-1, width)

    def _indexes(self, width: int) -> Array:
        return self._parts + (self.positions * width)[:, None]
