"""Identifiers and messages as text for people."""

import json
import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from minigames.options import OptionField

    from ...plugins.registry import InstalledGame

LONGEST_OPTION = 32


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def label_for(id: str) -> str:
    """An identifier as a label."""
    return capitalised(re.sub(r"(?<=[a-z]{4})(?=[0-9])", " ", id.replace("_", " ")))


def opponent_label(id: str) -> str:
    """An opponent's id as a name. A bare rating would not read as one."""
    return f"Computer {id}" if id.isdecimal() else label_for(id)


def sentence(text: str) -> str:
    """A message with a capital letter, unless it begins with a move, whose case matters."""
    first = text.split(" ", 1)[0]
    return capitalised(text) if first.rstrip(":").isalpha() and (len(first) > 1 or first == "a") else text


def scoreboard_title(installed: "InstalledGame", scoreboard: str) -> str:
    """A game's title, with the options that set one list of its best scores apart from the usual one."""
    options, usual = json.loads(scoreboard), installed.preset_options()
    changed = [
        option_text(field, options[field.name])
        for field in installed.option_fields()
        if field.name in options and options[field.name] != usual.get(field.name, field.default)
    ]
    return installed.game.title + (f" ({', '.join(changed)})" if changed else "")


def option_text(field: "OptionField", value: object) -> str:
    """Such as `Size: 19`. A long value is cut short."""
    shown = ("on" if value else "off") if isinstance(value, bool) else value
    text = field.labels.get(value) or (label_for(str(shown)).lower() if field.choices else str(shown))
    text = " ".join(text.split())
    return f"{label_for(field.name)}: {text[:LONGEST_OPTION]}{'…' if text[LONGEST_OPTION:] else ''}"
