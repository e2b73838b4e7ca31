"""What the evaluation counts. Each term owns a run of weights, and is known by the place of the first."""

from typing import Final

from mypy_extensions import i64

LAYOUT: Final[list[tuple[str, int]]] = []
"""Each term's name and number of weights, in order."""


def _term(name: str, size: int = 1) -> i64:
    first = sum([taken for _, taken in LAYOUT])
    LAYOUT.append((name, size))
    return first


MATERIAL: Final = _term("material, from pawn to queen", 5)
PLACEMENT: Final = _term("placement, by piece and square, as if its king were on the kingside", 6 * 64)
NEAR_OWN_KING: Final = _term("ranks and files from its own king, from pawn to queen", 5 * 64)
NEAR_OTHER_KING: Final = _term("ranks and files from the other king, from pawn to queen", 5 * 64)
MOBILITY: Final = _term("mobility, from knight to queen, by safe squares", 4 * 16)
TEMPO: Final = _term("having the move")
CASTLING: Final = _term("right to castle kingside, queenside and both", 3)
SPACE: Final = _term("safe central square behind a pawn")
CONTROL: Final = _term("square attacked in the other half, and attacked twice", 2)
BISHOP_PAIR: Final = _term("bishop pair")
BAD_BISHOP: Final = _term("pawn on its bishop's colour, and blocked there", 2)
OUTPOST: Final = _term("outpost, for knight and bishop", 2)
BEHIND_PAWN: Final = _term("knight or bishop behind a pawn")
ROOK_FILE: Final = _term("rook on an open and a half-open file", 2)
DOUBLED: Final = _term("doubled pawn")
ISOLATED: Final = _term("isolated pawn")
BACKWARD: Final = _term("backward pawn")
EXPOSED: Final = _term("isolated or backward pawn on a half-open file")
SUPPORTED: Final = _term("supported pawn, by rank", 8)
ABREAST: Final = _term("pawns abreast, by rank", 8)
UNOPPOSED: Final = _term("pawn with none facing it on its file, by rank", 8)
PASSED: Final = _term("passed pawn, by rank", 8)
BLOCKED_PASSER: Final = _term("passed pawn that is blocked, by rank", 8)
FREE_PASSER: Final = _term("passed pawn that can advance safely, by rank", 8)
ESCORT: Final = _term("passed pawn's distance from its own king, by rank", 8)
PURSUIT: Final = _term("passed pawn's distance from the other king, by rank", 8)
UNSTOPPABLE: Final = _term("passed pawn that outruns a king with no pieces")
SHELTER: Final = _term("own pawn ahead of the king: none, or 1 to 4 steps; beside its file, then on it", 10)
STORM: Final = _term("other pawn ahead of the king: none, or 1 to 4 steps; free, then blocked", 10)
KING_PRESSURE: Final = _term("square attacked beside the other king, from knight to queen", 4)
KING_FLANK: Final = _term("square attacked on the other king's wing, and attacked twice", 2)
KING_HOLES: Final = _term("attacked square that only the other king guards")
SAFE_CHECK: Final = _term("safe check, from knight to queen", 4)
KING_DANGER: Final = _term("the attack's strength and its square; without a queen, then with", 4)
PINNED: Final = _term("piece pinned to the other king")
THREAT: Final = _term("piece attacked by a pawn, or another lesser one; when waiting, then to move", 4)
RESTRICTION: Final = _term("square that both attack, and no pawn of theirs")
HANGING: Final = _term("unguarded pawn or piece attacked; when waiting, then to move", 4)
PRESSURE: Final = _term("man attacked twice and guarded once, by no pawn")
PAWN_PUSH_THREAT: Final = _term("piece that a safe pawn move would attack")
