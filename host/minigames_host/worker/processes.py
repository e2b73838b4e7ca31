"""Starting and ending the host's own child processes, and how such a process begins."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO

from ..config.settings import load_settings
from ..plugins.registry import Registry


def start_python(*arguments: str | Path, **streams: Any) -> "subprocess.Popen[Any]":
    """Run Python with this process's import path. Its input and output are pipes, unless `streams` say otherwise.

    In a session of its own, it does not get Ctrl-C, and can be killed along with its children.
    """
    return subprocess.Popen(
        [sys.executable, "-P", *arguments],
        env={**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
        start_new_session=True,
        **{"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, **streams},
    )


def kill_group(leader: int) -> None:
    """End a process from `start_python`, and any engines that it started."""
    with suppress(OSError):
        if sys.platform == "win32":
            os.kill(leader, signal.SIGTERM)
        else:
            os.killpg(leader, signal.SIGKILL)


def private_pipes() -> tuple[BinaryIO, BinaryIO]:
    """In a child, move the pipes to new descriptors, so that nothing a plugin reads or prints can touch them."""
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return pipes


def child_registry() -> Registry:
    """In a child, the installed plugins and the files that its arguments name."""
    return Registry(load_settings(), [Path(name) for name in sys.argv[1:]])
