"""What a simulated player of fixed strength scores under Match me, in games 11 to 20."""

from random import Random
from statistics import fmean

from minigames_host.config.settings import Settings
from minigames_host.plugins.registry import Registry
from minigames_host.ratings.matchmaking import even_strength
from minigames_host.storage.ratings import RatedResult, Rating

PLAYERS, SETTLING_GAMES, GAMES = 40, 10, 20


def expected_score(scale, strength, random):
    """Each result is drawn by the Elo formula. The chances are averaged, since the results would only add noise."""
    results, chances = [], []
    for _ in range(GAMES):
        opponent = even_strength(scale, results)
        chances.append(1 / (1 + 10 ** ((opponent - strength) / 400)))
        results.append(RatedResult(Rating(), opponent, float(random.random() < chances[-1]), None))
    return fmean(chances[SETTLING_GAMES:])


def main():
    random = Random(1)
    for id, installed in Registry(Settings()).games.items():
        scale = installed.scale
        for share in (0.05, 0.25, 0.5, 0.75, 0.95):
            strength = scale.lowest + share * (scale.highest - scale.lowest)
            scores = [expected_score(scale, strength, random) for _ in range(PLAYERS)]
            even = fmean(0.4 <= score <= 0.6 for score in scores)
            print(
                f"{id} at {strength:.0f}: {fmean(scores):.1%}, and {even:.0%} of the players are at 40% to 60%"
            )


if __name__ == "__main__":
    main()
