"""The free opponent against OpenSpiel's ISMCTS at Whist: `python -m tests.benchmarks.free_opponent.whist`.

Both get the same number of simulations, the same rules and the same sampler. Needs `open-spiel`.
"""

import runpy
from functools import partial
from pathlib import Path
from random import Random

import click
import numpy
import pyspiel
from open_spiel.python.algorithms import ismcts, mcts

from minigames import Budget, Decision
from minigames.search import think

from .matches import match

EXAMPLE = runpy.run_path(str(Path(__file__).parents[3] / "examples/whist/whist.py"))
ANY_CARD_GAME = pyspiel.load_game("kuhn_poker")
"""The bot asks its game only whether it is sequential, with imperfect information."""


class State:
    """As much of OpenSpiel's state as its search calls."""

    def __init__(self, rules, deal):
        self.rules, self.deal = rules, deal

    def clone(self):
        return State(self.rules, self.deal)

    def get_game(self):
        return ANY_CARD_GAME

    def current_player(self):
        return self.deal.turn

    def is_chance_node(self):
        return False

    def is_terminal(self):
        return self.rules.outcome(self.deal) is not None

    def legal_actions(self, player=None):
        return [self.rules.deck.order[card] for card in self.rules.moves(self.deal)]

    def apply_action(self, action):
        self.deal = self.rules.play(self.deal, self.rules.deck.cards[action])

    def information_state_string(self):
        return f"{sorted(self.deal.hands[self.deal.turn])} {self.deal.tricks} {self.deal.trick}"

    def returns(self):
        return [2.0 * payoff - 1 for payoff in self.rules.outcome(self.deal).payoffs]


def theirs(exploration, turn):
    rules, random, seeds = turn.rules, numpy.random.RandomState(turn.seed), Random(turn.seed)
    evaluator = mcts.RandomRolloutEvaluator(1, random)
    bot = ismcts.ISMCTSBot(ANY_CARD_GAME, evaluator, exploration, turn.budget.nodes, random_state=random)
    bot.set_resampler(lambda state, seat: State(rules, rules.sample(state.deal, seat, seeds.getrandbits(31))))
    yield Decision(move=rules.deck.cards[bot.step(State(rules, turn.state))])


@click.command(help=__doc__)
@click.option("--games", default=400)
@click.option("--simulations", default=200)
@click.option("--tricks", default=7)
@click.option("--exploration", default=2.0, help="OpenSpiel's uct_c, for returns from -1 to 1.")
@click.option("--jobs", default=2)
def main(games, simulations, tricks, exploration, jobs):
    rules, budget = EXAMPLE["Whist"](EXAMPLE["Options"](tricks=tricks)), Budget(nodes=simulations, seconds=60)
    match("whist", rules, (think, partial(theirs, exploration)), budget, games=games, jobs=jobs)


if __name__ == "__main__":
    main()
