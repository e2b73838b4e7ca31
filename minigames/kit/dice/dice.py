"""Dice, as a value in a state."""

from typing import NamedTuple

from ...rules.chance import Chance


class Dice(NamedTuple):
    """Dice, with the game's seed. A roll has two parts: the rules `throw` the dice, and then they land."""

    seed: int
    rolls: int = 0
    """How often they have landed. Each roll draws from its own number, so undo cannot change it."""
    faces: tuple[int, ...] = ()
    """What the dice on the table show, from 1."""
    thrown: tuple[int, ...] = ()
    """The number of sides of each die that is in the air."""
    sort: bool = False

    def throw(self, *sides: int, sort: bool = False) -> "Dice":
        """Throw a die with each number of sides. With `sort`, they land with the highest first."""
        if not sides or min(sides) < 1:
            raise ValueError(
                f"throw() needs the number of sides of each die, as in throw(6, 6), but got {sides}"
            )
        return Dice(self.seed, self.rolls, (), sides, sort)

    def land(self, faces: tuple[int, ...] | None = None) -> "Dice":
        """Let the thrown dice land, by chance or else on these `faces`. `DiceRules` does this by itself."""
        if faces is None:
            below = Chance(self.seed, self.rolls).below
            faces = tuple([below(sides) + 1 for sides in self.thrown])
        return Dice(self.seed, self.rolls + 1, tuple(sorted(faces, reverse=True)) if self.sort else faces)

    def pick_up(self) -> "Dice":
        """Take the dice off the table."""
        return Dice(self.seed, self.rolls)
