"""The five levels: how far each looks, and how much it misses."""

from typing import NamedTuple

from minigames import Budget, ladder, lazy

# The node limits are small enough for the interpreted kernel to reach them in time.
LEVELS = ladder(
    lazy("minigames_chess.ai:think"),
    novice=Budget(depth=1, nodes=1000, seconds=1.9),
    apprentice=Budget(depth=2, nodes=1500, seconds=1.9),
    journeyman=Budget(depth=3, nodes=2500, seconds=1.9),
    master=Budget(depth=4, nodes=5000, seconds=1.9),
    grandmaster=Budget(),
)


class Flaws(NamedTuple):
    blindness: int = 0
    """The percentage of ordinary replies that go unseen. Long, backward and knight's moves hide better."""
    whim: int = 0
    """How much a move may be preferred for no reason, in hundredths of a pawn."""


FLAWS = {
    "novice": Flaws(blindness=50, whim=120),
    "apprentice": Flaws(blindness=30, whim=70),
    "journeyman": Flaws(blindness=18, whim=45),
    "master": Flaws(blindness=9, whim=30),
}

OPENING_FLAWS = Flaws(whim=20)
"""Even at full strength, games must not all begin alike."""
OPENING_PLIES = 10

FINISHING_NODES = 5000
"""What a lower level searches against a bare king."""
