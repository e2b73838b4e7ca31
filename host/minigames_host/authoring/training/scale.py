"""Measuring a rating scale: a ladder of settings, from random play up, and a Bradley-Terry fit to their games.

The unknowns are the gaps between neighbouring steps. Their prior says that each is like the one below it, which
also carries the scale on to the steps that are too slow to play often.
"""

import time
from collections.abc import Iterator, Sequence
from itertools import combinations
from math import log, sqrt

import numpy as np
from attrs import evolve
from numpy.typing import NDArray

from minigames import Budget
from minigames.learning import Handicap

from ...arena.game_process import Job
from ...plugins.trained_files import MeasuredScale, Rung, Tally
from ...plugins.trained_levels import LEVEL_SECONDS
from .duels import Z_95, Crew, Duel
from .jobs import OPENING_PLIES, Parcel, Player, Round, Table, duel, job

Vector = NDArray[np.float64]

RANDOM_RATING = 400
"""Every trained scale starts from random play at this rating, so a rating keeps its meaning after more training."""
STEPS = (
    (1, 1.0, 0.0),
    (1, 0.85, 1.0),
    (1, 0.65, 0.4),
    (2, 0.5, 0.2),
    (3, 0.35, 0.1),
    (5, 0.2, 0.05),
    (8, 0.1, 0.02),
    (11, 0.04, 0.007),
    (16, 0.0, 0.0),
    *((16 * 4**power, 0.0, 0.0) for power in range(1, 8)),
)
"""The nodes, the share of moves overlooked and the noise. The first step stands for random play."""
USUAL_GAP, GAP_DEVIATION, CHANGE_DEVIATION = 100.0, 400.0, 90.0
SEARCH_GAIN, SEARCH_DEVIATION = 0.7, 60.0
"""Each fourfold search is expected to gain this share of what the one before it gained."""
LEAST_GAP = 5
NOVICE_LEAD = 200
"""Novice stands this far above random play, or a fifth of the way to Grandmaster if that is less."""
LEVEL_SHARES = (0.0, 0.22, 0.47, 0.73, 1.0)
"""Where the levels stand between Novice and Grandmaster."""
MASTER_SECONDS = LEVEL_SECONDS / 3
"""Master's nodes must fit in this time, so that a slower machine still has time for them."""
ROUGH_ERROR = 300
"""A scale is marked as rough if the interval of Journeyman's rating reaches further than this either way."""
REVIEW_SECONDS = 0.1
BATCH_SECONDS = 0.4
NEWTON_STEPS, LARGEST_STEP = 30, 200.0
SLOPE = log(10) / 400


def measure_scale(
    crew: Crew,
    model: Parcel,
    *,
    seconds_a_node: float,
    plies_a_game: float,
    sides: int,
    earlier: Sequence[Tally],
    until: float,
) -> MeasuredScale:
    """Each job plays the two steps whose games tell most about the scale for their time."""
    tallies = {
        (one.weaker, one.stronger): one for one in earlier if 0 <= one.weaker < one.stronger < len(STEPS)
    }
    pairs = list(combinations(range(len(STEPS)), 2))
    per_move = [(nodes + 1) * seconds_a_node for nodes, _, _ in STEPS]
    # The stronger has one side, and the weaker has all the others.
    costs = np.array([plies_a_game * (per_move[high] + (sides - 1) * per_move[low]) for low, high in pairs])
    design, wanted = _design(pairs), _design([(0, step) for step in _affordable(seconds_a_node)])

    def jobs() -> Iterator[Job[tuple[int, int, list[Round]]]]:
        while (left := until - time.monotonic()) > costs.min():
            gaps, covariance = fit(list(tallies.values()))
            chances = 1 / (1 + np.exp(-SLOPE * design @ gaps))
            seconds = np.maximum(costs, BATCH_SECONDS)
            information = SLOPE**2 * chances * (1 - chances) * sides * seconds / costs
            spread = design @ covariance
            gain = ((spread @ wanted.T) ** 2).sum(1) / (1 / information + (spread * design).sum(1))
            low, high = pairs[int(np.argmax(np.where(costs < left / 2, gain / seconds, 0)))]
            yield job(crew.subject, left, _play_steps, model, low, high, min(BATCH_SECONDS, left), left)

    for low, high, rounds in crew.run(jobs()):
        if rounds:
            played, old = (
                Duel(rounds),
                tallies.get((low, high), Tally(weaker=low, stronger=high, games=0, score=0)),
            )
            games = old.games + played.games
            score = (old.score * old.games + played.score * played.games) / games
            tallies[low, high] = evolve(old, games=games, score=min(1.0, score))
    return scale_from(list(tallies.values()), seconds_a_node)


