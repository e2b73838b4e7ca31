"""The weights of the terms in terms.py. Written by tests/benchmarks/chess/fit.py."""

from typing import Final

MIDDLEGAME: Final = [
    # material, from pawn to queen
    60, 352, 368, 417, 919,
    # each own pawn's worth to a piece, from knight to queen
    4, 1, 2, 0,
    # placement, by piece, rank and distance from the side of the board
    -6, -3, -6, -11, -11, 3, -4, -19, -6, 3, -8, -9, -4, -6, -2, 0, 6, 7, -3, 2, 12, 7, 4, 8, 5, 7, 6, 7, 4,
        5, 5, 5,
    -8, -5, -2, 4, -9, -4, 2, 4, -14, -1, -1, 7, 1, 1, 5, 1, 8, 10, 10, 10, 0, 4, 5, 8, -8, -3, 1, 2, -17,
        -7, -4, -1,
    13, 8, -3, 4, 13, 18, 14, 8, 1, 4, 7, 2, 0, 0, -3, 1, -7, 1, 1, 0, -13, -4, 0, 0, -9, -9, -7, -8, -9,
        -9, -8, -9,
    -10, 0, 13, 22, -19, -1, 9, 15, -15, -3, 3, 5, -11, -4, 2, 4, -8, -2, -1, 1, -4, 0, 0, 2, -1, -1, 2, 0,
        0, 0, 1, 0,
    11, 8, 2, 5, 7, 10, 12, 7, 7, 12, 1, 3, 3, 1, -8, -8, -1, -6, -8, -9, -5, -5, -5, -6, -4, -5, -3, -3,
        -3, -2, -3, -4,
    8, 13, -5, -25, 6, 8, -7, -14, 2, 4, -3, -8, 0, 2, 0, -3, 1, 1, 1, 0, 1, 2, 2, 1, 1, 2, 2, 2, 1, 2, 1,
        1,
    # mobility, from knight to queen, by safe squares
    -25, -28, -16, -9, 1, 8, 12, 16, 16, 10, 6, 4, 2, 1, 1, 1,
    -33, -32, -19, -8, 1, 7, 11, 13, 10, 10, 10, 11, 8, 5, 3, 3,
    -20, -22, -14, -9, -7, -4, -1, 0, 4, 9, 12, 12, 13, 12, 9, 7,
    -13, -16, -14, -3, 1, 2, 5, 8, 13, 8, 4, 3, 2, 1, 1, 1,
    # distance from its own king, from knight to queen
    -3, -1, 3, -3,
    # distance from the other king, from knight to queen
    -7, -9, -3, -1,
    # having the move
    13,
    # right to castle kingside, queenside and both
    8, 2, 26,
    # safe central square behind a pawn
    6,
    # square attacked in the other half, and attacked twice
    -1, 3,
    # bishop pair
    46,
    # pawn on its bishop's colour, and blocked there
    -4, -1,
    # outpost, for knight and bishop
    19, 26,
    # knight or bishop behind a pawn
    3,
    # rook on an open and a half-open file
    35, 16,
    # doubled pawn
    -2,
    # isolated pawn
    -8,
    # backward pawn
    1,
    # isolated or backward pawn on a half-open file
    -9,
    # supported pawn, by rank
    0, 0, 14, 5, 14, 35, 25, 0,
    # pawns abreast, by rank
    0, 5, 4, 10, 11, 19, 4, 0,
    # pawn with none facing it on its file, by rank
    0, 6, 6, 7, 2, 25, 0, 0,
    # passed pawn, by rank
    0, 1, 1, -24, -7, 17, 11, 0,
    # passed pawn that is blocked, by rank
    0, -16, 12, 4, -5, -7, -20, 0,
    # passed pawn that can advance safely, by rank
    0, 4, -6, -19, -26, 15, 9, 0,
    # passed pawn's distance from its own king, by rank
    0, 1, 17, 10, 7, 6, 15, 0,
    # passed pawn's distance from the other king, by rank
    0, -2, -14, -5, -7, -10, -20, 0,
    # passed pawn that outruns a king with no pieces
    -6,
    # own pawn ahead of the king: none, or 1 to 4 steps; beside its file, then on it
    -11, 13, -8, 4, 2, -15, 12, 1, 4, -3,
    # other pawn ahead of the king: none, or 1 to 4 steps; free, then blocked
    0, 35, -14, -14, 2, 0, 0, -7, 4, -6,
    # square attacked beside the other king, from knight to queen
    2, -4, -5, -3,
    # attacked square that only the other king guards
    -5,
    # safe check, from knight to queen
    35, -8, 20, 3,
    # the attack's strength and its square; without a queen, then with
    -7, 8, -1, 7,
    # piece pinned to the other king
    38,
    # piece attacked by a pawn, or another lesser one; when waiting, then to move
    56, 43, 82, 73,
    # unguarded pawn or piece attacked; when waiting, then to move
    14, 20, 28, 69,
    # man attacked twice and guarded once, by no pawn
    19,
    # piece that a safe pawn move would attack
    17,
]  # fmt: skip

