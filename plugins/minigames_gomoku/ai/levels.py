"""Gomoku's five levels."""

from minigames import Budget, ladder, lazy

REVIEW_NODES = 25_000

LEVELS = ladder(
    lazy("minigames_gomoku.ai.opponent:think"),
    novice=Budget(depth=2, seconds=1.9),
    apprentice=Budget(depth=3, seconds=1.9),
    journeyman=Budget(depth=4, seconds=1.9),
    master=Budget(depth=5, seconds=1.9),
    grandmaster=Budget(),
    review_nodes=REVIEW_NODES,
    ratings=(600, 1200, 1360, 1530, 2150),
    any_strength=True,
    prepare=lazy("minigames_gomoku.ai.opponent:prepare"),
    ponders=True,
)
