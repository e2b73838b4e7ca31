"""Move generation. Its moves are pseudo-legal: `Board.make` refuses those that leave the king in check."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, u64

from .bitboards import (
    ALL,
    BACK_RANKS,
    KING_ATTACKS,
    KNIGHT_ATTACKS,
    NOT_FILE_A,
    NOT_FILE_H,
    bishop_attacks,
    bit,
    forward,
    lowest,
    pawn_attacks,
    rook_attacks,
)
from .board import BISHOP, EMPTY, KIND, KING, KNIGHT, NO_SQUARE, PAWN, QUEEN, ROOK, Board, attacks

MOST_MOVES: Final = 512
"""More than a king and fifteen queens have."""


@final
class MoveList:
    """A noisy move is a capture or a promotion. Any other is quiet."""

    def __init__(self) -> None:
        self.moves = _NO_MOVES[:]
        self.count: i64 = 0

    def add_all(self, board: Board) -> None:
        self.add_noisy(board)
        self.add_quiet(board)

    def add_noisy(self, board: Board) -> None:
        side = board.side
        ahead, prey = forward(board.pieces[PAWN + side], side), _pawn_prey(board)
        step = 8 - 16 * side
        self._add_pawn_moves((ahead & NOT_FILE_H) << 1 & prey, step + 1)
        self._add_pawn_moves((ahead & NOT_FILE_A) >> 1 & prey, step - 1)
        self._add_pawn_moves(ahead & BACK_RANKS & ~board.occupied(), step)
        prey = board.pieces[side ^ 1]
        self._add_piece_moves(board, prey, prey, prey, prey)
        self._add_moves(board.king(side), KING_ATTACKS[board.king(side)] & prey)

    def add_quiet(self, board: Board) -> None:
        side, occupied, king = board.side, board.occupied(), board.king(board.side)
        targets = ~occupied
        self._add_moves(king, KING_ATTACKS[king] & targets)
        if board.in_check:
            targets &= attacks(QUEEN, king, occupied)  # nothing elsewhere can block
        for right in range(2 * side, 2 * side + 2):
            if _can_castle(board, right):
                self._add(board.castlings.moves[right])
        self._add_pushes(board, targets)
        self._add_piece_moves(board, targets, targets, targets, targets)

    def add_quiet_checks(self, board: Board) -> None:
        """Discovered checks are left out."""
        occupied, king = board.occupied(), board.king(board.side ^ 1)
        diagonals = bishop_attacks(king, occupied) & ~occupied
        lines = rook_attacks(king, occupied) & ~occupied
        self._add_pushes(board, pawn_attacks(bit(king), board.side ^ 1))
        self._add_piece_moves(board, KNIGHT_ATTACKS[king] & ~occupied, diagonals, lines, diagonals | lines)

    def _add_piece_moves(self, board: Board, knights: u64, bishops: u64, rooks: u64, queens: u64) -> None:
        """The sets are the targets that each kind of piece is allowed."""
        side, occupied = board.side, board.occupied()
        movers = board.pieces[KNIGHT + side]
        while movers:
            self._add_moves(lowest(movers), KNIGHT_ATTACKS[lowest(movers)] & knights)
            movers &= movers - 1
        movers = board.pieces[BISHOP + side]
        while movers:
            self._add_moves(lowest(movers), bishop_attacks(lowest(movers), occupied) & bishops)
            movers &= movers - 1
        movers = board.pieces[ROOK + side]
        while movers:
            self._add_moves(lowest(movers), rook_attacks(lowest(movers), occupied) & rooks)
            movers &= movers - 1
        movers = board.pieces[QUEEN + side]
        while movers:
            self._add_moves(lowest(movers), attacks(QUEEN, lowest(movers), occupied) & queens)
            movers &= movers - 1

    def _add_moves(self, origin: i64, targets: u64) -> None:
        while targets:
            self._add(origin | lowest(targets) << 6)
            targets &= targets - 1

    def _add_pushes(self, board: Board, targets: u64) -> None:
        side, empty = board.side, ~board.occupied()
        single = forward(board.pieces[PAWN + side], side) & empty
        self._add_pawn_moves(single & targets & ~BACK_RANKS, 8 - 16 * side)
        self._add_pawn_moves(_double_pushes(single, side) & empty & targets, 16 - 32 * side)

    def _add_pawn_moves(self, targets: u64, step: i64) -> None:
        while targets:
            target = lowest(targets)
            targets &= targets - 1
            move = target - step | target << 6
            if bit(target) & BACK_RANKS:
                for kind in range(i64(KNIGHT), KING, 2):
                    self._add(move | kind << 12)
            else:
                self._add(move)

    def _add(self, move: i64) -> None:
        self.moves[self.count] = move
        self.count += 1


_NO_MOVES: Final = vec[i64]([0] * MOST_MOVES)


def _pawn_prey(board: Board) -> u64:
    prey = board.pieces[board.side ^ 1]
    return prey if board.en_passant == NO_SQUARE else prey | bit(board.en_passant)


def _double_pushes(single: u64, side: i64) -> u64:
    return forward(single & 0xFF_0000 << u64(24 * side) & ALL, side)


def _can_castle(board: Board, right: i64) -> bool:
    """The king's target is left for `Board.make` to test, once the rook no longer shields it."""
    occupied = board.occupied()
    if not board.castling >> right & 1 or board.in_check or occupied & board.castlings.must_be_empty[right]:
        return False
    path = board.castlings.crossed_by_king[right]
    while path and not board.attackers(lowest(path), board.side ^ 1, occupied):
        path &= path - 1
    return not path


def is_pseudo_legal(board: Board, move: i64) -> bool:
    """Whether a move that was made in some other position could be generated in this one."""
    origin, target, side = move & 63, bit(move >> 6), board.side
    piece, occupied = board.squares[origin], board.occupied()
    if piece == EMPTY or piece & 1 != side:
        return False
    if piece & KIND == PAWN:
        single = forward(bit(origin), side) & ~occupied
        pushes = single | _double_pushes(single, side) & ~occupied
        reached = (pushes | pawn_attacks(bit(origin), side) & _pawn_prey(board)) & target != 0
        return reached and (move >> 12 != EMPTY) == (target & BACK_RANKS != 0)
    if attacks(piece & KIND, origin, occupied) & target & ~board.pieces[side]:
        return move >> 12 == EMPTY
    right = 2 * side + i64(move >> 6 & 63 < origin)
    return move == board.castlings.moves[right] and _can_castle(board, right)


def legal_moves(board: Board) -> list[int]:
    generated = MoveList()
    generated.add_all(board)
    legal: list[int] = []
    for move in generated.moves[: generated.count]:
        if board.make(move):
            board.unmake(move)
            legal.append(move)
    return legal


def perft(board: Board, depth: i64) -> i64:
    """The number of legal lines of that length, by which move generators are checked."""
    return _count_lines(board, [MoveList() for _ in range(depth + 1)], depth)


def _count_lines(board: Board, lists: list[MoveList], depth: i64) -> i64:
    if depth == 0:
        return 1
    generated = lists[depth]
    generated.count = 0
    generated.add_all(board)
    lines: i64 = 0
    for index in range(generated.count):
        move = generated.moves[index]
        if board.make(move):
            lines += _count_lines(board, lists, depth - 1)
            board.unmake(move)
    return lines
