"""A solution's themes, under the names that lichess gives them, and what it wins."""

import chess

from minigames import Theme

from ...rules.position import balance
from ..coach.material import best_exchange, exchange, exchanged, trade_between
from . import attacks, tactics
from .solution import Solution

FINDERS = {
    "smothered mate": attacks.smothered_mate,
    "attraction": tactics.attraction,
    "deflection": tactics.deflection,
    "capturing defender": tactics.capturing_defender,
    "intermezzo": tactics.intermezzo,
    "double check": tactics.double_check,
    "discovered attack": tactics.discovered_attack,
    "back rank mate": attacks.back_rank_mate,
    "fork": tactics.fork,
    "skewer": tactics.skewer,
    "trapped piece": tactics.trapped_piece,
    "pin": tactics.pin,
    "sacrifice": tactics.sacrifice,
    "promotion": tactics.promotion,
    "quiet move": tactics.quiet_move,
    "defensive move": tactics.defensive_move,
    "hanging piece": tactics.hanging_piece,
    "attacking f2 f7": attacks.attacking_f2_f7,
    "kingside attack": attacks.kingside_attack,
    "queenside attack": attacks.queenside_attack,
}
"""From the one that explains most."""
LONGEST_NAMED_MATE = 5
"""Longer mates share this one's theme."""
PLAIN_GAIN = 2
"""In pawns."""


def themes(solution: Solution) -> list[Theme]:
    found = {name: text for name, finder in FINDERS.items() if (text := next(finder(solution), ""))}
    if "fork" in found:
        found = {name: text for name, text in found.items() if not name.endswith("side attack")}
    if solution.end.is_checkmate():
        text = "" if any(name.endswith(" mate") for name in found) else _mate_text(solution)
        found[f"mate in {min(len(solution.steps), LONGEST_NAMED_MATE)}"] = text
    return [Theme(name, text) for name, text in found.items()]


def _mate_text(solution: Solution) -> str:
    *earlier, last = solution.steps
    if earlier and (reply := earlier[-1].reply) and earlier[-1].after.is_check():
        driver = earlier[-1]
        verb = "forces" if driver.after.legal_moves.count() == 1 else "is met by"
        return f"{driver.san} {verb} {driver.after.san(reply)}, and then {last.san} is checkmate."
    return f"{last.san} is checkmate."


def gain(solution: Solution) -> str:
    """Material that leaves the solver ahead, and cannot be won back at once.

    What hung at the start is no gain of a longer line, and nor is anything that follows from taking a hanging piece.
    """
    first, end = solution.steps[0], solution.end
    if end.is_game_over() or not solution.steps[-1].is_forcing:
        return ""
    if solution.steps[1:] and any(tactics.hanging_piece(solution)):
        return ""
    hung = max(0, exchange(first.before, first.move)) if solution.steps[1:] else 0
    settled = end.copy(stack=False)
    points, reply = best_exchange(end)
    kept = solution.gained(end) - points
    if kept - hung < PLAIN_GAIN or balance(end, solution.solver) - points <= 0:
        return ""
    while reply:
        settled.push(reply)
        _, reply = best_exchange(settled, chess.BB_SQUARES[reply.to_square])
    trade = trade_between(solution.start, settled, kept, len(solution.steps))
    if trade.promotes:
        return "by promotion"
    return exchanged(trade.won, trade.lost, solution.start, not solution.solver)
