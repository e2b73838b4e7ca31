"""Analysis for reviews, hints and the analysis board."""

import re
from functools import reduce

import pytest
from attrs import evolve

from minigames import Budget, Turn
from minigames_gomoku.ai.levels import LEVELS, REVIEW_NODES
from minigames_gomoku.ai.opponent import think
from minigames_gomoku.rules.points import EMPTY
from tests.plugins.gomoku.ai.test_proofs import THREAT_WINS
from tests.plugins.gomoku.boards import (
    RULES,
    analyse,
    arranged,
    lines_of,
    played,
    rich_in_fouls,
    rules_of,
    scattered,
    solver,
    wins_by_fours,
)
from tests.plugins.gomoku.rules.test_renju import RENJU, TRAP

FREESTYLE, SWAP2 = rules_of(), rules_of(rule="exact", opening="swap2")
LEVEL = "h8 h9 j10 g8"


def assert_sound(rules, board, decision, count):
    """The lines are distinct, legal and in order, and those that are proved, and only those, end the game so."""
    lines, seat = lines_of(decision), rules.turn(board)
    assert len({line.move for line in lines}) == len(lines) == count
    assert [line.score for line in lines] == sorted((line.score for line in lines), reverse=True)
    assert decision.depth and decision.idea.endswith(".") and not re.search(r"[a-t]\d", decision.idea)
    for line in lines:
        end = board
        for move in line.line:
            assert move in rules.moves(end)
            end = rules.play(end, move)
        assert line.line[0] == line.move and re.fullmatch(r"0|[-+]M?[1-9]\d{0,3}", line.evaluation)
        if line.score in (0, 1):
            assert rules.outcome(end).payoffs[seat] == line.score
        else:
            assert not end.winning_line
    for note in decision.notes:
        reduce(lambda state, move: rules.play(state, rules.parse(state, move)), note.line, board)


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize(("size", "stones"), [(5, 23), (7, 30), (15, 0), (15, 9), (15, 20), (20, 14)])
def test_every_position_gets_its_lines(rule, size, stones):
    rules = rules_of(size, rule)
    for seed in range(8 if stones else 1):
        board = scattered(rules, seed, stones + seed % 2, fours=True) if stones else rules.start(0)
        moves = rules.moves(board)
        for decision in analyse(rules, board, lines=3, nodes=2000, every=True):
            assert_sound(rules, board, decision, min(3, len(moves)))
        among = tuple(dict.fromkeys((moves[0], moves[len(moves) // 2])))
        decision = analyse(rules, board, lines=2, among=among, nodes=1000)
        assert_sound(rules, board, decision, len(among))
        assert {line.move for line in lines_of(decision)} == set(among)


def test_lines_keep_off_forbidden_points():
    for seed in range(20):
        board = rich_in_fouls(RENJU, seed, 11, 9)
        assert_sound(RENJU, board, analyse(RENJU, board, lines=3, nodes=1500), 3)


@pytest.mark.parametrize(("rules", "moves"), [(FREESTYLE, LEVEL), (SWAP2, "h8 h9"), (SWAP2, "h8 h9 j10")])
def test_fixed_work_repeats_whatever_the_seed_the_time_or_the_searches_before(rules, moves):
    board = played(moves, rules)
    first = analyse(rules, board, lines=3)
    analyse(rules, board, lines=2, nodes=9000)
    turn = Turn(rules=rules, state=board, lines=3, seed=7, budget=Budget(nodes=5000, seconds=60))
    assert list(think(evolve(turn, started=turn.started - 40)))[-1] == first


@pytest.mark.parametrize("rule", RULES)
def test_each_proved_line_agrees_with_perfect_play(rule):
    rules, verdicts = rules_of(7, rule), set()
    value = solver(rules)
    for seed in range(30):
        board = scattered(rules, seed, 42)
        for line in lines_of(analyse(rules, board, lines=board.points.count(EMPTY), nodes=2000)):
            after = rules.play(board, line.move)
            if line.score in (0, 1) and not after.winning_line:
                assert value(after.points, after.to_move) == 1 - 2 * line.score
            verdicts.add(line.score)
    assert {0, 1} < verdicts


@pytest.mark.parametrize("rule", RULES)
def test_no_win_by_fours_is_missed_for_either_side(rule):
    rules, found = rules_of(8, rule), set()
    for seed in range(40):
        board = scattered(rules, seed, 20 + seed % 10, span=8)
        move = rules.moves(board)[seed % 9]
        if wins_by_fours(rules, board.points, board.to_move, 10):
            assert analyse(rules, board, nodes=1).score == 1
            found.add("win")
        if wins_by_fours(rules, rules.play(board, move).points, 1 - board.to_move, 10):
            assert analyse(rules, board, among=(move,), nodes=1).score == 0
            found.add("loss")
    assert found == {"win", "loss"}


@pytest.mark.parametrize("moves", THREAT_WINS)
def test_a_win_by_threes_stays_proved_along_its_line(moves):
    board = played(moves)
    line = analyse(FREESTYLE, board, nodes=REVIEW_NODES).line
    positions = [reduce(FREESTYLE.play, line[:ply], board) for ply in range(len(line))]
    scores = [analyse(FREESTYLE, position, nodes=REVIEW_NODES).score for position in positions]
    assert len(line) >= 7 and scores == [1 - ply % 2 for ply in range(len(line))]


def test_other_moves_have_their_own_scores_beside_a_five_or_a_forced_block():
    board = arranged("e8 f8 g8 h8", "d8 k3 k4 k5")
    five, other = lines_of(analyse(FREESTYLE, board, lines=2, among=("a1", "i8")))
    assert (five.line, five.evaluation, other.line[:2], other.score < 0.5) == (
        ("i8",),
        "+M1",
        ("a1", "i8"),
        True,
    )
    block, other = lines_of(analyse(FREESTYLE, evolve(board, to_move=1), lines=2))
    assert (block.move, block.score > 0) == ("i8", True)
    assert (other.score, other.line[1:], other.evaluation) == (0, ("i8",), "+M1")


def test_the_evaluation_is_from_the_first_colours_side():
    for moves in ("h8 a1 h9 o1", "h8 a1 h9"):
        decision = analyse(FREESTYLE, played(moves), nodes=2000)
        assert decision.evaluation.startswith("+") and (decision.score > 0.5) == (len(moves.split()) == 4)


@pytest.mark.parametrize(
    ("board", "rule", "idea"),
    [
        (arranged("e8 f8 g8 h8"), "exact", "You can make five in a row."),
        (arranged("d8", "e8 f8 g8 h8"), "exact", "Your opponent threatens to make five in a row."),
        (arranged("f8 g8 h8"), "exact", "You can make an open four."),
        (arranged("a1", "f8 g8 h8"), "exact", "Your opponent threatens to make an open four."),
        (arranged("e8 f8 g8 h6 h7", "d8"), "exact", "You can win by a series of fours."),
        (arranged("d8", "e8 f8 g8 h6 h7"), "exact", "Your opponent threatens to win by fours."),
        (played(THREAT_WINS[0]), "exact", "You can force a win by a series of threats."),
        (TRAP, "renju", "only on a forbidden point."),
        (RENJU.play(TRAP, "i9"), "renju", "on a point that is forbidden to you."),
    ],
)
def test_the_idea_of_a_hint(board, rule, idea):
    assert analyse(rules_of(rule=rule), board).idea.endswith(idea)


@pytest.mark.parametrize("level", LEVELS[:4], ids=lambda level: level.id)
def test_a_weaker_level_keeps_its_depth_and_drops_its_errors(level):
    turn = Turn(rules=FREESTYLE, state=played(LEVEL), opponent=level.id, lines=1)
    turn = evolve(turn, budget=evolve(level.opponent.budget, seconds=600))
    first, *others = (list(think(evolve(turn, seed=seed)))[-1] for seed in range(4))
    assert first.depth == level.opponent.budget.depth and others == [first] * 3


@pytest.mark.parametrize(("rules", "moves"), [(FREESTYLE, LEVEL), (SWAP2, "h8 h9")])
def test_an_open_ended_analysis_gives_each_depth_until_it_is_cancelled(rules, moves):
    depths = []
    turn = Turn(rules=rules, state=played(moves, rules), lines=3, budget=Budget(seconds=600))
    for decision in think(evolve(turn, cancelled=lambda: len(depths) >= 4)):
        depths.append(decision.depth)
    assert depths[:4] == [1, 2, 3, 4] and len(depths) < 8


@pytest.mark.parametrize("rules", [SWAP2, rules_of(5, opening="swap2"), rules_of(15, "renju", "swap2")])
@pytest.mark.parametrize("stones", range(6))
def test_each_stage_of_swap2_gets_its_lines(rules, stones):
    board = played(" ".join(["c3", "d4", "e2", "b4", "d1"][:stones]), rules)
    moves = rules.moves(board)
    assert_sound(rules, board, analyse(rules, board, lines=3, nodes=3000), min(3, len(moves)))
    for among in (moves[:2], moves[-2:], [moves[1], moves[-1]][: len(moves) - 1]):
        decision = analyse(rules, board, lines=2, among=tuple(among), nodes=1000)
        assert_sound(rules, board, decision, len(among))
        assert {line.move for line in lines_of(decision)} == set(among)


def test_swap2_rewards_even_stones_and_the_better_colour():
    even = analyse(SWAP2, played("h8 a1", SWAP2), nodes=20_000)
    lopsided = analyse(SWAP2, played("h8 a1", SWAP2), among=("h9",))
    assert lopsided.line[:2] == ("h9", "black") and lopsided.score + 0.1 < even.score <= 0.5
    black, white = lines_of(analyse(SWAP2, played("h8 a1 h9", SWAP2), lines=2, among=("white", "black")))
    assert (black.move, black.score + white.score) == ("black", pytest.approx(1))
