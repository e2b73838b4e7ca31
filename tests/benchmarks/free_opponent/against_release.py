"""The free opponent against that of another checkout, at equal time.

python -m tests.benchmarks.free_opponent.against_release CHECKOUT [GAME]...
"""

import importlib.util
import sys
from pathlib import Path

import click

from minigames import Budget
from minigames._search import think

from .games import RULES
from .matches import match


def think_of(checkout):
    """The other checkout's searches, loaded beside ours, over our own `Rules` and `Decision`."""
    spec = importlib.util.spec_from_file_location(
        "minigames._other", checkout / "minigames/_search/__init__.py"
    )
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module.think


@click.command(help=__doc__)
@click.argument("checkout", type=click.Path(exists=True, path_type=Path))
@click.argument("names", nargs=-1, type=click.Choice(list(RULES)))
@click.option("--games", default=100)
@click.option("--seconds", default=0.1)
@click.option("--jobs", default=2)
@click.option("--first", default=0, help="The number of the first game, which decides the openings.")
def main(checkout, names, games, seconds, jobs, first):
    thinkers, budget = (think, think_of(checkout)), Budget(seconds=seconds)
    for name in names or list(RULES)[:3]:
        match(name, RULES[name](), thinkers, budget, games=games, jobs=jobs, opening_plies=2, first=first)


if __name__ == "__main__":
    main()
