"""What a move does and what a score means, in the words of the game."""

from typing import NamedTuple

from minigames import Finding, plural

from ..rules.board import SEATS, Board, closed_mills
from ..rules.notation import Move
from ..rules.rules import Morris
from .bridge import BITS, men_bits, rule_set
from .kernel.board import ALL, count, gaps, goes_anywhere, neighbours, reachable_gaps, threats
from .kernel.evaluation import MAN

MILLS = {1: "a mill", 2: "two mills", 3: "three mills"}


class Purpose(NamedTuple):
    summary: str
    """To follow the move's name."""
    idea: str
    """A hint at it, which names no point."""


def purpose(rules: Morris, board: Board, move: str) -> Purpose:
    """The most notable thing that `move` does."""
    source, target, taken = Move.of(move)
    seat, after = board.to_move, rules.play(board, move)
    if taken:
        mills = MILLS[len(closed_mills(rules.variant, board.men(seat), source, target))]
        return Purpose(f"closes {mills} and takes {taken}", "You can close a mill.")
    if target in mill_threats(rules, board, 1 - seat):
        return Purpose(f"blocks a mill at {target}", "Your opponent threatens to close a mill.")

    own, other = men_bits(after.points, seat), men_bits(after.points, 1 - seat)
    empty, spokes = ALL & ~(own | other), rule_set(rules).spokes
    threatened = mill_threats(rules, after, seat)
    if set(threatened) - set(mill_threats(rules, board, seat)):
        if source and has_double_mill(rules, after, seat):
            return Purpose("sets up a double mill", "You can set up a double mill.")
        if len(threatened) > 1:
            points = " and ".join(threatened)
            return Purpose(f"threatens mills at {points}", "You can threaten more than one mill at once.")
        if any(source in mill for mill in board.mills(seat)):
            return Purpose("opens a mill, to close it again", "You can open a mill, to close it again.")
        return Purpose(f"threatens a mill at {threatened[0]}", "You can threaten to close a mill.")
    if len(rules.moves(board)) == 1:
        return Purpose("is the only move", "You have only one move.")
    if other & neighbours(BITS[target], spokes) & ~neighbours(empty, spokes) and not rules.flies(
        after, 1 - seat
    ):
        return Purpose(f"hems {SEATS[1 - seat]} in", "You can leave an opposing man with nowhere to slide.")
    if BITS[target] & gaps(other, spokes):
        return Purpose(f"shuts {SEATS[1 - seat]} out of {target}", "Your opponent has two men in a line.")
    if count(neighbours(BITS[target], spokes)) == 4:
        return Purpose("takes a crossroads", "A point with four neighbours gives a man the most room.")
    if gaps(own, spokes) & empty & ~gaps(men_bits(board.points, seat), spokes):
        return Purpose("lines up two men", "You can line up two men, with the third point empty.")
    if source and board.in_hand[seat]:
        return Purpose("slides, to keep its men in hand", "You need not place a man on this turn.")
    summary = "manoeuvres for room" if source else "claims room to move"
    return Purpose(summary, "Look for a quiet move that keeps your men free.")


def outlook(found: Finding) -> str:
    """Where a move leads, to follow its name."""
    if found.mate:
        moves = plural(abs(found.mate), "move")
        return f"wins in {moves}" if found.mate > 0 else f"loses to best play in {moves}"
    if found.proved:
        return "leaves the game drawn with best play"
    score = found.score
    if abs(score) < MAN // 3:
        return "keeps the game level"
    margin = "a little" if abs(score) < MAN else "clearly" if abs(score) < 3 * MAN else "far"
    return f"stands {margin} {'ahead' if score > 0 else 'behind'}"


def evaluation(score: int, mate: int | None, seat: int) -> str:
    """The score of a move by `seat`, as White's lead in men, or as the winner and the moves that it needs."""
    for_white = -score if seat else score
    if mate:
        return f"{'W' if for_white > 0 else 'B'} in {abs(mate)}"
    return f"{for_white / MAN:+.2f}" if score else "0.00"


def has_double_mill(rules: Morris, board: Board, seat: int) -> bool:
    """Whether a man of `seat` can slide out of one mill and close another."""
    own, other = men_bits(board.points, seat), men_bits(board.points, 1 - seat)
    spokes = rule_set(rules).spokes
    return bool(reachable_gaps(own, own & gaps(own, spokes), spokes) & ~(own | other))


def mill_threats(rules: Morris, board: Board, seat: int) -> list[str]:
    """The points at which `seat` could close a mill if it were to move."""
    own, other = men_bits(board.points, seat), men_bits(board.points, 1 - seat)
    anywhere = goes_anywhere(own, board.in_hand[seat], rules.flying)
    points = threats(own, ALL & ~(own | other), anywhere, rule_set(rules).spokes)
    return sorted(point for point, bit in BITS.items() if bit & points)
