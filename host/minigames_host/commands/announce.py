"""For whoever runs a server: `minigames announce` and `minigames motd`."""

import click

from ..lobby.announcements import Announcements
from . import Host, pass_host
from .output import say


@click.command()
@click.argument("words", metavar="TEXT", nargs=-1, required=True)
@pass_host
def announce(host: Host, words: tuple[str, ...]) -> None:
    """Show a line to everyone who is connected to your server. It stays in the lobby's chat."""
    Announcements(host.server_store.database).announce(" ".join(words))
    say("Announced.")


@click.command()
@click.argument("words", metavar="[TEXT]", nargs=-1)
@click.option("--clear", is_flag=True, help="Remove it.")
@pass_host
def motd(host: Host, words: tuple[str, ...], clear: bool) -> None:
    """Show or set the message of the day, which stands at the top of your server's lobby."""
    announcements = Announcements(host.server_store.database)
    if words and clear:
        raise click.UsageError("Give a TEXT or --clear, not both.")
    if words or clear:
        announcements.set_message_of_the_day(" ".join(words))
    say(announcements.message_of_the_day() or "There is no message of the day.")
