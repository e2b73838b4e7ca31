"""The daemon as its operator meets it: flags, overload, dead workers and signals.

A worker that must stay busy is held with SIGSTOP, so that nothing depends on the machine's speed.
"""

import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import pytest
from click.testing import CliRunner

from minigames_gomoku.protocols.httpd import main
from tests.plugins.gomoku.protocols.support import BIN, SCHEMA, Daemon, ask, game, slow_game
from tests.processes import alive, eventually

HAPROXY = shutil.which("haproxy", path=f"{os.environ['PATH']}:/usr/sbin")
HAPROXY_CONFIG = Path(__file__).parents[4] / "docs" / "haproxy.cfg"


@pytest.fixture
def log(tmp_path):
    return tmp_path / "log"


@pytest.fixture
def clients():
    with ThreadPoolExecutor(8) as executor:
        yield executor


@contextmanager
def held(*daemons):
    workers = [daemon.workers()[-1] for daemon in daemons]
    for worker in workers:
        os.kill(worker, signal.SIGSTOP)
    try:
        yield
    finally:
        for worker in workers:
            with suppress(ProcessLookupError):
                os.kill(worker, signal.SIGCONT)


def test_past_the_queue_comes_503_and_sigterm_finishes_the_rest(log, clients):
    with Daemon(log, "--queue", "2", "-t", "60") as daemon:
        with held(daemon):
            replies = as_completed([clients.submit(daemon.post, game()) for _ in range(5)])
            refusal = (503, {"error": "every worker is searching and the queue is full"})
            assert [next(replies).result() for _ in range(2)] == [refusal, refusal]
            assert daemon.get("/health")[0] == 200
            assert daemon.get("/ready") == (503, {"status": "busy"})
            assert daemon.agent() == "drain\n"
            os.kill(daemon.workers()[0], signal.SIGTERM)
            daemon.process.terminate()
            eventually(lambda: "Shutting down" in log.read_text())
        served = [future.result() for future in replies]
        assert [(status, len(reply["moves"])) for status, reply in served] == [(200, 1)] * 3
        assert "scoring" not in served[0][1]["moves"][0]
        assert daemon.process.wait(60) == 0
        assert [alive(worker) for worker in daemon.workers()] == [False]


def test_dead_and_hung_workers_are_replaced_and_no_request_is_lost(log, clients):
    with Daemon(log, "-t", "60") as daemon:
        os.kill(daemon.workers()[-1], signal.SIGKILL)
        eventually(lambda: len(daemon.workers()) == 2)
        with held(daemon):
            pending = clients.submit(daemon.play, game())
            daemon.wait_until_busy()
            os.kill(daemon.workers()[-1], signal.SIGKILL)
        assert len(pending.result()["moves"]) == 1
        with held(daemon):
            assert len(daemon.play(game(timeout=0.01))["moves"]) == 1
        assert [alive(worker) for worker in daemon.workers()] == [False, False, False, True]
        daemon.process.kill()
        eventually(lambda: not alive(daemon.workers()[-1]))


@pytest.mark.parametrize(("cap", "timeout"), [("0.001", 600), ("0.001", "none"), ("600", 0.001)])
def test_the_shorter_of_the_cap_and_the_timeout_cuts_a_search_short(log, cap, timeout):
    with Daemon(log, "--max-seconds", cap) as daemon:
        assert daemon.play(slow_game(timeout=timeout))["moves"][-1]["moves_evaluated"] < 20_000


def test_a_request_whose_client_has_gone_is_not_searched(log, clients):
    body = json.dumps(game([[7, 7]])).encode()
    with Daemon(log, "-L", "debug", "-t", "60") as daemon:
        with held(daemon):
            first = clients.submit(daemon.play, game())
            daemon.wait_until_busy()
            with socket.create_connection(("127.0.0.1", daemon.port)) as leaver:
                leaver.sendall(
                    b"POST /gomoku/play HTTP/1.1\r\nHost: x\r\nContent-Length: %d\r\n\r\n" % len(body)
                )
                leaver.sendall(body)
                daemon.get("/health")
            daemon.get("/health")
        first.result()
        daemon.play(game())
        assert daemon.logged("DEBUG Move") == [1, 1]


