"""The coach's search: several lines, fixed work, and proofs."""

from functools import cache

import pytest
from attrs import evolve

from minigames import Alternative, Budget, Turn
from minigames_dual_clash.ai.opponent import think
from minigames_dual_clash.board import cell_names
from tests.plugins.dual_clash.support import (
    BALANCED,
    DIRECT,
    MODES,
    after,
    mode_id,
    position,
    random_game,
    random_options,
    random_rule_set,
    rules_for,
)

every_mode = pytest.mark.parametrize("mode", MODES, ids=mode_id)


def analyses(rules, state, *, lines=1, nodes=3000, depth=None, opponent="grandmaster", **more):
    budget = Budget(nodes=nodes, depth=depth, seconds=600)
    return list(think(Turn(rules=rules, state=state, opponent=opponent, budget=budget, lines=lines, **more)))


def analyse(*arguments, **more):
    return analyses(*arguments, **more)[-1]


def weighed(decision):
    best = Alternative(
        move=decision.move, score=decision.score, line=decision.line, evaluation=decision.evaluation
    )
    return [best, *decision.alternatives]


def placed(rules, empty_cells):
    """The state in which the coach's own placements leave so many cells empty."""
    state = rules.start(0)
    while state.cells.count(".") > empty_cells:
        placements = tuple(move for move in rules.moves(state) if move in cell_names(state.size))
        state = rules.play(state, analyse(rules, state, depth=1, among=placements).move)
    return state


@every_mode
@pytest.mark.parametrize("seed", range(3))
def test_every_depth_gives_the_lines_asked_for_best_first(mode, seed):
    rules = rules_for(**random_options(seed) | {"players": 2 + seed}, **random_rule_set(seed + 1), **mode)
    states = [state for state, _ in random_game(rules, seed)]
    for state in states[::30] + states[-3:]:
        decisions = analyses(rules, state, lines=3)
        assert [decision.depth for decision in decisions] == list(range(1, len(decisions) + 1))
        for decision in decisions:
            moves = weighed(decision)
            assert len({each.move for each in moves}) == min(3, len(rules.moves(state)))
            assert [each.score for each in moves] == sorted((each.score for each in moves), reverse=True)
            assert decision.idea.endswith(".")
            assert not any(name in decision.idea for name in cell_names(state.size))
            assert rules.has_gray or "gray" not in decision.idea
            for each in moves:
                outcome = rules.outcome(after(rules, state, *each.line))
                assert each.line[0] == each.move
                assert 0 < each.score < 1 or outcome.payoffs[state.to_move] == each.score
                assert 0 < len(each.evaluation) <= 7 if seed == 0 else not each.evaluation


@pytest.mark.parametrize("level", ["novice", "grandmaster"])
def test_fixed_work_repeats_whatever_the_seed(level):
    rules = rules_for(size=7, **BALANCED)
    state = placed(rules, 30)
    assert len({str(analyse(rules, state, lines=2, opponent=level, seed=seed)) for seed in range(3)}) == 1


def test_a_move_has_the_same_score_alone_as_among_the_best():
    rules = rules_for(size=7, **BALANCED, **DIRECT)
    state = placed(rules, 25)
    for each in weighed(analyse(rules, state, lines=3, depth=4, nodes=None)):
        alone = analyse(rules, state, lines=2, depth=4, nodes=None, among=(each.move,))
        assert (alone.move, alone.alternatives) == (each.move, ())
        assert alone.score == pytest.approx(each.score, abs=0.02)


def test_only_the_moves_named_are_weighed_however_bad():
    rules, state = position("bb.b... ####### ####### rrr.rrr", bombs=False, **DIRECT)
    decision = analyse(rules, state, lines=2, among=("blow a1", "g7"))
    assert [each.move for each in weighed(decision)] == ["g7", "blow a1"]


def test_a_cancelled_analysis_still_answers():
    rules = rules_for()
    (decision,) = analyses(rules, rules.start(0), lines=3, nodes=None, cancelled=lambda: True)
    assert len(weighed(decision)) == 3


@every_mode
@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_score_is_0_or_1_just_where_plain_minimax_finds_a_forced_win(mode, players):
    rules = rules_for(size=7, players=players, **BALANCED, **mode)
    state = evolve(placed(rules, 5), rations=(0,) * players)

    @cache
    def wins(state, seat):
        if outcome := rules.outcome(state):
            return outcome.payoffs[seat] == 1
        needed = any if state.to_move == seat else all
        return needed(wins(rules.play(state, move), seat) for move in rules.moves(state))

    for each in weighed(analyse(rules, state, lines=5)):
        winners = [seat for seat in range(players) if wins(rules.play(state, each.move), seat)]
        assert each.score == (winners == [state.to_move]) if winners else 0 < each.score < 1


def test_a_lead_is_no_proof_while_the_rival_can_reopen_the_board():
    rows = "rrrrrr. rrrbrrr rrrrrrr rrrrrrr rrrrrrr rrrrrrr .rrrrrr"
    rules, state = position(rows, turns_played=40, **BALANCED)
    assert 0.99 < analyse(rules, state).score < 1
    assert analyse(rules, evolve(state, rations=(1, 0))).score == 1


@every_mode
def test_a_proved_win_stays_proved_for_both_sides_to_the_end(mode):
    rules = rules_for(size=7, **BALANCED, **mode)
    state = evolve(placed(rules, 9), rations=(0, 0))
    scores = []
    while not state.is_over:
        decision = analyse(rules, state, nodes=30_000)
        scores.append(1 - decision.score if state.to_move else decision.score)
        state = rules.play(state, decision.move)
    assert set(scores) == {rules.outcome(state).payoffs[0]}


@every_mode
def test_the_score_does_not_swing_with_the_side_to_move_or_the_depth(mode):
    rules = rules_for(size=7, **BALANCED, **mode)
    state = placed(rules, 44)
    mine = analyses(rules, state, depth=5, nodes=None)
    theirs = analyses(rules, rules.play(state, mine[-1].move), depth=5, nodes=None)
    scores = [each.score for each in mine[1:]] + [1 - each.score for each in theirs[1:]]
    assert max(scores) - min(scores) < 0.1


@pytest.mark.parametrize("turns_played", [2, 3])
def test_the_evaluation_is_from_reds_side(turns_played):
    rules, state = position("####### rrrrrrr", turns_played=turns_played, ration=1, tie_break=True)
    assert float(analyse(rules, evolve(state, rations=(0, 0))).evaluation) > 20


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ("####### rrr.rrr", "You can complete a line."),
        ("####### bbb.bbb", "Blue threatens to complete a line."),
        ("r ####### r###### bbbbbbb", "You can break Blue's line."),
    ],
)
def test_the_idea_says_what_is_at_stake(rows, words):
    assert analyse(*position(rows, bombs=False)).idea == words
