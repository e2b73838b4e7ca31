"""Which move to try first. Alpha-beta is only as fast as this guess is good."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, u64

from .bitboards import BIT, KNIGHT_ATTACKS, bishop_attacks, pawn_attacks, rook_attacks
from .board import BISHOP, EMPTY, KNIGHT, NO_MOVE, PAWN, QUEEN, ROOK, Board
from .memory import ARRIVALS, SEQUEL_SLOTS, Memory
from .moves import WORTH, MoveStack, gains

MAX_PLY: Final = 100

# A move on the stack carries its priority above its own 16 bits. Quiet moves go by their history.
MOVE_BITS: Final = 0xFFFF
HISTORY_LIMIT: Final = 16_384
LOSING_CAPTURE: Final = -120_000
CHECK_BONUS: Final = 6000
UNRATED: Final = 59_999
KILLER: Final = 60_000
GOOD_CAPTURE: Final = 100_000
REMEMBERED: Final = 1_000_000


@final
class Ordering:
    def __init__(self, board: Board, memory: Memory) -> None:
        self.board = board
        self.stack = MoveStack(MAX_PLY)
        self._killers = vec[i64]([NO_MOVE] * (2 * MAX_PLY))
        self._history = memory.history
        self._sequels = memory.sequels
        self._checks = vec[u64]([0] * 7)  # where each kind of piece would give check
        self._arrivals = vec[i64]([0] * (MAX_PLY + 1))

    def generate(self, ply: i64, remembered: i64, quiet_too: bool) -> None:
        """Put a position's moves on the stack, with their priorities."""
        board, stack = self.board, self.stack
        first = stack.top
        stack.generate(board, quiet_too)
        for index in range(first, stack.top):
            move = stack.moves[index]
            victim = board.victim(move)
            priority: i64
            if move == remembered:
                priority = REMEMBERED
            elif victim != EMPTY or move >> 12 == QUEEN:
                priority = GOOD_CAPTURE + WORTH[victim] + WORTH[move >> 12] - board.squares[move & 63]
            elif move == self._killers[2 * ply]:
                priority = KILLER + 1
            elif move == self._killers[2 * ply + 1]:
                priority = KILLER
            else:
                priority = UNRATED
            stack.moves[index] = priority * (MOVE_BITS + 1) + move

    def select(self, ply: i64, index: i64) -> i64:
        """Bring the best of the moves from `index` up to that place, and return it with its priority."""
        moves = self.stack.moves
        while True:
            place, best = index, moves[index]
            for other in range(index + 1, self.stack.top):
                if moves[other] > best:
                    place, best = other, moves[other]
            # Quiet moves and exchanges are worked out only when their turn comes, which for most it never does.
            if best >> 16 == UNRATED:
                self._rate_quiets(ply, index)
            elif GOOD_CAPTURE <= best >> 16 < REMEMBERED and not gains(self.board, best & MOVE_BITS, 0):
                moves[place] = best - (GOOD_CAPTURE - LOSING_CAPTURE) * (MOVE_BITS + 1)
            else:
                break
        moves[place] = moves[index]
        moves[index] = best
        return best

    def playing(self, ply: i64, move: i64) -> None:
        """Note the move that is about to be made, or NO_MOVE for a pass."""
        self._arrivals[ply + 1] = self._arrival(move) if move != NO_MOVE else i64(0)

    def follows_pass(self, ply: i64) -> bool:
        return self._arrivals[ply] == 0

    def last_target(self, ply: i64) -> i64:
        return self._arrivals[ply] & 63

    def reward(self, ply: i64, depth: i64, first: i64, index: i64) -> None:
        """The quiet move at `index` refuted the position, after those from `first` had failed to."""
        move = self.stack.moves[index] & MOVE_BITS
        if move != self._killers[2 * ply]:
            self._killers[2 * ply + 1] = self._killers[2 * ply]
            self._killers[2 * ply] = move
        bonus = min(250 * depth, 2000)
        self._credit(ply, move, bonus)
        for earlier in range(first, index):
            move = self.stack.moves[earlier] & MOVE_BITS
            if self.board.victim(move) == EMPTY:
                self._credit(ply, move, -bonus)

    def _rate_quiets(self, ply: i64, first: i64) -> None:
        moves, history, sequels, checks = self.stack.moves, self._history, self._sequels, self._checks
        self._find_checks()
        for index in range(first, self.stack.top):
            if moves[index] >> 16 == UNRATED:
                move = moves[index] & MOVE_BITS
                arrival = self._arrival(move)
                priority = history[arrival] + sequels[self._sequel(ply, arrival)]
                priority += sequels[self._sequel(ply - 1, arrival)]
                if checks[arrival >> 7] & BIT[arrival & 63]:
                    priority += CHECK_BONUS
                moves[index] = priority * (MOVE_BITS + 1) + move

    def _credit(self, ply: i64, move: i64, bonus: i64) -> None:
        arrival = self._arrival(move)
        _nudge(self._history, arrival, bonus)
        _nudge(self._sequels, self._sequel(ply, arrival), bonus)
        _nudge(self._sequels, self._sequel(ply - 1, arrival), bonus)

    def _find_checks(self) -> None:
        board = self.board
        king, occupied = board.king(board.side ^ 1), board.occupied()
        diagonals, lines = bishop_attacks(king, occupied), rook_attacks(king, occupied)
        self._checks[PAWN >> 1] = pawn_attacks(BIT[king], board.side ^ 1)
        self._checks[KNIGHT >> 1] = KNIGHT_ATTACKS[king]
        self._checks[BISHOP >> 1] = diagonals
        self._checks[ROOK >> 1] = lines
        self._checks[QUEEN >> 1] = diagonals | lines

    def _arrival(self, move: i64) -> i64:
        return self.board.squares[move & 63] * 64 + (move >> 6 & 63)

    def _sequel(self, ply: i64, arrival: i64) -> i64:
        return (self._arrivals[ply] * (ARRIVALS + 11) + arrival) & (SEQUEL_SLOTS - 1)


def _nudge(records: vec[i64], slot: i64, bonus: i64) -> None:
    # Each step also shrinks the old figure, which keeps it within HISTORY_LIMIT and lets it forget.
    records[slot] += bonus - records[slot] * abs(bonus) // HISTORY_LIMIT
