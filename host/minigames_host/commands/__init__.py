"""The `minigames` command. Each subcommand's module is imported only when it is needed."""

import os
import shlex
from collections.abc import Callable, Iterable, Mapping
from copy import copy
from functools import cached_property
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, TypeVar

import click

from ..config.settings import load_settings
from ..errors import HostError, printable
from ..plugins.registry import Registry, SkinChoice, UnknownGame
from ..process import report_interrupt
from .help import ListedInFull

if TYPE_CHECKING:
    from ..play.saved_game import SavedGame
    from ..storage.store import Store
    from ..tournaments.desk import Desk
    from ..ui.front_end import FrontEnd
    from ..worker.searches import SearchService

C = TypeVar("C", bound=click.Command)

FOR_PLAYERS = {
    "play": "play:play",
    "resume": "play:resume",
    "puzzle": "practice:puzzle",
    "learn": "practice:learn",
    "campaign": "practice:campaign",
    "ratings": "ratings:ratings",
    "history": "history:history",
    "replay": "history:replay",
    "review": "coach:review",
    "analyse": "coach:analyse",
    "explore": "explore:explore",
    "insights": "insights:insights",
    "study": "study:study",
    "drill": "study:drill",
    "alias": "alias:alias",
    "delete": "history:delete",
    "import": "files:import_",
    "export": "files:export",
    "plugins": "plugins:plugins",
    "install": "install:install",
    "uninstall": "install:uninstall",
    "completion": "completion:print_script",
}
FOR_AUTHORS = {
    "new": "new:new",
    "dev": "dev:dev",
    "check": "check:check",
    "balance": "balance:balance",
    "train": "train:train",
    "arena": "arena:arena",
    "query": "query:query",
}
FOR_ORGANISERS = {
    "serve": "serve:serve",
    "players": "players:players",
    "invite": "invite:invite",
    "tournament": "tournament:tournament",
    "announce": "announce:announce",
    "motd": "announce:motd",
    "leaderboard": "ratings:leaderboard",
    "backup": "players:backup",
}
COMMANDS = FOR_PLAYERS | FOR_AUTHORS | FOR_ORGANISERS


class Host:
    """What the commands share, each part built when first used."""

    reads_files = True
    """Whether an argument that names a game may name a file."""
    program = "minigames"
    """How a command begins, in advice."""

    def __init__(self) -> None:
        self.files: list[Path] = []
        self.modes: dict[str, bool] = {}

    @cached_property
    def registry(self) -> Registry:
        return Registry(load_settings(), self.files)

    @cached_property
    def store(self) -> "Store":
        from ..storage.store import Store

        return click.get_current_context().find_root().with_resource(Store())

    @cached_property
    def server_store(self) -> "Store":
        """The store as a server's operator uses it: it lists the shared games, and the server hears of changes."""
        from ..storage.store import store_of
        from ..storage.unannounced import Unannounced

        database = self.store_for_reading().database
        database.changes = Unannounced(database)
        return store_of(database, self.store.player.id, server=True)

    @cached_property
    def desk(self) -> "Desk":
        from ..tournaments.desk import Desk

        return Desk(self.registry, self.server_store, None)

    @property
    def is_full_screen(self) -> bool:
        from ..ui.front_end import uses_shell

        return uses_shell(self.registry.settings, lines=self.modes.get("lines", False))

    def store_for_reading(self) -> "Store":
        """The store, after a warning if it is damaged or cannot be written to."""
        if problem := self.store.database.problem:
            click.echo(printable(f"Warning: {problem}"), err=True)
        return self.store

    def argument(self, text: str) -> str:
        """Text as it is typed in a command."""
        return shlex.quote(text)

    def drawable(self, lines: Iterable[str]) -> list[str]:
        """Lines with charts in them, in ASCII if the terminal needs that."""
        from ..ui.front_end import needs_ascii
        from ..ui.text.transliteration import ascii_cell

        is_plain = self.modes.get("ascii") or needs_ascii(self.registry.settings)
        return ["".join(map(ascii_cell, line)) if is_plain else line for line in lines]

    def open_game(self, id: int) -> "SavedGame":
        """A stored game to look at."""
        from ..play.saved_game import SavedGame

        return SavedGame.open(self.registry, self.store, id)

    def searches(self) -> "SearchService":
        from ..worker.client import Worker

        return Worker(self.registry)

    def present(self, start: Callable[["FrontEnd"], None], skin: SkinChoice | None = None) -> None:
        from ..progress.challenges import Challenges
        from ..ui.front_end import present

        modes: dict[str, Any] = self.modes
        present(Challenges(self.registry, self.store), start, skin=skin, **modes)


pass_host = click.make_pass_decorator(Host, ensure=True)


def _note_mode(context: click.Context, option: click.Parameter, given: bool) -> None:
    if given:
        context.ensure_object(Host).modes[str(option.name)] = True


def _note_plugins(context: click.Context, _: click.Parameter, files: tuple[Path, ...]) -> None:
    context.ensure_object(Host).files += files


def _mode_flag(flag: str, help: str) -> click.Option:
    return click.Option([flag], is_flag=True, expose_value=False, callback=_note_mode, help=help)


ASCII = _mode_flag("--ascii", "Draw with ASCII only.")
LINES = _mode_flag("--lines", "Play in plain lines of text, not full screen.")
DEBUG = _mode_flag("--debug", "Add the debug menu to the home screen.")
PLUGIN = click.Option(
    ["--plugin"],
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    multiple=True,
    expose_value=False,
    is_eager=True,
    callback=_note_plugins,
    help="Also load this single .py file as a plugin.",
)


def display_options(command: C) -> C:
    """Part of the declaration of every command that shows a game."""
    command.params += [ASCII, LINES]
    return command


def _with_local_options(declared: click.Command) -> click.Command:
    """A copy with the options that may stand before or after its name. The server shares the declaration."""
    command = copy(declared)
    command.params = [*declared.params, *([DEBUG] if LINES in declared.params else []), PLUGIN]
    if isinstance(command, click.Group):
        command.commands = {name: _with_local_options(one) for name, one in command.commands.items()}
    return command


def _advice_to_load(game: str) -> str:
    """An author's game is unknown until its file is loaded."""
    stem = game.removesuffix(".py")
    for file in (f"{stem}.py", f"{stem.replace('-', '_')}.py"):
        if os.path.isfile(file):
            return f". To load the file, add `--plugin {shlex.quote(file)}`, and name the game by its id"
    return ""


class Commands(ListedInFull):
    def sections(self, ctx: click.Context) -> Mapping[str, Iterable[str]]:
        return {"For players": FOR_PLAYERS, "For authors": FOR_AUTHORS, "For organisers": FOR_ORGANISERS}

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in COMMANDS and cmd_name not in self.commands:
            self.add_command(_with_local_options(resolve_name(f"{__name__}.{COMMANDS[cmd_name]}")), cmd_name)
        return self.commands.get(cmd_name)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except UnknownGame as error:
            advice = "" if ctx.ensure_object(Host).files else _advice_to_load(error.game)
            raise click.ClickException(printable(f"{error}{advice}")) from None
        except HostError as error:
            raise click.ClickException(printable(error)) from None
        except KeyboardInterrupt as interrupt:
            ctx.exit(report_interrupt(interrupt))


@_with_local_options
@display_options
@click.group("minigames", cls=Commands, invoke_without_command=True)
@click.version_option(package_name="minigames")
@click.pass_context
def cli(context: click.Context) -> None:
    """Board games for the terminal and the browser. With no command, open the shell."""
    if context.invoked_subcommand is None:
        context.ensure_object(Host).present(lambda front_end: front_end.home())
