"""Bitboards, with a1 as the lowest bit and h8 as the highest, and the squares that each piece attacks.

Any result that can overflow is masked with ALL. That costs nothing when compiled, and makes the interpreted kernel
give the same results.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, u64

ALL: Final[u64] = 0xFFFF_FFFF_FFFF_FFFF
FILE_A: Final[u64] = 0x0101_0101_0101_0101
FILE_B: Final[u64] = 0x0202_0202_0202_0202
NOT_FILE_A: Final[u64] = 0xFEFE_FEFE_FEFE_FEFE
NOT_FILE_H: Final[u64] = 0x7F7F_7F7F_7F7F_7F7F
BACK_RANKS: Final[u64] = 0xFF00_0000_0000_00FF
LIGHT_SQUARES: Final[u64] = 0x55AA_55AA_55AA_55AA
DARK_SQUARES: Final[u64] = 0xAA55_AA55_AA55_AA55
C2_TO_H7: Final[u64] = 0x0080_4020_1008_0400

WHITE: Final = 0
BLACK: Final = 1

Steps = list[tuple[int, int]]


def _reach(square: int, steps: Steps, limit: int = 7, blockers: int = 0) -> int:
    """The squares reached by repeating each step, up to and including the first blocker."""
    reached = 0
    for across, up in steps:
        for length in range(1, limit + 1):
            file, rank = square % 8 + across * length, square // 8 + up * length
            if not (0 <= file < 8 and 0 <= rank < 8):
                break
            reached |= 1 << (rank * 8 + file)
            if blockers >> (rank * 8 + file) & 1:
                break
    return reached


def _table(steps: Steps, limit: int = 7) -> vec[u64]:
    return vec[u64]([_reach(square, steps, limit) for square in range(64)])


def _line_slides() -> vec[u64]:
    """By a slider's file and the blockers on files b to g: the whole files that it reaches."""
    slides = vec[u64]([0] * 512)
    for file in range(8):
        for inner in range(64):
            slides[file * 64 + inner] = u64(_reach(file, [(1, 0), (-1, 0)], 7, inner << 1)) * FILE_A
    return slides


def _file_slides() -> vec[u64]:
    """By a slider's rank on the a-file and the blockers on ranks 2 to 7: the squares that it reaches."""
    slides = vec[u64]([0] * 512)
    for inner in range(64):
        blockers = sum([(inner >> rank & 1) << (8 * rank + 8) for rank in range(6)])
        index = i64((u64(blockers) * C2_TO_H7 & ALL) >> 58)
        for rank in range(8):
            slides[index + rank * 64] = _reach(rank * 8, [(0, 1), (0, -1)], 7, blockers)
    return slides


KNIGHT_ATTACKS: Final = _table([(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)], 1)
KING_ATTACKS: Final = _table([(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)], 1)
FILES: Final = vec[u64]([0x0101_0101_0101_0101 << file for file in range(8)])
LINES: Final = _table([(1, 0), (-1, 0), (0, 1), (0, -1)])
DIAGONALS: Final = _table([(1, 1), (-1, -1), (1, -1), (-1, 1)])
_RANKS: Final = _table([(1, 0), (-1, 0)])
_RISING: Final = _table([(1, 1), (-1, -1)])
_FALLING: Final = _table([(1, -1), (-1, 1)])
_LINE_SLIDES: Final = _line_slides()
_FILE_SLIDES: Final = _file_slides()


def bit(square: i64) -> u64:
    """The set of that one square."""
    return 1 << u64(square & 63)


def lowest(squares: u64) -> i64:
    """The first square of a set that is not empty."""
    return count(~squares & (squares - 1)) & 63


def count(squares: u64) -> i64:
    # C compilers recognise these steps, and use the processor's own instruction if it has one.
    squares -= squares >> 1 & 0x5555_5555_5555_5555
    squares = (squares & 0x3333_3333_3333_3333) + (squares >> 2 & 0x3333_3333_3333_3333)
    return i64((((squares + (squares >> 4)) & 0x0F0F_0F0F_0F0F_0F0F) * FILE_A & ALL) >> 56)


def distance(one: i64, other: i64) -> i64:
    """The distance between two squares, in king's moves."""
    return max(abs((one & 7) - (other & 7)), abs((one >> 3) - (other >> 3)))


def forward(squares: u64, side: i64) -> u64:
    return squares << 8 & ALL if side == WHITE else squares >> 8


def beside(squares: u64) -> u64:
    return (squares & NOT_FILE_H) << 1 | (squares & NOT_FILE_A) >> 1


def pawn_attacks(pawns: u64, side: i64) -> u64:
    return beside(forward(pawns, side))


def _slide(square: i64, line: u64, occupied: u64) -> u64:
    # A rank or diagonal has one square a file, so a multiplication gathers its blockers with no carries.
    return line & _LINE_SLIDES[(square & 7) * 64 + i64(((occupied & line) * FILE_B & ALL) >> 58)]


def bishop_attacks(square: i64, occupied: u64) -> u64:
    return _slide(square, _RISING[square], occupied) | _slide(square, _FALLING[square], occupied)


def rook_attacks(square: i64, occupied: u64) -> u64:
    file = u64(square & 7)
    blockers = i64(((occupied >> file & FILE_A) * C2_TO_H7 & ALL) >> 58)
    return _FILE_SLIDES[(square >> 3) * 64 + blockers] << file | _slide(square, _RANKS[square], occupied)
