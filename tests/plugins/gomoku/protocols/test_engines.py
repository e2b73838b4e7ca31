import json
import os
import shlex
import subprocess
import sys
import time
from pathlib import Path

import pytest
from attrs import evolve
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from minigames import Budget, DataError, Engine, Game, OpponentError, Turn
from minigames.testing import Terminal
from minigames_gomoku import GAME, minigames_opponents
from minigames_gomoku.protocols.gomocup import conversation
from minigames_gomoku.rules.options import Options
from minigames_gomoku.rules.rules import Gomoku
from tests.plugins.gomoku.protocols.support import BIN
from tests.processes import alive, eventually

SCRIPT = Path(__file__).with_name("scripted_engine.py")


def opponent(entry):
    (found,) = minigames_opponents(GAME, {"engines": {"rival": entry}})
    return found


def decisions(rival, moves=(), seconds=5, cancelled=lambda: False, prepare=True, **options):
    rules = Gomoku(Options(**options))
    state = rules.start(0)
    for move in moves:
        state = rules.play(state, move)
    turn = Turn(rules=rules, state=state, history=moves, budget=Budget(seconds=seconds), cancelled=cancelled)
    if prepare and rival.prepare:
        rival.prepare(turn)
    return list(rival.think(evolve(turn, started=time.monotonic())))


def reply(*args, **kwargs):
    return decisions(*args, **kwargs)[-1].move


class Scripted:
    def __init__(self, folder):
        self.log = folder / "heard"

    def command(self, habit="plain"):
        return shlex.join([sys.executable, "-S", str(SCRIPT), habit, str(self.log)])

    def heard(self):
        return [line.split(" ", 1)[1] for line in self.log.read_text().splitlines()]

    def processes(self):
        return list(dict.fromkeys(int(line.split()[0]) for line in self.log.read_text().splitlines()))


@pytest.fixture
def scripted(tmp_path):
    return Scripted(tmp_path)


def assert_gone(pid):
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)


def test_the_engine_is_told_the_rule_the_time_the_extra_info_and_the_stones_in_order(scripted):
    rival = opponent(
        {"command": scripted.command(), "seconds": 7, "options": {"max_node": 5000, "ponder": False}}
    )
    assert rival.budget.seconds == 7
    (decision,) = decisions(rival, ("a9", "c1", "e5"), seconds=1.5, size=9, rule="exact")
    assert (decision.move, decision.notes[0].text) == ("b9", "In its own words and coordinates: depth 1")
    assert scripted.heard() == [
        "START 9",
        *("INFO rule 1", "INFO timeout_match 0", "INFO max_node 5000", "INFO ponder 0"),
        *("INFO timeout_turn 1500", "INFO time_left 2147483647"),
        *("BOARD", "0,0,2", "2,8,1", "4,4,2", "DONE"),
    ]


@pytest.mark.parametrize(
    "habit",
    ["plain", "bare-cr", "suggests", "deaf", "about UNKNOWN", "about unknown command", "about ERROR what"],
)
def test_one_process_plays_a_whole_game(scripted, habit):
    rival = opponent(scripted.command(habit))
    assert reply(rival) == "a15"
    assert reply(rival, ("a15", "b15")) == "c15"
    assert reply(rival, ("a15", "b15", "c15", "h8")) == "d15"
    assert len(scripted.processes()) == 1
    assert "TURN 7,7" in scripted.heard()


@pytest.mark.parametrize(
    ("moves", "options", "expected"),
    [((), {}, "a15"), (("h8", "a15"), {}, "b15"), (("a15", "h8"), {"size": 19}, "a19")],
)
def test_an_undo_or_another_game_gets_a_fresh_process(scripted, moves, options, expected):
    rival = opponent(scripted.command())
    reply(rival)
    assert reply(rival, moves, **options) == expected
    old, _ = scripted.processes()
    assert_gone(old)


