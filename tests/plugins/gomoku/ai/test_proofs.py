"""A claimed win is a proof, and a win by fours is never missed."""

from random import Random

import pytest

from minigames_gomoku.rules.points import EMPTY, point_names
from tests.plugins.gomoku.boards import (
    RULES,
    allowed,
    claimed_line,
    decide,
    gaps,
    notes_of,
    placed,
    played,
    rules_of,
    scattered,
    solver,
    wins_by_fours,
)

THREAT_WINS = ["j8 e5 e9 f10 g9 f8 f9 h9 e10 d9", "c9 h14 e11 h9 h8 c10 f10 g9 e9 g11 d10 f12"]


def assert_beats_every_defence(rules, board, line):
    """Each reply but the line's own must lose at once, and none may win."""
    winner = board.to_move
    for ply, move in enumerate(line):
        if ply % 2:
            fives = [point_names(rules.size)[index] for index in gaps(rules, board.points, winner, 1)]
            for defence in rules.moves(board):
                after = rules.play(board, defence)
                assert rules.outcome(after) is None
                if defence != move:
                    assert any(rules.play(after, five).winning_line for five in fives if five != defence)
        assert move in rules.moves(board)
        board = rules.play(board, move)
    assert rules.outcome(board).payoffs[winner] == 1


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize(("size", "stones", "span"), [(6, 20, 6), (8, 26, 8), (15, 30, 9), (20, 36, 10)])
def test_each_claimed_win_by_fours_beats_every_defence(rule, size, stones, span):
    rules, lengths = rules_of(size, rule), set()
    for seed in range(50):
        board = scattered(rules, seed, stones + seed % 2, span, fours=seed % 4 == 0)
        decision = decide(board, rule=rule, depth=1)
        if line := claimed_line(decision):
            assert (decision.move, decision.score) == (line[0], 1)
            assert_beats_every_defence(rules, board, line)
            lengths.add(len(line) // 2 + 1)
    assert max(lengths) >= (2 if size == 6 else 4)


@pytest.mark.parametrize("rule", RULES)
def test_the_shortest_win_by_fours_is_found_whenever_there_is_one(rule):
    rules, found = rules_of(8, rule), set()
    for seed in range(100):
        board = scattered(rules, seed, 20 + seed % 10, span=8)
        line = claimed_line(decide(board, rule=rule, depth=1))
        assert not wins_by_fours(rules, board.points, board.to_move, len(line) // 2 if line else 10)
        found.add(bool(line))
    assert found == {False, True}


@pytest.mark.parametrize("rule", RULES)
def test_master_breaks_a_win_by_fours_whenever_a_quiet_move_can(rule):
    rules, defended = rules_of(8, rule), 0
    for seed in range(60):
        board = scattered(rules, seed, 20, span=8)
        seat, other = board.to_move, 1 - board.to_move
        decision = decide(board, rule=rule, depth=2)
        if claimed_line(decision) or not wins_by_fours(rules, board.points, other, 10):
            continue
        assert notes_of(decision)["block_vct"].score < 0
        if wins_by_fours(rules, rules.play(board, decision.move).points, other, 10):
            quiet = {i for i, point in enumerate(board.points) if point == EMPTY} - gaps(
                rules, board.points, seat, 2
            )
            quiet = [index for index in quiet if allowed(rules, board.points, seat, index)]
            assert all(wins_by_fours(rules, placed(board.points, seat, index), other, 10) for index in quiet)
        else:
            defended += 1
    assert defended > 5


@pytest.mark.parametrize("rule", RULES)
def test_grandmasters_proofs_agree_with_perfect_play(rule):
    rules, verdicts = rules_of(7, rule), set()
    value = solver(rules)
    for seed in range(150):
        board = scattered(rules, seed, 39)
        decision = decide(board, "grandmaster", rule)
        if decision.score == 1:
            assert value(rules.play(board, decision.move).points, 1 - board.to_move) == -1
        elif decision.score == 0:
            assert value(board.points, board.to_move) == -1
        verdicts.add(decision.score)
    assert {0, 1} < verdicts


@pytest.mark.parametrize("moves", THREAT_WINS)
def test_grandmaster_wins_by_threes_where_master_has_no_proof(moves):
    rules, board = rules_of(), played(moves)
    assert not claimed_line(decide(board, depth=1))
    line = claimed_line(decide(board, "grandmaster"))
    assert rules.outcome(played(f"{moves} {' '.join(line)}")).payoffs[board.to_move] == 1
    board = rules.play(board, line[0])
    for defence in rules.moves(board):
        assert decide(rules.play(board, defence), "grandmaster").score == 1, defence


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("size", [9, 20])
def test_grandmaster_carries_out_each_win_that_it_claims(rule, size):
    rules, by_threes = rules_of(size, rule), 0
    for seed in range(25):
        board = end = scattered(rules, seed, 14)
        winner, random = board.to_move, Random(seed)
        if not (line := claimed_line(decide(board, "grandmaster", rule, nodes=3000))):
            continue
        by_threes += not claimed_line(decide(board, rule=rule, depth=1))
        for move in line:
            end = rules.play(end, rules.parse(end, move))
        assert rules.outcome(end).payoffs[winner] == 1
        while not rules.outcome(board):
            level = "grandmaster" if board.to_move == winner else random.choice(["master", "grandmaster"])
            board = rules.play(board, decide(board, level, rule, depth=2 if level == "master" else None).move)
        assert rules.outcome(board).payoffs[winner] == 1
    assert by_threes
