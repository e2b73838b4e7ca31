"""The files of one game and its options, while a run has them to itself."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, NamedTuple

from minigames import Challenge, Game
from minigames.learning import Model
from minigames.options import configure

from ...config.locks import open_lock_file
from ...errors import HostError
from ...plugins.trained_files import Training, check_fit, read_model, read_trained
from ...plugins.trained_games import check_identity


class Stored(NamedTuple):
    training: Training
    model: Model
    puzzles: tuple[Challenge, ...] = ()


class Destination(NamedTuple):
    result: Path

    @property
    def checkpoint(self) -> Path:
        """Weights that have not been measured yet. They are kept apart, so that an earlier result stays in use."""
        return self.result.with_suffix(".checkpoint")

    @contextmanager
    def held(self) -> Iterator[None]:
        """The system lets go of the lock when the process ends, however it ends."""
        path = self.result.with_suffix(".lock")
        with open_lock_file(path) as lock:
            try:
                _lock(lock)
                if not os.path.samestat(os.fstat(lock.fileno()), path.stat()):
                    raise OSError("the run that held it has just removed it")
            except OSError:
                raise HostError(f"another run is already training {self.result}") from None
            try:
                for name in (self.result.name, self.checkpoint.name):
                    for partial in path.parent.glob(f".{name[:40]}.*.partial"):  # from a run that was killed
                        partial.unlink()
                yield
            finally:
                with suppress(OSError):
                    path.unlink()


def _lock(file: IO[str]) -> None:
    if sys.platform == "win32":
        import msvcrt

        msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)


def read_stored(
    path: Path, game: Game, fresh: Training, notify: Callable[[str], object], *, set_aside: bool
) -> Stored | None:
    """None if there is no such file, or it cannot be trained further. `fresh` is the record that a new run has."""
    if not path.exists():
        return None
    try:
        file = read_trained(path)
        check_identity(file.training, game, path.with_suffix(".npz").name)
        if file.training.fingerprint != fresh.fingerprint:
            raise ValueError("the rules have changed since it was trained")
        model = read_model(path)
        check_fit(model, configure(game, fresh.options)[0])
        return Stored(file.training, model, file.puzzles)
    except ValueError as error:
        warning, aside = f"Warning: {path} is passed over: {error}.", path.with_name(f"{path.name}.old")
    if set_aside:
        try:
            path.replace(aside)
        except OSError as error:
            raise HostError(f"cannot move {path} aside: {error.strerror}") from None
        warning += f" It is kept as {aside.name}."
    notify(warning)
    return None
