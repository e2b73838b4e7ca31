import json
import shlex
import sys
from functools import reduce
from pathlib import Path
from random import Random

import pytest
from attrs import evolve

from minigames import Budget, Engine, OpponentError, Turn
from minigames.options import configure
from minigames_classics import GAMES, minigames_opponents
from tests.processes import alive, eventually

SCRIPT = Path(__file__).with_name("scripted_engine.py")
PASSED = ("e5", "c3", "pass", "pass")


def turn_of(game, moves=(), options=None, **fields):
    rules, _ = configure(GAMES[game], options or {})
    return Turn(rules=rules, state=reduce(rules.play, moves, rules.start(0)), history=tuple(moves), **fields)


def opponent(game, entry):
    (found,) = minigames_opponents(GAMES[game], {"engines": {"rival": entry}})
    return found


def decide(rival, turn):
    rival.prepare(turn)
    return next(iter(rival.think(turn)), None)


class Scripted:
    def __init__(self, log, game, answers, settings):
        self.log, self.game, self._heard = log, game, 0
        self.command = shlex.join([sys.executable, "-S", str(SCRIPT), str(log), json.dumps(answers)])
        self.rival = opponent(game, {"command": self.command, **settings})

    def __call__(self, moves=(), options=None, **fields):
        return decide(self.rival, turn_of(self.game, moves, options, **fields))

    def heard(self):
        """The commands since this was last asked."""
        lines = [line.split(" ", 1)[1] for line in self.log.read_text().splitlines()]
        fresh, self._heard = lines[self._heard :], len(lines)
        return [line for line in fresh if line not in ("list_commands", "protocol_version")]

    def processes(self):
        return {int(line.split()[0]) for line in self.log.read_text().splitlines()}


@pytest.fixture
def scripted(tmp_path):
    return lambda game, answers, **settings: Scripted(tmp_path / "heard", game, answers, settings)


def test_one_process_follows_a_game_an_undo_and_a_new_game(scripted):
    answers = {"genmove": ["J9", "PASS", "A1"], "time_settings": [""], "time_left": [""]}
    engine = scripted("go", answers, options={"level": 3})
    assert engine(["e5"], {"komi": 5.5}, budget=Budget(seconds=2.7)).move == "j9"
    start, clock = ["level 3", "clear_board"], ["time_settings 0 2 1", "time_left w 2 1", "genmove w"]
    assert engine.heard() == ["boardsize 9", "komi 5.5", *start, "play b e5", *clock]
    assert engine(["e5", "j9", "pass"], {"komi": 5.5}).move == "pass"
    assert engine.heard() == ["play b pass", *clock]
    assert engine(["d4"], {"komi": 5.5}).move == "a1"
    assert engine.heard() == ["boardsize 9", "komi 5.5", *start, "play b d4", *clock]
    engine([], {"size": 13})
    assert engine.heard()[:2] == ["boardsize 13", "komi 7.5"]
    assert len(engine.processes()) == 1


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        ({"genmove": ["dies"]}, "^rival stopped with exit status 1: out of memory$"),
        ({"genmove": ["hangs"]}, r"^rival gave no answer in 1 s, and was stopped$"),
        ({"boardsize": ["?unacceptable size"]}, "^rival refused 'boardsize 9': unacceptable size$"),
        ({"play": ["?illegal move"]}, "^rival refused 'play b e5': illegal move$"),
        ({"genmove": ["E5"]}, "^rival played 'e5', which is refused: e5 is taken$"),
        ({"genmove": ["\x1b[2J"]}, r"^rival played '\[2j'"),
        ({"genmove": [""]}, "^rival played ''"),
    ],
)
def test_a_failing_engine_is_named_with_the_cause_and_ended(scripted, monkeypatch, answers, message):
    if answers.get("genmove") == ["hangs"]:
        monkeypatch.setattr(Engine, "grace_seconds", 0.5)
    engine = scripted("go", answers)
    with pytest.raises(OpponentError, match=message):
        engine(["e5"], budget=Budget(seconds=0.5))
    assert not any(map(alive, engine.processes()))


def test_cancelling_ends_the_engine_without_a_move(scripted):
    engine = scripted("reversi", {"genmove": ["hangs"]})
    assert engine(cancelled=lambda: engine.log.exists() and "genmove" in engine.log.read_text()) is None
    assert not any(map(alive, engine.processes()))


def test_a_position_without_its_moves_is_not_mistaken_for_the_start(scripted):
    with pytest.raises(OpponentError, match="a position that no moves lead to"):
        decide(scripted("go", {}).rival, evolve(turn_of("go", ["e5"]), history=()))


@pytest.mark.parametrize(("best", "move"), [("D4", "d4"), ("resign", "pass")])
def test_an_engine_that_resigns_still_names_a_legal_move(scripted, best, move):
    decision = scripted("go", {"genmove": ["resign"], "reg_genmove": [best]})(["e5"])
    assert (decision.move, decision.summary) == (move, "rival sees no way to win")


