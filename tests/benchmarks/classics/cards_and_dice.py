"""Backgammon, Hearts and 2048: their agreement with OpenSpiel, and the speed of random play.

Run `python -m tests.benchmarks.classics.cards_and_dice`. It needs `open-spiel`.
"""

from random import Random
from time import process_time

import click

from minigames.options import configure
from minigames_classics import GAMES
from tests.plugins.classics.openspiel_cards_and_dice import REFEREES

OPTIONS = {"backgammon": {"cube": False}, "hearts": {"target": 1}}


def speed(rules, seconds):
    """Games and moves in each second of CPU time."""
    random, games, plies, start = Random(0), 0, 0, process_time()
    while (spent := process_time() - start) < seconds:
        state, games = rules.start(games), games + 1
        while moves := rules.moves(state):
            state, plies = rules.play(state, random.choice(moves)), plies + 1
    return games / spent, plies / spent


@click.command(help=__doc__)
@click.option("--games", default=200)
@click.option("--seconds", default=3.0)
def main(games, seconds):
    for game in GAMES.values():
        if referee := REFEREES.get(game.id):
            positions = sum(map(referee, range(games)))
            playouts, moves = speed(configure(game, OPTIONS.get(game.id, {}))[0], seconds)
            print(f"{game.id}: {games} games agree, in {positions:,} positions;", end=" ")
            print(f"{playouts:,.0f} playouts and {moves:,.0f} moves a second")


if __name__ == "__main__":
    main()
