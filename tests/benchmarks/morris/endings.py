"""Does Grandmaster win the endings that it should? `python -m tests.benchmarks.morris.endings`

Each ending is a seeded scattering of the men, with no mill in reach of either side. Grandmaster plays
both sides, so the arena's two games from it are two attempts, and the side with more men moves first.
"""

import json
import tempfile
from collections import Counter
from pathlib import Path

import click

from minigames import Chance
from minigames_morris.board import POINTS
from tests.benchmarks.ladder import arena
from tests.plugins.morris.positions import after, morris, position

ENDINGS = ((8, 4, True), (7, 4, True), (7, 3, True), (6, 3, False), (5, 3, False))


def quiet_position(rules, more, fewer, chance):
    while True:
        points = chance.shuffled(POINTS)
        white, black = " ".join(points[:more]), " ".join(points[more : more + fewer])
        choices = [rules.moves(position(white, black, seat)) for seat in (0, 1)]
        if all(moves and "x" not in "".join(moves) for moves in choices):
            return position(white, black)


@click.command(help=__doc__)
@click.option("--positions", default=5)
@click.option("--seconds", default=0.1)
def main(positions, seconds):
    level = f"grandmaster:{seconds}"
    for more, fewer, flying in ENDINGS:
        rules, chance, results = morris(flying), Chance(more, fewer), Counter()
        for _ in range(positions):
            board = quiet_position(rules, more, fewer, chance)
            with tempfile.TemporaryDirectory() as folder:
                options = ("-o", f"position={board}", "-o", f"flying={flying}")
                arena(
                    "morris",
                    level,
                    level,
                    "--games",
                    2,
                    "--opening-plies",
                    0,
                    "--jobs",
                    1,
                    "--save",
                    folder,
                    *options,
                )
                for record in Path(folder).iterdir():
                    end = after(rules, board, " ".join(json.loads(record.read_text())["moves"]))
                    results[rules.outcome(end).payoffs[0]] += 1
        print(
            f"{more} against {fewer}, flying {'on' if flying else 'off'}:",
            f"won {results[1]}, drew {results[0.5]}, lost {results[0]}",
            flush=True,
        )


if __name__ == "__main__":
    main()
