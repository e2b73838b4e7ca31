"""The commands that a player can give over SSH. Nothing that is not listed here can be reached.

None of them takes a path, a plugin, a seed or the debug flag. Run as a module, this is the server's fork server.
"""

import os
import shlex
import socket
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import click
from attrs import evolve

from ..config.log_file import start_log
from ..config.settings import load_settings
from ..errors import HostError, exit_status, printable
from ..lobby.lobby import Lobby
from ..lobby.seating import ANYONE
from ..play.exporting import export_all, export_text
from ..play.match import Match
from ..play.new_game import HUMAN, seat_named
from ..play.saved_game import SavedGame
from ..play.secrecy import record_is_secret
from ..plugins.registry import Registry, SkinChoice
from ..progress.challenges import Challenges
from ..server.fork_server import ForkServer
from ..server.player_process import run_session
from ..server.warm_up import warm_up
from ..ui.front_end import FrontEnd, present
from ..worker.searches import SearchService
from . import Host, display_options, install_signal_handlers
from .arguments import STORED_ID, chosen_match, clock_option, options_option, preset_option
from .coach import empty_board
from .history import history
from .play import chosen_skin, game_help
from .practice import campaign, learn, puzzle
from .ratings import leaderboard, ratings


class RemoteHost(Host):
    def __init__(self, lobby: Lobby, searches: SearchService) -> None:
        super().__init__()
        self.lobby, self._searches = lobby, searches
        self.registry, self.store = lobby.registry, lobby.store

    def present(self, start: Callable[[FrontEnd], None], skin: SkinChoice | None = None) -> None:
        present(
            Challenges(self.registry, self.store),
            start,
            ascii=self.modes.get("ascii", False),
            lines=self.modes.get("lines", False),
            skin=skin,
            lobby=self.lobby,
            searches=self._searches,
        )


pass_remote = click.make_pass_decorator(RemoteHost)


@display_options
@click.group(invoke_without_command=True)
@pass_remote
def remote(host: RemoteHost) -> None:
    """Games with the other people on this server. With no command, open the lobby.

    Add -t to ssh for the full screen. Without it, a command plays in plain lines.
    """
    if click.get_current_context().invoked_subcommand is None:
        host.present(lambda front_end: front_end.lobby())


for shared in (history, ratings, leaderboard, *map(display_options, (puzzle, learn, campaign))):
    remote.add_command(shared)


@display_options
@remote.command()
@pass_remote
def lobby(host: RemoteHost) -> None:
    """See who is here, the invitations and the games under way."""
    host.present(lambda front_end: front_end.lobby())


@display_options
@remote.command()
@pass_remote
def home(host: RemoteHost) -> None:
    """Open the home screen, with your challenges and games."""
    host.present(lambda front_end: front_end.home())


@display_options
@remote.command(add_help_option=False)
@click.argument("game", required=False)
@click.option("--room", metavar="NAME", help="Sit with whoever names the same room, in order of arrival.")
@click.option("--invite", "guests", metavar="NAME", multiple=True, help=f'Invite a player, or "{ANYONE}".')
@click.option("--private", is_flag=True, help="Let nobody watch.")
@click.option(
    "--level", help="The computer's level or rating. With --room or --invite, it takes the spare seats."
)
@click.option("--side", help="Your side, by name or number. By default the first.")
@click.option("--hot-seat", is_flag=True, help="People at your keyboard take every seat.")
@click.option(
    "--seats", metavar="A,B,...", help='Who takes each seat: "human" or a level. The last fills the rest.'
)
@preset_option
@options_option
@clock_option
@click.option("--skin", metavar="ID", help="One of the game's skins.")
@click.option("--help", "-h", "show_help", is_flag=True, help="Show this, and GAME's levels and options.")
@pass_remote
def play(
    host: RemoteHost,
    /,
    game: str | None,
    room: str | None,
    guests: tuple[str, ...],
    private: bool,
    side: str | None,
    skin: str | None,
    show_help: bool,
    **choices: Any,
) -> None:
    """Play GAME against people, or else against the computer."""
    registry = host.registry
    if show_help:
        game_help(host, game)
        return
    if game is None:
        raise click.UsageError(printable(f"Name a game: {', '.join(registry.games)}"))
    choices |= {"seed": None, "full_screen": host.is_full_screen}
    match = chosen_match(registry, host.store, game, side=side or "1", **choices)
    chosen = chosen_skin(host, match, skin)
    if room is None and not guests:
        saved = SavedGame.create(registry, host.store, match)
        host.present(lambda front_end: front_end.play(saved), chosen)
        return
    if choices["hot_seat"]:
        raise click.UsageError("Give --hot-seat, or --room or --invite, not both.")
    seat = seat_named(match.rules.seats, side) if side else next(iter(match.header.people), 0)
    if not choices["seats"]:
        choices["seats"] = ",".join(_seating(match, seat, len(guests), choices["level"]))
        match = chosen_match(registry, host.store, game, side="1", **choices)
    place = host.lobby.seating.invite(match, seat, guests, private=private, room=room)
    host.present(lambda front_end: front_end.take_place(place), chosen)


def _seating(match: Match, own_seat: int, guests: int, level: str | None) -> list[str]:
    """People take every seat, unless a level is given for those that the guests leave over."""
    seats = range(len(match.rules.seats))
    spare = [seat for seat in seats if seat != own_seat][max(1, guests) :]
    return [level if level and seat in spare else HUMAN for seat in seats]


@display_options
@remote.command()
@click.argument("invitation", type=STORED_ID)
@pass_remote
def join(host: RemoteHost, invitation: int) -> None:
    """Accept an INVITATION, by its number in the lobby."""
    place = host.lobby.seating.accept(invitation)
    host.present(lambda front_end: front_end.take_place(place))


