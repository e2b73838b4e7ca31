"""Principal-variation search, deepened a ply at a time."""

from collections.abc import Callable
from math import log
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from .bitboards import count
from .board import EMPTY, FIFTY_MOVES, NO_MOVE, PAWN, QUEEN, Board
from .endings import SURE_WIN, is_dead
from .evaluation import Evaluator
from .memory import Memory
from .moves import WORTH, gains, legal_moves
from .ordering import KILLER, LOSING_CAPTURE, MAX_PLY, MOVE_BITS, Ordering
from .sight import Sight
from .table import AT_LEAST, AT_MOST, MATE, MATING, depth_of, move_of, score_of, settles

MAX_DEPTH: Final = 64
POLL_EVERY: Final = 32
"""Nodes. Interpreted, they take about ten milliseconds."""

# Margins, in hundredths of a pawn.
ASPIRATION: Final = 25
SAFE_LEAD_PER_PLY: Final = 60
QUIET_GAIN_PER_PLY: Final = 80
CAPTURE_GAIN: Final = 180
REPETITION_DISLIKE: Final = 60

SINGULAR_DEPTH: Final = 6
LEFT_OUT: Final = -1
PRUNING_DEPTH: Final = 7
_LOGS: Final = vec[i64]([round(100 * log(max(number, 1))) for number in range(256)])


