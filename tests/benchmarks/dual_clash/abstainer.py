"""Measure a player who never blows, drops or bombs: `python -m tests.benchmarks.dual_clash.abstainer`.

Games are played in this process and, as in the arena, begin with two random moves.
"""

import click
from attrs import evolve

from minigames import Chance, Turn
from minigames.options import option_fields, read_assignments
from minigames_dual_clash import GAME
from minigames_dual_clash.rules.rules import PLACE, DualClash, split
from tests.plugins.dual_clash.support import MODES, rules_for

OPENING_PLIES = 2
OPPONENTS = {level.id: level.opponent for level in GAME.levels}
PRESETS = {preset.id: preset.options for preset in GAME.presets}


class PlacementsOnly(DualClash):
    """The rules as they are offered to a player who never blows, drops or bombs."""

    def moves(self, state):
        return [move for move in super().moves(state) if split(move)[0] == PLACE]


def play(rules, opponent, seed, abstainer):
    """The last state of one game. The seat `abstainer` only places, and plans on that."""
    chance, state, moves = Chance(*seed), rules.start(0), []
    restricted = PlacementsOnly(rules.options)
    while not state.is_over:
        offered, seen = rules, state
        if state.to_move == abstainer:
            rations = tuple(0 if seat == abstainer else left for seat, left in enumerate(state.rations))
            offered, seen = restricted, evolve(state, rations=rations)
        if len(moves) < OPENING_PLIES:
            move = chance.choice(offered.moves(seen))
        else:
            turn = Turn(
                rules=offered, state=seen, opponent=opponent.id, budget=opponent.budget, seed=chance.bits()
            )
            move = list(opponent.think(turn))[-1].move
        moves.append(move)
        state = rules.play(state, move)
    return state


def against_an_abstainer(rules, opponent, games, seed):
    score = 0
    for number in range(games):
        seat = number % len(rules.seats)
        end = play(rules, opponent, (*seed, number), seat)
        score += rules.outcome(end).payoffs[seat]
    return f"the player who only places scores {score / games:.1%}"


@click.command(help=__doc__)
@click.option("--level", type=click.Choice(list(OPPONENTS)), default="journeyman")
@click.option("--preset", type=click.Choice(list(PRESETS)), default=GAME.presets[0].id)
@click.option("-o", "assignments", multiple=True, help="An option, such as players=3.")
@click.option("--games", type=click.IntRange(1), default=200)
@click.option("--seed", default=0)
def main(level, preset, assignments, games, seed):
    given = rules_for(**read_assignments(option_fields(GAME), assignments)).options
    chosen = {key: getattr(given, key) for key in read_assignments(option_fields(GAME), assignments)}
    for number, mode in enumerate(MODES):
        if all(chosen.get(key, value) == value for key, value in mode.items()):
            rules = rules_for(**{**PRESETS[preset], **mode, **chosen})
            figures = against_an_abstainer(rules, OPPONENTS[level], games, (seed, number))
            print("{resolution}, {adjacency}:".format_map(mode), figures, flush=True)


if __name__ == "__main__":
    main()
