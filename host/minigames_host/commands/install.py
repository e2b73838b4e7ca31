"""`minigames install` and `minigames uninstall`."""

from collections.abc import Iterator
from contextlib import contextmanager

import click

from ..authoring.installing.changes import install_plugin, uninstall_plugin
from ..authoring.installing.programs import ProgramFailed
from ..authoring.installing.sources import check_source
from ..config.locks import is_locked
from ..config.paths import server_lock_path
from ..config.settings import load_settings
from ..errors import HostError, shorten
from .output import say

WARNING = (
    "A plugin is a program that runs with your rights. It can read, change and send",
    "any of your files, so install it only if you trust its author.",
)


@click.command()
@click.argument("source", metavar="FILE|FOLDER|WHEEL|URL", type=click.Path(readable=False))
@click.option("--yes", "-y", is_flag=True, help="Install it without asking.")
def install(source: str, yes: bool) -> None:
    """Install or upgrade a plugin: a .py file, a folder, a wheel or a git URL.

    NAME.py brings the trained files and puzzles in the folder NAME.trained beside it. A git URL may end in
    @BRANCH, @TAG or @COMMIT. If the plugin does not load, nothing is changed.
    """
    check_source(source)
    load_settings()  # a fault in them is not the plugin's
    say(*WARNING)
    if not yes and not _agrees(f"Install {shorten(source)}?"):
        raise HostError("nothing was installed (to install without the question, add --yes)")
    say("Installing ...")
    with _explaining("nothing was installed or changed"):
        installed = install_plugin(source)
    if installed.replaced is None:
        say(f"Installed {installed.title}.")
    elif installed.replaced == installed.title:
        say(f"Upgraded {installed.title}.")
    else:
        say(f"Upgraded {installed.replaced} to {installed.title}.")
    say(*installed.trial.additions)
    say(*(f"Warning: {warning}" for warning in installed.trial.warnings), err=True)
    _ask_for_restart()


@click.command()
@click.argument("name")
def uninstall(name: str) -> None:
    """Remove a plugin, and keep its stored games.

    NAME is as `minigames plugins` gives it. For a one-file plugin, that is the file's name without .py.
    """
    with _explaining("nothing was uninstalled"):
        title = uninstall_plugin(name)
    say(f"Uninstalled {title}. Its stored games are kept, and open again if you install it again.")
    _ask_for_restart()


def _agrees(question: str) -> bool:
    try:
        return click.confirm(question)
    except click.Abort:
        click.echo()
        return False


@contextmanager
def _explaining(result: str) -> Iterator[None]:
    try:
        yield
    except HostError as error:
        if isinstance(error, ProgramFailed):
            say(*(f"  {line}" for line in error.last_lines), err=True)
        raise HostError(f"{result}: {error}") from None


def _ask_for_restart() -> None:
    if is_locked(server_lock_path()):
        say("A server is running with the plugins that it started with. Restart it to take up this change.")
