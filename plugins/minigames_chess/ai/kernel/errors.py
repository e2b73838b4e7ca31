"""The mistakes of the weaker levels: they overlook some moves, and overrate others."""

from typing import Final, final

from mypy_extensions import i64

from .bitboards import distance
from .board import KIND, KNIGHT, Board, scramble
from .exchanges import gains

HANGING_PIECE: Final = 150
HANGING_QUEEN: Final = 600
"""What a capture must net, in centipawns, to be obvious, and to be the more so."""


@final
class ErrorModel:
    def __init__(
        self, seed: i64, missed_percent: i64, noise_centipawns: i64, obvious_percent: i64 = 0
    ) -> None:
        self._seed = scramble(seed)
        self.missed_percent = missed_percent
        self._noise_centipawns = noise_centipawns
        self._obvious_percent = obvious_percent

    def overlooks(self, board: Board, move: i64, last_target: i64, ply: i64) -> bool:
        """Whether a move is overlooked, `ply` half-moves into a line.

        A move that is missed in one line is missed in all. But people take what hangs and answer direct threats, so a
        capture that wins a piece is seldom missed on the board, or as the very next reply.
        """
        origin, target = move & 63, move >> 6 & 63
        halves: i64 = 2
        if target == last_target:
            halves = 1  # players notice the piece that has just moved
        else:
            if distance(origin, target) > 2 or board.squares[origin] & KIND == KNIGHT:
                halves += 1
            if ((target >> 3) - (origin >> 3)) * (1 - 2 * board.side) < 0:
                halves += 1  # a backward move
        lot, chance = scramble(self._seed ^ move) % 20_000, 100 * self.missed_percent * halves
        if lot < chance and ply < 2 and gains(board, move, HANGING_PIECE):
            chance = chance * self._obvious_percent // 100
            if gains(board, move, HANGING_QUEEN):
                chance = chance * self._obvious_percent // 100
        return lot < chance

    def noise(self, move: i64) -> i64:
        """What is added to a move's score when choosing it."""
        return (scramble(self._seed ^ move) >> 20) % (self._noise_centipawns + 1)
