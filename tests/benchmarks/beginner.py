"""A plugin that adds the scripted beginner to every game that has a `greed.py` among the benchmarks."""

import runpy
from functools import partial
from pathlib import Path

from minigames import Budget, Chance, Decision, Opponent, hookimpl

GREEDY_SHARE = 0.75


def greed_file(game):
    return Path(__file__).parent / game.replace("-", "_") / "greed.py"


def think(greed, turn):
    """Take a win, stop an immediate loss, and otherwise be greedy three times in four."""
    rules, state, chance = turn.rules, turn.state, Chance(turn.seed)
    seat = rules.turn(state)
    after = {move: rules.play(state, move) for move in chance.shuffled(rules.moves(state))}
    refutations = set()

    def pays(position, payoff):
        outcome = rules.outcome(position)
        return outcome is not None and outcome.payoffs[seat] == payoff

    def loses(position):
        for reply in sorted(rules.moves(position), key=lambda reply: reply not in refutations):
            if pays(rules.play(position, reply), 0):
                refutations.add(reply)
                return True
        return pays(position, 0)

    moves = list(after)
    if chance.fraction() < GREEDY_SHARE:
        moves.sort(key=lambda move: -greed(rules, state, move))
    win = next((move for move in moves if pays(after[move], 1)), None)
    yield Decision(move=win or next((move for move in moves if not loses(after[move])), moves[0]))


@hookimpl
def minigames_opponents(game):
    if greed_file(game.id).exists():
        greed = runpy.run_path(str(greed_file(game.id)))["greed"]
        return [Opponent(id="beginner", think=partial(think, greed), budget=Budget(seconds=30))]
    return []
