"""A process that plays a tournament's games, one after another.

It has a session of its own, so a signal to the tournament's process group does not reach it. It ends when its input is
closed, as it is when the tournament ends or is killed.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path
from queue import SimpleQueue
from typing import BinaryIO

from ..config.settings import load_settings
from ..errors import HostError
from ..plugins.registry import Registry
from ..worker.client import Worker
from ..worker.searches import Cancelled
from .games import PlayedGame, play_pairing
from .pairings import Pairing

EXIT_TIMEOUT = 3.0


class GameProcess:
    def __init__(self, files: Sequence[Path]) -> None:
        """It uses this machine's plugins and settings, and `files` as further plugins."""
        try:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__, *files],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env={**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
                start_new_session=True,
            )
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
        _kill_group(process.pid)
        process.wait()
        process.stdout.close()


def play_in_new_process(pairing: Pairing, files: Sequence[Path]) -> PlayedGame:
    """For a Dask worker, whose tasks are threads: the guard around a plugin redirects a whole process's output."""
    with closing(GameProcess(files)) as process:
        return process.play(pairing)


def _kill_group(leader: int) -> None:
    with suppress(OSError):
        if sys.platform == "win32":
            os.kill(leader, signal.SIGTERM)
        else:
            os.killpg(leader, signal.SIGKILL)


def _listen(stream: BinaryIO, pairings: SimpleQueue[Pairing], workers: Sequence[Worker]) -> None:
    try:
        while True:
            pairings.put(pickle.load(stream))
    finally:
        for worker in workers:
            worker.close()
        _kill_group(os.getpid())


def _main() -> None:
    # The pipes get new descriptors, so that nothing a plugin reads or prints can touch them.
    stream, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    pairings: SimpleQueue[Pairing] = SimpleQueue()
    workers: list[Worker] = []
    threading.Thread(target=_listen, args=(stream, pairings, workers), daemon=True).start()
    registry = Registry(load_settings(), [Path(name) for name in sys.argv[1:]])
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
