"""The shell under faulty plugins, signals, kills and random input."""

import os
import signal
import termios
import time
from pathlib import Path
from random import Random

import pytest

from tests.monkey import kill_at_random, monkey
from tests.processes import alive, children, eventually
from tests.screens import LOCAL, filled_profile, shake_local

VIEW = """
import os
from attrs import evolve
from tests.toys import PILE
class Bad(View):
    def draw(self, scene):
        {}
        return Frame(text="drawn")
@hookimpl
def minigames_games(): return [evolve(PILE, id="bad", view=Bad)]
"""
needs_proc = pytest.mark.skipif(
    not Path("/proc/self/task").exists(), reason="finds child processes through /proc"
)


@pytest.mark.parametrize(
    "misdeed",
    [
        "raise RuntimeError('\\x1b[2Jboom')",
        "raise SystemExit",
        "return 7",
        "return Frame(text=[('blurple', 'x')])",
        "print('noise'); os.write(1, b'noise'); os.write(2, b'noise')",
    ],
)
def test_a_faulty_view_is_named_and_the_game_goes_on(install, shell, misdeed):
    install("bad", VIEW.format(misdeed))
    with shell("play", "bad", "-o", "stones=1") as terminal:
        terminal.wait_for("Plugin bad: its view")
        terminal.press("enter")
        terminal.wait_for("You win")
        assert b"noise" not in terminal._output


def test_faulty_rules_lose_nothing(install, shell, store):
    install(
        "bad",
        """
        from tests.toys import Pile
        class Bad(Pile):
            def play(self, state, move): return None if move == "take 2" else super().play(state, move)
        @hookimpl
        def minigames_games(): return [Game(id="bad", title="Bad", rules=Bad)]
        """,
    )
    with shell("play", "bad", "--hot-seat") as terminal:
        terminal.wait_for("North to move")
        terminal.type("take 1\ntake 2\n")
        terminal.wait_for("Plugin bad: its rules broke the contract")
        terminal.type("take 3\n")
        terminal.wait_for("6 stones")
    assert store.games.load(1).state.record.moves == ("take 1", "take 3")


def test_a_failed_opponent_is_named_and_the_game_is_kept(shell):
    with shell("play", "pile", "--level", "dies", "--side", "2") as terminal:
        terminal.wait_for("Plugin toys: opponent dies ended its process")
        terminal.press("left")
        terminal.wait_for("Enter asks again")
        terminal.type("home\n")
        terminal.wait_for("Continue Pile")


@needs_proc
@pytest.mark.parametrize("opponent", ["ponders", "spins"])
@pytest.mark.parametrize(
    "how", ["ctrl-c", signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT, signal.SIGKILL]
)
@pytest.mark.cold_start
def test_however_it_ends_no_worker_is_left_and_the_terminal_is_restored(shell, how, opponent):
    with shell("play", "pile", "--level", opponent, "--side", "2") as terminal:
        terminal.wait_for("is thinking")
        [worker] = eventually(lambda: children(terminal.process.pid))
        terminal.press(how) if how == "ctrl-c" else terminal.process.send_signal(how)
        terminal.wait_for_exit()
        eventually(lambda: not alive(worker))
        if how != signal.SIGKILL:
            assert_restored(terminal)
            assert terminal.screen.strip() == ""


STUCK = """
from pathlib import Path
from attrs import evolve
from tests.toys import PILE, Pile
def stick(part):
    if part == {part!r}:
        Path({marker!r}).touch()
        {loop}
stick("import")
class Stuck(Pile):
    def play(self, state, move):
        stick("rules")
        return super().play(state, move)
class StuckView(View):
    def draw(self, scene):
        if scene.last_move: stick("view")
        return super().draw(scene)
@hookimpl
def minigames_games(): return [evolve(PILE, id="stuck", rules=Stuck, view=StuckView)]
@hookimpl
def minigames_finished(): stick("hook")
"""
SWALLOWS = (
    "while True:\n            try:\n                while True: pass\n            except BaseException: pass"
)


@pytest.mark.parametrize("mode", [[], ["--lines"]], ids=["shell", "lines"])
@pytest.mark.parametrize(
    ("part", "loop", "how"),
    [
        *((part, "while True: pass", "ctrl-c") for part in ("import", "rules", "view", "hook")),
        ("view", "__import__('time').sleep(999)", signal.SIGINT),
        ("view", "__import__('re').match('(a+)+b', 'a' * 99)", "ctrl-c"),
        ("hook", "while True: pass", signal.SIGTERM),
        ("hook", SWALLOWS, "ctrl-c"),
    ],
    ids=lambda value: str(value)[:14],
)
def test_a_plugin_that_never_returns_is_interrupted_and_named(
    install, shell, tmp_path, mode, part, loop, how
):
    marker = tmp_path / "stuck"
    install("stuck", STUCK.format(part=part, loop=loop, marker=str(marker)))
    with shell("play", "stuck", "--hot-seat", "-o", "stones=1", *mode) as terminal:
        terminal.wait_for(lambda screen: "1 stones" in screen or marker.exists())
        terminal.type("take 1\n")
        terminal.wait_for(lambda _: marker.exists())
        terminal.press(how) if how == "ctrl-c" else terminal.process.send_signal(how)
        assert terminal.wait_for_exit() == (143 if how == signal.SIGTERM else 130)
        assert "Interrupted while plugin stuck was running" in terminal.screen
        assert "Traceback" not in terminal.screen
        if b"?1049h" in terminal._output:
            assert_restored(terminal)


