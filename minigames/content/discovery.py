"""The usual `minigames_discover` of a plugin that brings one game."""

from collections.abc import Callable, Iterable
from os import PathLike
from pkgutil import resolve_name

from pluggy import HookimplMarker

from ..game import Game
from .challenges import Challenge
from .puzzle_packs import read_puzzles


def discover_hook(
    own: Game, **sources: Iterable[Challenge] | PathLike[str] | str
) -> Callable[..., Iterable[Challenge]]:
    """An implementation of `minigames_discover` for one game, to be assigned to that name.

    Each keyword is a series. Its value is the challenges, their name as "module:name", or the path of a puzzle pack.
    The last two are read only when that series is wanted.
    """

    @HookimplMarker("minigames")
    def minigames_discover(game: Game, series: str = "rivals") -> Iterable[Challenge]:
        source = sources.get(series, ()) if game.id == own.id else ()
        if isinstance(source, PathLike):
            return read_puzzles(source)
        return resolve_name(source) if isinstance(source, str) else source

    return minigames_discover
