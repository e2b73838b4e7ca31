"""Starts and stops the daemon: its workers, its two listeners and its signal handlers."""

import asyncio
import gc
import logging
import signal
import socket
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager

import click
import uvicorn

from .app import Service
from .connections import Connections, accept_forever, with_deadlines
from .pool import WorkerFailed

log = logging.getLogger(__name__)


class _Server(uvicorn.Server):
    """A uvicorn server whose connections come through `Connections`."""

    def __init__(self, service: Service, listener: socket.socket, limit: int) -> None:
        app = with_deadlines(service.app)
        super().__init__(uvicorn.Config(app, log_config=None, lifespan="off", ws="none", server_header=False))
        self._listener = listener
        self._connections = Connections(limit, self._http_protocol)
        self._accepting = AsyncExitStack()

    def _http_protocol(self, state: dict[str, object]) -> asyncio.Protocol:
        create: Callable[..., asyncio.Protocol] = self.config.http_protocol_class
        return create(config=self.config, server_state=self.server_state, app_state=state)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets=[])
        await self._accepting.enter_async_context(_accepting(self._listener, self._connections.take))

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        await self._accepting.aclose()
        await super().shutdown()


@asynccontextmanager
async def _accepting(
    listener: socket.socket, take: Callable[[socket.socket], Awaitable[None]]
) -> AsyncIterator[None]:
    task = asyncio.create_task(accept_forever(listener, take))
    try:
        yield
    finally:
        task.cancel()
        await asyncio.wait([task])
        listener.close()


def serve(
    service: Service,
    listener: socket.socket,
    agent: socket.socket | None,
    limit: int,
    announce: Callable[[], None],
) -> None:
    """Runs until SIGTERM or SIGINT, and then until the requests in hand are answered."""
    server = _Server(service, listener, limit)

    async def answer_agent(client: socket.socket) -> None:
        with client:
            client.send(b"drain\n" if service.pool.busy or server.should_exit else b"ready\n")

    async def run() -> None:
        async with AsyncExitStack() as stack:
            await stack.enter_async_context(service.pool.running())
            if agent:
                await stack.enter_async_context(_accepting(agent, answer_agent))
                log.info("Agent check on %s port %d", *agent.getsockname()[:2])
            log.info("Listening on %s port %d, for up to %d connections", *listener.getsockname()[:2], limit)
            gc.freeze()  # what has been loaded stays, so collections need not look through it
            announce()
            await server.serve()

    # uvicorn passes each signal on to the handler that it found. The default would end the process
    # before its workers.
    signal.signal(signal.SIGTERM, server.handle_exit)
    signal.signal(signal.SIGINT, server.handle_exit)
    if sys.platform != "win32":  # log rotation sends it; the log file is reopened anyway
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
    try:
        with asyncio.Runner(loop_factory=server.config.get_loop_factory()) as runner:
            runner.run(run())
    except WorkerFailed as error:
        raise click.ClickException(str(error)) from None
