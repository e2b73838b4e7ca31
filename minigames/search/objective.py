"""What the searches play for: a win, a stake, a score, or the standing at the end of the deal.

A value is a payoff, stretched by the stake or the score. Values may be averaged, but where there are stakes or a
solo score they have no bounds. `Objective.score` maps them into the range of `Decision.score`.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import pairwise
from math import exp, inf, sqrt
from statistics import fmean, pstdev
from typing import Any

from ..game import can_sample
from ..opponents.opponent import Budget
from ..rules.rules import Outcome, Rules, defines, draw_payoff, teams_of
from .survey import LONGEST_PLAYOUT, Standing, checked_outcome, survey

CLEAR_ADVANTAGE = 100
MARGIN_WEIGHT = 0.2
"""The share of a playout's value that goes by the scores, so that a decided game is still played with care."""
TIE_BREAK = 0.02
ENDLESS_PLAYOUT = 400
"""The longest playout where no random game was seen to end."""
MASTER_NODES, MASTER_PLIES, LEVEL_POWER = 2000, 60_000, 0.75
"""A level may simulate this many cheap plies for this many nodes. Fewer nodes get a little more than their share."""
KEPT_OBJECTIVES, KEPT_STANDINGS = 16, 1024


class Objective:
    least_win = 1 - MARGIN_WEIGHT
    """The least that a won playout scores."""

    def __init__(self, rules: Rules[Any]) -> None:
        self.rules, self._survey = rules, survey(rules)
        self._teams, self._draws = teams_of(rules), (draw_payoff(rules),) * len(rules.seats)
        outcomes, standings = self._survey.outcomes, self._survey.standings
        scores = [outcome.scores for outcome in outcomes if outcome.scores]
        self._is_solo = len(rules.seats) == 1 and bool(scores)
        self._is_staked = any(outcome.stake != 1 for outcome in outcomes)
        # An author's evaluation of a solo game is on a scale of its own, which no score can be compared with.
        self.is_unbounded = self._is_staked or (self._is_solo and not defines(rules, "evaluate"))
        self.has_open_dice = self._survey.has_chance and not can_sample(rules)
        self.highest = inf if self.is_unbounded else 1.0
        """The value that no other move can better."""
        self.longest_playout = LONGEST_PLAYOUT if outcomes or standings else ENDLESS_PLAYOUT
        self.deal_end: Callable[[Any, str, Any], Sequence[float] | None] | None = None
        """In a game of several deals, a function that gives the values after a move that ends one."""
        if self._is_solo:
            self._usual_score = fmean(own[0] for own in scores)
            self._score_unit = 4 * pstdev(own[0] for own in scores) or 1.0
        elif standings and len(self._teams) > 1:
            self.deal_end = self._deal_end
            self._standing_values = lru_cache(KEPT_STANDINGS)(self._values_of_standing)
            self._deals = fmean(map(len, standings))
            self._target = fmean(max(map(abs, deals[-1])) for deals in standings) or 1.0
            scores = [
                tuple(new - old for old, new in zip(before, after, strict=True))
                for deals in standings
                for before, after in pairwise(deals)
            ]
        leads = [self._totals(own)[0] - total for own in scores for total in self._totals(own)[1:]]
        self._usual_lead = sqrt(fmean(lead * lead for lead in leads or [0])) or 1.0
        """The typical difference between two sides' scores in one deal, or else in a game."""
        self._only_first_counts = all(
            sum(outcome.payoffs[team[0]] for team in self._teams) < 1.001 for outcome in outcomes
        )

    def values(self, outcome: Outcome) -> Sequence[float]:
        if self._is_solo and outcome.scores:
            value = 0.5 + (outcome.scores[0] - self._usual_score) / self._score_unit
            if self.is_unbounded:
                return (value,)
            return (min(1.0, outcome.payoffs[0] + TIE_BREAK * _squashed(value)),)
        if outcome.stake == 1:
            return outcome.payoffs
        return [0.5 + outcome.value(seat) / 2 for seat in range(len(outcome.payoffs))]

    def final_scores(self, state: Any) -> list[float] | None:
        """Each seat's score, if the game is over."""
        outcome = checked_outcome(self.rules, state)
        return [float(self.score(value)) for value in self.values(outcome)] if outcome else None

    def playout_values(self, state: Any) -> Sequence[float]:
        """The values of the state in which a playout stopped."""
        outcome = checked_outcome(self.rules, state)
        if outcome is None:
            return self._draws
        values = self.values(outcome)
        if not (outcome.scores and self._survey.direction and len(self._teams) > 1):
            return values
        margins = self._prospects(outcome.scores, 1)
        return [
            value + MARGIN_WEIGHT * (margin - value) for value, margin in zip(values, margins, strict=True)
        ]

    def estimate(self, state: Any, seat: int) -> float:
        """What `Rules.evaluate` returns, as a value."""
        value = 0.5 + 0.5 * self.rules.evaluate(state, seat) / CLEAR_ADVANTAGE
        return value if self.is_unbounded else _squashed(value)

    def estimates(self, state: Any) -> Sequence[float]:
        return [self.estimate(state, seat) for seat in range(len(self.rules.seats))]

    def score(self, value: float) -> float:
        return _squashed(value) if self.is_unbounded else min(1.0, max(0.0, value))

    def scores(self, values: Sequence[float]) -> Sequence[float]:
        return [self.score(value) for value in values]

    def most_plies(self, budget: Budget) -> float:
        """How many plies a level may simulate, so that it answers quickly however long the playouts are.

        A ply costs more where there are many moves to list, and most where they must be worked out for each roll.
        The clock has no part in this, since a level must repeat.
        """
        if not (budget.depth and budget.nodes):
            return inf
        branching, has_secrets = self._survey.branching, can_sample(self.rules)
        # Playouts through secrets keep no statistics of moves, so they cost half as much.
        cost = 2 + branching / 3 if self.has_open_dice else (0.5 if has_secrets else 1) + branching / 40
        return float(MASTER_PLIES * (budget.nodes / MASTER_NODES) ** LEVEL_POWER / cost)

    def expectation(self, score: float) -> str:
        """The summary of a result that is only expected."""
        if not self.is_unbounded:
            return f"has a winning chance of about {min(max(score, 0.01), 0.99):.0%}"
        if self._is_solo:
            return f"expects a score of about {self._points(score):,.0f}"
        return f"expects about {self._points(score):+.1f} points"

    def trial_result(self, score: float) -> str:
        """The summary of the mean result of playouts. It is not a forecast, since real play is better than theirs."""
        if not self.is_unbounded:
            return f"scores {min(max(score, 0.01), 0.99):.0%} in trial games"
        if self._is_solo:
            return f"scores about {self._points(score):,.0f} in trial games"
        return f"averages {self._points(score):+.1f} points in trial games"

    def proof(self, score: float, plies: int) -> str:
        """The summary of a result that was proved to come within `plies`, this move included."""
        if self.is_unbounded:
            points = self._points(score)
            return (
                f"secures a score of {points:,.0f}" if self._is_solo else f"secures a stake of {points:+.0f}"
            )
        if score == 1:
            return "wins" if plies == 1 else f"forces a win within {plies} plies"
        if score == 0:
            return "holds out longest in a lost position"
        return "secures the best result left" + (", a draw" if score == self._draws[0] else "")

    def _points(self, score: float) -> float:
        """The stake or the solo score for which `score` stands."""
        lead = (2 * score - 1) / max(1e-12, 1 - abs(2 * score - 1))
        return self._usual_score + self._score_unit * lead / 2 if self._is_solo else lead

    def _deal_end(self, state: Any, move: str, after: Any) -> Sequence[float] | None:
        standing: Standing | None
        if read := self._survey.read_standing:  # far quicker than asking the rules
            standing = read(after)
            if standing == read(state):
                return None
        else:
            end = self.rules.round_end(state, move, after)
            standing = end.standing if end and end.kind == "deal" else None
        if standing is None:
            return None
        if self.rules.outcome(after):
            return self.playout_values(after)
        return self._standing_values(tuple(standing))

    def _values_of_standing(self, standing: Standing) -> Sequence[float]:
        deals_left = self._deals * (1 - max(map(abs, standing)) / self._target)
        return self._prospects(standing, max(1.0, deals_left))

    def standing_values(self, state: Any) -> Sequence[float]:
        """The values as the standing gave them when this deal began, or a draw's if it cannot be read."""
        read = self._survey.read_standing
        return self._standing_values(read(state)) if read and self.deal_end else self._draws

    def _totals(self, scores: Sequence[int]) -> list[float]:
        return [sum(scores[seat] for seat in team) / len(team) for team in self._teams]

    def _prospects(self, scores: Sequence[int], deals_left: float) -> Sequence[float]:
        """Each seat's expected payoff, if each lead takes a random walk through the deals that are left."""
        # 1.7 makes the logistic curve fit the normal distribution.
        slope = 1.7 * self._survey.direction / (self._usual_lead * sqrt(deals_left))
        totals, payoffs = self._totals(scores), list(self._draws)
        for team, own in zip(self._teams, totals, strict=True):
            odds = [exp(max(-30, min(30, slope * (total - own)))) for total in totals]
            if self._only_first_counts:
                payoff = 1 / sum(odds)
            else:
                payoff = (sum(1 / (1 + against) for against in odds) - 0.5) / (len(odds) - 1)
            for seat in team:
                payoffs[seat] = payoff
        return payoffs


def _squashed(value: float) -> float:
    lead = 2 * value - 1
    return 0.5 + 0.5 * lead / (abs(lead) + 1)


_kept: dict[int, Objective] = {}


def objective_of(rules: Rules[Any]) -> Objective:
    """It depends on nothing but the rules, so it is kept for their next search."""
    key = id(rules)
    objective = _kept[key] = _kept.pop(key) if key in _kept else Objective(rules)
    if len(_kept) > KEPT_OBJECTIVES:
        del _kept[next(iter(_kept))]
    return objective
