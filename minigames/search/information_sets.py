"""Information set Monte Carlo tree search (ISMCTS), for games with secrets, moves made at once, or dice.

Each simulation is played in a world sampled from what the searching seat knows. Each seat's statistics are kept by
what that seat has seen on the way, so no choice in the tree depends on a move or a roll that is hidden from it.
"""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from math import ceil, log, log2, sqrt
from random import Random
from statistics import fmean
from typing import Any

from ..opponents.multipv import Finding, decision_from
from ..opponents.opponent import Decision, Note, Turn
from ..rules.dice import RandomDice, drawing_from, play_unless_rolled, visible_draws
from ..rules.rules import draw_payoff
from ..rules.simultaneous import SealedMoves
from .verdicts import LONGEST_PLAYOUT, playout_payoffs, proved

EXPLORATION = 0.7
MOST_SIMULATIONS = 150_000
"""It caps memory when the budget is long."""
MIXING_POWER = 2
"""A simultaneous move is drawn by its share of the visits, raised to this power, so that it cannot be predicted."""

Edge = list[float]
"""A move's visits, its total payoff, and how often it was available."""


class Search:
    def __init__(self, turn: Turn[Any], hidden: bool, among: Sequence[str] = ()) -> None:
        self.turn, self.rules, self.hidden = turn, turn.rules, hidden
        self.seat = turn.rules.turn(turn.state)
        self.random = Random(turn.seed)
        self.moves = list(among or turn.rules.moves(turn.state))
        self.random.shuffle(self.moves)
        self.results: dict[str, list[float]] = {move: [] for move in self.moves}
        self.simulations = self.simulated_plies = 0
        self._limit = min(turn.budget.nodes or MOST_SIMULATIONS, MOST_SIMULATIONS)
        self._luck = Random()
        self._dice = RandomDice(visible_draws(turn.rules, turn.state), self._luck)
        self._nodes: dict[Hashable, dict[str, Edge]] = {}
        self._draw = draw_payoff(turn.rules)

    def by_sequential_halving(self) -> str:
        """Try every remaining move in the same worlds with the same dice, and drop the worse half at intervals."""
        survivors = self.moves
        phases = max(1, ceil(log2(len(survivors))))
        for phase in range(1, phases + 1):
            while self._progress() < phase / phases:
                world, luck = self._world(), self.random.getrandbits(32)
                for move in survivors:
                    if self._progress() < 1:
                        self._simulate(world, move, luck)
            survivors = sorted(survivors, key=lambda move: -self.score(move))[: ceil(len(survivors) / 2)]
        return survivors[0]

    def by_mixed_strategy(self) -> str:
        """Let every seat's choices adapt to the others', and then draw one of the moves that were played most."""
        root: dict[str, Edge] = {}
        while self._progress() < 1:
            move, edge = self._select(root, self.moves, self.random)
            edge[1] += self._simulate(self._world(), move, self.random.getrandbits(32))
            edge[0] += 1
        weights = [len(self.results[move]) ** MIXING_POWER + 1e-9 for move in self.moves]
        return self.random.choices(self.moves, weights)[0]

    def score(self, move: str) -> float:
        results = self.results[move]
        return (sum(results) + self._draw) / (len(results) + 1)

    def shortfall(self, move: str, best: str) -> float:
        """How much worse `move` is than `best`, less two standard errors, so that noise is not called a mistake."""
        gaps = [ours - theirs for ours, theirs in zip(self.results[best], self.results[move], strict=False)]
        if len(gaps) < 2:
            return 0.0
        mean = fmean(gaps)
        variance = (sum((gap - mean) ** 2 for gap in gaps) + 1) / len(gaps)
        return max(0.0, mean - 2 * sqrt(variance / len(gaps)))

    def _progress(self) -> float:
        """The share of the budget that is spent. A fixed number of simulations ignores time until it runs out."""
        if self.turn.expired():
            return 1.0
        by_time = 0 if self.turn.budget.nodes else 1 - self.turn.remaining() / self.turn.budget.seconds
        return max(self.simulations / self._limit, by_time)

    def _world(self) -> Any:
        state = self.turn.state
        return self.rules.sample(state, self.seat, self.random.getrandbits(31)) if self.hidden else state

    def _simulate(self, state: Any, first: str, luck: int) -> float:
        payoff = self._trial(state, first, luck)
        self.results[first].append(payoff)
        return payoff

    def _trial(self, state: Any, first: str, luck: int, frozen_replies: int = 0) -> float:
        """Play one game out. The first `frozen_replies` replies learn nothing from its result."""
        self._luck.seed(luck)
        self._dice.forget()
        with drawing_from(self._dice):
            state, edges = self._descend(state, first)
            payoffs = self._playout(state)
        for seat, edge in edges[frozen_replies:]:
            edge[0] += 1
            edge[1] += payoffs[seat]
        self.simulations += 1
        return payoffs[self.seat]

    def _descend(self, state: Any, move: str) -> tuple[Any, list[tuple[int, Edge]]]:
        """Follow the tree from the first move until a node is added, and return the state there and the edges taken."""
        rules, seat = self.rules, self.seat
        edges: list[tuple[int, Edge]] = []
        history: list[tuple[int, str, bool]] = []
        rolls, fresh = len(self._dice.draws), False
        while True:
            history.append((seat, move, not self.hidden or rules.is_public(state, move)))
            state = rules.play(state, move)
            moves = rules.moves(state)
            if fresh or not moves or len(history) > LONGEST_PLAYOUT:
                self.simulated_plies += len(history)
                return state, edges
            seat = rules.turn(state)
            seen = tuple(made if public or mover == seat else None for mover, made, public in history)
            # After a roll or a secret move, the moves alone do not tell what the seat knows.
            uncertain = len(self._dice.draws) > rolls or None in seen
            key = (seat, seen, _hashable(rules.observe(state, seat)) if uncertain else None)
            fresh = key not in self._nodes
            move, edge = self._select(self._nodes.setdefault(key, {}), moves, self._luck)
            edges.append((seat, edge))

    def _select(self, node: dict[str, Edge], moves: Sequence[str], random: Random) -> tuple[str, Edge]:
        """UCB1, with each move's availability in place of its parent's visits."""
        best, highest, start = moves[0], -1.0, int(random.random() * len(moves))
        for move in (*moves[start:], *moves[:start]):
            edge = node.setdefault(move, [0, 0, 0])
            edge[2] += 1
            bound = edge[1] / edge[0] + EXPLORATION * sqrt(log(edge[2]) / edge[0]) if edge[0] else 99
            if bound > highest:
                best, highest = move, bound
        return best, node[best]

    def _playout(self, state: Any) -> Sequence[float]:
        rules, fraction = self.rules, self._luck.random
        for ply in range(1, LONGEST_PLAYOUT):
            moves = rules.moves(state)
            if not moves or (not ply % 32 and self.turn.expired()):
                break
            state = rules.play(state, moves[int(fraction() * len(moves))])
        self.simulated_plies += ply - 1
        return playout_payoffs(rules, state)


