"""Information set Monte Carlo tree search (ISMCTS), for games with secrets, moves made at once, or dice.

Each simulation is played in a world sampled from what the searching seat knows. Each seat's statistics are kept by
what that seat has seen on the way, so no choice in the tree depends on a move or a roll that is hidden from it.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from math import ceil, inf, log, log2, sqrt
from random import Random
from statistics import fmean
from typing import Any

from ..opponents.multipv import Finding, decision_from
from ..opponents.opponent import Decision, Note, Turn
from ..rules.dice import RandomDice, drawing_from, play_unless_rolled, visible_draws
from ..rules.rules import defines, draw_payoff
from ..rules.simultaneous import SealedMoves
from .knowledge import first_moves, move_prior, playout_policy
from .objective import objective_of

EXPLORATION = 0.7
PRIOR_WEIGHT = 0.5
"""What the author's favourite move gains over the others, until visits outweigh it (progressive bias).

It is a share of the range of the values seen so far, as is `EXPLORATION`.
"""
MOVES_PER_WORLD = 16
PARTS_WEIGHT = 4
"""What is known of a move's words, such as the cards that it passes, counts as this many trials of the move."""
MOST_SIMULATIONS = 150_000
"""It caps memory when the budget is long."""
MIXING_POWER = 2
"""A simultaneous move is drawn by its share of the visits, raised to this power, so that it cannot be predicted."""

Edge = list[float]
"""A move's visits, its total payoff, and how often it was available."""


