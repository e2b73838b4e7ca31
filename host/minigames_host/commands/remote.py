"""The commands that a player can give, by either door. Nothing that is not listed here can be reached.

None of them takes a path, a plugin, a seed or the debug flag. Run as a module, this is the server's fork server.
"""

import json
import os
import shlex
import socket
import sys
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from functools import partial
from pathlib import Path
from typing import Any, cast

import click
from attrs import evolve
from click.core import ParameterSource

from ..config.log_file import start_log
from ..config.settings import load_settings
from ..errors import HostError, exit_status
from ..lobby.chat import Chat
from ..lobby.lobby import ALERTS, Lobby
from ..lobby.seating import ANYONE
from ..play.match import Match
from ..play.new_game import HUMAN, seat_named
from ..play.saved_game import SavedGame
from ..plugins.registry import Registry, SkinChoice
from ..process import install_signal_handlers
from ..progress.challenges import Challenges
from ..server.fork_server import ForkServer
from ..server.player_process import run_session
from ..server.warm_up import warm_up
from ..storage.messages import IN_LOBBY, Channel
from ..storage.tournaments import Tournament
from ..ui.front_end import FrontEnd, present
from ..ui.text.lobby import shared_game_title, status_json, time_left_text
from ..ui.text.messages import speaker
from ..ui.text.players import player_lines, second_key_lines
from ..worker.searches import SearchService
from . import Host, display_options
from .alias import alias
from .arguments import STORED_ID, chosen_match
from .coach import analyse, review
from .explore import explore
from .files import export, import_
from .help import ListedInFull
from .history import history, replay
from .insights import insights
from .output import say, show_qr_code
from .play import chosen_skin, play, resume
from .players import reserve_computer_names
from .practice import campaign, learn, puzzle
from .ratings import leaderboard, ratings
from .study import drill, study
from .tournament import named_command, tournament

ALLOWED = {
    play: "game --level --side --hot-seat --seats --preset --option --clock --unrated --skin --help",
    resume: "id",
    history: "--last --search --json",
    replay: "source",
    review: "source --json --search",
    analyse: "source --preset --option",
    explore: "game moves --search --mine --seat --last --open --json --preset --option",
    insights: "game --open --json",
    drill: "name --all",
    alias: "words --remove",
    export: "id --all --search --format",
    puzzle: "game --date --json --run --mistakes --theme --themes",
    learn: "game",
    campaign: "game number",
    ratings: "game",
    leaderboard: "game",
}
"""The local commands that the server offers too, and the parameters that a player may give to each."""
ALLOWED_IN_TOURNAMENT = {
    "list": "--json",
    "create": "game --name --system --rounds --double --minutes --no-show --break --preset --option --clock --unrated",
    "join": "name",
    "withdraw": "name words",
    "add": "name levels",
    "start": "name",
    "cancel": "name",
    "correct": "name game words",
    "standings": "name --json --csv",
    "crosstable": "name",
    "boards": "name --json --csv",
    "export": "name --format",
}
ALLOWED_IN_STUDY = {
    "list": "--search --json",
    "open": "name chapter",
    "add": "game title chapter",
    "rename": "name title --chapter",
    "repertoire": "name seat",
    "export": "name --format",
    "delete": "name",
}
ALWAYS_ALLOWED = "--ascii --lines"


class RemoteHost(Host):
    reads_files = False
    program = "ssh HOST"

    def __init__(self, lobby: Lobby, searches: SearchService) -> None:
        super().__init__()
        self.lobby, self._searches = lobby, searches
        self.registry, self.store, self.desk = lobby.registry, lobby.store, lobby.desk

    def argument(self, text: str) -> str:
        """The player's shell takes off one layer of quotes, and the server another."""
        return shlex.quote(shlex.quote(text))

    def open_game(self, id: int) -> SavedGame:
        return self.lobby.open(id)

    def searches(self) -> SearchService:
        return self._searches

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
@click.group(cls=ListedInFull, invoke_without_command=True)
@pass_remote
def remote(host: RemoteHost) -> None:
    """Games with the other people on this server. With no command, open the lobby.

    Add -t to ssh for the full screen. Without it, a command plays in plain lines.
    """
    if click.get_current_context().invoked_subcommand is None:
        host.present(lambda front_end: front_end.lobby())


