"""The sequential probability ratio test, which ends a tournament as soon as its result is clear."""

from collections import defaultdict
from collections.abc import Hashable
from math import log
from statistics import fmean
from typing import Any

ERROR_RATE = 0.05
"""The chance of accepting either hypothesis when the other is true."""
BOUND = log((1 - ERROR_RATE) / ERROR_RATE)
MOST_REPEATS = 30
"""The test gives up once this many openings in a row have repeated earlier games."""


class Sprt:
    """Tests whether A is `low` Elo stronger than B (H0) or `high` Elo stronger (H1).

    The games from one opening are not independent, so their mean is one sample. The likelihood ratio is that of
    normal distributions with the samples' own variance. An opening that repeats an earlier game is no sample.
    """

    def __init__(self, low: float, high: float, games_per_opening: int) -> None:
        self._low, self._high, self._games_per_opening = low, high, games_per_opening
        self._unfinished: defaultdict[int, list[tuple[float, Hashable]]] = defaultdict(list)
        self._samples: list[float] = []
        self._counted: set[Hashable] = set()
        self._repeats_in_a_row = 0

    def add(self, number: int, points: float, identity: Hashable) -> None:
        """Count A's points in a game. Games are numbered from 1, and may end in any order."""
        opening = (number - 1) // self._games_per_opening
        self._unfinished[opening].append((points, identity))
        if len(self._unfinished[opening]) < self._games_per_opening:
            return
        scores, identities = zip(*self._unfinished.pop(opening), strict=True)
        if self._counted.isdisjoint(identities):
            self._counted.update(identities)
            self._samples.append(fmean(scores))
            self._repeats_in_a_row = 0
        else:
            self._repeats_in_a_row += 1

    def log_likelihood_ratio(self) -> float:
        if not self._samples:
            return 0.0
        low, high = (1 / (1 + 10 ** (-elo / 400)) for elo in (self._low, self._high))
        # A win and a loss are added, or the first few equal results would have no variance and end the test.
        samples = [*self._samples, 0.0, 1.0]
        variance = fmean(sample * sample for sample in samples) - fmean(samples) ** 2
        return len(self._samples) * (high - low) * (fmean(self._samples) - (low + high) / 2) / variance

    def figures(self) -> dict[str, Any]:
        ratio = self.log_likelihood_ratio()
        accepted = "H1" if ratio >= BOUND else "H0" if ratio <= -BOUND else None
        return {
            "elo": [self._low, self._high],
            "llr": round(ratio, 2),
            "bound": round(BOUND, 2),
            "accepted": accepted,
            "samples": len(self._samples),
            "exhausted": self._repeats_in_a_row >= MOST_REPEATS,
        }


def verdict(figures: dict[str, Any]) -> str:
    low, high = figures["elo"]
    findings = {
        "H1": f"A's lead is nearer {high:+g} Elo than {low:+g}",
        "H0": f"A's lead is nearer {low:+g} Elo than {high:+g}",
        None: f"more games are needed to tell {low:+g} Elo from {high:+g}",
    }
    if figures["exhausted"]:
        findings[None] = "undecided, because the games only repeat; give more --opening-plies or --openings"
    return f"SPRT: {findings[figures['accepted']]} (LLR {figures['llr']:+.2f}, bounds ±{figures['bound']})"
