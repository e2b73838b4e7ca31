"""How each level and each rating plays, besides how far it looks: what it misses, and how much book it knows."""

from attrs import frozen

from minigames import Budget, LevelSettings

from .levels import LEVELS

OPENING_PLIES = 10
OPENING_NOISE = 20
"""Even at full strength, games must not all begin alike."""
FINISHING_NODES = 5000


@frozen
class Handicap:
    missed_reply_percent: int = 0
    """The chance, in percent, of overlooking an ordinary move later in a line.

    Long, backward and knight's moves are missed more often.
    """
    noise_centipawns: int = 0
    """The most by which it overrates a move."""
    missed_move_percent: int = 0
    """The chance, in percent, of overlooking one of its own ordinary moves in the position on the board."""
    obvious_percent: int = 0
    """How much of those two chances is left for taking a piece that hangs, now or in the next reply.

    For a queen it applies twice.
    """


@frozen
class Repertoire:
    sure_plies: int
    """The half-moves into a line for which it always knows the book."""
    most_plies: int
    """The most half-moves of a line that it knows.

    After `sure_plies`, it is more and more likely to have forgotten the line.
    """
    plays_dubious_moves: bool = False


@frozen
class Settings:
    handicap: Handicap = Handicap()
    repertoire: Repertoire | None = None
    finishes: bool = False
    """Whether, against a bare king, it loses its handicap and searches `FINISHING_NODES`."""


FULL_STRENGTH = Settings()
WHOLE_BOOK = Repertoire(40, 40)
STYLES = {
    "novice": Settings(Handicap(73, 215, 45, 100), Repertoire(2, 4, plays_dubious_moves=True)),
    "apprentice": Settings(
        Handicap(68, 198, 38, 60), Repertoire(3, 7, plays_dubious_moves=True), finishes=True
    ),
    "journeyman": Settings(
        Handicap(50, 150, 24, 15), Repertoire(5, 10, plays_dubious_moves=True), finishes=True
    ),
    "master": Settings(Handicap(41, 117, 18, 8), Repertoire(8, 16), finishes=True),
    "grandmaster": Settings(repertoire=WHOLE_BOOK),
}

BETWEEN = {
    1490: (Budget(depth=4, nodes=3000), Settings(Handicap(33, 84, 12, 4), Repertoire(8, 16), finishes=True)),
    1880: (Budget(depth=6, nodes=1800), Settings(Handicap(10, 36, 2), Repertoire(10, 20), finishes=True)),
    2000: (Budget(depth=20, nodes=4000), Settings(Handicap(1, 15), Repertoire(14, 30))),
    2150: (Budget(nodes=12_000), Settings(repertoire=WHOLE_BOOK)),
    2300: (Budget(nodes=45_000), Settings(repertoire=WHOLE_BOOK)),
    2450: (Budget(nodes=140_000), Settings(repertoire=WHOLE_BOOK)),
    2600: (Budget(nodes=500_000), Settings(repertoire=WHOLE_BOOK)),
}
"""The ratings from 1400 to 2300 are matched to Stockfish's `UCI_Elo`."""

settings_for = LevelSettings(LEVELS, STYLES, BETWEEN, FULL_STRENGTH).for_turn
