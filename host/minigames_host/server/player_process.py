"""The code that runs in the process that is forked for one session, or one job."""

import fcntl
import os
import select
import sys
import termios
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing, suppress

from ..config.paths import store_path
from ..errors import HostError, log, printable
from ..lobby.lobby import Lobby
from ..plugins.registry import Registry
from ..storage.database import Database
from ..storage.store import store_of
from .job_process import run_job
from .link import Link, SharedSearches
from .wire import Job

TERMINAL_VARIABLES = ("TERM", "COLORTERM", "NO_COLOR")
"""Only these are set from what a client sends."""
OPERATORS_VARIABLES = ("COLUMNS", "LINES", "PROMPT_TOOLKIT_COLOR_DEPTH")
LOCALE_VARIABLES = ("LC_ALL", "LC_CTYPE", "LANG")
"""These only choose between UTF-8 and ASCII."""

RunCommand = Callable[[str, Lobby, SharedSearches], int]


def run_session(registry: Registry, run_command: RunCommand, descriptors: Sequence[int]) -> None:
    link_descriptor, *streams = descriptors
    for number, descriptor in enumerate(streams):
        os.dup2(descriptor, number)
        os.close(descriptor)
    link = Link(link_descriptor)
    if link.start.has_terminal:
        fcntl.ioctl(0, termios.TIOCSCTTY, 0)
    _adopt_terminal(link.start.environment)
    link.listen()
    status = _run(registry, run_command, link)
    with suppress(OSError):
        sys.stdout.flush()
    link.leave(status)


def _run(registry: Registry, run_command: RunCommand, link: Link) -> int:
    start = link.start
    try:
        with closing(Database(store_path(), link, checked=True)) as database:
            database.quota = start.quota
            if start.job:
                run_job(registry, database, SharedSearches(link), Job(*start.job))
                return 0
            store = store_of(database, start.player)
            lobby = Lobby(
                registry, store, start.most_invitations, start.fingerprint, in_browser=start.in_browser
            )
            return run_command(start.command, lobby, SharedSearches(link))
    except HostError as error:
        if start.job:
            log.error("%s %d: %s", *start.job, error)
        print(f"Error: {printable(error)}", file=sys.stderr)
    except Exception as error:
        if isinstance(error, OSError) and _has_client_gone():
            return 1
        log.exception("%s %d crashed", *start.job or ("the session of player", start.player))
        print("Something went wrong on the server. Your games are kept: connect again.", file=sys.stderr)
    return 1


def _has_client_gone() -> bool:
    """The server closes a session's output before it stops the process, which may write in between."""
    output = select.poll()
    output.register(1, select.POLLERR | select.POLLHUP)
    return bool(output.poll(0))


def _adopt_terminal(environment: Mapping[str, str]) -> None:
    """Make the client's terminal replace the one that the server was started in."""
    for name in (*TERMINAL_VARIABLES, *OPERATORS_VARIABLES):
        os.environ.pop(name, None)
    os.environ.update({name: environment[name] for name in TERMINAL_VARIABLES if name in environment})
    if environment.get("COLORTERM") in ("truecolor", "24bit"):
        os.environ["PROMPT_TOOLKIT_COLOR_DEPTH"] = "DEPTH_24_BIT"
    locale = next(filter(None, map(environment.get, LOCALE_VARIABLES)), "UTF-8")
    encoding = "utf-8" if "utf" in locale.lower() else "ascii"
    sys.stdin = open(0, encoding="utf-8", errors="replace", closefd=False)  # noqa: SIM115
    sys.stdout, sys.stderr = (
        open(number, "w", buffering=1, encoding=encoding, errors="replace", closefd=False)  # noqa: SIM115
        for number in (1, 2)
    )
