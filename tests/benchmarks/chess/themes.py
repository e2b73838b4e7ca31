"""Compare Chess's themes and grades with those in a TABLE of lichess's puzzles, on the rows that were not fitted."""

from collections import Counter

import click
import numpy as np

from minigames_chess.ai.puzzles.grading import grade
from minigames_chess.ai.puzzles.themes import FINDERS, themes
from minigames_chess.formats.lichess_puzzles import read
from tools.training.chess.grades import solution_of


def ranks(values):
    """Equal values share the mean of their ranks."""
    _, places, counts = np.unique(values, return_inverse=True, return_counts=True)
    return (np.cumsum(counts) - (counts - 1) / 2)[places]


@click.command(help=__doc__)
@click.argument("table", type=click.File(encoding="utf-8"))
@click.option("--fitted", is_flag=True, help="Use the rows that were fitted instead.")
def main(table, fitted):
    puzzles = list(read(table))[0 if fitted else 1 :: 2]
    solutions = [solution_of(puzzle) for puzzle in puzzles]
    ours, theirs, both = Counter(), Counter(), Counter()
    for puzzle, solution in zip(puzzles, solutions, strict=True):
        found = {theme.name for theme in themes(solution)}
        ours.update(found)
        theirs.update(puzzle.themes)
        both.update(found.intersection(puzzle.themes))
    for name, count in theirs.most_common():
        if name in FINDERS or name in ours:
            precision, recall = both[name] / max(1, ours[name]), both[name] / count
            print(f"{name:20} {count:4}  precision {precision:4.0%}  recall {recall:4.0%}")
    grades, ratings = np.array([grade(one) for one in solutions]), [puzzle.rating for puzzle in puzzles]
    correlation = np.corrcoef(ranks(grades), ranks(ratings))[0, 1]
    print(f"Rank correlation {correlation:.2f}, mean error {np.abs(grades - ratings).mean():.0f}")


if __name__ == "__main__":
    main()
