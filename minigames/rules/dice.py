"""Replacements for `Chance`, with which a search rolls its own dice and never learns the real ones."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import prod
from random import Random
from typing import Any, TypeVar

from .chance import SOURCE, Chance, Source
from .rules import Rules

T = TypeVar("T")
Draws = dict[tuple[tuple[int, ...], int], int]
"""The bits drawn so far, by generator and index. As in the real game, a draw that is repeated gives the same bits."""

MOST_OUTCOMES = 40
"""A roll with more outcomes than this is sampled, and not enumerated."""
SAMPLES = 24
STRATA = 12
"""A draw of raw bits, or of a fraction, counts as one of this many equal ranges."""


@contextmanager
def drawing_from(source: Source | None) -> Iterator[None]:
    token = SOURCE.set(source)
    try:
        yield
    finally:
        SOURCE.reset(token)


class RealDice:
    """Returns the game's real draws, and records them."""

    def __init__(self) -> None:
        self.draws: Draws = {}

    def draw(self, key: tuple[int, ...], index: int, limit: int) -> int:
        with drawing_from(None):
            chance = Chance(*key)
            self.draws[key, index] = [chance.bits() for _ in range(index + 1)][-1]
        return self.draws[key, index]


def visible_draws(rules: Rules[Any], state: Any) -> Draws:
    """Rules may work out the dice on the table from the seed whenever they list the moves. Those dice are known."""
    dice = RealDice()
    with drawing_from(dice):
        rules.moves(state)
    return dice.draws


class Rolled(BaseException):
    """The rules rolled where the caller allows no chance. Rules that catch Exception must not swallow it."""


class NoDice:
    def __init__(self, known: Draws) -> None:
        self._known = known

    def draw(self, key: tuple[int, ...], index: int, limit: int) -> int:
        if (key, index) not in self._known:
            raise Rolled
        return self._known[key, index]


def play_unless_rolled(rules: Rules[Any], state: Any, move: str) -> Any | None:
    """The state after `move`, or None if chance has a part in it."""
    try:
        with drawing_from(NoDice(visible_draws(rules, state))):
            after = rules.play(state, move)
            rules.moves(after)
    except Rolled:
        return None
    return after


class RandomDice:
    """Fresh rolls for each simulation."""

    def __init__(self, known: Draws, random: Random) -> None:
        self._known, self._bits = known, random.getrandbits
        self.draws = dict(known)

    def forget(self) -> None:
        self.draws = dict(self._known)

    def draw(self, key: tuple[int, ...], index: int, limit: int) -> int:
        bits = self.draws.get((key, index))
        if bits is None:
            bits = self.draws[key, index] = self._bits(64)
        return bits


class EveryRoll:
    """Runs some rules once for each way in which their dice can fall."""

    def __init__(self, known: Draws, random: Random) -> None:
        self.draws = dict(known)
        self._random = random
        self._choices: list[int] = []
        self._limits: list[int] = []
        self._fresh: Draws = {}
        self._sample: int | None = None

    def draw(self, key: tuple[int, ...], index: int, limit: int) -> int:
        bits = self.draws.get((key, index), self._fresh.get((key, index)))
        if bits is not None:
            return bits
        place = len(self._limits)
        self._limits.append(limit or STRATA)
        if self._sample is None and prod(self._limits) > MOST_OUTCOMES:
            # The roll will be sampled. Rules that roll again after a tie must not get the same faces for ever.
            bits = self._random.getrandbits(64)
        elif self._sample is None:
            self._choices += [0] * (place + 1 - len(self._choices))
            bits = self._within(self._choices[place], self._limits[place])
        else:  # The samples are stratified on the first draw, which is the one that most often matters.
            bits = self._random.getrandbits(64) if place else self._within(self._sample, SAMPLES)
        self._fresh[key, index] = bits
        return bits

    def outcomes(self, step: Callable[[], T]) -> list[tuple[float, T, Draws]]:
        """Each result of `step`, with its probability and the draws that led to it."""
        results: list[tuple[float, T, Draws]] = []
        self._choices, self._sample = [], None
        while True:
            self._limits, self._fresh = [], {}
            result = step()
            if (ways := prod(self._limits)) > MOST_OUTCOMES or len(results) >= MOST_OUTCOMES:
                return self._sampled(step)
            results.append((1 / ways, result, self._fresh))
            # Advance to the next combination of draws, as an odometer does.
            while self._choices and self._choices[-1] + 1 == self._limits[len(self._choices) - 1]:
                self._choices.pop()
            if not self._choices:
                return results
            self._choices[-1] += 1

    def _sampled(self, step: Callable[[], T]) -> list[tuple[float, T, Draws]]:
        results = []
        for sample in range(SAMPLES):
            self._limits, self._fresh, self._sample = [], {}, sample
            results.append((1 / SAMPLES, step(), self._fresh))
        return results

    def _within(self, part: int, parts: int) -> int:
        """Random bits from one of some equal parts of their range."""
        return (part << 64) // parts + 1 + self._random.getrandbits(64) % ((1 << 64) // parts - 1)
