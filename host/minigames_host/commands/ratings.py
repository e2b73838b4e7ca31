"""`minigames ratings` and `minigames leaderboard`."""

import click

from ..plugins.registry import InstalledGame
from ..ui.text.progress import leaderboard_lines, rating_lines
from . import Host, completion, pass_host
from .output import say


@click.command()
@click.argument("game", required=False, shell_complete=completion.games)
@pass_host
def ratings(host: Host, game: str | None) -> None:
    """Show your ratings with their charts, at GAME or at every game."""
    say(*rating_lines(host.registry, host.store_for_reading(), _games(host, game)))


@click.command()
@click.argument("game", required=False, shell_complete=completion.games)
@pass_host
def leaderboard(host: Host, game: str | None) -> None:
    """List a server's best players, at GAME or at every game."""
    say(*leaderboard_lines(host.store_for_reading(), _games(host, game)))


def _games(host: Host, game: str | None) -> list[InstalledGame]:
    return [host.registry.game(game)] if game else list(host.registry.games.values())
