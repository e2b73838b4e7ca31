"""A level of the free opponent against "hold at 20" at Pig to 100: `python -m tests.benchmarks.free_opponent.pig`."""

import runpy
from pathlib import Path

import click

from minigames import FREE_LEVELS, Decision

from .matches import match

EXAMPLE = runpy.run_path(str(Path(__file__).parents[3] / "examples/pig/pig.py"))
LEVELS = {level.id: level.opponent for level in FREE_LEVELS}


def hold_at_20(turn):
    table = turn.state
    enough = table.at_stake >= 20 or table.scores[table.to_move] + table.at_stake >= 100
    yield Decision(move="hold" if enough else "roll")


@click.command(help=__doc__)
@click.argument("levels", nargs=-1, type=click.Choice(list(LEVELS)))
@click.option("--games", default=1000)
@click.option("--jobs", default=2)
def main(levels, games, jobs):
    for level in levels or ["master"]:
        opponent, rules = LEVELS[level], EXAMPLE["Pig"](EXAMPLE["Options"]())
        match(level, rules, (opponent.think, hold_at_20), opponent.budget, games=games, jobs=jobs)


if __name__ == "__main__":
    main()
