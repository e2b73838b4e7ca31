"""GNU Backgammon's judgement of the choices in a game for money."""

import re
import subprocess
from typing import NamedTuple

from minigames_classics.backgammon import BAR

SETUP = """\
set automatic roll off
set automatic game off
set player 0 human
set player 1 human
set jacoby off
set beavers 0
set evaluation chequerplay evaluation plies {plies}
set evaluation movefilter 2 0 0 8 0.3
new game
"""
MOVE = re.compile(r"\d+\. Cubeful \d-ply +(.+?) +Eq\.: +(\S+).*\n +(\S+)")
CUBE = re.compile(r"\d\. (No (?:re)?double|(?:Red|D)ouble, take|(?:Red|D)ouble, pass) +(\S+)")


class Loss(NamedTuple):
    equity: float
    """With the cube, in points for each unit of its value."""
    chances: float = 0.0
    """In points in 100 of the chance to win, whatever the stake."""


def losses(program, rules, states, plies=2):
    """For each state, what each of its moves loses."""
    script = SETUP.format(plies=plies) + "".join(map(_question, states))
    report = subprocess.run(
        [program, "-t", "-q", "-r"], input=script, capture_output=True, text=True, check=True
    ).stdout
    answers = report.split("The cube has been set to")[1:]
    return [
        _checker_losses(rules, state, answer) if state.dice.faces else _cube_losses(state, answer)
        for state, answer in zip(states, answers, strict=True)
    ]


def _question(state):
    """The side on roll is always GNU Backgammon's player 1."""
    mine, theirs = state.sides
    board = [mine[BAR], *(mine[point] - theirs[25 - point] for point in range(1, 25)), theirs[BAR]]
    owner = "centre" if state.owner is None else f"owner {int(state.owner == state.player)}"
    dice = "set dice {} {}\n".format(*state.dice.faces) if state.dice.faces else ""
    position = " ".join(map(str, board))
    return f"set turn 1\nset board simple {position}\nset cube value 2\nset cube {owner}\n{dice}hint 3000\n"


def _checker_losses(rules, state, answer):
    judged = {
        rules.parse(state, move): (float(equity), float(wins)) for move, equity, wins in MOVE.findall(answer)
    }
    assert judged.keys() == set(rules.moves(state)), answer
    # The list begins with the moves that were searched most deeply, best first.
    best = next(iter(judged.values()))[0]
    safest = max(wins for _, wins in list(judged.values())[:8])
    return {
        move: Loss(abs(best - equity), 100 * (safest - min(safest, wins)))
        for move, (equity, wins) in judged.items()
    }


def _cube_losses(state, answer):
    equities = {
        action.split()[-1].removeprefix("re"): float(equity) for action, equity in CUBE.findall(answer)
    }
    take, drop = equities["take"], equities["pass"]
    if state.is_doubled:
        choices = {"take": -take, "drop": -drop}
    else:
        choices = {"roll": equities["double"], "double": min(take, drop)}
    return {move: Loss(max(choices.values()) - equity) for move, equity in choices.items()}
