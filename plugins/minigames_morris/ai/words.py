"""What a move does and what a score means, in the words of the game."""

from minigames import plural

from ..board import SEATS, Board, closed_mills
from ..notation import Move
from ..rules import Morris
from .bits import BITS, men_bits, rule_set
from .kernel.board import ALL, count, gaps, goes_anywhere, neighbours, reachable_gaps, threats
from .kernel.evaluation import MAN
from .kernel.search import PROVEN, WIN

MILLS = {1: "a mill", 2: "two mills", 3: "three mills"}


def purpose(rules: Morris, board: Board, move: str) -> str:
    """The most notable thing that `move` does."""
    source, target, taken = Move.of(move)
    seat, after = board.to_move, rules.play(board, move)
    if taken:
        mills = len(closed_mills(rules.variant, board.men(seat), source, target))
        return f"closes {MILLS[mills]} and takes {taken}"
    if target in _threats(rules, board, 1 - seat):
        return f"blocks a mill at {target}"

    own, other = men_bits(after.points, seat), men_bits(after.points, 1 - seat)
    empty, spokes = ALL & ~(own | other), rule_set(rules).spokes
    threatened = _threats(rules, after, seat)
    if set(threatened) - set(_threats(rules, board, seat)):
        if source and reachable_gaps(own, own & gaps(own, spokes), spokes) & empty:
            return "sets up a double mill"
        if len(threatened) > 1:
            return f"threatens mills at {' and '.join(threatened)}"
        if any(source in mill for mill in board.mills(seat)):
            return "opens a mill, to close it again"
        return f"threatens a mill at {threatened[0]}"
    if len(rules.moves(board)) == 1:
        return "is the only move"
    if other & neighbours(BITS[target], spokes) & ~neighbours(empty, spokes) and not rules.flies(
        after, 1 - seat
    ):
        return f"hems {SEATS[1 - seat]} in"
    if BITS[target] & gaps(other, spokes):
        return f"shuts {SEATS[1 - seat]} out of {target}"
    if count(neighbours(BITS[target], spokes)) == 4:
        return "takes a crossroads"
    if gaps(own, spokes) & empty & ~gaps(men_bits(board.points, seat), spokes):
        return "lines up two men"
    if source and board.in_hand[seat]:
        return "slides, to keep its men in hand"
    return "manoeuvres for room" if source else "claims room to move"


def outlook(score: int) -> str:
    """Where a move with this score leads, to follow the move's name."""
    if abs(score) > PROVEN:
        moves = plural((WIN - abs(score) + 1) // 2, "move")
        return f"wins in {moves}" if score > 0 else f"loses to best play in {moves}"
    if abs(score) < MAN // 3:
        return "keeps the game level"
    margin = "a little" if abs(score) < MAN else "clearly" if abs(score) < 3 * MAN else "far"
    return f"stands {margin} {'ahead' if score > 0 else 'behind'}"


def _threats(rules: Morris, board: Board, seat: int) -> list[str]:
    own, other = men_bits(board.points, seat), men_bits(board.points, 1 - seat)
    anywhere = goes_anywhere(own, board.in_hand[seat], rules.flying)
    points = threats(own, ALL & ~(own | other), anywhere, rule_set(rules).spokes)
    return sorted(point for point, bit in BITS.items() if bit & points)
