"""Figures with confidence intervals, which widen when a claim is one of several that were tried."""

from collections.abc import Callable, Sequence
from functools import partial
from math import atanh, ceil, expm1, floor, inf, sqrt, tanh
from statistics import NormalDist, fmean, median, stdev

from attrs import frozen

from ...arena.standings import score_interval

ERROR_RATE = 0.05


@frozen
class Estimate:
    value: float
    _bounds: Callable[[float], tuple[float, float]]
    """The interval for a normal deviate."""
    is_share: bool = False

    def interval(self, comparisons: int = 1) -> tuple[float, float]:
        """With 95% confidence, this many intervals all hold their true values (the Bonferroni correction)."""
        return self._bounds(NormalDist().inv_cdf(1 - ERROR_RATE / (2 * comparisons)))

    def low(self, comparisons: int = 1) -> float:
        return self.interval(comparisons)[0]

    def high(self, comparisons: int = 1) -> float:
        return self.interval(comparisons)[1]

    def number(self, value: float | None = None) -> str:
        """The estimate, or another value in its unit, as a report writes it."""
        value = self.value if value is None else value
        if abs(value) == inf:
            return "?"
        if self.is_share:
            return f"{value:.0%}"
        return f"{value:z,.0f}" if abs(self.value) >= 100 else f"{value:z,.1f}".removesuffix(".0")

    def written(self, comparisons: int = 1) -> str:
        """Such as `52% (45–59)`."""
        low, high = (self.number(end).removesuffix("%") for end in self.interval(comparisons))
        return f"{self.number()} ({low}{' to ' if low.startswith('-') else '–'}{high})"

    def __str__(self) -> str:
        return self.written()


def share_of(values: Sequence[float], samples: int) -> Estimate:
    """The mean of values from 0 to 1, of which only `samples` are independent."""
    share = fmean(values)
    return rate_of(share, samples, share - fmean(value * value for value in values))


def rate_of(share: float, samples: int, steadiness: float = 0) -> Estimate:
    """Its interval is Wilson's. `steadiness` is the variance that is saved by values between 0 and 1, such as draws."""

    def bounds(z: float) -> tuple[float, float]:
        # Some wins and losses are added, as Agresti and Coull do, so that a run of draws still has a variance.
        weight = samples / (samples + z * z)
        padded = 0.5 + weight * (share - 0.5)
        widest = padded * (1 - padded)
        low, high = score_interval(share, samples * widest / (widest - weight * steadiness), z)
        return max(0.0, low), min(1.0, high)

    return Estimate(share, bounds, is_share=True)


def mean_of(values: Sequence[float], samples: int, *, least: float = -inf, most: float = inf) -> Estimate:
    """Its interval is Student's, by Wallace's approximation."""
    mean, freedom = fmean(values), samples - 1
    error = stdev(map(float, values)) / sqrt(samples) if freedom else inf

    def bounds(z: float) -> tuple[float, float]:
        if not freedom:
            return least, most
        t = sqrt(freedom * expm1((z * (8 * freedom + 3) / (8 * freedom + 1)) ** 2 / freedom))
        return max(least, mean - t * error), min(most, mean + t * error)

    return Estimate(mean, bounds)


def median_of(values: Sequence[int], samples: int) -> Estimate:
    """Its interval lies between two of the values, which must not be negative."""
    ordered = sorted(values)

    def bounds(z: float) -> tuple[float, float]:
        reach = z / (2 * sqrt(samples))
        if reach >= 0.5 - 0.5 / samples:
            return 0, inf
        last = len(ordered) - 1
        return ordered[floor((0.5 - reach) * last)], ordered[ceil((0.5 + reach) * last)]

    return Estimate(median(ordered), bounds)


def correlation_of(correlation: float, samples: int) -> Estimate:
    """A correlation that cannot truly be negative, with Fisher's interval."""
    return Estimate(max(0.0, correlation), partial(_fisher, correlation, samples), is_share=True)


def _fisher(correlation: float, samples: int, z: float) -> tuple[float, float]:
    if samples < 4:
        return 0.0, 1.0
    # A perfect correlation would have no interval at all, so it counts as if one sample had disagreed.
    limit = 1 - 2 / samples
    centre, reach = atanh(max(-limit, min(limit, correlation))), z / sqrt(samples - 3)
    return max(0.0, tanh(centre - reach)), 1.0 if correlation > limit else max(0.0, tanh(centre + reach))
