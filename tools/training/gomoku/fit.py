"""Fit Grandmaster's weights to files of `selfplay` games, and print `ai/weights.py`. Needs NumPy."""

import json
from itertools import combinations

import click
import numpy as np

from minigames_gomoku.ai.bridge import clock_for, legal_cells
from minigames_gomoku.ai.kernel import shapes
from minigames_gomoku.ai.kernel.board import PROVED, TAKEN, WEIGHT_BITS
from minigames_gomoku.ai.kernel.fours import Fours
from minigames_gomoku.ai.kernel.patterns import PATTERN, PATTERN_BITS
from minigames_gomoku.ai.kernel.search import TWOS
from minigames_gomoku.ai.kernel.threats import stops_double_fours
from minigames_gomoku.ai.settings import FITTED_SCALE

from .selfplay import empty_position

HEADER = '''"""Grandmaster's weights, as `tools.training.gomoku.fit` fitted them to its own games.

Each triangle has a row and a column for every shape from DEAD to OPEN_FOUR. An empty point is worth
the sum over the six pairs of the four shapes that a stone would make there.
"""

# fmt: off'''
COMMENTS = {
    "MOVING": "A point's worth to the side to move, in eighths.",
    "WAITING": "Its worth to the other side.",
    "INITIATIVE": "For each of those two, the worth of having any point of a threat, from QUIET to DOUBLE_FOUR.",
    "MAKING": "The log-odds that a move is best, in hundredths, by the shapes that it makes.",
    "BLOCKING": "And by the shapes that the other side would make there.",
}
SHAPES = range(shapes.DEAD, shapes.OPEN_FOUR + 1)
PAIRS = [(high, low) for high in SHAPES for low in SHAPES if low <= high]
LATER = 0.75  # how much of a position's target comes from the next one's

# A pair's weight is one for each of its shapes plus a correction, so rare pairs start from a fair guess.
# Pairs of lone stones weigh nothing, or the size of the board would count as an advantage.
SINGLES = 3 * np.array([[pair.count(shape) for shape in SHAPES if shape > shapes.OPEN_ONE] for pair in PAIRS])
BASIS = np.hstack([SINGLES, np.diag([float(high > shapes.OPEN_ONE) for high, _ in PAIRS])])


def pair_counts():
    """For every pattern, how often it holds each pair of shapes."""
    nibbles = [np.arange(PATTERN + 1) >> 4 * direction & 15 for direction in range(4)]
    counts = np.zeros((PATTERN + 1, len(PAIRS)), np.float32)
    for one, other in combinations(nibbles, 2):
        for index, (high, low) in enumerate(PAIRS):
            counts[:, index] += (np.maximum(one, other) == high) & (np.minimum(one, other) == low)
    return counts


def targets(turns):
    """Each turn's expected payoff: its own score, blended with what followed the best move."""
    result, later = [], None
    for move, best, score in reversed(turns):
        if score is not None:
            own = (1 + np.tanh(score / FITTED_SCALE / 2)) / 2
            later = own if later is None or move != best else (1 - LATER) * own + LATER * (1 - later)
        elif later is not None:
            later = 1 - later
        result.append(later)
    return result[::-1]


def samples(files, counts):
    """The evaluation's features and targets; each choice's patterns, with the best move's first."""
    features, payoffs, choices = [], [], []
    for game in (json.loads(line) for file in files for line in file):
        position = empty_position()
        fours = Fours(position, clock_for(lambda: False))
        for cell in game["opening"]:
            position.play(cell)
        for (move, best, score), payoff in zip(game["turns"], targets(game["turns"]), strict=True):
            sides = (position.side, 1 - position.side)
            if score is not None and not fours.any_win(5):
                codes = np.array(memoryview(position.codes))
                patterns = np.stack([codes >> PATTERN_BITS * side & PATTERN for side in sides])
                own, theirs = counts[patterns[:, (codes & TWOS != 0) & (codes != TAKEN)]].sum(axis=1)
                threats = [
                    [position.count(side, threat) > 0 for threat in range(shapes.FIVE)] for side in sides
                ]
                features.append(np.concatenate([own, -theirs, threats[0], -np.array(threats[1], float)]))
                payoffs.append(payoff)
                if score > -PROVED:
                    choices.append(patterns[:, [best, *rivals(position, codes, best)]])
            position.play(move)
    return np.array(features), np.array(payoffs), choices


