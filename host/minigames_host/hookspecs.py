"""The hooks that a plugin may implement. It may leave out any argument that it does not need."""

from collections.abc import Iterable, Mapping
from typing import Any

from pluggy import HookspecMarker

from minigames import Challenge, Game, Opponent, Profile, Result, Skin

hookspec = HookspecMarker("minigames")


@hookspec
def minigames_games() -> Iterable[Game] | None:
    """The games that the plugin brings."""


@hookspec
def minigames_discover(game: Game, profile: Profile, series: str = "rivals") -> Iterable[Challenge] | None:
    """The challenges for `game`. All plugins' answers are pooled.

    `series` is the one that is wanted: "rivals", "lessons", "puzzles" or "campaign". Any others are passed over.
    """


@hookspec
def minigames_weight(game: Game, profile: Profile) -> float | None:
    """A factor for how often `game` is drawn for a challenge. Factors multiply, and zero vetoes."""


@hookspec
def minigames_render(game: Game) -> Iterable[Skin] | None:
    """Other looks for `game`, for the player to choose from."""


@hookspec
def minigames_opponents(game: Game, settings: Mapping[str, Any]) -> Iterable[Opponent] | None:
    """More opponents for `game`. `settings` is its table in the settings file, `[games.ID]`."""


@hookspec
def minigames_finished(result: Result, profile: Profile) -> None:
    """Told when a game ends, after its result is stored."""
