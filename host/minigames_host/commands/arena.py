"""`minigames arena`."""

import json
import os
import shlex
import sys
from contextlib import closing
from functools import partial
from itertools import count
from pathlib import Path

import click
from attrs import evolve, frozen
from tqdm import tqdm

from minigames import structure

from ..arena.games import PlayedGame, play_pairing
from ..arena.pairings import Contestant, games_per_opening, schedule
from ..arena.runners import open_runner
from ..arena.sprt import Sprt
from ..arena.standings import report, standings
from ..config.text_files import parse_json, read_text, reported_under, write_text
from ..errors import HostError, printable
from ..plugins.registry import InstalledGame, Registry
from ..storage.records import TimeControl, record_to_json
from . import Host, completion, pass_host
from .arguments import clock_option, option_values, options_option, preset_option
from .output import warn

USUAL_GAMES = 20
MOST_SPRT_GAMES = 10_000


@frozen
class Opening:
    moves: tuple[str, ...]


@click.command()
@click.argument("game", shell_complete=completion.games)
@click.argument("a", shell_complete=completion.opponents)
@click.argument("b", shell_complete=completion.opponents)
@click.option(
    "--games",
    type=click.IntRange(1, 1_000_000),
    metavar="N",
    help=f"By default {USUAL_GAMES}, or at most {MOST_SPRT_GAMES:,} with --sprt.",
)
@click.option(
    "--sprt",
    type=(click.FloatRange(-1000, 1000), click.FloatRange(-1000, 1000)),
    metavar="LOW HIGH",
    help="Stop once it is clear which of these leads in Elo A has, such as 0 10.",
)
@click.option(
    "--build", metavar="COMMAND", help="B is played by this other installation's minigames command."
)
@click.option(
    "--cores", type=click.IntRange(1, 64), default=1, metavar="N", help="For A's searches. B has one."
)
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
    games: int | None,
    sprt: tuple[float, float] | None,
    build: str | None,
    cores: int,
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
        warn(f"Warning: {fault}")
    first = evolve(_contestant(registry, installed, a), cores=cores)
    second = evolve(_contestant(registry, installed, b), build=() if build is None else _command(build))
    if sprt and not sprt[0] < sprt[1]:
        raise HostError("--sprt takes the lower lead first, and the two must differ")
    test = sprt and Sprt(*sprt, games_per_opening(installed, values, first, second))
    games = games or (MOST_SPRT_GAMES if test else USUAL_GAMES)
    book = _read_openings(openings) if openings else []
    plies = (0 if book else 2) if opening_plies is None else opening_plies
    pairings = list(
        schedule(
            installed, values, first, second, games=games, seed=seed, book=book, plies=plies, clock=clock
        )
    )
    runner = open_runner(registry.files, jobs or max(1, (os.cpu_count() or 1) // cores), scheduler, warn)

    played: list[PlayedGame] = []
    test_ended = False
    try:
        with closing(runner), tqdm(total=games, unit="game", leave=False, disable=None) as bar:
            for result in runner.run(partial(play_pairing, pairing) for pairing in pairings):
                played.append(result)
                if save:
                    name = f"{installed.game.id}-{seed}-{result.pairing.number:04}"
                    _save(save, name, record_to_json(result.record, indent=2) + "\n")
                standing = f"{sum(done.points for done in played):g}/{len(played)}"
                if test:
                    test.add(result.pairing.number, result.points, (result.pairing.seats, result.identity))
                    state = test.figures()
                    standing += f", LLR {state['llr']:+.2f}"
                    test_ended = bool(state["accepted"] or state["exhausted"])
                bar.set_postfix_str(standing, refresh=False)
                bar.update()
                if test_ended:
                    break
    finally:
        if played or isinstance(sys.exception(), KeyboardInterrupt):
            names = {
                "game": installed.game.id,
                "a": str(first),
                "b": str(second),
                "clock": clock and str(clock),
                "interrupted": len(played) < games and not test_ended,
            }
            figures = names | standings(played) | ({"sprt": test.figures()} if test else {})
            click.echo(json.dumps(figures) if as_json else "\n".join(map(printable, report(figures))))


def _save(folder: Path, name: str, text: str) -> None:
    """Another tournament's game of the same name is kept, and this one gets a number after its name."""
    path, numbers = folder / f"{name}.json", count(2)
    with reported_under(path):
        while path.is_file() and path.read_text("utf-8", "replace") != text:
            path = folder / f"{name}-{next(numbers)}.json"
    write_text(path, text)


def _contestant(registry: Registry, installed: InstalledGame, text: str) -> Contestant:
    name, colon, seconds = text.partition(":")
    id = registry.opponent_named(installed, name)
    try:
        if colon and not 0 <= float(seconds) <= 3600:
            raise ValueError
    except ValueError:
        raise HostError(f"in {text}, the seconds must be a number from 0 to 3600") from None
    return Contestant(id, float(seconds) if colon else None)


def _command(text: str) -> tuple[str, ...]:
    try:
        words = [text] if os.path.isfile(text) else shlex.split(text)
    except ValueError as error:
        raise HostError(f"--build: {str(error).lower()}") from None
    if not words:
        raise HostError("--build needs a command, such as the path of another checkout's .venv/bin/minigames")
    return tuple(words)


def _read_openings(path: Path) -> list[tuple[str, ...]]:
    book = []
    for number, line in enumerate(read_text(path, 16, warn).splitlines(), 1):
        if line.strip():
            with reported_under(f"{path}: line {number}"):
                book.append(structure(parse_json(line), Opening).moves)
    if not book:
        raise HostError(f"{path}: it holds no openings")
    return book
