"""What a quiet position is worth, in hundredths of a pawn."""

from typing import final

from mypy_extensions import i64

from .board import Board
from .endings import FULL_SCALE, can_force_mate, mating_score, winning_chances
from .network import Network


@final
class Evaluator:
    def __init__(self, board: Board) -> None:
        self._board = board
        self._network = Network()

    def score(self) -> i64:
        """For the side to move."""
        board, side = self._board, self._board.side
        if board.is_bare(side ^ 1) and can_force_mate(board, side):
            return mating_score(board, side)
        if board.is_bare(side) and can_force_mate(board, side ^ 1):
            return -mating_score(board, side ^ 1)
        score = self._network.score(board)
        lead = abs(score) * winning_chances(board, side ^ i64(score < 0)) // FULL_SCALE
        return lead if score > 0 else -lead
