"""The rival in a game, and the player's score against that rival."""

from typing import TYPE_CHECKING, NamedTuple

from minigames import Challenge, Game

from ..plugins.registry import Registry
from ..storage.players import HeadToHead
from ..storage.store import Store

if TYPE_CHECKING:
    from ..play.match import Match


class Rivalry(NamedTuple):
    name: str
    style: str
    """In words. Empty if the rival has none."""
    remarks: dict[str, str]
    score: HeadToHead


def rivalry_with(store: Store, game: Game, challenge: Challenge) -> Rivalry:
    style = next((style.description for style in game.styles if style.id == challenge.style), "")
    score = store.player.head_to_head(game.progress_key, challenge.challenger)
    return Rivalry(challenge.challenger, style, dict(challenge.remarks), score)


def rivalry_in(registry: Registry, store: Store, match: "Match") -> Rivalry | None:
    """A rival is known by name, so a rematch counts too. One whose plugin has gone has only the score left."""
    if not (name := match.header.rival):
        return None
    rivals = registry.series(match.game, store.player.profile(), "rivals")
    unknown = Challenge(id="", challenger=name, text="")
    return rivalry_with(store, match.game, next((one for one in rivals if one.challenger == name), unknown))
