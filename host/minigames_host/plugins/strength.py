"""A game's rating scale: where its levels stand, and an opponent for each number between them."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

from attrs import evolve

from minigames import Budget, Decision, Level, Opponent, Turn
from minigames.opponents.strength import neighbours, random_fraction

FIRST_GUESS, GUESSED_STEP = 600, 300
"""Levels that state no rating are taken to begin here, and to climb by this much."""
LONGEST_NUMBER = 6


def strength_in(name: str | None) -> int | None:
    """The rating that an opponent's name stands for, if it is a number."""
    digits = (name or "").strip()
    return int(digits) if digits.isascii() and digits.isdigit() and len(digits) <= LONGEST_NUMBER else None


class Scale(NamedTuple):
    opponents: Mapping[int, Opponent]
    """The named levels' opponents by rating, from the weakest."""
    ratings: Mapping[str, int]
    """By level id."""

    @property
    def lowest(self) -> int:
        return min(self.opponents)

    @property
    def highest(self) -> int:
        return max(self.opponents)

    @property
    def rough(self) -> bool:
        """Whether a number is played by mixing two levels' moves, so that it is only a guide."""
        return not all(opponent.any_strength for opponent in self.opponents.values())

    def clamp(self, strength: float) -> int:
        return round(min(max(strength, self.lowest), self.highest))

    def rating_of(self, name: str | None) -> int | None:
        """The rating of a level or a number. None for any other opponent, such as an outside engine."""
        if name and name in self.ratings:
            return self.ratings[name]
        strength = strength_in(name)
        return strength if strength is not None and strength == self.clamp(strength) else None

    def needs_speed(self, name: str | None) -> bool:
        """Whether a level or a number is above every level of fixed work, so that a slow engine falls short of it."""
        fixed = [rating for rating, one in self.opponents.items() if one.budget.depth or one.budget.nodes]
        return (self.rating_of(name) or 0) > max(fixed, default=0)

    def opponent(self, strength: int) -> Opponent:
        lower, upper, share = neighbours(list(self.opponents), strength)
        low, high = self.opponents[lower], self.opponents[upper]
        if self.rough:
            think, prepare = partial(_mix_moves, low, high, share), partial(_prepare_both, low, high)
            seconds = max(low.budget.seconds, high.budget.seconds)
            return Opponent(id=str(strength), think=think, prepare=prepare, budget=Budget(seconds=seconds))
        return Opponent(
            id=str(strength),
            think=lambda turn: high.think(evolve(turn, strength=strength)),
            prepare=lambda turn: high.prepare and high.prepare(evolve(turn, strength=strength)),
            budget=Budget(seconds=high.budget.seconds),
        )


def scale_of(levels: Sequence[Level]) -> Scale | None:
    """None unless there are two levels or more, and they differ only in their opponents."""
    opponents = [level.opponent for level in levels if level.opponent and not level.options]
    if len(opponents) < max(2, len(levels)):
        return None
    ratings = [level.rating or 0 for level in levels]
    if not all(low < high for low, high in pairwise([0, *ratings])):
        ratings = [FIRST_GUESS + GUESSED_STEP * place for place in range(len(levels))]
        opponents = [evolve(opponent, any_strength=False) for opponent in opponents]
    return Scale(
        dict(zip(ratings, opponents, strict=True)),
        {level.id: rating for level, rating in zip(levels, ratings, strict=True)},
    )


def _mix_moves(low: Opponent, high: Opponent, share: float, turn: Turn[Any]) -> Iterable[Decision]:
    """Leave each move to one of two levels at random. The level with the nearer rating is chosen more often."""
    chosen = high if random_fraction(turn) < share else low
    return chosen.think(_turn_of(chosen, turn))


def _prepare_both(low: Opponent, high: Opponent, turn: Turn[Any]) -> None:
    for opponent in (low, high):
        if opponent.prepare:
            opponent.prepare(_turn_of(opponent, turn))


def _turn_of(opponent: Opponent, turn: Turn[Any]) -> Turn[Any]:
    seconds = min(opponent.budget.seconds, turn.budget.seconds)
    return evolve(turn, opponent=opponent.id, budget=evolve(opponent.budget, seconds=seconds))
