"""What the searches share: their limits, their scale of values, and their findings in a player's words."""

from collections.abc import Sequence
from typing import Any

from ..contract import check_outcome
from ..rules.rules import Rules, draw_payoff

LONGEST_PLAYOUT = 400
"""A playout that has not ended by this many plies counts as a draw."""
CLEAR_ADVANTAGE = 100


def playout_payoffs(rules: Rules[Any], state: Any) -> Sequence[float]:
    """The payoffs of the state in which a playout stopped."""
    outcome, seats = rules.outcome(state), len(rules.seats)
    if outcome is None:
        return (draw_payoff(rules),) * seats
    # A search is often the first to reach an ending, so it must report an invalid outcome.
    if len(outcome.payoffs) != seats:
        check_outcome(outcome, seats)
    return outcome.payoffs


def proved(payoff: float, plies: int) -> str:
    """The summary of a result that was proved to come within `plies`, this move included."""
    if payoff == 1:
        return "wins" if plies == 1 else f"forces a win within {plies} plies"
    if payoff == 0:
        return "holds out longest in a lost position"
    return "secures the best result left, a draw"


def chances(payoff: float) -> str:
    """The summary of a result that is only expected."""
    return f"has about {min(max(payoff, 0.01), 0.99):.0%} chances"


def payoff_of_estimate(estimate: float) -> float:
    """What `Rules.evaluate` returns, as an expected payoff."""
    return 0.5 + 0.5 * estimate / (abs(estimate) + CLEAR_ADVANTAGE)
