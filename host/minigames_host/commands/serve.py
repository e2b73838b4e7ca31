"""`minigames serve`."""

import logging
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from importlib.util import find_spec
from ipaddress import IPv4Network, IPv6Network, ip_network
from logging.handlers import QueueHandler, QueueListener
from pathlib import Path
from queue import Queue
from typing import TYPE_CHECKING, Any

import click
from attrs import fields_dict

from minigames import plural

from ..config.paths import authorized_keys_path
from ..errors import HostError, printable
from ..lobby.links import DEFAULT_SSH_PORT, reachable_host
from ..server import server_log
from ..server.limits import DEFAULT_PER_ADDRESS, Limits
from ..server.web.site import Site, normal_url, tls_context
from . import Host, pass_host
from .arguments import F
from .output import say
from .players import reserve_computer_names

if TYPE_CHECKING:
    from ..server.running import Listening
    from ..server.ssh.keys import AuthorizedKeys

DEFAULT_HOST = "127.0.0.1"
DEFAULT_WEB_PORT = 8080
NEEDED = {
    "server": ("asyncssh", "networkx"),
    "web": ("asyncssh", "networkx", "aiohttp", "jinja2", "segno", "textual_serve"),
}
"""The modules that each extra installs."""
FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
ADDRESS = re.compile(r"(?:\[(?P<bracketed>[^]]+)\]|(?P<host>[^:\[\]]*))(?::(?P<port>[0-9]{1,5}))?")
LOG_BACKLOG = 10_000
DEFAULTS = Limits()


def _address(
    port: int, _context: click.Context, _option: click.Parameter, text: str | None
) -> tuple[str, int] | None:
    if text is None:
        return None
    text = text.strip()
    found = ADDRESS.fullmatch(f":{text}" if text.isdecimal() else text)
    if not found or int(found["port"] or 0) > 65535:
        raise click.BadParameter(f"give a host and a port, such as 0.0.0.0:{port} or [::]:{port}")
    return found["bracketed"] or found["host"] or DEFAULT_HOST, int(found["port"] or port)


def _networks(
    _context: click.Context, _option: click.Parameter, texts: tuple[str, ...]
) -> list[IPv4Network | IPv6Network]:
    try:
        networks = [ip_network(text.strip()) for text in texts]
    except ValueError:
        raise click.BadParameter("give an address or a network, such as 127.0.0.1 or 10.0.0.0/24") from None
    if any(network.prefixlen == 0 for network in networks):
        raise click.BadParameter("that is every address, so anyone could claim to be anywhere")
    return networks


def _limit(flag: str, name: str, kind: click.IntRange | click.FloatRange, help: str) -> Callable[[F], F]:
    default = getattr(DEFAULTS, name)
    return click.option(flag, name, type=kind, default=default, show_default=True, metavar="N", help=help)


@click.command()
@click.option(
    "--bind",
    default=f"{DEFAULT_HOST}:{DEFAULT_SSH_PORT}",
    show_default=True,
    metavar="HOST:PORT",
    callback=partial(_address, DEFAULT_SSH_PORT),
    help="Where to listen for SSH. Other machines can connect only if you name an address such as 0.0.0.0.",
)
@click.option(
    "--authorized-keys",
    type=FILE,
    help="The public keys to let in, in OpenSSH's format. By default authorized_keys beside the settings.",
)
@click.option(
    "--open", "is_open", is_flag=True, help="Let in anyone who has an SSH key, or with --web a browser."
)
@click.option(
    "--web",
    metavar="HOST:PORT",
    callback=partial(_address, DEFAULT_WEB_PORT),
    help="Let browsers play too, here.",
)
@click.option(
    "--web-url", metavar="URL", help="The address that players open, such as https://games.example.org."
)
@click.option("--web-cert", type=FILE, help="The web door's TLS certificate and its chain, in PEM format.")
@click.option("--web-key", type=FILE, help="The certificate's private key, unless it is in the same file.")
@click.option(
    "--web-proxy",
    "web_proxies",
    metavar="ADDRESS",
    multiple=True,
    callback=_networks,
    help="A proxy that has TLS, and whose X-Forwarded-For is believed.",
)
@click.option("--public-pages", is_flag=True, help="Let anyone read standings and finished games on the web.")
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
    host: Host, /, bind: tuple[str, int], authorized_keys: Path | None, is_open: bool, **given: Any
) -> None:
    """Let people play every installed game with one another, over SSH and in browsers."""
    limits = Limits(**{name: given.pop(name) for name in fields_dict(Limits)})
    site = _site(**given)
    if is_open and authorized_keys:
        raise click.UsageError("Give --authorized-keys or --open, not both.")
    if sys.platform == "win32":
        raise HostError("the server needs Linux, macOS or another POSIX system")
    extra = "web" if site else "server"
    if missing := [name for name in NEEDED[extra] if not find_spec(name)]:
        raise HostError(
            f"the server needs {' and '.join(missing)}: in the project's folder, run pip install '.[{extra}]'"
        )
    import asyncio

    from ..server import running
    from ..server.ssh.keys import AuthorizedKeys

    def announce(listening: "Listening") -> None:
        places = [
            f"[{name}]:{port}" if ":" in name else f"{name}:{port}" for name, port in listening.addresses
        ]
        name, port = listening.addresses[0]
        reachable = reachable_host(name, listening.site.url if listening.site else "")
        say(f"Listening on {' and '.join(places)}. Connect with: ssh -p {port} {reachable}")
        if web := listening.site:
            say(f"The web door is on port {web.address[1]}. Browsers open {web.url}")
        say(f"The host key's fingerprint is {listening.fingerprint}", _who_is_allowed(keys, bool(site)))

    reserve_computer_names(host.registry)
    os.umask(0o077)  # the store holds players' secrets and private games
    keys = None if is_open else AuthorizedKeys(authorized_keys or authorized_keys_path())
    fork_server = ["-m", f"{__package__}.remote", *map(str, host.registry.files)]
    with _logging_to_standard_error():
        for fault in host.registry.faults:
            server_log.warning("%s", fault)
        if keys is not None:
            keys.refresh()
        asyncio.run(running.serve(host.registry, bind, site, keys, limits, fork_server, announce))


def _site(
    web: tuple[str, int] | None,
    web_url: str | None,
    web_cert: Path | None,
    web_key: Path | None,
    web_proxies: list[IPv4Network | IPv6Network],
    public_pages: bool,
) -> Site | None:
    if web is None:
        if web_url or web_cert or web_key or web_proxies or public_pages:
            raise click.UsageError("The web door's options go with --web HOST:PORT.")
        return None
    if web_key and not web_cert:
        raise click.UsageError("--web-key goes with --web-cert.")
    return Site(
        address=web,
        url=normal_url(web_url) if web_url else "",
        tls=tls_context(web_cert, web_key) if web_cert else None,
        proxies=web_proxies,
        has_public_pages=public_pages,
    )


def _who_is_allowed(keys: "AuthorizedKeys | None", has_web_door: bool) -> str:
    if keys is None:
        return f"Anyone with an SSH key{' or a browser' if has_web_door else ''} can log in."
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
