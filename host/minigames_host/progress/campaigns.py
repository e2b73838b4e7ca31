"""A campaign: set games against set opponents, which open one after another and award stars."""

from typing import TYPE_CHECKING, NamedTuple

from attrs import evolve

from minigames import Challenge

from ..errors import HostError
from ..plugins.registry import InstalledGame, Registry
from ..storage.store import Store
from .challenges import options_of

if TYPE_CHECKING:
    from ..play.match import Match

SEED = 0
"""A level's opponent answers the same moves in the same way, so that a level can be studied."""


class CampaignLevel(NamedTuple):
    number: int
    challenge: Challenge
    stars: int
    """For the best win without help."""
    is_won: bool
    is_open: bool

    @property
    def most_stars(self) -> int:
        return 1 + len(self.challenge.stars)


def stars_for(challenge: Challenge, margin: int) -> int:
    """For a win without help."""
    return 1 + sum(margin >= needed for needed in challenge.stars)


def campaign_of(registry: Registry, store: Store, installed: InstalledGame) -> list[CampaignLevel]:
    """Any win opens the next level, even one with help."""
    margins, levels = store.player.campaign_margins(installed.game.progress_key), list[CampaignLevel]()
    for number, challenge in enumerate(
        registry.series(installed.game, store.player.profile(), "campaign"), 1
    ):
        margin, is_won = margins.get(challenge.id), challenge.id in margins
        stars = 0 if margin is None else stars_for(challenge, margin)
        levels.append(
            CampaignLevel(number, challenge, stars, is_won, is_won or not levels or levels[-1].is_won)
        )
    return levels


def level_match(registry: Registry, installed: InstalledGame, challenge: Challenge) -> "Match":
    from ..play.new_game import new_match  # imported here to keep the home screen quick

    options = options_of(installed, challenge)
    match = new_match(
        registry,
        installed,
        options,
        level=challenge.level,
        side=challenge.seat,
        seed=SEED,
        challenge=challenge.id,
    )
    match.header = evolve(match.header, campaign=True, event=challenge.challenger)
    match.replay(challenge.moves)
    return match


def open_level(registry: Registry, installed: InstalledGame, level: CampaignLevel) -> "Match":
    if not level.is_open:
        raise HostError(f"level {level.number} opens when you have won level {level.number - 1}")
    return level_match(registry, installed, level.challenge)


def level_played(registry: Registry, store: Store, match: "Match", ahead: int = 0) -> CampaignLevel | None:
    """The level that a game is played at or, with `ahead`, one that many later."""
    if not match.header.campaign or match.header.imported:
        return None
    levels = campaign_of(registry, store, match.installed)
    pairs = zip(levels, levels[ahead:], strict=False)
    return next((later for level, later in pairs if level.challenge.id == match.header.challenge), None)