def test_daemonize_returns_once_it_serves_and_the_log_can_be_rotated(log):
    with Daemon(log, "-d") as daemon:
        pid = int(daemon.process.communicate(timeout=60)[0])
        try:
            assert daemon.process.returncode == 0
            log.rename(log.with_name("old"))
            os.kill(pid, signal.SIGHUP)
            daemon.play(game())
            assert "POST /gomoku/play" in log.read_text()
        finally:
            os.kill(pid, signal.SIGTERM)
        eventually(lambda: not alive(pid))


@pytest.mark.parametrize(
    "flags",
    [["-b", "host"], ["-b", "70000"], ["-a", "-1"], ["-L", "loud"], ["-w", "0"], ["-q", "-1"], ["-t", "nan"]],
)
def test_a_bad_flag_is_named(flags):
    result = CliRunner().invoke(main, flags)
    assert result.exit_code == 2
    assert f"Invalid value for '{flags[0]}'" in result.output


def run(*command):
    result = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert result.returncode == 1
    (line,) = result.stderr.splitlines()
    return line


def test_a_taken_port_and_an_unwritable_log_are_explained_before_the_fork(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert re.search(f"cannot listen on port {port}.*in use", run(BIN / "gomoku-httpd", "-d", "-b", port))
    assert "cannot write the log" in run(BIN / "gomoku-httpd", "-d", "-b", "0", "-l", tmp_path / "no" / "log")


def test_without_the_extra_it_says_what_to_install():
    script = (
        "import sys; sys.modules['uvicorn'] = None; from minigames_gomoku.protocols.httpd import main; main()"
    )
    assert re.search(
        r"needs uvicorn.*pip install '\.\[httpd\]'", run(sys.executable, "-c", script, "-b", "0")
    )


@pytest.mark.skipif(not HAPROXY, reason="HAProxy is not installed")
def test_the_shipped_haproxy_configuration(tmp_path, clients):
    with ExitStack() as stack:
        daemons = [stack.enter_context(Daemon(tmp_path / f"log{n}", "-t", "60")) for n in range(3)]
        listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        port = listener.getsockname()[1]
        ports = {f"950{n}": daemon.port for n, daemon in enumerate(daemons)}
        ports |= {f"960{n}": daemon.agent_port for n, daemon in enumerate(daemons)}
        config = HAPROXY_CONFIG.read_text().replace("bind 127.0.0.1:9900", f"bind fd@{listener.fileno()}")
        (tmp_path / "cfg").write_text(re.sub(r"\b9[56]0\d\b", lambda match: str(ports[match[0]]), config))
        output = tmp_path / "haproxy.log"
        proxy = subprocess.Popen(
            [HAPROXY, "-db", "-f", tmp_path / "cfg"],
            pass_fds=[listener.fileno()],
            stderr=stack.enter_context(output.open("w")),
        )
        stack.callback(proxy.wait)
        stack.callback(proxy.kill)

        def play():
            status, reply, _ = ask(port, "POST", "/gomoku/play", game())
            assert status == 200, reply
            SCHEMA.validate(reply)

        def wait_for(pattern):
            eventually(lambda: re.search(pattern, output.read_text()))

        # With every worker busy, the agents drain all three, and a fourth request waits its turn.
        with held(*daemons):
            pending = [clients.submit(daemon.play, game()) for daemon in daemons]
            for n in range(3):
                wait_for(f"daemon{n} enters drain")
            pending.append(clients.submit(play))
            eventually(lambda: ask(port, "GET", "/health")[0] == 200)
        for future in pending:
            future.result()
        wait_for(r"daemons/queue\d .* 200 ")
        for n in range(3):
            wait_for(f"daemon{n} is UP")

        # A daemon that dies with a request in hand loses nothing.
        with held(*daemons):
            lost = clients.submit(play)
            victim = eventually(lambda: next((d for d in daemons if d.get("/ready")[0] == 503), None))
            victim.process.kill()
        lost.result()
        for _ in range(6):
            play()

        for daemon in daemons:
            daemon.process.kill()
            daemon.process.wait()
        wait_for("has no server available")
        assert ask(port, "POST", "/gomoku/play", game())[:2] == (503, {"error": "no daemon is available"})
