"""Criticisms, passing, and setting up a position."""

import re

import pytest
from attrs import evolve

from minigames import Chance, Scene
from minigames_dual_clash import GAME
from minigames_dual_clash.board import COLOURS, SEATS
from minigames_dual_clash.view.view import DualClashView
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

WALLS = "####### " * 6
every_mode = pytest.mark.parametrize("mode", MODES, ids=mode_id)


@pytest.mark.parametrize(
    ("rows", "options", "line", "better", "words"),
    [
        (WALLS + "r#bbb#.", {}, "g1", "blow a1", "ends the game, and Blue wins by 1"),
        (WALLS + ".#r.b#b", DIRECT, "a1,d1", "d1", "lets Blue fill the last cell and win by 3"),
        (WALLS + "rr#b.##", DIRECT, "blow a1", "e1", "misses a win with e1"),
        (WALLS + "rr#bbb.", {}, "g1", "g1", ""),
        ("rrrrrrr", {}, "blow b1", "d4", "breaks Red's own row 1"),
        ("bbb.bbb", {}, "g7,d1", "d1,g7", "lets Blue complete row 1 with d1"),
        ("r r r . r r r", {}, "g7", "a4", "misses the chance to complete column a"),
        ("rb", BALANCED, "blow a1", "g7", "uses up the ration while Blue still has one"),
        ("rrrb", {}, "blow c1", "g7", "destroys 2 of Red's own cells for 1 rival cell"),
        ("r.r", DIRECT, "g7,b1", "b1,g7", "lets Blue take 2 cells with b1"),
        ("# r", {}, "g7", "b1", "makes no cell safe from infection, where b1 makes 1 safe"),
        ("n.n", {}, "g7", "b1", "takes no cell, where b1 takes 2"),
        ("r", {}, "g7,d4", "f6,d4", ""),
    ],
)
def test_a_criticism_names_the_fault(rows, options, line, better, words):
    rules, state = position(rows, turns_played=2, **options)
    assert GAME.analyst(rules).criticise(state, line.split(","), better.split(",")) == words


@every_mode
def test_a_criticism_is_true_of_its_line(mode):
    checked = 0
    for seed in range(6):
        rules = rules_for(**random_options(seed), **random_rule_set(seed), **mode)
        game, chance = list(random_game(rules, seed)), Chance(seed)
        for ply in [*range(0, len(game), 7), *range(len(game) - 4, len(game))]:
            state, line = game[ply][0], [move for _, move in game[ply : ply + 4]]
            better = [chance.choice(rules.moves(state))]
            better += rules.moves(rules.play(state, better[0]))[:1]
            words = GAME.analyst(rules).criticise(state, line, better)
            first, end = after(rules, state, line[0]), after(rules, state, *line)
            if found := re.search(r"(Red|Blue|Yellow|Green).* wins? by (\d+)", words):
                winner = SEATS.index(found[1])
                runner_up, top = sorted(rules.outcome(end).scores)[-2:]
                assert (rules.outcome(end).payoffs[winner], top - runner_up) == (1, int(found[2]))
            elif found := re.fullmatch(r"lets (\w+) take (\d) cells with (\w+)", words):
                colour = COLOURS[SEATS.index(found[1])]
                assert found[3] == line[1]
                assert (
                    list(first.changes(after(rules, first, line[1])).values()).count(colour)
                    == int(found[2]) + 1
                )
            elif found := re.match(r"destroys (\d+)", words):
                colour = COLOURS[state.to_move]
                assert state.cells.count(colour) - first.cells.count(colour) == int(found[1])
            checked += bool(found)
    assert checked > 5


def test_a_pass_changes_only_the_turn_and_never_ends_the_game():
    rules, state = position("rb", players=3)
    passed = GAME.analyst(rules).pass_turn(state)
    assert (passed.to_move, passed.cells) == (1, state.cells)
    assert GAME.analyst(rules).pass_turn(evolve(state, turns_played=97)) is None


@every_mode
@pytest.mark.parametrize("seed", range(3))
def test_a_position_that_is_set_up_is_drawn_and_starts_a_game(mode, seed):
    options = random_options(seed) | random_rule_set(seed) | mode
    rules, chance = rules_for(**options), Chance(seed)
    analyst, view, state = GAME.analyst(rules), DualClashView(rules), rules.start(0)
    targets = list(view.draw(Scene(state=state)).targets)
    for target in targets:
        state = analyst.place(state, target, None)
    assert set(state.cells) == {"."}
    for target, piece in zip(chance.shuffled(targets), analyst.pieces(), strict=False):
        state = analyst.place(state, target, piece)
    assert len(set(state.cells)) == len(analyst.pieces()) + 1
    assert view.draw(Scene(state=state)).text
    for seat in range(len(rules.seats)):
        start = rules_for(**options, position=analyst.position_option(state, seat)).start(0)
        assert (start.cells, start.to_move) == (state.cells, seat)
        assert [start.bomb_wait(each) for each in range(len(rules.seats))] == [1] * len(rules.seats)


def test_a_position_takes_the_place_of_a_layout_of_walls():
    rules, state = position("r", walls="cross")
    assert "#" not in state.cells
    assert rules.notices == ("The position takes the place of the layout of walls.",)
