"""The trained opponent: it plays and analyses with a model."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import sqrt
from random import Random
from typing import Any

import numpy as np
from attrs import evolve, frozen

from ..opponents.multipv import Finding, decision_from
from ..opponents.opponent import Budget, Decision, Note, Turn
from ..rules.dice import drawing_from, visible_draws
from ..rules.rules import Rules
from ..search.analysis.findings import UNPROVED_MARGIN
from ..search.analysis.work import Work, lines_to_search
from ..search.information_sets import other_movers
from ..search.knowledge import first_moves
from .game import LearnedGame, undisturbed
from .kernel.nodes import Node
from .kernel.search import Search
from .lookahead import Lookahead
from .model import SPREAD, Model

MOST_NODES = 1_500_000
"""It caps memory when the budget is long."""
MOVES_FOR_A_NODE = 5
"""So many untried moves take the memory of one node."""
FORCED_EXPANSIONS = 8
LARGEST_BATCH = 12
EXPLORATION, REDUCTION = 0.6, 0.1
SPREADS_EXPLORED, GREED, TEMPERATURE = 8.0, 0.5, 1.5
MOVES_TRIED, WORLDS = 5, 8
TRUST = 2.0


@frozen(kw_only=True)
class Handicap:
    """How a weaker level falls short."""

    overlooked_share: float = 0.0
    """The chance that a move, its own or a reply, goes unseen."""
    noise: float = 0.0
    """How far it misjudges a position, as a payoff."""


def think(turn: Turn[Any], model: Model, handicap: Handicap = Handicap()) -> Iterator[Decision]:
    """`Budget.nodes` counts the positions expanded. With it, the same seed gives the same answer."""
    game = _learned_game(turn.rules, model)
    game.random.seed(0 if turn.lines else turn.seed)
    is_forced = len(turn.rules.moves(turn.state)) == 1
    if is_forced and not turn.lines:
        turn = evolve(
            turn, budget=evolve(turn.budget, nodes=min(turn.budget.nodes or MOST_NODES, FORCED_EXPANSIONS))
        )
    turn = evolve(turn, among=tuple(dict.fromkeys(turn.among)), budget=evolve(turn.budget, depth=None))
    thinker = (_Secrets if game.design.method == "secrets" else _Tree)(turn, game, model, handicap)
    work = Work(turn)
    while True:
        with undisturbed():
            is_done = not thinker.go_on(work)
            while not is_done and not (turn.lines and work.report_is_due()):
                is_done = not thinker.go_on(work)
            decision = thinker.decision()
            # Free the tree now, or the collection that was put off would walk it before the answer is given.
            if is_done:
                del thinker
        if is_done and handicap.noise and not (turn.lines or decision.notes[0].data["proved"]):
            # Noise chooses the move, but the chances that the player is told must be the true ones.
            *_, decision = think(evolve(turn, among=(decision.move,), budget=Budget(nodes=1)), model)
        yield evolve(decision, summary="is the only move") if is_forced else decision
        if is_done:
            return


@lru_cache(maxsize=8)
def _learned_game(rules: Rules[Any], model: Model) -> LearnedGame:
    return LearnedGame(rules, model.network, Random())


def _decision(turn: Turn[Any], game: LearnedGame, findings: Sequence[Finding], positions: int) -> Decision:
    """The findings' scores are values. The first is the move to play, and no other is rated above it."""
    objective = game.objective
    rated: list[Finding] = []
    for found in findings[: turn.lines or 8]:
        payoff = objective.score(found.score)
        if not found.proved:
            payoff = min(max(payoff, UNPROVED_MARGIN), 1 - UNPROVED_MARGIN)
        rated.append(evolve(found, payoff=min(payoff, rated[0].payoff) if rated else payoff))
    best, *others = rated
    note = Note(
        label="trained",
        text=f"Judged {positions:,} positions by what it learned from playing itself.",
        score=best.payoff,
        line=best.line,
        decisive=True,
        data={"nodes": positions, "proved": best.proved},
    )
    summary = (
        objective.proof(best.payoff, len(best.line)) if best.proved else objective.expectation(best.payoff)
    )
    return decision_from(
        [best, *sorted(others, key=lambda found: -found.payoff)], summary=summary, notes=[note]
    )