@display_options
@remote.command()
@click.argument("id", type=STORED_ID, required=False)
@pass_remote
def resume(host: RemoteHost, id: int | None) -> None:
    """Go on with your last unfinished game, or with your game ID."""
    saved = SavedGame.open(host.registry, host.store, id or host.store.games.latest(playing=True))
    host.present(lambda front_end: front_end.play(saved))


@display_options
@remote.command()
@click.argument("id", type=STORED_ID)
@pass_remote
def watch(host: RemoteHost, id: int) -> None:
    """Watch game ID."""
    saved = host.lobby.open(id)
    host.present(lambda front_end: front_end.play(saved))


@display_options
@remote.command()
@click.argument("id", type=STORED_ID, required=False)
@pass_remote
def replay(host: RemoteHost, id: int | None) -> None:
    """Step through a game. By default, your latest."""
    match = host.lobby.open(id or host.store.games.latest()).match
    host.present(lambda front_end: front_end.replay(match))


@display_options
@remote.command()
@click.argument("id", type=STORED_ID, required=False)
@pass_remote
def review(host: RemoteHost, id: int | None) -> None:
    """Find the mistakes in a finished game. By default, your latest."""
    match = host.lobby.open(id or host.store.games.latest()).match
    host.present(lambda front_end: front_end.review(match))


@display_options
@remote.command()
@click.argument("source", metavar="[ID|GAME]", required=False)
@preset_option
@options_option
@pass_remote
def analyse(host: RemoteHost, source: str | None, preset: str | None, options: tuple[str, ...]) -> None:
    """Try moves, with the engine's help, in a finished game or a new GAME. By default, your latest."""
    if source and not source.isdecimal():
        match = empty_board(host.registry, source, options, preset)
    else:
        match = host.lobby.open(STORED_ID(source) if source else host.store.games.latest()).match
    host.present(lambda front_end: front_end.analyse(match))


@remote.command()
@click.argument("id", type=STORED_ID, required=False)
@click.option("--all", "everything", is_flag=True, help="Every game of yours that is finished.")
@click.option(
    "--format", metavar="ID", help="One of the game's formats, such as pgn. By default the native one."
)
@pass_remote
def export(host: RemoteHost, id: int | None, everything: bool, format: str | None) -> None:
    """Print one of your games. By default, the latest."""
    registry, store = host.registry, host.store
    if everything and id:
        raise click.UsageError("Give a game's number or --all, not both.")
    if everything:
        texts = export_all(registry, store, format, only_finished=True, on_failure=_say_left_out)
    else:
        id = id or store.games.latest()
        if not store.games.load(id).state.finished and record_is_secret(
            SavedGame.open(registry, store, id).match
        ):
            raise HostError(
                "the record would show hidden cards or dice to come, so export it when the game is over"
            )
        texts = iter([export_text(registry, store, id, format)])
    for text in texts:
        click.echo(text.encode(errors="replace"), nl=False)


def _say_left_out(error: HostError) -> None:
    click.echo(printable(f"Left out: {error}"), err=True)


@remote.command()
@click.argument("words", metavar="[NAME]", nargs=-1)
@pass_remote
def name(host: RemoteHost, words: tuple[str, ...]) -> None:
    """Show your name, or change it."""
    click.echo(printable(f"You are {host.lobby.rename(' '.join(words)) if words else host.lobby.name}."))


@remote.command()
@click.argument("words", metavar="NAME", nargs=-1, required=True)
@pass_remote
def mute(host: RemoteHost, words: tuple[str, ...]) -> None:
    """Hide a player's chat and invitations."""
    click.echo(printable(f"{host.lobby.set_muted(' '.join(words), True)} is muted."))


@remote.command()
@click.argument("words", metavar="NAME", nargs=-1, required=True)
@pass_remote
def unmute(host: RemoteHost, words: tuple[str, ...]) -> None:
    """Show a player's chat and invitations again."""
    click.echo(printable(f"{host.lobby.set_muted(' '.join(words), False)} is no longer muted."))


def run_command(command: str, lobby: Lobby, searches: SearchService) -> int:
    """Run what a client has sent, and return the exit status. No shell ever sees it."""
    install_signal_handlers()
    try:
        try:
            words = shlex.split(command)
        except ValueError as error:
            raise HostError(f"the command cannot be read: {str(error).lower()}") from None
        words = words[1:] if words[:1] == ["minigames"] else words
        with remote.make_context(
            "ssh HOST", ["--help"] if words == ["help"] else words, obj=RemoteHost(lobby, searches)
        ) as context:
            remote.invoke(context)
    except click.exceptions.Exit as exit:
        return exit.exit_code
    except click.ClickException as error:
        advice = " For the commands, run: ssh HOST help" if isinstance(error, click.UsageError) else ""
        click.echo(printable(f"Error: {error.format_message()}{advice}"), err=True)
        return error.exit_code
    except KeyboardInterrupt as interrupt:
        return exit_status(interrupt)
    return 0


def main(plugin_files: Sequence[str]) -> None:
    control = socket.socket(fileno=os.dup(0))
    with open(os.devnull) as nothing:
        os.dup2(nothing.fileno(), 0)
    start_log()
    # The operator's terminal settings do not apply to a player's terminal.
    settings = evolve(load_settings(), ascii=False, lines=False)
    registry = Registry(settings, [Path(file) for file in plugin_files], named_engines_only=True)
    warm_up(registry)
    ForkServer(control, partial(run_session, registry, run_command)).serve()


if __name__ == "__main__":
    main(sys.argv[1:])
