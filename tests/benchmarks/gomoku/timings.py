"""Time the searches on files of positions, which hold lines like {"moves": [...]}."""

import json
import statistics
import time

import click

from minigames import Budget, Turn
from minigames_gomoku.ai.bridge import COMPILED
from minigames_gomoku.ai.levels import LEVELS
from minigames_gomoku.ai.opponent import think
from minigames_gomoku.rules.options import Options
from minigames_gomoku.rules.rules import Gomoku

RULES = Gomoku(Options())
BUDGETS = {level.id: level.opponent.budget for level in LEVELS}


def boards(file):
    for line in file:
        case, board = json.loads(line), RULES.start(0)
        for move in case["moves"]:
            board = RULES.play(board, move)
        yield case, board


def ask(board, level="master", budget=None, seed=0):
    """The move, its notes by label, and the seconds that it took."""
    turn = Turn(rules=RULES, state=board, opponent=level, budget=budget or BUDGETS[level], seed=seed)
    *_, decision = think(turn)
    return decision.move, {note.label: note for note in decision.notes}, time.monotonic() - turn.started


def spread(values, unit):
    high = statistics.quantiles(values, n=20, method="inclusive")[-1]
    median, most = statistics.median(values), max(values)
    return f"median {median:.3g} {unit}, 95th percentile {high:.3g} {unit}, most {most:.3g} {unit}"


def depth_reached(notes):
    return int(notes["minimax"].text.split()[3].rstrip(":"))


@click.group(help=__doc__)
def main():
    click.echo("compiled kernel" if COMPILED else "interpreted kernel")


@main.command()
@click.argument("openings", type=click.File())
def master(openings):
    """Master's time for a move."""
    answers = [ask(board, seed=seed) for seed, (_, board) in enumerate(boards(openings))]
    depths = [depth_reached(notes) for _, notes, _ in answers if "minimax" in notes]
    click.echo(f"{len(answers)} moves: {spread([seconds for *_, seconds in answers], 's')}")
    click.echo(f"depths reached: {sorted((depth, depths.count(depth)) for depth in set(depths))}")


@main.command()
@click.argument("wins", type=click.File())
@click.argument("defences", type=click.File())
def fours(wins, defences):
    """The searches by fours, and how many defences are fours that only delay."""
    times = [ask(board)[1]["have_vct"].data["time_ms"] for _, board in boards(wins)]
    click.echo(f"{len(times)} wins: {spread(times, 'ms')}")
    answers = [(case, *ask(board)) for case, board in boards(defences)]
    times = [notes["block_vct"].data["time_ms"] for _, _, notes, _ in answers]
    delays = sum(move in case["delays"] for case, move, _, _ in answers)
    click.echo(f"{len(times)} defences: {spread(times, 'ms')}; {delays} only delay")


@main.command()
@click.argument("positions", type=click.File())
@click.option("--seconds", default=1.0)
def grandmaster(positions, seconds):
    """Grandmaster's speed and depth."""
    answers = [ask(board, "grandmaster", Budget(seconds=seconds))[1] for _, board in boards(positions)]
    searched = [notes for notes in answers if "forcing_four" in notes]
    efforts = [notes["minimax"].data for notes in searched]
    speed = 1000 * sum(data["evaluated_moves"] for data in efforts) / sum(data["time_ms"] for data in efforts)
    click.echo(f"{speed:,.0f} nodes a second; median depth {statistics.median(map(depth_reached, searched))}")


if __name__ == "__main__":
    main()
