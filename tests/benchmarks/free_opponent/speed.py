"""Simulations a second, beside OpenSpiel's Python MCTS: `python -m tests.benchmarks.free_opponent.speed`.

Needs `open-spiel`. Both search the same Python rules, the Connect Four example's, from the empty board.
"""

import runpy
import time
from pathlib import Path
from statistics import median

import numpy
import pyspiel
from open_spiel.python.algorithms import mcts

from minigames import Budget, Turn
from minigames.search import think

SIMULATIONS = 2000
EXAMPLE = runpy.run_path(str(Path(__file__).parents[3] / "examples/connect-four/connect_four.py"))
RULES, COLUMNS = EXAMPLE["ConnectFour"](), EXAMPLE["COLUMNS"]


class State:
    """As much of OpenSpiel's state as its search calls. A plain class spares it the cost of calling through C++."""

    def __init__(self, board):
        self.board = board

    def clone(self):
        return State(self.board)

    def current_player(self):
        return pyspiel.PlayerId.TERMINAL if self.is_terminal() else self.board.turn

    def is_chance_node(self):
        return False

    def is_terminal(self):
        return RULES.outcome(self.board) is not None

    def legal_actions(self, player=None):
        return [COLUMNS.index(move) for move in RULES.moves(self.board)]

    def apply_action(self, action):
        self.board = RULES.play(self.board, COLUMNS[action])

    def returns(self):
        return [2.0 * payoff - 1 for payoff in RULES.outcome(self.board).payoffs]


def ours(seed):
    turn = Turn(rules=RULES, state=RULES.start(0), seed=seed, budget=Budget(nodes=SIMULATIONS, seconds=60))
    *_, decision = think(turn)
    return decision.notes[0].data["simulations"]


def theirs(seed):
    random = numpy.random.RandomState(seed)
    evaluator = mcts.RandomRolloutEvaluator(1, random)
    bot = mcts.MCTSBot(pyspiel.load_game("connect_four"), 2, SIMULATIONS, evaluator, random_state=random)
    return bot.mcts_search(State(RULES.start(0))).explore_count


def rate(search, seed):
    began = time.process_time()
    return search(seed) / (time.process_time() - began)


if __name__ == "__main__":
    for name, search in (("minigames", ours), ("OpenSpiel's Python MCTS", theirs)):
        print(f"{name}: {median(rate(search, seed) for seed in range(5)):,.0f} simulations a second")
