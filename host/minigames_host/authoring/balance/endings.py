"""How long games last, and why they end."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from math import ceil

from attrs import frozen

from .estimates import Estimate, mean_of, median_of, rate_of, share_of
from .games import Played, distinct

MOST_ENDINGS = 8
MOST_BINS = 30
DETAIL = re.compile(r"(?<![A-Za-z])[A-Za-z]{0,2}\d+(?:[.,]\d+)*")
"""A number or a cell."""


@frozen(kw_only=True)
class Bin:
    shortest: int
    longest: int
    games: int


@frozen(kw_only=True)
class Length:
    median: Estimate
    mean: Estimate
    shortest: int
    longest: int
    at_longest: Estimate
    """The share of the games that were as long as the longest."""
    histogram: list[Bin]


@frozen(kw_only=True)
class Ending:
    reason: str
    games: int
    share: Estimate


def length_figures(games: Sequence[Played]) -> Length:
    lengths, samples = [len(game.moves) for game in games], distinct(games)
    shortest, longest = min(lengths), max(lengths)
    width = ceil((longest - shortest + 1) / MOST_BINS)
    spans = [range(start, min(start + width, longest + 1)) for start in range(shortest, longest + 1, width)]
    return Length(
        median=median_of(lengths, samples),
        mean=mean_of(lengths, samples, least=0),
        shortest=shortest,
        longest=longest,
        at_longest=share_of([length == longest for length in lengths], samples),
        histogram=[
            Bin(shortest=span[0], longest=span[-1], games=sum(length in span for length in lengths))
            for span in spans
        ],
    )


def _without_details(reason: str) -> str:
    return DETAIL.sub("#", reason)


GROUPINGS: tuple[Callable[[str], str], ...] = (
    str,
    _without_details,
    lambda reason: re.sub(r"[,;:] .*", "", _without_details(reason)),
    lambda reason: re.sub(r"(?<= )\S+$", "#", _without_details(reason)),
)
"""Ever coarser ways to tell reasons apart. A reason often holds a score, a cell or a word that was to be guessed."""


def endings_of(games: Sequence[Played]) -> list[Ending]:
    """The commonest first. The finest grouping is used that leaves few reasons, each of several games."""
    reasons, samples = [game.outcome.reason for game in games], distinct(games)
    few = min(MOST_ENDINGS, max(2, len(games) // 4))
    grouping = min(GROUPINGS, key=lambda key: max(few, len(set(map(key, reasons)))))
    groups = defaultdict(list)
    for reason in reasons:
        groups[grouping(reason)].append(reason)
    counts = [(own[0] if len(set(own)) == 1 else key, len(own)) for key, own in groups.items()]
    counts.sort(key=lambda pair: (-pair[1], pair[0]))
    if len(counts) > MOST_ENDINGS:
        counts[MOST_ENDINGS - 1 :] = [
            ("other reasons", sum(count for _, count in counts[MOST_ENDINGS - 1 :]))
        ]
    return [
        Ending(reason=reason, games=count, share=rate_of(count / len(games), samples))
        for reason, count in counts
    ]
