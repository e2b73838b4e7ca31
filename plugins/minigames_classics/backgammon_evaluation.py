"""What the free opponent needs to know of Backgammon, since random play says little about a position or the cube."""

from math import exp

from minigames.kit import Stacks

from .backgammon import BAR, OFF, Backgammon, State

ROLL_PIPS = 8
POINT_PIPS = {2: 1, 3: 3, 4: 6, 5: 8, 6: 8, 7: 5, 8: 4, 9: 2, 18: 2, 20: 4, 21: 3}
"""What it is worth to hold each point while an enemy checker has yet to pass it."""
CUBE_SHARE = 0.5
"""How much of its chances of losing a side makes up for by owning the cube. It can then take from 22%."""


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


class EvaluatedBackgammon(Backgammon):
    def evaluate(self, state: State, seat: int) -> float:
        mine, theirs = state.sides
        lead = pips_to_go(theirs, mine, False) - pips_to_go(mine, theirs, True)
        chances = 1 / (1 + exp(-1.4 * lead / (mine.distance() + theirs.distance() + 1) ** 0.5))
        points = state.cube * (2 * chances - 1)
        swing = CUBE_SHARE * state.cube * min(chances, 1 - chances)
        if state.is_doubled:
            points = min(state.cube, 2 * (points - swing))
        elif state.owner is not None:
            points += swing if state.owner == state.player else -swing
        points += state.scores.totals[state.player] - state.scores.totals[1 - state.player]
        return 100 * (points if seat == state.player else -points)
