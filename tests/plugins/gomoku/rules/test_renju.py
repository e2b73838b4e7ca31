"""Renju's forbidden points, in the rules and in every part of the opponent."""

from functools import reduce

import pytest
from attrs import evolve

from minigames import IllegalMove
from minigames_gomoku import GAME
from minigames_gomoku.ai.bridge import name_of, position_of
from minigames_gomoku.ai.kernel.shapes import DOUBLE_FOUR, FIVE, FOUR
from minigames_gomoku.ai.kernel.threats import block_of, spoils_four_three, winning_four_three
from minigames_gomoku.rules.options import Options
from minigames_gomoku.rules.points import EMPTY
from minigames_gomoku.rules.renju import DOUBLE_FOUR as TWO_FOURS
from minigames_gomoku.rules.renju import DOUBLE_THREE, OVERLINE
from minigames_gomoku.rules.rules import Board
from tests.plugins.gomoku.boards import (
    BUDGETS,
    arranged,
    claimed_line,
    decide,
    gaps,
    notes_of,
    placed,
    rich_in_fouls,
    rules_of,
    solver,
    wins_by_fours,
)

RENJU = rules_of(rule="renju")
CROSS = "f8 g8 h6 h7"
"""Two pairs that a black stone on h8 makes into two threes."""
TRAP = evolve(arranged(f"{CROSS} m13", "j10 k11 l12"), to_move=1)
"""White's four at i9 can be blocked only on h8."""


@pytest.mark.parametrize(
    ("black", "white", "foul"),
    [
        (CROSS, "", DOUBLE_THREE),
        ("e8 g8 h5 h6", "", DOUBLE_THREE),
        (CROSS, "e8", ""),
        (CROSS, "d8 j8", ""),  # no room for an open four
        (f"{CROSS} c8 k8", "", ""),  # each open four would have six at one end
        (f"{CROSS} e8", "", ""),  # a four and a three
        (f"{CROSS} e5 f6 g7", "", DOUBLE_THREE),
        (f"{CROSS} e8 h5", "d8 h4", TWO_FOURS),
        ("e8 g8 i8 k8", "", TWO_FOURS),
        ("e8 f8 i8 k8 l8", "", TWO_FOURS),
        ("d8 e8 f8 j8 k8 l8", "", TWO_FOURS),
        ("e8 f8 g8 i8 j8", "", OVERLINE),
        ("e8 f8 g8 i8 j8 h4 h5 h6 h7", "", ""),  # a five outweighs any foul
        # The three across becomes an open four only on i8, which would make two fours or six.
        (f"{CROSS} i9 i10 i11", "d8", ""),
        (f"{CROSS} i5 i6 i7 i9 i10", "d8 e4 k4 e9 e11 j9 k11", ""),
        # There i8 would make two open threes besides, unless one of those is itself not open.
        (f"{CROSS} i10 i11 k6 l5", "d8", ""),
        (f"{CROSS} i10 i11 k6 l5 j3 j4 j5", "d8 j2", DOUBLE_THREE),
    ],
)
def test_what_a_black_stone_on_the_centre_would_make(black, white, foul):
    board = arranged(black, white)
    assert RENJU.forbidden(board).get("h8", "") == foul
    assert ("h8" in RENJU.moves(board)) == (not foul)
    if foul:
        with pytest.raises(IllegalMove, match=f"h8 is forbidden: Black may not make {foul}"):
            RENJU.parse(board, "H8")
    assert "h8" in RENJU.moves(evolve(arranged(white, black), to_move=1))
    assert RENJU.parse(evolve(board, to_move=1), "h8") == "h8"


def test_six_in_a_row_wins_for_white():
    end = RENJU.play(evolve(arranged("", "e8 f8 g8 i8 j8"), to_move=1), "h8")
    assert (RENJU.outcome(end).payoffs, RENJU.seats) == ((0, 1), ("Black", "White"))


def test_a_game_of_renju_needs_its_own_board():
    with pytest.raises(ValueError, match="size 15, not 19"):
        GAME.rules(Options(size=19, rule="renju"))


@pytest.mark.parametrize(
    ("rows", "payoffs"),
    [
        ("XXX.XX/OOXXOO/XXOOXX/OOXXOO/XXOOXX/OOXXOO", (0.5, 0.5)),
        ("XXX.XX/OOXOOO/XXOOXX/OOXOXO/XXOOXX/OOXXOO", (0, 1)),
    ],
)
def test_black_with_no_legal_point_draws_unless_white_has_room_for_five(rows, payoffs):
    rules, board = rules_of(6, "renju"), Board(size=6, points=rows.replace("/", ""))
    assert (rules.moves(board), rules.outcome(board).payoffs) == ([], payoffs)
    assert rules.outcome(evolve(board, to_move=1)) is None


