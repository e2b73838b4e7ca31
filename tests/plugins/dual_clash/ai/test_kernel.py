"""The rules referee the kernel."""

import pytest
from attrs import evolve

from minigames_dual_clash.ai.bridge import CONTENTS, decode, encode, kernel_board
from minigames_dual_clash.ai.kernel.board import KIND_SHIFT
from minigames_dual_clash.ai.kernel.candidates import Candidates
from minigames_dual_clash.ai.kernel.evaluation import WON, Evaluation
from minigames_dual_clash.ai.kernel.search import INFINITE, Search
from minigames_dual_clash.ai.kernel.table import Table
from minigames_dual_clash.ai.odds import odds
from minigames_dual_clash.rules.axes import neighbours
from minigames_dual_clash.rules.rules import split
from tests.plugins.dual_clash.support import (
    BALANCED,
    MODES,
    mode_id,
    position,
    random_game,
    random_options,
    random_rule_set,
    rules_for,
)

every_mode = pytest.mark.parametrize("mode", MODES, ids=mode_id)


def snapshot(board):
    return (
        list(board.status),
        list(board.counts),
        list(board.bomb_turns),
        board.turn,
        board.mover,
        board.key,
        board.accounts,
    )


def evaluation_of(rules, state):
    return Evaluation(kernel_board(rules, state), odds(rules.options.resolution, len(rules.seats)), 0)


def assert_agrees(board, rules, state):
    around = neighbours(rules.options.adjacency, state.size)
    assert list(board.status) == [
        CONTENTS.index(held) << KIND_SHIFT | sum(state.cells[other] == "." for other in others)
        for held, others in zip(state.cells, around, strict=True)
    ]
    assert (board.mover, tuple(board.bomb_turns)) == (state.to_move, state.bomb_turns)
    assert board.is_over() == state.is_over
    for seat in range(len(rules.seats)):
        assert board.score(seat) == state.score(seat)
        assert board.ration(seat) == (state.rations[seat] if state.rations else 0)
        assert board.points(seat) == (state.points[seat] if rules.options.tie_break else 0)


@every_mode
def test_every_kind_of_move_is_made_as_the_rules_make_it_and_taken_back(mode):
    actions = set()
    for seed in range(7):
        rules = rules_for(**random_options(seed), **random_rule_set(seed), **mode)
        for state, chosen in random_game(rules, seed):
            board = kernel_board(rules, state)
            before = snapshot(board)
            for action, move in {split(move)[0]: move for move in [*rules.moves(state), chosen]}.items():
                board.make(encode(move, state.size))
                assert_agrees(board, rules, rules.play(state, move))
                board.take_back()
                assert snapshot(board) == before
                actions.add(action)
    assert actions == {"", "blow", "bomb", "detonate"} | ({"drop"} if rules.has_gray else set())


@every_mode
@pytest.mark.parametrize("gravity", [False, True])
@pytest.mark.parametrize("move", ["d4", "bomb d4"])
def test_filling_the_board_sets_off_the_bombs_as_in_the_rules(mode, gravity, move):
    rows = "rrbbrrb bb#rrbb rrbbrrb rbb.br# bbrrbbr rrBbr#b bbrrbbr"
    rules, state = position(rows, turns_played=2, gravity=gravity, **BALANCED, **mode)
    board = kernel_board(rules, state)
    before = snapshot(board)
    board.make(encode(move, state.size))
    assert_agrees(board, rules, rules.play(state, move))
    assert (board.bombs(), board.is_over()) == (0, False)
    board.take_back()
    assert snapshot(board) == before


@every_mode
def test_with_room_for_them_all_the_candidates_are_the_legal_moves(mode):
    complete = 0
    for seed in range(8):
        rules = rules_for(**random_options(seed), **random_rule_set(seed), **mode)
        for state, _ in random_game(rules, seed):
            evaluation = evaluation_of(rules, state)
            evaluation.estimate(state.to_move)
            candidates = Candidates(evaluation)
            end = candidates.choose(0, 40, 40)
            found = [decode(code, state.size) for code in list(candidates.moves)[:end]]
            legal = rules.moves(state)
            assert len(set(found)) == len(found)
            assert set(found) <= set(legal)
            if len(legal) <= 40:
                complete += 1
                assert len(found) == len(legal)
    assert complete > 50


@every_mode
def test_the_result_is_the_rules_outcome(mode):
    for seed in range(15):
        rules = rules_for(**random_options(seed), **random_rule_set(seed), **mode)
        *_, (state, move) = random_game(rules, seed)
        end = rules.play(state, move)
        for seat, payoff in enumerate(rules.outcome(end).payoffs):
            value = evaluation_of(rules, end).result(seat)
            assert (value >= WON, value <= -WON, value == 0) == (payoff == 1, payoff == 0, 0 < payoff < 1)


@pytest.mark.parametrize("points", [(5, 7, 9), (4000, 7, 9), (5, 5, 9)])
def test_the_result_follows_the_tie_break(points):
    rules, state = position("rrbbynn nnn", turns_played=98, players=3, tie_break=True, ration=5)
    end = evolve(state, points=points)
    for seat, payoff in enumerate(rules.outcome(end).payoffs):
        value = evaluation_of(rules, end).result(seat)
        assert (value >= WON, value <= -WON) == (payoff == 1, payoff == 0)


@pytest.mark.parametrize(("players", "rule_set"), [(2, {}), (3, {}), (2, BALANCED), (3, {"ration": 1})])
@every_mode
def test_the_search_equals_plain_minimax_when_it_skips_no_move(mode, players, rule_set):
    rows = "####### ####### ###.### #r.b.## #.b.r## #nr.b## #######"
    rules, start = position(rows, turns_played=players, players=players, bombs=False, **rule_set, **mode)

    def minimax(state, depth):
        if state.is_over or not depth:
            evaluation = evaluation_of(rules, state)
            return evaluation.result(0) if state.is_over else evaluation.estimate(0)
        values = [minimax(rules.play(state, move), depth - 1) for move in rules.moves(state)]
        return min(values) if state.to_move else max(values)

    search = Search(
        evaluation_of(rules, start),
        Table(6),
        placements=32,
        others=32,
        replies=64,
        node_limit=10**9,
        expired=lambda: False,
    )
    for move in rules.moves(start)[::4]:
        assert search.value(encode(move, 7), 4, -INFINITE) == minimax(rules.play(start, move), 3)
