"""Rules that keep a move apart from the roll that follows it."""

from abc import abstractmethod
from collections import Counter
from itertools import product
from typing import Any

from ...rules.rules import Rules, S
from ..parts import replaced, with_seed
from .dice import Dice


class DiceRules(Rules[S]):
    """Rules whose state has `Dice` in a field named `dice`. Write `apply`, and perhaps `landed`, in place of `play`.

    Neither of those uses chance. So a search can stop between them, where the move is made and the dice are in the air.
    """

    @abstractmethod
    def apply(self, state: S, move: str) -> S:
        """The state after `move` and before any roll. To have a roll follow, `throw` the state's dice."""

    def landed(self, state: S) -> S:
        """What the dice do by themselves once they show their `faces`. It may `throw` them again."""
        return state

    def play(self, state: S, move: str) -> S:
        """Apply the move, and then roll."""
        return self.roll(self.apply(state, move))

    def roll(self, state: S) -> S:
        """The state once any dice in the air have landed. `start` calls this if the game opens with a roll."""
        while (dice := _dice(state)).thrown:
            state = self.landed(replaced(state, "dice", dice.land()))
        return state

    def odds(self, state: S) -> list[tuple[float, S]]:
        """Each state that the next roll can lead to, with its probability. The seed has no part in it.

        If `landed` throws again, such a state has its dice in the air, and so has odds of its own.
        """
        dice = _dice(state)
        if not dice.thrown:
            return [(1.0, state)]
        rolls = Counter(map(dice.land, product(*(range(1, sides + 1) for sides in dice.thrown))))
        total = rolls.total()
        return [(ways / total, self.landed(replaced(state, "dice", roll))) for roll, ways in rolls.items()]

    def observe(self, state: S, seat: int | None) -> S:
        """The state without its seed."""
        return with_seed(state, 0)


def _dice(state: Any) -> Dice:
    dice = getattr(state, "dice", None)
    if not isinstance(dice, Dice):
        raise TypeError("the state of DiceRules needs a field named dice that holds Dice")
    return dice
