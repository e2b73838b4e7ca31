"""What the challenge hooks pass and return."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from attrs import field, frozen

from ..rules.rules import Outcome

Series = Literal["rivals", "lessons", "puzzles", "campaign"]


@frozen(kw_only=True)
class Profile:
    """The player's standing."""

    prestige: int = 0
    wins: Mapping[str, int] = field(factory=dict)
    """Games won, by `Game.progress_key`. That is the game's id, unless it gives way."""


@frozen(kw_only=True)
class Challenge:
    """A rival's invitation to a game, a step of a lesson, a puzzle, or a level of a campaign."""

    id: str
    challenger: str
    """The rival's name. In any other series, the title."""
    text: str
    """The invitation, or what the player is to do."""
    series: Series = "rivals"
    """Rivals turn up by chance. Lessons and a campaign's levels come in the order in which they are given."""
    options: Mapping[str, Any] = field(factory=dict)
    preset: str | None = None
    """The id of the preset that `options` add to. By default, the game's first."""
    moves: Sequence[str] = ()
    """The moves that lead to the starting position."""
    seat: int = 0
    """The seat that the player takes. In a lesson or a puzzle, the player takes the seat that is to move."""
    min_wins: int = 0
    """It turns up only for a player who has won this game so often."""
    min_prestige: int = 0
    """A rival turns up only from this prestige. The home screen shows it in advance, with the rank that brings it."""
    style: str = ""
    """For a rival, the id of one of `Game.styles`."""
    remarks: Mapping[str, str] = field(factory=dict)
    """What a rival says at the `start` of a game, and after the player has `won`, `lost` or `drawn` it."""
    solutions: Sequence[Sequence[str]] = ()
    """The lines that solve a lesson or a puzzle, replies included, with the main one first.

    A move that wins at once is always accepted.
    """
    explanation: str = ""
    """Shown once a lesson or a puzzle is solved."""
    rating: int = 1500
    """How hard a puzzle is."""
    themes: Sequence[str] = ()
    """The names of a puzzle's ideas, in small letters, with the main one first: "fork", "mate in 2"."""
    level: str | None = None
    """In a campaign, the opponent: the id of a level, or a rating. By default, the first level."""
    stars: Sequence[int] = ()
    """In a campaign, a win earns one star, and one more for each of these margins in `Outcome.scores` it reaches."""


@frozen(kw_only=True)
class Result:
    """A finished game."""

    game: str
    outcome: Outcome
    seat: int | None = None
    """The player's seat; None unless exactly one person played."""
    place: int | None = None
    """The place of `seat`, from 1."""
    level: str | None = None
    challenge: str | None = None
    assisted: bool = False
    reward: int = 0
    """The prestige that it paid."""
