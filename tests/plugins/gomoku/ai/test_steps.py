"""The steps of choosing a move, their notes, and what sets the levels apart."""

import json

import pytest

from minigames import Budget, Turn
from minigames_gomoku.ai.opponent import think
from minigames_gomoku.rules.rules import Board
from tests.plugins.gomoku.boards import (
    BUDGETS,
    RULES,
    arranged,
    claimed_line,
    decide,
    notes_of,
    played,
    rules_of,
    scattered,
)

STEPS = ["have_win", "block_threat", "have_vct", "block_vct", "block_open_three", "forcing_four", "minimax"]
THREATENED = "l2 h3 f4 g6 f8 j3 g3 i4 h5 j5 k6 j4 j6 k4 h4 l4 m4 i5 i6 h6"
QUIET = "f3 e5 h4 g2 f1"


def deciders(decision):
    return [note.label for note in decision.notes if note.decisive]


@pytest.mark.parametrize("level", BUDGETS)
@pytest.mark.parametrize("seconds", [0, 600])
def test_every_level_takes_a_five_and_else_blocks_one(level, seconds):
    for seed in range(8):
        win = decide(arranged("a1 a2 a4 a5", "e8 f8 g8 h8"), level, seed=seed, seconds=seconds)
        assert (win.move, win.score, deciders(win)) == ("a3", 1, ["have_win"])
        block = decide(arranged("d8 k2 l2 m2", "e8 f8 g8 h8"), level, seed=seed, seconds=seconds)
        assert (block.move, block.summary, deciders(block)) == ("i8", "blocks a four", ["block_threat"])


def test_under_the_exact_rule_a_six_is_neither_taken_nor_blocked():
    assert deciders(decide(arranged("a1 b1 c1 e1 f1"), rule="exact", depth=2)) == ["minimax"]
    assert deciders(decide(arranged("h8", "a1 b1 c1 e1 f1"), rule="exact", depth=2)) == ["minimax"]


def test_its_own_win_comes_before_blocking_an_open_three():
    decision = decide(arranged("b3 c3 d3 e4 e5", "a3 h8 i8 j8"))
    assert (decision.move, deciders(decision)) == ("e3", ["have_vct"])
    assert decision.summary == "wins by fours in 3 moves"


def test_a_four_that_is_blocked_with_a_four_wins_nothing():
    assert claimed_line(decide(arranged("b3 c3 d3 e4 e5 f7", "a3 f4 f5"), depth=1))
    assert not claimed_line(decide(arranged("b3 c3 d3 e4 e5 f7", "a3 f4 f5 f6"), depth=1))


def test_a_forced_block_can_begin_a_win():
    decision = decide(arranged("b3 c3 d3 e4 e5 j8", "a3 f4 g5 h6 i7"))
    assert (decision.move, deciders(decision)) == ("e3", ["block_threat", "have_vct"])


def test_master_breaks_a_win_by_fours_instead_of_putting_it_off():
    decision = decide(played(THREATENED))
    assert decision.move in ("g7", "k3")
    assert decision.summary == "stops a win by fours in 4 moves"
    note = notes_of(decision)["block_vct"]
    assert note.text.endswith("g7 or k3 stops it.")
    assert rules_of().outcome(played(f"{THREATENED} {' '.join(note.line)}")).payoffs == (0, 1)


@pytest.mark.parametrize(
    ("theirs", "blocks", "threat"),
    [
        ("g8 h8 i8", {"f8", "j8"}, "an open four"),
        ("f8 g8 h9 h10", {"e8", "h8", "i8", "h7", "h11"}, "two open threes"),
    ],
)
def test_without_initiative_apprentice_blocks_a_three_or_a_double_threat(theirs, blocks, threat):
    decision = decide(arranged("a1 o1 a15", theirs), "apprentice")
    assert decision.move in blocks
    assert threat in notes_of(decision)["block_open_three"].text


