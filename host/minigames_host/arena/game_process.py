"""A process that plays a tournament's games, one after another.

It has a session of its own, so a signal to the tournament's process group does not reach it. It ends when its input is
closed, as it is when the tournament ends or is killed.
"""

import os
import pickle
import subprocess
import threading
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path
from queue import SimpleQueue
from typing import BinaryIO

from ..errors import HostError
from ..worker.client import Worker
from ..worker.processes import child_registry, kill_group, private_pipes, start_python
from ..worker.searches import Cancelled
from .games import PlayedGame, play_pairing
from .pairings import Pairing

EXIT_TIMEOUT = 3.0


class GameProcess:
    def __init__(self, files: Sequence[Path]) -> None:
        """It uses this machine's plugins and settings, and `files` as further plugins."""
        try:
            self._process = start_python("-m", __name__, *files)
        except OSError as error:
            raise HostError(f"cannot start a process for the games: {error.strerror}") from None

    def play(self, pairing: Pairing) -> PlayedGame:
        """Raises HostError if the game cannot be played, or the process dies."""
        process = self._process
        assert process.stdin and process.stdout
        try:
            process.stdin.write(pickle.dumps(pairing))
            process.stdin.flush()
            reply: PlayedGame | str = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            status = process.wait()
            cause = f"was killed by signal {-status}" if status < 0 else f"ended with status {status}"
            reply = f"the process that was playing game {pairing.number} {cause}"
        if isinstance(reply, str):
            raise HostError(reply)
        return reply

    def close(self) -> None:
        process = self._process
        assert process.stdin and process.stdout
        with suppress(OSError):
            process.stdin.close()
        with suppress(subprocess.TimeoutExpired):
            process.wait(EXIT_TIMEOUT)
        kill_group(process.pid)
        process.wait()
        process.stdout.close()


def play_in_new_process(pairing: Pairing, files: Sequence[Path]) -> PlayedGame:
    """For a Dask worker, whose tasks are threads: the guard around a plugin redirects a whole process's output."""
    with closing(GameProcess(files)) as process:
        return process.play(pairing)


def _listen(stream: BinaryIO, pairings: SimpleQueue[Pairing], workers: Sequence[Worker]) -> None:
    try:
        while True:
            pairings.put(pickle.load(stream))
    finally:
        for worker in workers:
            worker.close()
        kill_group(os.getpid())


def _main() -> None:
    stream, replies = private_pipes()
    pairings: SimpleQueue[Pairing] = SimpleQueue()
    workers: list[Worker] = []
    threading.Thread(target=_listen, args=(stream, pairings, workers), daemon=True).start()
    registry = child_registry()
    workers.append(Worker(registry))
    while True:
        reply: PlayedGame | str
        try:
            reply = play_pairing(pairings.get(), registry, workers[0])
        except HostError as error:
            reply = str(error)
        except Cancelled:  # the listener has closed the worker, and is ending this process
            continue
        with suppress(OSError):
            replies.write(pickle.dumps(reply))
            replies.flush()


if __name__ == "__main__":
    _main()
