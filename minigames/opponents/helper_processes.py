"""Copies of a running search on other cores.

Python's threads take turns, so each helper is a forked process. It inherits the search as it stands.
"""

import os
import signal
import threading
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NoReturn

CAN_FORK = hasattr(os, "fork")


@contextmanager
def helper_processes(jobs: Sequence[Callable[[], object]]) -> Iterator[None]:
    """Run each job in a fork of this process, until the block ends or this process does."""
    watched, held = os.pipe()
    helpers: list[int] = []
    try:
        for job in jobs:
            try:
                # The warning is about locks that other threads hold. A helper only computes, and takes none.
                with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
                    pid = os.fork()
            except OSError:  # the search can do without
                break
            if not pid:
                _run_helper(job, watched, held)
            helpers.append(pid)
        yield
    finally:
        for pid in helpers:
            os.kill(pid, signal.SIGKILL)
        os.close(watched)
        os.close(held)
        # A process takes some milliseconds to give its memory back, and the move must not wait for that.
        threading.Thread(target=lambda: [os.waitpid(pid, 0) for pid in helpers], daemon=True).start()


def _run_helper(job: Callable[[], object], watched: int, held: int) -> NoReturn:
    def end_with_parent() -> None:
        os.read(watched, 1)
        os._exit(0)

    try:
        os.close(held)
        threading.Thread(target=end_with_parent, daemon=True).start()
        job()
    finally:
        os._exit(0)
