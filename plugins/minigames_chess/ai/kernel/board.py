"""The search's board, on which moves are made and taken back."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, u64

from .bitboards import (
    ALL,
    BLACK,
    DIAGONALS,
    KING_ATTACKS,
    KNIGHT_ATTACKS,
    LINES,
    WHITE,
    bishop_attacks,
    bit,
    lowest,
    pawn_attacks,
    rook_attacks,
)
from .castling import KINGSIDE, QUEENSIDE, Castlings, king_target, rook_target

# A piece is its kind plus its side.
EMPTY: Final = 0
PAWN: Final = 2
KNIGHT: Final = 4
BISHOP: Final = 6
ROOK: Final = 8
QUEEN: Final = 10
KING: Final = 12
KIND: Final = 14
LETTERS: Final = "..PpNnBbRrQqKk"

# A move is its origin, plus its target << 6, plus any promotion's kind << 12.
NO_MOVE: Final = 0

NO_SQUARE: Final = 0
"""The value of `en_passant` when there is no such square. It is a1, which can never be one."""

FIFTY_MOVES: Final = 100
HISTORY: Final = 256
"""Room for the game's moves since the last capture or pawn move, and for the deepest line on top."""


def scramble(number: i64) -> i64:
    """63 bits that look random, from a number that is not negative."""
    bits = (u64(number) + 1) * 0x9E37_79B9_7F4A_7C15 & ALL
    bits = (bits ^ bits >> 30) * 0xBF58_476D_1CE4_E5B9 & ALL
    bits = (bits ^ bits >> 27) * 0x94D0_49BB_1331_11EB & ALL
    return i64((bits ^ bits >> 31) >> 1)


# Zobrist keys are indexed by piece * 64 + square. The 128 below the first piece are for the rest of the position.
_KEYS: Final = vec[i64]([scramble(number) for number in range(14 * 64)])
_CASTLING_KEYS: Final = 64
_BLACK_KEY: Final = 80


def square_number(name: str) -> i64:
    return "abcdefgh".index(name[0]) + 8 * (int(name[1]) - 1)


def move_number(name: str) -> i64:
    """The move that is `name` in UCI notation."""
    promotion = LETTERS.index(name[4].upper()) if len(name) > 4 else 0
    return square_number(name[:2]) | square_number(name[2:4]) << 6 | promotion << 12


def move_name(move: i64) -> str:
    ends = ["abcdefgh"[square & 7] + str((square >> 3) + 1) for square in (move & 63, move >> 6 & 63)]
    return "".join(ends) + (LETTERS[(move >> 12) + BLACK] if move >> 12 else "")


def attacks(kind: i64, square: i64, occupied: u64) -> u64:
    """What any piece but a pawn attacks."""
    if kind == KNIGHT:
        return KNIGHT_ATTACKS[square]
    if kind == BISHOP:
        return bishop_attacks(square, occupied)
    if kind == ROOK:
        return rook_attacks(square, occupied)
    if kind == QUEEN:
        return bishop_attacks(square, occupied) | rook_attacks(square, occupied)
    return KING_ATTACKS[square]


def _castling_right(side: i64, king: i64, towards: i64) -> i64:
    return 2 * side + (KINGSIDE if towards > king else QUEENSIDE)


def _is_castling(side: i64, piece: i64, captured: i64, step: i64) -> bool:
    return captured == ROOK + side or (piece & KIND == KING and abs(step) == 2)


