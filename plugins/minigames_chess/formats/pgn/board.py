"""A board that checks and plays a file's moves several times faster than python-chess does.

It never refuses a move itself. Any move that it cannot accept is passed to python-chess, which decides.
"""

from typing import Self

import chess

from ...rules.castling import castled_squares, castling_rook
from ...rules.notation import Reading
from ...rules.position import FIFTY_MOVES, draw_reason

EMPTY = 0
_LETTERS = (b" pnbrqk", b" PNBRQK")
"""A piece is the code of its FEN letter. These go by colour, then by python-chess's piece type."""
_KINDS = {code: kind for letters in _LETTERS for kind, code in enumerate(letters) if kind}
_MATING_PIECES = frozenset(b"PRQprq")
_NAMES = [[origin + target for target in chess.SQUARE_NAMES] for origin in chess.SQUARE_NAMES]

_STRAIGHT = ((0, 1), (0, -1), (1, 0), (-1, 0))
_DIAGONAL = ((1, 1), (1, -1), (-1, 1), (-1, -1))
_JUMPS = ((1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2))

Ray = tuple[chess.Square, ...]


def _rays(steps: tuple[tuple[int, int], ...], reach: int) -> list[list[Ray]]:
    """From each square, the squares in each direction, nearest first."""

    def ray(square: chess.Square, files: int, ranks: int) -> Ray:
        places = [(square % 8 + files * far, square // 8 + ranks * far) for far in range(1, reach + 1)]
        return tuple(file + 8 * rank for file, rank in places if 0 <= file < 8 and 0 <= rank < 8)

    return [[found for step in steps if (found := ray(square, *step))] for square in chess.SQUARES]


_ROOK_RAYS, _BISHOP_RAYS = _rays(_STRAIGHT, 7), _rays(_DIAGONAL, 7)
_RAYS = {
    chess.KNIGHT: _rays(_JUMPS, 1),
    chess.BISHOP: _BISHOP_RAYS,
    chess.ROOK: _ROOK_RAYS,
    chess.QUEEN: [straight + diagonal for straight, diagonal in zip(_ROOK_RAYS, _BISHOP_RAYS, strict=True)],
    chess.KING: _rays(_STRAIGHT + _DIAGONAL, 1),
}
_PATHS = {
    kind: [{square: ray[:far] for ray in rays for far, square in enumerate(ray)} for rays in by_origin]
    for kind, by_origin in _RAYS.items()
}
"""By kind of piece, origin and target: the squares between that must be empty."""
_LINES = [
    {
        square: (ray, slider)
        for slider in (chess.BISHOP, chess.ROOK)
        for ray in _RAYS[slider][king]
        for square in ray
    }
    for king in chess.SQUARES
]
"""By a king's square and another in line with it: the ray through both, and what besides a queen moves along it."""
_PAWN_ORIGINS = [
    [tuple(chess.scan_forward(attacks)) for attacks in chess.BB_PAWN_ATTACKS[not color]]
    for color in (False, True)
]
"""By colour and target: the squares from which a pawn captures there."""


class ReplayBoard:
    def __init__(self, board: chess.Board) -> None:
        self._squares = bytearray(64)
        for square, piece in board.piece_map().items():
            self._squares[square] = ord(piece.symbol())
        self.turn, self.ply, self._chess960 = board.turn, board.ply(), board.chess960
        self._kings = [self._squares.index(letters[chess.KING]) for letters in _LETTERS]
        self._castling = board.clean_castling_rights()
        self._en_passant = board.ep_square if board.has_legal_en_passant() else None
        self._in_check = board.is_check()
        self._clock = board.halfmove_clock
        self._dead = board.is_insufficient_material()
        self._seen = [(bytes(self._squares), self.turn, self._castling, self._en_passant)]
        """The positions since the last capture or pawn move, as far back as the rules look."""

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin._squares, twin._kings, twin._seen = self._squares.copy(), self._kings.copy(), self._seen.copy()
        twin.turn, twin.ply, twin._clock, twin._dead = self.turn, self.ply, self._clock, self._dead
        twin._castling, twin._en_passant, twin._in_check = self._castling, self._en_passant, self._in_check
        twin._chess960 = self._chess960
        return twin

    def referee(self) -> chess.Board:
        """The same position on python-chess's board."""
        board = chess.Board.empty(chess960=self._chess960)
        for square, piece in enumerate(self._squares):
            if piece:
                board.set_piece_at(square, chess.Piece(_KINDS[piece], piece in _LETTERS[chess.WHITE]))
        board.turn, board.castling_rights, board.ep_square = self.turn, self._castling, self._en_passant
        board.halfmove_clock, board.fullmove_number = self._clock, self.ply // 2 + 1
        return board

    def draw_by_rule(self) -> str | None:
        """Why the game is drawn although moves may be left, if it is."""
        if self._clock < 8 and not self._dead:  # a third occurrence takes eight half-moves
            return None
        return draw_reason(self._dead, self._seen.count(self._seen[-1]), self._clock)

    def surely_has_move(self) -> bool:
        """Whether the king or a pawn can take one step, which in most positions rules out mate and stalemate."""
        king, squares = self._kings[self.turn], self._squares
        for target in _PATHS[chess.KING][king]:
            if not squares[target] and self._is_safe(king, target):
                return True
        pawn, step = _LETTERS[self.turn][chess.PAWN], 8 if self.turn else -8
        pawns = (origin for origin, piece in enumerate(squares) if piece == pawn)
        return any(not squares[origin + step] and self._is_safe(origin, origin + step) for origin in pawns)

    def play_reading(self, reading: Reading) -> str | None:
        """Play the one legal move that fits, and return it in UCI notation. None if that is in any doubt."""
        squares, own = self._squares, _LETTERS[self.turn]
        target, promotion, allowed = reading.target, reading.promotion, reading.origins
        kind = reading.kind or _KINDS.get(squares[allowed.bit_length() - 1])
        victim = squares[target]
        if kind is None or (victim and victim in own):
            return None
        if bool(promotion) != (kind == chess.PAWN and not 8 <= target < 56):
            return None
        piece = own[kind]
        if kind == chess.PAWN:
            origins = self._pawn_origins(piece, target, reading.captures)
        elif reading.captures and not victim:
            return None
        else:
            origins = self._piece_origins(piece, target)
        found = None
        for origin in origins:
            if allowed >> origin & 1 and self._is_safe(origin, target):
                if found is not None:
                    return None
                found = origin
        return None if found is None else self.play(found, target, promotion)

    def castle(self, *, kingside: bool) -> str | None:
        """Castle, and return the move in UCI notation. None if that is not legal."""
        squares, king = self._squares, self._kings[self.turn]
        rook = self._castling_rook(kingside)
        if rook is None or self._in_check:
            return None
        target, rook_target = castled_squares(king, kingside=kingside)
        ends, pieces = (king, rook, target, rook_target), (squares[king], squares[rook])
        squares[king] = squares[rook] = EMPTY
        is_clear = not any(squares[min(ends) : max(ends) + 1])
        path = range(target, king, -1 if target > king else 1) or (king,)
        is_legal = is_clear and not any(map(self._is_attacked, path))
        squares[king], squares[rook] = pieces
        return self._play_castling(king, rook) if is_legal else None

    def _castling_rook(self, kingside: bool) -> chess.Square | None:
        rights = self._castling & (chess.BB_RANK_1 if self.turn else chess.BB_RANK_8)
        return castling_rook(rights, self._kings[self.turn], kingside=kingside)

    def _play_castling(self, king: chess.Square, rook: chess.Square) -> str:
        squares, turn = self._squares, self.turn
        target, rook_target = castled_squares(king, kingside=rook > king)
        squares[king] = squares[rook] = EMPTY
        squares[target], squares[rook_target] = _LETTERS[turn][chess.KING], _LETTERS[turn][chess.ROOK]
        self._kings[turn] = target
        self._castling &= chess.BB_RANK_8 if turn else chess.BB_RANK_1
        self._end_turn(False)
        self._in_check = self._is_attacked(self._kings[not turn])
        self._seen.append((bytes(squares), self.turn, self._castling, None))
        return _NAMES[king][rook if self._chess960 else target]

    def play(self, origin: chess.Square, target: chess.Square, promotion: chess.PieceType | None) -> str:
        """Play a move that is known to be legal, and return it in UCI notation."""
        squares, turn = self._squares, self.turn
        piece, victim = squares[origin], squares[target]
        kind = _KINDS[piece]
        if kind == chess.KING and (abs(target - origin) == 2 or victim == _LETTERS[turn][chess.ROOK]):
            rook = self._castling_rook(target > origin)
            assert rook is not None
            return self._play_castling(origin, rook)
        squares[origin], squares[target] = EMPTY, _LETTERS[turn][promotion] if promotion else piece
        is_special = bool(promotion)
        if kind == chess.PAWN and target == self._en_passant:
            squares[target ^ 8], is_special = EMPTY, True
        elif kind == chess.KING:
            self._kings[turn] = target
            self._castling &= chess.BB_RANK_8 if turn else chess.BB_RANK_1
        if self._castling:
            self._castling &= ~(1 << origin | 1 << target)
        self._end_turn(kind == chess.PAWN or victim != EMPTY)
        # An ordinary move can give check only from its target, or along the line that it has opened.
        king = self._kings[not turn]
        aims = target in (_PAWN_ORIGINS[turn][king] if kind == chess.PAWN else _PATHS[kind][king])
        self._in_check = ((aims or is_special) and self._is_attacked(king)) or (
            origin in _LINES[king] and self._is_attacked_through(king, origin)
        )
        if kind == chess.PAWN and origin ^ target == 16:
            self._allow_en_passant(target ^ 8)
        self._seen.append((bytes(squares), self.turn, self._castling, self._en_passant))
        if (victim or promotion) and _MATING_PIECES.isdisjoint(squares):
            self._dead = self.referee().is_insufficient_material()
        return _NAMES[origin][target] + chess.piece_symbol(promotion) if promotion else _NAMES[origin][target]

    def pass_turn(self) -> bool:
        """Play a null move, unless the king is in check."""
        if self._in_check:
            return False
        self._end_turn(True)
        return True

    def _end_turn(self, irreversible: bool) -> None:
        self.turn, self._en_passant = not self.turn, None
        self.ply += 1
        if irreversible:
            self._clock = 0
            self._seen.clear()
        else:
            self._clock += 1
            if self._clock > FIFTY_MOVES:
                del self._seen[:-FIFTY_MOVES]

    def _allow_en_passant(self, target: chess.Square) -> None:
        """Set the en passant square only if the capture is legal, or else repetitions would be missed."""
        self._en_passant = target
        pawn = _LETTERS[self.turn][chess.PAWN]
        for origin in _PAWN_ORIGINS[self.turn][target]:
            if self._squares[origin] == pawn and self._is_safe(origin, target):
                return
        self._en_passant = None

    def _pawn_origins(self, pawn: int, target: chess.Square, captures: bool) -> list[chess.Square]:
        squares = self._squares
        if squares[target] or target == self._en_passant:
            return [origin for origin in _PAWN_ORIGINS[self.turn][target] if squares[origin] == pawn]
        back = -8 if self.turn else 8
        origin = target + back
        if captures or not 8 <= origin < 56:
            return []
        if not squares[origin] and target >> 3 == (3 if self.turn else 4):
            origin += back
        return [origin] if squares[origin] == pawn else []

    def _piece_origins(self, piece: int, target: chess.Square) -> list[chess.Square]:
        squares, paths, origins = self._squares, _PATHS[_KINDS[piece]][target], []
        origin = squares.find(piece)
        while origin >= 0:
            if origin in paths:
                for square in paths[origin]:
                    if squares[square]:
                        break
                else:
                    origins.append(origin)
            origin = squares.find(piece, origin + 1)
        return origins

    def _is_safe(self, origin: chess.Square, target: chess.Square) -> bool:
        """Whether a move leaves the mover's king out of check."""
        squares, king = self._squares, self._kings[self.turn]
        piece = squares[origin]
        passes = target == self._en_passant and _KINDS[piece] == chess.PAWN
        only_a_pin_matters = not (self._in_check or passes or origin == king)
        if only_a_pin_matters and origin not in _LINES[king]:
            return True
        taken = target ^ 8 if passes else target
        victim = squares[taken]
        squares[origin], squares[taken], squares[target] = EMPTY, EMPTY, piece
        if only_a_pin_matters:
            safe = not self._is_attacked_through(king, origin)
        else:
            safe = not self._is_attacked(target if origin == king else king)
        squares[target], squares[taken], squares[origin] = EMPTY, victim, piece
        return safe

    def _is_attacked_through(self, king: chess.Square, through: chess.Square) -> bool:
        """Whether the side that is not to move attacks the king along one line."""
        ray, slider = _LINES[king][through]
        squares, enemy = self._squares, _LETTERS[not self.turn]
        for square in ray:
            if piece := squares[square]:
                return piece in (enemy[slider], enemy[chess.QUEEN])
        return False

    def _is_attacked(self, target: chess.Square) -> bool:
        """Whether the side that is not to move attacks a square."""
        squares, enemy = self._squares, not self.turn
        _, pawn, knight, bishop, rook, queen, _ = _LETTERS[enemy]
        for rays, slider in (_ROOK_RAYS[target], rook), (_BISHOP_RAYS[target], bishop):
            for ray in rays:
                for square in ray:
                    if piece := squares[square]:
                        if piece in (slider, queen):
                            return True
                        break
        for square in _PATHS[chess.KNIGHT][target]:
            if squares[square] == knight:
                return True
        for square in _PAWN_ORIGINS[enemy][target]:
            if squares[square] == pawn:
                return True
        return self._kings[enemy] in _PATHS[chess.KING][target]
