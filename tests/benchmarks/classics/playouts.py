"""Random playouts through `Rules`, beside OpenSpiel's C++ search: `python -m tests.benchmarks.classics.playouts`.

Both start from the opening, and are timed in CPU seconds, in alternating rounds. A playout runs to the game's outcome.
"""

from random import Random
from statistics import median
from time import process_time

import pyspiel

from minigames.options import configure
from minigames_classics import GAMES

PEERS = {"go": "go(board_size=9)", "hex": "hex(board_size=11)", "reversi": "othello", "checkers": "checkers"}
ROUNDS, SECONDS, SIMULATIONS = 5, 0.4, 2000


def playouts(rules, seed):
    """Playouts a second, and their mean plies."""
    random, count, plies, started = Random(seed).random, 0, 0, process_time()
    while process_time() - started < SECONDS:
        state = rules.start(0)
        while moves := rules.moves(state):
            state = rules.play(state, moves[int(random() * len(moves))])
            plies += 1
        assert rules.outcome(state)
        count += 1
    return count / (process_time() - started), plies / count


def simulations(game, seed):
    bot = pyspiel.MCTSBot(
        game, pyspiel.RandomRolloutEvaluator(1, seed), 2, SIMULATIONS, 1000, False, seed, False
    )
    started = process_time()
    bot.step(game.new_initial_state())
    return SIMULATIONS / (process_time() - started)


if __name__ == "__main__":
    for name, peer in PEERS.items():
        rules, game = configure(GAMES[name], {})[0], pyspiel.load_game(peer)
        rounds = [(*playouts(rules, seed), simulations(game, seed)) for seed in range(ROUNDS)]
        ours, plies, theirs = map(median, zip(*rounds, strict=True))
        print(
            f"{name}: {ours:,.0f} a second, of {plies:.0f} plies; OpenSpiel {theirs:,.0f}; ratio {ours / theirs:.2f}"
        )
