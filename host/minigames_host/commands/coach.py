"""`minigames review` and `minigames analyse`."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click
from attrs import evolve

from minigames.data import spelling

from ..play.fair_play import FairSearches
from ..play.match import Match
from ..play.new_game import level_options
from ..plugins.registry import Registry
from ..ui.lines.review import reviewed_with_progress
from ..ui.text.review import review_json
from . import Host, display_options, pass_host
from .arguments import format_option, number_option, option_values, options_option, preset_option
from .history import encoding_option, find_game, takes_a_game

coach_option = click.option(
    "--coach", metavar="OPPONENT", help="A level or an outside engine, in place of the game's own coach."
)


@display_options
@click.option("--json", "as_json", is_flag=True, help="Print the review as JSON.")
@click.option("--again", is_flag=True, help="Make a new review, even if one is stored with the game.")
@coach_option
@takes_a_game
def review(host: Host, as_json: bool, again: bool, coach: str | None, **which: Any) -> None:
    """Find the mistakes in a finished game. By default, your latest."""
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
