"""`minigames play` and `minigames resume`."""

import click

from minigames._options import OptionField

from ..errors import printable
from ..play.new_game import HUMAN, new_match
from ..play.saved_game import SavedGame
from ..storage.records import TimeControl
from . import Host, pass_host
from .arguments import STORED_ID, clock_option, option_values, options_option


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
@clock_option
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
    clock: TimeControl | None,
    seed: int | None,
    show_help: bool,
) -> None:
    """Go straight to the board of GAME."""
    registry = host.registry
    if show_help:
        _help(host, game)
        return
    if game is None:
        raise click.UsageError(printable(f"Name a game: {', '.join(registry.games)}"))
    if hot_seat and seats:
        raise click.UsageError("Give --hot-seat or --seats, not both.")
    installed = registry.game(game)
    players = seats.split(",") if seats else [HUMAN] if hot_seat else []
    match = new_match(
        registry,
        installed,
        option_values(installed, options),
        level=level,
        side=side,
        players=players,
        seed=seed,
        clock=clock,
    )
    saved = SavedGame.create(registry, host.store, match)
    host.present(lambda front_end: front_end.play(saved))


@click.command()
@click.argument("id", type=STORED_ID, required=False)
@pass_host
def resume(host: Host, id: int | None) -> None:
    """Reopen the last unfinished game, or stored game ID."""
    saved = SavedGame.open(host.registry, host.store, id or host.store.games.latest(playing=True))
    host.present(lambda front_end: front_end.play(saved))


def _help(host: Host, game: str | None) -> None:
    click.echo(click.get_current_context().get_help() + "\n")
    if game is None:
        click.echo(f"Games: {', '.join(host.registry.games)}")
        return
    installed = host.registry.game(game)
    click.echo(printable(f"Levels: {', '.join({**installed.levels, **host.registry.opponents(installed)})}"))
    for field in installed.option_fields():
        click.echo(printable(f"  -o {field.name}={_values(field)}"))
        click.echo("      " + printable(f"{field.help} Default: {_typed(field.default) or None}.".strip()))


def _values(field: OptionField) -> str:
    if isinstance(field.choices, range):
        return f"{field.choices[0]}..{field.choices[-1]}"
    return "|".join(map(_typed, field.choices)) or ("TEXT" if field.kind is str else "NUMBER")


def _typed(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else "" if value is None else str(value)
