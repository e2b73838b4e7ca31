"""What a fitted evaluation gains over whole playouts: `python -m tests.benchmarks.free_opponent.features`."""

from functools import partial

import click
from attrs import evolve

from minigames import Budget, Rules, Turn
from minigames.search import prepare, think
from minigames.search.information_sets import information_set_search
from minigames.search.mcts import Tree
from minigames_classics.backgammon import BAR, Backgammon, Options
from minigames_classics.checkers import Checkers

from .matches import match


class CheckersWithoutEvaluation(Checkers):
    evaluate = Rules.evaluate


class BackgammonWithFeatures(Backgammon):
    """It has no gammons, since no evaluation is fitted where stakes vary."""

    def outcome(self, state):
        return (outcome := super().outcome(state)) and evolve(outcome, stake=1)

    def features(self, state, seat):
        own = state.sides[seat != state.player]
        points = list(own)[1:BAR]
        return [own.distance(), points.count(1), sum(count > 1 for count in points[:7]), own[BAR]]


def fitted_tree(turn):
    return Tree(turn).search(turn)


def unfitted_tree(turn):
    """A search with a limit on its simulations fits nothing."""
    return fitted_tree(evolve(turn, budget=evolve(turn.budget, nodes=10**9)))


MATCHES = {
    "checkers": (CheckersWithoutEvaluation(), (fitted_tree, unfitted_tree)),
    "backgammon": (
        BackgammonWithFeatures(Options(cube=False)),
        (think, partial(information_set_search, hidden=False)),
    ),
}


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(list(MATCHES)))
@click.option("--seconds", default=0.02)
@click.option("--games", default=20)
@click.option("--jobs", default=1)
def main(names, seconds, games, jobs):
    for name in names or MATCHES:
        rules, thinkers = MATCHES[name]
        turn = Turn(rules=rules, state=rules.start(0), budget=Budget(seconds=1))
        prepare(turn)
        list(thinkers[0](turn))  # so that the fit is ready before the first game
        match(name, rules, thinkers, Budget(seconds=seconds), games=games, jobs=jobs)


if __name__ == "__main__":
    main()
