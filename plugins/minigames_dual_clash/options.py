"""Dual Clash's options."""

# ruff: noqa: RUF009 (it cannot see that an alias of a Literal is immutable)

from typing import Literal

from attrs import frozen

from minigames import option

Resolution = Literal["neutral_intermediary", "direct_transfer"]
Adjacency = Literal["orthogonal4", "orthogonal_plus_diagonal8"]
Walls = Literal["none", "pillars", "cross", "fortress", "stairs"]


@frozen(kw_only=True)
class Options:
    resolution: Resolution = option(
        "neutral_intermediary", "Whether an infected cell changes hands in two steps or at once."
    )
    adjacency: Adjacency = option("orthogonal4", "Whether a placement infects four neighbours or all eight.")
    size: int = option(9, "Cells along each side of the board.", between=(7, 9))
    players: int = option(2, "Red, Blue, Yellow and Green play in that order.", between=(2, 4))
    bombs: bool = option(True, "Whether players may plant bombs.")
    gravity: bool = option(False, "Whether cells fall after an explosion.")
    walls: Walls = option("none", "A layout of walls to start with.")
    position: str = option("", "A board to start from: its rows from the top, joined by /.")
