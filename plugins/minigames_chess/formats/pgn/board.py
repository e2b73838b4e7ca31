"""Plays a file's moves on the search's board, which is several times faster than python-chess's.

It never refuses a move itself. Any move that it cannot accept is passed to python-chess, which decides.
"""

from copy import copy
from typing import Self

import chess

from ...ai.kernel.board import LETTERS, Board, move_name
from ...ai.kernel.endings import is_dead
from ...ai.kernel.moves import is_pseudo_legal, legal_moves
from ...ai.kernel.replay import copy_of, sole_move
from ...rules.notation import Reading
from ...rules.position import FIFTY_MOVES, draw_reason


class ReplayBoard:
    """The kernel numbers a kind of piece twice as high as python-chess does, and gives White the side 0."""

    def __init__(self, board: chess.Board) -> None:
        self._board, self._chess960 = Board(board.fen(), board.chess960), board.chess960
        self.ply = board.ply()
        self._seen = [self._board.key]
        """The positions since the last capture or pawn move, as far back as the rules look."""

    def copy(self) -> Self:
        twin = copy(self)
        twin._seen, twin._board = self._seen.copy(), copy_of(self._board)
        return twin

    def referee(self) -> chess.Board:
        """The same position on python-chess's board."""
        own, board = self._board, chess.Board.empty(chess960=self._chess960)
        for square, piece in enumerate(own.squares):
            if piece:
                board.set_piece_at(square, chess.Piece.from_symbol(LETTERS[piece]))
        for right, rook in enumerate(own.castlings.rooks):
            board.castling_rights |= (own.castling >> right & 1) << rook
        board.turn, board.ep_square = not own.side, own.en_passant or None
        board.halfmove_clock, board.fullmove_number = own.clock, self.ply // 2 + 1
        return board

    def draw_by_rule(self) -> str | None:
        """Why the game is drawn although moves may be left, if it is."""
        board = self._board
        return draw_reason(is_dead(board), self._seen.count(board.key), board.clock)

    def has_move(self) -> bool:
        return bool(legal_moves(self._board))

    def play_reading(self, reading: Reading) -> str | None:
        """Play the one legal move that fits, and return it in UCI notation. None if that is in any doubt."""
        kind, promotion = 2 * (reading.kind or 0), 2 * (reading.promotion or 0)
        move = sole_move(
            self._board, kind, reading.origins, reading.target, promotion, bool(reading.captures)
        )
        return self.play(move) if move else None

    def castle(self, *, kingside: bool) -> str | None:
        """Castle, and return the move in UCI notation. None if that is not legal."""
        board = self._board
        right = 2 * board.side + (not kingside)
        return self.play(board.castlings.moves[right]) if board.castling >> right & 1 else None

    def play(self, move: int) -> str | None:
        """Play a move in the kernel's code, and return it in UCI notation. None if it is not legal."""
        if not (is_pseudo_legal(self._board, move) and self._board.make(move)):
            return None
        self._end_turn()
        return move_name(move)

    def pass_turn(self) -> bool:
        """Play a null move, unless the king is in check."""
        if self._board.in_check:
            return False
        self._board.pass_turn()
        self._end_turn()
        return True

    def _end_turn(self) -> None:
        board = self._board
        board.made = 0  # no move is taken back here, and the board has room to remember only a few
        self.ply += 1
        self._seen = [*self._seen[-FIFTY_MOVES:], board.key] if board.clock else [board.key]
