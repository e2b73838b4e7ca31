"""Classic games, built from the kit.

Each game's rules and view are the module with its name, which is imported only when it is played. The module of that
name in `games/` registers it, and the one in `content/` has its `CHALLENGES`: its lessons and its rival.
"""

from collections.abc import Iterable, Mapping
from importlib import import_module
from pathlib import Path
from typing import Any

from attrs import evolve

from minigames import Challenge, Game, Opponent, Profile, hookimpl

TRAINED = Path(__file__).with_name("trained")

GAMES: dict[str, Game] = {
    name: evolve(import_module(f"{__name__}.games.{name}").GAME, gives_way=True, trained=TRAINED)
    for name in ("reversi", "checkers", "go", "hex", "backgammon", "hearts", "twenty_forty_eight")
}
"""By the name of their modules. Each leaves its id to any other plugin's game."""


@hookimpl
def minigames_games() -> list[Game]:
    return list(GAMES.values())


@hookimpl
def minigames_discover(game: Game, series: str = "rivals") -> Iterable[Challenge]:
    for name, classic in GAMES.items():
        if game.rules is classic.rules and series in ("rivals", "lessons"):
            challenges = import_module(f"{__name__}.content.{name}").CHALLENGES
            yield from (challenge for challenge in challenges if challenge.series == series)


@hookimpl
def minigames_opponents(game: Game, settings: Mapping[str, Any]) -> Iterable[Opponent]:
    for name in ("go", "hex", "reversi") if "engines" in settings else ():
        if game.rules is GAMES[name].rules:
            yield from import_module(f"{__name__}.protocols.{name}").Client.opponents(settings)


@hookimpl
def minigames_weight(game: Game, profile: Profile) -> float | None:
    """A classic's rival waits for a first win at it, so that the classics do not crowd out the main games."""
    is_classic = any(game.rules is classic.rules for classic in GAMES.values())
    return 0 if is_classic and not profile.wins.get(game.progress_key) else None
