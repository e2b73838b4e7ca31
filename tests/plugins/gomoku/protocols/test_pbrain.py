import re
import shlex
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minigames import Budget, Turn
from minigames_gomoku import GAME, minigames_opponents
from minigames_gomoku.protocols.gomocup.pbrain import OPPONENTS, Brain
from minigames_gomoku.rules.options import Options
from minigames_gomoku.rules.rules import Gomoku
from tests.plugins.gomoku.protocols.support import BIN, QUICK


def replies(*lines, brain=None):
    return list((brain or Brain(OPPONENTS["grandmaster"])).replies(["INFO timeout_turn 0", *lines]))


def board(own, theirs):
    return [
        "BOARD",
        *(f"{place},2" for place in theirs.split()),
        *(f"{place},1" for place in own.split()),
        "DONE",
    ]


def test_the_installed_program_reads_what_a_windows_manager_writes():
    lines = ["\ufeffINFO timeout_turn 50", "", "about", "START 20", "x" * 100_000, "\udcff"]
    lines += [*board("19,0 19,1 19,2 19,3", "0,0 0,2 0,4 0,6"), "END", "ABOUT"]
    text = "\r\n".join(lines).encode(errors="surrogateescape")
    result = subprocess.run([BIN / "pbrain-minigames"], input=text, capture_output=True, check=True)
    about, ok, too_long, not_text, move = result.stdout.decode("ascii").splitlines()
    assert re.fullmatch(r'name="minigames", version="[\d.]+"', about)
    assert (ok, move, result.stderr) == ("OK", "19,4", b"")
    assert too_long.startswith("UNKNOWN") and not_text.startswith("UNKNOWN")


def test_it_plays_a_whole_game_as_an_engine_from_the_settings():
    command = shlex.join([str(BIN / "pbrain-minigames"), "--level", "apprentice"])
    (rival,) = minigames_opponents(GAME, {"engines": {"twin": command}})
    rules = Gomoku(Options(size=9, rule="exact"))
    state, history = rules.start(0), ()
    while moves := rules.moves(state):
        move = moves[0]
        if state.to_move == 1:
            turn = Turn(rules=rules, state=state, history=history, budget=Budget(seconds=30))
            move = next(iter(rival.think(turn))).move
        state, history = rules.play(state, move), (*history, move)
    assert rules.outcome(state).payoffs == (0, 1)


@pytest.mark.parametrize("own", ["", "9,9", "9,9 11,9 13,9 9,11", "9,9 11,9 13,9 9,11 9,13 13,13 11,14"])
def test_a_four_is_blocked_whatever_the_stone_counts(own):
    assert replies("START 15", *board(own, "0,3 2,3 3,3 1,3")) == ["OK", "4,3"]


@pytest.mark.parametrize(("rule", "move"), [(0, "3,0"), (1, "4,5")])
def test_the_rule_decides_whether_six_is_worth_making(rule, move):
    stones = board("0,0 1,0 2,0 4,0 5,0", "0,5 1,5 2,5 3,5 9,9")
    assert replies(f"INFO rule {rule}", "START 15", *stones) == ["OK", move]


def test_another_rule_is_refused_at_the_next_move_request():
    ok, refusal, move = replies("INFO rule 8", "START 15", "TURN 0,0", "INFO rule 0", "TURN 0,0")
    assert ok == "OK" and refusal.startswith("ERROR rule '8' is not supported")
    assert re.fullmatch(r"\d+,\d+", move)


def test_takeback_and_restart_free_the_points():
    lines = [
        "START 15",
        *board("", "0,3 1,3 2,3 3,3"),
        "TURN 4,3",
        "TAKEBACK 4,3",
        "TAKEBACK 3,3",
        "TURN 3,3",
    ]
    assert replies(*lines, "RESTART", "TAKEBACK 3,3") == [
        *("OK", "4,3", "ERROR 4,3 is already taken", "OK", "OK", "4,3"),
        *("OK", "ERROR there is no stone at '3,3'"),
    ]


