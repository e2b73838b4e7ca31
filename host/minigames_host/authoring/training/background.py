"""Training in a process of its own, for the shell, which does not import NumPy.

The process reads one JSON request, and writes a line of JSON for each step. When its input closes, as it does if the
shell is killed, it saves what it has learned and ends.
"""

import json
import os
import signal
import subprocess
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple

from ...errors import HostError
from ...plugins.registry import Registry
from ...process import run
from ...worker.processes import child_registry, private_pipes, start_python

if TYPE_CHECKING:
    from .run import Progress


class News(NamedTuple):
    stage: str = "Starting"
    seconds: float = 0.0
    total: float = 0.0
    games: int = 0
    curve: tuple[float, ...] = ()
    ending: str = ""
    """The result or the error, once the run is over."""


class BackgroundTraining:
    def __init__(
        self,
        registry: Registry,
        game: str,
        values: Mapping[str, Any],
        seconds: float,
        wake: Callable[[], object],
    ) -> None:
        """`wake` is called from another thread whenever `news` has changed."""
        self.news = News(total=seconds)
        try:
            self._process = start_python(
                "-m", __name__, *registry.files, stderr=subprocess.DEVNULL, text=True
            )
            print(json.dumps([game, values, seconds]), file=self._process.stdin, flush=True)
        except OSError as error:
            raise HostError(f"cannot start the training: {error.strerror}") from None
        threading.Thread(target=self._listen, args=(wake,), daemon=True).start()

    def stop(self) -> None:
        assert self._process.stdin
        with suppress(OSError):
            self._process.stdin.close()

    def _listen(self, wake: Callable[[], object]) -> None:
        assert self._process.stdout
        with self._process.stdout as lines:
            for line in lines:
                self.news = self.news._replace(**json.loads(line))
                wake()
        self._process.wait()
        self.news = self.news._replace(ending=self.news.ending or "The training process ended early.")
        wake()


def _main() -> None:
    requests, replies = private_pipes()
    game, values, seconds = json.loads(requests.readline())

    def end_with_shell() -> None:
        os.read(requests.fileno(), 1)
        os.kill(os.getpid(), signal.SIGTERM)

    def tell(**news: object) -> None:
        with suppress(OSError):  # the shell has gone, and the signal is on its way
            os.write(replies.fileno(), json.dumps(news).encode() + b"\n")

    def show(progress: "Progress") -> None:
        curve = [point.strength for point in progress.training.curve]
        tell(stage=progress.stage, seconds=progress.seconds, games=progress.training.games, curve=curve)

    threading.Thread(target=end_with_shell, daemon=True).start()
    from .report import result_lines
    from .run import Trainer, train

    registry, remarks = child_registry(), list[str]()
    try:
        result = train(Trainer(registry, registry.game(game), values, seconds, show, remarks.append))
        tell(ending="\n".join([*remarks, *result_lines(result, is_own=True)]))
    except HostError as error:
        tell(ending=f"Training stopped: {error}.")


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):
        run(_main)
