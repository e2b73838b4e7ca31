"""The buttons at the foot of a panel, each of which presses a key."""

from collections.abc import Callable, Mapping
from functools import partial

from ..page import Button

SHORT_NAMES = {"escape": "Esc", "delete": "Del", "left": "←", "right": "→"}


def key_buttons(press: Callable[[str], object], labels: Mapping[str, str]) -> list[Button]:
    """A button for each key whose label is not empty."""
    return [Button(_name(key), label, partial(press, key)) for key, label in labels.items() if label]


def _name(key: str) -> str:
    if key.startswith("c-"):
        return f"^{key[2:].upper()}"
    return SHORT_NAMES.get(key, key.capitalize() if len(key) > 1 else key)
