"""Where a tournament is played. Each runner yields games as they end, and stops its work when it is closed."""

import threading
import time
from collections.abc import Callable, Generator, Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from queue import SimpleQueue

from ..errors import HostError
from .game_process import GameProcess, play_in_new_process
from .games import PlayedGame
from .pairings import Pairing

CONNECT_TIMEOUT = 10
WORKER_TIMEOUT = 60
"""The seconds for which a cluster may be without workers. One that scales on demand needs time to start them."""
POLL_INTERVAL = 0.1


def locally(pairings: Sequence[Pairing], files: Sequence[Path], jobs: int) -> Generator[PlayedGame]:
    waiting = iter(pairings)
    ended: SimpleQueue[PlayedGame | Exception] = SimpleQueue()

    def keep_busy(process: GameProcess) -> None:
        try:
            for pairing in waiting:
                ended.put(process.play(pairing))
        except Exception as error:
            ended.put(error)

    with ExitStack() as stack:
        for _ in range(jobs):
            process = stack.enter_context(closing(GameProcess(files)))
            threading.Thread(target=keep_busy, args=(process,), daemon=True).start()
        for _ in pairings:
            if isinstance(played := ended.get(), Exception):
                raise played
            yield played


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
