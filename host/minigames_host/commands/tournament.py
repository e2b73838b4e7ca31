"""`tournament`, for a server's players and for its operator."""

import json
from collections.abc import Callable
from typing import Any

import click

from minigames import plural
from minigames.data import spelling

from ..errors import HostError
from ..library.exporting import export_games
from ..lobby.links import link_path, web_address
from ..play.new_game import HUMAN, new_match
from ..plugins.registry import find_by_name
from ..storage.records import TimeControl
from ..storage.shared_games import SharedGames
from ..storage.tournaments import Tournament
from ..tournaments.desk import ARENA_MINUTES, BREAK_SECONDS, DEFAULT_CLOCK, MOST_ROUNDS, SYSTEMS
from ..tournaments.standings import standings as standings_of
from ..ui.text import tournaments as text
from ..ui.text.tables import csv_text
from . import Host, completion, pass_host
from .arguments import (
    STORED_ID,
    NumberRange,
    clock_option,
    format_option,
    option_values,
    options_option,
    preset_option,
)
from .help import ListedInFull
from .output import say

json_option = click.option("--json", "as_json", is_flag=True, help="Print a JSON list.")
csv_option = click.option("--csv", "as_csv", is_flag=True, help="Print CSV, for a spreadsheet.")


@click.group(cls=ListedInFull, invoke_without_command=True)
@click.pass_context
def tournament(context: click.Context) -> None:
    """Run and follow a server's tournaments.

    NAME is a tournament's name, in any case, or its number. With no command, list them.
    """
    if context.invoked_subcommand is None:
        context.invoke(list_)


def named_command(name: str | None = None) -> Callable[[Callable[..., None]], click.Command]:
    """A subcommand that is given the tournament which its first argument names."""

    def declare(function: Callable[..., None]) -> click.Command:
        @pass_host
        def run(host: Host, /, name: str, **given: Any) -> None:
            function(host, host.desk.named(name), **given)

        command = click.command(name)(function)
        command.params.insert(0, click.Argument(["name"]))
        command.callback = run
        return command

    return declare


def _subcommand(name: str | None = None) -> Callable[[Callable[..., None]], None]:
    return lambda function: tournament.add_command(named_command(name)(function))


@tournament.command("list")
@json_option
@pass_host
def list_(host: Host, as_json: bool = False) -> None:
    """List the tournaments that are open or under way, and the latest that are over."""
    listed = host.desk.listed()
    if as_json:
        _print_json([_as_json(one) for one in listed])
    else:
        lines = [f"{one.id:>4}  {text.summary_line(host.registry, one)}" for one in listed]
        say(*lines or ["There is no tournament yet. `tournament create --help` says how to make one."])


@tournament.command()
@click.argument("game", shell_complete=completion.games)
@click.option("--name", required=True, metavar="NAME", help="What to call it.")
@click.option("--system", default="swiss", metavar="|".join(SYSTEMS), help="By default Swiss.")
@click.option(
    "--rounds", type=click.IntRange(1, MOST_ROUNDS), metavar="N", help="By default it suits the field."
)
@click.option(
    "--double", is_flag=True, help="In a round robin or a knockout, each pair plays from both seats."
)
@click.option(
    "--minutes",
    type=NumberRange(0.01, 1440),
    metavar="N",
    help=f"An arena's length. By default {ARENA_MINUTES}.",
)
@click.option(
    "--no-show",
    "no_show_minutes",
    type=NumberRange(0.01, 1440),
    metavar="MINUTES",
    help="How long a board waits for a player. By default 5, or 1 in an arena.",
)
@click.option(
    "--break",
    "break_seconds",
    type=NumberRange(0, 86400),
    default=BREAK_SECONDS,
    metavar="SECONDS",
    help=f"The rest after each round. By default {BREAK_SECONDS}.",
)
@preset_option
@options_option
@clock_option
@click.option("--unrated", is_flag=True, help="Leave ratings out of its games.")
@pass_host
def create(
    host: Host,
    /,
    game: str,
    name: str,
    system: str,
    preset: str | None,
    options: tuple[str, ...],
    clock: TimeControl | None,
    unrated: bool,
    **terms: Any,
) -> None:
    """Open a tournament at GAME for entries. Its clock is 10+5 unless you give one.

    Whatever the system, a game of three or more seats is played in rounds of tables, and a solo game as a contest.
    """
    installed = host.registry.game(game)
    values = option_values(installed, options, preset)
    match = new_match(
        host.registry, installed, values, players=[HUMAN], clock=clock or DEFAULT_CLOCK, rated=not unrated
    )
    is_implied = spelling(system) in ("tables", "contest") and len(match.rules.seats) != 2
    chosen = "swiss" if is_implied else find_by_name(system, {one: one for one in SYSTEMS}, "system")
    made = host.desk.create(name, match, chosen, **terms)
    say(f"Tournament {made.id} is open. {made.name}: {text.terms_text(host.registry, made)}.")
    say(
        f"Players enter from the lobby, or with `tournament join {made.id}`. Then run `tournament start {made.id}`."
    )
    if address := web_address(host.store.database):
        say(f"Its link is {address}{link_path('tournament', made.id)}")


