"""Games between a game's own opponents, by their names, for the tools that need many of them."""

import math
from functools import cache

from minigames_host.authoring.training.selfplay import decide
from minigames_host.config.settings import Settings
from minigames_host.play.match import Match
from minigames_host.plugins.registry import Registry


@cache
def registry(files=()):
    return Registry(Settings(), files)


def new_game(game, options, seed, files=()):
    return Match.new(registry(files).game(game), options, seed)


def play_out(match, names, files=(), plies=math.inf):
    """Play to the end or for so many plies, with the named level or rating in each seat."""
    opponents = [registry(files).opponent(match.installed, name)[0] for name in names]
    while not match.outcome and len(match.moves) < plies:
        opponent = opponents[match.turn]
        match.play(decide(match, opponent, seconds=opponent.budget.seconds).move)
    return match
