"""Chess's board, and how its moves are picked."""

from collections.abc import Container, Iterator, Mapping
from typing import ClassVar

import chess

from minigames import Canvas, Frame, Key, Scene, View

from ..rules.castling import castled_squares, castling_rook, is_castling_target, own_rights
from ..rules.position import FIFTY_MOVES, Position, balance, name_at
from ..rules.refusals import why_stuck
from .painting import MARGIN, Square, choose_layout, paint
from .pieces import HOLLOW, ORDER, SOLID
from .skins import STYLES

PROMOTIONS = {"q": "Queen", "r": "Rook", "b": "Bishop", "n": "Knight"}
OPENING_PLIES = 24
"""The opening is named for so long. Later, as in most puzzles, it says nothing about the position."""
WARN_FROM = 60
"""The half-moves without a capture or pawn move from which the count is shown."""


class ChessView(View[Position]):
    styles: ClassVar[Mapping[str, str]] = STYLES
    letters: ClassVar[bool] = False
    pictures: ClassVar[bool] = True

    def steps(self, state: Position, move: str) -> tuple[str, ...]:
        return (move[:2], move[2:4], *move[4:])

    def other_steps(self, state: Position, move: str) -> Iterator[tuple[str, ...]]:
        """Castling is picked by the rook or by the king's target, unless that is also an ordinary move."""
        if state.piece(move[:2]) not in ("K", "k"):
            return
        board, castling = state.board(), chess.Move.from_uci(move)
        if board.is_castling(castling):
            king, kingside = castling.from_square, board.is_kingside_castling(castling)
            target, _ = castled_squares(king, kingside=kingside)
            rook = castling_rook(own_rights(board), king, kingside=kingside)
            other = target if state.chess960 and is_castling_target(king, target) else rook
            if other is not None and other != castling.to_square:
                yield move[:2], chess.square_name(other)

    def refusal(self, state: Position, steps: tuple[str, ...]) -> str:
        if len(steps) > 2:
            return "first choose what the pawn becomes"
        if len(steps) == 1 and steps[0] in chess.SQUARE_NAMES:
            return why_stuck(state.board(), chess.parse_square(steps[0]))
        return super().refusal(state, steps)

    def draw(self, scene: Scene[Position]) -> Frame:
        promoting = len(scene.picked) == 2
        position = scene.preview if promoting and scene.preview else scene.state
        board, near = position.board(), (scene.seat or 0) ^ scene.flipped
        order = range(7, -1, -1) if near else range(8)
        moved = _last_moved(scene)
        rows = [
            [self._square(scene, board, rank * 8 + file, moved) for file in order] for rank in reversed(order)
        ]

        layout = choose_layout(scene, pictures=self.pictures)
        width, height = layout.size
        trays = [self._tray(scene, position, seat) for seat in (1 - near, near)]
        roomy = height + len(trays) <= scene.size[1] and layout.height > 1
        canvas = Canvas(width, height + len(trays) * roomy)
        targets = paint(canvas, int(roomy), layout, rows, ascii=scene.ascii)
        if roomy:
            canvas.put(MARGIN, 0, trays[0])
            canvas.put(MARGIN, height + 1, trays[1])
        lines = [] if roomy else trays
        if scene.state.opening and scene.state.plies <= OPENING_PLIES:
            lines.append([("", scene.state.opening)])
        lines += [[("class:warning", line)] for line in _warnings(scene.state)]
        keys = {step: Key(steps=(step,), label=name.lower()) for step, name in PROMOTIONS.items()}
        return Frame(
            text=canvas.text(),
            targets=targets,
            keys=keys if promoting else {},
            panel=[fragment for line in lines for fragment in [*line, ("", "\n")]][:-1],
            labels=PROMOTIONS,
            prompt=_prompt(scene),
        )

    def _square(
        self, scene: Scene[Position], board: chess.Board, square: chess.Square, moved: Container[str]
    ) -> Square:
        name, piece = chess.square_name(square), board.piece_at(square)
        shade = "light" if chess.BB_SQUARES[square] & chess.BB_LIGHT_SQUARES else "dark"
        reachable = bool(scene.picked) and name in scene.choices
        brackets = ""
        if name in scene.picked:
            shade, brackets = "picked", "<>"
        elif reachable and piece:
            shade, brackets = "capture" if piece.color != board.turn else "picked", "**"
        elif piece and piece.piece_type == chess.KING and piece.color == board.turn and board.is_check():
            shade, brackets = "check", "!!"
        elif name in moved:
            shade, brackets = f"last{shade}", "" if scene.color else "()"
        if name == scene.cursor:
            shade, brackets = shade if brackets and scene.color else "cursor", "[]"

        if piece:
            letter = piece.symbol()
            pictured = self.pictures and scene.color and not scene.ascii
            glyph, style = self._glyph(scene, letter)
            return Square(name, shade, glyph, style, brackets, letter.lower() if pictured else "")
        if reachable:
            return Square(name, shade, "*" if scene.ascii else "•", "class:chess.mark", brackets)
        if shade == "dark" and not scene.color:
            return Square(name, shade, "." if scene.ascii else "·", "class:dim", brackets)
        return Square(name, shade, " ", "", brackets)

    def _glyph(self, scene: Scene[Position], letter: str) -> tuple[str, str]:
        style = "class:chess.white" if letter.isupper() else "class:chess.black"
        if scene.ascii or self.letters:
            return letter, style
        # A hollow figurine shows the square through it, so it is used only where colour cannot tell the side.
        return (HOLLOW if letter.isupper() and not scene.color else SOLID)[letter.lower()], style

    def _tray(self, scene: Scene[Position], position: Position, seat: int) -> list[tuple[str, str]]:
        """A side's name, the pieces that it has taken, and its lead in material."""
        tray = [("bold" if seat == scene.state.to_move else "class:dim", self.rules.seats[seat]), ("", " ")]
        for kind in reversed(ORDER):
            letter = kind.upper() if seat else kind
            if times := position.captured.count(letter):
                glyph, style = self._glyph(scene, letter)
                shown = f"{glyph} " * times if times < 3 else f"{glyph} {'x' if scene.ascii else '×'}{times} "
                tray.append((f"class:chess.light {style}", shown))
        lead = balance(position.board(), chess.BLACK if seat else chess.WHITE)
        return [*tray, ("", f" +{lead}" if lead > 0 else "")]


