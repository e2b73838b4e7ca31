"""The search processes, and the bounded queue in front of them."""

import asyncio
import json
import logging
import sys
from asyncio.subprocess import DEVNULL, PIPE, Process
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from typing import Any

log = logging.getLogger(__name__)

START_SECONDS = 60
MAX_WAIT_SECONDS = 60
GRACE_SECONDS = 3
"""How far past its time a search may run before its worker counts as hung."""
ATTEMPTS = 2


class Busy(Exception):
    """The request was not searched, and may be sent again."""


class WorkerFailed(Exception):
    pass


class Pool:
    """Unlike ProcessPoolExecutor's, a worker here can die or be killed without harm to the others."""

    def __init__(self, workers: int, queue: int) -> None:
        self._workers = workers
        self._capacity = workers + queue
        self._in_hand = 0
        self._idle: asyncio.Queue[Process] = asyncio.Queue()

    @property
    def busy(self) -> bool:
        return self._in_hand >= self._workers

    def require_room(self) -> None:
        if self._in_hand >= self._capacity:
            raise Busy("every worker is searching and the queue is full")

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        workers = await asyncio.gather(*(_start() for _ in range(self._workers)))
        keepers = [asyncio.create_task(self._keep(worker)) for worker in workers]
        try:
            yield
        finally:
            await asyncio.sleep(0)  # a task cancelled before its first step would not end its worker
            for keeper in keepers:
                keeper.cancel()
            await asyncio.wait(keepers)

    async def search(self, job: Mapping[str, Any], abandoned: Callable[[], Awaitable[bool]]) -> Any:
        """A worker's answer. A job that loses its worker goes to another, once."""
        self.require_room()
        self._in_hand += 1
        try:
            for _ in range(ATTEMPTS):
                worker = await self._take()
                if await abandoned():
                    self._idle.put_nowait(worker)
                    raise Busy("the client has gone")
                if (answer := await self._ask(worker, job)) is not None:
                    return answer
                # If other workers died at the same time, give the pool time to notice.
                await asyncio.sleep(0.2)
            raise WorkerFailed("the search failed twice")
        finally:
            self._in_hand -= 1

    async def _take(self) -> Process:
        try:
            async with asyncio.timeout(MAX_WAIT_SECONDS):
                while (worker := await self._idle.get()).returncode is not None:
                    pass
                return worker
        except TimeoutError:
            raise Busy(f"no worker came free in {MAX_WAIT_SECONDS} s") from None

    async def _ask(self, worker: Process, job: Mapping[str, Any]) -> Any:
        assert worker.stdin and worker.stdout
        line = b""
        try:
            async with asyncio.timeout(job["seconds"] + GRACE_SECONDS):
                worker.stdin.write(json.dumps(job).encode() + b"\n")
                line = await worker.stdout.readline()
        except TimeoutError:
            log.error("Worker %d overran its time", worker.pid)
        finally:
            if line.endswith(b"\n"):
                self._idle.put_nowait(worker)
            elif not worker.stdout.at_eof():  # signalling a dead one would lose its exit status
                _kill(worker)
        return json.loads(line) if line.endswith(b"\n") else None

    async def _keep(self, worker: Process) -> None:
        """Keep one worker running, and replace it whenever it ends."""
        try:
            while True:
                self._idle.put_nowait(worker)
                log.error("Worker %d ended with status %d", worker.pid, await worker.wait())
                worker = await _start_eventually()
        finally:
            _kill(worker)
            await worker.wait()


async def _start() -> Process:
    command = [sys.executable, "-P", "-m", "minigames_gomoku.protocols.httpd.worker"]
    try:
        # In a session of its own, Ctrl+C does not reach it.
        worker = await asyncio.create_subprocess_exec(
            *command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, start_new_session=True
        )
    except OSError as error:
        raise WorkerFailed(f"cannot start a worker: {error}") from None
    assert worker.stdout
    greeting = b""
    try:
        with suppress(TimeoutError):
            greeting = await asyncio.wait_for(worker.stdout.readline(), START_SECONDS)
    finally:
        if not greeting:
            _kill(worker)
            await worker.wait()
    if not greeting:
        raise WorkerFailed(f"a worker failed to start; to see why, run {' '.join(command)}")
    log.info("Worker %d started", worker.pid)
    return worker


async def _start_eventually() -> Process:
    while True:
        try:
            return await _start()
        except WorkerFailed as error:
            log.error("%s", error)
            await asyncio.sleep(1)


def _kill(worker: Process) -> None:
    with suppress(ProcessLookupError):
        worker.kill()
