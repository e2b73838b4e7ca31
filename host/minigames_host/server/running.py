"""The server from start to stop."""

import asyncio
import fcntl
import os
import resource
import signal
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AsyncExitStack, closing, contextmanager, suppress
from typing import NamedTuple

from ..config.locks import open_lock_file
from ..config.paths import host_key_path, server_lock_path, store_path
from ..errors import HostError
from ..plugins.registry import Registry
from ..storage.database import Database
from . import server_log
from .admission import Admission
from .bookkeeper import BANNED, KEY_REMOVED
from .connection import GOODBYE_TIME, STOPPING, Connections
from .jobs import Jobs
from .limits import PENDING_LOGINS, WEB_SOCKETS, Limits
from .services import Services
from .ssh.keys import AuthorizedKeys, load_host_key
from .ssh.listener import listen
from .web.site import Site

TICK = 1.0
"""The seconds between heartbeats, and between looks for bans, removed keys and idle players."""
DESCRIPTORS_PER_CONNECTION = 5


class Listening(NamedTuple):
    addresses: list[tuple[str, int]]
    fingerprint: str
    site: Site | None
    """The web door, with the port that it got."""


async def serve(
    registry: Registry,
    address: tuple[str, int],
    site: Site | None,
    keys: AuthorizedKeys | None,
    limits: Limits,
    fork_server: Sequence[str],
    announce: Callable[[Listening], None],
) -> None:
    """Run until a signal that is not ignored asks it to stop. With no `keys`, any key is let in.

    `address` is the SSH door's. With a `site`, there is a web door too.
    """
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT):
        if signal.getsignal(number) != signal.SIG_IGN:
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    pending = PENDING_LOGINS + (WEB_SOCKETS if site else 0)
    _allow_descriptors(limits.connections * DESCRIPTORS_PER_CONNECTION + pending + 100)
    async with AsyncExitStack() as stack:
        stack.enter_context(_only_server())
        _make_store_private()
        host_key = load_host_key(host_key_path())
        services = Services(registry, limits, keys, fork_server)
        stack.callback(services.pool.close)
        await services.bookkeeper.open()
        stack.push_async_callback(services.bookkeeper.close)
        database = stack.enter_context(closing(Database(store_path(), checked=True)))
        connections, jobs = Connections(services, Admission(keys, database)), Jobs(services)
        stack.push_async_callback(services.launcher.close)
        await services.launcher.start()
        web_door = None
        if site:
            from .web.door import WebDoor  # it needs the web extra

            with _explained_for(site.address):
                web_door = await stack.enter_async_context(WebDoor(site, connections, registry, database))
            site = web_door.site
        with _explained_for(address):
            acceptor = await listen(address, host_key, connections)
        stack.push_async_callback(_close_all, connections)
        stack.callback(acceptor.close)
        addresses = [found[:2] for found in acceptor.get_addresses()]
        await services.bookkeeper.set_addresses(addresses[0], site.url if site else "")
        if web_door:
            stack.callback(web_door.start_accepting().cancel)
        stack.callback(jobs.keep_up, [])
        announce(Listening(addresses, host_key.get_fingerprint(), site))
        stack.callback(asyncio.create_task(_keep_watch(connections, jobs)).cancel)
        await stop.wait()


@contextmanager
def _explained_for(address: tuple[str, int]) -> Iterator[None]:
    try:
        yield
    except (OSError, UnicodeError) as error:
        cause = error.strerror if isinstance(error, OSError) else "that is not a host name"
        raise HostError(f"cannot listen on {address[0]}:{address[1]}: {cause}") from None


async def _keep_watch(connections: Connections, jobs: Jobs) -> None:
    services = connections.services
    keys, idle_minutes = services.keys, services.limits.idle_minutes
    while True:
        await asyncio.sleep(TICK)
        banned: set[int] = set()
        with suppress(HostError):  # the players are told when the store fails them
            banned, due = await services.bookkeeper.heartbeat()
            jobs.keep_up(due)
            _close_removed(connections)
        for connection in list(connections.logged_in):
            if any(session.player in banned for session in connection.sessions):
                connection.close(BANNED)
            elif time.monotonic() - connection.last_input > 60 * idle_minutes:
                connection.close(
                    f"You were disconnected after {idle_minutes:g} idle minutes. Your games are kept."
                )
        if keys is not None and keys.has_settled_on_a_change():
            _close_unlisted(connections)


def _close_removed(connections: Connections) -> None:
    playing = [one for one in connections.logged_in if any(session.player for session in one.sessions)]
    enrolled = connections.admission.enrolled() if playing else set()
    for connection in playing:
        if connection.fingerprint not in enrolled:
            connection.close(KEY_REMOVED)


def _close_unlisted(connections: Connections) -> None:
    for connection in list(connections.logged_in):
        assert connection.restrictions is not None
        restrictions = connection.restrictions_for(connection.fingerprint)
        if restrictions is None:
            connection.close(KEY_REMOVED)
        elif restrictions.items() - connection.restrictions.items():
            connection.close("Your key has new restrictions on this server. Connect again.")


async def _close_all(connections: Connections) -> None:
    for connection in list(connections.all):
        connection.close(STOPPING)
    if tasks := connections.services.tasks:
        await asyncio.wait(tasks, timeout=GOODBYE_TIME)


@contextmanager
def _only_server() -> Iterator[None]:
    """Two servers on one store would not hear of each other's moves."""
    path = server_lock_path()
    with open_lock_file(path) as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise HostError(f"another server is already running on the store in {path.parent}") from None
        yield


def _make_store_private() -> None:
    """It will hold hidden cards and private games, and another command may have made it readable by all."""
    for suffix in ("", "-wal", "-shm"):
        path = f"{store_path()}{suffix}"
        try:
            with suppress(FileNotFoundError):
                os.chmod(path, 0o600)
        except OSError as error:
            raise HostError(f"cannot keep other users from reading {path}: {error.strerror}") from None


def _allow_descriptors(needed: int) -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = needed if hard == resource.RLIM_INFINITY else min(needed, hard)
    if soft != resource.RLIM_INFINITY and soft < allowed:
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    if allowed < needed:
        server_log.warning(
            "The limit of %d open files is too low for so many connections: %d are needed", hard, needed
        )
