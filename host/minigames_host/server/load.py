"""How much of the machine the players' sessions are using."""

import os
import time
from collections import deque

WINDOW_SECONDS = 10


class Load:
    """Each session reports the processor time that it has used. Searches do not count, since they give way."""

    def __init__(self) -> None:
        self._cores = (
            len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        )
        self._reports: deque[tuple[float, float]] = deque()

    def add(self, seconds: float) -> None:
        self._forget_old()
        self._reports.append((time.monotonic(), seconds))

    @property
    def percent(self) -> float:
        self._forget_old()
        return 100 * sum(seconds for _, seconds in self._reports) / (WINDOW_SECONDS * self._cores)

    def _forget_old(self) -> None:
        while self._reports and self._reports[0][0] < time.monotonic() - WINDOW_SECONDS:
            self._reports.popleft()
