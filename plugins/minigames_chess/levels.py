"""The five levels: how far each looks, and how much it misses."""

from typing import NamedTuple

from minigames import Budget, ladder, lazy

# The node limits are small enough for the interpreted kernel to reach them in time.
LEVELS = ladder(
    lazy("minigames_chess.ai:think"),
    novice=Budget(depth=1, nodes=1000, seconds=1.9),
    apprentice=Budget(depth=2, nodes=1500, seconds=1.9),
    journeyman=Budget(depth=2, nodes=1500, seconds=1.9),
    master=Budget(depth=3, nodes=2500, seconds=1.9),
    grandmaster=Budget(),
)


class Flaws(NamedTuple):
    blindness: int = 0
    """The percentage of ordinary replies that go unseen. Long, backward and knight's moves hide better."""
    whim: int = 0
    """How much a move may be preferred for no reason, in hundredths of a pawn."""
    haste: int = 0
    """The percentage of its own ordinary moves that it does not think of."""


FLAWS = {
    "novice": Flaws(blindness=73, whim=215, haste=45),
    "apprentice": Flaws(blindness=62, whim=175, haste=32),
    "journeyman": Flaws(blindness=43, whim=115, haste=18),
    "master": Flaws(blindness=32, whim=85, haste=12),
}

OPENING_FLAWS = Flaws(whim=20)
"""Even at full strength, games must not all begin alike."""
OPENING_PLIES = 10

FINISHERS = ("apprentice", "journeyman", "master")
"""These have learned to mate a bare king: against one they lose their flaws, and search this far."""
FINISHING_NODES = 5000
