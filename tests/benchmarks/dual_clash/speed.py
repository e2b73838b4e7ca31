"""Time each level on eight positions, two from each mode: `python -m tests.benchmarks.dual_clash.speed`."""

import shutil
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path
from statistics import median

import click

from minigames import Turn

AFTER_TURNS = (30, 90)


def report():
    from minigames_dual_clash.ai.levels import LEVELS
    from tests.plugins.dual_clash.support import MODES, random_game, rules_for

    games = [(rules, list(random_game(rules, 0))) for rules in (rules_for(**mode) for mode in MODES)]
    positions = [(rules, game[turns][0]) for rules, game in games for turns in AFTER_TURNS]
    for opponent in (level.opponent for level in LEVELS):
        rows = []
        for rules, state in positions:
            turn = Turn(rules=rules, state=state, opponent=opponent.id, budget=opponent.budget)
            found = list(opponent.think(turn))[-1].notes[0].data
            rows.append((opponent.budget.seconds - turn.remaining(), found["depth"], found["nodes"]))
        seconds, depths, nodes = zip(*rows, strict=True)
        print(
            f"{opponent.id:<12} {median(seconds):.3f} s at the median, {max(seconds):.3f} s at most;",
            f"depth {min(depths)} to {max(depths)}; {sum(nodes) / sum(seconds):,.0f} nodes a second",
        )


@click.command(help=__doc__)
@click.option("--interpreted", is_flag=True, help="Time a copy of the plugin that has no compiled kernel.")
def main(interpreted):
    with tempfile.TemporaryDirectory() as scratch:
        if interpreted:
            source = Path(find_spec("minigames_dual_clash").origin).parent
            shutil.copytree(
                source, Path(scratch) / source.name, ignore=shutil.ignore_patterns("*.so", "*.pyd")
            )
            sys.path.insert(0, scratch)
        report()


if __name__ == "__main__":
    main()