@pytest.mark.parametrize(("size", "black", "white"), [(15, 18, 3), (9, 22, 8)])
def test_the_kernel_forbids_what_the_rules_do(size, black, white):
    rules, fouls = rules_of(size, "renju"), set()
    for seed in range(40):
        board = evolve(rich_in_fouls(rules, seed, black, white), to_move=0)
        for point in [None, *rules.moves(board)[seed::40]]:  # one more stone may make a four
            after = rules.play(board, point) if point else board
            position, forbidden = position_of(after, "renju"), rules.forbidden(after)
            cells = [cell for cell in position.cells if position.is_forbidden(0, cell)]
            assert list(map(name_of, cells)) == list(forbidden)
            assert all(position.threat(0, cell) <= FOUR for cell in cells)
            fives = {index for index, cell in enumerate(position.cells) if position.threat(0, cell) == FIVE}
            assert fives == gaps(rules, after.points, 0, 1)
            fouls.update(forbidden.values())
    assert fouls == {OVERLINE, TWO_FOURS, DOUBLE_THREE}


def test_wins_by_fours_are_those_of_the_plain_rules():
    rules, kinds = rules_of(9, "renju"), set()
    for seed in range(120):
        board = rich_in_fouls(rules, seed, 15, 12)
        decision = decide(board, rule="renju", depth=1)
        line = claimed_line(decision)
        assert not wins_by_fours(rules, board.points, board.to_move, len(line) // 2 if line else 10)
        if line:
            assert wins_by_fours(rules, board.points, board.to_move, len(line) // 2 + 1)
            end = reduce(lambda state, move: rules.play(state, rules.parse(state, move)), line, board)
            assert rules.outcome(end).payoffs[board.to_move] == 1
            kinds.add((board.to_move, "may not block" in decision.summary))
    assert kinds == {(0, False), (1, False), (1, True)}


def test_a_four_three_wins_against_every_move_that_is_ruled_out():
    rules, attackers = rules_of(9, "renju"), set()
    for seed in range(150):
        board = rich_in_fouls(rules, seed, 13, 12)
        position, other = position_of(board, "renju"), 1 - board.to_move
        if position.can_make(other, DOUBLE_FOUR) or not (cell := winning_four_three(position, other)):
            continue
        attackers.add(other)
        for index, move in enumerate(position.cells):
            quiet = position.can_play(move) and position.threat(position.side, move) < FOUR
            if quiet and not spoils_four_three(position, move, cell, block_of(position, other, cell)):
                assert wins_by_fours(rules, placed(board.points, board.to_move, index), other, 3)
    assert attackers == {0, 1}


def test_grandmasters_proofs_agree_with_perfect_play_among_fouls():
    rules, verdicts = rules_of(7, "renju"), set()
    value = solver(rules)
    for seed in range(120):
        board = rich_in_fouls(rules, seed, 24, 16, span=7)
        if board.points.count(EMPTY) > 11 or not rules.forbidden(board) or rules.outcome(board):
            continue
        decision = decide(board, "grandmaster", "renju")
        if decision.score == 1:
            after = rules.play(board, rules.parse(board, decision.move))
            assert after.winning_line or value(after.points, after.to_move) == -1
        elif decision.score == 0:
            assert value(board.points, board.to_move) == -1
        verdicts.add(decision.score)
    assert {0, 1} < verdicts


@pytest.mark.parametrize("level", BUDGETS)
def test_every_move_and_every_line_in_a_note_is_legal(level):
    for seed in range(16):
        board = rich_in_fouls(RENJU, seed, 11, 9)
        decision = decide(board, level, "renju", seed, depth=min(BUDGETS[level].depth or 3, 3))
        for line in [(decision.move,), *(note.line for note in decision.notes)]:
            reduce(lambda state, move: RENJU.play(state, RENJU.parse(state, move)), line, board)
        assert decision.move in RENJU.moves(board)


@pytest.mark.parametrize("level", ["apprentice", "journeyman", "master", "grandmaster"])
def test_white_wins_by_a_four_that_black_may_not_block(level):
    decision = decide(TRAP, level, "renju")
    assert (decision.move, decision.score) == ("i9", 1)
    assert "Black may not block at h8" in decision.summary
    assert decide(TRAP, level, "exact", depth=2).score < 1


def test_black_sees_the_trap_and_says_when_it_has_closed():
    before = evolve(TRAP, to_move=0)
    defence = decide(before, rule="renju", depth=2)
    assert "Black may not block at h8" in notes_of(defence)["block_vct"].text
    assert not wins_by_fours(RENJU, RENJU.play(before, defence.move).points, 1, 10)
    closed = RENJU.play(TRAP, "i9")
    decision = decide(closed, rule="renju")
    assert (decision.score, decision.summary) == (0, "cannot stop five, since h8 is forbidden")
    assert RENJU.outcome(RENJU.play(closed, decision.move)) is None
    assert RENJU.play(RENJU.play(closed, decision.move), "h8").winning_line


def test_no_win_is_claimed_through_a_forbidden_point():
    board = arranged("e8 f8 g8 h5 h6 h7", "d8 h4")
    assert claimed_line(decide(board, rule="exact"))[0] == "h8"
    assert not claimed_line(decide(board, rule="renju", depth=2))
