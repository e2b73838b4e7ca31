"""The files that processes lock."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import IO

from ..errors import HostError


def open_lock_file(path: Path) -> IO[str]:
    """It is made if need be, with its folder."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        return path.open("a")
    except OSError as error:
        raise HostError(f"cannot write to {path.parent}: {error.strerror}") from None


def is_locked(path: Path) -> bool:
    if sys.platform == "win32" or not path.exists():
        return False
    import fcntl

    with suppress(PermissionError), path.open() as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
    return False
