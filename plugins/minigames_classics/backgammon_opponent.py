"""What the free opponent needs to know of Backgammon, since random play says little about a position or the cube."""

from collections.abc import Iterable
from math import exp, sqrt

from minigames import FREE_LEVELS, Alternative, Decision, Turn
from minigames.kit import Stacks

from .backgammon import BAR, OFF, Backgammon, State

ROLL_PIPS = 8
POINT_PIPS = {2: 1, 3: 3, 4: 6, 5: 8, 6: 8, 7: 5, 8: 4, 9: 2, 18: 2, 20: 4, 21: 3}
"""What it is worth to hold each point while an enemy checker has yet to pass it."""
RACE, CONTACT = 1.3, 0.6
"""How much a lead counts. It is far less safe while a checker can still be hit."""
DOUBLING_POINT, TAKE_POINT = 0.72, 0.22


def pips_to_go(mine: Stacks, theirs: Stacks, is_on_roll: bool) -> float:
    """The pip count, less what the side's points are worth, plus what it stands to lose by being hit."""
    pips = mine.distance() + 2 * (15 - mine[OFF]) + 4 * mine[BAR] - ROLL_PIPS / 2 * is_on_roll
    enemies = [25 - point for point in theirs.occupied() if point != OFF]
    for point in range(enemies[0] + 1 if enemies else BAR, BAR):
        if mine[point] > 1:
            pips -= POINT_PIPS.get(point, 1)
        elif mine[point]:
            shots = sum(0.3 if point - enemy <= 6 else 0.08 for enemy in enemies if 0 < point - enemy <= 12)
            pips += min(shots, 0.7) * (32 - point) * (0.25 if is_on_roll else 1)
    return pips


def chances(state: State) -> float:
    """How likely the side on roll is to win the game."""
    mine, theirs = state.sides
    lead = pips_to_go(theirs, mine, False) - pips_to_go(mine, theirs, True)
    steepness = CONTACT if mine.occupied()[0] + theirs.occupied()[0] > BAR else RACE
    return 1 / (1 + exp(-steepness * lead / sqrt(mine.distance() + theirs.distance() + 1)))


class EvaluatedBackgammon(Backgammon):
    def evaluate(self, state: State, seat: int) -> float:
        games = state.scores.totals[state.player] - state.scores.totals[1 - state.player]
        lead = 2 * chances(state) - 1 + games / state.cube
        scale = 200 if self.match else 100 * state.cube  # where stakes vary, 100 is one point
        return scale * (lead if seat == state.player else -lead)


def think(turn: Turn[State]) -> Iterable[Decision]:
    """The free opponent moves the checkers. The evaluation ignores who owns the cube, which goes by rules of thumb."""
    state, moves = turn.state, turn.rules.moves(turn.state)
    if state.dice.faces:
        return FREE_LEVELS[0].opponent.think(turn)  # type: ignore[union-attr]
    needed = [state.scores.target - total for total in state.scores.totals]
    is_match, own = state.scores.target > 1, chances(state)
    if state.is_doubled:
        own = 1 - own
        margin = 1 if is_match and needed[state.player] <= state.cube else own - TAKE_POINT
        order = ["take", "drop"] if margin >= 0 else ["drop", "take"]
    else:
        margin = 1 if is_match and needed[1 - state.player] <= state.cube else own - DOUBLING_POINT
        order = ["double", "roll"] if margin >= 0 else ["roll", "double"]
    own = min(max(own, 0.01), 0.99)
    scores = {order[0]: own, order[1]: max(0.005, own - min(abs(margin) / 2, 0.15))}
    best, *others = [move for move in order if move in (turn.among or moves)]
    alternatives = tuple(Alternative(move=move, score=scores[move]) for move in others)
    summary = f"has a winning chance of about {own:.0%}"
    return [Decision(move=best, score=scores[best], summary=summary, alternatives=alternatives)]
