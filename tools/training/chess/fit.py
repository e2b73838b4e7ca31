"""Fit the evaluation's network to label.py's positions, and write the kernel's weights. Needs numpy and numba.

Scores are compared as expected results, so that the gap between +6 and +9 matters little. Positions that came
from the same parent differ in few squares, so they are trained on together and share most of the work.
"""

import click
import numba
import numpy as np

from minigames_chess.ai.kernel.board import KING, PAWN
from minigames_chess.ai.kernel.exchanges import WORTH
from minigames_chess.ai.kernel.network import (
    ACTIVATION_UNIT,
    BIAS_ROW,
    FEATURES,
    FIRST_OUTPUT_ROW,
    KING_BUCKETS,
    OUTPUT_BUCKETS,
    OUTPUT_CENTIPAWNS,
    OUTPUT_UNIT,
    WIDTH,
    king_bucket,
)

from .label import RECORD

SCALE = 180  # the lead at which the expected result is 73%
BUCKET_OF = np.array([king_bucket(square) for square in range(64)])
ROWS = FIRST_OUTPUT_ROW + 2 * OUTPUT_BUCKETS
LIMIT = 1.9  # keeps the kernel's sums within 16 bits
FAMILIES_IN_A_BATCH = 2048
FIRST_STEP, LAST_STEP = 3e-3, 1e-5
DECAY = 0.02
MOST_SIBLING_DIFFERENCES = 10

MATERIAL = np.array([0 if piece >= KING else WORTH[piece] * (-1) ** piece for piece in range(len(WORTH))])


@numba.njit
def find_families(squares):
    """The first record of each run of similar positions, and then the number of records."""
    starts = [0]
    for number in range(1, len(squares)):
        differences = 0
        for square in range(64):
            differences += squares[number, square] != squares[number - 1, square]
        if differences > MOST_SIBLING_DIFFERENCES or number - starts[-1] == 16:
            starts.append(number)
    return np.array([*starts, len(squares)])


def read(files):
    """The squares, the sides to move, the expected results, and the start and end of each family."""
    records = np.concatenate([np.memmap(file, RECORD, "r") for file in files])
    results = 1 / (1 + np.exp(-records["score"].astype(np.float32) / SCALE))
    starts = find_families(records["squares"])
    return (records["squares"], records["side"], results), np.column_stack([starts[:-1], starts[1:]])


@numba.njit(fastmath=True, inline="always")
def switch(weights, slope, row, sign, accumulator, pulled):
    """Turn a feature on (1) or off (-1). Its gradient is what `pulled` gains while it is on."""
    for at in range(WIDTH):
        accumulator[at] += sign * weights[row, at]
    for at in range(WIDTH):
        slope[row, at] -= sign * pulled[at]


@numba.njit(fastmath=True)
def release(slope, rows, pulled):
    """Give each feature that is still on, and the bias, the rest of its gradient."""
    for row in rows:
        if row >= 0:
            for at in range(WIDTH):
                slope[row, at] += pulled[at]
    rows[:] = -1
    pulled[:] = 0


@numba.njit(fastmath=True)
def update(weights, slope, squares, side, king, rows, accumulator, pulled):
    """Bring a side's accumulator to the position. `rows` has each square's feature, and then the bias."""
    flip = 56 * side + (7 if king & 7 < 4 else 0)
    first = BUCKET_OF[king ^ flip] * FEATURES
    view = first + flip
    if rows[64] < 0 or rows[65] != -2 - view:
        release(slope, rows, pulled)
        rows[64], rows[65] = BIAS_ROW, -2 - view
        accumulator[:] = weights[BIAS_ROW]
        for square in range(64):
            if squares[square]:
                row = rows[square] = first + ((squares[square] ^ side) - PAWN) * 64 + (square ^ flip)
                for at in range(WIDTH):
                    accumulator[at] += weights[row, at]
        return
    for square in range(64):
        row = first + ((squares[square] ^ side) - PAWN) * 64 + (square ^ flip) if squares[square] else -1
        if row != rows[square]:
            if rows[square] >= 0:
                switch(weights, slope, rows[square], np.float32(-1), accumulator, pulled)
            if row >= 0:
                switch(weights, slope, row, np.float32(1), accumulator, pulled)
            rows[square] = row


