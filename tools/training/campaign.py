"""Find a winning line for each level of a game's campaign, and see how often random play wins it.

LINES gets the player's moves for each level, as JSON. Each of PLAYERS, which are levels or ratings, tries a few times.
"""

import json
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import click

from minigames import Chance, Profile
from minigames_host.authoring.training.selfplay import decide
from minigames_host.play.saved_game import margin_of
from minigames_host.progress.campaigns import level_match

from .selfplay import registry


def attempt(installed, challenge, player, number):
    """The margin of the win, or None for any other result, and the player's moves."""
    match, moves = level_match(registry(), installed, challenge), []
    while not match.outcome:
        opponent, _ = registry().opponent(match.installed, match.opponent or player)
        if match.opponent:
            match.play(decide(match, opponent).move)
        else:
            moves.append(decide(match, opponent, seed=Chance(number, len(moves)).below(1 << 31)).move)
            match.play(moves[-1])
    return margin_of(match, [challenge.seat]) if match.outcome.payoffs[challenge.seat] == 1 else None, moves


def study(game, players, tries, random_tries, challenge):
    play = partial(attempt, registry().game(game), challenge)
    wins = [
        win for player in players for number in range(tries) if (win := play(player, number))[0] is not None
    ]
    return sorted(wins), sum(play("random", number)[0] is not None for number in range(random_tries))


@click.command(help=__doc__)
@click.argument("game")
@click.argument("lines", type=click.File("w", encoding="utf-8"))
@click.argument("players", nargs=-1, required=True)
@click.option("--tries", default=3, show_default=True)
@click.option("--random-tries", default=50, show_default=True)
@click.option("--jobs", default=1, show_default=True)
def main(game, lines, players, tries, random_tries, jobs):
    levels, best = registry().series(registry().game(game).game, Profile(), "campaign"), []
    with ProcessPoolExecutor(jobs) as pool:
        studies = pool.map(partial(study, game, players, tries, random_tries), levels)
        for level, (wins, random_wins) in zip(levels, studies, strict=True):
            margins = [margin for margin, _ in wins]
            print(
                f"{level.challenger}: won by {margins}; random play won {random_wins} of {random_tries}",
                flush=True,
            )
            best += [f"{json.dumps(level.id)}: {json.dumps(moves)}" for _, moves in wins[-1:]]
    print("{", ",\n".join(best), "}", sep="\n", file=lines)


if __name__ == "__main__":
    main()
