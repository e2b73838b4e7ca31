"""Keeps a process running for each piece of work that must go on with nobody connected.

Each has its own, like a session, so that a plugin that hangs stops one tournament or one game.
"""

import asyncio
import os
import time
from collections.abc import Collection

from ..config.paths import log_path
from ..errors import HostError
from . import server_log
from .services import Services
from .wire import Job, SessionStart

FIRST_RETRY, LONGEST_RETRY = 0.5, 60.0
"""The seconds before a job that has failed is started again. They double while it keeps failing at once."""
MOST_GAME_JOBS = 8
"""Many deadlines may fall at once. The rest wait for their turn."""


class Jobs:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._running: dict[Job, asyncio.Event] = {}
        self._retries: dict[Job, tuple[float, float]] = {}
        """For each job that has failed, the last delay and the time of the next attempt."""

    def keep_up(self, due: Collection[Job]) -> None:
        """Start those that are due and not running, and stop the others."""
        for job in self._running.keys() - set(due):
            self._running[job].set()
        self._retries = {job: retry for job, retry in self._retries.items() if job in due}
        for job in due:
            is_crowded = (
                job.kind == "game" and sum(one.kind == "game" for one in self._running) >= MOST_GAME_JOBS
            )
            if not (
                job in self._running or is_crowded or time.monotonic() < self._retries.get(job, (0, 0))[1]
            ):
                self._running[job] = asyncio.Event()
                self._services.spawn(self._run(job, self._running[job]))

    async def _run(self, job: Job, ending: asyncio.Event) -> None:
        began = time.monotonic()
        status, start = None, SessionStart(next(self._services.job_ids), job=job)
        try:
            with open(os.devnull, "r+b") as nothing:
                status = await self._services.run_process(start, [nothing.fileno()] * 3, ending, ending.set)
        except (HostError, OSError) as error:
            server_log.error("The process for %s %d could not be started: %s", *job, error)
        finally:
            del self._running[job]
        if status != 0 and not ending.is_set():
            last = self._retries.get(job, (0, 0))[0] if time.monotonic() < began + LONGEST_RETRY else 0
            delay = min(LONGEST_RETRY, 2 * last or FIRST_RETRY)
            self._retries[job] = delay, time.monotonic() + delay
            server_log.warning(
                "The process for %s %d stopped, and will be started again. See %s", *job, log_path()
            )
