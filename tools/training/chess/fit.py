"""Fit the evaluation's network to label.py's positions, and write the kernel's weights. Needs numpy and numba.

Scores are compared as expected results, so that the gap between +6 and +9 matters little.
"""

import click
import numba
import numpy as np

from minigames_chess.ai.kernel.board import KING, LETTERS, PAWN
from minigames_chess.ai.kernel.moves import WORTH
from minigames_chess.ai.kernel.network import FEATURES, FULL_PHASE, OUTPUT_UNIT, PHASES, UNIT, WIDTH

SCALE = 250  # the lead at which the expected result is 73%
GAIN = 256  # hundredths of a pawn for an output of 1
BIAS, EARLY, LATE = FEATURES, FEATURES + 1, FEATURES + 3
"""Rows of the weights after the features'. An output has two: for the side to move, then for the other."""
LIMIT = 1.9  # keeps the kernel's sums within 16 bits
BATCH, THREADS = 8192, 2
FIRST_STEP, LAST_STEP = 4e-3, 3e-5
DECAY = 0.02

MATERIAL = np.array(list(WORTH), dtype=np.float32) * (np.arange(len(WORTH)) < KING)
PHASE = np.array(list(PHASES), dtype=np.float32)
SPELLING = bytes.maketrans(LETTERS[1:].encode(), bytes([0, *range(PAWN, len(LETTERS))]))


def read(files):
    """A row for each position, of its squares and the side to move, and each one's expected result."""
    boards, scores = bytearray(), []
    for file in files:
        for line in file:
            squares, side, score = line.split()
            boards += squares.translate(SPELLING) + bytes([side == b"b"])
            scores.append(int(score))
    results = 1 / (1 + np.exp(-np.array(scores, dtype=np.float32) / SCALE))
    return np.frombuffer(boards, dtype=np.uint8).reshape(-1, 65), results


@numba.njit(fastmath=True)
def features(board, side, rows):
    """Fill `rows` with those that a side sees, and say how many there are."""
    turn, found = 56 * side, 1
    for square in range(64):
        if board[square] == KING + side and square & 7 < 4:
            turn += 7
    rows[0] = BIAS
    for square in range(64):
        if board[square]:
            rows[found] = ((board[square] ^ side) - PAWN) * 64 + (square ^ turn)
            found += 1
    return found


@numba.njit(fastmath=True)
def learn(weights, boards, results, slope):
    """Add the gradient of the squared error to `slope`, and return the error."""
    rows, found = np.zeros((2, 33), dtype=np.int64), 0
    units, change = np.zeros((2, WIDTH), dtype=np.float32), np.zeros(WIDTH, dtype=np.float32)
    zero, one, error = np.float32(0), np.float32(1), 0.0
    for number in range(len(boards)):
        board, mover = boards[number], np.int64(boards[number, 64])
        material = phase = output = zero
        for piece in board[:64]:
            material += MATERIAL[piece] * np.float32(1 - 2 * ((piece ^ mover) & 1))
            phase += PHASE[piece]
        early = min(phase / np.float32(FULL_PHASE), one)
        late = one - early
        for half in range(2):
            found, unit = features(board, mover ^ half, rows[half]), units[half]
            unit[:] = 0
            for row in rows[half, :found]:
                for at in range(WIDTH):
                    unit[at] += weights[row, at]
            for at in range(WIDTH):
                unit[at] = min(max(unit[at], zero), one)
                output += unit[at] ** 2 * (
                    early * weights[EARLY + half, at] + late * weights[LATE + half, at]
                )
        guess = 1 / (1 + np.exp(-(material + GAIN * output) / SCALE))
        error += (guess - results[number]) ** 2
        pull = np.float32((guess - results[number]) * guess * (1 - guess))
        for half in range(2):
            unit = units[half]
            for at in range(WIDTH):
                slope[EARLY + half, at] += pull * early * unit[at] ** 2
                slope[LATE + half, at] += pull * late * unit[at] ** 2
                weight = early * weights[EARLY + half, at] + late * weights[LATE + half, at]
                change[at] = (pull + pull) * weight * (unit[at] if unit[at] < one else zero)
            for row in rows[half, :found]:
                for at in range(WIDTH):
                    slope[row, at] += change[at]
    return error


@numba.njit(parallel=True)
def learn_in_parts(weights, boards, results, slopes):
    error = 0.0
    for part in numba.prange(THREADS):
        start, end = part * len(boards) // THREADS, (part + 1) * len(boards) // THREADS
        error += learn(weights, boards[start:end], results[start:end], slopes[part])
    return error


def gradient(weights, boards, results):
    slopes = np.zeros((THREADS, *weights.shape), dtype=np.float32)
    error = learn_in_parts(weights, boards, results, slopes)
    return slopes.sum(axis=0), error


def rms(weights, boards, results):
    return np.sqrt(gradient(weights, boards, results)[1] / len(results))


def fit(seen, unseen, epochs):
    """AdamW, with a step that falls along a cosine."""
    (boards, results), chance = seen, np.random.default_rng(0)
    weights = chance.normal(0, 0.04, (LATE + 2, WIDTH)).astype(np.float32)
    weights[BIAS] = 0.2
    momentum, variance = np.zeros_like(weights), np.zeros_like(weights)
    batches, number = len(results) // BATCH, 0
    for epoch in range(epochs):
        error = 0
        for rows in np.array_split(chance.permutation(len(results)), batches):
            number += 1
            slope, missed = gradient(weights, boards.take(rows, axis=0), results[rows])
            error += missed
            momentum += 0.1 * (slope - momentum)
            variance += max(0.001, 1 / number) * (slope**2 - variance)
            left = (1 + float(np.cos(np.pi * number / (epochs * batches)))) / 2
            step = LAST_STEP + (FIRST_STEP - LAST_STEP) * left
            weights -= step * (momentum / (np.sqrt(variance) + 1e-8) + DECAY * weights)
            weights.clip(-LIMIT, LIMIT, out=weights)
        errors = f"{np.sqrt(error / len(results)):.4f}, and {rms(weights, *unseen):.4f} on those kept back"
        click.echo(f"pass {epoch + 1}: RMS error {errors}", err=True)
    return weights


@click.command(help=__doc__)
@click.argument("labels", type=click.File("rb"), nargs=-1, required=True)
@click.option(
    "--unseen", type=click.File("rb"), required=True, help="Positions from other games, to judge by."
)
@click.option("--output", type=click.File("wb"), required=True)
@click.option("--epochs", default=12, show_default=True)
def main(labels, unseen, output, epochs):
    weights = fit(read(labels), read([unseen]), epochs)
    weights[:EARLY] *= UNIT
    weights[EARLY:] *= OUTPUT_UNIT
    output.write(weights.round().astype("<i2").tobytes())


if __name__ == "__main__":
    main()
