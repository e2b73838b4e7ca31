"""Outside UCI engines as opponents: those named in the settings, and Stockfish where it is installed."""

import os
import shlex
import shutil
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from attrs import field, frozen

from minigames import Budget, DataError, Decision, Opponent, OpponentError, Turn, lazy, structure

MAX_SECONDS = 3600
GAMES_FOLDER = "/usr/games"
"""Debian installs Stockfish here, and does not put it on every PATH."""


@frozen(kw_only=True)
class Setting:
    """An entry of `[games.chess.engines]`. Plain text stands for the command alone."""

    command: str
    seconds: float = 1.0
    options: Mapping[str, Any] = field(factory=dict)

    def __attrs_post_init__(self) -> None:
        if not self.arguments():
            raise ValueError("the command is empty")
        if not 0 < self.seconds <= MAX_SECONDS:
            raise ValueError(f"seconds must be above 0 and at most {MAX_SECONDS}, not {self.seconds}")
        for name, value in self.options.items():
            if not isinstance(value, int | str) or not f"{name}{value}".isprintable():
                raise ValueError(f"option {name!r} must be true, false, a whole number or one line of text")

    def arguments(self) -> list[str]:
        path = os.path.expanduser(self.command)
        if os.path.isfile(path):  # a bare path needs no quotes, whatever it holds
            return [path]
        words = shlex.split(self.command.replace("\\", "\\\\") if os.name == "nt" else self.command)
        return [os.path.expanduser(word) for word in words]


def find_stockfish() -> str | None:
    return shutil.which("stockfish") or shutil.which("stockfish", path=GAMES_FOLDER)


def opponents(settings: Mapping[str, Any]) -> list[Opponent]:
    engines = settings.get("engines", {})
    if not isinstance(engines, Mapping):
        raise DataError('[games.chess.engines] must be a table of name = "command"')
    if "stockfish" not in map(str.lower, engines) and (path := find_stockfish()):
        engines = {"stockfish": path, **engines}
    return [_opponent(name, entry) for name, entry in engines.items()]


def _opponent(name: str, entry: object) -> Opponent:
    try:
        setting = structure({"command": entry} if isinstance(entry, str) else entry, Setting)
    except DataError as error:
        # One mistyped entry should not take the other engines with it.
        return Opponent(id=name, title=name, think=partial(_refuse, f"games.chess.engines.{name}: {error}"))
    options = tuple(setting.options.items())
    think = partial(lazy("minigames_chess.client:think"), name, tuple(setting.arguments()), options)
    return Opponent(id=name, title=name, think=think, budget=Budget(seconds=setting.seconds))


def _refuse(reason: str, turn: Turn[Any]) -> Iterator[Decision]:
    raise OpponentError(f"in the settings, {reason}")
