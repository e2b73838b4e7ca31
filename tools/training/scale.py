"""Measure where some settings stand on a game's rating scale.

Each of PLAYERS, which are ratings or levels from the weakest, plays the next. The ratings that fit the results are
printed, with the first fixed. Write them into the game's `levels.py` and `ai/settings.py`, and measure again.
"""

import math
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import pairwise
from pathlib import Path

import click

from minigames_host.authoring.training.selfplay import play_at_random

from .selfplay import new_game, play_out, registry

OPENING_PLIES = 2


def score(game, options, files, weaker, stronger, number):
    """What `stronger` scores in one game. Each opening is played with both colours."""
    match, seat = new_game(game, options, number // 2, files), number % 2
    play_at_random(match, OPENING_PLIES)
    payoffs = play_out(match, (weaker, stronger) if seat else (stronger, weaker), files).outcome.payoffs
    return (1 + payoffs[seat] - payoffs[1 - seat]) / 2


def rating_gap(points, games):
    """Half a game is added to each side, so that a clean sweep gives a number."""
    return 400 * math.log10((points + 0.5) / (games - points + 0.5))


@click.command(help=__doc__)
@click.argument("game")
@click.argument("players", nargs=-1, required=True)
@click.option("--preset")
@click.option("--games", default=200, show_default=True)
@click.option("--seed", default=1000, show_default=True)
@click.option("--jobs", default=1, show_default=True)
@click.option("--plugin", "files", multiple=True, type=click.Path(exists=True, path_type=Path))
def main(game, players, preset, games, seed, jobs, files):
    installed = registry(files).game(game)
    options = dict(installed.preset_options(preset))
    rating = installed.under(options).scale.rating_of(players[0]) or 0
    numbers = range(seed * 1_000_000, seed * 1_000_000 + games)
    with ProcessPoolExecutor(jobs) as pool:
        for weaker, stronger in pairwise(players):
            points = sum(pool.map(partial(score, game, options, files, weaker, stronger), numbers))
            rating += rating_gap(points, games)
            print(
                f"{stronger} scores {points / games:.1%} against {weaker}, and stands at {rating:.0f}",
                flush=True,
            )


if __name__ == "__main__":
    main()
