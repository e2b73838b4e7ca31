"""The free opponent: it plays any game from the rules alone, with the search that suits it."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from attrs import evolve

from .._dice import NoDice, Rolled, drawing_from, visible_draws
from .._game import can_sample
from .._opponents import Budget, Decision, Turn
from .._rules import defines
from .._simultaneous import SealedMoves
from .alphabeta import alpha_beta
from .expectimax import authors_evaluation, expectimax
from .fitted_evaluation import FOR_DICE, fitted_evaluation
from .information_sets import information_set_search
from .mcts import tree_search


def think(turn: Turn[Any]) -> Iterator[Decision]:
    forced = len(turn.rules.moves(turn.state)) == 1
    if forced:  # it is still searched a little, for its score
        turn = evolve(turn, budget=Budget(seconds=turn.budget.seconds, depth=2, nodes=100))
    for decision in _search(turn):
        yield evolve(decision, summary="is the only move") if forced else decision


def _search(turn: Turn[Any]) -> Iterator[Decision]:
    rules = turn.rules
    if isinstance(rules, SealedMoves) or can_sample(rules):
        yield from information_set_search(turn, hidden=True)
        return
    with suppress(Rolled):
        yield from _without_dice(turn)
        return
    evaluation = (
        authors_evaluation(rules) if defines(rules, "evaluate") else fitted_evaluation(turn, FOR_DICE)
    )
    yield from expectimax(turn, evaluation) if evaluation else information_set_search(turn, hidden=False)


def _without_dice(turn: Turn[Any]) -> Iterator[Decision]:
    """Raises Rolled as soon as the search meets chance."""
    dice = NoDice(visible_draws(turn.rules, turn.state))
    decisions = alpha_beta(turn) if defines(turn.rules, "evaluate") else tree_search(turn)
    while True:
        with drawing_from(dice):
            decision = next(decisions, None)
        if decision is None:
            return
        yield decision
