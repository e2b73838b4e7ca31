"""Import many puzzles, made by repeating the rows of a TABLE of lichess's under new ids, and time the run's picks."""

import os
import resource
import time
from itertools import cycle, islice
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import click
from xopen import xopen

from minigames_host.commands import cli
from minigames_host.progress.puzzles import run_session
from minigames_host.storage.store import Store
from tools.training.selfplay import registry


@click.command(help=__doc__)
@click.argument("table", type=click.File(encoding="utf-8"))
@click.option("--rows", default=5_000_000, show_default=True)
def main(table, rows):
    header, *lines = table
    random = Random(0)
    with TemporaryDirectory() as home:
        os.environ["MINIGAMES_HOME"] = home
        with xopen(packed := Path(home, "table.csv.zst"), "w", compresslevel=1, threads=0) as file:
            file.write(header)
            for number, line in enumerate(islice(cycle(lines), rows)):
                _, fen, moves, _, rest = line.split(",", 4)
                file.write(f"{number:07x},{fen},{moves},{random.randrange(400, 3000)},{rest}")
        began = time.process_time()
        cli(["import", str(packed)], standalone_mode=False)
        seconds, size = time.process_time() - began, Path(home, "puzzles", "chess.db").stat().st_size
        memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        print(f"{seconds:.1f} s of CPU, {memory >> 10} MB of memory, {size >> 20} MB on disk")
        with Store() as store:
            for theme in (None, "fork", "en passant"):
                exercises, times = (
                    run_session(registry(), store, registry().game("chess"), theme).exercises,
                    [],
                )
                for _ in range(50):
                    began = time.process_time()
                    exercise = next(exercises)
                    times.append(1000 * (time.process_time() - began))
                    exercise.hint()
                print(f"{theme or 'Any theme'}: median {median(times):.1f} ms, worst {max(times):.1f} ms")


if __name__ == "__main__":
    main()
