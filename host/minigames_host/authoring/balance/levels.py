"""The levels that play a report's games."""

from collections.abc import Sequence

from ...plugins.registry import RANDOM, Registry
from .variants import Variant


class Ladder:
    """The levels that every variant has, from the weakest. They are trained ones only if every variant is trained."""

    def __init__(self, registry: Registry, variants: Sequence[Variant]) -> None:
        trained = [variant.installed.trained is not None for variant in variants]
        self.is_trained, self.sets_training_aside = all(trained), any(trained) and not all(trained)
        self._registry = registry
        self._games = [
            one.installed if self.is_trained else one.installed.untrained_under(one.options)
            for one in variants
        ]
        first, *others = ([level.id for level in one.game.levels if level.opponent] for one in self._games)
        self.levels = [id for id in first if id != RANDOM.id and all(id in levels for levels in others)]

    def named(self, name: str) -> str:
        """The level, rating or other opponent that a person means. Every variant must have it."""
        first, *_ = (self._registry.opponent_named(game, name) for game in self._games)
        return first

    def up_to(self, level: str) -> list[str]:
        """Random play, the levels that are known to be weaker than `level`, and then `level`."""
        scale = self._games[0].scale
        if level in self.levels:
            weaker = self.levels[: self.levels.index(level)]
        elif scale and (rating := scale.rating_of(level)):
            weaker = [id for id in self.levels if scale.ratings[id] < rating]
        else:
            weaker = []
        return list(dict.fromkeys([RANDOM.id, *weaker, level]))


def level_title(level: str) -> str:
    return "random play" if level == RANDOM.id else level.capitalize()