@_subcommand()
@click.option("--player", metavar="NAME", help="For the operator: the player to enter.")
def join(host: Host, found: Tournament, player: str | None) -> None:
    """Enter a tournament, or come back to one after a withdrawal."""
    host.desk.join(found.id, player)
    if player:
        say(f"{player} is in {found.name}.")
    else:
        say(
            f"You are in {found.name}. Wait for your games in the lobby, or with `tournament play {found.id}`."
        )


@_subcommand()
@click.argument("words", metavar="[PLAYER]", nargs=-1)
def withdraw(host: Host, found: Tournament, words: tuple[str, ...]) -> None:
    """Leave a tournament. Its organiser can name another player."""
    say(f"{host.desk.withdraw(found.id, ' '.join(words) or None)} is withdrawn from {found.name}.")


@_subcommand()
@click.argument("levels", metavar="LEVEL...", nargs=-1, required=True)
def add(host: Host, found: Tournament, levels: tuple[str, ...]) -> None:
    """Add a computer player at each LEVEL."""
    for level in levels:
        say(f"{host.desk.add_computer(found.id, level)} is in {found.name}.")


@_subcommand()
def start(host: Host, found: Tournament) -> None:
    """Pair the first round."""
    started = host.desk.start(found.id)
    players = plural(len(started.entrants), "player")
    say(f"{started.name} has started, with {players}: {text.terms_text(host.registry, started)}.")


@_subcommand()
def cancel(host: Host, found: Tournament) -> None:
    """Stop a tournament for good. Games under way end with no result."""
    host.desk.cancel(found.id)
    say(f"{found.name} is cancelled.")


@_subcommand()
@click.argument("game", type=STORED_ID)
@click.argument("words", metavar="RESULT", nargs=-1, required=True)
def correct(host: Host, found: Tournament, game: int, words: tuple[str, ...]) -> None:
    """Set the result of GAME, which is a number from `boards`.

    RESULT is each seat's points, such as 1-0, 1/2-1/2 or 3-2-1-0, or a solo game's score.
    """
    host.desk.correct(found.id, game, " ".join(words))
    found = host.desk.get(found.id)
    [board] = [board for board in found.boards if board.game == game]
    say(text.board_line(found, board, text.entrant_names(found)))


@_subcommand()
@json_option
@csv_option
def standings(host: Host, found: Tournament, as_json: bool, as_csv: bool) -> None:
    """Show the places, points and tie-breaks."""
    rows = standings_of(found)
    records = text.standings_json(rows)
    if as_json:
        _print_json(records)
    elif as_csv:
        heading = list(records[0]) if records else ["place", "name", "points"]
        _print(csv_text([heading, *(record.values() for record in records)]))
    else:
        say(text.summary_line(host.registry, found), *text.standings_lines(found, rows))


@_subcommand()
def crosstable(host: Host, found: Tournament) -> None:
    """Show each player's results."""
    lines = text.crosstable_lines(found, standings_of(found))
    say(text.summary_line(host.registry, found), *lines, text.crosstable_key(found))


@_subcommand()
@json_option
@csv_option
def boards(host: Host, found: Tournament, as_json: bool, as_csv: bool) -> None:
    """Show the pairings and their results, with the numbers by which to watch the games."""
    if as_json:
        _print_json(text.boards_json(found))
    elif as_csv:
        _print(csv_text(text.boards_rows(found)))
    else:
        say(text.summary_line(host.registry, found), *text.boards_lines(found))


@_subcommand()
@format_option
def export(host: Host, found: Tournament, format: str | None) -> None:
    """Print all the finished games, as native records or in one of the game's formats."""
    shared = SharedGames(host.store.database)
    games = (shared.get(board.game) for board in found.boards if board.game and shared.score(board.game))
    if not (ids := [game.id for game in games if game and not game.private]):
        raise HostError(f"{found.name} has no finished game to export yet")
    for written in export_games(host.registry, host.store, found.header.game, ids, format):
        _print(written)


def _as_json(found: Tournament) -> dict[str, Any]:
    return {
        "id": found.id,
        "name": found.name,
        "game": found.header.game,
        "system": found.terms.system,
        "clock": str(found.header.clock),
        "state": found.state,
        "round": found.round,
        "rounds": found.terms.rounds or None,
        "players": len(found.entrants),
    }


def _print_json(records: list[dict[str, Any]]) -> None:
    click.echo("[\n" + ",\n".join(map(json.dumps, records)) + "\n]" if records else "[]")


def _print(content: str) -> None:
    click.echo(content.encode(errors="replace"), nl=False)
