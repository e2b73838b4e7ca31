"""The named ranks of prestige, and the rivals and skins that each unlocks."""

from collections import defaultdict
from typing import NamedTuple

from minigames import Profile

from ..plugins.registry import Registry


class Rank(NamedTuple):
    name: str
    prestige: int


RANKS = (
    Rank("Newcomer", 0),
    Rank("Contender", 1),
    Rank("Regular", 4),
    Rank("Tactician", 10),
    Rank("Strategist", 20),
    Rank("Veteran", 35),
    Rank("Champion", 55),
    Rank("Legend", 80),
)


def rank_of(prestige: int) -> Rank:
    return next((rank for rank in reversed(RANKS) if rank.prestige <= prestige), RANKS[0])


def next_rank(prestige: int) -> Rank | None:
    return next((rank for rank in RANKS if rank.prestige > prestige), None)


class Reward(NamedTuple):
    """A rival or a skin."""

    name: str
    game: str
    """Its title."""
    is_skin: bool = False
    rules: str = ""
    """The title of the preset that a rival plays, if it names one."""


def rewards(registry: Registry, profile: Profile) -> defaultdict[Rank, list[Reward]]:
    """What each rank brings. Anything that opens between two ranks is listed under the later one."""
    brought: defaultdict[Rank, list[Reward]] = defaultdict(list)
    for installed in registry.games.values():
        game = installed.game
        presets = {preset.id: preset.title for preset in game.presets}
        for rival, _ in registry.challenges(game, profile):
            if (needed := max(rival.min_prestige, game.min_prestige)) > RANKS[1].prestige:
                rules = presets.get(rival.preset or "", "")
                brought[_rank_for(needed)].append(Reward(rival.challenger, game.title, rules=rules))
        for skin, _ in registry.skins(game):
            if skin.min_prestige > 0:
                brought[_rank_for(skin.min_prestige)].append(Reward(skin.title, game.title, is_skin=True))
    return brought


def _rank_for(prestige: int) -> Rank:
    return next_rank(prestige - 1) or RANKS[-1]
