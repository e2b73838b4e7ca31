"""The ideas in a Morris puzzle, and what its solution wins."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from minigames import Theme, join_words, plural

from ...rules.board import FEWEST_MEN, SEATS, Board, men_left
from ...rules.notation import Move
from ...rules.rules import Morris
from ..words import has_double_mill, mill_threats

FEW_MOVES = 2
"""A side with no more moves than this is hemmed in."""


def gain(rules: Morris, state: Board, line: Sequence[str]) -> str:
    """The men that the line takes, less those that it loses and one that the next move could take back."""
    seat, end = state.to_move, list(accumulate(line, rules.play, initial=state))[-1]
    if rules.outcome(end) or not Move.of(line[-1]).taken:
        return ""
    won, lost = (men_left(state, side) - men_left(end, side) for side in (1 - seat, seat))
    net = won - lost - (1 if mill_threats(rules, end, 1 - seat) else 0)
    return "" if net < 1 else "a man" if net == 1 else f"{net} men"


def themes(rules: Morris, state: Board, line: Sequence[str]) -> list[Theme]:
    """In the order of the moves, and each only where it first shows."""
    boards, found = list(accumulate(line, rules.play, initial=state)), dict[str, Theme]()
    for ply in range(0, len(line) - 2, 2):
        for theme in _ideas(rules, boards[ply : ply + 3], line[ply : ply + 3]):
            found.setdefault(theme.name, theme)
    other = 1 - state.to_move
    if (outcome := rules.outcome(boards[-1])) and outcome.payoffs[other] == 0:
        if men_left(boards[-1], other) >= FEWEST_MEN:
            found["blockade"] = Theme("blockade", f"{line[-1]} leaves {SEATS[other]} with no move.")
        elif found and any(rules.flies(boards[-2], seat) for seat in (0, 1)):
            found["flying"] = Theme("flying")
    return list(found.values())


def _ideas(rules: Morris, boards: Sequence[Board], moves: Sequence[str]) -> Iterator[Theme]:
    """The ideas of the first of three moves, given the board before each."""
    before, after, later = boards
    move, reply, sequel = map(Move.of, moves)
    seat, other = before.to_move, after.to_move
    earlier, threats = mill_threats(rules, before, seat), mill_threats(rules, after, seat)
    is_new = bool(set(threats) - set(earlier))
    if (
        not after.in_hand[seat]
        and has_double_mill(rules, after, seat)
        and not has_double_mill(rules, before, seat)
    ):
        yield Theme(
            "double mill", f"{move} sets up a double mill: one man closes a mill each time that it moves."
        )
    elif is_new and len(threats) > 1:
        yield Theme(
            "double threat",
            f"{move} threatens mills at {join_words(threats)}, and one man cannot block both.",
        )
    elif move.source in threats and sequel.taken and sequel.target == move.source:
        yield Theme(
            "running mill", f"{move} opens a mill, and {SEATS[other]} has no good way to stop it closing."
        )
    elif is_new and sequel.taken and sequel.target in threats:
        yield Theme(
            "unstoppable mill",
            f"{move} threatens a mill at {sequel.target}, which {SEATS[other]} has no good way to stop.",
        )
    elif is_new and reply.target in threats and not move.taken:
        yield Theme("forcing move", f"{move} threatens a mill, and so forces {reply}.")
    choices = len(rules.moves(after))
    opens_mill = reply.source in set(mill_threats(rules, later, seat)) - set(threats)
    if choices <= FEW_MOVES and opens_mill and sequel.taken:
        yield Theme(
            "zugzwang",
            f"{move} leaves {SEATS[other]} with {plural(choices, 'move')}, and {reply} gives up {reply.source}.",
        )
    if reply.taken and not move.taken:
        yield Theme("sacrifice", f"{move} lets {SEATS[other]} take a man, to gain time for the attack.")
    if move.taken and move.taken in threats and sequel.target == move.taken:
        yield Theme("clearance", f"{move} takes the man that stood in the way of the next mill.")
