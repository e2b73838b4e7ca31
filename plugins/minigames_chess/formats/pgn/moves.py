"""Chess's moves in PGN: how they are spelt, and the boards that read and write them."""

import re
from functools import lru_cache

import chess

from minigames import IllegalMove, Outcome
from minigames.pgn import NullMove, ParsedGame

from ...ai.kernel.board import move_number
from ...rules.notation import NULL_MOVES, Case, Castling, Reading, read_move, sole_reading
from ...rules.position import Position, end_without_moves
from .board import ReplayBoard

NULL_MOVE = "0000"
"""How a variation holds one, as UCI writes it."""

_CASE_LOST = re.compile(r" [kqrno]|[AC-H][1-8]")


@lru_cache(maxsize=16)
def _board_at(start: Position) -> ReplayBoard:
    return ReplayBoard(start.board())


class Reader:
    def __init__(self, board: ReplayBoard, case: Case, *, is_main: bool) -> None:
        self._board, self._case, self._is_main = board, case, is_main
        self._first_ply = board.ply
        self.drawn_at = [0] if is_main and board.draw_by_rule() else []
        """The plies of the main line at which the rules would call a draw."""

    @classmethod
    def of(cls, game: ParsedGame, start: Position) -> "Reader":
        case = Case.LOST if _CASE_LOST.search(" ".join(["", *game.main_line.words])) else Case.KEPT
        return cls(_board_at(start).copy(), case, is_main=True)

    def branch(self) -> "Reader":
        return Reader(self._board.copy(), self._case, is_main=False)

    def move_number(self) -> str:
        return f"{self._board.ply // 2 + 1}{'...' if self._board.ply % 2 else '.'}"

    def read_move(self, word: str) -> str:
        board, reading = self._board, sole_reading(word, self._case)
        if isinstance(reading, Reading):
            move = board.play_reading(reading)
        else:
            move = board.castle(kingside=reading is Castling.KINGSIDE) if reading else None
        move = move or self._read_unusual(word)
        if self._is_main and board.draw_by_rule():
            self.drawn_at.append(board.ply - self._first_ply)
        return move

    def outcome(self, *, may_draw: bool) -> Outcome | None:
        """How the rules judge the position."""
        if not self._board.has_move():
            return end_without_moves(self._board.referee())
        reason = self._board.draw_by_rule() if may_draw else None
        return Outcome.draw(reason) if reason else None

    def _read_unusual(self, word: str) -> str:
        """Ask python-chess about a word that is not plainly one legal move."""
        if word.lower().replace("–", "-") in NULL_MOVES:
            if self._is_main or not self._board.pass_turn():
                raise NullMove("it is a null move")
            return NULL_MOVE
        if not self._board.has_move():
            raise IllegalMove("the game is already over")
        move = read_move(self._board.referee(), word, self._case).uci()
        self._board.play(move_number(move))
        return move


class Writer:
    def __init__(self, board: chess.Board) -> None:
        self._board = board

    def branch(self) -> "Writer":
        return Writer(self._board.copy(stack=False))

    def move_number(self) -> str:
        return f"{self._board.fullmove_number}{'.' if self._board.turn else '...'}"

    def write_move(self, move: str) -> str:
        return self._board.san_and_push(self._board.parse_uci(move))