def _hashable(state: Any) -> Hashable:
    try:
        return hash(state)
    except TypeError:
        return repr(state)


def immediate_endings(turn: Turn[Any], moves: Iterable[str]) -> Iterator[Finding]:
    """The moves that end the game with no roll."""
    for move in moves:
        after = play_unless_rolled(turn.rules, turn.state, move)
        if after is not None and (outcome := turn.rules.outcome(after)):
            yield Finding(line=(move,), score=outcome.payoffs[turn.rules.turn(turn.state)], proved=True)


def other_movers(turn: Turn[Any]) -> int:
    """How many other seats move at the same time."""
    return len(turn.rules.rules.movers(turn.state.state)) - 1 if isinstance(turn.rules, SealedMoves) else 0


def information_set_search(turn: Turn[Any], *, hidden: bool) -> Iterator[Decision]:
    search = Search(turn, hidden)
    endings = () if hidden else immediate_endings(turn, turn.rules.moves(turn.state))
    if win := next((ending for ending in endings if ending.score == 1), None):
        yield Decision(move=win.move, score=1, summary=proved(1, 1))
        return
    yield Decision(move=search.moves[0])
    best = search.by_mixed_strategy() if other_movers(turn) else search.by_sequential_halving()
    score, trials = search.score(best), len(search.results[best])
    note = Note(
        label="ismcts",
        text=f"Played out {search.simulations:,} trial games, {trials:,} of them after this move.",
        score=score,
        line=(best,),
        decisive=True,
        data={"simulations": search.simulations},
    )
    ranked = sorted(search.moves, key=lambda move: (move != best, -search.score(move)))
    findings = [
        Finding(line=(move,), score=max(0.0, score - search.shortfall(move, best))) for move in ranked
    ]
    findings.sort(key=lambda found: -found.score)
    yield decision_from(findings, summary=f"scores {score:.0%} in trial games", notes=[note])
