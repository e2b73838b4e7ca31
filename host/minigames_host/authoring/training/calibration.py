"""Fitting the coach's chances to the results of games that it plays against itself."""

from collections.abc import Sequence
from math import exp, log
from statistics import fmean

from ...plugins.trained_files import Calibration
from ...plugins.trained_levels import calibrated
from .jobs import Forecasts

FORECASTS_A_GAME = 2
"""One game's forecasts share its result, so together they count only as this many."""
PRIOR_DEVIATION = 0.3
"""Of the slope's logarithm."""
SLOPES = [round(exp(step / 25), 3) for step in range(-40, 41)]


def fit_calibration(games: Sequence[Forecasts], earlier: Calibration) -> Calibration:
    """The most probable slope. With few games, it stays near the earlier one."""
    samples = [
        (score, payoff, min(1, FORECASTS_A_GAME / len(game)))
        for game in games
        for score, payoff in game
        if 0 < score < 1
    ]
    if not samples:
        return earlier
    mean_payoff = round(min(max(fmean(payoff for game in games for _, payoff in game), 0.05), 0.95), 2)

    def surprise(calibration: Calibration) -> float:
        total = (log(calibration.slope / earlier.slope) / PRIOR_DEVIATION) ** 2 / 2
        for score, payoff, weight in samples:
            chance = calibrated(score, calibration)
            total -= weight * (payoff * log(chance) + (1 - payoff) * log(1 - chance))
        return total

    return min((Calibration(slope=slope, mean_payoff=mean_payoff) for slope in SLOPES), key=surprise)
