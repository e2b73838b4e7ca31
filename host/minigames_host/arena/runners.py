"""Where games are played: on this machine's cores, or on a Dask cluster."""

import threading
import time
import uuid
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import suppress
from itertools import islice
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING, Any, TypeVar

from ..errors import HostError
from .game_process import GameProcess, Job, run_in_shared_process

if TYPE_CHECKING:
    from distributed import Client

R = TypeVar("R")

CONNECT_TIMEOUT = 10
WORKER_TIMEOUT = 60
"""The seconds for which a cluster may be without workers. One that scales on demand needs time to start them."""
POLL_INTERVAL = 0.1


class Runner(ABC):
    """It stops its work when it is closed."""

    cores: int
    """How many jobs it runs at once."""

    def run(self, jobs: Iterable[Job[R]]) -> Iterator[R]:
        """Yield the results as they come. A job is taken only when a core is free, so results can decide the next."""
        waiting, running = iter(jobs), 0
        while True:
            for job in islice(waiting, max(0, self.cores - running)):
                self._submit(job)
                running += 1
            if not running:
                return
            yield self._next_result()
            running -= 1

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def _submit(self, job: Job[Any]) -> None: ...

    @abstractmethod
    def _next_result(self) -> Any: ...


class LocalRunner(Runner):
    def __init__(self, files: Sequence[Path], cores: int) -> None:
        self.cores, self._files = cores, files
        self._processes: list[GameProcess] = []
        self._idle: list[GameProcess] = []
        self._ended: SimpleQueue[tuple[GameProcess, Future[Any]]] = SimpleQueue()

    def close(self) -> None:
        for process in self._processes:
            process.close()

    def _submit(self, job: Job[Any]) -> None:
        if not self._idle:
            self._processes.append(GameProcess(self._files))
            self._idle.append(self._processes[-1])
        threading.Thread(target=self._wait_for, args=(job, self._idle.pop()), daemon=True).start()

    def _wait_for(self, job: Job[Any], process: GameProcess) -> None:
        future: Future[Any] = Future()
        try:
            future.set_result(process.run(job))
        except Exception as error:
            future.set_exception(error)
        self._ended.put((process, future))

    def _next_result(self) -> Any:
        process, future = self._ended.get()
        self._idle.append(process)
        return future.result()


def connect(scheduler: str) -> "Client":
    try:
        from distributed import Client
    except ImportError:
        raise HostError(
            '--scheduler needs the cluster extra: pip install ".[cluster]" in the checkout'
        ) from None
    try:
        return Client(scheduler, timeout=CONNECT_TIMEOUT)
    except (OSError, ValueError) as error:
        raise HostError(f"cannot reach a Dask scheduler at {scheduler}: {error}") from None


class ClusterRunner(Runner):
    def __init__(self, files: Sequence[Path], scheduler: str, notify: Callable[[str], object]) -> None:
        self._files, self._scheduler, self._notify = files, scheduler, notify
        self._client, self._run_id = connect(scheduler), uuid.uuid4().hex
        self._running: set[Any] = set()
        self._ended: SimpleQueue[Any] = SimpleQueue()
        self._without_workers_since: float | None = None
        self._counted_at = 0.0
        self._count_cores()

    def close(self) -> None:
        self._client.close()

    def _submit(self, job: Job[Any]) -> None:
        future = self._client.submit(run_in_shared_process, job, self._files, self._run_id, pure=False)
        self._running.add(future)  # Dask cancels a future that nothing refers to
        future.add_done_callback(self._ended.put)

    def _next_result(self) -> Any:
        while True:
            if time.monotonic() - self._counted_at >= POLL_INTERVAL:
                self._count_cores()
            with suppress(Empty):
                future = self._ended.get(timeout=POLL_INTERVAL)
                break
        self._running.discard(future)
        try:
            return future.result()
        except HostError:
            raise
        except Exception as error:
            raise HostError(f"the cluster failed: {error}") from None

    def _count_cores(self) -> None:
        """Workers may come and go. Without any, one job is still submitted, so that a cluster can scale up for it."""
        try:
            threads = sum(self._client.nthreads().values())
        except Exception as error:
            raise HostError(f"the cluster failed: {error}") from None
        self.cores, self._counted_at = max(1, threads), time.monotonic()
        if threads:
            self._without_workers_since = None
        elif self._without_workers_since is None:
            self._without_workers_since = self._counted_at
            self._notify(
                f"The cluster at {self._scheduler} has no workers. Waiting up to {WORKER_TIMEOUT} s for one."
            )
        elif self._counted_at - self._without_workers_since > WORKER_TIMEOUT:
            raise HostError(f"no worker joined the cluster; start one with: dask worker {self._scheduler}")


def open_runner(
    files: Sequence[Path], cores: int, scheduler: str | None, notify: Callable[[str], object]
) -> Runner:
    """`files` are the plugins to load besides the installed ones."""
    return ClusterRunner(files, scheduler, notify) if scheduler else LocalRunner(files, cores)
