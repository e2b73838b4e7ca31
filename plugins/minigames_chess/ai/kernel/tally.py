"""The running sum of an evaluation."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from .weights import ENDGAME, MIDDLEGAME

# Both weights of a term share one number, so that one addition serves the two.
_WEIGHTS: Final = vec[i64]([early + (late << 32) for early, late in zip(MIDDLEGAME, ENDGAME, strict=True)])


@final
class Tally:
    """A tally that is tracing also lists its terms and their counts, which is what the weights are fitted to."""

    def __init__(self, tracing: bool) -> None:
        self.sum: i64 = 0
        self.terms: list[int] = []
        self.counts: list[int] = []
        self._tracing = tracing
        self._sign: i64 = 1

    def add(self, term: i64, times: i64) -> None:
        self.sum += _WEIGHTS[term] * times
        if self._tracing:
            self._record(term, times)

    def change_sides(self) -> None:
        """What was added for one side counts against the other."""
        self.sum, self._sign = -self.sum, -self._sign

    def late(self) -> i64:
        return (self.sum + 0x8000_0000) >> 32

    def early(self) -> i64:
        return self.sum - (self.late() << 32)

    def _record(self, term: i64, times: i64) -> None:
        if times:
            self.terms.append(term)
            self.counts.append(times * self._sign)
