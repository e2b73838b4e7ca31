"""Are the coach's scores honest and steady? `python -m tests.benchmarks.morris.analysis`

The coach plays itself with a review's fixed work. Some of the early moves are random, so that games differ and
one side gets ahead. The scores after the last random move are compared with the results.
"""

import time
from collections import defaultdict
from itertools import pairwise
from statistics import fmean, median

import click

from minigames import Budget, Chance, Turn
from minigames_morris import GAME
from tests.plugins.morris.positions import morris

COACH = GAME.levels[-1].opponent
RANDOM_PLIES = 24
RANDOM_SHARE = 0.12
PLIES_COMPARED = 30
"""A long draw would otherwise outweigh many short wins."""


def self_play(rules, seed):
    """Each of the coach's decisions since the last random move, with its seat and cost, and then the payoffs."""
    chance, board, searches = Chance(seed), rules.start(seed), []
    randoms = {0, 1} | {ply for ply in range(RANDOM_PLIES) if chance.fraction() < RANDOM_SHARE}
    budget, ply = Budget(nodes=COACH.review_nodes, seconds=60), 0
    while moves := rules.moves(board):
        if ply in randoms:
            move, searches = chance.choice(moves), []
        else:
            started = time.process_time()
            *_, decision = COACH.think(Turn(rules=rules, state=board, budget=budget, lines=1))
            searches.append((board.to_move, decision, time.process_time() - started))
            move = decision.move
        board, ply = rules.play(board, move), ply + 1
    return searches, rules.outcome(board).payoffs


def report(games):
    searches = [search for game, _ in games for search in game if 0 < search[1].score < 1]
    print(
        f"{median(cost for *_, cost in searches):.3f} CPU s and",
        f"{median(decision.depth for _, decision, _ in searches):g} plies at the median",
    )
    pairs = [(one, two) for game, _ in games for (_, one, _), (_, two, _) in pairwise(game[:PLIES_COMPARED])]
    losses = [one.score + two.score - 1 for one, two in pairs if 0 < two.score < 1]
    print(
        f"the coach's own move seems to lose {fmean(losses):+.3f} on average,",
        f"and 0.05 or more in {fmean(loss >= 0.05 for loss in losses):.1%} of {len(losses)}",
    )
    kept = [
        later.score == 1
        for game, _ in games
        for (_, first, _), (_, later, _) in zip(game, game[2:], strict=False)
        if first.score == 1
    ]
    print(f"a proved win is still proved a move later in {sum(kept)} of {len(kept)}")
    bands = defaultdict(list)
    for game, payoffs in games:
        for seat, decision, _ in game[:PLIES_COMPARED]:
            if 0 < decision.score < 1:
                score, leader = max((decision.score, seat), (1 - decision.score, 1 - seat))
                bands[int(10 * score)].append((score, payoffs[leader]))
    for _, band in sorted(bands.items()):
        scores, results = zip(*band, strict=True)
        print(f"promised {fmean(scores):.2f}, scored {fmean(results):.2f}, in {len(band)} positions")


@click.command(help=__doc__)
@click.option("--games", default=40)
@click.option("--variant", default="nine")
def main(games, variant):
    report([self_play(morris(variant=variant), seed) for seed in range(games)])


if __name__ == "__main__":
    main()