def test_a_four_is_played_only_for_gain():
    idle = decide(arranged("b1 c1 d1 h8", "a1 h9 j10"))
    assert idle.move not in ("e1", "f1")
    assert notes_of(idle)["forcing_four"].text == "No four gains anything."
    assert deciders(decide(arranged("b3 c3 d3 e4 e5", "a3 h9"), "apprentice")) == ["forcing_four"]


@pytest.mark.parametrize("level", BUDGETS)
@pytest.mark.parametrize("rule", RULES)
def test_the_report_is_in_order_and_its_lines_can_be_played(level, rule):
    for seed, size in enumerate(range(5, 21)):
        rules = rules_of(size, rule)
        board = scattered(rules, seed, min(size + 5, 18), fours=True)
        decision = decide(board, level, rule, seed, nodes=3000)
        *notes, report = decision.notes
        assert decision.move in rules.moves(board)
        assert decision.summary
        assert 0 <= decision.score <= 1
        assert [note.label for note in notes] == [step for step in STEPS if step in notes_of(decision)]
        assert deciders(decision)
        for note in notes:
            assert note.text
            assert set(json.loads(json.dumps(note.data))) == {"player", "evaluated_moves", "time_ms"}
            end = board
            for move in note.line:
                assert move in rules.moves(end)
                end = rules.play(end, move)
        own, theirs = (
            [n.score for n in notes if n.data["player"] == side] for side in ("current", "opponent")
        )
        assert report.label == "report"
        assert report.data["offensive_max_score"] == max(own)
        assert report.data["defensive_max_score"] == min(theirs, default=0)
        assert report.data["think_time_ms"] >= max(note.data["time_ms"] for note in notes)


@pytest.mark.parametrize("level", BUDGETS)
def test_a_seed_fixes_the_game_and_another_changes_it(level):
    def game(seed):
        moves = []
        for ply in range(6):
            moves.append(decide(played(" ".join(moves)), level, seed=10 * seed + ply, nodes=2000).move)
        return tuple(moves)

    games = [game(seed) for seed in range(5)]
    assert game(0) == games[0]
    assert len(set(games)) > 3


@pytest.mark.parametrize(("level", "depth"), [("apprentice", 3), ("journeyman", 4), ("master", 5)])
def test_each_level_reaches_its_depth(level, depth):
    assert f"depth {depth}:" in notes_of(decide(played(QUIET), level))["minimax"].text


def test_a_wider_radius_or_a_greater_depth_searches_more():
    def nodes(radius, depth):
        return notes_of(decide(played(QUIET), radius=radius, depth=depth))["minimax"].data["evaluated_moves"]

    assert nodes(1, 1) < nodes(2, 1) < nodes(4, 1) < nodes(2, 3) < nodes(1, 6)


def test_novice_overlooks_a_broken_diagonal_three_most_and_its_own_three_least():
    def misses(own, other, answers):
        board = arranged(own, other)
        return sum(decide(board, "novice", seed=seed).move not in answers.split() for seed in range(100))

    own = misses("g8 h8 i8", "a1 o1 a15", "f8 j8")
    solid = misses("a1 o1", "g8 h8 i8", "f8 j8")
    broken = misses("a1 o1", "g7 h8 j10", "f6 i9 k11")
    assert 0 < own < solid < broken / 2


@pytest.mark.parametrize("level", BUDGETS)
@pytest.mark.parametrize("polls", [0, 1, 3])
def test_a_cancelled_search_ends_with_legal_moves(level, polls):
    rules, board, answers = rules_of(), played(THREATENED), iter([False] * polls)
    turn = Turn(
        rules=rules,
        state=board,
        opponent=level,
        budget=Budget(seconds=600),
        cancelled=lambda: next(answers, True),
    )
    moves = {decision.move for decision in think(turn)}
    assert moves
    assert moves <= set(rules.moves(board))


@pytest.mark.parametrize("level", BUDGETS)
def test_the_first_and_the_last_point_are_played(level):
    assert decide(played(""), level).move == "h8"
    last = decide(Board(size=5, points="XXOOXOOXXOXXOOXOOXXOXXOO."), level)
    assert last.move == "e5"
    assert last.score == pytest.approx(0.5)
