"""`minigames serve`."""

import logging
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from logging.handlers import QueueHandler, QueueListener
from pathlib import Path
from queue import Queue
from typing import TYPE_CHECKING, Any

import click

from minigames import plural

from ..config.paths import authorized_keys_path
from ..errors import HostError, printable
from ..server import server_log
from ..server.limits import DEFAULT_PER_ADDRESS, Limits
from . import Host, pass_host
from .arguments import F
from .output import say
from .players import reserve_computer_names

if TYPE_CHECKING:
    from ..server.ssh.keys import AuthorizedKeys
    from ..server.ssh.listener import Listening

DEFAULT_HOST, DEFAULT_PORT = "127.0.0.1", 2222
ADDRESS = re.compile(r"(?:\[(?P<bracketed>[^]]+)\]|(?P<host>[^:\[\]]*))(?::(?P<port>[0-9]{1,5}))?")
LOG_BACKLOG = 10_000
DEFAULTS = Limits()


def _address(_context: click.Context, _option: click.Parameter, text: str) -> tuple[str, int]:
    text = text.strip()
    found = ADDRESS.fullmatch(f":{text}" if text.isdecimal() else text)
    if not found or int(found["port"] or 0) > 65535:
        raise click.BadParameter("give a host and a port, such as 0.0.0.0:2222 or [::]:2222")
    return found["bracketed"] or found["host"] or DEFAULT_HOST, int(found["port"] or DEFAULT_PORT)


def _limit(flag: str, name: str, kind: click.IntRange | click.FloatRange, help: str) -> Callable[[F], F]:
    default = getattr(DEFAULTS, name)
    return click.option(flag, name, type=kind, default=default, show_default=True, metavar="N", help=help)


@click.command()
@click.option(
    "--bind",
    default=f"{DEFAULT_HOST}:{DEFAULT_PORT}",
    show_default=True,
    metavar="HOST:PORT",
    callback=_address,
    help="Where to listen. Other machines can connect only if you name an address such as 0.0.0.0.",
)
@click.option(
    "--authorized-keys",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="The public keys to let in, in OpenSSH's format. By default authorized_keys beside the settings.",
)
@click.option("--open", "is_open", is_flag=True, help="Let in anyone who has an SSH key.")
@_limit("--max-connections", "connections", click.IntRange(1, 100_000), "Connections in all.")
@_limit(
    "--max-per-address",
    "per_address",
    click.IntRange(1, 100_000),
    f"Connections from one address. By default {DEFAULT_PER_ADDRESS}, and any number from loopback.",
)
@_limit("--login-seconds", "login_seconds", click.FloatRange(0.1, 3600), "The time to log in.")
@_limit("--idle-minutes", "idle_minutes", click.FloatRange(0.001, 1e6), "The time without input.")
@_limit("--max-invitations", "invitations", click.IntRange(1, 1000), "Open invitations for each player.")
@_limit("--quota-mb", "quota_mb", click.FloatRange(0.001, 1e6), "The megabytes that each player may store.")
@_limit("--max-searches", "searches", click.IntRange(2, 256), "Searches by the computer at once.")
@_limit(
    "--max-load",
    "load_percent",
    click.FloatRange(0.001, 1000),
    "The percentage of the cores that the players may use before newcomers are refused.",
)
@pass_host
def serve(
    host: Host, /, bind: tuple[str, int], authorized_keys: Path | None, is_open: bool, **limits: Any
) -> None:
    """Let people play every installed game with one another over SSH."""
    if is_open and authorized_keys:
        raise click.UsageError("Give --authorized-keys or --open, not both.")
    if sys.platform == "win32":
        raise HostError("the server needs Linux, macOS or another POSIX system")
    if missing := [name for name in ("asyncssh", "networkx") if not find_spec(name)]:
        raise HostError(
            f"the server needs {' and '.join(missing)}: in the project's folder, run pip install '.[server]'"
        )
    import asyncio

    from ..server.ssh import listener
    from ..server.ssh.keys import AuthorizedKeys

    def announce(listening: "Listening") -> None:
        places = [
            f"[{name}]:{port}" if ":" in name else f"{name}:{port}" for name, port in listening.addresses
        ]
        name, port = listening.addresses[0]
        reachable = "HOST" if name in ("0.0.0.0", "::") else name
        say(f"Listening on {' and '.join(places)}. Connect with: ssh -p {port} {reachable}")
        say(f"The host key's fingerprint is {listening.fingerprint}", _who_is_allowed(keys))

    reserve_computer_names(host.registry)
    os.umask(0o077)  # the store holds players' secrets and private games
    keys = None if is_open else AuthorizedKeys(authorized_keys or authorized_keys_path())
    fork_server = ["-m", f"{__package__}.remote", *map(str, host.registry.files)]
    with _logging_to_standard_error():
        for fault in host.registry.faults:
            server_log.warning("%s", fault)
        if keys is not None:
            keys.refresh()
        asyncio.run(listener.serve(host.registry, bind, keys, Limits(**limits), fork_server, announce))


def _who_is_allowed(keys: "AuthorizedKeys | None") -> str:
    if keys is None:
        return "Anyone with an SSH key can log in."
    if len(keys):
        return f"{plural(len(keys), 'key')} in {keys.path} can log in, and so can invited players."
    return f"Only invited players can log in. Run `minigames invite`, add keys to {keys.path}, or start with --open."


class _Lines(QueueHandler):
    """One printable line for each record. If nobody reads the log, lines are dropped and no player waits."""

    def format(self, record: logging.LogRecord) -> str:
        return printable(super().format(record).rstrip())


@contextmanager
def _logging_to_standard_error() -> Iterator[None]:
    records: Queue[logging.LogRecord] = Queue(LOG_BACKLOG)
    handler, writer = _Lines(records), QueueListener(records, logging.StreamHandler())
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))
    for logger in (server_log, logging.getLogger("asyncio")):
        logger.addHandler(handler)
        logger.propagate = False
    writer.start()
    try:
        yield
    finally:
        writer.stop()
