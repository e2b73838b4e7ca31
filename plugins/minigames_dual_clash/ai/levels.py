"""Dual Clash's five levels. A slight edge wins more surely under the Balanced rules, so each rule set has a scale."""

from minigames import Budget, Level, ladder, lazy

CAP = 1.8
"""In seconds. Only an interpreted kernel reaches it."""


def _levels(*ratings: int) -> tuple[Level, ...]:
    return ladder(
        lazy("minigames_dual_clash.ai.opponent:think"),
        novice=Budget(depth=1, seconds=CAP),
        apprentice=Budget(depth=1, seconds=CAP),
        journeyman=Budget(depth=2, seconds=CAP),
        master=Budget(depth=4, seconds=CAP),
        grandmaster=Budget(),
        review_nodes=30_000,
        ratings=ratings,
        any_strength=True,
        prepare=lazy("minigames_dual_clash.ai.opponent:prepare"),
        ponders=True,
    )


LEVELS = _levels(600, 2440, 3050, 4090, 5100)
CLASSIC_LEVELS = _levels(600, 2180, 2570, 3220, 3820)
