"""The mistakes of the weaker levels: they overlook some moves, and overrate others."""

from typing import final

from mypy_extensions import i64

from .bitboards import distance
from .board import KIND, KNIGHT, Board, scramble


@final
class ErrorModel:
    def __init__(self, seed: i64, missed_percent: i64, noise_centipawns: i64) -> None:
        self._seed = scramble(seed)
        self.missed_percent = missed_percent
        self._noise_centipawns = noise_centipawns

    def overlooks(self, board: Board, move: i64, last_target: i64) -> bool:
        """Whether a move is overlooked.

        This depends only on the move, so a move that is missed in one line is missed in all.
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
        return scramble(self._seed ^ move) % 200 < self.missed_percent * halves

    def noise(self, move: i64) -> i64:
        """What is added to a move's score when choosing it."""
        return (scramble(self._seed ^ move) >> 20) % (self._noise_centipawns + 1)
