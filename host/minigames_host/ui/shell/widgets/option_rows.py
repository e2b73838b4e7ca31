"""The rows of the new-game form for a game's presets and options."""

from collections.abc import Container
from typing import Any

from minigames import Preset
from minigames.options import OptionField

from ....plugins.registry import InstalledGame
from ...text.labels import label_for
from .form_rows import Row

PRESET = "rules"
"""The name of the row that shows the preset. It follows from the options, so it has no value of its own."""
CHOSEN_PRESET = "preset"
CUSTOM, CUSTOM_HELP = "Custom", "The options below make none of the presets."


class OptionRows:
    """A preset sets the options, and the player can then change any of them."""

    def __init__(self, installed: InstalledGame, values: dict[str, Any]) -> None:
        self._presets, self._fields, self._values = installed.game.presets, installed.option_fields(), values

    def options(self, fixed: Container[str] = ()) -> dict[str, Any]:
        """What the form amounts to, without the options that are `fixed` by the level."""
        options = dict(self._base())
        for field in self._fields:
            if field.name in fixed:
                options.pop(field.name, None)
            elif field.in_form:
                value = self._row(field).value(self._values)
                options[field.name] = (
                    value if field.choices else field.read(value) if value.strip() else field.default
                )
        return options

    def rows(self, current: Preset | None, fixed: Container[str]) -> list[Row]:
        rows = [self._row(field) for field in self._fields if field.in_form and field.name not in fixed]
        if not self._presets:
            return rows
        titles = [preset.title for preset in self._presets] + ([] if current else [CUSTOM])
        title, help = (current.title, current.summary) if current else (CUSTOM, CUSTOM_HELP)
        return [Row(PRESET, "Rules", title, titles, help, {title: title for title in titles}), *rows]

    def choose_preset(self, title: str) -> None:
        """Apply a preset.

        Every option that any preset names is reset to this preset's value, or else to its default.
        """
        for preset in self._presets:
            if preset.title == title:
                self._values[CHOSEN_PRESET] = preset.id
            for name in preset.options:
                self._values.pop(f"option {name}", None)

    def _base(self) -> dict[str, Any]:
        chosen = [preset for preset in self._presets if preset.id == self._values.get(CHOSEN_PRESET)]
        return dict((chosen or self._presets)[0].options) if self._presets else {}

    def _row(self, field: OptionField) -> Row:
        value = self._base().get(field.name, field.default)
        default = value if field.choices else "" if value is None else str(value)
        return Row(
            f"option {field.name}", label_for(field.name), default, field.choices, field.help, field.labels
        )
