"""What an author may tell the searches about moves: a prior, and a playout policy."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from ..opponents.opponent import Turn
from ..rules.rules import Rules, defines

Policy = Callable[[Any, Sequence[str], Random], str]
Prior = Callable[[Any, Sequence[str]], dict[str, float]]
"""The moves that are worth searching, best first, each with its weight as a share of the best one's."""


def move_prior(rules: Rules[Any]) -> Prior | None:
    def prior(state: Any, moves: Sequence[str]) -> dict[str, float]:
        weights = rules.prior(state, moves)
        if len(weights) != len(moves) or min(weights) < 0:
            raise ValueError(f"prior() must give a weight of 0 or more to each of the {len(moves)} moves")
        if not (most := max(weights)):
            return dict.fromkeys(moves, 1.0)
        ranked = sorted(zip(moves, weights, strict=True), key=lambda pair: -pair[1])
        return {move: weight / most for move, weight in ranked if weight}

    return prior if defines(rules, "prior") else None


def candidate_moves(rules: Rules[Any]) -> Callable[[Any], Sequence[str]]:
    """A function that lists the moves worth searching, in the order of the prior."""
    prior = move_prior(rules)

    def candidates(state: Any) -> Sequence[str]:
        moves = rules.moves(state)
        return list(prior(state, moves)) if prior and moves else moves

    return candidates if prior else rules.moves


def first_moves(turn: Turn[Any]) -> Sequence[str]:
    """The moves to choose from. An analysis may name any, even one that the prior rules out."""
    return turn.among or candidate_moves(turn.rules)(turn.state)


def playout_policy(rules: Rules[Any]) -> Policy | None:
    """The author's own, or else a draw by the author's prior."""

    def own(state: Any, moves: Sequence[str], random: Random) -> str:
        move = rules.playout_move(state, moves, random)
        if move not in moves:
            raise ValueError(f"playout_move() returned {move!r}, which is not a legal move")
        return move

    if defines(rules, "playout_move"):
        return own
    if (prior := move_prior(rules)) is None:
        return None

    def by_prior(state: Any, moves: Sequence[str], random: Random) -> str:
        weights = prior(state, moves)
        return random.choices(list(weights), list(weights.values()))[0]

    return by_prior
