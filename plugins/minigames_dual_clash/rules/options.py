"""Dual Clash's options."""

# ruff: noqa: RUF009 (it cannot see that an alias of a Literal is immutable)

from typing import Any, Literal

from attrs import frozen

from minigames import option

Resolution = Literal["neutral_intermediary", "direct_transfer"]
Adjacency = Literal["orthogonal4", "orthogonal_plus_diagonal8"]
Walls = Literal["none", "pillars", "cross", "fortress", "stairs"]

LARGEST_RATION = 5

RULE_SETS: dict[str, dict[str, Any]] = {
    "balanced": {"ration": 1, "compensation": True, "tie_break": True},
    "classic": {"ration": 0, "compensation": False, "tie_break": False},
}

RESOLUTION_NAMES = {
    "neutral_intermediary": "Rivals turn gray first",
    "direct_transfer": "Rivals flip at once",
}
ADJACENCY_NAMES = {"orthogonal4": "4 neighbours", "orthogonal_plus_diagonal8": "8 neighbours"}


@frozen(kw_only=True)
class Options:
    resolution: Resolution = option(
        "neutral_intermediary",
        "Whether an infected cell changes hands in two steps or at once.",
        labels=RESOLUTION_NAMES,
    )
    adjacency: Adjacency = option(
        "orthogonal4",
        "Whether a placement infects four neighbours, or the diagonals too.",
        labels=ADJACENCY_NAMES,
    )
    size: int = option(9, "Cells along each side of the board.", between=(7, 9))
    players: int = option(2, "Red, Blue, Yellow and Green play in that order.", between=(2, 4))
    bombs: bool = option(True, "Whether players may plant bombs.")
    gravity: bool = option(False, "Whether cells fall after an explosion.")
    walls: Walls = option("none", "A layout of walls to start with.")
    position: str = option("", "A board to start from: its rows from the top, joined by /.")
    ration: int = option(
        0,
        "How many blows, drops and bombs each player may use in all.",
        between=(0, LARGEST_RATION),
        labels={0: "No limit"},
    )
    compensation: bool = option(
        False, "Whether the seats that do not make the last move add to their scores."
    )
    tie_break: bool = option(False, "Whether the top score always wins, with move points to settle a tie.")
