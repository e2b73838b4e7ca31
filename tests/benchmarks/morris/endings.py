"""Does Grandmaster win the endings that it should? `python -m tests.benchmarks.morris.endings`

Each ending is a seeded scattering of the men that a search of eight plies does not decide. The side with
more men moves first. Grandmaster plays both sides, so the arena's two games from it are two attempts.
"""

import json
import tempfile
from collections import Counter
from pathlib import Path

import click

from minigames import Budget, Chance, Turn
from minigames_morris.ai.opponent import think
from minigames_morris.rules.geometry import POINTS
from tests.benchmarks.ladder import arena
from tests.plugins.morris.positions import after, morris, position

ENDINGS = ((8, 5, True), (7, 4, True), (7, 3, True), (7, 5, False), (6, 4, False))
OBVIOUS = 8


def open_position(rules, more, fewer, chance):
    while True:
        points = chance.shuffled(POINTS)
        board = position(" ".join(points[:more]), " ".join(points[more : more + fewer]))
        if not rules.outcome(board):
            *_, decision = think(Turn(rules=rules, state=board, budget=Budget(depth=OBVIOUS, seconds=60)))
            if 0 < decision.score < 1:
                return board


@click.command(help=__doc__)
@click.option("--positions", default=4)
@click.option("--seconds", default=0.3)
def main(positions, seconds):
    level = f"grandmaster:{seconds}"
    for more, fewer, flying in ENDINGS:
        rules, chance, results = morris(flying), Chance(more, fewer), Counter()
        for _ in range(positions):
            board = open_position(rules, more, fewer, chance)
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
