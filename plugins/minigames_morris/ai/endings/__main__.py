"""The process that solves the endings."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click
from tqdm import tqdm

from minigames import structure

from ...rules.options import Options
from ...rules.rules import Morris
from ...rules.variants import VARIANTS
from ..bridge import rule_set
from ..kernel.board import RuleSet
from ..kernel.retrograde import solve
from .files import ENDINGS, Ending, TableFiles, positions_in, reachable

NICENESS = 5


def solve_missing(
    files: TableFiles, rules: RuleSet, endings: list[Ending], show: Callable[[int], object]
) -> None:
    """`show` is given the percentage that is done. Each ending is saved as soon as it is solved."""
    done, total = 0, sum(map(positions_in, endings))

    def report(share: float) -> None:
        percent = int(100 * (done + share * size) / total)
        files.report(percent)
        show(percent)

    for ending in endings:
        size = positions_in(ending)
        if not files.load(ending):
            report(0)
            solve(files.tables, rules, *ending, report)
            files.save(ending)
        done += size


@contextmanager
def _alone(files: TableFiles) -> Iterator[None]:
    """Wait for any other process that is solving the same tables. The lock ends with its process."""
    files.folder.mkdir(parents=True, exist_ok=True)
    with (files.folder / "lock").open("w") as lock:
        if sys.platform != "win32":
            import fcntl

            os.nice(NICENESS)
            fcntl.flock(lock, fcntl.LOCK_EX)
        yield


@click.command()
@click.option("--variant", type=click.Choice(list(VARIANTS)), default="nine", show_default=True)
@click.option("--flying/--no-flying", default=True, show_default=True)
@click.option(
    "--first", type=(int, int), default=(0, 0), metavar="MEN MEN", help="Begin with what these can come to."
)
def main(variant: str, flying: bool, first: tuple[int, int]) -> None:
    """Solve Morris's endings of up to nine men now. Otherwise that is done when a game first needs them."""
    rules = rule_set(Morris(structure({"variant": variant, "flying": flying}, Options)))
    files, endings = TableFiles(rules.spokes, flying), list(dict.fromkeys([*reachable(*first), *ENDINGS]))
    try:
        with _alone(files), tqdm(total=100, bar_format="{l_bar}{bar}|", leave=False, disable=None) as bar:
            solve_missing(files, rules, endings, lambda percent: bar.update(percent - bar.n))
    except OSError as error:
        raise click.ClickException(f"cannot write to {files.folder}: {error.strerror}") from None
    click.echo(f"The endings are in {files.folder}.")


if __name__ == "__main__":
    main()