@pytest.mark.parametrize(
    ("habit", "message"),
    [
        ("dies", r"^rival stopped with exit status 1: out of  \[31mmemory$"),
        ("killed", "rival was ended by signal 9"),
        ("fifteen", "rival refused a 15x15 board: only 15"),
        ("says ERROR no renju", "rival refused to move: no renju"),
        ("says unknown", "rival refused to move: unknown"),
        ("says 7,7", "rival played 7,7, which is taken or off the board"),
        ("says 15,0", "rival played 15,0"),
        ("says -1,-1", "rival played -1,-1"),
    ],
)
def test_a_failing_engine_is_named_with_the_cause_and_ended(scripted, habit, message):
    with pytest.raises(OpponentError, match=message):
        reply(opponent(scripted.command(habit)), ("h8",))
    assert_gone(*scripted.processes())


@pytest.mark.parametrize("habit", ["hangs", "babbles", "says perhaps"])
def test_an_engine_that_never_moves_is_stopped(scripted, habit, monkeypatch):
    monkeypatch.setattr(Engine, "grace_seconds", 0.4)
    with pytest.raises(OpponentError, match=r"rival gave no answer in 0\.5 s"):
        reply(opponent(scripted.command(habit)), seconds=0.1)
    assert_gone(*scripted.processes())


def test_the_start_is_not_charged_to_the_first_move(scripted, monkeypatch):
    monkeypatch.setattr(Engine, "grace_seconds", 0.5)
    assert reply(opponent(scripted.command("starts slowly")), seconds=0.1) == "a15"


def test_an_engine_that_never_starts_is_stopped(scripted, monkeypatch):
    monkeypatch.setattr(Engine, "start_seconds", 0.5)
    with pytest.raises(OpponentError, match=r"rival gave no answer in 0\.5 s"):
        reply(opponent(scripted.command("never starts")))
    assert_gone(*scripted.processes())


def test_a_caller_need_not_prepare_the_engine(scripted):
    rival = opponent(scripted.command())
    assert [reply(rival, moves, prepare=False) for moves in ((), ("a15", "b15"))] == ["a15", "c15"]
    assert len(scripted.processes()) == 1


def test_an_engine_that_ignores_about_is_not_kept_waiting_again(scripted, monkeypatch):
    monkeypatch.setattr(conversation, "PINGS", 3)
    rival = opponent(scripted.command("silent about"))
    for moves in ((), ("a15", "b15"), ("a15", "b15", "c15", "h8")):
        reply(rival, moves)
    assert scripted.heard().count("ABOUT") == 3 + 1


def test_an_error_later_in_the_game_is_still_a_refusal(scripted):
    rival = opponent(scripted.command("refuses turn"))
    reply(rival)
    with pytest.raises(OpponentError, match="rival refused to move: no memory"):
        reply(rival, ("a15", "b15"))


@pytest.mark.parametrize(("habit", "command"), [("hangs", "BEGIN"), ("never starts", "START")])
def test_cancelling_ends_the_engine_without_a_move(scripted, habit, command):
    def cancelled():
        return scripted.log.exists() and command in scripted.log.read_text()

    assert decisions(opponent(scripted.command(habit)), cancelled=cancelled) == []
    assert_gone(*scripted.processes())


def test_a_missing_engine_points_to_the_settings(tmp_path):
    with pytest.raises(
        OpponentError, match=r"rival cannot be started: .*nowhere.*No such file.*in the settings"
    ):
        reply(opponent(str(tmp_path / "nowhere")))


