import json
import shlex
import sys
import time

import pytest
from attrs import evolve

from minigames import Budget, OpponentError, Turn
from minigames.testing import Terminal
from minigames_chess import client, engines
from minigames_chess.engines import find_stockfish, opponents
from minigames_chess.options import Options
from minigames_chess.rules import Chess

ENGINE = """
import os, sys, time
for line in sys.stdin:
    print(line, end="", file=open(sys.argv[1], "a"), flush=True)
    if line == "uci\\n":
        print(os.environ.get("MORE_OPTIONS", ""))
        print("Welcome\\noption name Style type string default\\nuciok", flush=True)
    elif line == "isready\\n":
        time.sleep(float(os.environ.get("LOADING_SECONDS", 0)))
        print("readyok", flush=True)
    elif line.startswith("go"):
        exec(sys.argv[2])
"""


@pytest.fixture
def engine(tmp_path):
    """The command of an engine that runs some Python at each `go`, and logs what it is sent."""
    (tmp_path / "an engine.py").write_text(ENGINE)
    words = [sys.executable, "-u", str(tmp_path / "an engine.py"), str(tmp_path / "log")]
    yield lambda action: shlex.join([*words, action])
    for running in client._CONNECTIONS.values():
        running.close()


def ask(entry, *moves, prepare=True, variant="standard", start=0, **turn):
    rules = Chess(Options(variant=variant))
    state = rules.start(start)
    for move in moves:
        state = rules.play(state, move)
    opponent = opponents({"engines": {"rival": entry}})[-1]
    turn = Turn(rules=rules, state=state, history=moves, budget=Budget(seconds=0.1), **turn)
    if prepare:
        opponent.prepare(turn)
    return list(opponent.think(evolve(turn, started=time.monotonic())))


def test_an_engine_gets_its_options_and_the_moves_and_is_started_once(engine, tmp_path):
    action = "print('info depth 9 score cp 40 pv g1f3 g8f6\\nbestmove g1f3')"
    entry = {"command": engine(action), "options": {"Style": "wild"}}
    [decision] = ask(entry)
    assert (decision.move, decision.notes[0].line) == ("g1f3", ("g1f3", "g8f6"))
    assert 0.5 < decision.score < 0.6
    ask(entry, "e2e4", "e7e5")
    assert (tmp_path / "log").read_text().splitlines() == [
        "uci",
        "setoption name Style value wild",
        "ucinewgame",
        "isready",
        "position startpos",
        "go movetime 100",
        "position startpos moves e2e4 e7e5",
        "go movetime 100",
    ]


def test_an_engine_is_told_of_chess960_and_of_each_new_start(engine, tmp_path, monkeypatch):
    command = engine("print('bestmove a7a6')")
    with pytest.raises(OpponentError, match="rival does not play Chess960"):
        ask(command, "a2a3", variant="chess960")
    monkeypatch.setenv("MORE_OPTIONS", "option name UCI_Chess960 type check default false")
    for seed in (1, 2):
        ask(command, "a2a3", variant="chess960", start=seed)
    ask(command, "a2a3")
    starts = [Chess(Options(variant="chess960")).start(seed).board().shredder_fen() for seed in (1, 2)]
    log = (tmp_path / "log").read_text().splitlines()
    assert [line for line in log if line.startswith(("set", "position", "ucinew"))] == [
        "ucinewgame",
        "setoption name UCI_Chess960 value true",
        f"position fen {starts[0]} moves a2a3",
        "ucinewgame",
        f"position fen {starts[1]} moves a2a3",
        "ucinewgame",
        "setoption name UCI_Chess960 value false",
        "position startpos moves a2a3",
    ]


