"""`minigames history`, `minigames replay` and `minigames review`."""

from collections.abc import Callable
from pathlib import Path

import click

from minigames import plural

from ..errors import HostError, printable
from ..play.importing import read_games
from ..play.match import Match
from ..play.saved_game import SavedGame
from ..ui.history_text import HISTORY_HEADING, history_line, statistics
from . import Host, pass_host
from .arguments import STORED_ID, format_option, number_option


@click.command()
@click.option("--last", type=click.IntRange(0, 1 << 31), default=20, show_default=True, metavar="N")
@pass_host
def history(host: Host, last: int) -> None:
    """List the latest stored games, and results by level."""
    games = [
        history_line(host.registry, summary) for summary in host.store_for_reading().games.summaries(last)
    ]
    for line in (HISTORY_HEADING, *games, "", *statistics(host.registry, host.store.player)):
        click.echo(printable(line).rstrip())


@click.command()
@click.argument("ids", metavar="ID...", type=STORED_ID, nargs=-1, required=True)
@pass_host
def delete(host: Host, ids: tuple[int, ...]) -> None:
    """Delete stored games. Their results stay in the statistics.

    If one of them cannot be deleted, none is.
    """
    games = host.store.games
    with host.store.transaction():
        for id in dict.fromkeys(ids):
            games.summary(id)  # this refuses a number that is not one of the player's games
            games.delete(id)
    click.echo(f"Deleted {plural(len(set(ids)), 'game')}.")


def _takes_a_game(command: Callable[..., None]) -> click.Command:
    source = click.argument("source", metavar="[ID|FILE]", required=False)
    return click.command()(source(number_option(format_option(pass_host(command)))))


@_takes_a_game
def replay(host: Host, source: str | None, number: int | None, format: str | None) -> None:
    """Step through a stored game or a file. By default, the latest game."""
    match = _find(host, source, number, format)
    host.present(lambda front_end: front_end.replay(match))


@_takes_a_game
def review(host: Host, source: str | None, number: int | None, format: str | None) -> None:
    """Find the mistakes in a stored game or a file. By default, the latest game."""
    match = _find(host, source, number, format)
    host.present(lambda front_end: front_end.review(match))


def _find(host: Host, source: str | None, number: int | None, format: str | None) -> Match:
    if source is None or source.isdecimal():
        store = host.store_for_reading()
        id = STORED_ID(source) if source else store.games.latest()
        return SavedGame.open(host.registry, store, id).match
    match, *others = read_games(host.registry, Path(source), format, number)
    if others:
        raise HostError(f"{source} holds {len(others) + 1} games; pick one with --number")
    return match
