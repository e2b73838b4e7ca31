"""The free opponent: it plays any game of open information from the rules alone."""

from collections.abc import Iterator
from typing import Any

from attrs import evolve

from .._opponents import Budget, Decision, Turn
from .._rules import Rules
from .alphabeta import alpha_beta
from .mcts import tree_search


def think(turn: Turn[Any]) -> Iterator[Decision]:
    evaluates = type(turn.rules).evaluate is not Rules.evaluate
    forced = len(turn.rules.moves(turn.state)) == 1
    if forced:  # it is still searched a little, for its score
        turn = evolve(turn, budget=Budget(seconds=turn.budget.seconds, depth=2, nodes=100))
    for decision in alpha_beta(turn) if evaluates else tree_search(turn):
        yield evolve(decision, summary="is the only move") if forced else decision
