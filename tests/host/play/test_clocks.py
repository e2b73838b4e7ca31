"""Clocks: their arithmetic, their flags, and what they survive."""

import json
import subprocess
import sys
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minigames_host.errors import HostError
from minigames_host.play.clocks import parse_time_control
from minigames_host.play.match import Match
from minigames_host.play.requests import move_request
from minigames_host.play.saved_game import SavedGame
from minigames_host.storage.records import Seat, TimeControl
from minigames_host.ui.text.clocks import clock_text

GAMES = ("gomoku", "chess", "morris", "dual-clash")
INSTANT = "0.002+0"


@pytest.mark.parametrize(
    ("text", "seconds", "increment"),
    [
        ("5+3", 300, 3),
        (" 5 + 3 ", 300, 3),
        ("10", 600, 0),
        ("0.5+0.05", 30, 0.05),
        ("0,5+0", 30, 0),
        (".25|1", 15, 1),
        ("1/30+0.05", 2, 0.05),
    ],
)
def test_a_time_control_is_read_as_people_write_it(text, seconds, increment):
    assert parse_time_control(text) == TimeControl(seconds=seconds, increment=increment)


@given(st.text("0123456789+./,| -einf", max_size=12))
def test_any_text_gives_a_usable_clock_or_a_message(text):
    try:
        control = parse_time_control(text)
    except HostError as error:
        assert "clock" in str(error)
    else:
        assert 0 < control.seconds <= 7 * 24 * 3600


@pytest.mark.parametrize(
    ("seconds", "text"), [(3723, "1:02:03"), (299.9, "4:59"), (10, "0:10"), (9.99, "0:09.9"), (0, "0:00.0")]
)
def test_a_clock_shows_tenths_under_ten_seconds(seconds, text):
    assert clock_text(seconds) == text


def test_each_move_is_charged_to_its_mover_and_earns_the_increment(registry):
    match = Match.new(registry.game("pile"), {}, clock=parse_time_control("1+2"))
    match.replay(["take 1"] * 3, [10, 1, 5])
    assert match.clocks[-1] == (49, 61)
    match.rewind(1)
    assert match.clocks[-1] == (52, 60)
    match.redo()
    assert match.clocks[-1] == (52, 61)


@pytest.mark.parametrize("game", [*GAMES, "pile", "cards"])
def test_a_fallen_flag_loses_and_a_late_move_is_refused(begin, store, game):
    controller = begin(game=game, level="novice", clock=INSTANT)
    move = controller.match.position.legal[0]
    time.sleep(0.15)
    with pytest.raises(HostError, match=r"too late: .* ran out of time"):
        controller.play(move)
    assert (controller.match.moves, store.games.summaries(1)[0].standing) == ([], "lost")


@pytest.mark.parametrize(
    ("position", "payoffs"),
    [("k7/8/8/8/8/8/8/KQ6 w - - 0 1", (0.5, 0.5)), ("k7/p7/8/8/8/8/8/KQ6 w - - 0 1", (0, 1))],
)
def test_a_flag_draws_in_chess_if_the_other_side_cannot_mate(begin, position, payoffs):
    controller = begin(game="chess", level="novice", clock=INSTANT, options={"position": position})
    time.sleep(0.15)
    controller.poll()
    assert controller.match.outcome.payoffs == payoffs


def test_an_opponent_that_ignores_its_budget_loses_on_time(begin):
    controller = begin(level="hangs", side=1, clock=INSTANT)
    controller.wait()
    assert controller.match.outcome.reason == "North ran out of time"


def test_an_opponents_budget_is_its_own_or_its_share_of_the_clock(registry):
    def budget(clock):
        seats = [Seat(opponent="grandmaster")] * 2
        match = Match.new(registry.game("pile"), {}, seats=seats, clock=parse_time_control(clock))
        return move_request(match, registry, 0).task.seconds

    assert budget("30+0") == 2
    assert 0.02 < budget("1/30+0.05") < 0.2


def test_leaving_stops_the_clock_until_the_game_is_opened_again(begin, registry, store, control):
    controller = begin(clock="1+0")
    time.sleep(0.1)
    controller.suspend()
    left = controller.time_left(0)
    time.sleep(0.3)
    saved = SavedGame.open(registry, store, 1)
    assert saved.match.stopwatch == (pytest.approx(60 - left), None)
    again = control(saved)
    time.sleep(0.05)
    assert again.time_left(0) < left < 60


def test_a_killed_process_is_charged_only_until_it_was_last_seen(shell, registry, store):
    with shell("play", "pile", "--clock", "1+0") as terminal:
        terminal.wait_for("0:57")
        terminal.process.kill()
    first = SavedGame.open(registry, store, 1).match.stopwatch
    time.sleep(0.2)
    assert SavedGame.open(registry, store, 1).match.stopwatch == first
    assert first.started is None
    assert first.elapsed > 0.9


def test_the_shell_shows_both_clocks_warns_and_runs_them_under_the_help(shell, store):
    with shell("play", "pile", "--clock", "0.04+0") as terminal:
        screen = terminal.wait_for("Low on time!")
        assert "!0:02.4" in screen
        terminal.press("?")
        terminal.wait_for(lambda _: store.games.summaries(1)[0].standing == "lost")
        terminal.press("escape")
        assert "0:00.0" in terminal.wait_for("You lose: North ran out of time")


@pytest.mark.parametrize(("columns", "north", "east"), [(40, "North", "East"), (30, "N", "E")])
def test_a_narrow_terminal_shows_the_clocks_in_the_boards_title(shell, columns, north, east):
    with shell("play", "pile", "--clock", "90+0", columns=columns, rows=12) as terminal:
        assert f"{east} 1:30:00" in terminal.wait_for(f"{north} 1:29:5")


def test_the_form_offers_clocks_and_takes_a_typed_one(shell, store):
    with shell() as terminal:
        terminal.click(*terminal.find("Pile"))
        terminal.wait_for("New game: Pile")
        terminal.press("end", "up", "up", "up", "right")
        terminal.wait_for("◂ 1+0 ▸")
        terminal.press("left", "left", "down", "left", "left", "5", "enter")
        terminal.wait_for("25:00")
    assert store.games.load(1).state.record.clock == TimeControl(seconds=1500, increment=1)


def test_in_line_mode_the_flag_falls_while_nobody_types(toys):
    command = [sys.executable, "-m", "minigames_host", "play", "pile", "--clock", "0.02+0"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as game:
        output = game.stdout.read()  # the input stays open, as a script's might
    assert game.returncode == 0
    assert "East 0:01.2" in output
    assert "Low on time!" in output
    assert "You lose: North ran out of time" in output


def test_the_arena_plays_on_a_clock_and_reports_flags(toys, minigames):
    figures = json.loads(
        minigames("arena", "pile", "hangs", "first", "--games", 1, "--clock", "0.01", "--json")
    )
    assert (figures["losses"], figures["out_of_time"], figures["faults"]) == (1, {"a": 1, "b": 0}, [])
