"""Whether a game has been trained, in words."""

from collections.abc import Iterator, Mapping
from typing import Any

from ...plugins.registry import InstalledGame
from .labels import option_text

MOST_LISTED = 2


def untrained_note(installed: InstalledGame, options: Mapping[str, Any]) -> str:
    """Empty unless training could make the computer stronger under these whole options."""
    if installed.trained or not (installed.can_be_trained and installed.untrained_opponent):
        return ""
    files = installed.trained_files.all()
    if any(one.training.options == options for one in files):
        return "The computer is untrained: training has not yet beaten its plain search."
    others = [_differences(installed, one.training.options, options) for one in files if one.training.scale]
    if others := list(dict.fromkeys(filter(None, others))):
        return f"The computer is untrained at these rules. It is trained for {'; or '.join(others[:MOST_LISTED])}."
    return "The computer is untrained at this game, so its play and its hints may be weak."


def trained_file_lines(installed: InstalledGame) -> Iterator[str]:
    for one in installed.trained_files.all():
        training = one.training
        options = "".join(f" -o {key}={str(value).lower()}" for key, value in training.options.items())
        use = "" if training.scale else ", not used since it was no better than the untrained search"
        yield f"trained{options}: {training.seconds / 60:.1f} minutes{use}: {one.path}"


def _differences(installed: InstalledGame, trained: Mapping[str, Any], wanted: Mapping[str, Any]) -> str:
    return ", ".join(
        option_text(field, trained[field.name])
        for field in installed.option_fields()
        if field.name in trained and trained[field.name] != wanted.get(field.name)
    )