def restricted(declared: click.Command, allowed: str) -> click.Command:
    """A new command that has only the `allowed` parameters. The others keep their defaults."""
    names = {*allowed.split(), *ALWAYS_ALLOWED.split()}
    withheld = [parameter for parameter in declared.params if names.isdisjoint(parameter.opts)]
    optional = [parameter for parameter in withheld if not parameter.required]
    defaults = click.Command(None, params=optional).make_context(None, []).params
    offered = [copy(parameter) for parameter in declared.params if parameter not in withheld]
    for parameter in offered:
        parameter.metavar = parameter.metavar and parameter.metavar.replace("|FILE", "")
    assert declared.callback
    return click.Command(
        declared.name,
        callback=partial(declared.callback, **defaults),
        params=offered,
        help=declared.help,
        add_help_option=declared.add_help_option,
    )


for declared, allowed in ALLOWED.items():
    remote.add_command(restricted(declared, allowed))


def _add_group(declared: click.Group, allowed: Mapping[str, str]) -> click.Group:
    commands = [restricted(declared.commands[name], parameters) for name, parameters in allowed.items()]
    group = ListedInFull(
        declared.name, commands, invoke_without_command=True, callback=declared.callback, help=declared.help
    )
    remote.add_command(group)
    return group


remote_tournament = _add_group(tournament, ALLOWED_IN_TOURNAMENT)
_add_group(study, ALLOWED_IN_STUDY)
_import = restricted(import_, "--skip-bad --encoding --number --format")


@remote.command("import", params=_import.params)
@click.argument("dash", metavar="[-]", type=click.Choice(["-"]), required=False)
def import_from_input(dash: str | None, **given: Any) -> None:
    """Store the games or the study in standard input, as in: ssh HOST import < games.pgn"""
    if sys.stdin.isatty():
        raise HostError("send the file without a terminal, as in: ssh HOST import < games.pgn")
    assert _import.callback
    _import.callback(files=(Path("-"),), **given)


@remote_tournament.add_command
@display_options
@named_command("play")
def play_in_tournament(host: RemoteHost, found: Tournament) -> None:
    """Open your current game, or wait for your next. Anyone can follow a tournament this way."""

    def start(front_end: FrontEnd) -> None:
        games = [game for game in host.lobby.own_games() if game.tournament == found.id]
        if games and host.is_full_screen:
            front_end.play(host.open_game(games[0].id))
        else:
            front_end.tournament(found.id)

    host.present(start)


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


_play_alone = cast("partial[None]", remote.commands["play"].callback)


@remote.command("play", params=remote.commands["play"].params, add_help_option=False)
@click.option("--room", metavar="NAME", help="Sit with whoever names the same room, in order of arrival.")
@click.option("--invite", "guests", metavar="NAME", multiple=True, help=f'Invite a player, or "{ANYONE}".')
@click.option("--private", is_flag=True, help="Let nobody watch.")
@pass_remote
def play_with_people(
    host: RemoteHost, /, room: str | None, guests: tuple[str, ...], private: bool, **given: Any
) -> None:
    """Play GAME against people, or else against the computer.

    With --room or --invite, --level fills the spare seats.
    """
    if (room is None and not guests) or given["show_help"] or given["game"] is None:
        _play_alone(**given)
        return
    if given["hot_seat"]:
        raise click.UsageError("Give --hot-seat, or --room or --invite, not both.")
    skin, _ = given.pop("skin"), given.pop("show_help")
    choices: dict[str, Any] = _play_alone.keywords | given
    match = chosen_match(host.registry, host.store, **choices)
    chosen = chosen_skin(host, match, skin)
    if click.get_current_context().get_parameter_source("side") is ParameterSource.DEFAULT:
        seat = next(iter(match.header.people), 0)
    else:
        seat = seat_named(match.rules.seats, choices["side"])
    if not choices["seats"]:
        choices |= {"seats": ",".join(_seating(match, seat, len(guests), choices["level"])), "side": "1"}
        match = chosen_match(host.registry, host.store, **choices)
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
@click.argument("id", type=STORED_ID)
@pass_remote
def watch(host: RemoteHost, id: int) -> None:
    """Watch game ID."""
    saved = host.open_game(id)
    host.present(lambda front_end: front_end.play(saved))


