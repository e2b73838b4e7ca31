"""A game's puzzles by theme, and how well the player does at each theme."""

import random
from collections import Counter
from collections.abc import Collection, Sequence
from functools import cached_property
from typing import NamedTuple

from minigames import Challenge, Profile
from minigames.data import spelling

from ..errors import HostError
from ..plugins.registry import InstalledGame, Registry, find_by_name
from ..storage.imported_puzzles import ANY_THEME, ImportedPuzzles
from ..storage.store import Store

SHORTLIST = 8
"""Each puzzle is drawn from this many that are nearest to the player's rating."""
COUNTED_ANSWERS = 500
"""Only the player's latest puzzles show their themes' strength, so that old misses are forgotten."""
FEWEST_ANSWERS = 4
"""A theme that has been tried less often is not called weak."""
WEAKEST = 3


class Standing(NamedTuple):
    theme: str
    puzzles: int
    tried: int
    solved: int
    """At the first answer."""


class PuzzleSet:
    """The puzzles that plugins bring for a game, together with the imported ones."""

    def __init__(self, registry: Registry, installed: InstalledGame) -> None:
        self.game = installed.game
        self.packed = registry.series(self.game, Profile(), "puzzles")
        self.imported = ImportedPuzzles(self.game.progress_key)

    @cached_property
    def counts(self) -> Counter[str]:
        """How many puzzles have each theme. All of them have `ANY_THEME`."""
        packed = Counter(theme for puzzle in self.packed for theme in {ANY_THEME, *puzzle.themes})
        return packed + Counter(self.imported.themes())

    def theme_named(self, name: str) -> str:
        """The theme that a person means by its name, or by the start of one."""
        if not (themes := sorted(self.counts.keys() - {ANY_THEME})):
            raise HostError(f"the puzzles of {self.game.title} have no themes")
        begun = [theme for theme in themes if spelling(theme).startswith(spelling(name))]
        if len(begun) == 1 and spelling(name):
            return begun[0]
        return find_by_name(name, {theme: theme for theme in themes}, f"{self.game.title} theme")

    def next_puzzle(
        self, tried: Sequence[str], rating: float, theme: str, barred: Collection[str], draw: random.Random
    ) -> Challenge | None:
        """One near the rating, or None if all are `barred`.

        `tried` ends with the latest. Unless imported puzzles are left, the older half of a pack may come again.
        """
        packed = {one.id: one for one in self.packed if not theme or theme in one.themes}
        latest = [id for id in reversed(tried) if id in packed][: len(packed) // 2]
        nearby = self.imported.near(rating, theme, {*tried, *barred}, SHORTLIST, draw.random())
        avoided = {*barred, *(tried if nearby else latest)}
        choices = nearby + [one for id, one in packed.items() if id not in avoided]
        choices = choices or self.imported.near(rating, theme, barred, SHORTLIST, draw.random())
        choices = choices or [one for id, one in packed.items() if id not in barred]
        draw.shuffle(choices)
        choices.sort(key=lambda puzzle: abs(puzzle.rating - rating))
        return draw.choice(choices[:SHORTLIST]) if choices else None

    def standings(self, store: Store) -> list[Standing]:
        """Each theme, in order of their names."""
        answers = store.attempts.first_answers(self.game.progress_key, COUNTED_ANSWERS)
        puzzles = {
            one.id: one for one in [*self.imported.with_ids(answers), *self.packed] if one.id in answers
        }
        results = Counter((theme, answers[id]) for id, one in puzzles.items() for theme in set(one.themes))
        return [
            Standing(theme, count, results[theme, True] + results[theme, False], results[theme, True])
            for theme, count in sorted(self.counts.items())
            if theme != ANY_THEME
        ]


def weakest(standings: Sequence[Standing]) -> list[Standing]:
    """Those with the lowest share solved. One success and one miss are added, so that a few answers count for less."""
    missed = [one for one in standings if one.tried >= FEWEST_ANSWERS and one.solved < one.tried]
    return sorted(missed, key=lambda one: (one.solved + 1) / (one.tried + 2))[:WEAKEST]