class Search:
    def __init__(self, turn: Turn[Any], hidden: bool) -> None:
        self.turn, self.rules, self.hidden = turn, turn.rules, hidden
        self.seat = turn.rules.turn(turn.state)
        self.random = Random(turn.seed)
        self.objective = objective_of(turn.rules)
        self._prior, self._policy = move_prior(turn.rules), playout_policy(turn.rules)
        self.moves = list(first_moves(turn))
        self.random.shuffle(self.moves)
        self._weights = self._prior(turn.state, turn.rules.moves(turn.state)) if self._prior else {}
        self.moves.sort(key=lambda move: -self._weights.get(move, 0))
        self.results: dict[str, dict[int, float]] = {move: {} for move in self.moves}
        """Each first move's values, by the luck of the round in which it was tried."""
        self.simulations = self.simulated_plies = 0
        self._limit = min(turn.budget.nodes or MOST_SIMULATIONS, MOST_SIMULATIONS)
        self._most_plies = self.objective.most_plies(turn.budget)
        self._luck = Random()
        self._dice = RandomDice(visible_draws(turn.rules, turn.state), self._luck)
        self._nodes: dict[Hashable, dict[str, Edge]] = {}
        self._draw = draw_payoff(turn.rules)
        self._evaluates = defines(turn.rules, "evaluate")
        self._lowest, self._highest = [inf] * len(turn.rules.seats), [-inf] * len(turn.rules.seats)
        # The trials of each move, and of each word in a move, and their total lead over the others of their rounds.
        self._leads: defaultdict[str, list[float]] = defaultdict(lambda: [0, 0])
        self._word_leads: defaultdict[str, list[float]] = defaultdict(lambda: [0, 0])

    def by_sequential_halving(self) -> str:
        """Try the remaining moves in the same worlds with the same dice, and drop the worse half at intervals."""
        survivors = self.moves
        phases = max(1, ceil(log2(len(survivors))))
        for phase in range(1, phases + 1):
            while self._progress() < phase / phases:
                self._round(survivors)
            survivors = self.ranked(survivors)[: ceil(len(survivors) / 2)]
        return survivors[0]

    def _round(self, moves: Sequence[str], frozen_replies: int = 0, finish: bool = False) -> Any:
        """Try the least tried of `moves` in one world, which is returned. With `finish`, only time cuts it short."""
        world, luck, values = self._world(), self.random.getrandbits(32), {}
        for move in sorted(moves, key=lambda move: len(self.results[move]))[:MOVES_PER_WORLD]:
            if not self.turn.expired() if finish else self._progress() < 1:
                value = self._trial(world, move, luck, frozen_replies)
                if not self.turn.expired():  # or else the playout was cut short
                    values[move] = self.results[move][luck] = value
        if len(values) > 1:
            mean = fmean(values.values())
            for move, value in values.items():
                words = move.split()
                for entry in (self._leads[move], *(self._word_leads[word] for word in words if words[1:])):
                    entry[0] += 1
                    entry[1] += value - mean
        return world

    def ranked(self, moves: Sequence[str]) -> list[str]:
        """Best first, by their leads in the same worlds. A move with few trials is judged by its words and prior."""

        def merit(move: str) -> float:
            trials, lead = self._leads[move]
            parts = [self._word_leads[word] for word in move.split()] if " " in move else []
            weight = PARTS_WEIGHT if parts else 1
            guess = sum(total / (count + weight) for count, total in parts)
            bias = PRIOR_WEIGHT * self._range(self.seat) * self._weights.get(move, 0)
            return (lead + weight * guess) / (trials + weight) + bias / (trials + 1)

        return sorted(moves, key=merit, reverse=True)

    def by_mixed_strategy(self) -> str:
        """Let every seat's choices adapt to the others', and then draw one of the moves that were played most."""
        root: dict[str, Edge] = {}
        while self._progress() < 1:
            world, luck = self._world(), self.random.getrandbits(32)
            move, edge = self._select(root, world, self.moves, self.random)
            value = self.results[move][luck] = self._trial(world, move, luck)
            edge[1] += value
            edge[0] += 1
        weights = [len(self.results[move]) ** MIXING_POWER + 1e-9 for move in self.moves]
        return self.random.choices(self.moves, weights)[0]

    def score(self, move: str) -> float:
        """The move's mean result. Unless values are unbounded, one draw is counted too, so that it is never certain."""
        values = list(self.results[move].values())
        if not (values and self.objective.is_unbounded):
            values.append(self._draw)
        return self.objective.score(fmean(values))

    def shortfall(self, move: str, best: str) -> float:
        """How much worse `move` is than `best`, less two standard errors, so that noise is not called a mistake."""
        ours, theirs = self.results[best], self.results[move]
        gaps = [ours[luck] - value for luck, value in theirs.items() if luck in ours]
        if not gaps:  # they were never tried in the same world
            gaps = [one - other for one, other in zip(ours.values(), theirs.values(), strict=False)]
        if len(gaps) < 2:
            return 0.0
        mean = fmean(gaps)
        variance = (sum((gap - mean) ** 2 for gap in gaps) + self._range(self.seat) ** 2) / len(gaps)
        return max(0.0, mean - 2 * sqrt(variance / len(gaps)))

    def _range(self, seat: int) -> float:
        return max(1e-12, self._highest[seat] - self._lowest[seat])

    def _progress(self) -> float:
        """The share of the budget that is spent. A fixed number of simulations ignores time until it runs out."""
        if self.turn.expired():
            return 1.0
        by_time = 0 if self.turn.budget.nodes else 1 - self.turn.remaining() / self.turn.budget.seconds
        return max(self.simulations / self._limit, self.simulated_plies / self._most_plies, by_time)

    def _world(self) -> Any:
        state = self.turn.state
        return self.rules.sample(state, self.seat, self.random.getrandbits(31)) if self.hidden else state

    def _trial(self, state: Any, first: str, luck: int, frozen_replies: int = 0) -> float:
        """Play to the end of the game or the deal. The first `frozen_replies` replies learn nothing from the result."""
        self._luck.seed(luck)
        self._dice.forget()
        with drawing_from(self._dice):
            values, edges = self._descend(state, first)
        for seat, edge in edges[frozen_replies:]:
            edge[0] += 1
            edge[1] += values[seat]
        self._lowest, self._highest = (
            list(map(min, self._lowest, values)),
            list(map(max, self._highest, values)),
        )
        self.simulations += 1
        return values[self.seat]

    def _descend(self, state: Any, move: str) -> tuple[Sequence[float], list[tuple[int, Edge]]]:
        """Follow the tree from the first move until a node is added, and play on. Returns the values and the edges."""
        rules, seat = self.rules, self.seat
        edges: list[tuple[int, Edge]] = []
        history: list[tuple[int, str, bool]] = []
        rolls, fresh = len(self._dice.draws), False
        while not fresh and len(history) < self.objective.longest_playout:
            history.append((seat, move, not self.hidden or rules.is_public(state, move)))
            before, state = state, rules.play(state, move)
            self.simulated_plies += 1
            if values := self._deal_values(before, move, state):
                return values, edges
            if not (moves := rules.moves(state)):
                return self.objective.playout_values(state), edges
            seat = rules.turn(state)
            seen = tuple(made if public or mover == seat else None for mover, made, public in history)
            # After a roll or a secret move, the moves alone do not tell what the seat knows.
            uncertain = len(self._dice.draws) > rolls or None in seen
            key = (seat, seen, _hashable(rules.observe(state, seat)) if uncertain else None)
            if fresh := key not in self._nodes:
                self._nodes[key] = {}
            else:
                move, edge = self._select(self._nodes[key], state, moves, self._luck)
                edges.append((seat, edge))
        return self._playout(state), edges

    def _select(
        self, node: dict[str, Edge], state: Any, moves: Sequence[str], random: Random
    ) -> tuple[str, Edge]:
        """UCB1, with each move's availability in place of its parent's visits."""
        start, spread = int(random.random() * len(moves)), self._range(self.rules.turn(state))
        moves = (*moves[start:], *moves[:start])
        weights = self._prior(state, moves) if self._prior else {}
        best, highest = moves[0], -inf
        for move in weights or moves:
            edge = node.setdefault(move, [0, 0, 0])
            edge[2] += 1
            if visits := edge[0]:
                bonus = (
                    EXPLORATION * sqrt(log(edge[2]) / visits) + PRIOR_WEIGHT * weights.get(move, 0) / visits
                )
                bound = edge[1] / visits + spread * bonus
            else:
                bound = inf
            if bound > highest:
                best, highest = move, bound
        return best, node[best]

    def _playout(self, state: Any) -> Sequence[float]:
        """With the author's evaluation, it stops once each seat has had a move."""
        rules, policy, luck, fraction = self.rules, self._policy, self._luck, self._luck.random
        has_deals = self.objective.deal_end is not None
        for ply in range(1, self.objective.longest_playout):
            moves = rules.moves(state)
            if not moves or (not ply % 32 and self.turn.expired()):
                break
            if self._evaluates and ply > len(rules.seats):
                return self.objective.estimates(state)
            move = policy(state, moves, luck) if policy else moves[int(fraction() * len(moves))]
            before, state = state, rules.play(state, move)
            self.simulated_plies += 1
            if has_deals and (values := self._deal_values(before, move, state)):
                return values
        return self.objective.playout_values(state)

    def _deal_values(self, state: Any, move: str, after: Any) -> Sequence[float] | None:
        """The values if `move` ends a deal. The author's evaluation is preferred, as other playouts end in it."""
        values = self.objective.deal_end(state, move, after) if self.objective.deal_end else None
        if values and self._evaluates and not self.rules.outcome(after):
            return self.objective.estimates(after)
        return values


