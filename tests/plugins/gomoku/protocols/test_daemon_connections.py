"""Clients that stall, and more clients than the daemon may open files for."""

import http.client
import os
import signal
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import pytest

from minigames_gomoku.protocols.httpd.app import BODY_SECONDS
from minigames_gomoku.protocols.httpd.connections import MOST_UNCLAIMED_BYTES, REQUEST_SECONDS
from tests.plugins.gomoku.protocols.support import Daemon, game

HEALTH = b"GET /health HTTP/1.1\r\nHost: x\r\n\r\n"
HALF_A_BODY = b" HTTP/1.1\r\nHost: x\r\nContent-Length: 99\r\n\r\n{"
STALLS = [
    b"",
    HEALTH[:20],
    HEALTH + HEALTH[:20],
    b"POST /gomoku/play" + HALF_A_BODY,
    b"POST /nowhere" + HALF_A_BODY,
]
IMPATIENT = "from minigames_gomoku.protocols.httpd import connections; connections.REQUEST_SECONDS = 1"
FEW_FILES = "import resource; resource.setrlimit(resource.RLIMIT_NOFILE, (64, 64))"


def connect(stack, port, data=b""):
    connection = stack.enter_context(socket.create_connection(("127.0.0.1", port), timeout=60))
    connection.sendall(data)
    return connection


def wait_until_closed(connection):
    with suppress(ConnectionError):
        while connection.recv(4096):
            pass


def held_request(stack, daemon):
    """A request that stays in hand until its worker gets SIGCONT."""
    clients = stack.enter_context(ThreadPoolExecutor(1))
    os.kill(daemon.workers()[0], signal.SIGSTOP)
    stack.callback(os.kill, daemon.workers()[0], signal.SIGCONT)
    pending = clients.submit(daemon.play, game())
    daemon.wait_until_busy()
    return pending


def test_a_stalled_client_is_dropped_but_not_one_that_waits_or_keeps_asking(tmp_path):
    assert BODY_SECONDS < REQUEST_SECONDS < 30
    with Daemon(tmp_path / "log", "-t", "60", prelude=IMPATIENT) as daemon:
        with ExitStack() as stack:
            pending = held_request(stack, daemon)
            stalled = [connect(stack, daemon.port, data) for data in STALLS]
            dripping = connect(stack, daemon.port, HEALTH[:-2] + b"Slow: ")
            regular = http.client.HTTPConnection("127.0.0.1", daemon.port, timeout=60)
            stack.callback(regular.close)
            with suppress(ConnectionError):
                while True:
                    dripping.sendall(b"x")
                    regular.request("GET", "/health")
                    regular.getresponse().read()
                    time.sleep(0.05)
            regular.request("GET", "/health")
            assert regular.getresponse().status == 200
            for connection in stalled:
                wait_until_closed(connection)
        assert len(pending.result()["moves"]) == 1
        assert "Traceback" not in daemon.log.read_text()


def test_past_the_file_limit_the_idlest_connections_make_room_and_the_log_stays_short(tmp_path):
    with Daemon(tmp_path / "log", "-t", "60", "-q", "500", prelude=FEW_FILES) as daemon:
        assert daemon.logged("room for a queue of") == [26]
        with ExitStack() as stack:
            pending = held_request(stack, daemon)
            before = len(daemon.log.read_text().splitlines())
            crowd = [connect(stack, daemon.port, STALLS[n % 2 * 3]) for n in range(200)]
            for _ in range(100):
                connect(stack, daemon.agent_port)
            assert daemon.get("/health")[0] == 200
            assert daemon.agent() == "drain\n"
            crowd[0].settimeout(REQUEST_SECONDS / 4)
            wait_until_closed(crowd[0])
            added = daemon.log.read_text().splitlines()[before:]
            assert len(added) < 5
            assert daemon.logged("At the limit of") == [37]
        assert len(pending.result()["moves"]) == 1


def test_a_head_that_never_ends_is_cut_off_long_before_its_deadline(tmp_path):
    with Daemon(tmp_path / "log") as daemon, ExitStack() as stack:
        for beginning in (HEALTH[:-2] + b"Long: ", HEALTH + HEALTH[:-2] + b"Long: "):
            endless = connect(stack, daemon.port, beginning)
            with pytest.raises(ConnectionError):
                for _ in range(32):
                    endless.sendall(b"x" * MOST_UNCLAIMED_BYTES)
        assert daemon.get("/health")[0] == 200
