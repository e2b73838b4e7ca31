"""Move generation, and what a capture is worth once the exchange is over."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, u64

from .bitboards import BACK_RANKS, BIT, WHITE, forward, lowest, pawn_attacks
from .board import BISHOP, KIND, KING, KNIGHT, NO_SQUARE, PAWN, QUEEN, ROOK, Board, attacks

MOST_MOVES: Final = 256
THIRD_RANKS: Final = vec[u64]([0xFF << 16, 0xFF << 40])

WORTH: Final = vec[i64]([0, 0, 100, 100, 320, 320, 320, 320, 500, 500, 950, 950, 10_000, 10_000])
"""The schoolbook value of each piece, which is enough to judge exchanges by."""


@final
class MoveStack:
    """The moves of every position along one line, each position's above those of the one before."""

    def __init__(self, plies: i64) -> None:
        self.moves = vec[i64]([0] * (plies * MOST_MOVES))
        self.top: i64 = 0

    def generate(self, board: Board, quiet_too: bool) -> None:
        """Add captures and promotions to a queen, or all moves. Some may leave the king in check."""
        side, occupied = board.side, board.occupied()
        allowed = ~board.pieces[side] if quiet_too else board.pieces[side ^ 1]
        self._pawn_moves(board, quiet_too)
        movers = board.pieces[side] ^ board.pieces[PAWN + side]
        while movers:
            origin = lowest(movers)
            movers &= movers - 1
            targets = attacks(board.squares[origin] & KIND, origin, occupied) & allowed
            while targets:
                self._add(origin | lowest(targets) << 6)
                targets &= targets - 1
        if quiet_too:
            self._castling(board)

    def _pawn_moves(self, board: Board, quiet_too: bool) -> None:
        side, empty = board.side, ~board.occupied()
        pawns, prey = board.pieces[PAWN + side], board.pieces[side ^ 1]
        if board.en_passant != NO_SQUARE:
            prey |= BIT[board.en_passant]
        targets = pawn_attacks(pawns, side) & prey
        while targets:
            target = lowest(targets)
            targets &= targets - 1
            takers = pawn_attacks(BIT[target], side ^ 1) & pawns
            while takers:
                self._add_pawn_move(lowest(takers), target, quiet_too)
                takers &= takers - 1
        single = forward(pawns, side) & empty
        double = forward(single & THIRD_RANKS[side], side) & empty
        targets = single | double if quiet_too else single & BACK_RANKS
        step: i64 = 8 if side == WHITE else -8
        while targets:
            target = lowest(targets)
            targets &= targets - 1
            self._add_pawn_move(target - (2 * step if BIT[target] & double else step), target, quiet_too)

    def _add_pawn_move(self, origin: i64, target: i64, underpromote: bool) -> None:
        move = origin | target << 6
        if not BIT[target] & BACK_RANKS:
            self._add(move)
            return
        self._add(move | QUEEN << 12)
        if underpromote:
            self._add(move | KNIGHT << 12)
            self._add(move | ROOK << 12)
            self._add(move | BISHOP << 12)

    def _castling(self, board: Board) -> None:
        """The king's target is left for `Board.make` to test, once the rook no longer shields it."""
        side, occupied, castlings = board.side, board.occupied(), board.castlings
        for right in range(2 * side, 2 * side + 2):
            if board.castling >> right & 1 and not occupied & castlings.must_be_empty[right]:
                path = castlings.crossed_by_king[right] | board.pieces[KING + side]
                while path and not board.attackers(lowest(path), side ^ 1, occupied):
                    path &= path - 1
                if not path:
                    self._add(castlings.moves[right])

    def _add(self, move: i64) -> None:
        self.moves[self.top] = move
        self.top += 1


def legal_moves(board: Board) -> list[int]:
    stack = MoveStack(2)
    stack.generate(board, True)
    legal: list[int] = []
    for move in stack.moves[: stack.top]:
        if board.make(move):
            board.unmake(move)
            legal.append(move)
    return legal


def perft(board: Board, depth: i64) -> i64:
    """The number of legal lines of that length, by which move generators are checked."""
    return _lines(board, MoveStack(depth + 1), depth)


def _lines(board: Board, stack: MoveStack, depth: i64) -> i64:
    if depth == 0:
        return 1
    first = stack.top
    stack.generate(board, True)
    lines: i64 = 0
    for index in range(first, stack.top):
        move = stack.moves[index]
        if board.make(move):
            lines += _lines(board, stack, depth - 1)
            board.unmake(move)
    stack.top = first
    return lines


def gains(board: Board, move: i64, least: i64) -> bool:
    """Whether a move nets at least `least` when both sides go on taking on its square, cheapest first."""
    target, side = move >> 6 & 63, board.side
    # `margin` is what the side that took last has to spare, and `exposed` what it stands to lose.
    margin = WORTH[board.victim(move)] - least
    exposed = WORTH[board.squares[move & 63]]
    occupied = board.occupied() ^ BIT[move & 63]
    if margin < 0:
        return False
    if board.squares[target] == ROOK + side:
        return True  # castling in Chess960, which does not leave the king on that square
    while margin < exposed:
        takers = board.attackers(target, side ^ 1, occupied)
        if not takers:
            break
        side ^= 1
        kind: i64 = PAWN
        while kind < KING and not takers & board.pieces[kind + side]:
            kind += 2
        occupied ^= BIT[lowest(takers & board.pieces[kind + side])]
        margin, exposed = exposed - margin - 1, WORTH[kind]
    return side == board.side
