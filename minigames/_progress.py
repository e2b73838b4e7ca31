"""What the challenge hooks pass and return."""

from collections.abc import Mapping
from typing import Any

from attrs import field, frozen

from ._rules import Outcome


@frozen(kw_only=True)
class Profile:
    """The player's standing."""

    prestige: int = 0
    wins: Mapping[str, int] = field(factory=dict)
    """Games won, by game id."""


@frozen(kw_only=True)
class Challenge:
    """An invitation to one game. The player picks the level."""

    id: str
    challenger: str
    text: str
    options: Mapping[str, Any] = field(factory=dict)
    preset: str | None = None
    """The id of the preset that `options` add to. By default, the game's first."""
    seat: int = 0
    """The seat that the player takes."""
    min_wins: int = 0
    """It turns up only for a player who has won this game so often."""


@frozen(kw_only=True)
class Result:
    """A finished game."""

    game: str
    outcome: Outcome
    seat: int | None = None
    """The player's seat; None unless exactly one person played."""
    level: str | None = None
    challenge: str | None = None
    assisted: bool = False
    reward: int = 0
    """The prestige that it paid."""
