"""Arguments that several commands take."""

import math
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import click

from minigames import DataError
from minigames.options import read_assignments

from ..errors import HostError
from ..play.clocks import parse_time_control
from ..play.match import Match
from ..play.new_game import HUMAN, new_match
from ..plugins.registry import InstalledGame, Registry
from ..ratings.matchmaking import asks_for_match, matched_strength
from ..storage.records import TimeControl
from ..storage.store import Store
from . import completion

F = TypeVar("F", bound=Callable[..., Any])

STORED_ID = click.IntRange(1, 1 << 62)


class NumberRange(click.FloatRange):
    """click's own range lets `nan` through."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if math.isnan(number := super().convert(value, param, ctx)):
            self.fail(f"{value} is not a number.", param, ctx)
        return number


server_option = click.option(
    "--server", is_flag=True, help="For a server's operator: the games between its players."
)

options_option = click.option(
    "-o", "--option", "options", multiple=True, metavar="KEY=VALUE", help="Set one of the game's options."
)
preset_option = click.option(
    "--preset",
    shell_complete=completion.presets,
    metavar="NAME",
    help="One of the game's named sets of options. By default the first. -o changes single values.",
)
clock_option = click.option(
    "--clock",
    metavar="MINUTES+SECONDS",
    callback=lambda _context, _option, text: None if text is None else parse_time_control(text),
    help="Play on a clock: the minutes for each side, and the seconds added for each move, as in 5+3. "
    "Or the days for each move, as in 3d.",
)
seed_option = click.option(
    "--seed", type=int, help="The same seed and moves give the same game, which is not rated."
)
format_option = click.option(
    "--format", metavar="ID", help="The file format, as `minigames plugins` lists them."
)
number_option = click.option(
    "--number", type=click.IntRange(1, 1 << 31), metavar="N", help="Only the file's Nth game."
)


def option_values(
    installed: InstalledGame, assignments: Sequence[str], preset: str | None = None
) -> dict[str, Any]:
    return {**installed.preset_options(preset), **assigned_values(installed, assignments)}


def assigned_values(installed: InstalledGame, assignments: Sequence[str]) -> dict[str, Any]:
    try:
        return dict(read_assignments(installed.option_fields(), assignments))
    except DataError as error:
        raise HostError(str(error)) from None


def new_game_options(command: F) -> F:
    """The options that `chosen_match` takes, apart from `seed_option`."""
    options = [
        click.option(
            "--level",
            shell_complete=completion.opponents,
            help='A level, a rating such as 1500, "match-me" or another opponent. By default the easiest.',
        ),
        click.option("--side", default="1", help="Your side, by name or number. By default the first."),
        click.option("--hot-seat", is_flag=True, help="People take every seat."),
        click.option(
            "--seats",
            metavar="A,B,...",
            help='Who takes each seat: "human", a level or an opponent. The last fills the rest.',
        ),
        preset_option,
        options_option,
        clock_option,
        click.option("--unrated", is_flag=True, help="Leave your rating out of this game."),
    ]
    for option in reversed(options):
        command = option(command)
    return command


def chosen_match(
    registry: Registry,
    store: Store,
    game: str,
    *,
    preset: str | None,
    level: str | None,
    side: str,
    hot_seat: bool,
    seats: str | None,
    options: Sequence[str],
    clock: TimeControl | None,
    unrated: bool = False,
    seed: int | None = None,
) -> Match:
    if hot_seat and seats:
        raise click.UsageError("Give --hot-seat or --seats, not both.")
    installed = registry.game(game)
    players = seats.split(",") if seats else [HUMAN] if hot_seat else []
    values = option_values(installed, options, preset)
    if asks_for_match(level) and level not in installed.levels:
        level = str(matched_strength(installed.under(values), store) or level)
    return new_match(
        registry,
        installed,
        values,
        level=level,
        side=side,
        players=players,
        seed=seed,
        clock=clock,
        rated=not unrated,
    )