@pytest.mark.parametrize(
    ("dead", "marks", "move"),
    [
        ("", [], "accept"),
        ("A9\nC3", [], "dead:c3"),
        ("C3", ["dead:c3"], "accept"),
        ("", ["dead:c3", "accept"], "resume"),
        ("", ["dead:e5", "accept"], "accept"),
    ],
)
def test_an_engine_marks_the_dead_stones_and_disputes_its_own(scripted, dead, marks, move):
    engine = scripted("go", {"final_status_list": [dead]})
    assert engine([*PASSED, *marks]).move == move
    assert [line for line in engine.heard() if line.startswith("play")][2:] == ["play b pass", "play w pass"]


def test_after_a_dispute_an_engine_is_asked_to_capture_the_dead_stones(scripted):
    assert scripted("go", {"kgs-genmove_cleanup": ["D4"]})([*PASSED, "resume"]).move == "d4"


def test_an_engine_that_would_repeat_a_position_chooses_among_the_legal_moves(scripted):
    ko = ["a2", "b2", "b1", "c1", "e5", "a1"]
    engine = scripted("go", {"genmove": ["B1"], "restricted_genmove": ["G7"]})
    assert engine(ko).move == "g7"
    assert "b1" not in engine.heard()[-1].split()


def test_gnu_go_is_not_told_the_time_and_its_estimates_become_a_score(scripted):
    answers = {"genmove": ["C3"], "estimate_score": ["B+9.0 (upper bound: 9)", "W+1.0"]}
    engine = scripted("go", answers | {"gg_genmove": [""], "time_settings": [""]})
    decision = engine(["e5"], lines=1)
    assert (decision.move, decision.evaluation) == ("c3", "B+4.0") and 0.2 < decision.score < 0.4
    assert not any(line.startswith("time") for line in engine.heard())


def test_an_engine_without_scores_names_a_move_and_refuses_a_review(scripted):
    engine = scripted("reversi", {"genmove": ["F5"]})
    assert engine(lines=1).move == "f5"
    with pytest.raises(OpponentError, match="rival gives moves but no scores"):
        engine(lines=1, budget=Budget(nodes=1000))


def test_a_swap_is_played_and_leaves_the_mirrored_stone(scripted):
    engine = scripted("hex", {"genmove": ["swap-pieces", "a1"], "param_game": [""], "param_mohex": [""]})
    assert engine(["c5"], budget=Budget(seconds=3)).move == "swap"
    assert {"boardsize 11", "param_game allow_swap 1", "param_mohex max_time 2.000"} < set(engine.heard())
    engine(["c5", "swap", "f6"])
    assert [line for line in engine.heard() if line.startswith("play")] == ["play w e3", "play b f6"]


def test_mohex_gives_the_values_of_its_moves_or_a_proof(scripted):
    values = [" d1 0 e3 .50@74 d3 .640@1k f1 L@3 c5 .900@2k", "?No previous search"]
    answers = {"reg_genmove": ["d3"], "mohex-values": values, "mohex-get-pv": [" d3 e3 d3"]}
    engine = scripted("hex", answers | {"dfpn-solve-state": ["black"]})
    decision = engine(["c5"], lines=3)
    assert (decision.line, decision.score) == (("d3", "e3"), 0.64)
    assert [(other.move, other.score) for other in decision.alternatives] == [("e3", 0.05), ("f1", 0)]
    assert engine(["c5", "a1", "c6"], lines=1).score == 0


def test_an_engine_resigns_in_the_arena_and_is_not_left_running(scripted, minigames, home):
    engine = scripted("go", {"genmove": ["resign"]})
    (home / "settings.toml").write_text(f"[games.go.engines]\nrival = {json.dumps(engine.command)}\n")
    arguments = "arena go rival rival --games 2 --jobs 1 --opening-plies 0 --json"
    assert json.loads(minigames(*arguments.split(), "--save", home / "games"))["wins"] == 1
    assert ["resignation" in record.read_text() for record in (home / "games").iterdir()] == [True, True]
    eventually(lambda: not any(map(alive, engine.processes())))


@pytest.mark.parametrize(
    ("game", "options", "command"),
    [
        ("go", {"size": 7, "komi": 0.5}, "gnugo --mode gtp --level 0 --seed 1 --chinese-rules"),
        ("reversi", {}, "gtp-rhino -b 0 -l 1"),
    ],
)
def test_a_real_engine_beats_random_moves(game, options, command):
    if not Engine.locate(command.split()[0]):
        pytest.skip("the engine is not installed")
    rival, random, moves = opponent(game, command), Random(1), []
    while not (outcome := (turn := turn_of(game, moves, options)).rules.outcome(turn.state)):
        moves.append(
            random.choice(turn.rules.moves(turn.state)) if turn.state.turn else decide(rival, turn).move
        )
    assert outcome.payoffs == (1, 0)
