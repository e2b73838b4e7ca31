"""`minigames plugins`."""

import click

from ..errors import printable
from ..ui.text.plugin_report import describe_plugins
from . import Host, pass_host


@click.command()
@pass_host
def plugins(host: Host) -> None:
    """List plugins with their hooks, games and faults."""
    for line in describe_plugins(host.registry):
        click.echo(printable(line))