@numba.njit(fastmath=True)
def learn(weights, positions, families, slope):
    """Add the gradient of the squared error to `slope`, and return the error."""
    boards, movers, results = positions
    rows, kings = np.full((2, 66), -1), np.zeros(len(MATERIAL), np.int64)
    accumulators, pulled = np.zeros((2, WIDTH), np.float32), np.zeros((2, WIDTH), np.float32)
    zero, one, error = np.float32(0), np.float32(1), 0.0
    for start, end in families:
        for number in range(start, end):
            squares, mover = boards[number], np.int64(movers[number])
            material = men = 0
            for square in range(64):
                material += MATERIAL[squares[square]]
                men += squares[square] != 0
                kings[squares[square]] = square
            outputs, output = FIRST_OUTPUT_ROW + 2 * ((men - 1) // 4), zero
            for side in range(2):
                update(
                    weights,
                    slope,
                    squares,
                    side,
                    kings[KING + side],
                    rows[side],
                    accumulators[side],
                    pulled[side],
                )
                row = outputs + (side ^ mover)
                for at in range(WIDTH):
                    output += min(max(accumulators[side, at], zero), one) ** 2 * weights[row, at]
            guess = 1 / (1 + np.exp(-(material * (1 - 2 * mover) + OUTPUT_CENTIPAWNS * output) / SCALE))
            error += (guess - results[number]) ** 2
            pull = np.float32((guess - results[number]) * guess * (1 - guess))
            for side in range(2):
                row = outputs + (side ^ mover)
                for at in range(WIDTH):
                    slope[row, at] += pull * min(max(accumulators[side, at], zero), one) ** 2
                for at in range(WIDTH):
                    unit = max(accumulators[side, at], zero)
                    pulled[side, at] += (pull + pull) * weights[row, at] * (unit if unit < one else zero)
        for side in range(2):
            release(slope, rows[side], pulled[side])
    return error


@numba.njit(fastmath=True, error_model="numpy", inline="always")
def adamw(state, row, slope, step, memory, decay):
    """Update a row of `state`, which holds the parameters, their momentum and their variance."""
    values, momentum, variance = state[0, row], state[1, row], state[2, row]
    for at in range(WIDTH):
        momentum[at] += np.float32(0.1) * (slope[at] - momentum[at])
    for at in range(WIDTH):
        variance[at] += memory * (slope[at] * slope[at] + np.float32(1e-16) - variance[at])
    for at in range(WIDTH):
        values[at] -= step * (momentum[at] / np.sqrt(variance[at]) + decay * values[at])


@numba.njit(fastmath=True, error_model="numpy")
def descend(weights, own, shared, slope, step, memory):
    """A feature's weights are its bucket's own plus those that all buckets share, which learn from more positions."""
    total = np.zeros(WIDTH, np.float32)
    limit, decay = np.float32(LIMIT), np.float32(DECAY)
    for feature in range(FEATURES):
        total[:] = 0
        for row in range(feature, BIAS_ROW, FEATURES):
            total += slope[row]
        adamw(shared, feature, total, step, memory, decay)
        for row in range(feature, BIAS_ROW, FEATURES):
            adamw(own, row, slope[row], step * np.float32(0.5), memory, decay * np.float32(8))
            for at in range(WIDTH):
                weights[row, at] = min(max(own[0, row, at] + shared[0, feature, at], -limit), limit)
    for row in range(BIAS_ROW, ROWS):
        adamw(own, row, slope[row], step, memory, decay)
        weights[row] = own[0, row] = np.clip(own[0, row], -limit, limit)
    slope[:] = 0


def rms_error(weights, positions, families):
    error = learn(weights, positions, families, np.zeros_like(weights))
    return np.sqrt(error / len(positions[2]))


def fit(seen, unseen, epochs):
    """AdamW, with a step that falls in a straight line."""
    (positions, families), chance = seen, np.random.default_rng(0)
    own, shared = np.zeros((3, ROWS, WIDTH), np.float32), np.zeros((3, FEATURES, WIDTH), np.float32)
    shared[0] = chance.normal(0, 0.04, shared[0].shape)
    own[0, BIAS_ROW], own[0, FIRST_OUTPUT_ROW:] = (
        0.1,
        np.tile(chance.normal(0, 0.05, (2, WIDTH)), (OUTPUT_BUCKETS, 1)),
    )
    weights = np.concatenate([np.tile(shared[0], (KING_BUCKETS, 1)), own[0, BIAS_ROW:]])
    slope = np.zeros_like(weights)
    batches, number = len(families) // FAMILIES_IN_A_BATCH, 0
    for epoch in range(epochs):
        error = 0
        for batch in np.array_split(families[chance.permutation(len(families))], batches):
            number += 1
            error += learn(weights, positions, batch, slope)
            step = LAST_STEP + (FIRST_STEP - LAST_STEP) * (1 - number / (epochs * batches))
            descend(weights, own, shared, slope, np.float32(step), np.float32(max(0.002, 1 / number)))
        errors = f"{np.sqrt(error / len(positions[2])):.4f}, and {rms_error(weights, *unseen):.4f} on unseen positions"
        click.echo(f"pass {epoch + 1}: RMS error {errors}", err=True)
    return weights


@click.command(help=__doc__)
@click.argument("labels", type=click.Path(exists=True), nargs=-1, required=True)
@click.option(
    "--unseen", type=click.Path(exists=True), required=True, help="Other games' positions, to judge by."
)
@click.option("--output", type=click.File("wb"), required=True)
@click.option("--epochs", default=3, show_default=True)
def main(labels, unseen, output, epochs):
    weights = fit(read(labels), read([unseen]), epochs)
    weights[:FIRST_OUTPUT_ROW] *= ACTIVATION_UNIT
    weights[FIRST_OUTPUT_ROW:] *= OUTPUT_UNIT
    output.write(weights.round().astype("<i2").tobytes())


if __name__ == "__main__":
    main()
