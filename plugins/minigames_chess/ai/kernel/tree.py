"""Principal-variation search of the positions below the root."""

from collections.abc import Callable
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from .bitboards import count
from .board import FIFTY_MOVES, NO_MOVE, Board
from .endings import SURE_WIN, is_dead
from .errors import ErrorModel
from .evaluation import Evaluator
from .exchanges import WORTH, gains
from .lines import MAX_PLY, Lines
from .memory import Memory
from .moves import legal_moves
from .ordering import (
    BAD_CAPTURES,
    HASH_MOVE,
    KILLER,
    NO_QUIETS,
    ONLY_CHECKS,
    QUIETS,
    MovePicker,
    is_quiet,
)
from .pruning import (
    CUT_NODE_REDUCTION,
    HISTORY_PRUNING_DEPTH,
    NOT_IMPROVING_REDUCTION,
    PLY,
    PRUNING_DEPTH,
    QUIESCENCE_MARGIN,
    affordable_loss,
    futility_margin,
    history_floor,
    late_move_count,
    late_move_reduction,
    null_move_reduction,
    razoring_margin,
    reverse_futility_margin,
)
from .table import LOWER_BOUND, MATE, MATING, NO_SCORE, UPPER_BOUND, depth_of, move_of, score_of, settles

POLL_EVERY: Final = 32
"""The number of nodes between checks of the clock. Interpreted, they take about twenty milliseconds."""
SINGULAR_DEPTH: Final = 6
DOUBLE_EXTENSION_MARGIN: Final = 12
EXCLUDED: Final = -100
"""In place of an extension, for a search that leaves the hash move out."""


