"""The code that runs in the process that is forked for one session."""

import fcntl
import os
import sys
import termios
from collections.abc import Callable, Sequence
from contextlib import closing, suppress

from ..config.paths import store_path
from ..errors import HostError, log, printable
from ..lobby.lobby import Lobby
from ..plugins.registry import Registry
from ..storage.database import Database
from ..storage.store import store_of
from .link import Link, SharedSearches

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
            lobby = Lobby(registry, store_of(database, start.player), start.most_invitations)
            return run_command(start.command, lobby, SharedSearches(link))
    except HostError as error:
        print(f"Error: {printable(error)}", file=sys.stderr)
    except Exception:
        log.exception("the session of player %d crashed", start.player)
        print("Something went wrong on the server. Your games are kept: connect again.", file=sys.stderr)
    return 1


def _adopt_terminal(environment: dict[str, str]) -> None:
    """Make the client's terminal replace the one that the server was started in."""
    for name in (*TERMINAL_VARIABLES, *OPERATORS_VARIABLES):
        os.environ.pop(name, None)
    os.environ.update({name: environment[name] for name in TERMINAL_VARIABLES if name in environment})
    locale = next(filter(None, map(environment.get, LOCALE_VARIABLES)), "UTF-8")
    encoding = "utf-8" if "utf" in locale.lower() else "ascii"
    sys.stdin = open(0, encoding="utf-8", errors="replace", closefd=False)  # noqa: SIM115
    sys.stdout, sys.stderr = (
        open(number, "w", buffering=1, encoding=encoding, errors="replace", closefd=False)  # noqa: SIM115
        for number in (1, 2)
    )
