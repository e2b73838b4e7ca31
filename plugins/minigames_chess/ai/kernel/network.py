"""An efficiently updatable neural network (NNUE) that judges quiet positions. See tools/training/chess/fit.py.

Each side sees the board from its own end, mirrored to put its king on the kingside. Every piece on its square adds
a row of weights to that side's accumulator, from a set that is chosen by where the king stands. The accumulators
are clipped and squared, and then weighed by output rows that are chosen by the number of men.
"""

from importlib.resources import files
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i16, i32, i64, u64

from .bitboards import BLACK, WHITE, count, lowest
from .board import KING, PAWN, Board
from .exchanges import WORTH

WIDTH: Final = 384
FEATURES: Final = 12 * 64
KING_BUCKETS: Final = 4
OUTPUT_BUCKETS: Final = 8

# The rows of the weights: the features of each king bucket, the biases, and two for each output bucket.
BIAS_ROW: Final = KING_BUCKETS * FEATURES
FIRST_OUTPUT_ROW: Final = BIAS_ROW + 1

ACTIVATION_UNIT: Final = 256
"""The value that stands for 1 in an accumulator. Accumulators are clipped there."""
OUTPUT_UNIT: Final = 64
OUTPUT_CENTIPAWNS: Final = 128


def _load() -> vec[vec[i16]]:
    weights = memoryview(files("minigames_chess.ai").joinpath("weights.bin").read_bytes()).cast("h")
    return vec[vec[i16]]([vec[i16](weights[at : at + WIDTH]) for at in range(0, len(weights), WIDTH)])


ROWS: Final = _load()


def king_bucket(square: i64) -> i64:
    """For a king as its side sees it: castled, at home, on the second rank, or further up."""
    return min(square >> 3, 2) + i64(square >> 1 != 3)


@final
class Accumulator:
    """One side's hidden layer. It is brought up to date by the few pieces that have moved since it was last used."""

    def __init__(self, side: i64, flip: i64, bucket: i64) -> None:
        self.values = ROWS[BIAS_ROW][:]
        self.material: i64 = 0
        self._side = side
        self._flip = flip
        self._first_row = bucket * FEATURES - PAWN * 64
        self._pieces = vec[u64]([0] * (KING + 2))
        self._squares = vec[i64]([0] * 64)

    def update(self, board: Board) -> None:
        old, new, squares = self._pieces, board.pieces, self._squares
        assert len(old) == KING + 2 and len(new) == KING + 2
        left, arrived = old[WHITE] | old[BLACK], new[WHITE] | new[BLACK]
        changed: u64 = 0
        for piece in range(i64(KING + 2)):
            changed |= old[piece] ^ new[piece]
            old[piece] = new[piece]
        left &= changed
        arrived &= changed
        while left and arrived:
            gone = self._row(squares[lowest(left)], lowest(left), -1)
            _exchange(self.values, gone, self._row(board.squares[lowest(arrived)], lowest(arrived), 1))
            left &= left - 1
            arrived &= arrived - 1
        while left:
            _subtract(self.values, self._row(squares[lowest(left)], lowest(left), -1))
            left &= left - 1
        while arrived:
            _add(self.values, self._row(board.squares[lowest(arrived)], lowest(arrived), 1))
            arrived &= arrived - 1
        while changed:
            squares[lowest(changed)] = board.squares[lowest(changed)]
            changed &= changed - 1

    def _row(self, piece: i64, square: i64, sign: i64) -> vec[i16]:
        """The weights of a piece that has arrived (1) or left (-1), which is also counted in the material."""
        piece ^= self._side
        self.material += sign * WORTH[piece] * (1 - 2 * (piece & 1))
        return ROWS[self._first_row + piece * 64 + (square ^ self._flip)]


@final
class Network:
    def __init__(self) -> None:
        self._accumulators = [
            Accumulator(side, 56 * side + 7 * mirrored, bucket)
            for bucket in range(KING_BUCKETS)
            for mirrored in (0, 1)
            for side in (WHITE, BLACK)
        ]

    def score(self, board: Board) -> i64:
        """For the side to move, in hundredths of a pawn. The network learned only what material leaves out."""
        ours, theirs = self._accumulator(board, board.side), self._accumulator(board, board.side ^ 1)
        row = FIRST_OUTPUT_ROW + 2 * min((count(board.occupied()) - 1) >> 2, OUTPUT_BUCKETS - 1)
        total = _weigh(ours.values, ROWS[row]) + _weigh(theirs.values, ROWS[row + 1])
        return ours.material + total * OUTPUT_CENTIPAWNS // (ACTIVATION_UNIT * ACTIVATION_UNIT * OUTPUT_UNIT)

    def _accumulator(self, board: Board, side: i64) -> Accumulator:
        king = board.king(side)
        mirrored = i64(king & 7 < 4)
        accumulator = self._accumulators[
            4 * king_bucket(king ^ 56 * side ^ 7 * mirrored) + 2 * mirrored + side
        ]
        accumulator.update(board)
        return accumulator


# Once the C compiler knows the lengths, it drops the bounds checks and uses vector instructions.
def _add(values: vec[i16], row: vec[i16]) -> None:
    assert len(values) == WIDTH and len(row) == WIDTH
    for at in range(i64(WIDTH)):
        values[at] += row[at]


def _subtract(values: vec[i16], row: vec[i16]) -> None:
    assert len(values) == WIDTH and len(row) == WIDTH
    for at in range(i64(WIDTH)):
        values[at] -= row[at]


def _exchange(values: vec[i16], old: vec[i16], new: vec[i16]) -> None:
    assert len(values) == WIDTH
    assert len(old) == WIDTH
    assert len(new) == WIDTH
    for at in range(i64(WIDTH)):
        values[at] += new[at] - old[at]


def _weigh(values: vec[i16], row: vec[i16]) -> i64:
    assert len(values) == WIDTH and len(row) == WIDTH
    total: i32 = 0
    for at in range(i64(WIDTH)):
        value = values[at]
        if value < 0:
            value = 0
        if value > ACTIVATION_UNIT:
            value = ACTIVATION_UNIT
        # `int` widens a number at no cost when compiled, and is far quicker than `i32` when interpreted.
        weighed: i32 = int(value * row[at])
        again: i32 = int(value)
        total += weighed * again
    return i64(total)