def _play_steps(
    table: Table, model: Parcel, low: int, high: int, seconds: float, limit: float
) -> tuple[int, int, list[Round]]:
    def player(step: int) -> Player:
        nodes, overlooked_share, noise = STEPS[step]
        handicap = Handicap(overlooked_share=overlooked_share, noise=noise)
        return Player(model=model, nodes=nodes, handicap=handicap) if step else Player()

    return low, high, duel(table, player(high), player(low), OPENING_PLIES, seconds, limit)


def fit(tallies: Sequence[Tally]) -> tuple[Vector, Vector]:
    """The most probable gaps, by Newton's method, and their covariance."""
    count = len(STEPS) - 1
    precision, pull = np.eye(count) / GAP_DEVIATION**2, np.full(count, USUAL_GAP / GAP_DEVIATION**2)
    for gap in range(1, count):
        is_search = not any(STEPS[gap][1:])
        change = np.zeros(count)
        change[gap - 1 : gap + 1] = -SEARCH_GAIN if is_search else -1, 1
        precision += np.outer(change, change) / (SEARCH_DEVIATION if is_search else CHANGE_DEVIATION) ** 2
    design = _design([(one.weaker, one.stronger) for one in tallies])
    games, scores = np.array([one.games for one in tallies]), np.array([one.score for one in tallies])
    gaps = np.zeros(count)
    for _ in range(NEWTON_STEPS):
        chances = 1 / (1 + np.exp(-SLOPE * design @ gaps))
        gradient = SLOPE * design.T @ (games * (scores - chances)) + pull - precision @ gaps
        curvature = SLOPE**2 * (design.T * (games * chances * (1 - chances))) @ design + precision
        step = np.linalg.solve(curvature, gradient)
        gaps += step * min(1, LARGEST_STEP / max(np.abs(step).max(), 1e-9))
        if np.abs(step).max() < 0.1:
            break
    return gaps, np.linalg.inv(curvature).astype(np.float64)


def scale_from(tallies: Sequence[Tally], seconds_a_node: float) -> MeasuredScale:
    """With no games, as for a solo game, the prior alone places the levels."""
    gaps, covariance = fit(tallies)
    design = _design([(0, step) for step in range(len(STEPS))])
    # Where more search gains nothing, the fit may fall by chance. The ratings must climb all the same.
    ratings = RANDOM_RATING + np.maximum.accumulate(design @ gaps - LEAST_GAP * np.arange(len(STEPS)))
    ratings += LEAST_GAP * np.arange(len(STEPS))
    errors = [Z_95 * sqrt(row @ covariance @ row) for row in design]
    rungs = [
        Rung(
            rating=round(ratings[step]),
            error=round(errors[step]),
            nodes=nodes,
            overlooked_share=share,
            noise=noise,
        )
        for step in _affordable(seconds_a_node)
        for nodes, share, noise in [STEPS[step]]
    ]
    top_nodes = max(rungs[-1].nodes, round(Budget().seconds / seconds_a_node))
    searches = [log(nodes) for nodes, _, _ in STEPS]
    top, error = (round(float(np.interp(log(top_nodes), searches, values))) for values in (ratings, errors))
    top = max(top, rungs[-1].rating + LEAST_GAP)
    novice = max(rungs[0].rating, RANDOM_RATING + min(NOVICE_LEAD, (top - RANDOM_RATING) // 5))
    novice = min(novice, rungs[-1].rating - LEAST_GAP)
    stretch = min(top - novice, (rungs[-1].rating - novice) / LEVEL_SHARES[-2])
    levels = [round(novice + share * stretch) for share in LEVEL_SHARES[:-1]]
    return MeasuredScale(
        rungs=(*rungs, Rung(rating=top, error=error, nodes=top_nodes, overlooked_share=0, noise=0)),
        levels=(*levels, top),
        is_measured=bool(tallies),
        is_rough=float(np.interp(levels[2], ratings, errors)) > ROUGH_ERROR,
        review_nodes=max(1, round(REVIEW_SECONDS / seconds_a_node)),
        tallies=tuple(tallies),
    )


def _affordable(seconds_a_node: float) -> list[int]:
    """The steps that a level of fixed work may use."""
    return [
        step
        for step, (nodes, overlooked_share, _) in enumerate(STEPS)
        if step and (overlooked_share or nodes * seconds_a_node <= MASTER_SECONDS)
    ]


def _design(pairs: Sequence[tuple[int, int]]) -> Vector:
    """A row for each pair of steps, which marks the gaps between them."""
    rows = np.zeros((len(pairs), len(STEPS) - 1))
    for row, (low, high) in zip(rows, pairs, strict=True):
        row[low:high] = 1
    return rows