@final
class Tree:
    """A cut node is one that is expected to fail high. A principal one has an open window."""

    def __init__(
        self, board: Board, memory: Memory, errors: ErrorModel, node_limit: i64, expired: Callable[[], bool]
    ) -> None:
        self.nodes: i64 = 0
        self.stopped = False
        self.finished_depth: i64 = 0
        self.analysing = False
        self.lines = Lines()
        self._board = board
        self._table = memory.table
        self._history = memory.history
        self._corrections = memory.corrections
        self._errors = errors
        self._node_limit = node_limit
        self._expired = expired
        self._evaluator = Evaluator(board)
        self._pickers = [MovePicker(board, memory.history), MovePicker(board, memory.history)]
        self._static = vec[i64]([0] * MAX_PLY)

    def begin(self) -> None:
        """Call this with the board at the root, before its moves are searched."""
        self._static[0] = NO_SCORE if self._board.in_check else self._evaluate(self._pickers[0])

    def make(self, move: i64, ply: i64) -> bool:
        picker = self._pickers[ply]
        arrival = picker.arrival(move)
        if not self._board.make(move):
            return False
        self._descend(picker, arrival, ply)
        return True

    def _descend(self, picker: MovePicker, arrival: i64, ply: i64) -> None:
        if len(self._pickers) == ply + 2:
            self._pickers.append(MovePicker(self._board, self._history))
        child = self._pickers[ply + 1]
        child.last_arrival, child.earlier_arrival = arrival, picker.last_arrival
        self.lines.clear(ply + 1)

    def score_move(
        self, first: bool, depth: i64, reduction: i64, ply: i64, alpha: i64, beta: i64, cut_node: bool
    ) -> i64:
        """The score of the move just made.

        A move after the first gets a full search only if a cheaper one beats alpha.
        """
        if first and beta == alpha + 1:
            return -self._search(depth, ply, -beta, -alpha, not cut_node)
        if not first:
            score = -self._search(depth - reduction, ply, -alpha - 1, -alpha, reduction > 0 or not cut_node)
            if score > alpha and reduction > 0:
                score = -self._search(depth, ply, -alpha - 1, -alpha, not cut_node)
            if score <= alpha or beta == alpha + 1:
                return score
        return -self._search(depth, ply, -beta, -alpha, False)

    def _search(self, depth: i64, ply: i64, alpha: i64, beta: i64, cut_node: bool) -> i64:
        board, principal = self._board, beta - alpha > 1
        if self._is_drawn(ply):
            return 0
        if depth == 0 and board.in_check and ply < 2 * self.finished_depth + 2:
            depth = 1  # a check extension, so that the horizon hides no quiet escape
        if depth <= 0 or ply >= MAX_PLY - 2:
            return self._quiesce(ply, alpha, beta)
        if self._must_stop():
            return 0
        if alpha >= MATE - ply - 1 or beta <= ply - MATE:
            return alpha if alpha > 0 else beta  # mate distance pruning: a shorter mate is already known

        entry = self._table.probe(board.key)
        # The key does not include the fifty-move counter, so stored scores are unreliable when that is high.
        trusted = not principal and depth_of(entry) >= depth and board.clock < FIFTY_MOVES - 10
        if trusted and settles(entry, ply, alpha, beta):
            return score_of(entry, ply)
        static = i64(NO_SCORE) if board.in_check else self._evaluate(self._pickers[ply])
        self._static[ply] = static
        self._pickers[ply + 1].killer = NO_MOVE
        if not principal and not board.in_check and abs(beta) < SURE_WIN:
            # What even a shallow search found is a better guess than the evaluation.
            guess = score_of(entry, ply) if settles(entry, ply, static, static) else static
            margin = reverse_futility_margin(depth, self._improving(ply))
            if depth <= PRUNING_DEPTH and beta + margin <= guess < SURE_WIN:
                return (guess + beta) >> 1
            if guess + razoring_margin(depth) < alpha and self._quiesce(ply, alpha, beta) <= alpha:
                return alpha
            if guess >= beta and self._null_move_fails_high(depth, ply, beta, guess, cut_node):
                return beta
        if depth > 3 and move_of(entry) == NO_MOVE and (principal or cut_node):
            depth -= (
                1  # internal iterative reduction: a shallower search is the cheapest way to get a hash move
            )

        extension: i64 = 0
        if depth >= SINGULAR_DEPTH and ply < 2 * self.finished_depth and _is_promising(entry, depth):
            # If no other move comes close to the hash move, it is singular, and is searched deeper.
            bar = score_of(entry, ply) - depth
            rival = self._search_moves(
                move_of(entry), EXCLUDED, (depth - 1) >> 1, ply, bar - 1, bar, cut_node
            )
            if rival < bar:
                by_far = not principal and rival < bar - DOUBLE_EXTENSION_MARGIN and ply < self.finished_depth
                extension = 1 + i64(by_far)
            elif bar >= beta:
                return bar  # multi-cut: two moves refute this position
            elif cut_node or score_of(entry, ply) >= beta:
                extension = -1
        return self._search_moves(move_of(entry), extension, depth, ply, alpha, beta, cut_node)

    def _search_moves(
        self, hash_move: i64, extension: i64, depth: i64, ply: i64, alpha: i64, beta: i64, cut_node: bool
    ) -> i64:
        """The hash move is tried first, `extension` plies deeper than the rest."""
        board, picker, in_check = self._board, self._pickers[ply], self._board.in_check
        picker.start(hash_move, False)
        principal, improving, shortfall = beta - alpha > 1, self._improving(ply), alpha - self._static[ply]
        # Once the game is won, only mate is left to find, and pruning by material would hide it.
        may_prune = depth <= PRUNING_DEPTH and not principal and not in_check and abs(alpha) < SURE_WIN
        node_reduction = CUT_NODE_REDUCTION * i64(cut_node) + NOT_IMPROVING_REDUCTION * i64(not improving)
        node_reduction -= PLY * i64(principal or in_check)
        best: i64 = -MATE
        best_move: i64 = NO_MOVE
        tried: i64 = 0
        while (move := picker.next_move()) != NO_MOVE:
            if move == hash_move and extension == EXCLUDED:
                continue
            if best > -MATING and not in_check and self._overlooks(move, picker, ply):
                continue
            reduction: i64 = 0
            if picker.stage >= KILLER and best > -MATING:
                quiet = picker.stage != BAD_CAPTURES
                history = picker.quiet_history(move) if quiet else i64(0)
                reduction = late_move_reduction(depth, tried, history)
                if may_prune and _is_hopeless(board, move, quiet, depth, reduction, history, shortfall):
                    continue
                reduction += node_reduction - PLY * i64(picker.stage != QUIETS)
            if not self.make(move, ply):
                continue
            plies = max(min(reduction // PLY - i64(board.in_check), depth - 2), 0) * i64(
                tried > i64(principal)
            )
            onward = depth - 1 + (extension if picker.stage == HASH_MOVE else i64(0))
            score = self.score_move(tried == 0, onward, plies, ply + 1, alpha, beta, cut_node)
            board.unmake(move)
            tried += 1
            if self.stopped:
                return 0
            best = max(best, score)
            if score > alpha:
                alpha, best_move = score, move
                if principal:
                    self.lines.extend(ply, move)
                if score >= beta:
                    picker.reward(move, depth)
                    break
            else:
                picker.note_failure(move)
            if may_prune and best > -MATING:
                if tried >= late_move_count(depth, improving):
                    picker.quiets = NO_QUIETS
                elif shortfall >= futility_margin(depth):
                    picker.quiets = ONLY_CHECKS
        if extension == EXCLUDED:
            return best
        if not tried:
            return ply - MATE if in_check else i64(0)
        self._remember(best_move, best, beta, depth, ply)
        return best

    def _remember(self, move: i64, score: i64, beta: i64, depth: i64, ply: i64) -> None:
        """Store a search's result, and update the correction history with the evaluation's error."""
        board, static = self._board, self._static[ply]
        bound: i64 = (LOWER_BOUND if move != NO_MOVE else 0) | (UPPER_BOUND if score < beta else 0)
        self._table.store(board.key, move, score, bound, depth, ply)
        # A lower bound corrects the evaluation only if it is above it, and an upper bound only if it is below.
        telling = bound & (LOWER_BOUND if score > static else UPPER_BOUND) != 0
        if telling and (move == NO_MOVE or is_quiet(board, move)) and max(abs(score), abs(static)) < SURE_WIN:
            self._corrections.learn(board, self._pickers[ply].last_arrival, score - static, depth)

    def _evaluate(self, picker: MovePicker) -> i64:
        board = self._board
        score = self._table.evaluation(board.key)
        if score == NO_SCORE:
            score = self._evaluator.score()
            self._table.store_evaluation(board.key, score)
        if score == 0 or abs(score) >= SURE_WIN:
            return score  # a known draw or win needs no correcting
        # A lead that makes no progress fades, so that the search looks for a capture or a pawn move.
        faded = score - (score * board.clock + FIFTY_MOVES) // (2 * FIFTY_MOVES)
        return faded + self._corrections.correction(board, picker.last_arrival)

    def _improving(self, ply: i64) -> bool:
        return ply > 1 and self._static[ply] > self._static[ply - 2]

    def _null_move_fails_high(self, depth: i64, ply: i64, beta: i64, guess: i64, cut_node: bool) -> bool:
        """A side that stays above beta without moving will do so with a move, unless it is in zugzwang."""
        board, picker = self._board, self._pickers[ply]
        non_pawn_pieces = count(board.non_pawn_pieces(board.side))
        # With few pieces zugzwang is likely, so next to the root a pass is not tried, and elsewhere it is verified.
        has_few = non_pawn_pieces < 3
        if depth < 2 or non_pawn_pieces == 0 or picker.last_arrival == 0 or (has_few and ply == 1):
            return False
        shallower = depth - null_move_reduction(depth, guess - beta)
        board.pass_turn()
        self._descend(picker, 0, ply)
        score = -self._search(shallower, ply + 1, -beta, 1 - beta, not cut_node)
        board.unpass()
        if score >= beta and has_few and shallower > 0:
            hash_move = move_of(self._table.probe(board.key))
            score = self._search_moves(hash_move, 0, shallower, ply, beta - 1, beta, False)
        return score >= beta

    def _quiesce(self, ply: i64, alpha: i64, beta: i64) -> i64:
        """Play out captures and escapes from check, so that no position is judged in mid-exchange."""
        board, picker, in_check = self._board, self._pickers[ply], self._board.in_check
        if self._must_stop() or is_dead(board):
            return 0
        if ply >= MAX_PLY - 2:
            return self._evaluate(picker)
        entry = self._table.probe(board.key)
        if beta - alpha == 1 and settles(entry, ply, alpha, beta):
            return score_of(entry, ply)
        static = ply - MATE if in_check else self._evaluate(picker)
        if static >= beta:
            return static
        best, alpha = static, max(alpha, static)
        best_move: i64 = NO_MOVE
        hash_move = move_of(entry)
        if hash_move != NO_MOVE and not in_check and is_quiet(board, hash_move):
            hash_move = NO_MOVE
        picker.start(hash_move, not in_check)
        while (move := picker.next_move()) != NO_MOVE:
            if best > -MATING and picker.stage >= KILLER:
                break  # only quiet escapes and losing captures are left
            if not in_check and (
                _is_futile_capture(board, move, alpha - static) or self._overlooks(move, picker, ply)
            ):
                continue
            if not self.make(move, ply):
                continue
            score = -self._quiesce(ply + 1, -beta, -alpha)
            board.unmake(move)
            best = max(best, score)
            if score > alpha:
                alpha, best_move = score, move
                if score >= beta:
                    break
                if self.analysing:
                    self.lines.extend(ply, move)
            if best > -MATING:
                picker.quiets = NO_QUIETS
        if not self.stopped:
            self._table.store(
                board.key, best_move, best, LOWER_BOUND if best >= beta else UPPER_BOUND, 0, ply
            )
        return best

    def _is_drawn(self, ply: i64) -> bool:
        board = self._board
        if board.clock >= FIFTY_MOVES:
            return not board.in_check or len(legal_moves(board)) > 0  # mate comes first
        # A position repeated once within the search counts as a draw. One from the game's past must have occurred
        # twice.
        back = board.last_seen(0)
        return (back > 0 and (back < ply or board.last_seen(back) > 0)) or is_dead(board)

    def _overlooks(self, move: i64, picker: MovePicker, ply: i64) -> bool:
        if self._errors.missed_percent == 0:
            return False
        return self._errors.overlooks(self._board, move, picker.last_arrival & 63, ply)

    def _must_stop(self) -> bool:
        """Count a node, and check the limits.

        The node limit does not apply at depth 1, so that every move gets a score.
        """
        self.nodes += 1
        out_of_nodes = self.nodes >= self._node_limit and self.finished_depth > 0
        if out_of_nodes or (self.nodes % POLL_EVERY == 0 and self._expired()):
            self.stopped = True
        return self.stopped


def _is_hopeless(
    board: Board, move: i64, quiet: bool, depth: i64, reduction: i64, history: i64, shortfall: i64
) -> bool:
    """Whether a late move can hardly make up the shortfall in the plies that are left."""
    left = max(depth - reduction // PLY, 0) if quiet else depth
    has_bad_history = depth <= HISTORY_PRUNING_DEPTH and history < history_floor(depth)
    if quiet and (shortfall >= futility_margin(left) or has_bad_history):
        return not board.may_check(move)
    return not gains(board, move, -affordable_loss(left, quiet)) and not (depth > 1 and board.may_check(move))


def _is_futile_capture(board: Board, move: i64, shortfall: i64) -> bool:
    """Delta pruning: even winning its victim leaves too much to make up, or it is only an even trade."""
    if shortfall < QUIESCENCE_MARGIN or move >> 12:
        return False
    too_small = shortfall >= WORTH[board.victim(move)] + QUIESCENCE_MARGIN
    return (too_small or not gains(board, move, 1)) and not board.may_check(move)


def _is_promising(entry: i64, depth: i64) -> bool:
    """Whether the entry has a move that did well in a search of nearly this depth."""
    score = score_of(entry, 0)
    deep = move_of(entry) != NO_MOVE and depth_of(entry) >= depth - 3
    return deep and abs(score) < SURE_WIN and settles(entry, 0, -MATE, score)
