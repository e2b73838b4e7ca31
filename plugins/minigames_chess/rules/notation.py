"""Moves as people write them: SAN, UCI, long algebraic or figurines, in any case."""

import re
from enum import Enum, IntEnum, auto
from functools import lru_cache

import chess
from attrs import frozen

from minigames import AmbiguousMove, IllegalMove, UnreadableMove, join_words

from .castling import is_castling_target, own_king, own_rights
from .refusals import why_no_castling, why_not

LONGEST_MOVE = 40
NULL_MOVES = ("--", "z0", "0000", "@@@@", "pass", "null")

_PLAIN = str.maketrans(
    dict(zip("♔♕♖♗♘♙♚♛♜♝♞♟", "KQRBNP" * 2, strict=True))
    | dict.fromkeys("‐‑‒–—−", "-")
    | dict.fromkeys("×:X", "x")
    | dict.fromkeys("\N{VARIATION SELECTOR-15}\N{VARIATION SELECTOR-16}", "")
)
_REMARKS = re.compile(r"(?:e\.?p\.?|[+#!?†‡‼⁇⁉⁈])+$", re.IGNORECASE)
_CASTLING = re.compile(r"[o0]-?[o0](-?[o0])?")
_SQUARES = r"(?P<file>[a-h])?(?P<rank>[1-8])?(?P<link>[-x])?(?P<target>[a-h][1-8])"
_PROMOTION = r"(?:[=/(]?(?P<promotion>[qrbn])\)?)?"
_WITH_PIECE = re.compile(r"(?P<piece>[kqrbnp])" + _SQUARES + _PROMOTION)
_WITHOUT_PIECE = re.compile(r"(?P<piece>)" + _SQUARES + _PROMOTION)


class Case(IntEnum):
    """How far to trust the case of a leading b, which is all that tells `bxc3` from `Bxc3`."""

    KEPT = auto()
    """It is as written."""
    TYPED = auto()
    """A small b is the pawn if that is legal, and otherwise the bishop."""
    LOST = auto()
    """It is whichever is legal."""


class Castling(Enum):
    KINGSIDE = auto()
    QUEENSIDE = auto()


@frozen(kw_only=True)
class Reading:
    """What some text says of a move. `kind` is None if it gives both squares and no letter."""

    kind: chess.PieceType | None
    origins: chess.Bitboard
    target: chess.Square
    promotion: chess.PieceType | None
    captures: bool


def read_move(board: chess.Board, text: str, case: Case = Case.TYPED) -> chess.Move:
    """The one legal move that `text` stands for. Raises IllegalMove, with the reason, if there is not one."""
    shown, word = text.strip()[:LONGEST_MOVE], _plain(text)
    if word.lower() in NULL_MOVES:
        raise IllegalMove("a turn cannot be passed")
    if castling := _CASTLING.fullmatch(word.lower()):
        return _castle(board, kingside=not castling[1])

    if case is Case.TYPED and text.isupper() and re.search("[A-HX]", text.strip()[1:]):
        case = Case.LOST
    readings = _readings(word, case)
    if not readings:
        raise UnreadableMove(f'"{shown}" is not a move: write it like e4, Nf3, exd5, O-O, e8=Q or g1f3')
    if wing := _castling_meant(board, readings[0]):
        return _castle(board, kingside=wing is Castling.KINGSIDE)
    moves = _matches(board, readings[0])
    # Only `bxc4` settles it for the pawn: `bc4` is as natural a way to type the bishop's move.
    if len(readings) > 1 and not (moves and case is Case.TYPED and readings[0].captures):
        moves += _matches(board, readings[1])
    if not moves:
        reading = next((each for each in readings if _movers(board, each)), readings[0])
        raise IllegalMove(_refusal(board, reading))
    if len(moves) > 1:
        raise AmbiguousMove(f"{shown} could be {join_words(map(board.san, moves), 'or')}")
    return moves[0]


@lru_cache(maxsize=1 << 13)
def sole_reading(word: str, case: Case) -> Reading | Castling | None:
    """What a file's word says of a move, if it can be read in just one way whatever the position."""
    word = _plain(word)
    if castling := _CASTLING.fullmatch(word.lower()):
        return Castling.QUEENSIDE if castling[1] else Castling.KINGSIDE
    readings = _readings(word, case)
    return readings[0] if len(readings) == 1 else None


