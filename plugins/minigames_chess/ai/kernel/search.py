"""The search of the root position, deepened a ply at a time."""

from collections.abc import Callable
from typing import Final, final

from mypy_extensions import i64

from .board import Board
from .endings import SURE_WIN
from .errors import ErrorModel
from .memory import Memory
from .moves import legal_moves
from .ordering import is_quiet
from .pruning import PLY, late_move_reduction
from .table import MATE, MATING
from .tree import Tree

MAX_DEPTH: Final = 64
ASPIRATION: Final = 12
REPETITION_PENALTY: Final = 60
"""In centipawns, for the side that is ahead."""


@final
class Search:
    """One search of a position that has a legal move. `line` and `score` hold the best found so far."""

    def __init__(
        self, board: Board, memory: Memory, errors: ErrorModel, node_limit: i64, expired: Callable[[], bool]
    ) -> None:
        self.nodes: i64 = 0
        self.depth: i64 = 0
        self.score: i64 = 0
        self.stopped = False
        self.candidates = legal_moves(board)
        self.line = self.candidates[:1]
        # An analysis has no penalty for repeating, and its lines run on through the quiescence search.
        self.analysing = False
        self.reduces_at_root = True
        self._board = board
        self._errors = errors
        self._tree = Tree(board, memory, errors, node_limit, expired)
        self._first_scores: dict[int, int] = {}

    def deepen(self, depth: i64) -> None:
        """Search to a greater depth with an aspiration window, which is widened if the score falls outside it."""
        tree, expected = self._tree, self.score
        tree.finished_depth, tree.analysing = self.depth, self.analysing
        width: i64 = ASPIRATION + (abs(expected) >> 4) if depth > 4 else i64(2 * MATE)
        alpha, beta = max(expected - width, -MATE), min(expected + width, MATE)
        while True:
            score = self._root(depth, alpha, beta)
            self.nodes, self.stopped = tree.nodes, tree.stopped
            if self.stopped:
                return
            width *= 2
            if score <= alpha:
                alpha = max(score - width, -MATE)
            elif score >= beta:
                beta = min(score + width, MATE)
            else:
                self.depth = depth
                if depth == 1:
                    self.candidates[1:] = sorted(
                        self.candidates[1:], key=lambda move: -self._first_scores[move]
                    )
                return

    def _root(self, depth: i64, alpha: i64, beta: i64) -> i64:
        board, tree, ahead = self._board, self._tree, self.score > 0 and not self.analysing
        tree.begin()
        best: i64 = -MATE
        for tried, move in enumerate(self.candidates.copy()):
            quiet = is_quiet(board, move)
            tree.make(move, 0)
            bias = self._errors.noise(move)
            if ahead and board.last_seen(0):
                bias -= REPETITION_PENALTY
            low, high = _shifted(alpha, -bias), _shifted(beta, -bias)
            reduction: i64 = 0
            if tried > 2 and depth > 3 and quiet and not board.in_check and self.reduces_at_root:
                reduction = min(late_move_reduction(depth, tried, 0) // PLY - 1, depth - 2)
                if abs(alpha) >= SURE_WIN:
                    reduction = 1  # a quiet move may begin a quicker mate
            score = tree.score_move(tried == 0, depth - 1, reduction, 1, low, max(high, low + 1), False)
            board.unmake(move)
            if tree.stopped:
                break
            self._first_scores.setdefault(move, score)
            best = max(best, _shifted(score, bias))
            if best > alpha:
                alpha, self.score = best, score
                self.candidates.remove(move)
                self.candidates.insert(0, move)
                tree.lines.extend(0, move)
                if best < beta or move != self.line[0]:  # a search that fails high has no principal variation
                    self.line = tree.lines.from_root()
                if best >= beta:
                    break
        return best


def _shifted(score: i64, bias: i64) -> i64:
    """A score with a root move's bias added. A mate score gets none, so that the quicker mate is always preferred."""
    return score if abs(score) > MATING else score + bias
