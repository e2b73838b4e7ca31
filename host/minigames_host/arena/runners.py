"""Where a tournament is played. Each runner yields games as they end, and stops its work when it is closed."""

import multiprocessing
import signal
from collections.abc import Generator, Sequence
from functools import cache, partial
from pathlib import Path

from ..config.settings import load_settings
from ..errors import HostError
from ..plugins.registry import Registry
from ..worker.client import Worker
from .games import PlayedGame, play_pairing
from .pairings import Pairing

CONNECT_TIMEOUT = 10


def locally(pairings: Sequence[Pairing], files: Sequence[Path], jobs: int) -> Generator[PlayedGame]:
    ignore_ctrl_c = (signal.SIGINT, signal.SIG_IGN)
    with multiprocessing.get_context("spawn").Pool(jobs, signal.signal, ignore_ctrl_c) as pool:
        yield from pool.imap_unordered(partial(_play_in_pool, files=tuple(files)), pairings)


def on_cluster(pairings: Sequence[Pairing], files: Sequence[Path], scheduler: str) -> Generator[PlayedGame]:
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
        for future in as_completed(client.map(_play_on_cluster, pairings, files=files, pure=False)):
            try:
                yield future.result()
            except Exception as error:
                raise HostError(f"the cluster failed: {error}") from None


@cache
def _pool_registry_and_worker(files: tuple[Path, ...]) -> tuple[Registry, Worker]:
    """Kept for the life of a pool process. The worker ends by itself when that does."""
    registry = Registry(load_settings(), files)
    return registry, Worker(registry)


def _play_in_pool(pairing: Pairing, files: tuple[Path, ...]) -> PlayedGame:
    return play_pairing(pairing, *_pool_registry_and_worker(files))


def _play_on_cluster(pairing: Pairing, files: Sequence[Path]) -> PlayedGame:
    """This uses that machine's plugins and settings. A cluster outlives the tournament, so nothing is kept."""
    registry = Registry(load_settings(), files)
    with Worker(registry) as worker:
        return play_pairing(pairing, registry, worker)
