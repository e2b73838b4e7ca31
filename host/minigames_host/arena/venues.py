"""Where bouts are played. Each venue yields results as they come, and stops its work when closed."""

import multiprocessing
import signal
from collections.abc import Generator, Sequence
from functools import cache, partial
from pathlib import Path

from ..errors import HostError
from ..registry import Registry
from ..settings import load_settings
from ..worker.client import Worker
from .bouts import Bout, Played, play_bout

CONNECTING = 10


def locally(bouts: Sequence[Bout], files: Sequence[Path], jobs: int) -> Generator[Played]:
    ignore_ctrl_c = (signal.SIGINT, signal.SIG_IGN)
    with multiprocessing.get_context("spawn").Pool(jobs, signal.signal, ignore_ctrl_c) as pool:
        yield from pool.imap_unordered(partial(_play_in_pool, files=tuple(files)), bouts)


def on_cluster(bouts: Sequence[Bout], files: Sequence[Path], scheduler: str) -> Generator[Played]:
    try:
        from distributed import Client, as_completed
    except ImportError:
        raise HostError(
            '--scheduler needs the cluster extra: pip install ".[cluster]" in the checkout'
        ) from None
    try:
        client = Client(scheduler, timeout=CONNECTING)
    except (OSError, ValueError) as error:
        raise HostError(f"cannot reach a Dask scheduler at {scheduler}: {error}") from None
    with client:
        for future in as_completed(client.map(_play_on_cluster, bouts, files=files, pure=False)):
            try:
                yield future.result()
            except Exception as error:
                raise HostError(f"the cluster failed: {error}") from None


@cache
def _pool_equipment(files: tuple[Path, ...]) -> tuple[Registry, Worker]:
    """Kept for the life of a pool process. The worker ends by itself when that does."""
    registry = Registry(load_settings(), files)
    return registry, Worker(registry)


def _play_in_pool(bout: Bout, files: tuple[Path, ...]) -> Played:
    return play_bout(bout, *_pool_equipment(files))


def _play_on_cluster(bout: Bout, files: Sequence[Path]) -> Played:
    """With that machine's plugins and settings. A cluster outlives the tournament, so nothing is kept."""
    registry = Registry(load_settings(), files)
    with Worker(registry) as worker:
        return play_bout(bout, registry, worker)
