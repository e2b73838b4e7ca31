"""Fit the evaluation's weights to labelled positions, and print the kernel's weights.py. Needs numpy.

Scores are compared as expected results, so that the gap between +6 and +9 matters little.
"""

import textwrap

import click
import numpy as np

from minigames_chess.ai.kernel import terms
from minigames_chess.ai.kernel.bitboards import BLACK, WHITE
from minigames_chess.ai.kernel.board import Board
from minigames_chess.ai.kernel.endings import FULL_SCALE, winning_chances
from minigames_chess.ai.kernel.evaluation import FULL_PHASE, Evaluator, phase

SIZE = sum(size for _, size in terms.LAYOUT)
SCALE = 250  # the lead at which the expected result is 73%
SHRINKAGE = 5e-5  # pulls rarely seen weights towards nothing
SMOOTHING = 2e-4  # pulls neighbours in a table towards each other
TEMPO_DISCOUNT = 3  # a shallow search flatters the side to move, and the labels come from one
OUTLIER = 0.05  # a greater miss is mostly a tactic that the judge saw, and counts for less
ROUNDS = 7
BATCH = 10_000


def read(lines):
    """For each position: its terms' counts, the shares of its two weights, and its expected result."""
    counts, shares, scores = [], [], []
    for line in lines:
        fen, score = line.split(";")
        board = Board(fen)
        evaluator = Evaluator(board, tracing=True)
        evaluator.add_terms()
        counts.append(np.array(evaluator.tally.counts, dtype=np.int16))
        scale = winning_chances(board, WHITE if int(score) > 0 else BLACK) / FULL_SCALE
        early = phase(board) / FULL_PHASE
        shares.append((scale * early, scale * (1 - early)))
        scores.append(int(score))
    return np.array(counts), np.array(shares, dtype=np.float32), expected(np.array(scores))


def expected(score):
    return 1 / (1 + np.exp(-score / SCALE))


def batches(counts, shares, results):
    for start in range(0, len(results), BATCH):
        rows, share = counts[start : start + BATCH], shares[start : start + BATCH]
        yield np.hstack([rows * share[:, :1], rows * share[:, 1:]]), results[start : start + BATCH]


def penalty():
    """The quadratic form that keeps the tables small and smooth. Material goes all but free."""
    form = np.eye(SIZE) * SHRINKAGE
    form[terms.MATERIAL : terms.WITH_PAWNS] /= 1000
    form[terms.WITH_PAWNS : terms.PLACEMENT] *= 500  # or these would stand in for the pawn's own value
    neighbours = [(terms.MOBILITY + at, terms.MOBILITY + at + 1) for at in range(4 * 16) if at % 16 < 15]
    for at in range(6 * 32):
        place = terms.PLACEMENT + at
        neighbours += [(place, place + 1)] * (at % 4 < 3) + [(place, place + 4)] * (at % 32 < 28)
    for one, other in neighbours:
        form[[one, other], [one, other]] += SMOOTHING
        form[[one, other], [other, one]] -= SMOOTHING
    return np.kron(np.eye(2), form)


def fit(data):
    """Gauss-Newton on the Huber loss."""
    weights, form = np.zeros(2 * SIZE), penalty()
    for _ in range(ROUNDS):
        curvature, slope = form.copy(), -form @ weights
        for rows, results in batches(*data):
            guess = expected(rows @ weights)
            jacobian = rows * (guess * (1 - guess) / SCALE).astype(np.float32)[:, None]
            trust = np.sqrt(OUTLIER / np.maximum(abs(results - guess), OUTLIER)).astype(np.float32)
            jacobian *= trust[:, None]
            curvature += jacobian.T @ jacobian
            slope += jacobian.T @ (trust * (results - guess))
        weights += np.linalg.solve(curvature, slope)
    return weights.round().astype(int)


def error(weights, data):
    misses = [expected(rows @ weights) - results for rows, results in batches(*data)]
    return np.sqrt(np.mean(np.concatenate(misses) ** 2))


def listing(name, weights):
    lines, start = [f"{name}: Final = ["], 0
    for title, size in terms.LAYOUT:
        lines.append(f"    # {title}")
        row = 32 if size > 64 else 16
        for first in range(start, start + size, row):
            numbers = " ".join(f"{weight}," for weight in weights[first : min(first + row, start + size)])
            lines += textwrap.wrap(numbers, 108, initial_indent="    ", subsequent_indent="        ")
        start += size
    return "\n".join([*lines, "]  # fmt: skip"])


@click.command(help=__doc__)
@click.argument("labels", type=click.File())
def main(labels):
    data = read(labels)
    cut = len(data[0]) * 9 // 10
    seen, unseen = [part[:cut] for part in data], [part[cut:] for part in data]
    weights = fit(seen)
    click.echo(f"RMS error {error(weights, seen):.4f} on {cut} positions", err=True)
    click.echo(f"RMS error {error(weights, unseen):.4f} on the tenth kept back", err=True)
    weights[[terms.TEMPO, SIZE + terms.TEMPO]] //= TEMPO_DISCOUNT
    print('"""The weights of the terms in terms.py. Written by tests/benchmarks/chess/fit.py."""\n')
    print("from typing import Final\n")
    print(listing("MIDDLEGAME", weights[:SIZE]), listing("ENDGAME", weights[SIZE:]), sep="\n\n")


if __name__ == "__main__":
    main()
