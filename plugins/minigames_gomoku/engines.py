"""The Gomocup engines named in the settings, as opponents."""

import os
import re
import shlex
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from attrs import field, frozen

from minigames import Budget, DataError, Decision, Note, Opponent, OpponentError, Turn, structure

from .manager import Engine
from .rules import Board

MAX_SECONDS = 3600


@frozen(kw_only=True)
class Setting:
    """An entry of `[games.gomoku.engines]`. Plain text stands for the command alone."""

    command: str
    seconds: float = 2.0
    info: Mapping[str, Any] = field(factory=dict)

    def __attrs_post_init__(self) -> None:
        if not self.arguments():
            raise ValueError("the command is empty")
        if not 0 < self.seconds <= MAX_SECONDS:
            raise ValueError(f"seconds must be above 0 and at most {MAX_SECONDS}, not {self.seconds}")
        for key, value in self.info.items():
            if not re.fullmatch(r"\w{1,64}", key):
                raise ValueError(f"info: {key!r} is not one word")
            if not isinstance(value, int | float | str) or not str(value).isprintable():
                raise ValueError(f"info.{key} must be a number or one line of text")

    def arguments(self) -> list[str]:
        path = os.path.expanduser(self.command)
        if os.path.isfile(path):  # a bare path needs no quotes, whatever it holds
            return [path]
        words = shlex.split(self.command.replace("\\", "\\\\") if os.name == "nt" else self.command)
        return [os.path.expanduser(word) for word in words]


def opponents(settings: Mapping[str, Any]) -> list[Opponent]:
    engines = settings.get("engines", {})
    if not isinstance(engines, Mapping):
        raise DataError('[games.gomoku.engines] must be a table of name = "command"')
    return [_opponent(name, entry) for name, entry in engines.items()]


def _opponent(name: str, entry: object) -> Opponent:
    try:
        setting = structure({"command": entry} if isinstance(entry, str) else entry, Setting)
    except DataError as error:
        # One mistyped entry should not take the other engines with it.
        return Opponent(id=name, title=name, think=partial(_refuse, f"games.gomoku.engines.{name}: {error}"))
    engine = Engine(name, setting.arguments(), setting.info)
    return Opponent(
        id=name, title=name, think=partial(_think, engine), budget=Budget(seconds=setting.seconds)
    )


def _refuse(reason: str, turn: Turn[Board]) -> Iterator[Decision]:
    raise OpponentError(f"in the settings, {reason}")


def _think(engine: Engine, turn: Turn[Board]) -> Iterator[Decision]:
    if move := engine.move(turn):
        note = Note(label="engine", text=f"In its own words and coordinates: {engine.remark}")
        yield Decision(move=move, notes=(note,) if engine.remark else ())
