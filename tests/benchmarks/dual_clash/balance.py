"""Measure how games between equals end, in each mode: `python -m tests.benchmarks.dual_clash.balance`.

Games are played in this process and, as in the arena, begin with two random moves.
"""

from collections import Counter
from itertools import count
from statistics import median

import click
from attrs import evolve

from minigames import Chance, Turn
from minigames.options import option_fields, read_assignments
from minigames_dual_clash import GAME
from minigames_dual_clash.board import EMPTY
from minigames_dual_clash.rules.rules import PLACE, DualClash, split
from tests.plugins.dual_clash.support import MODES, rules_for

OPENING_PLIES = 2
OPPONENTS = {level.id: level.opponent for level in GAME.levels}
PRESETS = {preset.id: preset.options for preset in GAME.presets}


class PlacementsOnly(DualClash):
    """The rules as they are offered to a player who never blows, drops or bombs."""

    def moves(self, state):
        return [move for move in super().moves(state) if split(move)[0] == PLACE]


def play(rules, opponent, seed, abstainer=None):
    """The moves and last state of one game. The seat `abstainer` only places, and plans on that."""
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
    return tuple(moves), state


def between_equals(rules, opponent, games, seed):
    ends, numbers, seats = {}, count(), len(rules.seats)
    while len(ends) < games:
        moves, ends[moves] = play(rules, opponent, (*seed, next(numbers)))
    payoffs = [rules.outcome(end).payoffs for end in ends.values()]
    wins = Counter(each.index(1) for each in payoffs if 1 in each)
    actions = Counter(split(move)[0] for moves in ends for move in moves)
    shares = " ".join(f"{wins[seat] * seats / games:.2f}" for seat in range(seats))
    first = sum(each[0] for each in payoffs) / games
    return (
        f"{sum(EMPTY not in end.cells for end in ends.values()) / games:.1%} on a full board;"
        f" median {median(map(len, ends)):g} turns; {1 - wins.total() / games:.1%} drawn;"
        f" {f'first seat {first:.1%}' if seats == 2 else f'wins by fair share {shares}'};"
        f" a game has {', '.join(f'{actions[kind] / games:.2f} {kind}s' for kind in ('blow', 'drop', 'bomb'))}"
    )


def against_an_abstainer(rules, opponent, games, seed):
    score = 0
    for number in range(games):
        seat = number % len(rules.seats)
        _, end = play(rules, opponent, (*seed, number), seat)
        score += rules.outcome(end).payoffs[seat]
    return f"the player who only places scores {score / games:.1%}"


@click.command(help=__doc__)
@click.option("--level", type=click.Choice(list(OPPONENTS)), default="journeyman")
@click.option("--preset", type=click.Choice(list(PRESETS)), default=GAME.presets[0].id)
@click.option("-o", "assignments", multiple=True, help="An option, such as players=3.")
@click.option("--games", type=click.IntRange(1), default=200)
@click.option("--seed", default=0)
@click.option("--abstain", is_flag=True, help="Let each seat in turn never blow, drop or bomb.")
def main(level, preset, assignments, games, seed, abstain):
    given = rules_for(**read_assignments(option_fields(GAME), assignments)).options
    chosen = {key: getattr(given, key) for key in read_assignments(option_fields(GAME), assignments)}
    measure = against_an_abstainer if abstain else between_equals
    for number, mode in enumerate(MODES):
        if all(chosen.get(key, value) == value for key, value in mode.items()):
            rules = rules_for(**{**PRESETS[preset], **mode, **chosen})
            figures = measure(rules, OPPONENTS[level], games, (seed, number))
            print("{resolution}, {adjacency}:".format_map(mode), figures, flush=True)


if __name__ == "__main__":
    main()
