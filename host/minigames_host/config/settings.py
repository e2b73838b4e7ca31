"""The settings file."""

from collections.abc import Mapping
from typing import Any

from attrs import field, frozen, validators

from minigames import structure

from .paths import settings_path
from .text_files import open_text, read_limited


@frozen(kw_only=True)
class Settings:
    disabled: tuple[str, ...] = ()
    ascii: bool = False
    lines: bool = False
    coordinates: bool = False
    challenge_hours: float = field(default=2.0, validator=validators.gt(0))
    games: Mapping[str, Mapping[str, Any]] = field(factory=dict)


def load_settings() -> Settings:
    path = settings_path()
    if not path.parent.is_dir() or not path.exists():
        return Settings()
    import tomllib

    with open_text(path) as stream:
        try:
            return structure(tomllib.loads(read_limited(stream, 1)), Settings)
        except RecursionError:
            raise ValueError("it is nested too deeply") from None
