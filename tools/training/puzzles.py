"""Make a pack of puzzles for a game with levels of its own, in the way that `minigames train` does for others.

The same seed gives the same pack.
"""

import json
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import count, islice
from pathlib import Path

import click

from minigames import Chance
from minigames_host.authoring.training.puzzles import Maker

from .selfplay import new_game, play_out, registry

BATCH = 16


def puzzles_of_game(game, options, players, referee, proved, first_ply, files, seed):
    match, chance = new_game(game, options, seed, files), Chance(seed, 1)
    names = [chance.choice(players)] * len(match.rules.seats)
    play_out(match, names, files, first_ply)
    opponents = [registry(files).opponent(match.installed, name)[0] for name in names]
    installed = match.installed
    judge = registry(files).opponent(installed, referee)[0] if referee else None
    return list(Maker(installed.scale, installed.coach, judge, proved).puzzles(match, opponents))


def distinct_puzzles(search, seeds, pool):
    seen = set()
    while batch := list(islice(seeds, BATCH)):
        for puzzles in pool.map(search, batch):
            for puzzle in puzzles:
                if (key := frozenset(puzzle["moves"])) not in seen:
                    seen.add(key)
                    yield puzzle


@click.command(help=__doc__)
@click.argument("game")
@click.argument("pack", type=click.File("w", encoding="utf-8"))
@click.argument("players", nargs=-1, required=True)
@click.option("--puzzles", default=420, show_default=True)
@click.option("--referee", help="Another opponent, such as an outside engine, that must agree.")
@click.option("--proved", is_flag=True, help="Keep only solutions that the search proves to win.")
@click.option("--first-ply", default=8, show_default=True, help="Where in each game to start looking.")
@click.option("--seed", default=1, show_default=True)
@click.option("--jobs", default=1, show_default=True)
@click.option("--plugin", "files", multiple=True, type=click.Path(exists=True, path_type=Path))
def main(game, pack, players, puzzles, referee, proved, first_ply, seed, jobs, files):
    options = dict(registry(files).game(game).preset_options())
    search = partial(puzzles_of_game, game, options, players, referee, proved, first_ply, files)
    with ProcessPoolExecutor(jobs) as pool:
        for puzzle in islice(distinct_puzzles(search, count(seed), pool), puzzles):
            print(json.dumps(puzzle, separators=(",", ":")), file=pack, flush=True)
        pool.shutdown(cancel_futures=True)


if __name__ == "__main__":
    main()
