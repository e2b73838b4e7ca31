"""A game as the host finds it: its rules, view, levels and formats under one id."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from os import PathLike
from pkgutil import resolve_name
from typing import Any

from attrs import Converter, Factory, evolve, field, frozen, validators

from .formats.format import Format
from .opponents.analyst import Analyst
from .opponents.opponent import Budget, Decision, Opponent, PlayingStyle, Turn
from .rules.rules import Rules, defines
from .rules.simultaneous import SimultaneousRules
from .views.view import View

ID_PATTERN = r"[a-z0-9][a-z0-9_-]{0,39}"
GIVES_WAY_MARK = "*"
"""Ends the progress key of a game that gives way. No id can hold it."""


def lazy(name: str) -> Callable[..., Any]:
    """Stands in for the function or class `module:name`, and imports it only when it is called."""

    def call(*args: Any, **kwargs: Any) -> Any:
        return resolve_name(name)(*args, **kwargs)

    return call


def _check_id(_record: object, _field: object, id: str) -> None:
    if not (isinstance(id, str) and re.fullmatch(ID_PATTERN, id)):
        raise ValueError(
            f"{id!r} cannot be an id: use up to 40 small letters, digits, - and _, as in my-game"
        )


@frozen(kw_only=True)
class Level:
    """A difficulty: an opponent, some options, or both."""

    id: str = field(validator=_check_id)
    reward: int = field(validator=[validators.instance_of(int), validators.ge(0), validators.le(1000)])
    """The prestige for winning a challenge at this level."""
    opponent: Opponent | None = field(
        default=None, validator=validators.optional(validators.instance_of(Opponent))
    )
    options: Mapping[str, Any] = field(factory=dict, validator=validators.instance_of(dict))
    rating: int | None = field(default=None, validator=validators.optional(validators.instance_of(int)))
    """Its place on the game's rating scale. Unless every level has one, and they climb, the host guesses them."""


def ladder(
    think: Callable[[Turn[Any]], Iterable[Decision]],
    novice: Budget,
    apprentice: Budget,
    journeyman: Budget,
    master: Budget,
    grandmaster: Budget,
    *,
    review_nodes: int = 0,
    ratings: Sequence[int | None] = (None,) * 5,
    any_strength: bool = False,
    prepare: Callable[[Turn[Any]], object] | None = None,
    ponders: bool = False,
) -> tuple[Level, ...]:
    """The five usual levels, with their rewards. `think` finds the level's id in `Turn.opponent`.

    `review_nodes` and `ponders` go to each opponent whose budget is only a time, and the rest to all of them.
    """
    rungs = [
        ("novice", 1, novice),
        ("apprentice", 2, apprentice),
        ("journeyman", 3, journeyman),
        ("master", 5, master),
        ("grandmaster", 8, grandmaster),
    ]
    levels = []
    for (name, reward, budget), rating in zip(rungs, ratings, strict=True):
        opponent = Opponent(id=name, think=think, budget=budget, prepare=prepare, any_strength=any_strength)
        if not (budget.depth or budget.nodes):
            opponent = evolve(opponent, review_nodes=review_nodes, ponders=ponders)
        levels.append(Level(id=name, reward=reward, opponent=opponent, rating=rating))
    return tuple(levels)


FREE_LEVELS = ladder(
    lazy("minigames.search:think"),
    Budget(nodes=12, depth=1, seconds=1.8),
    Budget(nodes=80, depth=2, seconds=1.8),
    Budget(nodes=400, depth=3, seconds=1.8),
    Budget(nodes=2000, depth=5, seconds=1.8),
    Budget(),
    review_nodes=8000,
    prepare=lazy("minigames.search:prepare"),
    ratings=(600, 830, 1000, 1100, 1200),
)
"""The free opponent's five levels."""


def _default_levels(game: "Game") -> tuple[Level, ...]:
    return FREE_LEVELS if not game.hidden_information or can_sample(game.rules) else ()


def can_sample(rules: object) -> bool:
    return defines(rules, "sample")


def _signed(revision: int, game: Any) -> int:
    return -abs(revision) if game.gives_way else abs(revision)


