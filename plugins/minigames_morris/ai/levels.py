"""The five levels of Nine Men's Morris."""

from minigames import Budget, ladder, lazy

LEVELS = ladder(
    lazy("minigames_morris.ai.opponent:think"),
    novice=Budget(depth=2, seconds=1.9),
    apprentice=Budget(depth=3, seconds=1.9),
    journeyman=Budget(depth=4, seconds=1.9),
    master=Budget(depth=5, seconds=1.9),
    grandmaster=Budget(),
    review_nodes=100_000,
    ratings=(600, 1150, 1500, 1690, 2500),
    any_strength=True,
    prepare=lazy("minigames_morris.ai.opponent:prepare"),
    ponders=True,
)
