"""Rough handling at length: `python -m tests.benchmarks.hardening [PART...] [--seed N]`. By default, every part."""

import subprocess
import tempfile
from pathlib import Path
from random import Random

import click

from tests.fuzzing.fuzzers import FUZZERS
from tests.fuzzing.harness import fuzz
from tests.fuzzing.web import rough_browser
from tests.host.server.support import Server
from tests.kills import KILLS, upgrade
from tests.monkey import kill_at_random, monkey
from tests.screens import LOCAL, REMOTE, filled_profile, shake_local, shake_remote
from tests.warm_start import WarmPopen, warm_process

EXAMPLES = Path(__file__).parents[2] / "examples"
GAMES = ("gomoku", "chess", "morris", "dual-clash", "connect-four", "minesweeper", "snake")
SERVER = ("--open", "--max-load=100")


def boards(seed, scale):
    modules = [
        "connect-four/connect_four.py",
        "minesweeper/minesweeper.py",
        "snake/snake.py",
        "garden/garden.py",
    ]
    plugins, events = [f"--plugin={EXAMPLES / module}" for module in modules], scale(1000)
    for number, game in enumerate(GAMES):
        with tempfile.TemporaryDirectory() as home:
            monkey([*plugins, "--debug", "play", game], home, seed + number, events)
            monkey([*plugins, "play", game, "--hot-seat"], home, ~(seed + number), events, {"NO_COLOR": "1"})
            log = Path(home, "minigames.log")
            assert not log.exists(), log.read_text()
        yield f"{game}: {2 * events} random events, and no crash, hang, fault or broken frame"


def screens(seed, scale):
    with filled_profile() as profile:
        for number, name in enumerate(LOCAL):
            shake_local(
                profile, name, seed + number, events := scale(100 if name in ("trick", "deal") else 300)
            )
            yield f"{name}: {events} random events, in bursts that began on that screen"


def lobby(seed, scale):
    for number, name in enumerate(REMOTE):
        with tempfile.TemporaryDirectory() as home, Server(home, *SERVER) as server:
            shake_remote(server, name, seed + number, events := scale(150))
        yield f"{name}: {events} random events over SSH, in bursts that began on that screen"


def kills(seed, scale):
    moves, count = 0, scale(100)
    for kill in range(count):
        with tempfile.TemporaryDirectory() as home:
            shown, stored = kill_at_random(home, seed + kill)
        assert stored[: len(shown)] == shown, (seed + kill, shown, stored)
        moves += len(shown)
    yield f"{count} kills: every store opened, with all {moves} moves that had been shown"


def steps(seed, scale):
    random = Random(seed)
    for name, work in KILLS.items():
        count = work(random, lambda steps: random.sample(range(steps), min(steps, scale(40))))
        yield f"{name}: {count} kills, and nothing lost"
    for release in ("0.1", "0.2"):
        yield f"the upgrade from {release}: a kill at each of its {upgrade(release, range)} steps, and nothing lost"


def parsers(seed, scale):
    for name, fuzzer in FUZZERS.items():
        tally = fuzz(fuzzer, range(seed, seed + scale(1000)))
        yield f"{name}: {tally.accepted} accepted, {tally.refused} refused, the slowest in {tally.slowest:.2f} s"


def web(seed, scale):
    with tempfile.TemporaryDirectory() as home, Server(home, *SERVER, "--public-pages", web=True) as server:
        statuses = rough_browser(server, range(seed, seed + scale(4000)))
    yield f"the web door: {statuses.total()} requests, by status (0 is no reply): {dict(sorted(statuses.items()))}"


PARTS = {part.__name__: part for part in (boards, screens, lobby, kills, steps, parsers, web)}


@click.command(help=__doc__)
@click.argument("parts", type=click.Choice(list(PARTS)), nargs=-1)
@click.option("--seed", default=0)
@click.option("--scale", default=1.0, help="Multiplies the numbers of events, kills and cases.")
def main(parts, seed, scale):
    with tempfile.TemporaryDirectory() as folder, warm_process(Path(folder)) as WarmPopen.address:
        cold = subprocess.Popen
        for name in parts or PARTS:
            subprocess.Popen = cold if name == "kills" else WarmPopen  # some of those fall during the start
            for line in PARTS[name](seed, lambda count: max(1, round(count * scale))):
                print(line, flush=True)


if __name__ == "__main__":
    main()