@pytest.mark.parametrize(
    ("lines", "reply"),
    [
        (["BEGIN"], "ERROR no game has been started"),
        (["RESTART"], "ERROR no game has been started"),
        (board("1,1", "2,2"), "ERROR no game has been started"),
        (["START 21"], "ERROR the board's size must be from 5 to 20"),
        (["START"], "ERROR the board's size"),
        (["RECTSTART 15,20"], "UNKNOWN"),
        (["START 5", "TURN 5,0"], "ERROR 5,0 is off the board"),
        (["START 5", "TURN a1"], "ERROR 'a1' is not column,row"),
        (["START 5", "TURN 0,0", "BEGIN"], "ERROR BEGIN needs an empty board"),
        (["START 5", *board("1,1", "1,1")], "ERROR 1,1 is already taken"),
        (["START 5", "BOARD", "1,1,3", "2,2,1", "DONE"], "ERROR '1,1,3' is not column,row,1"),
        (
            ["START 5", *board(" ".join(f"{n % 5},{n // 5}" for n in range(25)), "")],
            "ERROR the board is full",
        ),
    ],
)
def test_what_cannot_be_done_gets_one_reply_with_the_cause(lines, reply):
    *earlier, last = replies(*lines)
    assert last.startswith(reply)
    assert not any(line.startswith(("ERROR", "UNKNOWN")) for line in earlier)


@pytest.mark.parametrize(
    ("info", "least", "most"),
    [
        ([], 0, 0),
        (["timeout_turn 5000"], 4, 4.9),
        (["timeout_turn 5000", "timeout_match 0", "time_left 2147483647"], 4, 4.9),
        (["timeout_turn 30000", "timeout_match 20000"], 0.5, 2),
        (["timeout_turn 30000", "timeout_match 180000", "time_left 2000"], 0.01, 0.2),
        (["timeout_turn 30000", "time_left -5"], 0, 0),
        (["timeout_turn 1000", "timeout_turn soon", "folder C:\\a b", "max_memory 0", ""], 0.8, 0.95),
    ],
)
def test_the_time_for_a_move_respects_every_limit(info, least, most):
    brain = Brain(OPPONENTS["grandmaster"])
    assert replies(*(f"INFO {line}" for line in info), "START 15", brain=brain) == ["OK"]
    assert least <= brain.clock.allowance() <= most


@pytest.mark.parametrize("limit", ["timeout_match", "time_left"])
def test_the_match_clock_runs_down_unprompted_and_starts_again(limit):
    brain = Brain(OPPONENTS["grandmaster"])
    replies("INFO timeout_turn 30000", f"INFO {limit} 10000", "START 15", brain=brain)
    brain.clock.spend(10)
    assert brain.clock.allowance() == 0
    list(brain.replies(["RESTART"]))
    assert brain.clock.allowance() > 0.3


PLACES = st.builds("{},{}".format, st.integers(0, 5), st.integers(0, 5))
STONES = st.lists(st.builds("{},{}".format, PLACES, st.integers(1, 2)), unique_by=lambda line: line[:3])
COMMANDS = st.one_of(
    st.sampled_from(["START 6", "RESTART", "BEGIN", "ABOUT", "DONE", "INFO rule 1", "INFO", "START 1e9"]),
    st.builds("{} {}".format, st.sampled_from(["TURN", "TAKEBACK", "START"]), PLACES | st.text(max_size=6)),
    st.text(max_size=10),
).map(lambda line: [line]) | STONES.map(lambda stones: ["BOARD", *stones, "DONE"])


@settings(QUICK, max_examples=60)
@given(st.lists(COMMANDS, max_size=12))
def test_any_commands_get_protocol_replies(commands):
    for reply in replies("START 6", *(line for lines in commands for line in lines)):
        assert re.fullmatch(r"OK|[0-9],[0-9]|name=.*|(ERROR|UNKNOWN) [ -~]{1,500}", reply)
