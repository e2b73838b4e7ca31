"""The check that `Rules.evaluate` points the right way."""

from math import sqrt
from typing import Any

from ..rules.rules import Rules, defines, draw_payoff
from .random_games import random_game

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
        plies = list(random_game(rules, seed, LONGEST_GAME))
        if plies and (outcome := rules.outcome(plies[-1].after)):
            late = [ply.state for ply in plies[len(plies) * 3 // 4 :]]
            for seat, payoff in enumerate(outcome.payoffs):
                lead = sum(rules.evaluate(state, seat) for state in late)
                agreements[seat].append(((lead > 0) - (lead < 0)) * (payoff - draw_payoff(rules)))
    return [
        seat
        for seat, values in enumerate(agreements)
        if sum(values) < -SIGNIFICANCE * sqrt(sum(value * value for value in values))
    ]
