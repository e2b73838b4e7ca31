"""The curve of strength, and the best model so far.

A point is the bare network's rating, from a match against the best model so far, or at first against random play.
In a solo game it is the mean score.
"""

import time
from math import sqrt
from typing import NamedTuple

from minigames.learning import Handicap

from ...plugins.trained_files import CurvePoint
from .duels import Z_95, Crew, mean_and_error
from .jobs import OPENING_PLIES, Parcel, Player
from .scale import RANDOM_RATING

BETTER, WORSE = 1.64, -2.5
"""The leads, in standard errors, at which a model becomes the best, and at which the best is kept in its place."""
WORSE_SCORE = 0.47
"""A model is kept if it scores this much, however sure its deficit. Learning does not rise at every step."""
FEWEST_ROUNDS = 4
TIE_BREAK = Handicap(noise=0.002)
"""Without it, two networks would repeat their games."""


class Best(NamedTuple):
    model: Parcel
    strength: float
    error: float = 0.0


class Curve:
    def __init__(self, crew: Crew, sides: int, best: Best | None) -> None:
        self._crew, self._sides = crew, sides
        self.best = best
        self.plies_a_game: float | None = None
        self.has_fallen = False
        """Whether the model that was measured last is significantly worse than the best."""

    def measure(self, model: Parcel, learned: float, seconds: float, limit: float) -> CurvePoint | None:
        """It takes about `seconds`, and gives None if no game has ended by `limit`."""
        began, best, rival = time.monotonic(), self.best, None
        if self._sides > 1:
            rival = _bare(best.model) if best else Player()
        duel = self._crew.duel(
            _bare(model),
            rival,
            opening_plies=OPENING_PLIES,
            goes_on=lambda _: time.monotonic() < began + seconds / 2,
            until=began + limit,
            batch=seconds,
        )
        if not duel.rounds:
            return None
        self.plies_a_game = duel.plies_a_game
        if self._sides > 1:
            strength = (best.strength if best else RANDOM_RATING) + duel.rating_gap()
            error, lead = (duel.rating_gap(1) - duel.rating_gap(-1)) / 2, duel.lead
            has_fallen = lead <= WORSE and duel.score < WORSE_SCORE
        else:
            strength, error = mean_and_error([one.values[0] for one in duel.rounds])
            lead = (strength - best.strength) / (sqrt(2) * max(error, best.error, 1e-9)) if best else 0
            has_fallen = lead <= WORSE
        self.has_fallen = bool(best) and has_fallen and len(duel.rounds) >= FEWEST_ROUNDS
        if not best or lead >= BETTER:
            self.best = Best(model, strength, error)
        return CurvePoint(
            seconds=round(learned, 1),
            games=model.model().games,
            strength=round(strength, 2),
            error=round(Z_95 * error, 2),
        )


def _bare(model: Parcel) -> Player:
    return Player(model=model, nodes=1, handicap=TIE_BREAK)