def rivals(position, codes, best):
    """The other moves that the search would have stacked."""
    if not position.can_make(1 - position.side, shapes.DOUBLE_FOUR):
        return [cell for cell in np.flatnonzero(codes & TWOS).tolist() if cell != best]
    return [
        cell
        for cell in legal_cells(position)
        if cell != best
        and (position.threat(position.side, cell) >= shapes.FOUR or stops_double_fours(position, cell))
    ]


def fit_evaluation(features, payoffs):
    """Ridge logistic regression, by Newton's method."""
    pairs = len(PAIRS)
    own, theirs, threats = np.split(features, [pairs, 2 * pairs], axis=1)
    inputs = np.hstack([own @ BASIS, theirs @ BASIS, threats * 10])
    weights, ridge = np.zeros(inputs.shape[1]), 300
    for _ in range(8):
        predicted = (1 + np.tanh(inputs @ weights / 2)) / 2
        curvature = (inputs.T * (predicted * (1 - predicted))) @ inputs + ridge * np.eye(len(weights))
        weights += np.linalg.solve(curvature, inputs.T @ (payoffs - predicted) - ridge * weights)
    explained = 1 - np.var(payoffs - predicted) / np.var(payoffs)
    click.echo(f"{len(payoffs)} positions; the evaluation explains {explained:.1%} of the variance", err=True)
    own, theirs, threats = np.split(
        weights * (FITTED_SCALE << WEIGHT_BITS), np.array([1, 2]) * BASIS.shape[1]
    )
    return triangle(BASIS @ own), triangle(BASIS @ theirs), np.rint(threats * 10).astype(int).reshape(2, -1)


def fit_order(choices, counts):
    """A softmax over each choice's moves, by Adam."""
    sizes = np.array([choice.shape[1] for choice in choices])
    starts = np.cumsum(sizes) - sizes
    seen, indices = np.unique(np.hstack(choices), return_inverse=True)
    indices, inputs = indices.reshape(2, -1), counts[seen] @ BASIS
    weights, mean, square = np.zeros((3, 2, BASIS.shape[1]))
    for rate in np.geomspace(0.05, 0.003, 200):
        table = weights @ inputs.T
        odds = np.exp(table[0][indices[0]] + table[1][indices[1]])
        error = odds / np.repeat(np.add.reduceat(odds, starts), sizes)
        loss = -np.log(error[starts]).mean()
        error[starts] -= 1
        gradient = np.array([np.bincount(side, error, len(seen)) @ inputs for side in indices]) + 10 * weights
        mean, square = 0.9 * mean + 0.1 * gradient, 0.95 * square + 0.05 * gradient**2
        weights -= rate * mean / (np.sqrt(square) + 1e-9)
    click.echo(f"{len(choices)} choices; the order leaves {np.exp(loss):.1f} moves in doubt", err=True)
    return [triangle(100 * BASIS @ side) for side in weights]


def triangle(weights):
    weight = dict(zip(PAIRS, weights, strict=True))
    return [[round(weight[high, low]) for low in SHAPES if low <= high] for high in SHAPES]


@click.command(help=__doc__)
@click.argument("files", type=click.File(), nargs=-1, required=True)
def main(files):
    counts = pair_counts()
    features, payoffs, choices = samples(files, counts)
    tables = [*fit_evaluation(features, payoffs), *fit_order(choices, counts)]
    click.echo(HEADER)
    for (name, comment), rows in zip(COMMENTS.items(), tables, strict=True):
        lines = "".join(f"    [{', '.join(f'{weight:4}' for weight in row)}],\n" for row in rows)
        click.echo(f"\n# {comment}\n{name} = [\n{lines}]")


if __name__ == "__main__":
    main()
