"""Playing at any rating, between the settings that a game's author has measured."""

from collections.abc import Mapping
from typing import Any, TypeVar

import attrs

from ..rules.chance import Chance
from ..rules.rules import S
from .opponent import Budget, Turn

T = TypeVar("T")

_STREAM = 0x5CA1E
"""Keeps these draws apart from those that an opponent makes with the same seed."""


def at_strength(turn: Turn[S], scale: Mapping[int, tuple[Budget, T]]) -> tuple[Turn[S], T]:
    """The turn with the depth and nodes for `Turn.strength`, and the game's own settings for it.

    `scale` has a budget and an attrs object of settings for each of several ratings. Between two ratings, numbers are
    interpolated. Whole numbers are rounded up or down at random, and any other value is drawn from the two.
    """
    if turn.strength is None:
        raise ValueError("the turn asks for no strength")
    lower, upper, share = neighbours(list(scale), turn.strength)
    draw = random_fraction(turn)
    budget, settings = (
        _between(low, high, share, draw) for low, high in zip(scale[lower], scale[upper], strict=True)
    )
    return attrs.evolve(turn, budget=attrs.evolve(budget, seconds=turn.budget.seconds)), settings


def neighbours(ratings: list[int], strength: int) -> tuple[int, int, float]:
    """The ratings on either side of `strength`, and how far it lies from the lower to the upper."""
    lower = max((rating for rating in ratings if rating <= strength), default=min(ratings))
    upper = min((rating for rating in ratings if rating >= strength), default=max(ratings))
    return lower, upper, (strength - lower) / (upper - lower) if upper > lower else 0.0


def random_fraction(turn: Turn[Any]) -> float:
    """The random number that decides every choice between two ratings' settings on this turn."""
    return Chance(turn.seed, _STREAM).fraction()


def _between(low: Any, high: Any, share: float, draw: float) -> Any:
    if attrs.has(type(low)):
        names = [field.name for field in attrs.fields(type(low))]
        return attrs.evolve(
            low, **{name: _between(getattr(low, name), getattr(high, name), share, draw) for name in names}
        )
    kinds = {type(low), type(high)}
    if not kinds <= {int, float}:
        return high if draw < share else low
    if float in kinds:
        return low + share * (high - low)
    whole, part = divmod(share * abs(high - low), 1)
    steps = int(whole) + (draw < part)
    return low + steps if high > low else low - steps
