"""Fit the weights of Chess's puzzle grades to the first, third, fifth... rows of a TABLE of lichess's puzzles."""

import click
import numpy as np

from minigames_chess.ai.puzzles.grading import features
from minigames_chess.ai.puzzles.solution import Solution
from minigames_chess.formats.lichess_puzzles import read
from minigames_chess.rules.options import Options
from minigames_chess.rules.rules import Chess

RIDGE = 3


def solution_of(puzzle):
    rules = Chess(Options(**puzzle.options))
    before = rules.start(0)
    return Solution.of(rules.play(before, puzzle.moves[0]), puzzle.solutions[0], before)


@click.command(help=__doc__)
@click.argument("table", type=click.File(encoding="utf-8"))
def main(table):
    puzzles = list(read(table))[::2]
    rows = [features(solution_of(puzzle)) for puzzle in puzzles]
    inputs = np.array([list(row.values()) for row in rows], float)
    penalty = np.diag([0 if name == "base" else RIDGE for name in rows[0]])
    weights = np.linalg.solve(inputs.T @ inputs + penalty, inputs.T @ [puzzle.rating for puzzle in puzzles])
    print({name: round(weight) for name, weight in zip(rows[0], weights, strict=True)})


if __name__ == "__main__":
    main()
