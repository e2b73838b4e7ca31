"""A searched line, and its score as winning chances and as players write it."""

from collections.abc import Iterable

from minigames import Finding

from ..kernel.board import PROVED, WIN
from ..settings import payoff

SCALE = 300
"""The score at which a side expects 73% of the points, as in games between Masters."""
LARGEST_SHOWN = 9999


def finding(score: int, line: Iterable[str], colour: int, stones: int) -> Finding:
    """`score` is that of one colour, in a position with so many stones.

    It is written from the side of the first colour: `+135`, or `-M4` if the second wins within four moves.
    """
    lead, mate = -score if colour else score, None
    written = f"{max(-LARGEST_SHOWN, min(lead, LARGEST_SHOWN)):+}" if lead else "0"
    if abs(score) >= PROVED:
        moves = (WIN - abs(score) - stones + 1) // 2
        written, mate = f"{'+' if lead > 0 else '-'}M{moves}", moves if score > 0 else -moves
    return Finding(
        line=tuple(line),
        score=score,
        payoff=payoff(score, SCALE),
        evaluation=written,
        proved=mate is not None,
        mate=mate,
    )


def steady(score: int, earlier: int | None) -> int:
    """Scores swing with the side that moves last, so one that is no proof is averaged with the previous depth's."""
    if earlier is None or max(abs(score), abs(earlier)) >= PROVED:
        return score
    return (score + earlier) // 2
