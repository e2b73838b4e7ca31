"""A puzzle's rating, as a weighted sum of what makes a solution hard for people to see."""

from itertools import pairwise
from math import log2

import chess

from ...rules.position import kind_at
from ..coach.material import best_exchange, exchange
from .solution import Solution, Step
from .themes import themes

EASIEST, HARDEST = 600, 2800
GRADED_THEMES = (
    "fork",
    "discovered attack",
    "pin",
    "sacrifice",
    "hanging piece",
    "trapped piece",
    "deflection",
    "defensive move",
    "back rank mate",
)
WEIGHTS = {
    "base": 472,
    "length": 429,
    "mate": -125,
    "long mate": -105,
    "first move checks": 42,
    "first move captures": -39,
    "first move offers material": 83,
    "first move is a knight's": -32,
    "moves that force nothing": 198,
    "backward moves": -20,
    "pieces used": 39,
    "defences": 44,
    "forcing moves to choose from": 173,
    "another capture tempts": 116,
    "starts in check": 187,
    "points won": -22,
    "points taken last": -11,
    "fork": -47,
    "discovered attack": -16,
    "pin": 115,
    "sacrifice": 149,
    "hanging piece": 30,
    "trapped piece": -8,
    "deflection": -18,
    "defensive move": -6,
    "back rank mate": -184,
}
"""Fitted by `tools.training.chess.grades` to ratings from lichess.org's puzzle database, which is CC0."""


def grade(solution: Solution) -> int:
    rating = sum(WEIGHTS[name] * value for name, value in features(solution).items())
    return round(min(max(round(rating), EASIEST), HARDEST), -1)


def features(solution: Solution) -> dict[str, float]:
    steps, first, last = solution.steps, solution.steps[0], solution.steps[-1]
    found, mates = {theme.name for theme in themes(solution)}, solution.end.is_checkmate()
    start = solution.start
    forcing = sum(start.is_capture(move) or start.gives_check(move) for move in start.legal_moves)
    return {
        "base": 1,
        "length": log2(len(steps)),
        "mate": mates,
        "long mate": mates * log2(len(steps)),
        "first move checks": first.after.is_check(),
        "first move captures": first.is_capture,
        "first move offers material": exchange(start, first.move) < 0,
        "first move is a knight's": kind_at(start, first.move.from_square) == chess.KNIGHT,
        "moves that force nothing": min(2, sum(not step.is_forcing for step in steps)),
        "backward moves": min(2, sum(map(_is_backward, steps))),
        "pieces used": min(
            3, 1 + sum(one.target != later.move.from_square for one, later in pairwise(steps))
        ),
        "defences": log2(1 + first.after.legal_moves.count()),
        "forcing moves to choose from": log2(1 + forcing),
        "another capture tempts": best_exchange(start, chess.BB_ALL & ~chess.BB_SQUARES[first.target])[0] > 0,
        "starts in check": start.is_check(),
        "points won": 0 if mates else min(9, max(0, solution.gained(solution.end))),
        "points taken last": 0 if mates else last.taken,
    } | {name: name in found for name in GRADED_THEMES}


def _is_backward(step: Step) -> bool:
    rise = chess.square_rank(step.target) - chess.square_rank(step.move.from_square)
    return rise < 0 if step.before.turn == chess.WHITE else rise > 0