@pytest.mark.parametrize(
    ("action", "message"),
    [
        ("sys.exit(3)", "rival ended with exit code 3"),
        ("time.sleep(60)", "rival stopped answering"),
        ("print('bestmove e2e5')", "rival failed: illegal"),
        ("print('bestmove 0000')", "rival failed"),
        ("print('bestmove')", "rival failed"),
    ],
)
def test_a_failing_engine_is_named_and_then_started_afresh(engine, tmp_path, action, message):
    flag = tmp_path / "mended"
    command = engine(f"import os; print('bestmove e2e4') if os.path.exists({str(flag)!r}) else {action}")
    with pytest.raises(OpponentError, match=message):
        ask(command)
    flag.touch()
    assert ask(command)[0].move == "e2e4"


@pytest.mark.parametrize(
    "info", ["score mate 0 pv e2e4 0000", "score cp 1" + "0" * 400, "depth x pv e2e5 score"]
)
def test_odd_reports_do_not_cost_the_move(engine, info):
    assert ask(engine(f"print('info {info}\\nbestmove e2e4')"))[0].move == "e2e4"


def test_starting_up_is_not_charged_to_the_first_move(engine, monkeypatch):
    monkeypatch.setattr(client, "PATIENCE", 0.7)
    monkeypatch.setenv("LOADING_SECONDS", "1")
    command = engine("print('bestmove e2e4')")
    with pytest.raises(OpponentError):
        ask(command, prepare=False)
    assert ask(command)[0].move == "e2e4"


def test_an_engine_that_never_gets_ready_is_given_up(engine, monkeypatch):
    monkeypatch.setattr(client, "LONGEST_START", 0.2)
    monkeypatch.setenv("LOADING_SECONDS", "60")
    with pytest.raises(OpponentError, match=r"rival (stopped answering|does not speak UCI)"):
        ask(engine("pass"))


def test_options_that_are_set_for_each_search_do_not_stop_the_engine(engine):
    options = {"Ponder": True, "multipv": 3, "UCI_Chess960": False, "UCI_Variant": "chess"}
    assert ask({"command": engine("print('bestmove e2e4')"), "options": options})[0].move == "e2e4"


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a shell script")
def test_a_command_is_also_looked_for_where_stockfish_is(engine, tmp_path, monkeypatch):
    command = engine("print('bestmove e2e4')")
    (tmp_path / "toyfish").write_text(f"#!/bin/sh\nexec {command}\n")
    (tmp_path / "toyfish").chmod(0o755)
    monkeypatch.setattr(engines, "GAMES_FOLDER", str(tmp_path))
    assert ask("toyfish --quiet")[0].move == "e2e4"


def test_a_cancelled_turn_does_not_wait(engine, tmp_path):
    def asked():
        return (tmp_path / "log").exists() and "go " in (tmp_path / "log").read_text()

    assert ask(engine("time.sleep(60)"), cancelled=asked) == []


def test_a_missing_engine_or_option_is_named(engine):
    with pytest.raises(OpponentError, match="rival cannot be started: /no/such/engine"):
        ask("/no/such/engine")
    with pytest.raises(OpponentError, match=r"rival failed: .* option Hash"):
        ask({"command": engine("pass"), "options": {"Hash": 1}})


def test_the_game_outlives_its_engine(engine, home, minigames):
    (home / "settings.toml").write_text(
        f"[games.chess.engines]\nrival = {json.dumps(engine('sys.exit(3)'))}\n"
    )
    with Terminal("play", "chess", "--level", "rival", home=home) as terminal:
        terminal.wait_for("Your move")
        terminal.type("e4\n")
        terminal.wait_for("exit code 3")
    assert "1. e4 *" in minigames("export", "--format", "pgn")


@pytest.mark.skipif(not find_stockfish(), reason="Stockfish is not installed")
def test_stockfish_needs_no_settings(query):
    request = {"game": "chess", "level": "stockfish", "seconds": 0.1}
    mate_by_castling = {"variant": "chess960", "position": "4rkr1/4p1p1/8/8/8/8/8/6KR w K - 0 1"}
    reply, castled = query(request | {"moves": ["f3", "e5", "g4"]}, request | {"options": mate_by_castling})
    assert (castled["move"], castled["summary"]) == ("g1h1", "checkmate")
    assert (reply["move"], reply["summary"]) == ("d8h4", "checkmate")
