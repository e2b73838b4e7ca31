"""Mistakes in words, and the position in which a threat is shown."""

import re
from functools import reduce

import pytest
from attrs import evolve

from minigames_gomoku import GAME
from tests.plugins.gomoku.ai.test_proofs import THREAT_WINS
from tests.plugins.gomoku.boards import RULES, analyse, arranged, gaps, played, rules_of, scattered
from tests.plugins.gomoku.rules.test_renju import TRAP


def criticism(rules, board, move):
    line, better = (
        analyse(rules, board, among=(move,), nodes=1500).line,
        analyse(rules, board, nodes=1500).line,
    )
    return GAME.analyst(rules).criticise(board, line, better), line, better


@pytest.mark.parametrize(
    ("board", "rule", "words"),
    [
        (arranged("d8", "e8 f8 g8 h8"), "exact", "leaves the four unblocked"),
        (arranged("a5", "f8 g8 h8"), "exact", "leaves the open three"),
        (arranged("d8 g7 i6", "e8 f8 g8 h6 h7"), "exact", "allows a win by fours in 3 moves"),
        (arranged("e8 f8 g8 h8", "d8"), "exact", "misses five in a row at i8"),
        (arranged("e8 f8 h8", "a5"), "exact", "misses an open four at g8"),
        (arranged("e8 f8 h8", "c3 d3 e3"), "exact", "misses an open four at g8 and leaves the open three"),
        (evolve(played(THREAT_WINS[0]), to_move=1), "exact", "allows a win in 4 moves"),
        (evolve(TRAP, to_move=0), "renju", "allows a win by fours in 2 moves (Black may not block at h8)"),
        (arranged("e8 f8 g8 h8"), "exact", ""),  # it still wins
    ],
)
def test_what_a_move_in_the_corner_does_wrong(board, rule, words):
    said, _, better = criticism(rules_of(rule=rule), board, "o15")
    assert said == words
    assert GAME.analyst(rules_of(rule=rule)).criticise(board, better, better) == ""


@pytest.mark.parametrize(
    ("own", "theirs", "line", "better", "words"),
    [
        ("a1", "g8 h8", "a2 i8", "i8", "allows an open three at i8"),
        ("a1", "g8 h8", "a2 i8", "a3", ""),
        ("e8 f8 g8", "d8", "h8 i8 a1", "a1", "spends a four with no threat to follow"),
        ("e8 f8 g8", "d8 i6 i7", "h8 i8", "a1", "forces i8, which makes an open three"),
        ("h8", "h9", "a1 i9", "i9", ""),
    ],
)
def test_a_line_without_a_five_says_only_what_it_shows(own, theirs, line, better, words):
    assert GAME.analyst(rules_of()).criticise(arranged(own, theirs), line.split(), better.split()) == words


@pytest.mark.parametrize("rule", RULES)
def test_each_claim_is_true_of_its_line(rule):
    rules, claims = rules_of(9, rule), set()
    for seed in range(60):
        board = scattered(rules, seed, 10 + seed % 14, fours=seed % 5 == 0)
        said, line, better = criticism(rules, board, rules.moves(board)[seed % 40])
        for verb, what in re.findall(r"(misses|allows|leaves) (.*?)(?= and (?:allows|leaves)|$)", said):
            start, moves = (board, better) if verb == "misses" else (rules.play(board, line[0]), line[1:])
            states = [reduce(rules.play, moves[:ply], start) for ply in range(1, len(moves) + 1, 2)]
            fives = [len(gaps(rules, state.points, start.to_move, 1)) for state in states]
            if verb != "allows" or "win" in what:
                assert states[-1].winning_line
            if count := re.search(r"in (\d+) moves", what):
                assert (len(states), all(fives[:-1])) == (int(count[1]), "by fours" in what)
            if "open four" in what or what == "the open three":
                assert fives[0] >= 2
            claims.add(verb)
    assert claims == {"misses", "allows", "leaves"}


def test_swap2s_mistakes_name_the_colour():
    rules = rules_of(rule="exact", opening="swap2")
    assert criticism(rules, played("h8 a1 h9", rules), "white")[0] == "passes up Black, the better colour"
    assert criticism(rules, played("h8 a1", rules), "h9")[0] == "favours Black, which the opponent can take"


def test_a_pass_shows_the_threat_except_before_the_choice_or_after_the_end():
    rules = rules_of(rule="exact", opening="swap2")
    analyst = GAME.analyst(rules)
    passed = analyst.pass_turn(board := played("h8 a1 h9 black a3 h10", rules))
    assert (rules.turn(passed), analyse(rules, passed).score) == (1 - rules.turn(board), 1)
    assert analyst.pass_turn(played("h8 a1 h9", rules)) is None
    assert analyst.pass_turn(played("h8 a1 h9 black a3 h10 a5 h11 a7 h12", rules)) is None
