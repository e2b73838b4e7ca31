"""Iterative alpha-beta over `Rules.evaluate`.

With more than two teams, it assumes that all oppose it (paranoid search).
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from math import inf
from random import Random
from typing import Any

from attrs import evolve

from ..opponents.deepening import Deepening
from ..opponents.multipv import OutOfBudget
from ..opponents.opponent import Decision, Note, Turn
from ..rules.rules import teams_of
from .knowledge import candidate_moves
from .objective import objective_of

DEEPEST = 100
LARGEST_TABLE = 200_000
# Estimates lie between 0 and 1, as payoffs do. Proved results lie outside, less a little for each ply of delay.
WON, LOST, DELAY = 2.0, -1.0, 0.001
SLIGHT_DELAY = 1e-12
"""Of two good endings that are worth the same, such as wins of one stake, it prefers the nearer."""
NOISE = 0.1
"""How far a one-ply search may misjudge a first move. It varies the games, and fades with depth."""


class Search:
    def __init__(self, turn: Turn[Any], must_stop: Callable[[int], bool] | None = None) -> None:
        self.rules, self.objective = turn.rules, objective_of(turn.rules)
        limit = self.objective.most_plies(turn.budget)
        self.must_stop = must_stop or (lambda nodes: nodes > limit or turn.expired())
        self.candidates = candidate_moves(turn.rules)
        self.seat = turn.rules.turn(turn.state)
        self.team = next(team for team in teams_of(turn.rules) if self.seat in team)
        self.nodes = 0
        # The transposition table: by state and ply, a search's depth, its bounds on the value, and its line.
        self.table: dict[tuple[Any, int], tuple[int, float, float, tuple[str, ...], bool]] = {}
        self.hashable = _is_hashable(turn.state)
        self.estimated = False  # whether any line stopped short of the game's end
        self.cutoffs: defaultdict[tuple[int, str], int] = defaultdict(int)

    def value(
        self, state: Any, depth: int, ply: int, alpha: float, beta: float
    ) -> tuple[float, tuple[str, ...]]:
        """The worth of `state` to the searching seat, and the line of play that shows it."""
        self.nodes += 1
        if not self.nodes % 16 and self.must_stop(self.nodes):
            raise OutOfBudget
        if outcome := self.rules.outcome(state):
            payoff = self.objective.score(self.objective.values(outcome)[self.seat])
            if payoff in (0, 1):
                return WON - ply * DELAY if payoff else LOST + ply * DELAY, ()
            return payoff - ply * SLIGHT_DELAY if payoff > 0.5 else payoff, ()
        if not depth:
            self.estimated = True
            return self.objective.score(self.objective.estimate(state, self.seat)), ()
        first = None
        if self.hashable and (entry := self.table.get((state, ply))):
            searched, lowest, highest, line, estimated = entry
            if searched >= depth and (lowest >= beta or highest <= alpha or lowest == highest):
                self.estimated |= estimated
                return highest if highest <= alpha else lowest, line
            first = line[0]
        mover, window = self.rules.turn(state), (alpha, beta)
        ours = mover in self.team
        estimated_before, self.estimated = self.estimated, False
        best, line = -inf if ours else inf, tuple[str, ...]()
        for move in sorted(
            self.candidates(state), key=lambda move: (move != first, -self.cutoffs[mover, move])
        ):
            value, rest = self.value(self.rules.play(state, move), depth - 1, ply + 1, alpha, beta)
            if value > best if ours else value < best:
                best, line = value, (move, *rest)
                alpha, beta = (max(alpha, value), beta) if ours else (alpha, min(beta, value))
                if alpha >= beta:
                    self.cutoffs[mover, move] += depth * depth
                    break
        if self.hashable and len(self.table) < LARGEST_TABLE:
            bounds = (-inf if best <= window[0] else best, inf if best >= window[1] else best)
            self.table[state, ply] = (depth, *bounds, line, self.estimated)
        self.estimated |= estimated_before
        return best, line

    def decision(self, value: float, line: tuple[str, ...], depth: int) -> Decision:
        score = min(1.0, max(0.0, value))
        if score != value or not self.estimated:
            summary = self.objective.proof(score, round((WON - value) / DELAY))
        else:
            summary = f"looks best {depth} plies ahead" if depth > 1 else "looks best at a glance"
        note = evolve(self.note(depth), score=score, line=line, decisive=True)
        return Decision(move=line[0], score=score, summary=summary, notes=(note,))

    def note(self, depth: int) -> Note:
        text = f"Compared {self.nodes:,} positions, to depth {depth}."
        return Note(label="alpha_beta", text=text, data={"depth": depth, "nodes": self.nodes})


def _is_hashable(state: Any) -> bool:
    try:
        hash(state)
    except TypeError:
        return False
    return True


def alpha_beta(turn: Turn[Any]) -> Iterator[Decision]:
    search, random = Search(turn), Random(turn.seed)
    moves = list(search.candidates(turn.state))
    random.shuffle(moves)
    bias = {move: random.random() * NOISE / min(turn.budget.depth or DEEPEST, 6) ** 2 for move in moves}

    def search_to(depth: int) -> tuple[Decision, bool] | None:
        """The best move at this depth, and whether a deeper search is needless."""
        search.estimated = False
        highest, best, line = -inf, 0.0, tuple[str, ...]()
        for move in moves:
            after = turn.rules.play(turn.state, move)
            estimated, search.estimated = search.estimated, False
            try:
                value, rest = search.value(after, depth - 1, 1, highest - bias[move], inf)
            except OutOfBudget:
                # The last best move was searched first, so one that has beaten it at this depth is better.
                search.estimated = True
                return (search.decision(best, line, depth), True) if line and line[0] != moves[0] else None
            # Proved results take no bias, so that the quickest win is always the one played.
            judged = value + bias[move] if 0 < value < 1 and search.estimated else value
            search.estimated |= estimated
            if judged > highest:
                highest, best, line = judged, value, (move, *rest)
        moves.sort(key=lambda move: move != line[0])
        return search.decision(best, line, depth), not 0 <= best <= 1 or not search.estimated

    yield Decision(move=moves[0], score=0.5)
    for decision, is_last in Deepening(turn.budget).results(search_to, turn.budget.depth or DEEPEST):
        yield decision
        if is_last:
            return
