import random
import re

import pytest

from minigames import Budget, Turn
from minigames_chess.ai.opponent import think
from minigames_chess.rules.options import Options
from minigames_chess.rules.rules import Chess

FIXED = Budget(nodes=3000, seconds=600)


def play(position="", moves="", variant="standard"):
    rules = Chess(Options(position=position, variant=variant))
    state = rules.start(0)
    for text in moves.split():
        state = rules.play(state, rules.parse(state, text))
    return rules, state


def analyse(rules, state, lines=1, opponent="coach", budget=FIXED, **more):
    *_, last = think(Turn(rules=rules, state=state, opponent=opponent, budget=budget, lines=lines, **more))
    return last


def random_positions(seed, every=9):
    """Even seeds are standard games, and odd ones Chess960."""
    rules, chance = Chess(Options(variant="chess960" if seed % 2 else "standard")), random.Random(seed)
    state = rules.start(seed)
    while rules.moves(state) and state.plies < 140:
        if state.plies % every == 0:
            yield rules, state
        state = rules.play(state, chance.choice(rules.moves(state)))


def end_of(rules, state, line):
    for move in line:
        assert move in rules.moves(state)
        state = rules.play(state, move)
    return state


@pytest.mark.parametrize("seed", range(4))
def test_the_lines_are_distinct_legal_and_in_order_and_a_proof_ends_in_mate(seed):
    for rules, state in random_positions(seed):
        best = analyse(rules, state, 3)
        found = [best, *best.alternatives]
        assert len({each.move for each in found}) == min(3, len(rules.moves(state)))
        assert [each.score for each in found] == sorted((each.score for each in found), reverse=True)
        assert best.depth and best.idea and not re.search("[a-h][1-8]", best.idea)
        for each in found:
            assert each.line[0] == each.move
            assert re.fullmatch(r"#-?\d+|[+-]\d\d?\.\d\d|0\.00", each.evaluation)
            assert ("-" in each.evaluation) == (each.score > 0.5 if state.to_move else each.score < 0.5)
            end = end_of(rules, state, each.line)
            assert (each.score in (0, 1)) == end.board().is_checkmate() == ("#" in each.evaluation)


@pytest.mark.parametrize("seed", range(2))
def test_fixed_work_obeys_among_and_repeats_whatever_the_seed_or_the_searches_before(seed):
    for rules, state in random_positions(seed, every=25):
        among = rules.moves(state)[-3:]
        first = analyse(rules, state, 2, among=among)
        moves = {each.move for each in (first, *first.alternatives)}
        assert moves <= set(among) and len(moves) == min(2, len(among))
        analyse(rules, state, budget=Budget(seconds=0.01))
        assert analyse(rules, state, 2, "grandmaster", among=among, seed=99) == first


@pytest.mark.parametrize(
    ("fen", "evaluation", "text"),
    [
        ("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1", "#2", "Mate in 2 for White"),
        ("r7/8/8/8/8/1p6/PP6/KBk5 b - - 0 1", "#-2", "Mate in 2 for Black"),
        ("kbK5/pp6/RP6/8/8/8/8/8 b - - 0 1", "#1", "Mate in 1 for White"),
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR b KQkq - 0 1", "-", "-"),
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR w KQkq - 0 1", "-", "-"),
    ],
)
@pytest.mark.parametrize("lines", [0, 1])
def test_scores_are_written_from_whites_side(fen, evaluation, text, lines):
    decision = analyse(*play(fen), lines, budget=Budget(nodes=20_000, seconds=600))
    assert decision.evaluation.startswith(evaluation)
    assert decision.notes[0].text.startswith(text)
    assert (decision.notes[0].score < 0) == ("-" in evaluation)


def test_a_weak_level_keeps_its_depth_and_drops_its_errors_and_its_book():
    rules, state = play(moves="e4 e5 Nf3 Qh4")
    for seed in range(10):
        decision = analyse(rules, state, 1, "novice", Budget(depth=1, nodes=1000, seconds=600), seed=seed)
        assert (decision.move, decision.depth) == ("f3h4", 1)
    assert [note.label for note in analyse(*play(), 1, "grandmaster").notes] == ["search"]


def test_without_a_node_limit_each_depth_is_reported_until_cancelled():
    rules, state = play()
    depths = []
    turn = Turn(
        rules=rules, state=state, budget=Budget(seconds=600), lines=3, cancelled=lambda: len(depths) == 5
    )
    for decision in think(turn):
        depths.append(decision.depth)
        assert len(decision.alternatives) == 2
    assert depths == [1, 2, 3, 4, 5]


def test_an_analysis_with_no_time_still_gives_its_lines():
    rules, state = play(moves="e4 d5")
    decision = analyse(rules, state, 2, budget=Budget(seconds=0))
    assert len({decision.move, decision.alternatives[0].move} & set(rules.moves(state))) == 2


@pytest.mark.parametrize(
    ("position", "moves", "idea"),
    [
        ("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1", "", "You have a forced mate."),
        ("", "f3 e5 g4", "You can mate at once."),
        ("", "e4 e5 Bc4 Nc6 Qh5", "Your opponent threatens to force mate."),
        ("q3k3/7p/8/3N4/8/8/PP5P/R3K3 w - - 0 1", "", "You can win material."),
        ("", "e4 d5 exd5 Qxd5 Nc3", "Your opponent threatens to win material."),
        ("", "d4 e6 c4 Bb4", "You are in check."),
        ("7k/7p/8/8/8/8/5PP1/r5K1 w - - 0 1", "", "You have only one legal move."),
    ],
)
def test_the_idea_says_what_to_look_for(position, moves, idea):
    assert analyse(*play(position, moves), budget=Budget(nodes=20_000, seconds=600)).idea.startswith(idea)
