"""Measure a coach's winning chances against the results of games between PLAYERS, or against a judge's chances.

It prints the factor by which the chances' log-odds should be multiplied, which is 1 for a calibrated coach.
"""

import json

import click
import numpy as np

from minigames import Chance
from minigames_host.authoring.training.selfplay import after, decide

from .selfplay import new_game, play_out, registry

LONGEST_GAME = 200
"""In plies. A longer game counts as drawn."""
JUDGE_EFFORT = 4
BANDS = (0.5, 0.55, 0.6, 0.7, 0.8, 0.9, 1)


def samples_of(game, players, judge, effort, positions, seed):
    """The coach's chances and the true ones, at some positions of one game. Proved ones are left out."""
    installed, chance = registry().game(game), Chance(seed, 1)
    start = new_game(game, dict(installed.preset_options()), seed)
    match = play_out(
        after(start, []), [chance.choice(players)] * 2, plies=LONGEST_GAME // 2 if judge else LONGEST_GAME
    )
    for ply in chance.shuffled(range(len(match.moves)))[:positions]:
        start.adopt(match.moves[:ply], match.positions[: ply + 1])
        said = chances(start, installed.coach, effort)
        if judge and 0 < said < 1:
            yield said, chances(start, registry().opponent(installed, judge)[0], JUDGE_EFFORT)
        elif 0 < said < 1:
            yield said, match.outcome.payoffs[start.mover()] if match.outcome else 0.5


def chances(match, opponent, effort):
    return decide(match, opponent, nodes=round(effort * opponent.review_nodes), lines=1).score


def best_factor(said, true):
    """Logistic regression through the origin, by Newton's method."""
    log_odds, factor = np.log(said / (1 - said)), 1.0
    for _ in range(20):
        fitted = 1 / (1 + np.exp(-factor * log_odds))
        factor += log_odds @ (true - fitted) / (log_odds**2 @ (fitted * (1 - fitted)))
    return factor


@click.command(help=__doc__)
@click.argument("game")
@click.argument("players", nargs=-1, required=True)
@click.option("--judge", help="An opponent such as stockfish, whose chances take the place of the results.")
@click.option("--games", default=100, show_default=True)
@click.option("--positions", default=8, show_default=True, help="From each game.")
@click.option("--effort", default=0.5, show_default=True, help="In multiples of `review_nodes`.")
@click.option("--seed", default=0, show_default=True, help="That of the first game.")
@click.option("--output", type=click.File("w"), help="Also write the pairs of chances here, as JSON.")
def main(game, players, judge, games, positions, effort, seed, output):
    seeds = range(seed, seed + games)
    samples = [pair for one in seeds for pair in samples_of(game, players, judge, effort, positions, one)]
    if output:
        json.dump(samples, output)
    said, true = np.array(samples).T
    said, true = np.maximum(said, 1 - said), np.where(said < 0.5, 1 - true, true)
    bands = np.digitize(said, BANDS)
    for band in np.unique(bands):
        held = bands == band
        print(f"{held.sum():5} positions at {said[held].mean():.1%} were worth {true[held].mean():.1%}")
    print(f"Factor {best_factor(said, true):.2f}, mean error {np.abs(said - true).mean():.1%}")


if __name__ == "__main__":
    main()