class _Tree:
    def __init__(self, turn: Turn[Any], game: LearnedGame, model: Model, handicap: Handicap) -> None:
        self._turn, self._game, self._weights = turn, game, model.weights
        self._search = search = Search(game, game.random)
        search.overlooked_share, search.noise = handicap.overlooked_share, handicap.noise
        spread = max(float(model.weights[SPREAD][0]), 1e-4)
        if game.design.has_policy:
            search.exploration, search.reduction = EXPLORATION, REDUCTION
        else:
            search.exploration, search.temperature = SPREADS_EXPLORED * spread, TEMPERATURE * spread
            search.greed = GREED if game.design.dice == "none" else 1.0
            search.transpositions = {}
        self._draws = visible_draws(turn.rules, turn.state)
        self._root: Node | None = None
        self._nodes = 0

    def go_on(self, work: Work) -> bool:
        with drawing_from(self._game.fixed_dice):
            return self._run_batch(work)

    def _run_batch(self, work: Work) -> bool:
        """False once there is no more to do."""
        turn, search = self._turn, self._search
        if self._root is None:
            self._root = root = search.root(turn.state, self._draws, turn.among, not turn.among)
            self._game.answer(self._weights, search)
            search.look_at_endings(root)
        else:
            root, start = self._root, search.expansions
            batch = min(LARGEST_BATCH, 1 + root.visits // 8, work.limit - int(start))
            lines = self._open_lines(root)
            for first in lines or [None] * LARGEST_BATCH:
                if not search.simulate(root, first) or (
                    not lines and int(search.expansions - start) >= batch
                ):
                    break
            self._nodes += len(search.pending) + sum(map(len, search.listed)) // MOVES_FOR_A_NODE
            self._game.answer(self._weights, search)
        is_open = self._open_lines(root) if turn.lines else not root.is_proved
        return bool(is_open) and work.progress(search.expansions) < 1 and self._nodes < MOST_NODES

    def _open_lines(self, root: Node) -> Sequence[Node | None]:
        """In an analysis, the moves that get the next simulations, which are as many as it has lines."""
        if not self._turn.lines:
            return []
        unproved = [child for child in root.children if not child.is_proved]
        wins = sum(
            child.is_proved and child.value(root.seat) >= self._search.highest for child in root.children
        )
        reach = self._search.exploration * sqrt(root.visits)
        unproved.sort(key=lambda child: -child.value(root.seat) - reach * child.prior / int(1 + child.visits))
        return unproved[: max(0, lines_to_search(self._turn) - wins)]

    def decision(self) -> Decision:
        assert self._root
        root, turn, highest = self._root, self._turn, self._search.highest
        judged = [child for child in root.children if child.is_judged]
        if turn.lines and judged:
            judged.sort(key=lambda child: (not child.is_proved, -child.visits))
            proved = sum(child.is_proved for child in judged)
            moves = sorted(
                judged[: proved + lines_to_search(turn)],
                key=lambda child: child.rank(root.seat),
                reverse=True,
            )
        else:
            best = root.best(highest)
            moves = [
                best,
                *sorted((c for c in judged if c is not best), key=lambda child: -child.value(root.seat)),
            ]
        findings = [self._finding(child, root.seat) for child in moves[: turn.lines or 8]]
        return _decision(turn, self._game, findings, self._search.expansions)

    def _finding(self, first: Node, seat: int) -> Finding:
        line, node = [first.move], first
        while node.children and not node.is_roll and (node.is_proved or node.visits > 2):
            line.append((node := node.best(self._search.highest)).move)
        # A proof is worth nothing if a reply may have been overlooked.
        is_proved = first.is_proved and (first.is_leaf or not self._search.overlooked_share)
        return Finding(line=tuple(line), score=first.value(seat), proved=is_proved, depth=len(line))


class _Secrets:
    def __init__(self, turn: Turn[Any], game: LearnedGame, model: Model, handicap: Handicap) -> None:
        self._turn, self._game, self._handicap = turn, game, handicap
        self._lookahead = Lookahead(game, model.weights, turn.state)
        moves = first_moves(turn)
        self._moves = [move for move in moves if game.random.random() >= handicap.overlooked_share]
        self._moves = self._moves or [game.random.choice(moves)]
        self._logits = np.zeros(0)
        self._value = 0.0
        self._trials: list[Any] = []

    def go_on(self, work: Work) -> bool:
        turn = self._turn
        if not len(self._logits):
            self._begin()
        else:
            worlds = min(WORLDS, 1 + (work.limit - self._lookahead.positions) / (4 * len(self._moves)))
            self._trials.append(self._lookahead.trials(self._moves, int(worlds)))
        return (len(self._moves) > 1 or bool(turn.lines)) and work.progress(self._lookahead.positions) < 1

    def _begin(self) -> None:
        """Moves that are made at once are drawn by the policy, so that they cannot be predicted."""
        turn, random = self._turn, self._game.random
        self._value, probabilities = self._lookahead.policy(self._moves)
        logits = np.log(probabilities)
        is_mixed = other_movers(turn) and not turn.lines
        if is_mixed:
            logits -= np.log([random.expovariate(1) + 1e-12 for _ in logits])
        if noise := self._handicap.noise:
            logits += [random.gauss(0, 20 * noise) for _ in logits]
        order = np.argsort(-logits, kind="stable")[
            : 1 if is_mixed else max(MOVES_TRIED, lines_to_search(turn))
        ]
        self._moves, self._logits = [self._moves[index] for index in order], logits[order]

    def decision(self) -> Decision:
        unit = self._game.design.unit
        if self._trials:
            trials = np.concatenate(self._trials)
            values, worlds = trials.mean(axis=0), len(trials)
        else:
            values, worlds = np.full(len(self._moves), self._value), 0
        merits = self._logits + TRUST * sqrt(worlds) * values / unit
        order = np.argsort(-merits, kind="stable")
        if (
            worlds > 1
        ):  # a move's shortfall counts only beyond two standard errors, so that noise is no mistake
            errors = (trials - trials[:, order[:1]]).std(axis=0) / sqrt(worlds - 1)
            values = np.minimum(values + 2 * errors, values[order[0]])
        findings = [Finding(line=(self._moves[index],), score=float(values[index])) for index in order]
        return _decision(self._turn, self._game, findings, self._lookahead.positions)
