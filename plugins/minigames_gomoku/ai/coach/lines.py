"""A searched line, and its score as winning chances and as players write it."""

from attrs import frozen

from minigames import expected_payoff

from ..kernel.board import PROVED, WIN

SCALE = 300
"""The score at which a side expects 73% of the points, as in games between Masters."""
LARGEST_SHOWN = 9999


@frozen
class Line:
    score: int
    """For the side that plays the first of the cells."""
    cells: tuple[int, ...]

    @property
    def is_proved(self) -> bool:
        return abs(self.score) >= PROVED


def payoff(score: int) -> float:
    """Only a proof gives 0 or 1."""
    if abs(score) >= PROVED:
        return float(score > 0)
    return 0.01 + 0.98 * expected_payoff(score, SCALE)


def moves_to_win(score: int, stones: int) -> int:
    """The most moves that the winner of a proved score needs, from a position with so many stones."""
    return (WIN - abs(score) - stones + 1) // 2


def evaluation(score: int, colour: int, stones: int) -> str:
    """One colour's score from the side of the first colour: `+135`, or `-M4` if the second wins within four moves."""
    lead = -score if colour else score
    if abs(lead) >= PROVED:
        return f"{'+' if lead > 0 else '-'}M{moves_to_win(lead, stones)}"
    return f"{max(-LARGEST_SHOWN, min(lead, LARGEST_SHOWN)):+}" if lead else "0"


def steady(score: int, earlier: int | None) -> int:
    """Scores swing with the side that moves last, so one that is no proof is averaged with the previous depth's."""
    if earlier is None or max(abs(score), abs(earlier)) >= PROVED:
        return score
    return (score + earlier) // 2
