"""The free opponent: it plays and analyses any game from the rules alone, with the search that suits it."""

from collections.abc import Iterator
from contextlib import suppress
from time import monotonic
from typing import Any

from attrs import evolve

from ..game import can_sample
from ..opponents.opponent import Budget, Decision, Turn
from ..rules.dice import NoDice, Rolled, drawing_from, visible_draws
from ..rules.rules import defines
from ..rules.simultaneous import SealedMoves
from .alphabeta import alpha_beta
from .analysis.alphabeta import AlphaBetaAnalysis
from .analysis.expectimax import expectimax_analysis
from .analysis.information_sets import information_set_analysis
from .analysis.mcts import tree_analysis
from .analysis.work import preliminary_turn
from .expectimax import Evaluation, expectimax
from .fitted_evaluation import FOR_DICE, fitted_evaluation
from .information_sets import information_set_search
from .mcts import tree_search
from .objective import objective_of

PREPARING_SECONDS = 10
FORCED_NODES = 12
"""The only move is still searched for a moment, to give it a score."""


def prepare(turn: Turn[Any]) -> None:
    """Study the rules off the clock, so that no move depends on how long that takes."""
    if objective_of(turn.rules).has_open_dice and not (turn.lines or isinstance(turn.rules, SealedMoves)):
        _dice_evaluation(evolve(turn, budget=Budget(seconds=PREPARING_SECONDS), started=monotonic()))


def think(turn: Turn[Any]) -> Iterator[Decision]:
    forced = len(turn.rules.moves(turn.state)) == 1
    if turn.lines:
        turn = evolve(turn, seed=0, among=tuple(dict.fromkeys(turn.among)))
    elif forced:
        turn = evolve(turn, budget=Budget(seconds=turn.budget.seconds, depth=1, nodes=FORCED_NODES))
    for decision in _search(turn):
        yield evolve(decision, summary="is the only move") if forced else decision


def _search(turn: Turn[Any]) -> Iterator[Decision]:
    rules = turn.rules
    by_playouts = information_set_analysis if turn.lines else information_set_search
    if isinstance(rules, SealedMoves) or can_sample(rules):
        yield from by_playouts(turn, hidden=True)
        return
    with suppress(Rolled):
        yield from _without_dice(turn)
        return
    if glance := preliminary_turn(turn):
        yield from by_playouts(glance, hidden=False)
    evaluation = _dice_evaluation(turn)
    by_odds = expectimax_analysis if turn.lines else expectimax
    yield from by_odds(turn, evaluation) if evaluation else by_playouts(turn, hidden=False)


def _dice_evaluation(turn: Turn[Any]) -> Evaluation | None:
    objective = objective_of(turn.rules)
    if defines(turn.rules, "evaluate"):
        return objective.estimates
    return None if objective.is_unbounded else fitted_evaluation(turn, FOR_DICE)


def _without_dice(turn: Turn[Any]) -> Iterator[Decision]:
    """Raises Rolled as soon as the search meets chance."""
    dice = NoDice(visible_draws(turn.rules, turn.state))
    if defines(turn.rules, "evaluate"):
        decisions = AlphaBetaAnalysis(turn).decisions() if turn.lines else alpha_beta(turn)
    else:
        decisions = tree_analysis(turn) if turn.lines else tree_search(turn)
    while True:
        with drawing_from(dice):
            decision = next(decisions, None)
        if decision is None:
            return
        yield decision
