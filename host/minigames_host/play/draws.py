"""Draws: when the computer agrees to one, and when one by repetition is near."""

from contextlib import suppress
from typing import NamedTuple

from minigames.rules.rules import draw_payoff

from ..errors import Fault
from .match import Match

LEVEL_MARGIN = 0.03
"""The computer counts a game as level while its expected payoff is no more than this above a draw's."""
LOSING_MARGIN = 0.1
OPENING_PLIES = 20
"""Until this many moves have been made, the computer plays on in a level game."""
RECENT_PLIES = 100


class RepetitionWarning(NamedTuple):
    repeated: bool = False
    """Whether the present position has occurred before."""
    drawing_moves: tuple[str, ...] = ()
    """The legal moves that would end the game at once in a draw by repetition."""


def computer_accepts_draw(match: Match, score: float | None) -> bool:
    """`score` is the payoff that the computer expects. One that gives no score always plays on."""
    if score is None:
        return False
    margin = LEVEL_MARGIN if len(match.moves) >= OPENING_PLIES else -LOSING_MARGIN
    return score <= draw_payoff(match.rules) + margin


def repetition_warning(match: Match) -> RepetitionWarning:
    if match.outcome or match.has_secrets:
        return RepetitionWarning()
    rules, state = match.rules, match.position.state
    with suppress(Fault), match.installed.plugin.guard("its rules"):
        # Trying every move is slow, and none can complete a repetition unless a recent position was a repeat.
        if any(rules.times_repeated(position.state) for position in match.positions[-RECENT_PLIES:]):
            after = {move: rules.play(state, move) for move in match.position.legal}
            repeating = {
                move: rules.outcome(after[move]) for move in after if rules.times_repeated(after[move])
            }
            drawing = tuple(
                move for move, outcome in repeating.items() if outcome and 1 not in outcome.payoffs
            )
            return RepetitionWarning(bool(rules.times_repeated(state)), drawing)
    return RepetitionWarning()
