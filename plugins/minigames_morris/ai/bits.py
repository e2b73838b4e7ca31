"""Translation between the rules' positions and moves, and the kernel's."""

from ..board import LETTERS, POINTS, Board
from ..notation import Move
from .kernel.board import TAKEN
from .kernel.search import key_of

SQUARES = ("a7 d7 g7 g4 g1 d1 a1 a4", "b6 d6 f6 f4 f2 d2 b2 b4", "c5 d5 e5 e4 e3 d3 c3 c4")
BITS = {point: 1 << index for index, point in enumerate(" ".join(SQUARES).split())}


def men_bits(points: str, seat: int) -> int:
    return sum(BITS[point] for point, letter in zip(POINTS, points, strict=True) if letter == LETTERS[seat])


def move_bits(move: str) -> int:
    source, target, taken = Move.of(move)
    return BITS[target] | (BITS[source] if source else 0) | (BITS[taken] << TAKEN if taken else 0)


def path_keys(board: Board) -> list[int]:
    """The keys of the positions that could yet be repeated, ending with the present one."""
    keys = []
    for back, points in enumerate([board.points, *reversed(board.earlier)]):
        seat = (board.to_move + back) % 2
        own, other = men_bits(points, seat), men_bits(points, 1 - seat)
        keys.append(key_of(own, other, board.in_hand[seat], board.in_hand[1 - seat]))
    return keys[::-1]
