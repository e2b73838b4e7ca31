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

from ..arena.bouts import Contestant, Played, schedule
from ..arena.standings import report, standings
from ..arena.venues import locally, on_cluster
from ..errors import HostError, plain
from ..records import record_to_json
from ..registry import Entry, Registry, named
from ..textfiles import open_text, parse_json, read_limited, write_text
from . import Host, pass_host
from .arguments import option_values, options_option


@frozen
class Opening:
    moves: tuple[str, ...]


@click.command()
@click.argument("game")
@click.argument("a")
@click.argument("b")
@click.option("--games", type=click.IntRange(1, 1_000_000), default=20, show_default=True, metavar="N")
@options_option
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
    options: tuple[str, ...],
    seed: int,
    openings: Path | None,
    opening_plies: int | None,
    jobs: int | None,
    scheduler: str | None,
    save: Path | None,
    as_json: bool,
) -> None:
    """Play a tournament between A and B.

    Each is a level, another opponent or "random", with seconds a move if you like: grandmaster:0.5.
    """
    registry = host.registry
    entry = registry.entry(game)
    for fault in registry.faults:
        click.echo(f"Warning: {fault}", err=True)
    first, second = _contestant(registry, entry, a), _contestant(registry, entry, b)
    book = _read_openings(openings) if openings else []
    plies = (0 if book else 2) if opening_plies is None else opening_plies
    values = option_values(entry, options)
    bouts = list(schedule(entry, values, first, second, games=games, seed=seed, book=book, plies=plies))
    if scheduler:
        venue = on_cluster(bouts, registry.files, scheduler)
    else:
        venue = locally(bouts, registry.files, min(games, jobs or os.cpu_count() or 1))

    played: list[Played] = []
    try:
        with closing(venue), tqdm(total=games, unit="game", leave=False, disable=None) as bar:
            for result in venue:
                played.append(result)
                if save:
                    name = f"{entry.game.id}-{seed}-{result.bout.number:04}.json"
                    write_text(save / name, record_to_json(result.record, indent=2) + "\n")
                bar.set_postfix_str(f"{sum(done.points for done in played):g}/{len(played)}", refresh=False)
                bar.update()
    finally:
        if played or isinstance(sys.exception(), KeyboardInterrupt):
            names = {
                "game": entry.game.id,
                "a": str(first),
                "b": str(second),
                "interrupted": len(played) < games,
            }
            figures = names | standings(played)
            click.echo(json.dumps(figures) if as_json else "\n".join(map(plain, report(figures))))


def _contestant(registry: Registry, entry: Entry, text: str) -> Contestant:
    name, colon, seconds = text.partition(":")
    id = named(name, {id: id for id in registry.opponents(entry)}, f"{entry.game.title} opponent")
    try:
        if colon and not 0 <= float(seconds) <= 3600:
            raise ValueError
    except ValueError:
        raise HostError(f"in {text}, the seconds must be a number from 0 to 3600") from None
    return Contestant(id, float(seconds) if colon else None)


def _read_openings(path: Path) -> list[tuple[str, ...]]:
    book = []
    with open_text(path) as stream:
        for number, line in enumerate(read_limited(stream, 16).splitlines(), 1):
            try:
                if line.strip():
                    book.append(structure(parse_json(line), Opening).moves)
            except ValueError as error:
                raise ValueError(f"line {number}: {error}") from None
        if not book:
            raise ValueError("it holds no openings")
    return book
