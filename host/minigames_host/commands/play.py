"""`minigames`, `minigames play` and `minigames resume`."""

import click

from minigames import lazy
from minigames._options import OptionField

from ..challenges import Challenges
from ..errors import plain
from ..frontend import present, present_game
from ..seating import HUMAN, new_match
from ..session import Session
from . import Host, pass_host
from .arguments import STORED_ID, last_game, option_values, options_option


def open_shell(host: Host) -> None:
    home = lazy("minigames_host.shell.home:Home")
    present(Challenges(host.registry, host.store), home, lambda lines: lines.home(), **host.modes)


@click.command(add_help_option=False)
@click.argument("game", required=False)
@click.option("--level", help="The level, or another opponent. By default the easiest.")
@click.option("--side", default="1", help="Your side, by name or number. By default the first.")
@click.option("--hot-seat", is_flag=True, help="People take every seat.")
@click.option(
    "--seats",
    metavar="A,B,...",
    help='Who takes each seat: "human", a level or an opponent. The last fills the rest.',
)
@options_option
@click.option("--seed", type=int, help="The same seed and moves give the same game.")
@click.option("--help", "-h", "show_help", is_flag=True, help="Show this, and GAME's levels and options.")
@pass_host
def play(
    host: Host,
    game: str | None,
    level: str | None,
    side: str,
    hot_seat: bool,
    seats: str | None,
    options: tuple[str, ...],
    seed: int | None,
    show_help: bool,
) -> None:
    """Go straight to the board of GAME."""
    registry = host.registry
    if show_help:
        _help(host, game)
        return
    if game is None:
        raise click.UsageError(plain(f"Name a game: {', '.join(registry.games)}"))
    if hot_seat and seats:
        raise click.UsageError("Give --hot-seat or --seats, not both.")
    entry = registry.entry(game)
    players = seats.split(",") if seats else [HUMAN] * hot_seat
    match = new_match(
        registry, entry, option_values(entry, options), level=level, side=side, players=players, seed=seed
    )
    present_game(Session.begin(registry, host.store, match), Challenges(registry, host.store), **host.modes)


@click.command()
@click.argument("id", type=STORED_ID, required=False)
@pass_host
def resume(host: Host, id: int | None) -> None:
    """Reopen the last unfinished game, or stored game ID."""
    session = Session(host.registry, host.store, id or last_game(host.store, playing=True))
    present_game(session, Challenges(host.registry, host.store), **host.modes)


def _help(host: Host, game: str | None) -> None:
    click.echo(click.get_current_context().get_help() + "\n")
    if game is None:
        click.echo(f"Games: {', '.join(host.registry.games)}")
        return
    entry = host.registry.entry(game)
    click.echo(plain(f"Levels: {', '.join({**entry.levels, **host.registry.opponents(entry)})}"))
    for field in entry.option_fields():
        click.echo(plain(f"  -o {field.name}={_values(field)}"))
        click.echo("      " + plain(f"{field.help} Default: {_typed(field.default) or None}.".strip()))


def _values(field: OptionField) -> str:
    if isinstance(field.choices, range):
        return f"{field.choices[0]}..{field.choices[-1]}"
    return "|".join(map(_typed, field.choices)) or ("TEXT" if field.kind is str else "NUMBER")


def _typed(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else "" if value is None else str(value)
