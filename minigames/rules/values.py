"""Looking inside a state, whatever classes it is made of."""

import dataclasses
from collections.abc import Iterator, Mapping
from functools import cache

import attrs


def leaves(value: object) -> Iterator[object]:
    """The numbers, strings and other plain values in a state, in a fixed order."""
    if isinstance(value, tuple | list):
        for item in value:
            yield from leaves(item)
    elif names := field_names(type(value)):  # type: ignore[arg-type]
        for name in names:
            yield from leaves(getattr(value, name))
    elif isinstance(value, Mapping):
        yield from leaves(list(value.values()))
    else:
        yield value


@cache
def field_names(kind: type) -> tuple[str, ...]:
    """Those of an attrs class, a dataclass or a named tuple. Any other class has none."""
    if attrs.has(kind):
        return tuple(field.name for field in attrs.fields(kind))
    if dataclasses.is_dataclass(kind):
        return tuple(field.name for field in dataclasses.fields(kind))
    return tuple(getattr(kind, "_fields", ()))
