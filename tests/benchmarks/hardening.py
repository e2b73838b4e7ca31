"""Rough handling at length: `python -m tests.benchmarks.hardening [--kills N] [--events N]`."""

import tempfile
from pathlib import Path

import click

from tests.monkey import kill_at_random, monkey

EXAMPLES = Path(__file__).parents[2] / "examples"
GAMES = ("gomoku", "chess", "morris", "dual-clash", "connect-four", "minesweeper", "snake")


@click.command(help=__doc__)
@click.option("--kills", default=200)
@click.option("--events", default=3000, help="For each game, and each of two modes.")
@click.option("--seed", default=0)
def main(kills, events, seed):
    modules = [
        "connect-four/connect_four.py",
        "minesweeper/minesweeper.py",
        "snake/snake.py",
        "garden/garden.py",
    ]
    plugins = [f"--plugin={EXAMPLES / module}" for module in modules]
    for number, game in enumerate(GAMES if events else ()):
        with tempfile.TemporaryDirectory() as home:
            monkey([*plugins, "--debug", "play", game], home, seed + number, events)
            monkey([*plugins, "play", game, "--hot-seat"], home, ~(seed + number), events, {"NO_COLOR": "1"})
            log = Path(home, "minigames.log")
            assert not log.exists(), log.read_text()
        print(f"{game}: {2 * events} random events, and no crash, hang, fault or broken frame", flush=True)
    moves = 0
    for kill in range(kills):
        with tempfile.TemporaryDirectory() as home:
            shown, stored = kill_at_random(home, seed + kill)
        assert stored[: len(shown)] == shown, (seed + kill, shown, stored)
        moves += len(shown)
    print(f"{kills} kills: every store opened, with all {moves} moves that had been shown")


if __name__ == "__main__":
    main()
