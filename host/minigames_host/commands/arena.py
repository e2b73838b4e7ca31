"""`minigames arena`."""

import json
import os
import sys
from contextlib import closing
from pathlib import Path

import click
from attrs import frozen
from tqdm import tqdm

from minigames import structure

from ..arena.games import PlayedGame
from ..arena.pairings import Contestant, schedule
from ..arena.runners import locally, on_cluster
from ..arena.standings import report, standings
from ..config.text_files import open_text, parse_json, read_limited, write_text
from ..errors import HostError, printable
from ..plugins.registry import InstalledGame, Registry
from ..storage.records import TimeControl, record_to_json
from . import Host, pass_host
from .arguments import clock_option, option_values, options_option, preset_option


@frozen
class Opening:
    moves: tuple[str, ...]


@click.command()
@click.argument("game")
@click.argument("a")
@click.argument("b")
@click.option("--games", type=click.IntRange(1, 1_000_000), default=20, show_default=True, metavar="N")
@preset_option
@options_option
@clock_option
@click.option("--seed", type=int, default=0, show_default=True)
@click.option("--openings", type=click.Path(path_type=Path), help='A file of lines like {"moves": [...]}.')
@click.option(
    "--opening-plies",
    type=click.IntRange(0, 1000),
    metavar="N",
    help="Random moves that begin each pair of games: by default 2, or none after --openings.",
)
@click.option(
    "--jobs", type=click.IntRange(1), metavar="N", help="Games at once; by default one for each core."
)
@click.option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster.")
@click.option(
    "--save", type=click.Path(file_okay=False, path_type=Path), help="A folder for the games' records."
)
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
@pass_host
def arena(
    host: Host,
    game: str,
    a: str,
    b: str,
    games: int,
    preset: str | None,
    options: tuple[str, ...],
    clock: TimeControl | None,
    seed: int,
    openings: Path | None,
    opening_plies: int | None,
    jobs: int | None,
    scheduler: str | None,
    save: Path | None,
    as_json: bool,
) -> None:
    """Play a tournament between A and B.

    Each is a level, a rating such as 1500, another opponent or "random".
    Add the seconds for a move if you like: grandmaster:0.5.
    """
    registry = host.registry
    values = option_values(registry.game(game), options, preset)
    installed = registry.game(game).under(values)
    for fault in registry.faults:
        click.echo(f"Warning: {fault}", err=True)
    first, second = _contestant(registry, installed, a), _contestant(registry, installed, b)
    book = _read_openings(openings) if openings else []
    plies = (0 if book else 2) if opening_plies is None else opening_plies
    pairings = list(
        schedule(
            installed, values, first, second, games=games, seed=seed, book=book, plies=plies, clock=clock
        )
    )
    if scheduler:
        runner = on_cluster(pairings, registry.files, scheduler, _warn)
    else:
        runner = locally(pairings, registry.files, min(games, jobs or os.cpu_count() or 1))

    played: list[PlayedGame] = []
    try:
        with closing(runner), tqdm(total=games, unit="game", leave=False, disable=None) as bar:
            for result in runner:
                played.append(result)
                if save:
                    name = f"{installed.game.id}-{seed}-{result.pairing.number:04}.json"
                    write_text(save / name, record_to_json(result.record, indent=2) + "\n")
                bar.set_postfix_str(f"{sum(done.points for done in played):g}/{len(played)}", refresh=False)
                bar.update()
    finally:
        if played or isinstance(sys.exception(), KeyboardInterrupt):
            names = {
                "game": installed.game.id,
                "a": str(first),
                "b": str(second),
                "clock": clock and str(clock),
                "interrupted": len(played) < games,
            }
            figures = names | standings(played)
            click.echo(json.dumps(figures) if as_json else "\n".join(map(printable, report(figures))))


def _warn(message: str) -> None:
    tqdm.write(printable(message), file=sys.stderr)


def _contestant(registry: Registry, installed: InstalledGame, text: str) -> Contestant:
    name, colon, seconds = text.partition(":")
    id = registry.opponent_named(installed, name)
    try:
        if colon and not 0 <= float(seconds) <= 3600:
            raise ValueError
    except ValueError:
        raise HostError(f"in {text}, the seconds must be a number from 0 to 3600") from None
    return Contestant(id, float(seconds) if colon else None)


def _read_openings(path: Path) -> list[tuple[str, ...]]:
    book = []
    with open_text(path, _warn) as stream:
        for number, line in enumerate(read_limited(stream, 16).splitlines(), 1):
            try:
                if line.strip():
                    book.append(structure(parse_json(line), Opening).moves)
            except ValueError as error:
                raise ValueError(f"line {number}: {error}") from None
        if not book:
            raise ValueError("it holds no openings")
    return book
