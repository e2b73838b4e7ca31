"""Which of a position's moves are proved to win or lose, and the play that shows it."""

from collections.abc import Callable, Sequence

from ..kernel.board import EMPTY
from ..kernel.evaluation import Evaluation
from ..kernel.proof import Prover
from ..kernel.search import MAX_DEPTH
from ..searches import NO_LIMIT

MOST_TURNS = 18
"""No proof is tried in a game that has to last longer than this."""
DELAYS = (0, 6, 12, 18)
"""The turns that explosions may add to the game, in one attempt after another. A blow adds up to six."""
TRIAL_NODES = 2000
"""The work allowed to confirm a move of the main search, so that it can stand in a proof's line."""


class Proofs:
    """With three or four seats, a move is proved to lose only if one rival can win against all the others."""

    def __init__(self, evaluation: Evaluation, expired: Callable[[], bool]) -> None:
        self._board = board = evaluation.board
        self._prover = Prover(evaluation, expired)
        self._shortest = min(board.counts[EMPTY], board.turns_left())
        self.winners: dict[int, int] = {}
        """By move, the seat that is sure to win after it."""
        self._plies: dict[int, int] = {}

    def attempt(self, moves: Sequence[int], nodes: int) -> None:
        """Prove what this much more work can."""
        if self._shortest > MOST_TURNS:
            return
        prover, mover, seats = self._prover, self._board.mover, self._board.setup.seats
        # In the prover's own order, a win costs no more to find again than it did a turn earlier.
        ordered = [move for move in prover.legal_moves() if move in moves]
        prover.allow(nodes)
        for delay in DELAYS:
            plies = min(self._shortest + delay, MAX_DEPTH)
            for seat in ((mover + step) % seats for step in range(seats)):
                for move in ordered:
                    if move not in self.winners and prover.wins_after(move, seat, plies):
                        self.winners[move], self._plies[move] = seat, plies

    def line(self, expected: Sequence[int]) -> list[int]:
        """Play a proved move out to the end, along `expected` for as long as that keeps the win.

        Only cancellation cuts it short.
        """
        board, line = self._board, [expected[0]]
        winner, plies = self.winners[expected[0]], self._plies[expected[0]]
        board.make(line[0])
        while not board.is_over():
            on_course = line == list(expected[: len(line)])
            wanted = expected[len(line)] if on_course and len(expected) > len(line) else None
            move = self._next(wanted, winner, plies - len(line))
            if move is None:
                break
            line.append(move)
            board.make(move)
        for _ in line:
            board.take_back()
        return line

    def _next(self, wanted: int | None, winner: int, plies: int) -> int | None:
        prover = self._prover
        if self._board.mover != winner:
            return prover.legal_moves()[0] if wanted is None else wanted
        prover.allow(TRIAL_NODES)
        if wanted is not None and prover.wins_after(wanted, winner, plies):
            return wanted
        prover.allow(NO_LIMIT)
        return next((move for move in prover.legal_moves() if prover.wins_after(move, winner, plies)), None)