class FigurineView(ChessView):
    """Each piece is the font's own character."""

    pictures = False


class LetterView(FigurineView):
    """For fonts whose figurines are missing or hard to tell apart."""

    letters = True


def _last_moved(scene: Scene[Position]) -> tuple[str, ...]:
    """The squares that mark the last move. After castling in Chess960, they are the king's and the rook's."""
    if not scene.last_move:
        return ()
    move = chess.Move.from_uci(scene.last_move)
    if scene.state.chess960 and scene.previous and scene.previous.board().is_castling(move):
        squares = castled_squares(move.from_square, kingside=move.to_square > move.from_square)
        return tuple(map(chess.square_name, squares))
    return scene.last_move[:2], scene.last_move[2:4]


def _prompt(scene: Scene[Position]) -> str:
    board = scene.state.board()
    if not scene.choices:
        return ""
    if not scene.picked:
        return "Check!" if board.is_check() else ""
    if len(scene.picked) > 1:
        return "Promote the pawn to what?"
    piece = name_at(board, chess.parse_square(scene.picked[0]))
    rooks = {chess.square_name(rook) for rook in chess.scan_forward(own_rights(board))}
    if board.chess960 and rooks & scene.choices:
        return "Move the king, or pick a marked rook to castle."
    return f"Move the {piece} on {scene.picked[0]} to a marked square."


def _warnings(position: Position) -> Iterator[str]:
    """The count towards the fifty-move rule, once it is high."""
    if WARN_FROM <= (clock := position.board().halfmove_clock) < FIFTY_MOVES:
        yield f"{clock // 2} of 50 moves without a capture or pawn move."
