"""Add puzzles to a pack for a game with levels of its own, in the way that `minigames train` finds them for others.

PLAYERS are the levels or ratings whose games are searched. Each puzzle is written as it is found, so the command can be
stopped at any time and run again. With no PLAYERS, the pack's themes, explanations and grades are worked out afresh.
"""

import json
import time
import zlib
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import count, islice
from pathlib import Path

import click

from minigames import Chance
from minigames_host.authoring.training.puzzles import LAST_PLY, QUICK, Maker
from minigames_host.authoring.training.selfplay import after

from .selfplay import new_game, play_out, registry

BATCH = 16
ONE_MOVE_SHARE = 0.1


def puzzles_of_game(game, options, players, referee, terms, first_ply, files, seed):
    match, chance = new_game(game, options, seed, files), Chance(seed, 1)
    names = [chance.choice(players)] * len(match.rules.seats)
    play_out(match, names, files, first_ply)
    opponents = [registry(files).opponent(match.installed, name)[0] for name in names]
    installed = match.installed
    judge = registry(files).opponent(installed, referee)[0] if referee else None
    return list(Maker(installed.scale, installed.coach, judge, **terms).puzzles(match, opponents))


def new_puzzles(search, pack, pool, until):
    """Yields the puzzles that are fit to join `pack`, as it adds them. Their seeds follow from what it held."""
    seeds = count(zlib.crc32("".join(puzzle["id"] for puzzle in pack).encode()))
    seen = {key for puzzle in pack for key in (puzzle["id"], frozenset(puzzle["moves"]))}
    while time.monotonic() < until:
        for puzzles in pool.map(search, islice(seeds, BATCH)):
            for puzzle in puzzles:
                keys = {puzzle["id"], frozenset(puzzle["moves"])}
                is_surplus = is_one_move(puzzle) and sum(map(is_one_move, pack)) >= ONE_MOVE_SHARE * len(pack)
                if seen.isdisjoint(keys) and not is_surplus:
                    seen |= keys
                    pack.append(puzzle)
                    yield puzzle


def is_one_move(puzzle):
    return len(puzzle["solutions"][0]) <= 2


def described_afresh(start, puzzle, terms):
    maker = Maker(start.installed.scale, start.installed.coach, **terms)
    return maker.described(after(start, puzzle["moves"]), [tuple(line) for line in puzzle["solutions"]])


def has_second_solution(start, puzzle, effort, terms):
    """Whether a search of this effort proves that another first move wins, and if the task is to be quick, as soon."""
    maker, line = Maker(start.installed.scale, start.installed.coach, **terms), puzzle["solutions"][0]
    return any(
        other.move != line[0] and other.score == 1 and not (maker.quickest and len(other.line) > len(line))
        for other in maker.lines(after(start, puzzle["moves"]), effort, 2)
    )


def as_line(puzzle):
    return json.dumps(puzzle, separators=(",", ":")) + "\n"


@click.command(help=__doc__)
@click.argument("game")
@click.argument("path", metavar="PACK", type=click.Path(dir_okay=False, path_type=Path))
@click.argument("players", nargs=-1)
@click.option("--puzzles", default=1000, show_default=True, help="Stop once the pack has this many.")
@click.option("--minutes", default=float("inf"), help="Stop after about this long.")
@click.option("--referee", help="Another opponent, such as an outside engine, for the deep searches.")
@click.option("--proved", is_flag=True, help="Keep only solutions that the search proves to win.")
@click.option(
    "--quickest", is_flag=True, help="Set the task of being quick, and allow moves that win more slowly."
)
@click.option("--win-share", default=1.0, show_default=True, help="The share of forced wins to try.")
@click.option(
    "--glance",
    default=QUICK,
    show_default=True,
    help="The first search of each position, as a share of a review's.",
)
@click.option(
    "--recheck", type=float, metavar="EFFORT", help="First drop puzzles that have a second solution."
)
@click.option("--first-ply", default=8, show_default=True, help="Where in each game to start looking.")
@click.option("--last-ply", default=LAST_PLY, show_default=True, help="Where to leave each game.")
@click.option("--jobs", default=1, show_default=True)
@click.option("--plugin", "files", multiple=True, type=click.Path(exists=True, path_type=Path))
def main(game, path, players, puzzles, minutes, referee, recheck, first_ply, jobs, files, **terms):
    options = dict(registry(files).game(game).preset_options())
    pack = [json.loads(line) for line in path.read_text("utf-8").splitlines()] if path.exists() else []
    start = new_game(game, options, 0, files)
    if recheck:
        pack = [puzzle for puzzle in pack if not has_second_solution(start, puzzle, recheck, terms)]
        path.write_text("".join(map(as_line, pack)), "utf-8")
    if not players:
        path.write_text("".join(as_line(described_afresh(start, puzzle, terms)) for puzzle in pack), "utf-8")
        return
    search = partial(puzzles_of_game, game, options, players, referee, terms, first_ply, files)
    with ProcessPoolExecutor(jobs) as pool, path.open("a", encoding="utf-8") as file:
        found = new_puzzles(search, pack, pool, time.monotonic() + 60 * minutes)
        for puzzle in islice(found, max(0, puzzles - len(pack))):
            print(as_line(puzzle), end="", file=file, flush=True)
        pool.shutdown(cancel_futures=True)
    click.echo(f"{path} has {len(pack)} puzzles.")


if __name__ == "__main__":
    main()
