"""A Gomocup engine as the coach."""

import pytest
from attrs import evolve

from minigames import Budget, Turn
from minigames_gomoku.ai.levels import REVIEW_NODES
from minigames_gomoku.protocols.gomocup.engine_messages import Finding, final_finding, ranked_lines
from tests.plugins.gomoku.boards import lines_of, played, rules_of
from tests.plugins.gomoku.protocols.test_engines import Scripted, assert_gone, opponent

RULES = rules_of()
FIXED = Budget(nodes=REVIEW_NODES, seconds=60)


@pytest.fixture
def scripted(tmp_path):
    return Scripted(tmp_path)


def analysis(coach, moves, rules=RULES, lines=1, budget=FIXED, cancelled=lambda: False):
    board = played(moves, rules) if isinstance(moves, str) else moves
    turn = Turn(rules=rules, state=board, lines=lines, budget=budget, cancelled=cancelled)
    coach.prepare(turn)
    return coach.think(turn)


@pytest.mark.parametrize(
    "messages",
    [
        [
            "Depth 8-9 | Eval 144 | Time 0ms | K9 I10 J11",
            "Depth 9-12 | Eval -49 | Time 1ms | K9 I10",
            "Speed 300K | Depth 9-12 | Eval -49 | Node 300 | Time 1ms",
        ],
        ["Speed 300K | Depth 9-12 | Eval -49 | Node 300 | Time 1ms", "Bestline K9 I10 J11"],
        ["depth 9-12 ev -49 n 300 n/ms 300 tm 1 pv K9 I10 J11", "Transposition table cleared."],
    ],
)
def test_each_of_rapfis_modes_is_read(messages):
    assert final_finding(messages) == Finding(depth=9, score="-49", line=((10, 8), (8, 9), (9, 10)))


def test_several_lines_come_from_the_last_depth_that_has_them_all():
    depths = [
        "(1) 1 | 2-5 | A1",
        "(2) 0 | 2-5 | B1",
        "(1) +M7 | 3-5 | B1",
        "(2) -3 | 3-4 | A1",
        "(1) 9 | 4-5 | C1",
    ]
    assert [(found.depth, found.score) for found in ranked_lines(depths)] == [(3, "+M7"), (3, "-3")]


def test_the_score_and_the_legal_part_of_the_line_are_given_in_our_terms(scripted):
    coach = opponent(scripted.command("analyses depth 7-9 ev -120 tm 1 pv {0} {20} H8 {1}"))
    for moves, written in (("h8", "+120"), ("h8 i9", "-120")):
        (decision,) = analysis(coach, moves)
        assert (decision.line, decision.evaluation, decision.depth) == (("a15", "f14"), written, 7)
        assert 0.3 < decision.score < 0.45 and decision.idea
    assert coach.review_nodes == REVIEW_NODES and len(scripted.processes()) == 1
    # It may not know max_node, so it is not left to think for the whole minute.
    assert scripted.heard()[-7:-4] == [
        f"INFO max_node {REVIEW_NODES}",
        "INFO timeout_turn 100",
        "INFO time_left 2147483647",
    ]


def test_rapfi_forgets_its_last_search_and_gives_several_lines(scripted):
    coach = opponent(scripted.command("analyses (1) 30 | 5-6 | {0} {1};(2) 80 | 5-7 | {2} {3}"))
    (decision,) = analysis(coach, "h8 i9", lines=2)
    assert [(line.line, line.evaluation) for line in lines_of(decision)] == [
        (("c15", "d15"), "+80"),
        (("a15", "b15"), "+30"),
    ]
    assert scripted.heard()[-10:] == [
        *("INFO timeout_turn 60000", "INFO time_left 2147483647", "RESTART", "YXHASHCLEAR", "YXSHOWINFO"),
        *("YXBOARD", "7,7,1", "8,6,2", "DONE", "YXNBEST 2"),
    ]


def test_a_win_is_played_out_to_the_five(scripted):
    moves = "c15 a15 d15 a1 e15 a3 c14 o1 d13 o3 e12 o5"
    (decision,) = analysis(opponent(scripted.command("analyses ev +M3 pv {0}")), moves)
    assert (decision.move, decision.score, decision.evaluation) == ("b15", 1, "+M2")
    assert played(f"{moves} {' '.join(decision.line)}").winning_line


@pytest.mark.parametrize("habit", ["plain", "analyses eval 61.5% pv Z99"])
def test_an_engine_that_gives_no_score_still_gives_its_move(scripted, habit):
    (decision,) = analysis(opponent(scripted.command(habit)), "h8")
    assert (decision.line, decision.score) == (("a15",), None)


def test_after_a_pass_the_waiting_side_still_has_the_last_stone(scripted):
    coach = opponent(scripted.command())
    list(analysis(coach, evolve(played("h8 a1 h9"), to_move=0)))
    assert scripted.heard()[-4:] == ["7,7,1", "7,6,1", "0,14,2", "DONE"]


@pytest.mark.parametrize(
    ("moves", "opening"), [("", "free"), ("h8 a1 h9", "swap2"), ("h8 a1 h9 a3 h10 a5 h11 a7", "free")]
)
def test_the_own_coach_answers_where_engines_give_no_score(scripted, moves, opening):
    budget = Budget(nodes=500, seconds=60)
    coach = opponent(scripted.command())
    *_, decision = analysis(coach, moves, rules_of(opening=opening), budget=budget)
    assert decision.score > 0.5 and scripted.heard().count("DONE") == 1  # for the probe alone


def test_an_open_ended_analysis_asks_for_ever_longer_until_it_is_cancelled(scripted):
    answers, coach = [], opponent(scripted.command("analyses depth 3 ev 5 pv {0}"))
    for decision in analysis(coach, "h8", budget=Budget(seconds=600), cancelled=lambda: len(answers) == 3):
        answers.append(decision)
    times = [line.split()[-1] for line in scripted.heard() if "timeout_turn" in line]
    assert (len(answers), times[1:]) == (3, ["100", "300", "900"])
    assert_gone(*scripted.processes())
