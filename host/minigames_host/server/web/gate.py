"""Accepts the web door's sockets, and limits those that carry no session. aiohttp limits neither number nor time."""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from aiohttp import web

from ..limits import WEB_SOCKETS, WEB_SOCKETS_PER_BROWSER, Limits, network_of
from .site import Site

ACCEPT_RETRY = 0.5
SEND_BUFFER = 64 << 10
"""The kernel would otherwise keep megabytes of old screens for a client that has stopped reading."""


class _Held(NamedTuple):
    client: socket.socket
    network: bytes
    timer: asyncio.TimerHandle


class Gate:
    def __init__(self, site: Site, limits: Limits, listener: socket.socket) -> None:
        self._site, self._limits, self._listener = site, limits, listener
        self._loop = asyncio.get_running_loop()
        self._held: dict[int, _Held] = {}
        """By descriptor, from the one that has been quiet for longest."""
        self._handshakes: set[asyncio.Task[None]] = set()

    async def accept(self, handler: Callable[[], asyncio.Protocol]) -> None:
        """Run until cancelled."""
        while True:
            try:
                client, (peer, *_) = await self._loop.sock_accept(self._listener)
            except OSError:  # the process is out of descriptors, or the client has gone already
                await asyncio.sleep(ACCEPT_RETRY)
                continue
            if self._site.takes_from(peer) and self._make_room(peer):
                self._hold(client, network_of(peer), self._limits.login_seconds)
                task = asyncio.create_task(self._hand_over(client, handler))
                self._handshakes.add(task)
                task.add_done_callback(self._handshakes.discard)
            else:
                client.close()
            await asyncio.sleep(0)  # a flood of connections must not starve the players

    def allow(self, request: web.Request, seconds: float | None) -> None:
        """Give a request's socket this long from now. With None, its session's limits take over."""
        client = request.get_extra_info("socket")
        if client and (held := self._release(client.fileno())) and seconds is not None:
            self._hold(held.client, held.network, seconds)

    def _make_room(self, peer: str) -> bool:
        for descriptor in [number for number, held in self._held.items() if held.client.fileno() < 0]:
            self._release(descriptor)
        most, network = self._limits.most_from(peer), network_of(peer)
        if most and not self._site.is_proxy(peer):
            own = sum(held.network == network for held in self._held.values())
            if own >= most * WEB_SOCKETS_PER_BROWSER:
                return False
        if len(self._held) >= WEB_SOCKETS:
            self._drop(next(iter(self._held)))
        return True

    async def _hand_over(self, client: socket.socket, handler: Callable[[], asyncio.Protocol]) -> None:
        try:
            transport, _ = await self._loop.connect_accepted_socket(handler, client, ssl=self._site.tls)
            transport.set_write_buffer_limits(SEND_BUFFER)
        except OSError:
            client.close()

    def _hold(self, client: socket.socket, network: bytes, seconds: float) -> None:
        timer = self._loop.call_later(seconds, self._drop, client.fileno())
        self._held[client.fileno()] = _Held(client, network, timer)

    def _release(self, descriptor: int) -> _Held | None:
        if held := self._held.pop(descriptor, None):
            held.timer.cancel()
        return held

    def _drop(self, descriptor: int) -> None:
        """The socket's transport sees it end, and closes it."""
        if held := self._release(descriptor):
            with suppress(OSError):
                held.client.shutdown(socket.SHUT_RDWR)


def listening_socket(address: tuple[str, int]) -> socket.socket:
    """Of a name's addresses, IPv4 comes first. [::] takes both kinds."""
    family, *_, place = min(socket.getaddrinfo(*address, type=socket.SOCK_STREAM))
    listener = socket.create_server(
        place, family=family, backlog=WEB_SOCKETS, dualstack_ipv6=address[0] == "::"
    )
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER)
    listener.setblocking(False)
    return listener