ENDGAME: Final = [
    # material, from pawn to queen
    127, 285, 296, 534, 868,
    # each own pawn's worth to a piece, from knight to queen
    0, 0, -1, 0,
    # placement, by piece, rank and distance from the side of the board
    1, 4, 6, 5, -1, 5, 11, 4, -10, -5, 1, -5, -8, -6, -14, -10, -4, 4, -4, -10, -2, 2, 4, 1, -2, 3, 8, 8, 0,
        2, 5, 6,
    -6, -7, -2, 3, -1, -1, 0, 1, 4, 0, 3, 5, 1, 1, 6, 7, 2, 3, 4, 5, -1, -2, 0, 2, -3, -2, -3, -5, -5, -3,
        -3, -5,
    1, -4, -13, -7, 1, -1, -2, -5, 5, 3, 3, 3, 6, 4, 4, 0, 2, 4, 4, 1, -4, 0, 2, 4, -1, -2, -1, 0, -1, -2,
        -2, 1,
    -4, -5, -3, -6, -6, -1, 0, -3, -1, 2, 1, 1, -2, 2, 3, 2, -1, 0, 1, -3, 1, 1, 2, -1, 2, 2, 5, -2, 5, 3,
        4, 0,
    2, 1, -2, -3, 1, 1, -1, 1, 2, 1, 0, 1, 1, 2, 1, 2, -1, 1, 0, 1, -1, -1, -1, 0, -1, -1, 0, 0, -2, -1, -2,
        -2,
    -25, -24, -18, -21, -19, -20, -10, 0, -13, -12, -4, -1, -4, -1, 3, 4, 2, 5, 9, 11, 5, 13, 15, 16, 9, 14,
        14, 14, 8, 11, 11, 11,
    # mobility, from knight to queen, by safe squares
    -19, -22, -15, -7, 8, 16, 13, 14, 5, 3, 2, 1, 1, 0, 0, 0,
    -14, -17, -12, -2, -3, 5, 4, 8, 9, 7, 8, 6, 3, 0, 0, 0,
    -14, -17, -19, -14, -15, -7, 6, 5, 7, 8, 8, 12, 11, 12, 9, 7,
    -2, -3, -4, -4, -1, 3, 4, 4, 4, 2, -1, -1, -1, 0, 0, 0,
    # distance from its own king, from knight to queen
    -8, -4, -1, 5,
    # distance from the other king, from knight to queen
    -1, 6, 1, -24,
    # having the move
    13,
    # right to castle kingside, queenside and both
    -2, 8, 22,
    # safe central square behind a pawn
    -1,
    # square attacked in the other half, and attacked twice
    2, 5,
    # bishop pair
    57,
    # pawn on its bishop's colour, and blocked there
    0, -7,
    # outpost, for knight and bishop
    21, 16,
    # knight or bishop behind a pawn
    22,
    # rook on an open and a half-open file
    -1, 18,
    # doubled pawn
    -37,
    # isolated pawn
    3,
    # backward pawn
    -11,
    # isolated or backward pawn on a half-open file
    4,
    # supported pawn, by rank
    0, 0, -3, 13, 9, 30, 42, 0,
    # pawns abreast, by rank
    0, -3, -2, 2, 16, 31, 11, 0,
    # pawn with none facing it on its file, by rank
    0, -31, -26, -23, -14, 7, 0, 0,
    # passed pawn, by rank
    0, 7, -12, 14, 24, 66, 74, 0,
    # passed pawn that is blocked, by rank
    0, -9, -16, -7, -19, -2, -29, 0,
    # passed pawn that can advance safely, by rank
    0, -6, 13, 26, 31, 34, 88, 0,
    # passed pawn's distance from its own king, by rank
    0, -8, -8, -14, -15, -19, -12, 0,
    # passed pawn's distance from the other king, by rank
    0, 0, 1, 8, 19, 30, 46, 0,
    # passed pawn that outruns a king with no pieces
    88,
    # own pawn ahead of the king: none, or 1 to 4 steps; beside its file, then on it
    2, 2, 5, -5, -4, 1, 8, 3, -6, -6,
    # other pawn ahead of the king: none, or 1 to 4 steps; free, then blocked
    6, 12, -4, 13, 9, 0, 0, -15, -13, -8,
    # square attacked beside the other king, from knight to queen
    -8, -3, -6, -4,
    # attacked square that only the other king guards
    2,
    # safe check, from knight to queen
    1, 27, 23, 35,
    # the attack's strength and its square; without a queen, then with
    7, -4, 10, -9,
    # piece pinned to the other king
    57,
    # piece attacked by a pawn, or another lesser one; when waiting, then to move
    14, -6, 56, 38,
    # unguarded pawn or piece attacked; when waiting, then to move
    32, 27, 35, 83,
    # man attacked twice and guarded once, by no pawn
    41,
    # piece that a safe pawn move would attack
    11,
]  # fmt: skip