def test_keys_typed_during_a_slow_call_are_not_lost(install, shell, tmp_path, store):
    install(
        "stuck", STUCK.format(part="hook", loop="__import__('time').sleep(1)", marker=str(tmp_path / "stuck"))
    )
    with shell("play", "stuck", "--hot-seat", "-o", "stones=1") as terminal:
        terminal.wait_for("1 stones")
        terminal.press("enter")
        terminal.wait_for(lambda _: (tmp_path / "stuck").exists())
        terminal.type("rematch\n")
        terminal.wait_for(lambda _: len(store.games.summaries(9)) == 2)


@pytest.mark.cold_start
def test_a_stop_gives_the_terminal_back_and_stops_the_clock(shell, store):
    with shell("play", "pile", "--clock", "5+0") as terminal:
        terminal.wait_for("Your move")
        terminal.process.send_signal(signal.SIGTSTP)
        assert os.WIFSTOPPED(os.waitpid(terminal.process.pid, os.WUNTRACED)[1])
        assert terminal.screen.strip() == ""
        assert_restored(terminal)
        assert store.games.load(1).state.stopwatch.started is None
        terminal.process.send_signal(signal.SIGCONT)
        terminal.wait_for("Your move")
        terminal.press("enter")
        terminal.wait_for("Novice played")


def test_a_crash_restores_the_terminal(install, shell):
    install(
        "saboteur",
        "import minigames_host.ui.shell.screens.home as home\nhome.HomeScreen.key = lambda *_: 1 / 0",
    )
    with shell() as terminal:
        terminal.wait_for("Your mistakes")
        terminal.press("down")
        assert terminal.wait_for_exit() == 1
        assert_restored(terminal)


def assert_restored(terminal):
    modes = termios.tcgetattr(terminal._master)[3]
    assert modes & termios.ICANON
    assert modes & termios.ECHO
    for on, off in ((b"?1049h", b"?1049l"), (b"?1000h", b"?1000l"), (b"?25l", b"?25h"), (b"?7l", b"?7h")):
        assert terminal._output.rfind(off) > terminal._output.rfind(on)


def test_the_screen_after_many_partial_redraws_is_that_of_a_full_one(shell):
    random = Random(1)
    with shell("play", "chess", "--hot-seat") as terminal:
        terminal.wait_for("White to move")
        for _ in range(60):
            terminal.press(random.choice(["up", "down", "left", "right", "enter", "?", "#", "ctrl-z"]))
            time.sleep(0.01)
        terminal.press("space")  # closes the help, if it is open
        terminal.type("/zz9")
        before = terminal.wait_for("Move: zz9")
        written = len(terminal._output)
        terminal.press("ctrl-l")
        terminal.wait_for(lambda screen: len(terminal._output) > written and screen == before)


@pytest.mark.parametrize("seed", range(4))
def test_a_kill_loses_no_move_that_was_shown(home, seed):
    shown, stored = kill_at_random(home, seed)
    assert stored[: len(shown)] == shown


@pytest.mark.parametrize("game", [None, "gomoku", "chess", "morris", "dual-clash", "pile", "cards", "fuse"])
def test_random_keys_clicks_and_resizes_break_nothing(toys, home, game):
    monkey(["play", game] if game else ["--debug"], home, seed=1, events=400)
    assert not os.path.exists(home / "minigames.log") or game in (None, "pile")


@pytest.mark.parametrize(
    "command",
    [
        "puzzle chess",
        "puzzle gomoku --theme four",
        "learn morris",
        "campaign dual-clash 1",
        "review",
        "replay",
    ],
)
def test_random_input_breaks_nothing_in_practice_or_in_a_review(home, minigames, command):
    stored = ["1"] if command in ("review", "replay") else []
    if stored:
        minigames("play", "gomoku", "--hot-seat", input="a1\na2\nb1\nb2\nc1\nc2\nd1\nd2\ne1\n")
    monkey([*command.split(), *stored], home, seed=3, events=200)
    assert not os.path.exists(home / "minigames.log")


@pytest.mark.parametrize(
    "arguments",
    [
        ["chess", "--clock", "0.02+0.2"],
        ["whist", "--seats", "human,novice,human", "--clock", "1+0"],
        ["auction", "-o", "players=3"],
    ],
    ids=lambda arguments: arguments[0],
)
def test_random_input_breaks_nothing_on_a_clock_or_with_secrets(home, arguments):
    plugins = [
        f"--plugin={Path(__file__).parents[3]}/examples/{name}/{name}.py" for name in ("whist", "auction")
    ]
    monkey([*plugins, "play", *arguments], home, seed=2, events=300)
    assert not os.path.exists(home / "minigames.log")


@pytest.fixture(scope="module")
def profile():
    with filled_profile() as folder:
        yield folder


@pytest.mark.parametrize("screen", LOCAL)
def test_random_input_reaches_each_screen_and_breaks_nothing(profile, screen):
    shake_local(profile, screen, seed=len(screen), events=10)