@final
class Board:
    """Trusts its input: a valid FEN, X-FEN or Shredder-FEN with all six fields, and moves that the generator made."""

    def __init__(self, fen: str, chess960: bool = False) -> None:
        placement, side, castling, en_passant, clock, _ = fen.split()
        self.squares = vec[i64]([EMPTY] * 64)
        # By piece. The first two hold all of White's and all of Black's.
        self.pieces = vec[u64]([0] * 14)
        self.side: i64 = WHITE if side == "w" else BLACK
        self.castling: i64 = 0
        self.castlings = Castlings()
        self.en_passant: i64 = NO_SQUARE if en_passant == "-" else square_number(en_passant)
        self.clock: i64 = min(int(clock), FIFTY_MOVES)
        self.key: i64 = _KEYS[_BLACK_KEY] if self.side == BLACK else 0
        self.made: i64 = 0
        self.in_check = False
        self._keys = vec[i64]([0] * HISTORY)
        self._undo = vec[i64]([0] * HISTORY)
        square: i64 = 56
        for letter in placement:
            if letter == "/":
                square -= 16
            elif letter.isdigit():
                square += int(letter)
            else:
                self._put(LETTERS.index(letter), square)
                square += 1
        for letter in castling.strip("-"):
            self._allow_castling(letter, chess960)
        self.key ^= self._rights_key()
        self.in_check = self._king_is_attacked()

    def _allow_castling(self, letter: str, chess960: bool) -> None:
        """The letter is a rook's file, or K or Q for the outermost rook on that wing."""
        side: i64 = WHITE if letter.isupper() else BLACK
        name = letter.lower()
        rook: i64 = 56 * side + "abcdefgh".index({"k": "h", "q": "a"}.get(name, name))
        while self.squares[rook] != ROOK + side:
            rook += 1 if name == "q" else -1
        right = _castling_right(side, self.king(side), rook)
        self.castling |= 1 << right
        self.castlings.allow(right, self.king(side), rook, chess960)

    def recall(self, fens: list[str]) -> None:
        """Record the positions that led here, oldest first, so that repetitions are detected."""
        for fen in fens[-FIFTY_MOVES:]:
            self._keys[self.made] = Board(fen).key
            self.made += 1

    def occupied(self) -> u64:
        return self.pieces[WHITE] | self.pieces[BLACK]

    def both(self, kind: i64) -> u64:
        return self.pieces[kind + WHITE] | self.pieces[kind + BLACK]

    def non_pawn_pieces(self, side: i64) -> u64:
        """A side's pieces other than its king and pawns."""
        return self.pieces[side] ^ self.pieces[PAWN + side] ^ self.pieces[KING + side]

    def is_bare(self, side: i64) -> bool:
        return self.pieces[side] == self.pieces[KING + side]

    def king(self, side: i64) -> i64:
        return lowest(self.pieces[KING + side])

    def attackers(self, square: i64, side: i64, occupied: u64) -> u64:
        found = pawn_attacks(bit(square), side ^ 1) & self.pieces[PAWN + side]
        found |= KNIGHT_ATTACKS[square] & self.pieces[KNIGHT + side]
        found |= KING_ATTACKS[square] & self.pieces[KING + side]
        queens = self.pieces[QUEEN + side]
        if sliders := DIAGONALS[square] & (self.pieces[BISHOP + side] | queens):
            found |= sliders & bishop_attacks(square, occupied)
        if sliders := LINES[square] & (self.pieces[ROOK + side] | queens):
            found |= sliders & rook_attacks(square, occupied)
        return found & occupied

    def _king_is_attacked(self) -> bool:
        return self.attackers(self.king(self.side), self.side ^ 1, self.occupied()) != 0

    def victim(self, move: i64) -> i64:
        """The kind of piece that a move captures, or EMPTY."""
        target = move >> 6 & 63
        if target == self.en_passant and target != NO_SQUARE and self.squares[move & 63] & KIND == PAWN:
            return PAWN
        piece = self.squares[target]
        return piece & KIND if piece & 1 != self.side else i64(EMPTY)  # its own rook, in Chess960's castling

    def may_check(self, move: i64) -> bool:
        """Whether the piece attacks the king from its target. Discovered checks are not noticed."""
        target, king = move >> 6 & 63, self.pieces[KING + (self.side ^ 1)]
        kind = move >> 12 if move >> 12 else self.squares[move & 63] & KIND
        if kind == PAWN:
            return pawn_attacks(bit(target), self.side) & king != 0
        return attacks(kind, target, self.occupied()) & king != 0

    def last_seen(self, after: i64) -> i64:
        """How many plies back this position last stood, looking past the first `after`; 0 if it did not."""
        back = after + 4
        while back <= min(self.clock, self.made):
            if self._keys[self.made - back] == self.key:
                return back
            back += 2
        return 0

    def make(self, move: i64) -> bool:
        """Play a move, unless it leaves the king in check."""
        origin, target, side = move & 63, move >> 6 & 63, self.side
        piece, captured = self.squares[origin], self.squares[target]
        if _is_castling(side, piece, captured, target - origin):
            return self._castle(_castling_right(side, origin, target), origin, captured)
        passing = piece & KIND == PAWN and target == self.en_passant and target != NO_SQUARE
        if not self._spares_king(piece, origin, target, passing):
            return False
        self._begin(captured)
        if captured != EMPTY:
            self._lift(target)
            self.clock = 0
        self._shift(piece, origin, target)
        self.key ^= _KEYS[piece * 64 + origin] ^ _KEYS[piece * 64 + target]
        if piece & KIND == PAWN:
            self.clock = 0
            if move >> 12:
                self._lift(target)
                self._put((move >> 12) + side, target)
            elif passing:
                self._lift(target ^ 8)
            elif origin ^ target == 16 and self._can_capture_en_passant(target):
                self.en_passant = target ^ 8
        self._finish(origin, target)
        return True

    def unmake(self, move: i64) -> None:
        origin, target, side = move & 63, move >> 6 & 63, self.side ^ 1
        captured = self._restore()
        piece = self.squares[target]
        if _is_castling(side, piece, captured, target - origin):
            self._uncastle(_castling_right(side, origin, target), origin)
        else:
            self._shift(piece, target, origin)
            if move >> 12:
                self._lift(origin)
                self._put(PAWN + side, origin)
            if captured != EMPTY:
                self._put(captured, target)
            elif piece & KIND == PAWN and target == self.en_passant and target != NO_SQUARE:
                self._put(piece ^ 1, target ^ 8)
        self.key = self._keys[self.made]

    def _spares_king(self, piece: i64, origin: i64, target: i64, passing: bool) -> bool:
        king, them = self.king(self.side), self.side ^ 1
        after = self.occupied() ^ bit(origin) | bit(target)
        if piece & KIND == KING:
            king = target
        elif passing:
            after ^= bit(target ^ 8)
        elif not self.in_check and not (LINES[king] | DIAGONALS[king]) & bit(origin):
            return True  # it cannot have been pinned
        return not self.attackers(king, them, after) & ~bit(target)

    def _castle(self, right: i64, king: i64, captured: i64) -> bool:
        """Both pieces are lifted first, since in Chess960 either may land where the other stood."""
        side, rook = self.side, self.castlings.rooks[right]
        after = self.occupied() ^ bit(king) ^ bit(rook) | bit(rook_target(right))
        if self.attackers(king_target(right), side ^ 1, after):
            return False
        self._begin(captured)
        self._lift(king)
        self._lift(rook)
        self._put(KING + side, king_target(right))
        self._put(ROOK + side, rook_target(right))
        self._finish(king, rook)
        return True

    def _uncastle(self, right: i64, king: i64) -> None:
        self._lift(king_target(right))
        self._lift(rook_target(right))
        self._put(KING + (right >> 1), king)
        self._put(ROOK + (right >> 1), self.castlings.rooks[right])

    def pass_turn(self) -> None:
        """Make a null move. The side to move must not be in check."""
        self._begin(EMPTY)
        self.key ^= self._rights_key()
        self.clock = 0  # nothing before a pass can be repeated after it

    def unpass(self) -> None:
        self._restore()
        self.key = self._keys[self.made]

    def _begin(self, captured: i64) -> None:
        """Save what a move will overwrite, change the side to move, and remove the rights from the key."""
        self._keys[self.made] = self.key
        rights = self.castling << 4 | self.en_passant << 8
        self._undo[self.made] = captured | rights | i64(self.in_check) << 14 | self.clock << 15
        self.made += 1
        self.key ^= self._rights_key() ^ _KEYS[_BLACK_KEY]
        self.side ^= 1
        self.en_passant = NO_SQUARE
        self.clock += 1

    def _finish(self, origin: i64, target: i64) -> None:
        """Put the rights that a move has left back into the key, and see whether it gave check."""
        if self.castling:
            self.castling &= ~(self.castlings.rights_lost[origin] | self.castlings.rights_lost[target])
        self.key ^= self._rights_key()
        self.in_check = self._king_is_attacked()

    def _restore(self) -> i64:
        self.made -= 1
        undo = self._undo[self.made]
        self.side ^= 1
        self.castling = undo >> 4 & 15
        self.en_passant = undo >> 8 & 63
        self.in_check = undo >> 14 & 1 != 0
        self.clock = undo >> 15
        return undo & 15

    def _can_capture_en_passant(self, pawn: i64) -> bool:
        """Whether en passant is legal. An illegal capture must not change the key, or repetitions would be missed."""
        side, landing = self.side, bit(pawn ^ 8)
        takers = pawn_attacks(landing, side ^ 1) & self.pieces[PAWN + side]
        while takers:
            after = self.occupied() ^ bit(lowest(takers)) ^ bit(pawn) ^ landing
            if not self.attackers(self.king(side), side ^ 1, after):
                return True
            takers &= takers - 1
        return False

    def _rights_key(self) -> i64:
        return _KEYS[self.en_passant] ^ _KEYS[_CASTLING_KEYS + self.castling]

    def _put(self, piece: i64, square: i64) -> None:
        self.squares[square] = piece
        self._toggle(piece, bit(square))
        self.key ^= _KEYS[piece * 64 + square]

    def _lift(self, square: i64) -> None:
        piece = self.squares[square]
        self.squares[square] = EMPTY
        self._toggle(piece, bit(square))
        self.key ^= _KEYS[piece * 64 + square]

    def _shift(self, piece: i64, origin: i64, target: i64) -> None:
        """Move a piece to an empty square. The caller updates the key."""
        squares = self.squares
        squares[origin] = EMPTY
        squares[target] = piece
        self._toggle(piece, bit(origin) | bit(target))

    def _toggle(self, piece: i64, squares: u64) -> None:
        pieces = self.pieces
        pieces[piece] = pieces[piece] ^ squares
        pieces[piece & 1] = pieces[piece & 1] ^ squares
