"""The checks of a plugin that need the host: its challenges, and the order of its moves in other processes."""

import json
import os
import shlex
import subprocess
import sys
from collections.abc import Mapping
from typing import Any

from minigames import Chance, Profile

from ..errors import HostError
from ..play.match import Match
from ..plugins.registry import InstalledGame, Registry
from ..progress.campaigns import level_match
from ..progress.challenges import playable_challenges
from ..progress.starts import solutions_of, start_of

HASH_SEEDS = ("1", "2", "3")
COMPARED_PLIES = (0, 1, 2, 3, 5, 8, 13, 21, 34)
CHECKED_PUZZLES = 50
VETERAN = 1_000_000
"""Enough prestige and wins to be offered every challenge."""


def query_command(registry: Registry) -> str:
    """How to run `query` with the same plugins."""
    files = (word for file in registry.files for word in ("--plugin", str(file)))
    return shlex.join(["minigames", *files, "query"])


def check_challenges(registry: Registry, installed: InstalledGame) -> None:
    """Every challenge must start, and have legal solutions. Of a large pack of puzzles, a sample is tried."""
    for profile in (Profile(), Profile(prestige=VETERAN, wins={installed.game.progress_key: VETERAN})):
        registry.factors(installed.game, profile)
        playable_challenges(registry, installed, profile)
    game, profile = installed.game, Profile()
    for challenge in registry.series(game, profile, "campaign"):
        level_match(registry, installed, challenge)
    for rival in registry.series(game, profile, "rivals"):
        if rival.moves:
            start_of(installed, rival)
    puzzles = registry.series(game, profile, "puzzles")
    for challenge in [
        *registry.series(game, profile, "lessons"),
        *puzzles[:: 1 + len(puzzles) // CHECKED_PUZZLES],
    ]:
        solutions_of(start_of(installed, challenge), challenge)


def check_move_order(
    registry: Registry, installed: InstalledGame, options: Mapping[str, Any], seed: int
) -> None:
    """The order of a set of strings differs between processes, so ask other processes for the moves."""
    match, chance = Match.new(installed, options, seed), Chance(seed)
    while not match.outcome and len(match.moves) < COMPARED_PLIES[-1]:
        match.play(chance.choice(match.position.legal))
    plies = [ply for ply in COMPARED_PLIES if ply <= len(match.moves)]
    request = {"game": installed.game.id, "options": match.header.options, "seed": seed}
    lines = [json.dumps(request | {"moves": match.moves[:ply]}) for ply in plies]
    command = [
        sys.executable,
        "-P",
        "-m",
        "minigames_host",
        "query",
        *(f"--plugin={file}" for file in registry.files),
    ]
    for hash_seed in HASH_SEEDS:
        environment = os.environ | {
            "PYTHONHASHSEED": hash_seed,
            "PYTHONPATH": os.pathsep.join(filter(None, sys.path)),
        }
        done = subprocess.run(
            command, input="\n".join(lines), env=environment, capture_output=True, text=True, check=False
        )
        if done.returncode:
            raise HostError(
                f"the game could not be asked for its moves in another process: {done.stderr.strip()[-300:]}"
            )
        for ply, line, reply in zip(plies, lines, done.stdout.splitlines(), strict=False):
            if json.loads(reply).get("legal") != list(match.positions[ply].legal):
                raise HostError(
                    "move order: moves() must not depend on the hash seed, as the order of a set does. "
                    f"To reproduce, give `{query_command(registry)}` this line "
                    f"under different values of PYTHONHASHSEED: {line}"
                )
