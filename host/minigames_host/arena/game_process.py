"""A process that plays games, one after another.

It has a session of its own, so a signal to the command's process group does not reach it. It ends when its input is
closed, as it is when the command ends or is killed.
"""

import os
import pickle
import subprocess
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import BinaryIO, TypeVar

from ..errors import HostError
from ..plugins.registry import Registry
from ..worker.client import Worker
from ..worker.processes import child_registry, kill_group, private_pipes, start_python
from ..worker.searches import Cancelled

R = TypeVar("R")
Job = Callable[[Registry, Worker], R]
"""Plays a game. It and its result are pickled."""

EXIT_TIMEOUT = 3.0
IDLE_TIMEOUT = 5.0


class GameProcess:
    def __init__(self, files: Sequence[Path]) -> None:
        """It uses this machine's plugins and settings, and `files` as further plugins."""
        try:
            self._process = start_python("-m", __name__, *files)
        except OSError as error:
            raise HostError(f"cannot start a process for the games: {error.strerror}") from None

    def run(self, job: Job[R]) -> R:
        """Raises HostError if the game cannot be played, or the process dies."""
        process = self._process
        assert process.stdin and process.stdout
        try:
            # It is pickled twice, so that the listening thread imports nothing while the plugins are loading.
            process.stdin.write(pickle.dumps(pickle.dumps(job)))
            process.stdin.flush()
            reply: R | HostError = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            status = process.wait()
            cause = f"was killed by signal {-status}" if status < 0 else f"ended with status {status}"
            reply = HostError(f"a process that was playing the games {cause}")
        if isinstance(reply, HostError):
            raise reply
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


_idle: dict[GameProcess, tuple[str, threading.Timer]] = {}
"""On a Dask worker, the processes that wait for a job, each with its run's id and the timer that will end it."""
_idle_lock = threading.Lock()


def run_in_shared_process(job: Job[R], files: Sequence[Path], run_id: str) -> R:
    """For a Dask worker, whose tasks are threads: the guard around a plugin redirects a whole process's output.

    A process takes longer to start than many games take to play, so it is kept for the same run's next job.
    """
    with _idle_lock:
        process = next((process for process, (owner, _) in _idle.items() if owner == run_id), None)
        if process:
            _idle.pop(process)[1].cancel()
    process = process or GameProcess(files)
    try:
        result = process.run(job)
    except BaseException:
        process.close()
        raise
    timer = threading.Timer(IDLE_TIMEOUT, _close_if_idle, [process])
    timer.daemon = True
    with _idle_lock:
        _idle[process] = run_id, timer
    timer.start()
    return result


def _close_if_idle(process: GameProcess) -> None:
    with _idle_lock:
        is_idle = _idle.pop(process, None)
    if is_idle:
        process.close()


def _listen(stream: BinaryIO, jobs: SimpleQueue[bytes], workers: Sequence[Worker]) -> None:
    try:
        while True:
            jobs.put(pickle.load(stream))
    finally:
        for worker in workers:
            worker.close()
        kill_group(os.getpid())


def _main() -> None:
    stream, replies = private_pipes()
    jobs: SimpleQueue[bytes] = SimpleQueue()
    workers: list[Worker] = []
    threading.Thread(target=_listen, args=(stream, jobs, workers), daemon=True).start()
    registry = child_registry()
    workers.append(Worker(registry))
    while True:
        try:
            reply = pickle.loads(jobs.get())(registry, workers[0])
        except HostError as error:
            reply = HostError(str(error))
        except Cancelled:  # the listener has closed the worker, and is ending this process
            continue
        with suppress(OSError):
            replies.write(pickle.dumps(reply))
            replies.flush()


if __name__ == "__main__":
    _main()
