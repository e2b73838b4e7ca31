"""A search's findings in a player's words."""


def proved(payoff: float, plies: int) -> str:
    """The summary of a result that was proved to come within `plies`, this move included."""
    if payoff == 1:
        return "wins" if plies == 1 else f"forces a win within {plies} plies"
    if payoff == 0:
        return "holds out longest in a lost position"
    return "secures the best result left, a draw"
