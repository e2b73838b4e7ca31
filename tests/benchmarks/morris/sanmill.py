"""A plugin that seats the Sanmill engine at $SANMILL as the Morris opponent `sanmill`, at full strength.

    minigames --plugin tests/benchmarks/morris/sanmill.py arena morris grandmaster:1 sanmill

Sanmill counts a capture as a move of its own, so it has a second for closing a mill and another for the capture.
"""

import os
import subprocess
from functools import cache

from minigames import Budget, Decision, Opponent, hookimpl

OPTIONS = {"SkillLevel": 30, "DrawOnHumanExperience": "false", "MoveTime": 1}


@cache
def engine():
    """It ends when this process does, and so closes its input."""
    process = subprocess.Popen(
        [os.environ["SANMILL"]], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    )
    for name, value in OPTIONS.items():
        print(f"setoption name {name} value {value}", file=process.stdin)
    return process


def best_move(moves):
    steps = " ".join(moves).replace("x", " x")
    print(f"position startpos moves {steps}\ngo", file=engine().stdin, flush=True)
    return next(line for line in engine().stdout if "bestmove" in line).split()[-1]


def think(turn):
    move = best_move(turn.history)
    if move not in turn.rules.moves(turn.state):
        move += best_move([*turn.history, move])
    yield Decision(move=move)


@hookimpl
def minigames_opponents(game):
    return [Opponent(id="sanmill", think=think, budget=Budget(seconds=30))] if game.id == "morris" else []
