"""An engine's own settings for each level and each rating."""

from collections.abc import Iterable, Mapping
from typing import Generic, TypeVar

from .game import Level
from .opponents.opponent import Budget, Turn
from .opponents.strength import at_strength
from .rules.rules import S

T = TypeVar("T")


class LevelSettings(Generic[T]):
    """`named` has an attrs object of settings for each level's id, and `default` serves any other opponent.

    With the levels' own budgets and ratings, `between` makes up the scale for `at_strength`.
    """

    def __init__(
        self,
        levels: Iterable[Level],
        named: Mapping[str, T],
        between: Mapping[int, tuple[Budget, T]],
        default: T,
    ) -> None:
        self._named, self._default = named, default
        self._scale = {
            level.rating: (level.opponent.budget, named[level.id])
            for level in levels
            if level.rating and level.opponent
        } | dict(between)

    def for_turn(self, turn: Turn[S]) -> tuple[Turn[S], T]:
        """The turn with the budget of the level or rating that it asks for, and the settings that go with it."""
        if turn.strength:
            return at_strength(turn, self._scale)
        return turn, self._named.get(turn.opponent, self._default)
