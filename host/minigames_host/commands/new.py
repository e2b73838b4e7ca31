"""`minigames new`."""

import click

from ..authoring.scaffold import KINDS, write_plugin
from ..errors import HostError
from . import Host, pass_host


@click.command()
@click.argument("name")
@click.option(
    "--kind",
    type=click.Choice(KINDS, case_sensitive=False),
    default="board",
    show_default=True,
    help="What to start from: a game of a board, dice, cards, bids made at once or typed words, or only challenges.",
)
@pass_host
def new(host: Host, name: str, kind: str) -> None:
    """Write a small working plugin in ./NAME, to grow into your own."""
    if name in host.registry.games and not host.registry.games[name].game.gives_way:
        raise HostError(f"there is already a game called {name}")
    words = write_plugin(name, kind)
    click.echo(f"Wrote {words['title']} in ./{name}. Next:\n")
    if kind != "challenges":
        click.echo(f"  minigames dev {name}/{words['module']}.py    # play it, and see each edit as you save")
    click.echo(f"  pip install -e ./{name}    # add it to the shell")
    click.echo(f"  minigames check {words['game']}    # test it against the contract")
