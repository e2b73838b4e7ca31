"""Arguments that several commands take."""

from collections.abc import Sequence
from typing import Any

import click

from minigames import DataError
from minigames._options import read_assignments

from ..errors import HostError
from ..play.clocks import parse_time_control
from ..plugins.registry import InstalledGame

STORED_ID = click.IntRange(1, 1 << 62)

options_option = click.option(
    "-o", "--option", "options", multiple=True, metavar="KEY=VALUE", help="Set one of the game's options."
)
clock_option = click.option(
    "--clock",
    metavar="MINUTES+SECONDS",
    callback=lambda _context, _option, text: None if text is None else parse_time_control(text),
    help="Play on a clock: the minutes for each side, and the seconds added for each move, as in 5+3.",
)
format_option = click.option(
    "--format", metavar="ID", help="The file format, as `minigames plugins` lists them."
)
number_option = click.option(
    "--number", type=click.IntRange(1, 1 << 31), metavar="N", help="Only the file's Nth game."
)


def option_values(installed: InstalledGame, assignments: Sequence[str]) -> dict[str, Any]:
    try:
        return read_assignments(installed.option_fields(), assignments)
    except DataError as error:
        raise HostError(str(error)) from None
