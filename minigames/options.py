"""A game's options. Forms, `-o key=value`, help text and saves all derive from its attrs class."""

from collections.abc import Mapping, Sequence
from enum import Enum
from inspect import signature
from typing import Any, TypeVar

import attrs

from .contract import require
from .data import DataError, choices_of, spelling, structure, unstructure
from .game import Game, Preset
from .rules.rules import Rules
from .rules.simultaneous import in_turns

T = TypeVar("T")

_TRUTH = {
    "true": True,
    "yes": True,
    "on": True,
    "1": True,
    "false": False,
    "no": False,
    "off": False,
    "0": False,
}


def option(
    default: T,
    help: str = "",
    *,
    between: tuple[int, int] | None = None,
    in_form: bool = True,
    labels: Mapping[Any, str] | None = None,
) -> T:
    """A field of an options class: a bool, int, float, str, Literal or Enum.

    `between` gives a number's least and greatest values. The new-game form leaves out one that is not `in_form`.
    `labels` gives the words that players see for some of its values.
    """

    def check(_: object, attribute: "attrs.Attribute[Any]", value: Any) -> None:
        if between and not between[0] <= value <= between[1]:
            raise ValueError(f"{attribute.name} must be from {between[0]} to {between[1]}, not {value}")

    shown = {
        value.value if isinstance(value, Enum) else value: label for value, label in (labels or {}).items()
    }
    metadata = {"help": help, "between": between, "in_form": in_form, "labels": shown}
    return attrs.field(default=default, validator=check, metadata=metadata)


@attrs.frozen(kw_only=True)
class OptionField:
    """One option, as forms and help text need it."""

    name: str
    kind: type
    default: Any
    help: str
    in_form: bool
    choices: Sequence[Any]
    """Every value that it may take, if they can be listed."""
    labels: Mapping[Any, str]

    def read(self, text: str) -> Any:
        """The value that `text` stands for. Text that stands for none is left for `structure` to refuse."""
        text = text.strip()
        if spelling(text) not in [spelling(str(choice)) for choice in self.choices[:100]]:
            for value, label in self.labels.items():
                if spelling(label) == spelling(text):
                    return value
        try:
            return _TRUTH[text.lower()] if self.kind is bool else self.kind(text)
        except (KeyError, ValueError):
            return text


def option_fields(game: Game) -> list[OptionField]:
    if game.options is None:
        return []
    defaults = unstructure(game.options())
    result = []
    for field in attrs.fields(attrs.resolve_types(game.options)):
        default, between = defaults[field.name], field.metadata.get("between")
        kind = float if field.type is float else str if default is None else type(default)
        choices: Sequence[Any] = choices_of(field.type)
        if kind is bool:
            choices = (True, False)
        elif kind is int and between:
            choices = range(between[0], between[1] + 1)
        help, in_form = field.metadata.get("help", ""), field.metadata.get("in_form", True)
        result.append(
            OptionField(
                name=field.name,
                kind=kind,
                default=default,
                help=help,
                in_form=in_form,
                choices=choices,
                labels=field.metadata.get("labels", {}),
            )
        )
    return result


def typed_value(value: object) -> str:
    """An option's value as it is typed after `key=`."""
    return str(value).lower() if isinstance(value, bool) else "" if value is None else str(value)


def read_assignments(known: Sequence[OptionField], assignments: Sequence[str]) -> dict[str, Any]:
    """The values in some typed `key=value` pairs."""
    fields = {spelling(field.name): field for field in known}
    values = {}
    for assignment in assignments:
        key, equals, text = assignment.partition("=")
        if not equals:
            raise DataError(f"an option is written key=value, not {assignment!r}")
        field = fields.get(spelling(key))
        values[field.name if field else key] = field.read(text) if field else text
    return values


def configure(game: Game, values: Mapping[str, Any]) -> tuple[Rules[Any], dict[str, Any]]:
    """The rules under these options, and every option's value. Raises ValueError if they are refused."""
    require(callable(game.rules), "Game.rules must be the class, not an instance", game.rules)
    if game.options is None:
        needs = [item for item in signature(game.rules).parameters.values() if item.default is item.empty]
        named = [item.name for item in needs if item.kind is item.POSITIONAL_OR_KEYWORD]
        require(not named, "rules that take options need Game(options=...)", named)
        if values:
            raise DataError(f"{game.title} has no options")
        return in_turns(game.rules()), {}
    options = structure(values, game.options)
    return in_turns(game.rules(options)), unstructure(options)


def preset_of(game: Game, values: Mapping[str, Any]) -> Preset | None:
    """The preset that some options amount to. Of those that fit, it is the one that is furthest from the defaults."""
    if not game.presets:
        return None
    defaults = unstructure(game.options()) if game.options else {}
    full = unstructure(structure(values, game.options)) if game.options else {}
    fitting = [
        preset
        for preset in game.presets
        if all(full.get(key) == value for key, value in preset.options.items())
    ]
    return max(
        fitting,
        key=lambda preset: (
            sum(defaults[key] != value for key, value in preset.options.items()),
            len(preset.options),
        ),
        default=None,
    )


def with_levels_of(game: Game, preset: Preset | None) -> Game:
    return (
        attrs.evolve(game, levels=preset.levels, coach=None) if preset and preset.levels is not None else game
    )
