"""Strict conversion between JSON or TOML values and attrs classes."""

import math
import reprlib
from collections.abc import Callable, Mapping, Sequence
from enum import Enum
from functools import cache
from typing import TYPE_CHECKING, Any, Literal, TypeVar, get_args, get_origin

import attrs

if TYPE_CHECKING:
    from cattrs import Converter

T = TypeVar("T")


class DataError(ValueError):
    """Data of the wrong shape. The message names the field."""


class _ItemError(ValueError):
    """Holds an item's index or key, and its error."""


def structure(data: object, kind: type[T]) -> T:
    """Build `kind`, usually an attrs class, from JSON values. Nothing is coerced and no key is ignored.

    Only a choice's spelling is forgiven: `directTransfer` is read as `direct_transfer`.
    """
    try:
        return _converter().structure(data, kind)
    except (ExceptionGroup, ValueError, TypeError) as error:
        raise DataError(_explain(error, "")) from None


def unstructure(value: object) -> Any:
    return _converter().unstructure(value)


def spelling(name: str) -> str:
    """A name without its case and separators."""
    return "".join(character for character in name.casefold() if character not in " _-")


def choices_of(kind: Any) -> tuple[Any, ...]:
    """The values that a Literal or an Enum allows; none for other types."""
    if isinstance(kind, type) and issubclass(kind, Enum):
        return tuple(member.value for member in kind)
    return get_args(kind) if get_origin(kind) is Literal else ()


def _refuse(wanted: str, value: object) -> ValueError:
    return ValueError(f"must be {wanted}, not {reprlib.repr(value)}")


def _scalar(value: Any, kind: type) -> Any:
    if kind is float and type(value) in (int, float):
        if abs(value) > 1e300 or math.isnan(value):
            raise _refuse("a finite number", value)
    elif type(value) is not kind:
        raise _refuse(
            {bool: "true or false", int: "a whole number", float: "a number", str: "text"}[kind], value
        )
    return value


def _choice(value: Any, kind: Any) -> Any:
    choices = choices_of(kind)
    matches = [choice for choice in choices if type(choice) is type(value) and choice == value]
    if not matches and isinstance(value, str):
        matches = [
            choice for choice in choices if isinstance(choice, str) and spelling(choice) == spelling(value)
        ]
    if len(matches) != 1:
        raise _refuse("one of " + ", ".join(map(str, choices)), value)
    return kind(matches[0]) if isinstance(kind, type) else matches[0]


@cache
def _converter() -> "Converter":
    from cattrs import Converter, cols, gen  # slow to import, and the first screen does without it

    converter = Converter(forbid_extra_keys=True)

    def require(shape: Any, wanted: str, applies: Callable[[Any], bool], make: Callable[..., Any]) -> None:
        def factory(kind: Any) -> Callable[[Any, Any], Any]:
            inner = make(kind)

            def hook(value: Any, _: Any) -> Any:
                if not isinstance(value, shape):
                    raise _refuse(wanted, value)
                return inner(value, kind)

            return hook

        converter.register_structure_hook_factory(applies, factory)

    # cattrs' own hooks for collections gather every item's error, which takes seconds for a long, wrong list.
    def item(key: object, value: object, kind: Any) -> Any:
        try:
            return converter.structure(value, kind)
        except (ExceptionGroup, ValueError, TypeError) as error:
            raise _ItemError(key, error) from None

    def sequence(kind: Any) -> Any:
        build, of = list if get_origin(kind) is list else tuple, get_args(kind)[0]
        return lambda values, _: build(item(index, value, of) for index, value in enumerate(values))

    def mapping(kind: Any) -> Any:
        keys, of = get_args(kind) or (Any, Any)
        return lambda table, _: {item(key, key, keys): item(key, value, of) for key, value in table.items()}

    def is_sequence(kind: Any) -> bool:
        return get_origin(kind) in (list, Sequence) or (get_origin(kind) is tuple and ... in get_args(kind))

    def record(kind: Any) -> Any:
        return gen.make_dict_structure_fn(attrs.resolve_types(kind), converter)

    for scalar in (bool, int, float, str):
        converter.register_structure_hook(scalar, _scalar)
    converter.register_structure_hook_factory(lambda kind: bool(choices_of(kind)), lambda _: _choice)
    require((list, tuple), "a list", is_sequence, sequence)
    require(Mapping, "an object", cols.is_mapping, mapping)
    require(Mapping, "an object", attrs.has, record)
    return converter


def _explain(error: BaseException, path: str) -> str:
    """The first cause in one of cattrs' nested error groups, after the path to its field."""
    from cattrs import AttributeValidationNote, ForbiddenExtraKeysError

    for note in getattr(error, "__notes__", ()):
        if isinstance(note, AttributeValidationNote):
            path = f"{path}.{note.name}".lstrip(".")
    if isinstance(error, _ItemError):
        return _explain(error.args[1], f"{path}[{reprlib.repr(error.args[0])}]")
    if isinstance(error, ExceptionGroup):
        return _explain(error.exceptions[0], path)
    if isinstance(error, KeyError):
        return f"{path} is missing"
    if isinstance(error, ForbiddenExtraKeysError):
        known = ", ".join(field.name for field in attrs.fields(error.cl)) or "none"
        message = f"unknown key {reprlib.repr(min(map(str, error.extra_fields)))} (known: {known})"
    else:
        message = str(error.args[0]) if error.args else type(error).__name__
    return f"{path}{' ' if message.startswith('must ') else ': '}{message}" if path else message
