"""What reviews, puzzles and the analysis board need to know of chess."""

from collections.abc import Mapping, Sequence

import chess

from minigames import Analyst, Theme, Trace

from ...rules.position import Position, passed
from ..puzzles.grading import grade
from ..puzzles.solution import Solution
from ..puzzles.themes import gain, themes
from .criticism import classify, criticise
from .tracing import trace

OPENING_MOVES = 12
ENDGAME_PIECES = 6
"""Of both sides together, apart from kings and pawns."""

PIECES = {
    chess.Piece(kind, color).symbol(): f"{chess.COLOR_NAMES[color].title()} {chess.piece_name(kind)}"
    for color in (chess.WHITE, chess.BLACK)
    for kind in reversed(chess.PIECE_TYPES)
}


class ChessAnalyst(Analyst[Position]):
    def criticise(self, state: Position, line: Sequence[str], better: Sequence[str]) -> str:
        return criticise(state, line, better)

    def classify(self, criticism: str) -> str:
        return classify(criticism)

    def phase(self, state: Position) -> str:
        placement, *_, move_number = state.fen.split()
        if sum(letter in "nbrq" for letter in placement.lower()) <= ENDGAME_PIECES:
            return "Endgame"
        return "Opening" if int(move_number) <= OPENING_MOVES else "Middlegame"

    def opening(self, state: Position) -> str:
        return state.opening

    def trace(self, start: Position, moves: Sequence[str]) -> Trace:
        return trace(start, moves)

    def themes(self, state: Position, line: Sequence[str], before: Position) -> Sequence[Theme]:
        return themes(Solution.of(state, line, before))

    def gain(self, state: Position, line: Sequence[str]) -> str:
        return gain(Solution.of(state, line, state))

    def grade(self, state: Position, line: Sequence[str], before: Position) -> int:
        return grade(Solution.of(state, line, before))

    def pass_turn(self, state: Position) -> Position | None:
        return passed(state)

    def first_move_number(self, start: Position) -> int:
        return start.board().fullmove_number

    def pieces(self) -> Mapping[str, str]:
        return PIECES

    def place(self, state: Position, target: str, piece: str | None) -> Position:
        """A king or rook that is put on its starting square may castle, if its partner is at home too."""
        board, square = state.board(), chess.parse_square(target)
        if piece is None and board.piece_at(square) is None:
            return state
        board.set_piece_at(square, chess.Piece.from_symbol(piece) if piece else None)
        for king, rook, color in _castling_pairs(state):
            if square in (king, rook):
                at_home = board.piece_at(king) == chess.Piece(chess.KING, color)
                if at_home and board.piece_at(rook) == chess.Piece(chess.ROOK, color):
                    board.castling_rights |= chess.BB_SQUARES[rook]
                else:
                    board.castling_rights &= ~chess.BB_SQUARES[rook]
        # These are the squares that the pawn left, passed and reached.
        if board.ep_square is not None and square - board.ep_square in (-8, 0, 8):
            board.ep_square = None
        board.halfmove_clock = 0
        if not board.occupied:
            board.fullmove_number = 1
        return Position(fen=board.fen(), chess960=state.chess960, start_fen=state.start_fen)

    def position_option(self, state: Position, seat: int) -> str:
        board, color = state.board(), chess.BLACK if seat else chess.WHITE
        if board.turn != color or board.status():  # a check may show that the pawn's move was not the last
            board.ep_square = None
        board.turn = color
        return board.fen()


def _castling_pairs(position: Position) -> list[tuple[chess.Square, chess.Square, chess.Color]]:
    """Where each king and rook that castle together begin. In Chess960, only the game's start can tell."""
    fen = (position.start_fen or position.fen) if position.chess960 else chess.STARTING_FEN
    start = chess.Board(fen, chess960=position.chess960)
    return [
        (king, rook, color)
        for color in chess.COLORS
        for king in start.pieces(chess.KING, color)
        for rook in chess.scan_forward(start.clean_castling_rights() & start.occupied_co[color])
    ]
