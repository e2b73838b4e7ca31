"""Match me: the strength that should give the player an even game."""

import math
from collections.abc import Sequence

from minigames._data import spelling

from ..plugins.registry import InstalledGame
from ..plugins.strength import Scale
from ..storage.ratings import RatedResult
from ..storage.store import Store

MATCH_ME = "match-me"
RECENT_GAMES = 40
FADING = 0.96
"""Each result counts this much as the one after it, so that the estimate follows a player who improves."""
LUCK = 0.03
"""The share of games that are taken to be decided by accident, so that one upset does not throw the estimate."""
STEP, OVERHANG = 10, 300
"""The ratings that are weighed are so far apart, and reach so far beyond each end of the scale."""


def asks_for_match(level: str | None) -> bool:
    return spelling(level or "") in map(spelling, (MATCH_ME, "match"))


def matched_strength(installed: InstalledGame, store: Store) -> int | None:
    """None if the game has no scale."""
    if (scale := installed.scale) is None:
        return None
    return even_strength(scale, store.ratings.history(installed.rating_pool, RECENT_GAMES))


def even_strength(scale: Scale, results: Sequence[RatedResult]) -> int:
    """The mean of the posterior distribution of the player's strength.

    A Glicko-2 rating would take dozens of games to cross a wide scale, so the results themselves are weighed.
    The prior leans to the low end, since an easy first game does less harm than a hopeless one.
    """
    span = scale.highest - scale.lowest
    ratings = range(scale.lowest - OVERHANG, scale.highest + OVERHANG, STEP)

    def weight(rating: int) -> float:
        logarithm = -(((rating - scale.lowest) / (0.55 * span)) ** 2) / 2
        for age, result in enumerate(reversed(results)):
            expected = LUCK / 2 + (1 - LUCK) / (1 + 10 ** min(20, (result.opponent - rating) / 400))
            fit = result.score * math.log(expected) + (1 - result.score) * math.log(1 - expected)
            logarithm += FADING**age * fit
        return math.exp(logarithm)

    weights = list(map(weight, ratings))
    mean = sum(rating * share for rating, share in zip(ratings, weights, strict=True)) / sum(weights)
    return scale.clamp(round(mean / STEP) * STEP)
