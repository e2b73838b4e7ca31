"""A plugin that seats OpenSpiel's C++ MCTS bot as the Morris opponent `openspiel`.

It needs `open-spiel` on the import path:

    minigames --plugin tests/benchmarks/morris/openspiel.py arena morris grandmaster:0.5 openspiel
"""

from minigames import Budget, Decision, Opponent, hookimpl
from minigames_morris.rules.geometry import INDEX, POINTS
from minigames_morris.rules.notation import Move

SIMULATIONS = 10_000
# As in OpenSpiel's own MCTS example.
EXPLORATION, ROLLOUTS, SOLVE = 2, 1, True
MEMORY_MB = 1000


def actions(move):
    """OpenSpiel numbers the points as POINTS does, and makes a capture an action of its own."""
    source, target, taken = Move.of(move)
    journey = INDEX[target] + (len(POINTS) * (1 + INDEX[source]) if source else 0)
    return [journey, INDEX[taken]] if taken else [journey]


def think(turn):
    import pyspiel

    game = pyspiel.load_game("nine_mens_morris")
    state = game.new_initial_state()
    for move in turn.history:
        for action in actions(move):
            state.apply_action(action)
    if state.is_terminal():
        raise RuntimeError("OpenSpiel stops at 200 plies: count this game as a draw")

    seed = turn.seed % 2**31
    evaluator = pyspiel.RandomRolloutEvaluator(ROLLOUTS, seed)
    bot = pyspiel.MCTSBot(game, evaluator, EXPLORATION, SIMULATIONS, MEMORY_MB, SOLVE, seed, False)
    moves = {tuple(actions(move)): move for move in turn.rules.moves(turn.state)}
    chosen = (bot.step(state),)
    if chosen not in moves:
        state.apply_action(chosen[0])
        chosen += (bot.step(state),)
    yield Decision(move=moves[chosen])


@hookimpl
def minigames_opponents(game, settings):
    # The seconds are never reached: the bot always runs all of its simulations.
    return [Opponent(id="openspiel", think=think, budget=Budget(seconds=120))] if game.id == "morris" else []
