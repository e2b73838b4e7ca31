"""`minigames explore`."""

import json
from collections.abc import Sequence

import click

from ..library.explorer import Explorer
from ..library.search import position_from
from ..play.match import Match
from ..play.new_game import seat_named
from ..storage.queries import quoted
from ..ui.text.explorer import explorer_json, game_lines, move_lines
from . import Host, completion, display_options, pass_host
from .arguments import STORED_ID, option_values, options_option, preset_option
from .indexing import index_all
from .output import say


@display_options
@click.command()
@click.argument("game", shell_complete=completion.games)
@click.argument("moves", metavar="[MOVE]...", nargs=-1)
@click.option("--search", metavar="TEXT", default="", help="Only the games that `history --search` finds.")
@click.option("--mine", is_flag=True, help="Only your own games.")
@click.option("--seat", metavar="SEAT", help="Only the games in which you had this seat.")
@click.option("--last", type=click.IntRange(0, 1000), default=10, metavar="N", help="List this many games.")
@click.option("--open", "opened", type=STORED_ID, metavar="ID", help="Replay this game from the position.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@preset_option
@options_option
@pass_host
def explore(
    host: Host,
    /,
    game: str,
    moves: Sequence[str],
    search: str,
    mine: bool,
    seat: str | None,
    last: int,
    opened: int | None,
    as_json: bool,
    preset: str | None,
    options: Sequence[str],
) -> None:
    """Show what was played after these moves of GAME, with the results and the games.

    A position, such as a FEN, may stand in place of the moves. Transpositions and mirror images count.
    """
    registry, store, installed = host.registry, host.store_for_reading(), host.registry.game(game)
    start = Match.new(installed, option_values(installed, options, preset), 0, imported=True)
    explorer = Explorer(registry, store, start)
    match = position_from(registry, start, moves)
    if opened:
        stored, ply = explorer.open(opened, match)
        host.present(lambda front_end: front_end.replay(stored, ply))
        return
    index_all(registry, store)
    seat_term = quoted("seat", start.rules.seats[seat_named(start.rules.seats, seat)].lower()) if seat else ""
    explorer.limit_to(" ".join(filter(None, ["mine" if mine else "", seat_term, search])))
    found = explorer.explore(match, last)
    if as_json:
        plies = [explorer.ply_in(id, match) for id in found.newest]
        click.echo(json.dumps(explorer_json(match, explorer, found, plies), indent=2))
        return
    say(*host.drawable(move_lines(match, explorer, found)))
    if found.newest:
        say("", *game_lines(registry, explorer, found))
