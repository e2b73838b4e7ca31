"""Measure a game's ladder: `python -m tests.benchmarks.ladder GAME [LEVEL]...`.

Each level plays the one below, and Novice plays the scripted beginner. With `--lines`, one winning
line is replayed against each level under 20 other seeds instead.
"""

import json
import subprocess
import sys
from pathlib import Path

import click

from minigames_host.config.settings import Settings
from minigames_host.play.match import Match
from minigames_host.play.requests import search_request
from minigames_host.plugins.registry import Registry
from minigames_host.worker.client import Worker

LEVELS = ("novice", "apprentice", "journeyman", "master", "grandmaster")
SEEDS = 20
SEARCHES = 10


def arena(game, a, b, *arguments):
    beginner = Path(__file__).with_name("beginner.py")
    command = [sys.executable, "-m", "minigames_host", "--plugin", beginner, "arena", game, a, b, "--json"]
    return json.loads(
        subprocess.run([*command, *map(str, arguments)], stdout=subprocess.PIPE, check=True).stdout
    )


def replayed_wins(game, level, seconds):
    """How often a line that beat `level` wins again; None if no such line is found."""
    registry = Registry(Settings())
    with Worker(registry) as worker:

        def play(seed, seat, choose):
            match, own = Match.new(registry.game(game), {}, seed), []
            while not match.outcome:
                if match.turn != seat:
                    match.play(think(match, level, seconds if level == "grandmaster" else None))
                elif (move := choose(match, len(own))) in match.position.legal:
                    own.append(move)
                    match.play(move)
                else:
                    return None
            return own if match.outcome.payoffs[seat] == 1 else None

        def think(match, opponent, limit):
            return worker.think(search_request(match, registry, opponent, seconds=limit)).decision.move

        for seed in range(SEARCHES):
            if line := play(seed, seed % 2, lambda match, _: think(match, "grandmaster", seconds)):
                script = dict(enumerate(line))
                others = range(SEARCHES, SEARCHES + SEEDS)
                return sum(
                    bool(play(other, seed % 2, lambda _, n, script=script: script.get(n))) for other in others
                )
    return None


@click.command(help=__doc__)
@click.argument("game")
@click.argument("levels", nargs=-1, type=click.Choice(LEVELS))
@click.option("--games", type=int, help="By default 100, and 40 for Grandmaster.")
@click.option("--seconds", default=2.0, help="Grandmaster's time for a move.")
@click.option("--seed", default=0)
@click.option("--jobs", default=1)
@click.option("--preset", help="By default, the options' defaults.")
@click.option("--lines", is_flag=True)
def main(game, levels, games, seconds, seed, jobs, preset, lines):
    for level in levels or LEVELS[lines:]:
        if lines:
            wins = replayed_wins(game, level, seconds)
            print(
                f"{level}:",
                "no winning line found" if wins is None else f"a winning line won {wins} of {SEEDS}",
            )
            continue
        top = level == "grandmaster"
        a, b = ("beginner", level) if level == "novice" else (level, LEVELS[LEVELS.index(level) - 1])
        count = games or (40 if top else 100)
        flags = ["--games", count, "--seed", seed, "--jobs", jobs, *(["--preset", preset] if preset else [])]
        result = arena(game, f"{a}:{seconds}" if top else a, b, *flags)
        timing = result["seconds"]["b" if level == "novice" else "a"]
        print(
            "{a} against {b}: {score:.1%} (+{wins} ={draws} -{losses});".format_map(result),
            f"{level} took {timing['median']} s at the median, {timing['max']} s at most;",
            f"{len(result['faults'])} faults",
            flush=True,
        )


if __name__ == "__main__":
    main()
