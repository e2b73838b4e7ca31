"""Glicko-2, as in Mark Glickman's "Example of the Glicko-2 system". The steps are numbered as they are there."""

import math
from collections.abc import Callable, Sequence

from ..storage.ratings import Encounter, Rating

__all__ = ["Encounter", "updated"]

SCALE = 173.7178
"""Rating points to one unit of the Glicko-2 scale."""
TAU = 0.5
"""The system constant, which limits how fast the volatility changes."""
TOLERANCE = 1e-6


def updated(player: Rating, encounters: Sequence[Encounter]) -> Rating:
    """The rating after one rating period with these games."""
    phi = player.deviation / SCALE
    information = surprise = 0.0
    for opponent, score in encounters:
        g = 1 / math.sqrt(1 + 3 * (opponent.deviation / SCALE / math.pi) ** 2)
        # The gap is capped, or else the expected score could round to exactly 1.
        gap = max(-20, min(g * (player.rating - opponent.rating) / SCALE, 20))
        expected = 1 / (1 + math.exp(-gap))
        information += g * g * expected * (1 - expected)  # step 3, where this is 1 / v
        surprise += g * (score - expected)  # step 4, where this is delta / v
    volatility = _new_volatility(phi, player.volatility, 1 / information, surprise / information)
    phi = 1 / math.sqrt(1 / (phi * phi + volatility * volatility) + information)  # steps 6 and 7
    return Rating(player.rating + SCALE * phi * phi * surprise, SCALE * phi, volatility)


def _new_volatility(phi: float, sigma: float, v: float, delta: float) -> float:
    """Step 5."""
    a, spread = math.log(sigma * sigma), phi * phi + v

    def f(x: float) -> float:
        return (
            math.exp(x) * (delta * delta - spread - math.exp(x)) / (2 * (spread + math.exp(x)) ** 2)
            - (x - a) / TAU**2
        )

    if delta * delta > spread:
        b = math.log(delta * delta - spread)
    else:
        b = a - TAU
        while f(b) < 0:
            b -= TAU
    return math.exp(_illinois(f, a, b) / 2)


def _illinois(f: Callable[[float], float], a: float, b: float) -> float:
    """The root of `f` between `a` and `b`."""
    at_a, at_b = f(a), f(b)
    while abs(b - a) > TOLERANCE:
        c = a + (a - b) * at_a / (at_b - at_a)
        at_c = f(c)
        a, at_a = (b, at_b) if at_c * at_b <= 0 else (a, at_a / 2)
        b, at_b = c, at_c
    return a
