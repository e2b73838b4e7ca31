"""Outside programs as opponents, from the `engines` table of a game's settings."""

import os
import shlex
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, TypeVar

from attrs import evolve, field, frozen

from ..data import DataError, structure
from ..opponents.opponent import Budget, Decision, Opponent, OpponentError, Turn

LONGEST_THOUGHT = 3600

Think = Callable[[Turn[Any]], Iterable[Decision]]
T = TypeVar("T", bound=Think)


@frozen(kw_only=True)
class Engine:
    """A program that the user has named."""

    name: str
    command: tuple[str, ...]
    """The program and its arguments, to be run without a shell."""
    options: Mapping[str, bool | int | float | str]
    """For the game's protocol to pass on. No name or value holds a line end."""


class EngineOpponent(Opponent):
    """Marks an opponent that starts an outside program. A server offers one only if its settings name it."""

    __slots__ = ()


@frozen(kw_only=True)
class _Setting:
    command: str
    seconds: float = 1.0
    options: Mapping[str, Any] = field(factory=dict)

    def __attrs_post_init__(self) -> None:
        if not self.arguments():
            raise ValueError("the command is empty")
        if not 0 < self.seconds <= LONGEST_THOUGHT:
            raise ValueError(f"seconds must be above 0 and at most {LONGEST_THOUGHT}, not {self.seconds}")
        for name, value in self.options.items():
            if not isinstance(value, int | float | str) or not f"{name}{value}".isprintable():
                raise ValueError(f"option {name!r} must be true, false, a number or one line of text")

    def arguments(self) -> tuple[str, ...]:
        path = os.path.expanduser(self.command)
        if os.path.isfile(path):  # a plain path needs no quotes, even if it holds spaces
            return (path,)
        words = shlex.split(self.command.replace("\\", "\\\\") if os.name == "nt" else self.command)
        return tuple(map(os.path.expanduser, words))


def engine_opponents(
    settings: Mapping[str, Any],
    connect: Callable[[Engine], T],
    *,
    prepare: Callable[[T, Turn[Any]], object] | None = None,
    review_nodes: int = 0,
) -> list[Opponent]:
    """An opponent for each entry of `settings["engines"]`: a command, or a table of `command`, `seconds` and `options`.

    `connect` returns an engine's `think`. It is called at start-up, so it should not start the program yet.
    `prepare` may start it off the clock: it is called with that `think` and the turn, as `Opponent.prepare`.
    """
    engines = settings.get("engines", {})
    if not isinstance(engines, Mapping):
        raise DataError('in the settings, engines must be a table of name = "command"')
    opponents = [_opponent(name, entry, connect, prepare) for name, entry in engines.items()]
    return [evolve(opponent, review_nodes=review_nodes) for opponent in opponents]


def _opponent(
    name: str, entry: object, connect: Callable[[Engine], T], prepare: Callable[[T, Turn[Any]], object] | None
) -> Opponent:
    try:
        setting = structure({"command": entry} if isinstance(entry, str) else entry, _Setting)
    except DataError as error:
        # One mistyped entry must not disable the other engines.
        return Opponent(
            id=name, title=name, think=partial(_refuse, f"engine {name} in the settings: {error}")
        )
    think = connect(Engine(name=name, command=setting.arguments(), options=setting.options))
    return EngineOpponent(
        id=name,
        title=name,
        think=think,
        budget=Budget(seconds=setting.seconds),
        prepare=partial(prepare, think) if prepare else None,
    )


def _refuse(reason: str, turn: Turn[Any]) -> Iterable[Decision]:
    raise OpponentError(reason)
