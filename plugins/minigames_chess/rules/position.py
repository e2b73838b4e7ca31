"""A position, with as much of its past as the rules need."""

from collections.abc import Iterable
from functools import lru_cache

import chess
from attrs import evolve, frozen

from minigames import Outcome

FIFTY_MOVES = 100
LONGEST_FEN = 200
POINTS = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9, chess.KING: 0}

STALE_CASTLING = (
    "The FEN allowed castling with a king or rook that is not at home, and that right was dropped."
)

_FAULTS = {
    chess.Status.EMPTY_BOARD: "the board is empty",
    chess.Status.MISSING_KING: "a king is missing",
    chess.Status.TOO_MANY_KINGS: "a side has more than one king",
    chess.Status.PAWNS_ON_BACKRANK: "a pawn stands on the first or last rank",
    chess.Status.TOO_MUCH_MATERIAL: "a side has more pieces than its pawns could have become",
    chess.Status.INVALID_EP_SQUARE: "no pawn can just have passed its en passant square",
    chess.Status.OPPOSITE_CHECK: "the side that is not to move is in check",
    chess.Status.IMPOSSIBLE_CHECK: "no move could have given this check",
}


@frozen(kw_only=True)
class Position:
    """Skins and opponents may rely on `fen`, `chess960`, `opening`, `to_move`, `captured`, `piece` and `board`."""

    fen: str
    """In Chess960 it is an X-FEN."""
    chess960: bool = False
    start_fen: str = ""
    """Where the game began."""
    opening: str = ""
    """The name of the last known opening that the game passed through, or of its start in Chess960."""
    captured: str = ""
    """The FEN letters of the pieces taken so far, in order."""
    earlier: tuple[str, ...] = ()
    """The FENs since the last capture or pawn move, oldest first. No others can come again."""
    plies: int = 0
    draw_waived: bool = False

    @property
    def to_move(self) -> int:
        """0 for White, 1 for Black."""
        return int(self.fen.split(" ", 2)[1] == "b")

    def piece(self, square: str) -> str | None:
        """The FEN letter of the piece on a square such as `e4`: a capital for White."""
        piece = _parsed(self.fen, self.chess960).piece_at(chess.parse_square(square))
        return piece.symbol() if piece else None

    def board(self) -> chess.Board:
        """A python-chess board of the caller's own, with no moves to take back."""
        return _parsed(self.fen, self.chess960).copy(stack=False)

    def __str__(self) -> str:
        return self.fen


@lru_cache(maxsize=256)
def _parsed(fen: str, chess960: bool) -> chess.Board:
    return chess.Board(fen, chess960=chess960)


def read_fen(fen: str, *, chess960: bool) -> chess.Board:
    """The board that a FEN describes, possible or not. Raises ValueError if it is not a FEN."""
    if len(fen) > LONGEST_FEN:
        raise ValueError(f"the position is not a FEN: it is longer than {LONGEST_FEN} characters")
    placement, *fields = fen.split() or chess.STARTING_FEN.split()
    # Case matters only to the pieces and the castling rights.
    fields = [field if number == 1 else field.lower() for number, field in enumerate(fields)]
    try:
        board = chess.Board(" ".join([placement, *fields]), chess960=chess960)
    except ValueError as error:
        raise ValueError(f"the position is not a FEN: {error}") from None
    board.promoted = chess.BB_EMPTY  # the marks of Crazyhouse mean nothing here
    return board


def set_up(fen: str, *, chess960: bool = False) -> tuple[Position, tuple[str, ...]]:
    """The position that a FEN gives, or the usual one for none, and a notice if it had to be adjusted.

    Raises ValueError with the reason.
    """
    if not fen:
        return Position(fen=chess.STARTING_FEN, chess960=chess960, start_fen=chess.STARTING_FEN), ()
    board = read_fen(fen, chess960=chess960)
    # Board editors often leave every castling right on, wherever the kings and rooks stand.
    rights = board.clean_castling_rights()
    notices = () if rights == board.castling_rights else (STALE_CASTLING,)
    board.castling_rights = rights
    if status := board.status():
        fault = next(words for flag, words in _FAULTS.items() if flag & status)
        raise ValueError(f"the position is impossible: {fault}")
    fen = board.fen()
    return Position(fen=fen, chess960=chess960, start_fen=fen), notices


def after(position: Position, move: chess.Move) -> Position:
    board = position.board()
    # In Chess960 a king castles by moving onto its own rook, and en passant lands on an empty square.
    taken = board.piece_at(move.to_square) or chess.Piece(chess.PAWN, not board.turn)
    captured = position.captured + (taken.symbol() if board.is_capture(move) else "")
    board.push(move)
    return Position(
        fen=board.fen(),
        chess960=position.chess960,
        start_fen=position.start_fen,
        opening=position.opening,
        captured=captured,
        earlier=(*position.earlier[1 - FIFTY_MOVES :], position.fen) if board.halfmove_clock else (),
        plies=position.plies + 1,
    )


def playable(position: Position, names: Iterable[str]) -> list[chess.Move]:
    """A line of legal moves, as far as the rules would let the game go."""
    line = []
    for name in names:
        line.append(chess.Move.from_uci(name))
        position = after(position, line[-1])
        if draw_by_rule(position):
            break
    return line


def passed(position: Position) -> Position | None:
    """The position with the other side to move. None if the king is in check, or that side has no move."""
    board = position.board()
    if board.is_check():
        return None
    board.push(chess.Move.null())
    board.halfmove_clock = 0
    if not any(board.legal_moves):
        return None
    return evolve(position, fen=board.fen(), start_fen="", earlier=())


def kind_at(board: chess.Board, square: chess.Square) -> chess.PieceType:
    """The kind of piece on a square. A capture on an empty square is en passant, so it counts as a pawn."""
    return board.piece_type_at(square) or chess.PAWN


def name_at(board: chess.Board, square: chess.Square) -> str:
    return chess.piece_name(kind_at(board, square))


def balance(board: chess.Board, color: chess.Color) -> int:
    """A side's lead in material, counted in pawns."""
    return sum(
        points * (len(board.pieces(kind, color)) - len(board.pieces(kind, not color)))
        for kind, points in POINTS.items()
    )


def without_counters(fen: str) -> str:
    """A FEN names an en passant square only if the capture is legal, so equal text is an equal position."""
    return fen.rsplit(" ", 2)[0]


def occurrences(position: Position) -> int:
    same = without_counters(position.fen) + " "
    return 1 + sum(fen.startswith(same) for fen in position.earlier)


def draw_by_rule(position: Position) -> str | None:
    """Why the game is drawn although moves may be left, if it is."""
    board = _parsed(position.fen, position.chess960)
    return draw_reason(board.is_insufficient_material(), occurrences(position), board.halfmove_clock)


def draw_reason(insufficient_material: bool, times_seen: int, halfmove_clock: int) -> str | None:
    if insufficient_material:
        return "insufficient material"
    if times_seen >= 3:
        return "threefold repetition"
    return "the fifty-move rule" if halfmove_clock >= FIFTY_MOVES else None


def end_without_moves(board: chess.Board) -> Outcome:
    """The outcome on a board where the side to move has no legal move."""
    winner = 1 if board.turn == chess.WHITE else 0
    return Outcome.win(winner, "checkmate") if board.is_check() else Outcome.draw("stalemate")
