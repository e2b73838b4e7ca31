"""The running sum of an evaluation."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from .weights import ENDGAME, MIDDLEGAME

# Both weights of a term share one number, so that one addition serves the two.
_WEIGHTS: Final = vec[i64]([early + (late << 32) for early, late in zip(MIDDLEGAME, ENDGAME, strict=True)])


@final
class Tally:
    """A tally that is tracing also counts how often each weight is used, which is what they are fitted to."""

    def __init__(self, tracing: bool) -> None:
        self.sum: i64 = 0
        self.tracing = tracing
        self.counts = vec[i64]([0] * len(_WEIGHTS))

    def add(self, term: i64, times: i64) -> None:
        self.sum += _WEIGHTS[term] * times
        if self.tracing:
            self._count(term, times)

    def change_sides(self) -> None:
        """What was added for one side counts against the other."""
        self.sum = -self.sum
        if self.tracing:
            for term in range(len(self.counts)):
                self._count(term, -2 * self.counts[term])

    def late(self) -> i64:
        return (self.sum + 0x8000_0000) >> 32

    def early(self) -> i64:
        return self.sum - (self.late() << 32)

    def _count(self, term: i64, times: i64) -> None:
        self.counts[term] += times
