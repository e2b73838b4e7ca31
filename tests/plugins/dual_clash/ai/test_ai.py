import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from attrs import evolve

import minigames_dual_clash
from minigames import Budget, Turn
from minigames_dual_clash.ai.levels import LEVELS
from minigames_dual_clash.ai.opponent import think
from minigames_dual_clash.ai.words import summary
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

BUDGETS = {level.id: level.opponent.budget for level in LEVELS} | {"grandmaster": Budget(nodes=8000)}
SWAP = str.maketrans("rbRB", "brBR")
every_level = pytest.mark.parametrize("level", BUDGETS)


def decisions(rules, state, level="master", seed=0, **more):
    # With time to spare, so that a busy machine changes no answer.
    budget = Budget(depth=BUDGETS[level].depth, nodes=BUDGETS[level].nodes, seconds=600)
    return list(think(Turn(rules=rules, state=state, opponent=level, budget=budget, seed=seed, **more)))


def decide(*arguments, **more):
    return decisions(*arguments, **more)[-1]


@every_level
@pytest.mark.parametrize("mode", MODES, ids=mode_id)
def test_every_decision_is_legal_scored_and_explained(mode, level):
    for seed in range(4):
        rules = rules_for(**random_options(seed), **random_rule_set(seed), **mode)
        for state, _ in list(random_game(rules, seed))[::-40]:
            for decision in decisions(rules, state, level, seed):
                line = decision.notes[0].line
                assert line[0] == decision.move
                after(rules, state, *line)
                assert 0 <= decision.score <= 1
                words = " ".join([decision.summary, *(note.text for note in decision.notes)])
                assert decision.summary
                assert rules.has_gray or "gray" not in words


def test_novice_notices_a_move_that_gains_much_far_more_often_than_a_quiet_one():
    def times_played(rows):
        rules, state = position(rows, **DIRECT)
        return sum(decide(rules, state, "novice", seed).move == "b2" for seed in range(100))

    assert times_played(".b. b.b .b.") > 3 * times_played("... b.. ...") > 0


@every_level
def test_the_seed_alone_decides_between_equal_moves(level):
    rules = rules_for(size=7)
    state = rules.start(0)
    moves = [decide(rules, state, level, seed).move for seed in range(6)]
    assert len(set(moves)) > 2
    assert decide(rules, state, level, 0).move == moves[0]


def test_a_cancelled_search_still_answers_at_once():
    rules = rules_for()
    (decision,) = decisions(rules, rules.start(0), "grandmaster", cancelled=lambda: True)
    assert decision.move in rules.moves(rules.start(0))
    assert decision.notes[0].data["nodes"] == 81


@every_level
@pytest.mark.parametrize(
    ("rows", "move"),
    [
        pytest.param("bb.bb.b b.b.b.b ....... rrr.rrr", "d1", id="a line outweighs more cells"),
        pytest.param("r#r#r#r r#r#r#r ####### ###r### bbbbbbb", "blow d2", id="a blow breaks a line"),
        pytest.param("nnn#nnn ####### rrr#b##", "drop", id="a drop leaves less gray than red"),
        pytest.param("##r#r#r bbbRbb# ####### ###b###", "detonate d3", id="a bomb empties a row"),
    ],
)
def test_it_finds_the_one_winning_move_on_the_last_turn(level, rows, move):
    # The last turn is Blue's, so the colours change places.
    rules, state = position(rows)
    decision = decide(rules, evolve(state, turns_played=97, cells=state.cells.translate(SWAP)), level)
    assert (decision.move, decision.score, decision.summary) == (move, 1, "wins the game")


def test_it_plants_a_bomb_to_detonate_it():
    rules, state = position("####### #.#.#.# ####### bbb.bbb ####### ####### r#r####", turns_played=94)
    assert decide(rules, state).notes[0].line[::2] == ("bomb d4", "detonate d4")


@pytest.mark.parametrize("players", [2, 3, 4])
def test_it_completes_a_line_long_before_the_end(players):
    rules, state = position("bb.b... ####### ####### rrr.rrr", players=players, bombs=False, **DIRECT)
    decision = decide(rules, state)
    assert (decision.move, decision.summary) == ("d1", "completes a line")
    assert decision.score > 0.9


def test_it_spoils_a_rivals_line():
    rules, state = position("####### bbb.bbb", bombs=False)
    assert decide(rules, state).move == "d1"


@every_level
@pytest.mark.parametrize("mode", MODES, ids=mode_id)
@pytest.mark.parametrize("rule_set", [{}, BALANCED], ids=["classic", "balanced"])
def test_it_does_not_drag_out_a_hopeless_game(level, mode, rule_set):
    rules, state = position("bbbbbb. bbbbbbb brbbbrb bbbbbbb bbbbbbb bbbrbbb .bbbbbb", **mode, **rule_set)
    decision = decide(rules, state, level)
    assert decision.move in ("a1", "g7")
    assert decision.score < 0.1
    assert decision.notes[-1].label == "hopeless"


