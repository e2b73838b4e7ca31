"""What the shell tells the web page that it runs in, through an escape sequence of its own."""

import json
from typing import NamedTuple

OSC = 7707
"""The number of the sequence. No terminal gives it a meaning."""


class Report(NamedTuple):
    link: str | None
    """The path that leads back to this screen, which the page reconnects to. None if no screen has one."""
    board: tuple[int, int] | None
    """On a narrow page, the columns and rows that a board and its panel need. The page sizes its font to them."""
    keys: list[tuple[str, str]]
    """On a narrow page, the name and the label of each key for the page to show as a button."""
    wants_text: bool

    def sequence(self) -> str:
        """JSON's escapes leave no control code in it."""
        return f"\x1b]{OSC};{json.dumps(self._asdict())}\x1b\\"