def _plain(text: str) -> str:
    word = "".join(text.split())
    return _REMARKS.sub("", word.translate(_PLAIN)) if len(word) <= LONGEST_MOVE else ""


def _readings(word: str, case: Case) -> list[Reading]:
    """What `word` may mean: as a move with no piece letter, then as one with."""
    bare, lettered = _reading(_WITHOUT_PIECE, word), _reading(_WITH_PIECE, word)
    if bare and lettered:
        if word[0] == "B" and case is not Case.LOST and not (case is Case.TYPED and bare.kind is None):
            bare = None
        elif case is Case.KEPT or bare.kind is None:
            lettered = None
    elif case is Case.KEPT and word[:1].isupper() != bool(lettered):
        return []  # the Dxe4 of a German file is no pawn's move
    return [reading for reading in (bare, lettered) if reading]


def _reading(pattern: re.Pattern[str], word: str) -> Reading | None:
    match = pattern.fullmatch(word.lower())
    if not match:
        return None
    file, rank, target = match["file"], match["rank"], match["target"]
    kind = chess.PIECE_SYMBOLS.index(match["piece"] or "p") if match["piece"] or not (file and rank) else None
    if not match["piece"] and kind and (rank or file == target[0] or (match["link"] and not file)):
        return None
    if kind == chess.PAWN and not file and match["link"] != "x":
        file = target[0]
    origins = chess.BB_FILES[chess.parse_file(file)] if file else chess.BB_ALL
    return Reading(
        kind=kind,
        origins=origins & (chess.BB_RANKS[chess.parse_rank(rank)] if rank else chess.BB_ALL),
        target=chess.parse_square(target),
        promotion=chess.PIECE_SYMBOLS.index(match["promotion"]) if match["promotion"] else None,
        captures=match["link"] == "x",
    )


def _movers(board: chess.Board, reading: Reading) -> chess.Bitboard:
    own = board.pieces_mask(reading.kind, board.turn) if reading.kind else board.occupied_co[board.turn]
    return own & reading.origins


def _reaching(board: chess.Board, reading: Reading) -> list[chess.Move]:
    # python-chess generates castling as a move onto the rook, which this mask leaves out.
    target = chess.BB_SQUARES[reading.target] & ~board.occupied_co[board.turn]
    return list(board.generate_legal_moves(_movers(board, reading), target))


def _matches(board: chess.Board, reading: Reading) -> list[chess.Move]:
    return [
        move
        for move in _reaching(board, reading)
        if reading.promotion in (None, move.promotion) and (board.is_capture(move) or not reading.captures)
    ]


def _castling_meant(board: chess.Board, reading: Reading) -> Castling | None:
    """The wing, if the reading moves the king onto its rook, or to where only castling can bring it."""
    king, target = own_king(board), reading.target
    if reading.kind not in (None, chess.KING) or reading.promotion or not reading.origins >> king & 1:
        return None
    is_from_king = reading.origins == chess.BB_SQUARES[king]
    onto_rook = board.piece_at(target) == chess.Piece(chess.ROOK, board.turn)
    if board.chess960:
        if own_rights(board) >> target & 1 and (is_from_king or reading.captures):
            return Castling.KINGSIDE if target > king else Castling.QUEENSIDE
        castles = bool(own_rights(board)) and is_castling_target(king, target)
        is_kingside = chess.square_file(target) == chess.FILE_G
    else:
        home = chess.E1 if board.turn == chess.WHITE else chess.E8
        castles = king == home and target - home in ((3, -4) if onto_rook else (2, -2))
        is_kingside = target > king
    if not (castles and is_from_king) or reading.captures:
        return None
    return Castling.KINGSIDE if is_kingside else Castling.QUEENSIDE


def _castle(board: chess.Board, *, kingside: bool) -> chess.Move:
    for move in board.generate_castling_moves():
        if board.is_kingside_castling(move) == kingside:
            return move
    raise IllegalMove(why_no_castling(board, kingside=kingside))


def _refusal(board: chess.Board, reading: Reading) -> str:
    if reaching := _reaching(board, reading):
        if reading.promotion and not reaching[0].promotion:
            return "only a pawn that reaches the last rank is promoted"
        return f"there is nothing to take on {chess.square_name(reading.target)}"
    return why_not(board, reading.kind, reading.origins, reading.target)
