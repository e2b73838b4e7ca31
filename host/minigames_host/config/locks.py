"""Looking at the locks that other processes hold on files."""

import sys
from contextlib import suppress
from pathlib import Path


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
