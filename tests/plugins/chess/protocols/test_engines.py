import json
import re
import shlex
import sys
import time

import pytest
from attrs import evolve

from minigames import Budget, Engine, OpponentError, Turn
from minigames.testing import Terminal
from minigames_chess.protocols import client
from minigames_chess.protocols.engines import find_stockfish, opponents
from minigames_chess.rules.options import Options
from minigames_chess.rules.rules import Chess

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
    turn = Turn(rules=rules, state=state, history=moves, **{"budget": Budget(seconds=0.1)} | turn)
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
        ("sys.exit(3)", "rival stopped with exit status 3"),
        ("time.sleep(60)", "rival gave no answer"),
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
    monkeypatch.setattr(Engine, "grace_seconds", 0.7)
    monkeypatch.setenv("LOADING_SECONDS", "1")
    command = engine("print('bestmove e2e4')")
    with pytest.raises(OpponentError):
        ask(command, prepare=False)
    assert ask(command)[0].move == "e2e4"


def test_an_engine_that_never_gets_ready_is_given_up(engine, monkeypatch):
    monkeypatch.setattr(Engine, "start_seconds", 0.2)
    monkeypatch.setenv("LOADING_SECONDS", "60")
    with pytest.raises(OpponentError, match=r"rival (gave no answer|does not speak UCI)"):
        ask(engine("pass"))


def test_options_that_are_set_for_each_search_do_not_stop_the_engine(engine):
    options = {"Ponder": True, "multipv": 3, "UCI_Chess960": False, "UCI_Variant": "chess"}
    assert ask({"command": engine("print('bestmove e2e4')"), "options": options})[0].move == "e2e4"


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a shell script")
def test_a_command_is_also_looked_for_where_stockfish_is(engine, tmp_path, monkeypatch):
    command = engine("print('bestmove e2e4')")
    (tmp_path / "toyfish").write_text(f"#!/bin/sh\nexec {command}\n")
    (tmp_path / "toyfish").chmod(0o755)
    monkeypatch.setattr("minigames.protocols.engines.GAMES_FOLDER", str(tmp_path))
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
        terminal.wait_for("exit status 3")
    assert "1. e4 *" in minigames("export", "--format", "pgn")


MULTIPV = "option name MultiPV type spin default 1 min 1 max 9"
FIXED = Budget(nodes=5000, seconds=60)


def reporting(*infos):
    return "print({!r})".format("".join(f"info {info}\n" for info in infos) + "bestmove e7e5")


def test_a_coach_is_asked_for_fixed_work_afresh_and_only_a_whole_depth_counts(engine, tmp_path, monkeypatch):
    monkeypatch.setenv("MORE_OPTIONS", MULTIPV)
    command = engine(
        reporting(
            "depth 1 multipv 1 score cp 9 pv c7c5",
            "depth 1 multipv 2 score cp 5 pv e7e5",
            "depth 2 multipv 1 score cp -30 pv e7e5 g1f3",
            "depth 2 multipv 2 score mate -9 pv c7c5 0000 a7a6",
            "depth 3 multipv 1 score cp 70 lowerbound pv e7e5",
            "depth 3 multipv 2 score cp 0 pv c7c5",
            "depth 4 multipv 1 score cp 80 pv e7e5",
            "depth 3 multipv 2 score cp 0 pv c7c5",
        )
    )
    for _ in range(2):
        [best] = ask(command, "e2e4", budget=FIXED, lines=2, among=("e7e5", "c7c5"))
    [other] = best.alternatives
    assert (best.line, best.evaluation, best.depth) == (("e7e5", "g1f3"), "+0.30", 2)
    assert (other.line, other.evaluation, other.score) == (("c7c5",), "#9", 0)
    *before, new_game, ready, position, go = (tmp_path / "log").read_text().splitlines()
    assert "setoption name MultiPV value 2" in before
    assert (new_game, ready, position) == ("ucinewgame", "isready", "position startpos moves e2e4")
    assert re.fullmatch(r"go nodes 5000 movetime \d+ searchmoves e7e5 c7c5", go)
    assert [decision.depth for decision in ask(command, "e2e4", lines=2)] == [1, 2]


def test_a_coach_without_multipv_weighs_the_moves_in_turn(engine):
    action = "move = line.split()[-1]; print(f'info depth 5 score cp {move[3]}0 pv {move}\\nbestmove {move}')"
    [best] = ask(engine(action), budget=FIXED, lines=2, among=("a2a3", "a2a4"))
    assert [(each.move, each.evaluation) for each in (best, *best.alternatives)] == [
        ("a2a4", "+0.40"),
        ("a2a3", "+0.30"),
    ]


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (reporting("depth 1 score cp 5 pv e7e5"), "rival cannot compare moves"),
        (reporting("depth 1"), "rival cannot analyse"),
        ("sys.exit(3)", "rival stopped with exit status 3"),
        ("print('bestmove a1a8')", "rival failed"),
    ],
)
def test_a_coach_that_cannot_do_the_work_is_named(engine, action, message):
    with pytest.raises(OpponentError, match=message):
        ask(engine(action), "e2e4", budget=FIXED, lines=1, among=("a7a6",))


@pytest.mark.skipif(not find_stockfish(), reason="Stockfish is not installed")
def test_stockfish_repeats_fixed_work_and_outlives_a_cancelled_analysis():
    rules = Chess(Options(variant="chess960"))
    [stockfish] = opponents({})
    turn = Turn(rules=rules, state=rules.start(3), budget=FIXED, lines=3)
    stockfish.prepare(turn)
    [first] = stockfish.think(turn)
    assert len(first.alternatives) == 2 and first.idea and stockfish.review_nodes
    depths, running = [], [connection._running for connection in client._CONNECTIONS.values()]
    for decision in stockfish.think(evolve(turn, budget=Budget(seconds=60), cancelled=lambda: 6 in depths)):
        depths.append(decision.depth)
    assert depths == [1, 2, 3, 4, 5, 6]
    assert list(stockfish.think(turn)) == [first]
    assert [connection._running for connection in client._CONNECTIONS.values()] == running
    for connection in client._CONNECTIONS.values():
        connection.close()


@pytest.mark.skipif(not find_stockfish(), reason="Stockfish is not installed")
def test_stockfish_needs_no_settings(query):
    request = {"game": "chess", "level": "stockfish", "seconds": 0.1}
    mate_by_castling = {"variant": "chess960", "position": "4rkr1/4p1p1/8/8/8/8/8/6KR w K - 0 1"}
    reply, castled = query(request | {"moves": ["f3", "e5", "g4"]}, request | {"options": mate_by_castling})
    assert (castled["move"], castled["summary"]) == ("g1h1", "checkmate")
    assert (reply["move"], reply["summary"]) == ("d8h4", "checkmate")