@final
class Search:
    """One search of a position that has a legal move. `line` and `score` hold the best found so far."""

    def __init__(
        self, board: Board, memory: Memory, sight: Sight, node_limit: i64, expired: Callable[[], bool]
    ) -> None:
        self.nodes: i64 = 0
        self.depth: i64 = 0
        self.score: i64 = 0
        self.stopped = False
        self.candidates = legal_moves(board)
        self.line = self.candidates[:1]
        # An analysis has no dislike of repeating, and its lines run on through the quiescence search.
        self.analysing = False
        self.reduces_at_root = True
        self._board = board
        self._memory = memory
        self._table = memory.table
        self._sight = sight
        self._node_limit = node_limit
        self._expired = expired
        self._evaluator = Evaluator(board)
        self._ordering = Ordering(board, memory)
        self._first_scores: dict[int, int] = {}
        self._static = vec[i64]([0] * MAX_PLY)
        # Row `ply` holds the best line from that ply, ended by NO_MOVE.
        self._lines = vec[i64]([NO_MOVE] * (MAX_PLY * MAX_PLY))

    def deepen(self, depth: i64) -> None:
        """Search to a greater depth, expecting much the same score and widening the window if it is not."""
        expected = self.score
        width: i64 = ASPIRATION if depth > 4 else 2 * MATE
        alpha, beta = max(expected - width, -MATE), min(expected + width, MATE)
        while True:
            score = self._root(depth, alpha, beta)
            if self.stopped:
                return
            width *= 3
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
        board, ahead = self._board, self.score > 0 and not self.analysing
        self._static[0] = self._evaluate()
        best: i64 = -MATE
        for tried, move in enumerate(self.candidates.copy()):
            self._ordering.playing(0, move)
            quiet = board.victim(move) == EMPTY and move >> 12 == EMPTY
            board.make(move)
            liking = self._sight.liking(move)
            if ahead and board.last_seen(0):
                liking -= REPETITION_DISLIKE
            low, high = _shifted(alpha, -liking), _shifted(beta, -liking)
            checks = board.in_check(board.side)
            reduction: i64 = 0
            if tried > 2 and depth > 3 and quiet and not checks and self.reduces_at_root:
                reduction = 2 if tried > 6 and depth > 5 and abs(alpha) < SURE_WIN else 1
            score = self._try(tried == 0, depth - 1, reduction, 1, low, max(high, low + 1), checks)
            board.unmake(move)
            if self.stopped:
                break
            self._first_scores.setdefault(move, score)
            best = max(best, _shifted(score, liking))
            if best > alpha:
                alpha, self.score = best, score
                self.candidates.remove(move)
                self.candidates.insert(0, move)
                self._extend_line(0, move)
                self.line = self._best_line()
                if best >= beta:
                    break
        return best

    def _try(
        self, first: bool, depth: i64, reduction: i64, ply: i64, alpha: i64, beta: i64, checks: bool
    ) -> i64:
        """The score of the move just made. Any but the first must beat alpha cheaply to earn a full look."""
        if not first:
            score = -self._search(depth - reduction, ply, -alpha - 1, -alpha, checks)
            if score > alpha and reduction > 0:
                score = -self._search(depth, ply, -alpha - 1, -alpha, checks)
            if score <= alpha or beta == alpha + 1:
                return score
        return -self._search(depth, ply, -beta, -alpha, checks)

    def _search(self, depth: i64, ply: i64, alpha: i64, beta: i64, in_check: bool) -> i64:
        board = self._board
        self._lines[ply * MAX_PLY] = NO_MOVE
        if self._is_drawn(ply, in_check):
            return 0
        if in_check and ply < 2 * self.depth + 2:
            depth += 1
        if depth <= 0 or ply >= MAX_PLY - 2:
            return self._quiesce(ply, alpha, beta, in_check)
        if self._must_stop():
            return 0
        principal = beta - alpha > 1
        if alpha >= MATE - ply - 1 or beta <= ply - MATE:
            return alpha if alpha > 0 else beta  # a shorter mate is already known

        entry = self._table.probe_all(board.key, depth)
        # The key knows nothing of the fifty-move rule, so old scores are no guide when that draws near.
        trusted = not principal and depth_of(entry) >= depth and board.clock < FIFTY_MOVES - 10
        if trusted and settles(entry, ply, alpha, beta):
            return score_of(entry, ply)
        static = i64(-MATE) if in_check else self._evaluate()
        self._static[ply] = static
        if not principal and not in_check and abs(beta) < SURE_WIN:
            # What even a shallow search found is a better guess than the evaluation.
            guess = score_of(entry, ply) if settles(entry, ply, static, static) else static
            margin = SAFE_LEAD_PER_PLY * depth - (SAFE_LEAD_PER_PLY >> 1) * i64(self._improving(ply))
            if depth <= PRUNING_DEPTH and beta + margin <= guess < SURE_WIN:
                return (guess + beta) >> 1
            if guess >= beta and self._can_afford_to_pass(depth, ply, beta):
                return beta
        if depth > 3 and move_of(entry) == NO_MOVE:
            depth -= 1  # with no good guess, a shallower search is the cheapest way to get one

        singular = False
        if depth >= SINGULAR_DEPTH and ply < 2 * self.depth and _is_promising(entry, depth):
            # If no other move comes close to the remembered one, all hangs on it, and it is searched deeper.
            bar = score_of(entry, ply) - 3 * depth
            rival = self._search_moves(
                move_of(entry), LEFT_OUT, (depth - 1) >> 1, ply, bar - 1, bar, in_check
            )
            if rival >= bar >= beta:
                return bar  # two moves refute this position
            singular = rival < bar
        return self._search_moves(move_of(entry), i64(singular), depth, ply, alpha, beta, in_check)

    def _search_moves(
        self, remembered: i64, extension: i64, depth: i64, ply: i64, alpha: i64, beta: i64, in_check: bool
    ) -> i64:
        """The remembered move is tried first, `extension` plies deeper than the rest. LEFT_OUT skips it."""
        board, ordering, static = self._board, self._ordering, self._static[ply]
        first = ordering.stack.top
        ordering.generate(ply, remembered, True)
        principal = beta - alpha > 1
        improving = self._improving(ply)
        enough_quiets = (4 + depth * depth) >> (0 if improving else 1)
        # Once the game is won, only mate is left to find, and pruning by material would hide it.
        may_prune = depth <= PRUNING_DEPTH and not principal and not in_check and abs(alpha) < SURE_WIN
        best: i64 = -MATE
        best_move: i64 = NO_MOVE
        tried: i64 = 0
        for index in range(first, ordering.stack.top):
            ranked = ordering.select(ply, index)
            move, priority = ranked & MOVE_BITS, ranked >> 16
            if move == remembered and extension == LEFT_OUT:
                continue
            if best > -MATING and not in_check and self._overlooks(move, ply):
                continue
            quiet = board.victim(move) == EMPTY and move >> 12 != QUEEN
            if may_prune and best > -MATING and priority < KILLER:
                if quiet and tried > enough_quiets:
                    break
                if self._is_hopeless(move, quiet, depth, alpha - static):
                    continue
            ordering.playing(ply, move)
            if not board.make(move):
                continue
            checks = board.in_check(board.side)
            reduction: i64 = 0
            if depth > 2 and tried > 1 and priority < KILLER + 2:
                reduction = _reduction(depth, tried, priority, principal or checks or in_check, improving)
            onward = depth - 1 + (extension if move == remembered else i64(0))
            score = self._try(tried == 0, onward, reduction, ply + 1, alpha, beta, checks)
            board.unmake(move)
            tried += 1
            if self.stopped:
                break
            best = max(best, score)
            if score > alpha:
                alpha, best_move = score, move
                if principal:
                    self._extend_line(ply, move)
                if score >= beta:
                    if quiet:
                        ordering.reward(ply, depth, first, index)
                    break
        ordering.stack.top = first
        if self.stopped or extension == LEFT_OUT:
            return best
        if not tried:
            return ply - MATE if in_check else i64(0)
        self._remember(best_move, best, beta, depth, ply)
        return best

    def _remember(self, move: i64, score: i64, beta: i64, depth: i64, ply: i64) -> None:
        """Keep a search's result, and learn from it how far the evaluation was out."""
        board, static = self._board, self._static[ply]
        bound: i64 = (AT_LEAST if move != NO_MOVE else 0) | (AT_MOST if score < beta else 0)
        self._table.store(board.key, move, score, bound, depth, ply)
        # A bound says something of the evaluation only if it lies on the far side of it.
        telling = bound & (AT_LEAST if score > static else AT_MOST) != 0
        quiet = move == NO_MOVE or board.victim(move) == EMPTY
        if telling and quiet and max(abs(score), abs(static)) < SURE_WIN:
            self._memory.correct(board, score - static, depth)

    def _evaluate(self) -> i64:
        score = self._evaluator.score()
        # A known draw or win needs no correcting.
        return score + self._memory.correction(self._board) if 0 < abs(score) < SURE_WIN else score

    def _is_hopeless(self, move: i64, quiet: bool, depth: i64, shortfall: i64) -> bool:
        """Whether a late move can hardly make up the shortfall in the plies that are left."""
        if quiet and shortfall >= QUIET_GAIN_PER_PLY * (depth + 1):
            return not self._board.may_check(move)
        loss = WORTH[PAWN] * depth >> i64(quiet)
        return not gains(self._board, move, -loss) and not (depth > 1 and self._board.may_check(move))

    def _improving(self, ply: i64) -> bool:
        return ply > 1 and self._static[ply] > self._static[ply - 2]

    def _can_afford_to_pass(self, depth: i64, ply: i64, beta: i64) -> bool:
        """A side that stays above beta without moving will do so with a move, unless it is in zugzwang."""
        board = self._board
        officers = count(board.officers(board.side))
        if depth < 2 or officers == 0 or self._ordering.follows_pass(ply):
            return False
        shallower = depth - 4 - (depth >> 2) - min(max(self._static[ply] - beta, 0) >> 8, 2)
        self._ordering.playing(ply, NO_MOVE)
        board.pass_turn()
        score = -self._search(shallower, ply + 1, -beta, 1 - beta, False)
        board.unpass()
        if score >= beta and officers < 3 and shallower > 0:
            # With so few pieces zugzwang is likely enough that some real move must bear the result out.
            remembered = move_of(self._table.probe(board.key))
            score = self._search_moves(remembered, 0, shallower, ply, beta - 1, beta, False)
        return score >= beta

    def _quiesce(self, ply: i64, alpha: i64, beta: i64, in_check: bool) -> i64:
        """Play out captures and escapes from check, so that no position is judged in mid-exchange."""
        board, ordering = self._board, self._ordering
        if self._must_stop() or is_dead(board):
            return 0
        if ply >= MAX_PLY - 2:
            return self._evaluate()
        static = ply - MATE if in_check else self._evaluate()
        if static >= beta:
            return static
        entry = self._table.probe(board.key)
        if beta - alpha == 1 and settles(entry, ply, alpha, beta):
            return score_of(entry, ply)
        best, first = static, ordering.stack.top
        best_move: i64 = NO_MOVE
        alpha = max(alpha, static)
        ordering.generate(ply, move_of(entry), in_check)
        for index in range(first, ordering.stack.top):
            ranked = ordering.select(ply, index)
            move = ranked & MOVE_BITS
            if best > -MATING and ranked >> 16 <= KILLER + 1:
                break  # only quiet escapes and losing captures are left
            if not in_check:
                futile = static + WORTH[board.victim(move)] + WORTH[move >> 12] + CAPTURE_GAIN <= alpha
                if (futile and not board.may_check(move)) or self._overlooks(move, ply):
                    continue
            ordering.playing(ply, move)
            if not board.make(move):
                continue
            if self.analysing:
                self._lines[(ply + 1) * MAX_PLY] = NO_MOVE
            score = -self._quiesce(ply + 1, -beta, -alpha, board.in_check(board.side))
            board.unmake(move)
            best = max(best, score)
            if score > alpha:
                alpha, best_move = score, move
                if score >= beta:
                    break
                if self.analysing:
                    self._extend_line(ply, move)
        ordering.stack.top = first
        if not self.stopped:
            self._table.store(board.key, best_move, best, AT_LEAST if best >= beta else AT_MOST, 0, ply)
        return best

    def _is_drawn(self, ply: i64, in_check: bool) -> bool:
        board = self._board
        if board.clock >= FIFTY_MOVES:
            return not in_check or len(legal_moves(board)) > 0  # mate comes first
        # What can be repeated once within the search can be repeated again. In the game's past it takes two.
        back = board.last_seen(0)
        return (back > 0 and (back < ply or board.last_seen(back) > 0)) or is_dead(board)

    def _overlooks(self, move: i64, ply: i64) -> bool:
        sight = self._sight
        return sight.blindness > 0 and sight.overlooks(self._board, move, self._ordering.last_target(ply))

    def _must_stop(self) -> bool:
        """Count a node. The node limit spares the first ply, so that every move gets a look."""
        self.nodes += 1
        out_of_nodes = self.nodes >= self._node_limit and self.depth > 0
        if out_of_nodes or (self.nodes % POLL_EVERY == 0 and self._expired()):
            self.stopped = True
        return self.stopped

    def _extend_line(self, ply: i64, move: i64) -> None:
        place = ply * MAX_PLY
        self._lines[place] = move
        while move != NO_MOVE:
            move = self._lines[place + MAX_PLY]
            place += 1
            self._lines[place] = move

    def _best_line(self) -> list[int]:
        line = [int(move) for move in self._lines[:MAX_PLY]]
        return line[: line.index(NO_MOVE)]


def _shifted(score: i64, liking: i64) -> i64:
    """No liking outweighs a quicker mate."""
    return score if abs(score) > MATING else score + liking


def _is_promising(entry: i64, depth: i64) -> bool:
    """Whether the entry has a move that did well in a search of nearly this depth."""
    score = score_of(entry, 0)
    deep = move_of(entry) != NO_MOVE and depth_of(entry) >= depth - 3
    return deep and abs(score) < SURE_WIN and settles(entry, 0, -MATE, score)


def _reduction(depth: i64, tried: i64, priority: i64, critical: bool, improving: bool) -> i64:
    """How many plies less a late move gets, since good ordering makes it unlikely to be the best."""
    plies = (8000 + _LOGS[depth] * _LOGS[tried] // 2) // 10_000
    if priority >= KILLER or priority < LOSING_CAPTURE // 2:
        plies -= 1
    else:
        plies -= (priority + 4096) >> 13
    if critical:
        plies -= 1
    if not improving:
        plies += 1
    return max(min(plies, depth - 2), 0)
