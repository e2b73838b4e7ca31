"""`minigames history`, `minigames replay` and `minigames review`."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import click

from minigames import lazy

from ..challenges import Challenges
from ..errors import HostError, plain
from ..exchange import read_games
from ..frontend import present
from ..match import Match
from ..session import reopen
from ..wording import LISTING_HEADING, listing_line, statistics
from . import Host, pass_host
from .arguments import STORED_ID, format_option, last_game, number_option


@click.command()
@click.option("--last", type=click.IntRange(0, 1 << 31), default=20, show_default=True, metavar="N")
@pass_host
def history(host: Host, last: int) -> None:
    """List the latest stored games, and results by level."""
    games = [listing_line(host.registry, listing) for listing in host.store.listings(last)]
    for line in (LISTING_HEADING, *games, "", *statistics(host.registry, host.store)):
        click.echo(plain(line).rstrip())


def _takes_a_game(command: Callable[..., None]) -> click.Command:
    source = click.argument("source", metavar="[ID|FILE]", required=False)
    return click.command()(source(number_option(format_option(pass_host(command)))))


@_takes_a_game
def replay(host: Host, source: str | None, number: int | None, format: str | None) -> None:
    """Step through a stored game or a file. By default, the latest game."""
    match = _find(host, source, number, format)
    screen = partial(lazy("minigames_host.shell.replay:Replay"), match=match)
    present(Challenges(host.registry, host.store), screen, lambda lines: lines.replay(match), **host.modes)


@_takes_a_game
def review(host: Host, source: str | None, number: int | None, format: str | None) -> None:
    """Find the mistakes in a stored game or a file. By default, the latest game."""
    match = _find(host, source, number, format)
    screen = partial(lazy("minigames_host.shell.reviewing:Reviewing"), match=match)
    present(Challenges(host.registry, host.store), screen, lambda lines: lines.review(match), **host.modes)


def _find(host: Host, source: str | None, number: int | None, format: str | None) -> Match:
    if source is None or source.isdecimal():
        id = STORED_ID(source) if source else last_game(host.store)
        return reopen(host.registry, id, host.store.load(id)[1])
    match, *others = read_games(host.registry, Path(source), format, number)
    if others:
        raise HostError(f"{source} holds {len(others) + 1} games; pick one with --number")
    return match
