from typing import NamedTuple

from minigames import Game, Outcome, hookimpl
from minigames.kit import Dice, DiceRules


class Race(NamedTuple):
    dice: Dice
    turn: int = 0
    mine: int = 0  # the place of the seat to move
    theirs: int = 0

    def __str__(self):  # what the default view shows
        return f"To move: {self.mine} of 20. The other: {self.theirs} of 20."

    def advance(self, steps):
        return Race(self.dice, 1 - self.turn, self.theirs, self.mine + steps)


class Dash(DiceRules):
    def start(self, seed):
        return Race(Dice(seed))

    def turn(self, state):
        return state.turn

    def moves(self, state):
        return [] if self.outcome(state) else ["walk", "run"]

    def apply(self, state, move):
        return state.advance(3) if move == "walk" else state._replace(dice=state.dice.throw(6))

    def landed(self, state):
        return state.advance(state.dice.faces[0])

    def outcome(self, state):
        return Outcome.win(1 - state.turn, "reached 20") if state.theirs >= 20 else None


@hookimpl
def minigames_games():
    return [Game(id="dash", title="Dash", rules=Dash)]
