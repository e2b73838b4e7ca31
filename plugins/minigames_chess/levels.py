"""The five levels: how far each looks, and how much it misses."""

from typing import NamedTuple

from minigames import Budget, Opponent, ladder, lazy

REVIEW_NODES = 70_000

# The node limits are small enough for the interpreted kernel to reach them in time.
LEVELS = ladder(
    lazy("minigames_chess.ai:think"),
    novice=Budget(depth=1, nodes=1000, seconds=1.9),
    apprentice=Budget(depth=2, nodes=1500, seconds=1.9),
    journeyman=Budget(depth=2, nodes=1500, seconds=1.9),
    master=Budget(depth=3, nodes=2500, seconds=1.9),
    grandmaster=Budget(),
    review_nodes=REVIEW_NODES,
)

COACH = Opponent(id="coach", think=lazy("minigames_chess.ai:think"), review_nodes=REVIEW_NODES)
"""Grandmaster without the opening book, so that hints and reviews rest on a full search."""


class Repertoire(NamedTuple):
    sure_plies: int
    """The half-moves into a line for which it always knows the book."""
    most_plies: int
    """Between the two, it is ever more likely to have forgotten."""
    plays_dubious_moves: bool


REPERTOIRES = {
    "novice": Repertoire(2, 4, plays_dubious_moves=True),
    "apprentice": Repertoire(3, 7, plays_dubious_moves=True),
    "journeyman": Repertoire(5, 10, plays_dubious_moves=True),
    "master": Repertoire(8, 16, plays_dubious_moves=False),
    "grandmaster": Repertoire(40, 40, plays_dubious_moves=False),
}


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
