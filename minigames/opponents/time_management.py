"""The time manager: how much of a chess clock to spend on one move."""

MOVES_TO_PLAN_FOR = 30
INCREMENT_SHARE = 0.8
OVERRUN_FACTOR = 2.5
"""How far a search may go past its target to finish what it has begun."""
LARGEST_SHARE = 0.7


def allot_time(
    remaining: float, increment: float = 0, *, moves_to_go: int | None = None, overhead: float = 0.05
) -> tuple[float, float]:
    """The seconds to aim for on this move, and the most that it may take.

    `remaining` is on the mover's clock, and `increment` is added after each move. `moves_to_go` counts the moves
    until the clock is refilled, if it ever is. `overhead` is the time that a move may lose outside the search.
    """
    moves = min(moves_to_go or MOVES_TO_PLAN_FOR, MOVES_TO_PLAN_FOR)
    share = remaining / moves + INCREMENT_SHARE * increment - overhead / 2
    # When the overhead would take the whole share, a very short search is still better than none.
    share = max(share, remaining / (4 * MOVES_TO_PLAN_FOR))
    limit = min(OVERRUN_FACTOR * share, LARGEST_SHARE * (remaining - overhead))
    return max(0.0, min(share, limit)), max(0.0, limit)