@every_level
def test_it_takes_a_win_at_once_rather_than_play_for_a_bigger_one(level):
    rules, state = position(
        "rrrbbb. rrrbbbr rrbbbbb rrrbrbb rrrbbbb brrbbbb rrrrrrb", turns_played=94, **DIRECT
    )
    (decision,) = decisions(rules, state, level)
    assert (decision.move, decision.score) == ("g7", 1)


def test_it_plays_on_in_a_close_game_that_the_last_placement_would_lose():
    rules, state = position("rrrbbb. rrrbbbr rrbbbbb rrrbrbb rrrbbbb brbbbbb rrrbbbb", bombs=False, **DIRECT)
    assert rules.outcome(after(rules, state, "g7")).payoffs == (0, 1)
    assert decide(rules, state).move.startswith("blow")


def test_it_keeps_its_ration_until_the_last_placement_would_lose():
    rules = rules_for(size=7, **BALANCED, **DIRECT)
    state = rules.start(0)
    while state.cells.count(".") > 15:
        state = rules.play(state, decide(rules, state, "journeyman").move)
    assert state.rations == (1, 1)
    rows = "rrrbbb. rrrbbbr rrbbbbb rrrbrbb rrrbbbb brbbbbb rrrbbbb"
    rules, state = position(rows, bombs=False, **BALANCED, **DIRECT)
    assert decide(rules, state).move.startswith("blow")
    assert decide(rules, evolve(state, rations=(0, 1))).move == "g7"


@pytest.mark.parametrize("level", ["apprentice", "master"])
def test_it_wins_a_level_game_on_move_points(level):
    # Any last placement levels the scores, and only the corner earns enough.
    rows = "####### ####### ####### #####b# #b##### ###.### .#r#r#r"
    rules, state = position(rows, turns_played=97, ration=1, tie_break=True)
    state = evolve(state, points=(2, 0), rations=(0, 0))
    decision = decide(rules, state, level)
    assert (decision.move, decision.score, decision.summary) == ("a1", 1, "wins the game")
    assert "win on move points" in decision.notes[0].text


def test_a_game_that_nobody_wins_is_scored_as_a_draw_whatever_the_level_thinks_of_draws():
    rules, state = position("nnnn#r#", turns_played=97, players=2)
    for level in BUDGETS:
        decision = decide(rules, evolve(state, cells=state.cells.replace(".", "#", 41)), level)
        assert (decision.score, decision.summary) == (0.5, "leaves nobody the winner")


@pytest.mark.parametrize(
    ("rows", "move", "words"),
    [
        ("r", "d4", "claims open ground"),
        ("bb n.b", "b1", "takes 1 cell, turns 2 cells gray and makes 2 cells safe from infection"),
        ("brb", "blow b1", "destroys 2 rival cells for 1 of its own"),
        ("r", "blow a1", "reopens the cells around a1"),
        ("r bbbbbbb", "blow a2", "breaks Blue's line"),
        ("nn", "drop", "reopens 2 gray cells"),
        ("b", "bomb b1", "threatens row 1 and column b"),
        ("Rbb", "detonate a1", "destroys 2 rival cells for none of its own"),
    ],
)
def test_a_summary_says_what_the_move_does(rows, move, words):
    assert summary(*position(rows, turns_played=2), move) == words


SCRIPT = """
import json
from minigames import Budget, Turn
from minigames_dual_clash.ai.opponent import think
from minigames_dual_clash.ai.kernel import search
from tests.plugins.dual_clash.support import MODES, random_game, random_options, random_rule_set, rules_for

found = []
for seed, mode in enumerate(MODES):
    rules = rules_for(**random_options(seed), **random_rule_set(seed), **mode)
    state, _ = list(random_game(rules, seed))[35]
    *_, last = think(Turn(rules=rules, state=state, seed=seed, budget=Budget(nodes=2500, seconds=600)))
    found.append([last.notes[0].line, last.score, last.notes[0].data])
print(json.dumps([search.__file__, found]))
"""


def test_the_interpreted_kernel_finds_just_what_the_installed_one_does(tmp_path):
    package = Path(minigames_dual_clash.__file__).parent
    shutil.copytree(package, tmp_path / package.name, ignore=shutil.ignore_patterns("*.so", "*.pyd"))

    def run(*paths):
        script = f"import sys; sys.path[:0] = {[*paths, str(Path(__file__).parents[4])]!r}\n{SCRIPT}"
        return json.loads(
            subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout
        )

    (source, interpreted), (_, installed) = run(str(tmp_path)), run()
    assert Path(source).is_relative_to(tmp_path)
    assert interpreted == installed
