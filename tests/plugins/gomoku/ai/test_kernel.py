"""The kernel's board and searches, refereed by plain code."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

import minigames_gomoku
from minigames_gomoku.ai.bridge import cells_near, clock_for, name_of, position_of
from minigames_gomoku.ai.kernel.geometry import NOWHERE
from minigames_gomoku.ai.kernel.minimax import Minimax
from minigames_gomoku.ai.kernel.scores import Scores
from minigames_gomoku.ai.kernel.shapes import DOUBLE_FOUR, FIVE, FOUR
from minigames_gomoku.ai.kernel.table import Table
from minigames_gomoku.ai.kernel.threats import (
    block_of,
    spoils_four_three,
    stops_double_fours,
    winning_four_three,
)
from minigames_gomoku.rules.points import EMPTY
from tests.plugins.gomoku.boards import (
    RULES,
    SYMMETRIC_RULES,
    arranged,
    gaps,
    placed,
    rules_of,
    scattered,
    wins_by_fours,
)


def contents(position):
    sides = (0, 1)
    listed = [{position.listed_four(side, index) for index in range(position.listed[side])} for side in sides]
    fours = [{cell for cell in listed[side] if position.threat(side, cell) >= FOUR} for side in sides]
    patterns = [position.pattern(side, cell) for side in sides for cell in position.cells]
    return position.key, position.stones, position.evaluate(), list(position.counts), fours, patterns


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("size", [5, 9, 20])
def test_a_position_that_was_played_to_equals_one_that_was_set_up(rule, size):
    rules, random = rules_of(size, rule), Random(size)
    board = rules.start(0)
    position = position_of(board, rule)
    scores, total, earlier = Scores(position), 0, []
    for cell in random.sample(list(position.cells), size**2):
        earlier.append(contents(position))
        total = -total - scores.gain(position.side, cell)
        position.play(cell)
        board = rules.play(board, name_of(cell))
        assert contents(position) == contents(position_of(board, rule))
        assert total == scores.total()
    while earlier:
        position.undo()
        assert contents(position) == earlier.pop()


@pytest.mark.parametrize("rule", SYMMETRIC_RULES)
@pytest.mark.parametrize("size", [6, 10])
def test_fours_and_fives_are_what_the_rules_make_them(rule, size):
    rules, seen = rules_of(size, rule), set()
    for seed in range(25):
        board = scattered(rules, seed, size**2 * 3 // 5, span=size, fours=True)
        position = position_of(board, rule)
        for side in (0, 1):
            fives = gaps(rules, board.points, side, 1)
            for index, cell in enumerate(position.cells):
                threat = position.threat(side, cell)
                assert (threat == FIVE) == (index in fives)
                if not fives and board.points[index] == EMPTY:
                    made = len(gaps(rules, placed(board.points, side, index), side, 1))
                    assert min(made, 2) == (threat >= FOUR) + (threat == DOUBLE_FOUR)
                seen.add(threat)
    assert {FOUR, DOUBLE_FOUR, FIVE} <= seen


@pytest.mark.parametrize("rule", RULES)
def test_every_move_that_is_ruled_out_as_an_answer_loses(rule):
    rules, checked = rules_of(9, rule), set()
    for seed in range(50):
        board = scattered(rules, seed, 22)
        position, other = position_of(board, rule), 1 - board.to_move
        open_four, four_three = position.can_make(other, DOUBLE_FOUR), winning_four_three(position, other)
        if not open_four and four_three == NOWHERE:
            continue
        checked.add(open_four)
        for index, cell in enumerate(position.cells):
            if not position.can_play(cell) or position.threat(position.side, cell) >= FOUR:
                continue
            after = placed(board.points, board.to_move, index)
            if open_four:
                stops, loses = stops_double_fours(position, cell), wins_by_fours(rules, after, other, 2)
                assert stops != loses or (stops and rule == "renju")  # where a single four can win too
            elif not spoils_four_three(position, cell, four_three, block_of(position, other, four_three)):
                assert wins_by_fours(rules, after, other, 3)
    assert checked == {False, True}


@pytest.mark.parametrize(
    ("row", "score"),
    [
        ("XXXXX", 100_000),
        (".XXXX.", 10_000),
        ("OXXXX.", 1_000),
        (".XX.XX.", 1_000),
        (".X.XXX.", 1_000),
        (".XXX.", 500),
        (".X.XX.", 500),
        ("OXXX.", 100),
        (".X.X.X.", 100),
        ("O.XXX.O", 100),
        (".XX.", 50),
        (".X..X.", 50),
        ("OXX.", 0),
        ("OXXXXO", 0),
        (".XX......XXX.", 550),
    ],
)
def test_shapes_have_their_stated_scores(row, score):
    # The edge is too far from the centre for any bonus.
    own, theirs = (
        " ".join(f"{'bcdefghijklmn'[x]}1" for x, mark in enumerate(row) if mark == stone) for stone in "XO"
    )
    assert Scores(position_of(arranged(own, theirs), "freestyle")).total() == score
    assert Scores(position_of(arranged(theirs, own), "freestyle")).total() == -score


def test_the_centre_is_worth_a_little():
    totals = [Scores(position_of(arranged(name), "freestyle")).total() for name in ("a1", "e5", "h8")]
    assert 0 == totals[0] < totals[1] < totals[2] < 50


def unpruned(position, scores, depth):
    side, other = position.side, 1 - position.side
    if position.can_make(side, FIVE):
        return position.win_in(1)
    if not (block := position.find(other, FIVE)):
        if position.can_make(side, DOUBLE_FOUR):
            return position.win_in(3)
        if depth <= 0:
            return scores.total()
    elif not position.can_play(block):
        return -position.win_in(2)
    values = []
    for cell in [block] if block else cells_near(position, 2):
        position.play(cell)
        values.append(-unpruned(position, scores, depth - 1))
        position.undo()
    return max(values)


@pytest.mark.parametrize(
    ("rule", "size", "stones", "depth"),
    [("freestyle", 7, 27, 3), ("exact", 6, 25, 4), ("freestyle", 9, 9, 2), ("renju", 7, 27, 3)],
)
def test_pruning_does_not_change_the_minimax_score(rule, size, stones, depth):
    rules, compared = rules_of(size, rule), 0
    for seed in range(6):
        position = position_of(scattered(rules, seed, stones), rule)
        search = Minimax(position, clock_for(lambda: False), Table(12), 2)
        search.consider(dict.fromkeys(cells_near(position, 2), 0))
        for step in range(1, depth + 1):
            search.deepen(step)
        assert search.score == unpruned(position, Scores(position), depth)
        compared += abs(search.score) < 10_000
    assert compared


SCRIPT = """
import json
from minigames_gomoku.ai import bridge
COMPILED, bridge.COMPILED = bridge.COMPILED, True  # so that both use the network
from tests.plugins.gomoku.boards import *
answers = []
for seed, level in enumerate(["apprentice", "master", "grandmaster", "grandmaster"]):
    rule = RULES[seed % 3]
    decision = decide(scattered(rules_of(20, rule), seed, 10), level, rule, seed, depth=3, nodes=400)
    answers.append([(note.score, note.line, note.data.get("evaluated_moves")) for note in decision.notes])
print(json.dumps([COMPILED, answers]))
"""


def test_the_interpreted_kernel_gives_the_same_answers(tmp_path):
    package = Path(minigames_gomoku.__file__).parent
    shutil.copytree(package, tmp_path / package.name, ignore=shutil.ignore_patterns("*.so", "*.pyd"))

    def run(*paths):
        environment = {**os.environ, "PYTHONPATH": os.pathsep.join(map(str, paths))}
        return json.loads(subprocess.check_output([sys.executable, "-c", SCRIPT], env=environment))

    root = Path(__file__).parents[4]
    assert run(tmp_path, root) == [False, run(root)[1]]
