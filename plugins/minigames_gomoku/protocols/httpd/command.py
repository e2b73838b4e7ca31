"""The daemon's command line."""

import logging
import os
import re
import socket
import sys
from collections.abc import Callable
from importlib.util import find_spec
from logging.handlers import WatchedFileHandler

import click

log = logging.getLogger(__name__)

LOOPBACK = "127.0.0.1"
BACKLOG = 2048
LOG_LEVELS = {"TRACE": logging.DEBUG} | {
    name: getattr(logging, name) for name in ("DEBUG", "INFO", "WARN", "WARNING", "ERROR", "FATAL")
}


def _address(context: click.Context, parameter: click.Parameter, text: str) -> tuple[str, int]:
    host, _, port = text.strip().rpartition(":")
    if not re.fullmatch("[0-9]{1,5}", port) or int(port) > 65535:
        raise click.BadParameter(f"{text!r} is not HOST:PORT or PORT, with a port up to 65535")
    return host.strip("[]") or LOOPBACK, int(port)


def _seconds(context: click.Context, parameter: click.Parameter, seconds: float) -> float:
    if not 0 < seconds <= 3600:  # click's FloatRange lets nan through
        raise click.BadParameter("must be above 0 and at most 3600")
    return seconds


@click.command(context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.option(
    "-b",
    "--bind",
    default="9900",
    metavar="[HOST:]PORT",
    callback=_address,
    help="Where to listen. With no host, loopback; port 0 takes a free one.",
)
@click.option("-r", "--report-scoring", is_flag=True, help="Add the scoring report to the AI's move.")
@click.option(
    "-a",
    "--agent-port",
    type=click.IntRange(0, 65535),
    metavar="PORT",
    help="Answer HAProxy's agent check here.",
)
@click.option("-l", "--log-file", type=click.Path(dir_okay=False), help="Log here, not to standard error.")
@click.option("-L", "--log-level", type=click.Choice(list(LOG_LEVELS), case_sensitive=False), default="INFO")
@click.option("-d", "--daemonize", is_flag=True, help="Go into the background, and print the process id.")
@click.option(
    "-w",
    "--workers",
    type=click.IntRange(1, 256),
    default=min(os.cpu_count() or 1, 8),
    help="Search processes.",
)
@click.option(
    "-q", "--queue", type=click.IntRange(0), default=32, help="Requests that may wait for one; more get 503."
)
@click.option(
    "-t", "--max-seconds", default=5.0, callback=_seconds, help="The longest that a search may take."
)
@click.version_option(package_name="minigames")
def main(
    bind: tuple[str, int],
    report_scoring: bool,
    agent_port: int | None,
    log_file: str | None,
    log_level: str,
    daemonize: bool,
    workers: int,
    queue: int,
    max_seconds: float,
) -> None:
    """Serve Gomoku moves: POST /gomoku/play, GET /health and GET /ready."""
    if missing := [name for name in ("starlette", "uvicorn") if not find_spec(name)]:
        raise click.ClickException(
            f"gomoku-httpd needs {' and '.join(missing)}. Install minigames with its httpd extra: "
            "in the project's folder, pip install '.[httpd]'"
        )
    from .app import Service
    from .connections import connection_limit
    from .pool import Pool
    from .server import serve

    # Every check comes before the fork, while errors can still be shown on the terminal.
    _start_logging(log_file, log_level)
    listener = _listen(*bind)
    agent = None if agent_port is None else _listen(bind[0], agent_port)
    limit = connection_limit(workers, queue)
    # Accepted requests are never dropped, so they must leave room for other connections, such as /health.
    if queue > (room := max(0, limit * 3 // 4 - workers)):
        log.warning("The limit on open files leaves room for a queue of %d, not %d", room, queue)
        queue = room
    announce = _detach() if daemonize else lambda: None
    service = Service(Pool(workers, queue), max_seconds=max_seconds, report_scoring=report_scoring)
    serve(service, listener, agent, limit, announce)


def _start_logging(path: str | None, level: str) -> None:
    try:
        handler = WatchedFileHandler(path, encoding="utf-8") if path else logging.StreamHandler()
    except OSError as error:
        raise click.ClickException(f"cannot write the log {path!r}: {error.strerror}") from None
    logging.basicConfig(
        level=LOG_LEVELS[level], handlers=[handler], format="%(asctime)s %(levelname)s %(message)s"
    )


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=BACKLOG)
    except (OSError, TypeError) as error:  # TypeError: a name that cannot be a host's
        raise click.ClickException(f"cannot listen on port {port} of {host!r}: {error}") from None
    # Connections inherit this. asyncio sets it only on sockets that it made itself, and without it
    # a reply's body waits 40 ms behind its headers on a kept-alive connection.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _detach() -> Callable[[], None]:
    """Continues in a background process. The command itself ends when that process calls the result."""
    if sys.platform == "win32":
        raise click.UsageError("--daemonize is not available on Windows")
    reader, writer = os.pipe()
    if pid := os.fork():
        os.close(writer)
        if not os.read(reader, 1):
            raise click.ClickException("the daemon failed to start")
        click.echo(pid)
        sys.exit(0)
    os.close(reader)
    os.setsid()
    os.chdir("/")

    def announce() -> None:
        with open(os.devnull, "r+b") as null:
            for stream in range(3):
                os.dup2(null.fileno(), stream)
        os.write(writer, b"+")
        os.close(writer)

    return announce
