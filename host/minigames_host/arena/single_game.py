"""Playing one game of a tournament in a process of its own.

A Dask worker runs its tasks in threads. The guard around a plugin redirects the output of the whole process, so it
cannot be used from several threads, nor in a process that belongs to another program.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from ..config.settings import load_settings
from ..errors import HostError
from ..plugins.registry import Registry
from ..worker.client import Worker
from .games import PlayedGame, play_pairing
from .pairings import Pairing


def play_in_new_process(pairing: Pairing, files: Sequence[Path]) -> PlayedGame:
    """This uses that machine's plugins and settings. A cluster outlives the tournament, so nothing is kept."""
    done = subprocess.run(
        [sys.executable, "-P", "-m", __name__],
        input=pickle.dumps((pairing, files)),
        capture_output=True,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
        check=False,
    )
    if done.returncode:
        last_words = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise HostError(last_words or f"game {pairing.number} ended with status {done.returncode}")
    played: PlayedGame = pickle.loads(done.stdout)
    return played


def _main() -> None:
    with os.fdopen(os.dup(1), "wb") as reply:
        os.dup2(2, 1)  # whatever a plugin writes to the descriptor must not reach the reply
        pairing, files = pickle.load(sys.stdin.buffer)
        try:
            registry = Registry(load_settings(), files)
            with Worker(registry) as worker:
                pickle.dump(play_pairing(pairing, registry, worker), reply)
        except HostError as error:
            sys.exit(str(error))


if __name__ == "__main__":
    _main()
