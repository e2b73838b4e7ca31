"""Stockfish 15.1's static evaluation, for many positions at once. Needs numpy and numba.

Over UCI a score takes ten times as long, and comes mixed with the results of a search. So Stockfish is asked to
save its network, which is then run here. Its format is that of the file named in `FILE_DIGEST`.
"""

import hashlib
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import numba
import numpy as np

from minigames_chess.ai.kernel.board import KING, PAWN

FILE_DIGEST = "ad9b42354671"
FEATURES, WIDTH, BUCKETS = 32 * 11 * 64, 1024, 8
HALF = WIDTH // 2
LAYERS = np.dtype(
    [
        ("hash", "<u4"),
        ("first_biases", "<i4", 16),
        ("first", "i1", (16, WIDTH)),
        ("second_biases", "<i4", 32),
        ("second", "i1", (32, 32)),
        ("last_bias", "<i4"),
        ("last", "i1", 32),
    ]
)
NETWORK = np.dtype(
    [
        ("biases", "<i2", WIDTH),
        ("features", "<i2", (FEATURES, WIDTH)),
        ("piece_squares", "<i4", (FEATURES, BUCKETS)),
        ("layers", LAYERS, BUCKETS),
    ]
)
PIECE_VALUES = np.array([0, 0, 0, 0, 781, 781, 825, 825, 1276, 1276, 2538, 2538, 0, 0])
"""Stockfish scales its evaluation up by the pieces on the board, in these units."""


def load_teacher(engine):
    """A function from positions' squares and sides to move to their scores, in centipawns for that side."""
    with TemporaryDirectory() as folder:
        subprocess.run([engine], input=b"export_net saved\n", cwd=folder, capture_output=True, check=True)
        saved = [path.read_bytes() for path in Path(folder).iterdir()]
    if not saved or not hashlib.sha256(saved[0]).hexdigest().startswith(FILE_DIGEST):
        raise click.UsageError(f"{engine} is not Stockfish 15.1.")
    [network] = np.frombuffer(saved[0][-NETWORK.itemsize :], NETWORK)
    inputs = tuple(network[name].copy() for name in NETWORK.names[:-1])
    layers = tuple(network["layers"][name].astype(np.float32) for name in LAYERS.names[1:])
    return lambda boards, movers: evaluate(inputs, layers, boards, movers)


@numba.njit(fastmath=True)
def update(inputs, squares, side, king, rows, accumulator):
    """Bring a side's accumulator to the position. `rows` has each square's feature, or -1 if it is empty."""
    biases, features, _ = inputs
    flip = 56 * side + (7 if king & 7 < 4 else 0)
    first = (4 * (7 - ((king ^ flip) >> 3)) + 7 - ((king ^ flip) & 7)) * 11 * 64
    if rows[64] != king:
        rows[:], rows[64], accumulator[:] = -1, king, biases
    for square in range(64):
        piece = squares[square]
        row = first + (min(piece ^ side, KING) - PAWN) * 64 + (square ^ flip) if piece else -1
        old, rows[square] = rows[square], row
        if row != old and old >= 0:
            for at in range(WIDTH):
                accumulator[at] -= features[old, at]
        if row != old and row >= 0:
            for at in range(WIDTH):
                accumulator[at] += features[row, at]


@numba.njit(fastmath=True)
def dot(one, other):
    total = np.float32(0)
    for at in range(len(one)):
        total += one[at] * other[at]
    return total


@numba.njit(fastmath=True)
def propagate(layers, bucket, products, hidden):
    first_biases, first, second_biases, second, last_bias, last = layers
    for unit in range(15):
        value = (first_biases[bucket, unit] + dot(first[bucket, unit], products)) / 64
        hidden[unit], hidden[15 + unit] = min(int(value * value / 128), 127), min(max(int(value), 0), 127)
    skipped = first_biases[bucket, 15] + dot(first[bucket, 15], products)
    output = last_bias[bucket] + skipped * 600 * 16 / (127 * 64)
    for unit in range(32):
        value = (second_biases[bucket, unit] + dot(second[bucket, unit], hidden)) / 64
        output += last[bucket, unit] * min(max(int(value), 0), 127)
    return output


@numba.njit(fastmath=True)
def evaluate(inputs, layers, boards, movers):
    scores, piece_squares = np.zeros(len(boards), np.int16), inputs[2]
    rows, accumulators = np.full((2, 65), -1), np.zeros((2, WIDTH), np.int16)
    products, hidden, places = np.zeros(WIDTH, np.float32), np.zeros(32, np.float32), np.zeros(14, np.int64)
    zero, top = np.float32(0), np.float32(127)
    for number in range(len(boards)):
        squares, men, pieces, material = boards[number], 0, 0, 0
        for square in range(64):
            places[squares[square]] = square
            men += squares[square] != 0
            pieces += PIECE_VALUES[squares[square]]
        bucket = (men - 1) // 4
        for half in range(2):
            side = movers[number] ^ half
            accumulator, halves = accumulators[side], products[half * HALF : (half + 1) * HALF]
            update(inputs, squares, side, places[KING + side], rows[side], accumulator)
            for at in range(HALF):
                one, other = np.float32(accumulator[at]), np.float32(accumulator[HALF + at])
                product = min(max(one, zero), top) * min(max(other, zero), top)
                halves[at] = np.floor(product * np.float32(1 / 128))
            for row in rows[side, :64]:
                if row >= 0:
                    material += piece_squares[row, bucket] * (1 - 2 * half)
        value = (1000 * material / 2 + 1048 * propagate(layers, bucket, products, hidden)) / (1024 * 16)
        scores[number] = round(value * (1064 + 106 * pieces / 5120) / 1024 * 195 / 211 / 3.61)
    return scores
