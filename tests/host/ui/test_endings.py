"""Work that is kept as a program ends is kept however many signals come. A terminal that goes may bring three."""

import os
import signal
import subprocess
import sys
import termios

import pytest

SIGNALLED_WHILE_SAVING = """
import signal
from minigames_host.coach.study import Study
save = Study.save
def signalled_first(*arguments):
    for number in (signal.SIGHUP, signal.SIGTERM, signal.SIGINT):
        signal.raise_signal(number)
    return save(*arguments)
Study.save = signalled_first
"""


@pytest.mark.parametrize("mode", [[], ["--lines"]], ids=["shell", "lines"])
@pytest.mark.parametrize("how", ["ctrl-c", "ctrl-d", signal.SIGHUP, signal.SIGTERM])
def test_a_signal_does_not_cut_short_the_saving_of_an_analysis(install, shell, store, mode, how):
    install("signalled", SIGNALLED_WHILE_SAVING)
    with shell("analyse", "pile", *mode) as terminal:
        terminal.wait_for("Analysis")
        terminal.type("take 2\n")
        terminal.wait_for("8 stones")
        terminal.press(how) if isinstance(how, str) else terminal.process.send_signal(how)
        assert terminal.wait_for_exit() > 128 and "Traceback" not in terminal.screen
    assert store.games.load(1).state.record.moves == ("take 2",)


def test_an_embedding_program_dies_of_a_signal_with_its_clock_stopped_and_its_terminal_restored(
    toys, minigames, store
):
    minigames("play", "pile", "--clock", "5+0")
    master, slave = os.openpty()
    code = "from minigames_host.embed import *; Arcade(Store()).resume()"
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), slave)
    with subprocess.Popen(
        [sys.executable, "-c", code], env={**os.environ, "TERM": "xterm"}, **streams
    ) as program:
        output = b""
        while b"Your move" not in output:
            output += os.read(master, 1 << 16)
        assert store.games.load(1).state.stopwatch.started is not None
        program.terminate()
    assert program.returncode == -signal.SIGTERM
    assert store.games.load(1).state.stopwatch.started is None
    assert termios.tcgetattr(master)[3] & termios.ICANON
    os.close(master)
    os.close(slave)
