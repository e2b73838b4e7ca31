"""Games between a game's own opponents, played in this process, for the tools that need many of them."""

import math
from functools import cache

from attrs import evolve

from minigames import Chance
from minigames.contract import turn_for
from minigames_host.config.settings import Settings
from minigames_host.play.match import Match
from minigames_host.plugins.registry import Registry
from minigames_host.worker.turn_seeds import turn_seed

UNHURRIED = 600
"""The seconds for a search that its depth or nodes limit, so that a busy machine gets the same answer."""


@cache
def registry(files=()):
    return Registry(Settings(), files)


def new_game(game, options, seed, files=()):
    return Match.new(registry(files).game(game), options, seed)


def decide(match, opponent, *, seconds=UNHURRIED, nodes=None, **fields):
    """The opponent's last word on the match's position. `fields` are those of `Turn`."""
    turn = turn_for(match.game, match.rules, match.position, match.moves, opponent, seconds)
    budget = evolve(turn.budget, nodes=nodes or turn.budget.nodes)
    seed = turn_seed(match.header.seed, len(match.moves))
    turn = evolve(turn, budget=budget, **{"seed": seed, **fields})
    if opponent.prepare:
        opponent.prepare(turn)
    *_, decision = opponent.think(turn)
    return decision


def play_at_random(match, plies):
    chance = Chance(match.header.seed)
    while len(match.moves) < plies and not match.outcome:
        match.play(chance.choice(match.position.legal))


def play_out(match, names, files=(), plies=math.inf):
    """Play to the end or for so many plies, with the named level or rating in each seat."""
    opponents = [registry(files).opponent(match.installed, name)[0] for name in names]
    while not match.outcome and len(match.moves) < plies:
        opponent = opponents[match.turn]
        match.play(decide(match, opponent, seconds=opponent.budget.seconds).move)
    return match