def _tuple_of(kind: type) -> Any:
    return validators.deep_iterable(validators.instance_of(kind), validators.instance_of((tuple, list)))


@frozen(kw_only=True)
class Preset:
    """A set of options with a name, such as a variant of the rules."""

    id: str = field(validator=_check_id)
    title: str = field(validator=validators.instance_of(str))
    summary: str = field(default="", validator=validators.instance_of(str))
    """One line of explanation, for the new-game form."""
    options: Mapping[str, Any] = field(factory=dict, validator=validators.instance_of(dict))
    """As JSON values. Name every option that defines it, even at its default, since a game is known by them."""
    levels: tuple[Level, ...] | None = field(default=None, validator=validators.optional(_tuple_of(Level)))
    """In place of the game's own levels and coach, such as `FREE_LEVELS` where its own AI does not know the rules."""
    skin: str = field(default="", validator=validators.instance_of(str))
    """The id of the skin that it starts with."""


@frozen(kw_only=True)
class Game:
    """What a plugin returns from `minigames_games`."""

    id: str = field(validator=_check_id)
    title: str = field(validator=validators.instance_of(str))
    rules: Callable[..., Rules[Any] | SimultaneousRules[Any]]
    """Called with the options, or with nothing if the game has none."""
    options: type[Any] | None = None
    """An attrs class whose fields all have defaults."""
    view: Callable[[Any], View[Any]] = View
    """Called with the rules."""
    summary: str = field(default="", validator=validators.instance_of(str))
    """One line for the home screen."""
    help: str = field(default="", validator=validators.instance_of(str))
    """How to play, in paragraphs."""
    hidden_information: bool = False
    """True if a seat may not know the whole state. The free opponent and reviews then need `Rules.sample`."""
    levels: tuple[Level, ...] = field(
        default=Factory(_default_levels, takes_self=True),
        validator=_tuple_of(Level),
    )
    """From the easiest. By default they are `FREE_LEVELS`, unless information is hidden and `rules` is not a
    class that defines `sample`."""
    coach: Opponent | None = field(
        default=None, validator=validators.optional(validators.instance_of(Opponent))
    )
    """Gives hints and reviews. By default, the last level's opponent."""
    analyst: Callable[[Any], Analyst[Any]] = Analyst
    """Called with the rules."""
    formats: tuple[Format, ...] = field(default=(), validator=_tuple_of(Format))
    presets: tuple[Preset, ...] = field(default=(), validator=_tuple_of(Preset))
    """Options start from the first, unless another is chosen."""
    styles: tuple[PlayingStyle, ...] = field(default=(), validator=_tuple_of(PlayingStyle))
    """The styles that rivals may have."""
    picture: str = field(default="", validator=validators.instance_of(str))
    """A small picture of the board for the home screen, in at most 16 columns and 5 rows of plain text.

    By default, the home screen shows the middle of the starting position.
    """
    min_prestige: int = field(default=1, validator=validators.instance_of(int))
    """The prestige from which this game's challenges turn up."""
    gives_way: bool = field(default=False, validator=validators.instance_of(bool))
    """True if any other plugin's game of this id is to take its place. The two never share games or progress."""
    revision: int = field(
        default=1,
        converter=Converter(_signed, takes_self=True),  # type: ignore[misc]
        validator=validators.instance_of(int),
    )
    """Raise it when a change of rules would make saved games replay differently.

    It is kept as a negative number exactly when the game gives way, so that a record shows whose game it is.
    """
    trained: PathLike[str] | str | None = field(
        default=None, validator=validators.optional(validators.instance_of((PathLike, str)))
    )
    """The folder in which the plugin ships what `minigames train --output` wrote.

    By default it is `NAME.trained`, beside a plugin of one file, `NAME.py`. Trained levels take the place of
    `FREE_LEVELS` and, if this folder is named, of the game's own `levels` too.
    """
    kernel: str = ""
    """The name of a module that is compiled where possible. `minigames plugins` says whether it is."""

    @property
    def progress_key(self) -> str:
        """The name under which players' ratings and progress are stored. It is the id, unless the game gives way."""
        return progress_key(self.id, self.revision)


def progress_key(id: str, revision: int) -> str:
    return id + GIVES_WAY_MARK if revision < 0 else id
