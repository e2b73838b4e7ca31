"""Match me: the strength that should give the player an even game."""

import math
from collections.abc import Sequence

from minigames.data import spelling

from ..plugins.registry import InstalledGame
from ..plugins.strength import Scale
from ..storage.ratings import RatedResult
from ..storage.store import Store

MATCH_ME = "match-me"
RECENT_GAMES = 40
DECAY = 0.96
"""The weight of each result relative to the next one, so that the estimate follows a player who improves."""
UPSET_SHARE = 0.03
"""The share of games that are assumed to be decided by luck, so that one upset does not distort the estimate."""
STEP, BEYOND_SCALE = 10, 300
"""The distance between the candidate ratings, and how far they extend beyond each end of the scale."""


def asks_for_match(level: str | None) -> bool:
    return spelling(level or "") in map(spelling, (MATCH_ME, "match"))


def matched_strength(installed: InstalledGame, store: Store) -> int | None:
    """None if the game has no scale."""
    if (scale := installed.scale) is None:
        return None
    return even_strength(scale, store.ratings.history(installed.scale_pool, RECENT_GAMES))


def even_strength(scale: Scale, results: Sequence[RatedResult]) -> int:
    """The mean of the posterior distribution of the player's strength.

    A Glicko-2 rating would take dozens of games to cross a wide scale, so the results themselves are weighed.
    The prior leans to the low end, since an easy first game does less harm than a hopeless one.
    """
    span = scale.highest - scale.lowest
    ratings = range(scale.lowest - BEYOND_SCALE, scale.highest + BEYOND_SCALE, STEP)

    def weight(rating: int) -> float:
        logarithm = -(((rating - scale.lowest) / (0.55 * span)) ** 2) / 2
        for age, result in enumerate(reversed(results)):
            expected = UPSET_SHARE / 2 + (1 - UPSET_SHARE) / (
                1 + 10 ** min(20, (result.opponent - rating) / 400)
            )
            fit = result.score * math.log(expected) + (1 - result.score) * math.log(1 - expected)
            logarithm += DECAY**age * fit
        return math.exp(logarithm)

    weights = list(map(weight, ratings))
    mean = sum(rating * share for rating, share in zip(ratings, weights, strict=True)) / sum(weights)
    return scale.clamp(round(mean / STEP) * STEP)