def _hashable(state: Any) -> Hashable:
    try:
        return hash(state)
    except TypeError:
        return repr(state)


def immediate_endings(turn: Turn[Any], moves: Iterable[str]) -> Iterator[Finding]:
    """The moves that end the game with no roll."""
    objective, seat = objective_of(turn.rules), turn.rules.turn(turn.state)
    for move in moves:
        after = play_unless_rolled(turn.rules, turn.state, move)
        if after is not None and (outcome := turn.rules.outcome(after)):
            yield Finding(line=(move,), score=objective.score(objective.values(outcome)[seat]), proved=True)


def other_movers(turn: Turn[Any]) -> int:
    """How many other seats move at the same time."""
    return len(turn.rules.rules.movers(turn.state.state)) - 1 if isinstance(turn.rules, SealedMoves) else 0


def information_set_search(turn: Turn[Any], *, hidden: bool) -> Iterator[Decision]:
    search = Search(turn, hidden)
    endings = () if hidden else immediate_endings(turn, turn.rules.moves(turn.state))
    if win := next((ending for ending in endings if ending.score == 1), None):
        yield Decision(move=win.move, score=1, summary=search.objective.proof(1, 1))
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
    ranked = sorted(search.ranked(search.moves), key=lambda move: move != best)
    findings = [
        Finding(line=(move,), score=max(score / 100, score - search.shortfall(move, best))) for move in ranked
    ]
    findings.sort(key=lambda found: -found.score)
    yield decision_from(findings, summary=search.objective.trial_result(score), notes=[note])
