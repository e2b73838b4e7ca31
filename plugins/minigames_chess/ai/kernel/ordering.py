"""Move ordering. Alpha-beta prunes most when the best move is tried first."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, u64

from .bitboards import KING_ATTACKS, KNIGHT_ATTACKS, bishop_attacks, bit, lowest, pawn_attacks, rook_attacks
from .board import BISHOP, EMPTY, KING, KNIGHT, NO_MOVE, PAWN, QUEEN, ROOK, Board
from .exchanges import WORTH, gains
from .history import ARRIVALS, MoveHistory, add_bonus
from .moves import MOST_MOVES, MoveList, is_pseudo_legal

# The stages of a MovePicker, in order. A move's stage says what kind of move it is.
_START: Final = 0
HASH_MOVE: Final = 1
GOOD_CAPTURES: Final = 2
KILLER: Final = 3
QUIETS: Final = 4
BAD_CAPTURES: Final = 5

# Which quiet moves are still wanted.
ALL_QUIETS: Final = 0
ONLY_CHECKS: Final = 1
NO_QUIETS: Final = 2

_MOVE_BITS: Final = 16  # a move in the list carries its priority above these
_MOVE_MASK: Final = (1 << _MOVE_BITS) - 1
_MOST_TRIED: Final = 32
_MOST_BONUS: Final = 2400
_CHECK_BONUS: Final = 6000
_THREAT_BONUS: Final = 8000


@final
class MovePicker:
    """Hands out one ply's moves, best first. Each kind is generated only when its turn comes."""

    def __init__(self, board: Board, history: MoveHistory) -> None:
        self.stage: i64 = _START
        self.quiets: i64 = ALL_QUIETS
        self.killer: i64 = NO_MOVE
        # The arrivals of the two moves that led here.
        self.last_arrival: i64 = 0
        self.earlier_arrival: i64 = 0
        self._board = board
        self._history = history
        self._list = MoveList()
        self._next: i64 = 0
        # They are kept at the front of the list, in the slots of moves that have been tried.
        self._bad_captures: i64 = 0
        self._hash_move: i64 = NO_MOVE
        self._only_good_captures = False
        self._tried = vec[i64]([NO_MOVE] * _MOST_TRIED)
        self._tried_count: i64 = 0
        self._attacked: u64 = 0
        # By kind of piece: where it is attacked by a cheaper one, and where it would give check.
        self._unsafe = vec[u64]([0] * 7)
        self._checks = vec[u64]([0] * 7)

    def start(self, hash_move: i64, only_good_captures: bool) -> None:
        self.stage = _START
        self.quiets = ALL_QUIETS
        self._hash_move = hash_move
        self._only_good_captures = only_good_captures
        self._list.count = self._next = self._bad_captures = self._tried_count = 0
        self._attacked = 0

    def next_move(self) -> i64:
        """NO_MOVE when there are no more."""
        if self.stage == _START:
            self.stage = HASH_MOVE
            if self._hash_move != NO_MOVE and is_pseudo_legal(self._board, self._hash_move):
                return self._hash_move
        if self.stage == HASH_MOVE:
            self.stage = GOOD_CAPTURES
            self._add_captures()
        if self.stage == GOOD_CAPTURES:
            move = self._next_good_capture()
            if move != NO_MOVE or self._only_good_captures:
                return move
            self.stage = KILLER
            if self.quiets != NO_QUIETS and self._can_play_killer():
                return self.killer
        if self.stage == KILLER:
            self.stage = QUIETS
            self._add_quiets()
        if self.stage == QUIETS:
            while self.quiets != NO_QUIETS and self._next < self._list.count:
                move = self._select()
                if move != self._hash_move and move != self.killer:
                    return move
            self.stage, self._next = BAD_CAPTURES, 0
        if self._next == self._bad_captures:
            return NO_MOVE
        self._next += 1
        return self._list.moves[self._next - 1]

    def arrival(self, move: i64) -> i64:
        return self._board.squares[move & 63] * 64 + (move >> 6 & 63)

    def quiet_history(self, move: i64) -> i64:
        self._find_threats()
        return self._quiet_history(move, self.arrival(move))

    def note_failure(self, move: i64) -> None:
        """The move was searched, and did not refute the position."""
        if self._tried_count < _MOST_TRIED:
            self._tried[self._tried_count] = move
            self._tried_count += 1

    def reward(self, move: i64, depth: i64) -> None:
        """The move refuted the position, so it gains in the histories and those that failed before it lose."""
        bonus, quiet = min(550 * depth - 200, _MOST_BONUS), is_quiet(self._board, move)
        if quiet:
            self.killer = move
        self._credit(move, bonus)
        for index in range(self._tried_count):
            if quiet or not is_quiet(self._board, self._tried[index]):
                self._credit(self._tried[index], -bonus)

    def _credit(self, move: i64, bonus: i64) -> None:
        history, arrival = self._history, self.arrival(move)
        if is_quiet(self._board, move):
            self._find_threats()
            add_bonus(history.quiet, self._quiet_slot(move), bonus)
            add_bonus(history.continuation, self.last_arrival * ARRIVALS + arrival, bonus)
            add_bonus(history.continuation, self.earlier_arrival * ARRIVALS + arrival, bonus)
        else:
            add_bonus(history.capture, (self._board.victim(move) >> 1) * ARRIVALS + arrival, bonus)

    def _can_play_killer(self) -> bool:
        move, board = self.killer, self._board
        return (
            move != NO_MOVE
            and move != self._hash_move
            and is_quiet(board, move)
            and is_pseudo_legal(board, move)
        )

    def _add_captures(self) -> None:
        board, moves = self._board, self._list.moves
        self._list.add_noisy(board)
        for index in range(self._list.count):
            move = moves[index]
            victim = board.victim(move)
            history = i64(self._history.capture[(victim >> 1) * ARRIVALS + self.arrival(move)])
            priority = 32 * (WORTH[victim] + WORTH[move >> 12] - board.squares[move & 63]) + history
            moves[index] = priority * (1 << _MOVE_BITS) + move

    def _next_good_capture(self) -> i64:
        while self._next < self._list.count:
            move = self._select()
            if move != self._hash_move:
                # Zero is the best threshold: trying even trades after the quiet moves costs about 65 Elo.
                if (move >> 12 == EMPTY or move >> 12 == QUEEN) and gains(self._board, move, 0):
                    return move
                self._list.moves[self._bad_captures] = move
                self._bad_captures += 1
        return NO_MOVE

    def _add_quiets(self) -> None:
        if self.quiets == ALL_QUIETS:
            self._list.add_quiet(self._board)
        elif self.quiets == ONLY_CHECKS:
            self._list.add_quiet_checks(self._board)
        if self._next == self._list.count:
            return
        self._find_threats()
        self._find_checks()
        moves = self._list.moves
        for index in range(self._next, self._list.count):
            move = moves[index]
            arrival = self.arrival(move)
            unsafe = self._unsafe[arrival >> 7]
            priority = self._quiet_history(move, arrival)
            priority += _CHECK_BONUS * _holds(self._checks[arrival >> 7], arrival)
            priority += _THREAT_BONUS * (_holds(unsafe, move) - _holds(unsafe, arrival))
            moves[index] = priority * (1 << _MOVE_BITS) + move

    def _select(self) -> i64:
        """Take the best remaining move. Its index is packed into the compared value, so that the loop has no branch."""
        moves, first = self._list.moves, self._next
        best = moves[first] * MOST_MOVES + first
        for index in range(first + 1, self._list.count):
            best = max(best, moves[index] * MOST_MOVES + index)
        moves[best & MOST_MOVES - 1] = moves[first]
        self._next += 1
        return best // MOST_MOVES & _MOVE_MASK

    def _quiet_history(self, move: i64, arrival: i64) -> i64:
        total = i64(self._history.quiet[self._quiet_slot(move)])
        total += i64(self._history.continuation[self.last_arrival * ARRIVALS + arrival])
        return total + i64(self._history.continuation[self.earlier_arrival * ARRIVALS + arrival])

    def _quiet_slot(self, move: i64) -> i64:
        threats = 2 * _holds(self._attacked, move) + _holds(self._attacked, move >> 6)
        return (4 * self._board.side + threats) << 12 | move

    def _find_threats(self) -> None:
        if self._attacked:
            return  # they are known, since a king always attacks something
        board, unsafe = self._board, self._unsafe
        them, occupied = board.side ^ 1, board.occupied()
        attacked = pawn_attacks(board.pieces[PAWN + them], them)
        unsafe[KNIGHT >> 1] = unsafe[BISHOP >> 1] = attacked
        movers = board.pieces[KNIGHT + them]
        while movers:
            attacked |= KNIGHT_ATTACKS[lowest(movers)]
            movers &= movers - 1
        attacked |= _diagonal_attacks(board.pieces[BISHOP + them], occupied)
        unsafe[ROOK >> 1] = attacked
        attacked |= _straight_attacks(board.pieces[ROOK + them], occupied)
        unsafe[QUEEN >> 1] = attacked
        attacked |= _diagonal_attacks(board.pieces[QUEEN + them], occupied)
        attacked |= _straight_attacks(board.pieces[QUEEN + them], occupied)
        self._attacked = attacked | KING_ATTACKS[lowest(board.pieces[KING + them])]

    def _find_checks(self) -> None:
        board, checks = self._board, self._checks
        king, occupied = board.king(board.side ^ 1), board.occupied()
        diagonals, lines = bishop_attacks(king, occupied), rook_attacks(king, occupied)
        checks[PAWN >> 1] = pawn_attacks(bit(king), board.side ^ 1)
        checks[KNIGHT >> 1] = KNIGHT_ATTACKS[king]
        checks[BISHOP >> 1] = diagonals
        checks[ROOK >> 1] = lines
        checks[QUEEN >> 1] = diagonals | lines


def is_quiet(board: Board, move: i64) -> bool:
    return move >> 12 == EMPTY and board.victim(move) == EMPTY


def _holds(squares: u64, number: i64) -> i64:
    """1 if the square in the number's lowest six bits is in the set, or else 0."""
    return i64(squares >> u64(number & 63) & 1)


def _diagonal_attacks(sliders: u64, occupied: u64) -> u64:
    attacked: u64 = 0
    while sliders:
        attacked |= bishop_attacks(lowest(sliders), occupied)
        sliders &= sliders - 1
    return attacked


def _straight_attacks(sliders: u64, occupied: u64) -> u64:
    attacked: u64 = 0
    while sliders:
        attacked |= rook_attacks(lowest(sliders), occupied)
        sliders &= sliders - 1
    return attacked
