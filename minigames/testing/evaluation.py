"""The check that `Rules.evaluate` points the right way."""

from math import sqrt
from typing import Any

from ..rules.chance import Chance
from ..rules.rules import Rules, defines, draw_payoff

GAMES = 60
LONGEST_GAME = 400
SIGNIFICANCE = 2.5
"""In standard deviations. Chance alone gives a warning about once in a hundred and fifty."""


def seats_with_wrong_sign(rules: Rules[Any]) -> list[int]:
    """The seats that, late in random games, lose clearly more often when `evaluate` says that they lead."""
    if not defines(rules, "evaluate"):
        return []
    agreements: list[list[float]] = [[] for _ in rules.seats]
    for seed in range(GAMES):
        chance, states = Chance(seed), [rules.start(seed)]
        while len(states) < LONGEST_GAME and (moves := rules.moves(states[-1])):
            states.append(rules.play(states[-1], chance.choice(moves)))
        if len(states) > 1 and (outcome := rules.outcome(states[-1])):
            late = states[(len(states) - 1) * 3 // 4 : -1]
            for seat, payoff in enumerate(outcome.payoffs):
                lead = sum(rules.evaluate(state, seat) for state in late)
                agreements[seat].append(((lead > 0) - (lead < 0)) * (payoff - draw_payoff(rules)))
    return [
        seat
        for seat, values in enumerate(agreements)
        if sum(values) < -SIGNIFICANCE * sqrt(sum(value * value for value in values))
    ]
