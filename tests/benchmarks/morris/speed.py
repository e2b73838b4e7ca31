"""Count move sequences and time the levels: `python -m tests.benchmarks.morris.speed`.

With `--interpreted` it times the kernel's source, as it runs where there is no C compiler.
"""

import shutil
import statistics
import sys
import tempfile
import time
from importlib.util import find_spec
from pathlib import Path

import click

from minigames import Turn

POSITIONS = 30


def positions(rules):
    """Every third position of games between Journeymen."""
    from minigames_morris import GAME

    opponent = GAME.levels[2].opponent
    board = rules.start(0)
    for ply in range(3 * POSITIONS):
        if rules.outcome(board):
            board = rules.start(0)
        if ply % 3 == 0:
            yield board
        board = rules.play(board, decide(rules, board, opponent, ply).move)


def decide(rules, board, opponent, seed):
    turn = Turn(rules=rules, state=board, opponent=opponent.id, budget=opponent.budget, seed=seed)
    *_, last = opponent.think(turn)
    return last


def count_sequences(rules):
    from minigames_morris.ai.bridge import rule_set
    from minigames_morris.ai.kernel.board import sequences

    def by_rules(board, length):
        moves = rules.moves(board)
        return (
            len(moves)
            if length == 1
            else sum(by_rules(rules.play(board, move), length - 1) for move in moves)
        )

    print("rules: ", [by_rules(rules.start(0), length) for length in range(1, 6)])
    men = rules.variant.men
    print("kernel:", [sequences(0, 0, men, men, rule_set(rules), length) for length in range(1, 6)])


def time_levels(rules):
    from minigames_morris import GAME

    boards = list(positions(rules))
    for level in GAME.levels:
        seconds, searches = [], []
        for board in boards[:: 3 if level.id == "grandmaster" else 1]:
            started = time.perf_counter()
            searches.append(decide(rules, board, level.opponent, 0).notes[0].data)
            seconds.append(time.perf_counter() - started)
        print(
            f"{level.id}: median {statistics.median(seconds):.3f} s, longest {max(seconds):.3f} s,",
            f"median depth {statistics.median(search['depth'] for search in searches):g},",
            f"{sum(search['nodes'] for search in searches) / sum(seconds):,.0f} nodes a second",
        )


@click.command(help=__doc__)
@click.option("--interpreted", is_flag=True)
@click.option("--sequences", is_flag=True, help="Count the sequences of up to five moves instead.")
@click.option("--variant", default="nine")
def main(interpreted, sequences, variant):
    with tempfile.TemporaryDirectory() as folder:
        if interpreted:
            package = Path(find_spec("minigames_morris").origin).parent
            shutil.copytree(
                package, Path(folder, package.name), ignore=shutil.ignore_patterns("*.so", "*.pyd")
            )
            sys.path.insert(0, folder)
        from minigames_morris.rules.options import Options
        from minigames_morris.rules.rules import Morris

        (count_sequences if sequences else time_levels)(Morris(Options(variant=variant)))


if __name__ == "__main__":
    main()
