"""Outside programs as opponents, from the `engines` table of a game's settings."""

import os
import shlex
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, ClassVar, TypeVar

from attrs import evolve, field, frozen

from ..data import DataError, structure
from ..opponents.opponent import Budget, Decision, Opponent, OpponentError, Turn

LONGEST_THOUGHT = 3600
GAMES_FOLDER = "/usr/games"
"""Debian installs engines here, and does not put it on every PATH."""

Think = Callable[[Turn[Any]], Iterable[Decision]]
T = TypeVar("T", bound=Think)


@frozen(kw_only=True)
class Engine:
    """A program that the user has named. Its methods word the failures that every protocol has."""

    name: str
    command: tuple[str, ...]
    """The program and its arguments, to be run without a shell."""
    options: Mapping[str, bool | int | float | str]
    """For the game's protocol to pass on. No name or value holds a line end."""

    start_seconds: ClassVar[float] = 25
    """How long an engine may take to start, off the clock. The host itself waits for 30 s."""
    grace_seconds: ClassVar[float] = 2.5
    """How long past its time an engine may take. The host itself waits for 3 s."""

    def arguments(self) -> list[str]:
        """The command, with the program's whole path if it is installed."""
        return [self.locate(self.command[0]) or self.command[0], *self.command[1:]]

    @staticmethod
    def locate(program: str) -> str | None:
        """The path of a program on the PATH or in `/usr/games`."""
        import shutil  # it would add 2 ms to every start

        return shutil.which(program) or shutil.which(program, path=GAMES_FOLDER)

    def not_started(self, error: OSError) -> OpponentError:
        """The error for a program that could not be run."""
        return OpponentError(
            f"{self.name} cannot be started: {self.command[0]}: {error.strerror}. Check its command in the settings"
        )

    def ended(self, status: int, complaint: str = "") -> OpponentError:
        """The error for a process that has ended, with the last line of its standard error."""
        how = f"was ended by signal {-status}" if status < 0 else f"stopped with exit status {status}"
        return OpponentError(f"{self.name} {how}: {complaint}" if complaint else f"{self.name} {how}")

    def too_slow(self, seconds: float) -> OpponentError:
        """The error for a process that did not answer in time."""
        return OpponentError(f"{self.name} gave no answer in {round(seconds, 1):g} s, and was stopped")


class EngineOpponent(Opponent):
    """Marks an opponent that starts an outside program. A server offers one only if its settings name it."""

    __slots__ = ()


@frozen(kw_only=True)
class _Setting:
    command: str
    seconds: float
    options: Mapping[str, Any] = field(factory=dict)

    def __attrs_post_init__(self) -> None:
        if not self.arguments():
            raise ValueError("the command is empty")
        if "\0" in self.command:
            raise ValueError("the command holds a null character")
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
    seconds: float = 1.0,
) -> list[Opponent]:
    """An opponent for each entry of `settings["engines"]`: a command, or a table of `command`, `seconds` and `options`.

    `connect` returns an engine's `think`. It is called at start-up, so it should not start the program yet.
    `prepare` may start it off the clock: it is called with that `think` and the turn, as `Opponent.prepare`.
    `seconds` is the time for a move where an entry gives none.
    """
    engines = settings.get("engines", {})
    if not isinstance(engines, Mapping):
        raise DataError('in the settings, engines must be a table of name = "command"')
    opponents = [_opponent(name, entry, seconds, connect, prepare) for name, entry in engines.items()]
    return [evolve(opponent, review_nodes=review_nodes) for opponent in opponents]


def _opponent(
    name: str,
    entry: object,
    seconds: float,
    connect: Callable[[Engine], T],
    prepare: Callable[[T, Turn[Any]], object] | None,
) -> Opponent:
    entry = {"command": entry} if isinstance(entry, str) else entry
    try:
        setting = structure({"seconds": seconds, **entry} if isinstance(entry, Mapping) else entry, _Setting)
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
