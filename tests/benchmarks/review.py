"""Time `minigames review` on 60 plies of each game: `python -m tests.benchmarks.review`."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from minigames import Chance
from minigames_host.config.settings import Settings
from minigames_host.play.match import Match
from minigames_host.plugins.registry import Registry
from minigames_host.storage.records import record_to_json

PLIES = 60


def random_game(entry):
    """Random play leaves the coach few instant answers, so this is near the slowest case."""
    for seed in range(1000):
        match, chance = Match.new(entry, {}, seed), Chance(seed)
        while len(match.moves) < PLIES and not match.outcome:
            match.play(chance.choice(match.position.legal))
        if len(match.moves) == PLIES:
            return match
    raise RuntimeError("no random game lasted that long")


if __name__ == "__main__":
    for id, entry in Registry(Settings()).games.items():
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "game.json")
            file.write_text(record_to_json(random_game(entry).record))
            began = time.perf_counter()
            subprocess.run(
                [sys.executable, "-m", "minigames_host", "review", file], check=True, capture_output=True
            )
            print(f"{id}: {time.perf_counter() - began:.1f} s for {PLIES} plies")
