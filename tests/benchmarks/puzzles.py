"""Check a game's shipped puzzles. Every solution is replayed, and a sample's first moves are searched again."""

from collections import Counter
from statistics import median

import click

from minigames import Profile
from minigames_host.authoring.training.selfplay import after, decide
from minigames_host.authoring.training.solutions import stands_alone
from minigames_host.coach.searches import weighed_moves
from minigames_host.progress.starts import solutions_of, start_of
from tools.training.selfplay import registry


@click.command(help=__doc__)
@click.argument("game")
@click.option("--judge", help="An opponent in place of the game's coach, such as stockfish.")
@click.option("--effort", default=20, show_default=True, help="In multiples of the judge's `review_nodes`.")
@click.option("--every", default=10, show_default=True, help="Search one puzzle in this many.")
def main(game, judge, effort, every):
    installed = registry().game(game)
    puzzles = registry().series(installed.game, Profile(), "puzzles")
    opponent = registry().opponent(installed, judge)[0] if judge else installed.coach
    counts = Counter()
    for number, puzzle in enumerate(puzzles):
        start = start_of(installed, puzzle)
        lines = solutions_of(start, puzzle)
        if puzzle.text.startswith("Win in"):
            assert all(after(start, line).outcome.payoffs[start.turn] == 1 for line in lines), puzzle.id
        if number % every == 0:
            found = weighed_moves(decide(start, opponent, nodes=effort * opponent.review_nodes, lines=2))
            alone = stands_alone(found)
            if puzzle.text.startswith("Win in"):
                alone = all(
                    one.score < 1 or len(one.line) > len(lines[0]) for one in found if one.move != lines[0][0]
                )
            counts.update(searched=1, best=found[0].move == lines[0][0], alone=alone)
            if found[0].move != lines[0][0] or not alone:
                print(puzzle.id, lines[0][0], [(one.move, round(one.score, 2)) for one in found])
    ratings, lengths = (
        [one.rating for one in puzzles],
        Counter((len(one.solutions[0]) + 1) // 2 for one in puzzles),
    )
    print(f"{len(puzzles)} puzzles, graded {min(ratings)} to {max(ratings)}, median {median(ratings):.0f}")
    print(f"By theme: {Counter(name for one in puzzles for name in one.themes).most_common()}")
    print(f"By their number of moves: {sorted(lengths.items())}")
    print("Of {searched} searched again, {best} are still best, and {alone} stand alone".format(**counts))


if __name__ == "__main__":
    main()
