"""A signal that is ignored when a command starts, as SIGHUP is under nohup, stays ignored."""

import os
import signal
import sys
from contextlib import contextmanager

import psutil
import pytest

from minigames.testing import Terminal
from tests.host.server.support import LineClient, is_running
from tests.processes import eventually

SIGNALS = (signal.SIGHUP, signal.SIGINT, signal.SIGQUIT)

pytestmark = pytest.mark.cold_start


@contextmanager
def ignoring(*numbers):
    previous = {number: signal.signal(number, signal.SIG_IGN) for number in numbers}
    try:
        yield
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)


@pytest.mark.parametrize("number", [*SIGNALS, signal.SIGTERM])
def test_a_command_goes_on_after_a_signal_that_it_was_started_to_ignore(keep, number):
    with ignoring(number):
        game = keep(LineClient([sys.executable, "-m", "minigames_host", "play", "gomoku", "--hot-seat"]))
    game.expect("White> ")
    game.process.send_signal(number)
    game.send("h8")
    game.expect("Red> ")


def test_the_shell_goes_on_after_an_ignored_hangup(keep):
    with ignoring(signal.SIGHUP, signal.SIGTSTP):
        terminal = keep(Terminal("play", "gomoku", "--hot-seat"))
    before = terminal.wait_for("White")
    terminal.process.send_signal(signal.SIGHUP)
    terminal.process.send_signal(signal.SIGTSTP)
    terminal.press("enter")
    terminal.wait_for(lambda screen: screen != before and "h8" in screen.lower())
    assert psutil.Process(terminal.process.pid).status() != psutil.STATUS_STOPPED


@pytest.mark.parametrize("flags", [[], ["--lines"]])
def test_a_game_that_ignores_hangups_still_ends_when_its_terminal_has_gone(keep, flags):
    with ignoring(signal.SIGHUP):
        terminal = keep(Terminal("play", "gomoku", "--hot-seat", *flags))
    terminal.wait_for("White")
    with open(os.devnull) as nothing:
        os.dup2(nothing.fileno(), terminal._master)
    terminal.process.wait(30)


def test_a_server_and_its_helpers_outlive_a_hangup_but_a_session_still_ends_with_its_link(own_server, keep):
    with ignoring(*SIGNALS):
        server = own_server("--open")
    ann = server.player("ann")
    assert "played" in ann.run("play pile --level first --side 2")
    eventually(lambda: not server.sessions())
    processes = [psutil.Process(server.process.pid), *server.descendants()]
    for process in processes:
        for number in SIGNALS:
            process.send_signal(number)
    assert "played" in ann.run("play pile --level first --side 2")
    assert all(map(is_running, processes))

    typist = keep(ann.screen("play pile --hot-seat --lines"))
    typist.wait_for("North>")
    typist.press("ctrl-c")
    eventually(lambda: not server.sessions())

    screen = keep(ann.screen())
    screen.wait_for("LOBBY")
    [session] = server.sessions()
    server.fork_server().kill()
    server.process.kill()
    eventually(lambda: not is_running(session))
