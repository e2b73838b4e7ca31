"""`minigames review` and `minigames analyse`."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click
from attrs import evolve

from minigames import plural
from minigames.data import spelling

from ..coach.bulk_review import BulkReview
from ..coach.digests import digests_of
from ..errors import HostError
from ..library.search import searchable_library, why_nothing_matches
from ..play.fair_play import FairSearches
from ..play.match import Match
from ..play.new_game import level_options
from ..plugins.registry import Registry
from ..ui.lines.review import review_all, reviewed_with_progress
from ..ui.text.review import review_json
from . import Host, display_options, pass_host
from .arguments import STORED_ID, format_option, number_option, option_values, options_option, preset_option
from .history import encoding_option, find_game, stored_in, takes_a_game
from .indexing import index_all
from .output import say

_RANGE = re.compile(r"[0-9]+-[0-9]+")

coach_option = click.option(
    "--coach", metavar="OPPONENT", help="A level or an outside engine, in place of the game's own coach."
)


@display_options
@click.option("--json", "as_json", is_flag=True, help="Print the review as JSON.")
@click.option("--again", is_flag=True, help="Make a new review, even if one is stored with the game.")
@coach_option
@click.option("--search", metavar="TEXT", help="Review every game that `history --search` finds.")
@takes_a_game
def review(
    host: Host, as_json: bool, again: bool, coach: str | None, search: str | None, **which: Any
) -> None:
    """Find the mistakes in a finished game. By default, your latest.

    With a range such as 1-50, or with --search, review each of those games that has no review yet.
    """
    source = which["source"] or ""
    if search is not None and source:
        raise click.UsageError("Give a game or --search, not both.")
    if search is not None or (_RANGE.fullmatch(source) and not (host.reads_files and Path(source).exists())):
        _review_many(host, source, search, coach, as_json=as_json, again=again)
        return
    match = find_game(host, **which)
    if again:
        match.header = evolve(match.header, review=None)
    if not as_json:
        host.present(lambda front_end: front_end.review(match, coach))
        return
    with FairSearches(host.searches(), host.registry, host.store) as searches:
        store = None if match.stored_id is None else host.store
        finished = reviewed_with_progress(match, host.registry, store, searches, coach)
    click.echo(json.dumps(review_json(match, finished.coach_id, finished.moves), indent=2))


def _review_many(
    host: Host, span: str, search: str | None, coach: str | None, *, as_json: bool, again: bool
) -> None:
    registry, store = host.registry, host.store
    if search is None:
        first, last = map(STORED_ID, span.split("-"))
        ids = sorted(stored_in(store, [range(first, last + 1)]))
    else:
        index_all(registry, store)
        if not (ids := searchable_library(registry, store).ids(search, chapters=False)):
            raise HostError(f"no game matches the search. {why_nothing_matches(registry, search)}".strip())
    with FairSearches(host.searches(), registry, store) as searches:
        bulk = BulkReview(registry, store, searches, ids, coach=coach, again=again)
        try:
            review_all(bulk, searches)
        except KeyboardInterrupt as interrupt:
            interrupt.add_note(
                f"{plural(len(bulk.reviewed), 'review')} kept. Run it again to review the rest."
            )
            raise
    say(*(f"Skipped game {id}: {why}" for id, why in bulk.skipped.items()), err=True)
    if as_json:
        digests = digests_of(registry, store, ids)
        click.echo(
            json.dumps([{"id": id, "accuracy": digests[id].accuracies} for id in ids if id in digests])
        )
    else:
        known = f" {bulk.known:,} had a review already." if bulk.known else ""
        say(f"Reviewed {plural(len(bulk.reviewed), 'game')}.{known} The command `insights` sums up your own.")
    if not (bulk.reviewed or bulk.known):
        raise HostError("none of the games could be reviewed")


@display_options
@click.command()
@click.argument("source", metavar="[ID|FILE|GAME]", required=False)
@coach_option
@preset_option
@options_option
@number_option
@format_option
@encoding_option
@pass_host
def analyse(
    host: Host,
    /,
    source: str | None,
    coach: str | None,
    preset: str | None,
    options: Sequence[str],
    **which: Any,
) -> None:
    """Try moves, with the engine's help, in a played game or a new GAME. By default, your latest."""
    if source and _names_a_game(host, source):
        match = _empty_board(host.registry, source, options, preset)
    elif preset or options:
        raise click.UsageError("--preset and -o go only with the name of a game.")
    else:
        match = find_game(host, source, **which)
    host.present(lambda front_end: front_end.analyse(match, coach=coach))


def _names_a_game(host: Host, source: str) -> bool:
    """False for a stored game's number, and for a file."""
    if spelling(source) in map(spelling, host.registry.games):
        return True
    return not (source.isdecimal() or (host.reads_files and (Path(source).suffix or Path(source).exists())))


def _empty_board(registry: Registry, game: str, options: Sequence[str], preset: str | None) -> Match:
    installed = registry.game(game)
    values = option_values(installed, options, preset)
    return Match.new(
        installed, {**level_options(installed, next(iter(installed.levels), None)), **values}, imported=True
    )
