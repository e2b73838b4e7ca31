"""The first step of a hint: what to look for, with no move or cell named."""

from attrs import evolve

from minigames import Finding

from ...board import COLOURS, SEATS, Board
from ...rules.rules import BLOW, BOMB, DETONATE, DROP, PLACE, DualClash, split
from ..words import placement_effects

_DELAYS = {
    BLOW: "Blowing up one of your cells is worth more here than a claim.",
    DROP: "The gray cells are worth more to you emptied.",
    BOMB: "A bomb is worth more here than a claim.",
    DETONATE: "Your bomb is ready to be used.",
}


def idea(rules: DualClash, state: Board, best: Finding) -> str:
    move, seat = best.move, state.to_move
    after, action = rules.play(state, move), split(move)[0]
    if best.payoff == 1:
        return "You can win with this turn." if after.is_over else "You can force a win."
    if best.payoff == 0:
        return "The game is lost against the best play, so keep the margin small."
    if after.full_lines(seat) > state.full_lines(seat):
        return "You can complete a line."
    for rival, name in enumerate(SEATS[: len(rules.seats)]):
        if rival != seat and after.full_lines(rival) < state.full_lines(rival):
            return f"You can break {name}'s line."
        if rival != seat and _can_complete(rules, state, rival) and not _can_complete(rules, after, rival):
            return f"{name} threatens to complete a line."
    if action != PLACE:
        return _DELAYS[action]
    if effects := placement_effects(rules, state, after):
        return f"Look for a claim that {effects}."
    return "Claim open ground: a cell with few empty neighbours is the easiest to keep."


def _can_complete(rules: DualClash, state: Board, seat: int) -> bool:
    """Whether a placement would give `seat` another full line, if it were that seat's turn."""
    theirs = evolve(state, turns_played=state.turns_played + (seat - state.to_move) % len(rules.seats))
    colour, lines = COLOURS[seat], state.full_lines(seat)
    # One placement changes at most three cells of a line.
    if theirs.turns_left <= 0 or all(line.count(colour) < state.size - 3 for line in state.lines()):
        return False
    placements = (move for move in rules.moves(theirs) if split(move)[0] == PLACE)
    return any(rules.play(theirs, move).full_lines(seat) > lines for move in placements)
