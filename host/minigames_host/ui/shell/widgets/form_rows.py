"""A row of the new-game form."""

from collections.abc import Mapping, Sequence
from typing import Any

from attrs import define, field

AT_RANDOM = "at random"


@define
class Row:
    name: str
    label: str
    default: Any
    choices: Sequence[Any] = ()
    """A row with none takes typed text."""
    help: str = ""
    labels: Mapping[Any, str] = field(factory=dict)
    """The words for those choices that are not shown as they are spelt."""

    def value(self, values: Mapping[str, Any]) -> Any:
        """The value that was chosen, if it is still possible, and otherwise the default."""
        value = values.get(self.name, self.default)
        usable = value in self.choices if self.choices else isinstance(value, str)
        return value if usable else self.default
