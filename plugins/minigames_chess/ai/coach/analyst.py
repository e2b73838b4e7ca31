"""What reviews and the analysis board need to know of chess."""

from collections.abc import Mapping, Sequence

import chess

from minigames import Analyst

from ...rules.position import Position, passed
from .criticism import criticise
from .editing import fen_with_turn, with_piece

PIECES = {
    chess.Piece(kind, color).symbol(): f"{chess.COLOR_NAMES[color].title()} {chess.piece_name(kind)}"
    for color in (chess.WHITE, chess.BLACK)
    for kind in reversed(chess.PIECE_TYPES)
}


class ChessAnalyst(Analyst[Position]):
    def criticise(self, state: Position, line: Sequence[str], better: Sequence[str]) -> str:
        return criticise(state, line, better)

    def pass_turn(self, state: Position) -> Position | None:
        return passed(state)

    def first_move_number(self, start: Position) -> int:
        return start.board().fullmove_number

    def pieces(self) -> Mapping[str, str]:
        return PIECES

    def place(self, state: Position, target: str, piece: str | None) -> Position:
        return with_piece(
            state, chess.parse_square(target), chess.Piece.from_symbol(piece) if piece else None
        )

    def position_option(self, state: Position, seat: int) -> str:
        return fen_with_turn(state, chess.BLACK if seat else chess.WHITE)
