"""Play a level against the baseline in each mode: `python -m tests.benchmarks.dual_clash.strength`."""

from pathlib import Path

import click

from tests.benchmarks.ladder import arena
from tests.plugins.dual_clash.support import MODES


@click.command(help=__doc__)
@click.option("--level", default="master")
@click.option("--games", default=50)
@click.option("--seed", default=0)
@click.option("--jobs", default=1)
def main(level, games, seed, jobs):
    plugin = Path(__file__).with_name("baseline.py")
    for mode in MODES:
        options = [f"--option={key}={value}" for key, value in mode.items()]
        settings = [
            "--plugin",
            plugin,
            "--preset",
            "classic",
            "--games",
            games,
            "--seed",
            seed,
            "--jobs",
            jobs,
        ]
        result = arena("dual-clash", level, "baseline", *settings, *options)
        print(
            "{resolution}, {adjacency}:".format_map(mode),
            "{score:.1%} (+{wins} ={draws} -{losses});".format_map(result),
            "{median} s a move at the median, {max} s at most;".format_map(result["seconds"]["a"]),
            f"{len(result['faults'])} faults",
            flush=True,
        )


if __name__ == "__main__":
    main()
