"""Translation between the rules' positions and moves, and the kernel's."""

from ..rules.board import LETTERS, Board
from ..rules.geometry import POINTS, SQUARES
from ..rules.notation import Move
from ..rules.rules import Morris
from .kernel.board import ALL, TAKEN, RuleSet
from .kernel.search import key_of

BITS = {point: 1 << index for index, point in enumerate(" ".join(SQUARES).split())}
NAMES = {bit: point for point, bit in BITS.items()}


def rule_set(rules: Morris) -> RuleSet:
    spokes = sum(BITS[point] for spoke in rules.variant.geometry.spokes for point in spoke)
    return RuleSet(spokes, rules.flying, rules.variant.slides_early)


def men_bits(points: str, seat: int) -> int:
    return sum(BITS[point] for point, letter in zip(POINTS, points, strict=True) if letter == LETTERS[seat])


def move_bits(move: str) -> int:
    source, target, taken = Move.of(move)
    return BITS[target] | (BITS[source] if source else 0) | (BITS[taken] << TAKEN if taken else 0)


def move_name(board: Board, bits: int) -> str:
    """The inverse of `move_bits`, for a move that is legal on `board`."""
    source = bits & men_bits(board.points, board.to_move)
    return str(Move(NAMES.get(source), NAMES[bits & ALL ^ source], NAMES.get(bits >> TAKEN)))


def path_keys(board: Board) -> list[int]:
    """The keys of the positions that could yet be repeated, ending with the present one."""
    keys = []
    for back, points in enumerate([board.points, *reversed(board.earlier)]):
        seat = (board.to_move + back) % 2
        own, other = men_bits(points, seat), men_bits(points, 1 - seat)
        keys.append(key_of(own, other, board.in_hand[seat], board.in_hand[1 - seat]))
    return keys[::-1]
