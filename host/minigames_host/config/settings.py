"""The settings file."""

import re
from collections.abc import Mapping
from typing import Any

from attrs import field, frozen, validators

from minigames import structure

from .paths import settings_path
from .text_files import read_text, reported_under

# The time and memory that tomllib takes grow with the square of a dotted key's length.
MAX_DOTS_IN_LINE = 100
MAX_DOTS = 10_000


@frozen(kw_only=True)
class Settings:
    disabled: tuple[str, ...] = ()
    name: str = ""
    """The player's name in exported games. By default, their login name."""
    ascii: bool = False
    lines: bool = False
    coordinates: bool = False
    challenge_hours: float = field(default=2.0, validator=validators.gt(0))
    cores: int = field(default=0, validator=validators.ge(0))
    """The most that a search or a review uses. 0 stands for all."""
    ponder: bool = True
    """Whether the computer may think on the person's time."""
    games: Mapping[str, Mapping[str, Any]] = field(factory=dict)


def load_settings() -> Settings:
    path = settings_path()
    if not path.parent.is_dir() or not path.exists():
        return Settings()
    import tomllib

    text = read_text(path, 1)
    with reported_under(path):
        _limit_dotted_keys(text)
        try:
            return structure(tomllib.loads(text), Settings)
        except RecursionError:
            raise ValueError("it is nested too deeply") from None


def _limit_dotted_keys(text: str) -> None:
    """Refuse a key with too many parts. A key lies on one line, and consecutive dots cannot be part of one."""
    total = 0
    for number, line in enumerate(text.split("\n"), 1):
        dots = len(re.findall(r"\.(?!\.)", line)) if "." in line else 0
        total += dots
        if dots > MAX_DOTS_IN_LINE or total > MAX_DOTS:
            raise ValueError(
                f"line {number}: its keys are nested too deeply "
                f"(a line may have {MAX_DOTS_IN_LINE} dots, and the file {MAX_DOTS:,})"
            )