def test_a_path_with_spaces_and_a_tilde_needs_no_quotes(scripted, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    program = tmp_path / "Bob's engine"
    program.write_text(f"#!/bin/sh\nexec {scripted.command()}\n")
    program.chmod(0o755)
    assert reply(opponent("~/Bob's engine")) == "a15"


def test_a_bad_entry_explains_itself_and_spares_the_others(scripted):
    bad, good = minigames_opponents(GAME, {"engines": {"bad": " ", "good": scripted.command()}})
    with pytest.raises(OpponentError, match="engine bad in the settings: the command is empty"):
        reply(bad)
    assert reply(good) == "a15"


def configure(home, command):
    (home / "settings.toml").write_text(f"[games.gomoku.engines]\nrival = {json.dumps(command)}\n")


def test_in_the_shell_an_engine_plays_and_its_failure_is_explained(scripted, tmp_path):
    configure(tmp_path, scripted.command("says 0,0"))
    with Terminal("play", "gomoku", "--seats", "rival,human", home=tmp_path, columns=160) as terminal:
        terminal.wait_for("Your move")
        terminal.type("h8\n")
        terminal.wait_for("Rival played 0,0, which is taken")


def arena(home, command, *arguments):
    configure(home, command)
    command = [BIN / "minigames", "arena", "gomoku", *arguments, "--jobs", "1", "--json"]
    return subprocess.run(
        command, env={**os.environ, "MINIGAMES_HOME": str(home)}, capture_output=True, text=True
    )


def test_in_the_arena_each_game_takes_one_process_and_none_is_left(scripted, tmp_path):
    result = json.loads(arena(tmp_path, scripted.command(), "rival", "apprentice", "--games", "2").stdout)
    assert result["losses"] == 2
    assert len(scripted.processes()) == 2
    eventually(lambda: not any(map(alive, scripted.processes())))


def test_engines_are_for_gomoku_alone_and_must_be_a_table():
    assert minigames_opponents(Game(id="other", title="", rules=Gomoku), {"engines": {"a": "b"}}) == []
    with pytest.raises(DataError, match="must be a table"):
        minigames_opponents(GAME, {"engines": "rapfi"})


@settings(max_examples=40, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(
    st.lists(
        st.binary(max_size=30) | st.sampled_from([b"OK", b"3,4", b"99,1", b"SUGGEST 1,1", b"ERROR \x1b"])
    )
)
def test_any_output_gives_a_move_or_a_printable_error(tmp_path, lines):
    (tmp_path / "output").write_bytes(b"\n".join([b"OK", *lines]))
    try:
        move = reply(opponent(shlex.join(["cat", str(tmp_path / "output")])))
    except OpponentError as error:
        assert str(error).startswith("rival ") and str(error).isprintable()
    else:
        assert move in Gomoku(Options()).moves(Gomoku(Options()).start(0))


THREE = ("a15", "b15", "c15")


@pytest.mark.parametrize(
    ("stones", "answer", "moves"),
    [
        ((), "0,0 1,0 2,0", THREE),
        (THREE, "swap", ("black",)),
        (THREE, "7,7", ("white", "h8")),
        (THREE, "7,7 8, 7", ("h8", "i8")),
        ((*THREE, "d15", "e15"), "7,7", ("white", "h8")),
    ],
)
def test_one_answer_to_swap2board_gives_all_its_moves(scripted, stones, answer, moves):
    rival, history = opponent(scripted.command(f"says {answer}")), stones
    for _ in moves:
        history = (*history, reply(rival, history, rule="renju", opening="swap2"))
    assert history[len(stones) :] == moves
    asked = ["SWAP2BOARD", *(f"{column},0" for column in range(len(stones))), "DONE"]
    assert scripted.heard()[1] == "INFO rule 4" and scripted.heard()[5:] == asked


def test_after_the_choice_the_engine_is_sent_only_the_stones(scripted):
    rival = opponent(scripted.command())
    assert reply(rival, (*THREE, "black"), opening="swap2") == "d15"
    assert scripted.heard()[5:] == ["BOARD", "0,0,2", "1,0,1", "2,0,2", "DONE"]


@pytest.mark.parametrize(
    ("answer", "moves", "opening", "message"),
    [
        ("UNKNOWN", (), "swap2", "refused to play Swap2"),
        ("SWAP", (), "swap2", "answered 'SWAP' to SWAP2BOARD with 0 stones"),
        ("7,7 7,7", THREE, "swap2", "played 7,7, which is taken"),
        (
            "7,7",
            ("f8", "a1", "g8", "a3", "h6", "a5", "h7", "a7"),
            "free",
            "forbidden: it makes two open threes",
        ),
    ],
)
def test_an_answer_against_the_rule_set_is_reported(scripted, answer, moves, opening, message):
    with pytest.raises(OpponentError, match=message):
        reply(opponent(scripted.command(f"says {answer}")), moves, rule="renju", opening=opening)
