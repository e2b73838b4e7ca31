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
    file = f"{words['module']}.py"
    steps = {
        f"minigames dev {file}": "play it, and see each edit as you save",
        f"minigames --plugin {file} check {name}": "find mistakes",
    }
    if kind == "challenges":
        steps = {f"minigames --plugin {file} check GAME": "find mistakes"}
    steps["minigames install ."] = "add it to the shell"
    click.echo(f"Wrote {words['title']} in ./{name}. Its README.md goes on from these steps:\n\n  cd {name}")
    for command, purpose in steps.items():
        click.echo(f"  {command}    # {purpose}")
