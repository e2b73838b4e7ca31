"""Whether the trained search beats the untrained one, at the same short time for a move."""

import time
from statistics import fmean

from minigames import plural

from ...plugins.trained_files import Verdict
from .duels import Z_95, Crew, Duel
from .jobs import Parcel, Player

WANTED_GAMES, ENOUGH_GAMES = 64, 40
SHORTEST_MOVE, LONGEST_MOVE = 0.003, 0.2
"""In seconds."""
OPENING_PLIES = 2
CLEAR_LEAD = 3.0
"""In standard errors. It is high, because the lead is looked at after every round."""
USEFUL_SCORE = 0.54
"""Where there was no time to make sure, this score is taken for better."""
FEWEST_ROUNDS = 2


def verdict_on(
    crew: Crew, model: Parcel, *, sides: int, plies_a_game: float | None, seconds: float, until: float
) -> Verdict:
    """The match takes about `seconds`. One that is then too close to call goes on as far as `until`."""
    began = time.monotonic()
    share = seconds * crew.runner.cores / (WANTED_GAMES * plies_a_game) if plies_a_game else 0
    a_move = float(f"{min(max(share, SHORTEST_MOVE), LONGEST_MOVE):.1g}")

    def goes_on(duel: Duel) -> bool:
        if len(duel.rounds) < FEWEST_ROUNDS:
            return True
        is_clear, spent = abs(duel.lead) >= CLEAR_LEAD, time.monotonic() - began
        if spent < seconds:
            return not (is_clear and duel.games >= ENOUGH_GAMES)
        return abs(duel.lead) < Z_95

    trained, untrained = Player(model=model, seconds=a_move), Player(seconds=a_move)
    duel = crew.duel(trained, untrained, opening_plies=OPENING_PLIES, goes_on=goes_on, until=until)
    return judged(duel, sides, a_move)


def judged(duel: Duel, sides: int, seconds_a_move: float) -> Verdict:
    if len(duel.rounds) < FEWEST_ROUNDS:
        text = "There was no time for enough games against the untrained search, so it is not known to be better."
        return Verdict(is_better=False, text=text)
    low, high = (min(max(duel.cautious_score + way * Z_95 * duel.error, 0), 1) for way in (-1, 1))
    interval = f"(95% interval {low:.0%} to {high:.0%})"
    is_better = duel.lead >= CLEAR_LEAD or duel.score >= USEFUL_SCORE
    games = f"In {plural(duel.games, 'game')} at {seconds_a_move:g} s a move"
    if sides == 1:
        own, other = (fmean(one.values[side] for one in duel.rounds) for side in (0, 1))
        is_better = is_better and own > other
        figures = (
            f"its mean score was {score_text(own)} against {score_text(other)}, "
            f"and it did better in {duel.score:.0%} of the pairs {interval}"
        )
    elif sides == 2:
        figures = f"it scored {duel.score:.0%} {interval}"
    else:
        figures = (
            f"it won {fmean(one.wins for one in duel.rounds):.0%}, where its fair share is {1 / sides:.0%}, "
            f"and finished ahead of {duel.score:.0%} of its rivals {interval}"
        )
    how = "no better" if not is_better else "better" if low > 0.5 else "probably better"
    return Verdict(is_better=is_better, text=f"It is {how} than the untrained search. {games}, {figures}.")


def score_text(score: float) -> str:
    return f"{score:,.0f}" if abs(score) >= 100 else f"{score:.2f}"
