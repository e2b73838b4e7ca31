"""Fit the evaluation's weights to labelled positions, and print the kernel's weights.py.

Needs numpy and scipy. Scores are compared as expected results, so that the gap between +6 and +9 matters little.
"""

import textwrap
from array import array

import click
import numpy as np
from scipy import sparse

from minigames_chess.ai.kernel import terms
from minigames_chess.ai.kernel.bitboards import BLACK, WHITE
from minigames_chess.ai.kernel.board import Board, move_number
from minigames_chess.ai.kernel.endings import FULL_SCALE, winning_chances
from minigames_chess.ai.kernel.evaluation import FULL_PHASE, Evaluator, phase

SIZE = sum(size for _, size in terms.LAYOUT)
SCALE = 250  # the lead at which the expected result is 73%
SHRINKAGE = 4e-11  # pulls rarely seen weights towards nothing
SMOOTHING = 1e-10  # pulls neighbours in a table towards each other
TEMPO_DISCOUNT = 3  # a shallow search flatters the side to move, and the labels come from one
FIRST_MATERIAL = [100, 320, 330, 500, 950]
EPOCHS = 14
BATCH = 4096
FIRST_STEP, LAST_STEP = 3, 0.05


def read(lines):
    """For each position: its terms' counts, the shares of its two weights, and its expected result."""
    used, counts, ends, shares, scores = array("i"), array("f"), [0], [], []
    for line in lines:
        fen, *moves, score = line.split(";")
        board = Board(fen)
        for move in "".join(moves).split():
            board.make(move_number(move))
        evaluator = Evaluator(board, tracing=True)
        evaluator.add_terms()
        used.fromlist(evaluator.tally.terms)
        counts.fromlist(evaluator.tally.counts)
        ends.append(len(used))
        scale = winning_chances(board, WHITE if int(score) > 0 else BLACK) / FULL_SCALE
        early = phase(board) / FULL_PHASE
        shares.append((scale * early, scale * (1 - early)))
        scores.append(int(score))
    matrix = sparse.csr_array((counts, used, ends), shape=(len(scores), SIZE))
    matrix.sum_duplicates()
    matrix.eliminate_zeros()
    return matrix, np.array(shares, dtype=np.float32), expected(np.array(scores, dtype=np.float32))


def expected(score):
    return 1 / (1 + np.exp(-score / SCALE))


def predict(weights, counts, shares):
    return expected((counts @ weights * shares).sum(axis=1))


def penalty():
    """The quadratic form that keeps the tables small and smooth. Material goes free."""
    form = np.eye(SIZE) * SHRINKAGE
    form[terms.MATERIAL : terms.PLACEMENT] = 0
    neighbours = [(terms.MOBILITY + at, terms.MOBILITY + at + 1) for at in range(4 * 16) if at % 16 < 15]
    for at, place in enumerate(range(terms.PLACEMENT, terms.MOBILITY)):
        neighbours += [(place, place + 1)] * (at % 8 < 7) + [(place, place + 8)] * (at % 64 < 56)
    for one, other in neighbours:
        form[[one, other], [one, other]] += SMOOTHING
        form[[one, other], [other, one]] -= SMOOTHING
    return sparse.csr_array(form.astype(np.float32))


def fit(data):
    """Adam on the squared error."""
    weights, form, chance = np.zeros((SIZE, 2), dtype=np.float32), penalty(), np.random.default_rng(0)
    weights[terms.MATERIAL : terms.PLACEMENT] = np.array(FIRST_MATERIAL)[:, None]
    # A term that comes in large numbers must take small steps.
    sample = data[0][:50_000]
    stride = ((sample != 0).sum(axis=0) + 1) / (abs(sample).sum(axis=0) + 1)
    order = np.array_split(chance.permutation(len(data[2])), len(data[2]) // BATCH)
    batches = [[part[rows] for part in data] for rows in order]
    momentum, variance = np.zeros_like(weights), np.zeros_like(weights)
    for number, step in enumerate(np.geomspace(FIRST_STEP, LAST_STEP, EPOCHS * len(batches))):
        counts, shares, results = batches[number % len(batches)]
        guess = predict(weights, counts, shares)
        pull = (guess - results) * guess * (1 - guess) / (SCALE * len(results))
        slope = counts.T @ (shares * pull[:, None]) + form @ weights
        momentum += 0.1 * (slope - momentum)
        variance += max(0.01, 1 / (number + 1)) * (slope**2 - variance)
        weights -= step * stride[:, None] * momentum / (np.sqrt(variance) + 1e-12)
    return weights.round()


def error(weights, counts, shares, results):
    return np.sqrt(np.mean((predict(weights, counts, shares) - results) ** 2))


def listing(name, weights):
    lines, start = [f"{name}: Final = ["], 0
    for title, size in terms.LAYOUT:
        lines.append(f"    # {title}")
        row = 64 if size > 64 else 16
        for first in range(start, start + size, row):
            numbers = " ".join(f"{weight}," for weight in weights[first : min(first + row, start + size)])
            lines += textwrap.wrap(numbers, 108, initial_indent="    ", subsequent_indent="        ")
        start += size
    return "\n".join([*lines, "]  # fmt: skip"])


@click.command(help=__doc__)
@click.argument("labels", type=click.File())
def main(labels):
    data = read(labels)
    cut = len(data[2]) * 19 // 20
    seen, unseen = [part[:cut] for part in data], [part[cut:] for part in data]
    weights = fit(seen)
    click.echo(f"RMS error {error(weights, *seen):.4f} on {cut} positions", err=True)
    click.echo(f"RMS error {error(weights, *unseen):.4f} on the twentieth kept back", err=True)
    weights[terms.TEMPO] //= TEMPO_DISCOUNT
    # The search plays out the mover's captures itself. Their weights only keep them from skewing the rest.
    for term in (terms.THREAT, terms.HANGING):
        weights[term + 2 : term + 4] = weights[term : term + 2]
    middlegame, endgame = weights.astype(int).T
    print('"""The weights of the terms in terms.py. Written by tests/benchmarks/chess/fit.py."""\n')
    print("from typing import Final\n")
    print(listing("MIDDLEGAME", middlegame), listing("ENDGAME", endgame), sep="\n\n")


if __name__ == "__main__":
    main()
