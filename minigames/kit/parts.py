"""Finding and replacing the kit's values in an author's state."""

import dataclasses
from typing import Any, TypeVar

import attrs

from ..rules.values import field_names
from .dice.dice import Dice

S = TypeVar("S")
P = TypeVar("P")

_NAMES: dict[tuple[type, type], str] = {}
"""The field that holds each kind of part, by the class of the state."""


def replaced(state: S, name: str, value: object) -> S:
    """The state with another value in one field."""
    old: Any = state
    if isinstance(old, tuple):
        fields = list(old)
        fields[type(old)._fields.index(name)] = value  # type: ignore[attr-defined]
        return tuple.__new__(type(old), fields)  # type: ignore[return-value]
    replace = attrs.evolve if hasattr(old, "__attrs_attrs__") else dataclasses.replace
    return replace(old, **{name: value})  # type: ignore[no-any-return]


def fields_of(state: object, kind: type[P]) -> dict[str, P]:
    """The fields of a state that hold a `kind`, by name."""
    values = ((name, getattr(state, name)) for name in field_names(type(state)))  # type: ignore[arg-type]
    return {name: value for name, value in values if isinstance(value, kind)}


def part_of(state: object, kind: type[P]) -> P:
    """The state itself if it is a `kind`, or else the one field that holds a `kind`."""
    return state if isinstance(state, kind) else getattr(state, _name_of(state, kind))


def with_part(state: S, part: object) -> S:
    """The state with `part` in place of the one of its kind."""
    return part if isinstance(state, type(part)) else replaced(state, _name_of(state, type(part)), part)  # type: ignore[return-value]


def _name_of(state: object, kind: type) -> str:
    name = _NAMES.get((type(state), kind))
    if name is None:
        names = list(fields_of(state, kind))
        if len(names) != 1:
            raise TypeError(
                f"the state must be a NamedTuple, attrs class or dataclass with one field that holds {kind.__name__}"
            )
        name = _NAMES[type(state), kind] = names[0]
    return name


def with_seed(state: S, seed: int) -> S:
    """The state with another seed in its fields `seed` and `dice`, where it has them."""
    if isinstance(dice := getattr(state, "dice", None), Dice):
        state = replaced(state, "dice", dice._replace(seed=seed))
    return replaced(state, "seed", seed) if hasattr(state, "seed") else state
