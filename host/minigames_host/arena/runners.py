"""Where a tournament is played. Each runner yields games as they end, and stops its work when it is closed."""

import multiprocessing
import signal
import time
from collections.abc import Callable, Generator, Sequence
from functools import cache, partial
from pathlib import Path

from ..config.settings import load_settings
from ..errors import HostError
from ..plugins.registry import Registry
from ..worker.client import Worker
from .games import PlayedGame, play_pairing
from .pairings import Pairing
from .single_game import play_in_new_process

CONNECT_TIMEOUT = 10
WORKER_TIMEOUT = 60
"""The seconds for which a cluster may be without workers. One that scales on demand needs time to start them."""
POLL_INTERVAL = 0.1


def locally(pairings: Sequence[Pairing], files: Sequence[Path], jobs: int) -> Generator[PlayedGame]:
    ignore_ctrl_c = (signal.SIGINT, signal.SIG_IGN)
    with multiprocessing.get_context("spawn").Pool(jobs, signal.signal, ignore_ctrl_c) as pool:
        yield from pool.imap_unordered(partial(_play_in_pool, files=tuple(files)), pairings)


def on_cluster(
    pairings: Sequence[Pairing], files: Sequence[Path], scheduler: str, notify: Callable[[str], object]
) -> Generator[PlayedGame]:
    try:
        from distributed import Client, as_completed
    except ImportError:
        raise HostError(
            '--scheduler needs the cluster extra: pip install ".[cluster]" in the checkout'
        ) from None
    try:
        client = Client(scheduler, timeout=CONNECT_TIMEOUT)
    except (OSError, ValueError) as error:
        raise HostError(f"cannot reach a Dask scheduler at {scheduler}: {error}") from None
    with client:
        futures = as_completed(client.map(play_in_new_process, pairings, files=files, pure=False))
        without_workers_since: float | None = None
        while not futures.is_empty():
            try:
                played = next(futures).result() if futures.has_ready() else None
                has_workers = bool(played or client.nthreads())
            except Exception as error:
                raise HostError(f"the cluster failed: {error}") from None
            if has_workers:
                without_workers_since = None
            elif without_workers_since is None:
                without_workers_since = time.monotonic()
                notify(
                    f"The cluster at {scheduler} has no workers. Waiting up to {WORKER_TIMEOUT} s for one."
                )
            elif time.monotonic() - without_workers_since > WORKER_TIMEOUT:
                raise HostError(f"no worker joined the cluster; start one with: dask worker {scheduler}")
            if played:
                yield played
            else:
                time.sleep(POLL_INTERVAL)


@cache
def _pool_registry_and_worker(files: tuple[Path, ...]) -> tuple[Registry, Worker]:
    """The registry and the worker of this pool process. The worker ends when the process does."""
    registry = Registry(load_settings(), files)
    return registry, Worker(registry)


def _play_in_pool(pairing: Pairing, files: tuple[Path, ...]) -> PlayedGame:
    return play_pairing(pairing, *_pool_registry_and_worker(files))
