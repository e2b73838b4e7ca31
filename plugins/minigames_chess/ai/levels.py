"""The five levels: how far each looks, and its rating."""

from minigames import Budget, Opponent, ladder, lazy

REVIEW_NODES = 70_000

# The node limits are small enough for the interpreted kernel to reach them in time.
LEVELS = ladder(
    lazy("minigames_chess.ai.opponent:think"),
    novice=Budget(depth=1, nodes=1000, seconds=1.9),
    apprentice=Budget(depth=2, nodes=1500, seconds=1.9),
    journeyman=Budget(depth=2, nodes=1500, seconds=1.9),
    master=Budget(depth=3, nodes=2500, seconds=1.9),
    grandmaster=Budget(),
    review_nodes=REVIEW_NODES,
    ratings=(500, 850, 1100, 1300, 2750),
    any_strength=True,
    prepare=lazy("minigames_chess.ai.opponent:prepare"),
    ponders=True,
)

COACH = Opponent(id="coach", think=lazy("minigames_chess.ai.opponent:think"), review_nodes=REVIEW_NODES)
"""Grandmaster without the opening book, so that hints and reviews rest on a full search."""
