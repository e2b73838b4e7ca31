"""The free opponent: it plays any game of open information from the rules alone."""

from collections.abc import Iterator
from typing import Any

from ..opponents import Decision, Turn
from ..rules import Rules
from .alphabeta import alpha_beta
from .mcts import tree_search


def think(turn: Turn[Any]) -> Iterator[Decision]:
    evaluates = type(turn.rules).evaluate is not Rules.evaluate
    return alpha_beta(turn) if evaluates else tree_search(turn)
