"""The daemon's life: its workers, its two listeners and its signals."""

import asyncio
import logging
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import AsyncExitStack

import click
import uvicorn

from .app import Service
from .pool import WorkerFailed

log = logging.getLogger(__name__)


def serve(
    service: Service, listener: socket.socket, agent: socket.socket | None, announce: Callable[[], None]
) -> None:
    """Runs until SIGTERM or SIGINT, and then until the requests in hand are answered."""
    config = uvicorn.Config(service.app, log_config=None, lifespan="off", ws="none", server_header=False)
    server = uvicorn.Server(config)

    def answer_agent(_: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        writer.write(b"drain\n" if service.pool.busy or server.should_exit else b"ready\n")
        writer.close()

    async def run() -> None:
        async with AsyncExitStack() as stack:
            await stack.enter_async_context(service.pool.running())
            if agent:
                await stack.enter_async_context(await asyncio.start_server(answer_agent, sock=agent))
                log.info("Agent check on %s port %d", *agent.getsockname()[:2])
            log.info("Listening on %s port %d", *listener.getsockname()[:2])
            announce()
            await server.serve([listener])

    # uvicorn passes each signal on to the handler that it found. The default would end the process
    # before its workers.
    signal.signal(signal.SIGTERM, server.handle_exit)
    signal.signal(signal.SIGINT, server.handle_exit)
    if sys.platform != "win32":  # log rotation sends it; the log file is reopened anyway
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
    try:
        asyncio.run(run())
    except WorkerFailed as error:
        raise click.ClickException(str(error)) from None
