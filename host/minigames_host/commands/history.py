"""`minigames history`, `minigames delete` and `minigames replay`."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from typing import Any

import click

from minigames import plural

from ..config.text_source import encoding_named
from ..errors import HostError, printable
from ..library.importing import read_games
from ..library.indexing import Indexer
from ..library.search import searchable_library, why_nothing_matches
from ..library.studies import Shelf
from ..play.match import Match
from ..play.own_names import claimed_seat
from ..play.saved_game import SavedGame, add_missing_scores
from ..storage.games import GameSummary
from ..storage.library import Library
from ..storage.listings import score_text
from ..storage.shared_games import SharedGames
from ..storage.store import Store
from ..ui.text.history import history_heading, history_json, history_line, statistics
from . import Host, display_options, pass_host
from .arguments import STORED_ID, format_option, number_option, server_option
from .indexing import index_all
from .output import say

LISTED = 20


def _encoding(_context: click.Context, _option: click.Parameter, name: str | None) -> str | None:
    try:
        return None if name is None else encoding_named(name)
    except ValueError as error:
        raise click.BadParameter(printable(error)) from None


encoding_option = click.option(
    "--encoding", metavar="NAME", callback=_encoding, help="The file's text encoding, such as cp1251 or gbk."
)


@click.command()
@click.option(
    "--last",
    type=click.IntRange(0, 1 << 31),
    metavar="N",
    help=f"List at most this many games. By default {LISTED}, or with --json all of them.",
)
@click.option(
    "--search", metavar="TEXT", help="Only the games that match every term, such as: lost white:tal date:1960"
)
@click.option("--json", "as_json", is_flag=True, help="Print the games as a JSON list.")
@server_option
@pass_host
def history(host: Host, last: int | None, search: str | None, as_json: bool, server: bool) -> None:
    """List the latest stored games, and results by level.

    A word is looked for in the players, opening, event, date, result and tags, whatever their case and accents.
    A field is any seat or tag, or one of seat, opponent, player, opening, eco, date, rating and position, as in:
    seat:black eco:B20-B99 date:2020..2021 rating:1800.. position:"e4 c5"
    """
    store = host.server_store if server else host.store_for_reading()
    library = searchable_library(host.registry, store)
    add_missing_scores(host.registry, host.store)
    if search or as_json:
        index_all(host.registry, store)
    else:
        Indexer(host.registry, store).try_to_catch_up()

    def find(limit: int | None) -> Iterator[GameSummary]:
        found = library.find_all(search or "", limit)
        return (_with_score(host, summary) for summary in found) if server else found

    if as_json:
        _print_json(find(last))
        return
    last = LISTED if last is None else last
    games = find(last + 1)
    first = list(islice(games, min(last, LISTED)))
    digits = max([4, *(len(str(summary.id)) for summary in first)])
    if first:
        say(history_heading(digits=digits))
    for summary in chain(first, islice(games, last - len(first))):
        say(history_line(host.registry, summary, digits=digits))
    if search is None and server:
        say(*["There are more games. Raise --last to list them."] if next(games, None) else [])
    elif search is None:
        say("", *statistics(host.registry, host.store.player))
        if not store.database.problem and (
            waiting := store.player.facts.count_unindexed(host.registry.games)
        ):
            say(
                f"{plural(waiting, 'older game')} will be indexed by the next search, or while the shell is open."
            )
    elif next(games, None):
        click.echo("More games match. Add words to the search, or raise --last.")
    elif not library.find(search, 1):
        say(f"No game matches. {why_nothing_matches(host.registry, search or '')}".strip())
    if search and not server and (studies := Shelf(host.registry, store).all(search)):
        say(
            f"Studies that match: {'; '.join(one.title for one in studies[:LISTED])}. The command `study` lists them."
        )


def _with_score(host: Host, summary: GameSummary) -> GameSummary:
    """The operator has no side in a shared game, so it is listed with its score."""
    score = SharedGames(host.store.database).score(summary.id)
    if (
        score is None and summary.standing != "playing"
    ):  # it ended before format 3, and only its rules know how
        with suppress(HostError):
            outcome = SavedGame.open(host.registry, host.server_store, summary.id).match.outcome
            score = score_text(outcome) if outcome else None
    return summary._replace(caption=summary.caption._replace(result=score or ""))


def _print_json(games: Iterable[GameSummary]) -> None:
    separator = "["
    for summary in games:
        click.echo(f"{separator}\n{json.dumps(history_json(summary))}", nl=False)
        separator = ","
    click.echo("[]" if separator == "[" else "\n]")


def id_ranges(context: click.Context, option: click.Parameter, texts: tuple[str, ...]) -> list[range]:
    ranges = []
    for text in texts:
        first, dash, last = text.partition("-")
        start, end = (STORED_ID(part, option, context) for part in (first, last if dash else first))
        ranges.append(range(start, end + 1))
    return ranges


@click.command()
@click.argument("ranges", metavar="ID...", nargs=-1, required=True, callback=id_ranges)
@pass_host
def delete(host: Host, ranges: list[range]) -> None:
    """Delete stored games, by number or by a range such as 40-90.

    Their results stay in the statistics. If a number names no game, nothing is deleted.
    """
    chosen = stored_in(host.store, ranges)
    deleted = Library(host.store).delete(chosen)
    click.echo(f"Deleted {plural(deleted, 'game')}.")
    if kept := len(chosen) - deleted:
        raise HostError(f"kept {plural(kept, 'game')} that other players share")


def stored_in(store: Store, ranges: Sequence[range]) -> list[int]:
    """The numbers of the stored games in some ranges, each of which must hold one."""
    library, games = Library(store), store.games
    stored = library.ids() if any(len(ids) != 1 for ids in ranges) else []
    chosen: dict[int, None] = {}
    for ids in ranges:
        found = [games.summary(ids[0]).id] if len(ids) == 1 else [id for id in stored if id in ids]
        if not found:
            raise HostError(f"there is no stored game from {ids.start} to {ids.stop - 1}")
        chosen |= dict.fromkeys(found)
    return list(chosen)


def takes_a_game(command: Callable[..., None]) -> click.Command:
    source = click.argument("source", metavar="[ID|FILE]", required=False)
    return click.command()(source(number_option(format_option(encoding_option(pass_host(command))))))


@display_options
@takes_a_game
def replay(host: Host, **which: Any) -> None:
    """Step through a game. By default, your latest."""
    match = find_game(host, **which)
    host.present(lambda front_end: front_end.replay(match))


def find_game(
    host: Host, source: str | None, number: int | None, format: str | None, encoding: str | None
) -> Match:
    if source is None or source.isdecimal() or not host.reads_files:
        store = host.store_for_reading()
        return host.open_game(STORED_ID(source) if source else store.games.latest()).match
    notices: list[str] = []
    match, *others = read_games(
        host.registry, Path(source), format, number, encoding=encoding, most=2, notify=notices.append
    )
    if others:
        raise HostError(f"{source} holds several games; pick one with --number")
    say(*notices, err=True)
    match.claimed_seat = claimed_seat(host.registry, host.store, match.header)
    return match
