"""The summary of a review: each seat's chances through the game, its accuracy, and the turning points."""

from collections.abc import Sequence
from math import exp
from statistics import fmean, harmonic_mean, pstdev

from ..play.match import Match
from ..storage.reviews import MoveReview

Reviewed = Sequence[MoveReview | None]
"""One for each move. It is None while that move has not been judged."""

AHEAD, BEHIND = 1.35, 0.65
"""As multiples of an even share of the chances."""
MOST_TURNING_POINTS = 3


def chances(match: Match, moves: Reviewed, seat: int) -> list[float | None]:
    """The payoff that `seat` could expect in each position. None where the review has not got to."""
    values: list[float | None] = []
    last = 1 / max(2, len(match.teams))
    for ply in range(len(moves) + 1):
        reviewed, mover = moves[min(ply, len(moves) - 1)], match.mover(min(ply, len(moves) - 1))
        if reviewed is None:
            values.append(None)
            continue
        score = reviewed.best_score if ply < len(moves) else reviewed.score
        if outcome := match.positions[ply].outcome:
            last = outcome.payoffs[seat]
        elif score is not None:
            last = value if (value := score_for(match, seat, mover, score)) is not None else last
        values.append(last)
    return values


def score_for(match: Match, seat: int, mover: int, score: float) -> float | None:
    """The mover's score as it stands for `seat`, if that follows from it."""
    if mover == seat:
        return score
    if match.has_secrets:  # another seat's score rests on what that seat knew
        return None
    if mover in match.team_of(seat):
        return score
    return 1 - score if len(match.teams) == 2 else None


def move_accuracy(loss: float) -> float:
    return min(100, max(1, 103.1668 * exp(-4.354 * loss) - 2.1669))


def accuracy(match: Match, moves: Reviewed, seat: int) -> float | None:
    """From 0 to 100, by lichess's method. None if the seat has no move with a score.

    It is halfway between the harmonic mean of the moves' accuracies, and their mean weighted by how much the
    chances varied at the time.
    """
    values = [100 * (value or 0) for value in chances(match, moves, seat)]
    window = min(max(len(moves) // 10, 2), 8)
    accuracies, weights = [], []
    for ply, reviewed in enumerate(moves):
        if reviewed and reviewed.loss is not None and match.mover(ply) == seat:
            start = max(0, ply + 2 - window)
            accuracies.append(move_accuracy(reviewed.loss))
            weights.append(min(max(pstdev(values[start : start + window]), 0.5), 12))
    return round((fmean(accuracies, weights) + harmonic_mean(accuracies)) / 2, 1) if accuracies else None


def turning_points(match: Match, moves: Reviewed) -> list[int]:
    """The plies of the worst mistakes among those that gave up a lead or a level game."""
    even = 1 / max(2, len(match.teams))

    def standing(score: float | None) -> int:
        return ((score or 0) > BEHIND * even) + ((score or 0) >= AHEAD * even)

    losses = {
        ply: reviewed.loss or 0
        for ply, reviewed in enumerate(moves)
        if reviewed
        and reviewed.judgement in ("mistake", "blunder")
        and standing(reviewed.score) < standing(reviewed.best_score)
    }
    return sorted(sorted(losses, key=lambda ply: -losses[ply])[:MOST_TURNING_POINTS])


def faulty_plies(moves: Reviewed) -> list[int]:
    return [ply for ply, reviewed in enumerate(moves) if reviewed and reviewed.judgement]
