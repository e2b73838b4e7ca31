"""Arguments that several commands take."""

from collections.abc import Sequence
from typing import Any

import click

from minigames import DataError
from minigames._options import read_assignments

from ..errors import HostError
from ..registry import Entry
from ..store import Store

STORED_ID = click.IntRange(1, 1 << 62)

options_option = click.option(
    "-o", "--option", "options", multiple=True, metavar="KEY=VALUE", help="Set one of the game's options."
)
format_option = click.option(
    "--format", metavar="ID", help="The file format, as `minigames plugins` lists them."
)
number_option = click.option(
    "--number", type=click.IntRange(1, 1 << 31), metavar="N", help="Only the file's Nth game."
)


def last_game(store: Store, *, playing: bool = False) -> int:
    listings = store.listings(1, playing=playing)
    if not listings:
        raise HostError("there is no unfinished game" if playing else "no game has been stored yet")
    return listings[0].id


def option_values(entry: Entry, assignments: Sequence[str]) -> dict[str, Any]:
    try:
        return read_assignments(entry.option_fields(), assignments)
    except DataError as error:
        raise HostError(str(error)) from None