@remote.command()
@click.argument("words", metavar="[NAME]", nargs=-1)
@pass_remote
def name(host: RemoteHost, words: tuple[str, ...]) -> None:
    """Show your name, or change it."""
    say(f"You are {host.lobby.rename(' '.join(words)) if words else host.lobby.name}.")


@remote.command()
@click.argument("words", metavar="NAME", nargs=-1, required=True)
@pass_remote
def mute(host: RemoteHost, words: tuple[str, ...]) -> None:
    """Hide a player's chat and invitations."""
    say(f"{host.lobby.set_muted(' '.join(words), True)} is muted.")


@remote.command()
@click.argument("words", metavar="NAME", nargs=-1, required=True)
@pass_remote
def unmute(host: RemoteHost, words: tuple[str, ...]) -> None:
    """Show a player's chat and invitations again."""
    say(f"{host.lobby.set_muted(' '.join(words), False)} is no longer muted.")


@remote.command()
@click.option("--json", "as_json", is_flag=True, help="Print a JSON list.")
@pass_remote
def status(host: RemoteHost, as_json: bool) -> None:
    """List the games in which it is your move. If there is none, print nothing."""
    lobby = host.lobby
    games = [game for game in lobby.own_games() if game.mover == lobby.me]
    games.sort(key=lambda game: (game.deadline is None, game.deadline or 0, game.id))
    if as_json:
        click.echo(json.dumps([status_json(lobby, game) for game in games]))
        return
    for game in games:
        say(
            ", ".join(
                filter(
                    None,
                    [f"Your move in game {game.id}: {shared_game_title(lobby, game)}", time_left_text(game)],
                )
            )
        )


@remote.command()
@click.argument("words", metavar="[TEXT]", nargs=-1)
@click.option("--tournament", metavar="NAME", help="In this tournament, and not in the lobby.")
@pass_remote
def chat(host: RemoteHost, words: tuple[str, ...], tournament: str | None) -> None:
    """Say something in the lobby, or with no TEXT, read what has been said."""
    chat = Chat(
        host.lobby, IN_LOBBY if tournament is None else Channel(tournament=host.desk.named(tournament).id)
    )
    if words:
        chat.say(" ".join(words))
    else:
        say(*(f"{speaker(message)} {message.text}" for message in chat.refresh()))


@remote.command()
@click.argument("words", metavar="NAME", nargs=-1, required=True)
@pass_remote
def player(host: RemoteHost, words: tuple[str, ...]) -> None:
    """Show a player's ratings, and your score against them."""
    account = host.lobby.accounts.named(" ".join(words))
    say(account.name, *player_lines(host.lobby, account))


@remote.command()
@click.argument("choice", metavar=f"[{'|'.join(ALERTS)}]", required=False)
@pass_remote
def alerts(host: RemoteHost, choice: str | None) -> None:
    """Show or set whether the bell and the window's title tell you when you are needed."""
    if choice is not None:
        host.lobby.set_alerts(choice)
    say(f"Alerts: {host.lobby.alerts}.")


@remote.group(invoke_without_command=True)
@pass_remote
def keys(host: RemoteHost) -> None:
    """List your keys, add one, or remove one."""
    if click.get_current_context().invoked_subcommand is None:
        own = host.lobby.keys
        say(*(f"{key} (in use)" if key == own.in_use else key for key in own.all()))


@keys.command("add")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@pass_remote
def add_key(host: RemoteHost, as_json: bool) -> None:
    """Make a code with which another key of yours, or a browser, can log in as you."""
    made = host.lobby.keys.make_code()
    if as_json:
        say(json.dumps({name: value for name, value in made._asdict().items() if value}))
        return
    say(*second_key_lines(made))
    if made.url:
        show_qr_code(made.url)


@keys.command("remove")
@click.argument("fingerprint")
@pass_remote
def remove_key(host: RemoteHost, fingerprint: str) -> None:
    """Stop one of your other keys from logging in as you."""
    host.lobby.keys.remove(fingerprint)
    say("That key is no longer yours here.")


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
        say(f"Error: {error.format_message()}{advice}", err=True)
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
    reserve_computer_names(registry)
    warm_up(registry)
    ForkServer(control, partial(run_session, registry, run_command)).serve()


if __name__ == "__main__":
    main(sys.argv[1:])
