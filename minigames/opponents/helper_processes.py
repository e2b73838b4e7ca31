"""Copies of a running search on other cores, and the table that they share with it.

Python's threads take turns, so each helper is a forked process. It inherits the search as it stands.
"""

import mmap
import os
import signal
import threading
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NoReturn

CAN_FORK = hasattr(os, "fork")
SLOTS = 1 << 19


class SharedTable:
    """A transposition table that several processes read and write without a lock. Keys and entries are 64-bit."""

    def __init__(self) -> None:
        self._words = memoryview(mmap.mmap(-1, 16 * SLOTS)).cast("q")

    def probe(self, key: int) -> int:
        """The entry that was last stored for `key`, or 0."""
        slot = _slot(key)
        entry = self._words[slot + 1]
        return entry if self._words[slot] ^ entry == key else 0

    def store(self, key: int, entry: int) -> None:
        """The key is stored XORed with the entry, so a slot that two processes wrote at once matches no key."""
        slot = _slot(key)
        self._words[slot], self._words[slot + 1] = key ^ entry, entry


def _slot(key: int) -> int:
    return 2 * (key % (SLOTS - 1))  # a prime, since a key need not look random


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
