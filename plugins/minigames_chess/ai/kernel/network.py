"""A small neural network that judges quiet positions. tools/training/chess/fit.py fits its weights.

Each side sees the board from its own end, mirrored to put its king on the kingside. Every piece on its square adds
a row of weights to that side's units. The units are clipped and squared, and then weighed by an output row that
tapers from the middlegame to the endgame.
"""

import struct
from importlib.resources import files
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i16, i32, i64, u64

from .bitboards import lowest
from .board import KING, PAWN, Board
from .moves import WORTH

WIDTH: Final = 128
FEATURES: Final = 12 * 64
UNIT: Final = 256
"""What stands for 1 in a unit, and so where it is clipped."""
OUTPUT_UNIT: Final = 64

FULL_PHASE: Final = 24
PHASES: Final = vec[i64]([0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 4, 4, 0, 0])
"""What each piece adds to the phase, which is 0 with kings and pawns alone."""


def _load() -> vec[vec[i16]]:
    """The features' rows, the units' biases, then two output rows for the middlegame and two for the endgame."""
    data = files("minigames_chess.ai").joinpath("weights.bin").read_bytes()
    return vec[vec[i16]]([vec[i16](row) for row in struct.iter_unpack(f"<{WIDTH}h", data)])


def _taper(half: int, phase: int) -> vec[i16]:
    pairs = zip(list(_ROWS[FEATURES + 1 + half]), list(_ROWS[FEATURES + 3 + half]), strict=True)
    return vec[i16]([round((phase * int(a) + (FULL_PHASE - phase) * int(b)) / FULL_PHASE) for a, b in pairs])


_ROWS: Final = _load()
_OUTPUTS: Final = vec[vec[i16]]([_taper(half, phase) for phase in range(FULL_PHASE + 1) for half in (0, 1)])


@final
class Outlook:
    """One side's units. They are brought up to date by the few pieces that have moved since they were last used."""

    def __init__(self, side: i64, mirrored: bool) -> None:
        self.units = _ROWS[FEATURES][:]
        self.material: i64 = 0
        self.phase: i64 = 0
        self._side = side
        self._turn: i64 = 56 * side + 7 * i64(mirrored)
        self._pieces = vec[u64]([0] * (KING + 2))

    def follow(self, board: Board) -> None:
        old, new = self._pieces, board.pieces
        for piece in range(i64(PAWN), KING + 2):
            changed = old[piece] ^ new[piece]
            while changed:
                square = lowest(changed)
                self._count(piece ^ self._side, square ^ self._turn, new[piece] >> u64(square) & 1 != 0)
                changed &= changed - 1
            old[piece] = new[piece]

    def _count(self, piece: i64, square: i64, arrived: bool) -> None:
        units, row = self.units, _ROWS[(piece - PAWN) * 64 + square]
        sign: i64 = 1 if arrived else -1
        self.material += sign * WORTH[piece] * (1 - 2 * (piece & 1))
        self.phase += sign * PHASES[piece]
        # Once the C compiler knows the lengths, it drops the bounds checks and takes eight units at a time.
        assert len(units) == WIDTH and len(row) == WIDTH
        if arrived:
            for at in range(i64(WIDTH)):
                units[at] += row[at]
        else:
            for at in range(i64(WIDTH)):
                units[at] -= row[at]


@final
class Network:
    def __init__(self) -> None:
        self._outlooks = [Outlook(side, mirrored) for side in (0, 1) for mirrored in (False, True)]

    def score(self, board: Board) -> i64:
        """For the side to move, in hundredths of a pawn. The network learned only what material leaves out."""
        ours, theirs = self._outlook(board, board.side), self._outlook(board, board.side ^ 1)
        outputs = 2 * min(ours.phase, FULL_PHASE)
        total = _weigh(ours.units, _OUTPUTS[outputs]) + _weigh(theirs.units, _OUTPUTS[outputs + 1])
        return ours.material + total // (UNIT * OUTPUT_UNIT)

    def _outlook(self, board: Board, side: i64) -> Outlook:
        outlook = self._outlooks[2 * side + i64(board.king(side) & 7 < 4)]
        outlook.follow(board)
        return outlook


def _weigh(units: vec[i16], row: vec[i16]) -> i64:
    assert len(units) == WIDTH and len(row) == WIDTH
    total: i32 = 0
    for at in range(i64(WIDTH)):
        unit = units[at]
        if unit < 0:
            unit = 0
        if unit > UNIT:
            unit = UNIT
        # `int` widens a number for nothing when compiled, and far quicker than `i32` when interpreted.
        weighed: i32 = int(unit * row[at])
        again: i32 = int(unit)
        total += weighed * again
    return i64(total)
