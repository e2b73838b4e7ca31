"""The `minigames` command. Each subcommand's module is imported only when it is needed."""

import signal
import sys
from functools import cached_property
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

import click

from ..errors import HostError, plain
from ..logfile import start_log
from ..registry import Registry
from ..settings import load_settings

if TYPE_CHECKING:
    from ..store import Store

COMMANDS = {
    "play": "play:play",
    "resume": "play:resume",
    "history": "history:history",
    "replay": "history:replay",
    "review": "history:review",
    "import": "files:import_",
    "export": "files:export",
    "plugins": "plugins:plugins",
    "new": "new:new",
    "check": "check:check",
    "arena": "arena:arena",
    "query": "query:query",
}


class Terminated(KeyboardInterrupt):
    """SIGTERM or SIGHUP, raised so that every `finally` runs."""


class Host:
    """What the commands share, each part built when first used."""

    def __init__(self) -> None:
        self.files: list[Path] = []
        self.modes: dict[str, bool] = {}

    @cached_property
    def registry(self) -> Registry:
        return Registry(load_settings(), self.files)

    @cached_property
    def store(self) -> "Store":
        from ..store import Store

        return click.get_current_context().find_root().with_resource(Store())


pass_host = click.make_pass_decorator(Host, ensure=True)


def _shared_options(command: click.Command) -> click.Command:
    """The options that may stand before or after a subcommand's name."""

    def add_files(context: click.Context, _: click.Parameter, files: tuple[Path, ...]) -> None:
        context.ensure_object(Host).files += files

    def add_flag(context: click.Context, option: click.Parameter, given: bool) -> None:
        if given:
            context.ensure_object(Host).modes[str(option.name)] = True

    flags = {
        "--ascii": "Draw with ASCII only.",
        "--lines": "Play in plain lines of text, not full screen.",
        "--debug": "Add the debug menu to the home screen.",
    }
    if command.name in ("minigames", "play", "resume", "replay", "review"):
        for flag, help in flags.items():
            click.option(flag, is_flag=True, expose_value=False, callback=add_flag, help=help)(command)
    return click.option(
        "--plugin",
        type=click.Path(exists=True, dir_okay=False, path_type=Path),
        multiple=True,
        expose_value=False,
        is_eager=True,
        callback=add_files,
        help="Also load this single .py file as a plugin.",
    )(command)


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in COMMANDS and cmd_name not in self.commands:
            self.add_command(_shared_options(resolve_name(f"{__name__}.{COMMANDS[cmd_name]}")), cmd_name)
        return self.commands.get(cmd_name)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except HostError as error:
            raise click.ClickException(plain(error)) from None
        except KeyboardInterrupt as interrupt:
            ctx.exit(128 + (interrupt.args[0] if isinstance(interrupt, Terminated) else signal.SIGINT))


@_shared_options
@click.group("minigames", cls=Commands, invoke_without_command=True)
@click.version_option(package_name="minigames")
@click.pass_context
def cli(context: click.Context) -> None:
    """Board games for the terminal. With no command, open the shell."""
    if context.invoked_subcommand is None:
        from .play import open_shell

        open_shell(context.ensure_object(Host))


def _terminate(number: int, _: object) -> None:
    signal.signal(number, signal.SIG_IGN)  # a second signal must not cut the clean-up short
    raise Terminated(number)


def main() -> None:
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), _terminate)
    for stream in (sys.stdin, sys.stdout):
        if stream and hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="replace")
    start_log()
    cli(prog_name="minigames")
