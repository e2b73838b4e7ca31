"""Dual Clash's five levels."""

from minigames import Budget, ladder, lazy

CAP = 1.8
"""In seconds. Only an interpreted kernel reaches it."""

LEVELS = ladder(
    lazy("minigames_dual_clash.ai:think"),
    novice=Budget(depth=1, seconds=CAP),
    apprentice=Budget(depth=1, seconds=CAP),
    journeyman=Budget(depth=2, seconds=CAP),
    master=Budget(depth=4, seconds=CAP),
    grandmaster=Budget(),
    review_nodes=30_000,
)
