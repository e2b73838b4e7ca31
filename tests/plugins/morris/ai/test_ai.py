import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from attrs import evolve

import minigames_morris
from minigames import Budget, Turn
from minigames_morris import GAME
from minigames_morris.ai.bridge import men_bits, move_bits, path_keys, rule_set
from minigames_morris.ai.kernel.board import ALL, goes_anywhere, legal_moves, sequences, threats
from minigames_morris.ai.kernel.evaluation import evaluate
from minigames_morris.ai.kernel.search import CONTEMPT, FADE, Search
from minigames_morris.ai.kernel.table import PROVEN, WIN, Table
from minigames_morris.ai.opponent import think
from minigames_morris.ai.words import purpose
from minigames_morris.rules.board import Board
from minigames_morris.rules.notation import Move
from minigames_morris.rules.variants import VARIANTS
from tests.plugins.morris.positions import FILLING, after, morris, playout, position, scattered

RULES = morris()
LEVELS = {level.id: level.opponent for level in GAME.levels}
AHEAD = position("a7 d6 e4 b2 g4 c3 e5", "g1 d2 c4 f6")
FIXED_DEPTH = ["novice", "apprentice", "journeyman", "master"]
RULE_SETS = [(flying, variant) for variant in VARIANTS for flying in (True, False)]


def decide(board, level="master", seed=0, rules=RULES):
    # A generous cap, so that a slow machine gets the same answer.
    budget = evolve(LEVELS[level].budget, seconds=100)
    *_, last = think(Turn(rules=rules, state=board, opponent=level, budget=budget, seed=seed))
    return last


def sides(board):
    seat = board.to_move
    return men_bits(board.points, seat), men_bits(board.points, 1 - seat), board.in_hand[seat]


def samples(rules):
    yield from (scattered(rules, seed) for seed in range(300))
    for seed in range(3):
        yield from playout(rules, seed)


def test_sequences_from_the_start():
    counts = [sequences(0, 0, 9, 9, rule_set(RULES), length) for length in range(1, 6)]
    assert counts == [24, 552, 12_144, 255_024, 5_140_800]


@pytest.mark.parametrize(("flying", "variant"), RULE_SETS)
def test_the_kernel_and_the_rules_agree_on_moves_and_threats(flying, variant):
    rules = morris(flying, variant)
    kernel = rule_set(rules)
    for board in samples(rules):
        own, other, hand = sides(board)
        moves = rules.moves(board)
        assert sorted(legal_moves(own, other, hand, kernel)) == sorted(map(move_bits, moves)), board
        if other:
            closing = {move_bits(Move.of(move).target) for move in moves if "x" in move}
            assert threats(own, ALL & ~(own | other), goes_anywhere(own, hand, flying), kernel.spokes) == sum(
                closing
            ), board


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_kernel_and_the_rules_agree_on_the_position_after_each_move(variant):
    rules = morris(variant=variant)
    for seed in range(0, 90, 3):
        board = scattered(rules, seed)
        replies = sum(len(rules.moves(rules.play(board, move))) for move in rules.moves(board))
        assert sequences(*sides(board), board.in_hand[1 - board.to_move], rule_set(rules), 2) == replies, (
            board
        )
        for move in rules.moves(board)[::7]:
            following = rules.play(board, move)
            if not rules.outcome(following):
                search = Search(path_keys(board), rule_set(rules), 1, Table(3), False, lambda: False)
                score = search.score(move_bits(move), 1, -WIN)
                worth = evaluate(*sides(following), following.in_hand[board.to_move], rule_set(rules))
                assert -score in (worth - worth * len(following.earlier) // FADE, WIN - 2), (board, move)


def test_the_search_knows_that_a_full_board_is_a_draw():
    rules = morris(variant="twelve")
    board = after(rules, rules.start(0), FILLING[: -len(" a1")])
    decision = decide(board, rules=rules)
    assert (decision.score, decision.notes[0].score) == (0.5, -CONTEMPT)
    assert decision.summary.endswith("draws: the board is full")


def test_the_search_sees_a_repetition_with_men_in_hand():
    rules, cycle = morris(variant="lasker"), "b2-b4 g1-d1 b4-b2 d1-g1"
    board = evolve(AHEAD, in_hand=(3, 1), variant=rules.variant)
    assert decide(after(rules, board, f"{cycle} b2-b4 g1-d1 b4-b2"), rules=rules).move == "d1-g1"


def minimax(rules, board, depth, ply=0):
    """1 or -1 times (WIN - plies) for a result that is forced within `depth`, and otherwise 0."""
    if outcome := rules.outcome(board):
        return ply - WIN if outcome.payoffs[board.to_move] == 0 else 0
    if not depth:
        return 0
    return max(-minimax(rules, rules.play(board, move), depth - 1, ply + 1) for move in rules.moves(board))


@pytest.mark.parametrize(("flying", "variant"), RULE_SETS)
def test_the_kernel_and_the_rules_agree_on_forced_results(flying, variant):
    rules, proven = morris(flying, variant), 0
    for seed in range(12):
        for board in list(playout(rules, seed))[-3:]:
            if len(rules.moves(board)) > 16:
                continue
            search = Search(path_keys(board), rule_set(rules), 3, Table(10), False, lambda: False)
            score = max(search.score(move_bits(move), 3, -WIN) for move in rules.moves(board))
            expected = minimax(rules, board, 3)
            assert (score if WIN - abs(score) <= 3 else 0) == expected, board
            proven += bool(expected)
    assert proven > 2


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_evaluation_is_the_same_for_a_turned_or_mirrored_board(variant):
    def turned(bits):
        return sum(1 << (bit & ~7 | (bit + 2) & 7) for bit in range(24) if bits >> bit & 1)

    def mirrored(bits):
        return sum(1 << (bit & ~7 | -bit & 7) for bit in range(24) if bits >> bit & 1)

    rules = morris(variant=variant)
    for seed in range(200):
        board = scattered(rules, seed)
        own, other, hand = sides(board)
        rest = (hand, board.in_hand[1 - board.to_move], rule_set(rules))
        for change in (turned, mirrored):
            assert evaluate(change(own), change(other), *rest) == evaluate(own, other, *rest)


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_takes_a_win(level):
    for seed in range(5):
        decision = decide(position("b4 d2 g7 f4", "a1 d1 g1 g4"), level, seed)
        assert (decision.move, decision.score) == ("b4-a4", 1)
        assert decision.summary.endswith("wins: Black is blocked")


@pytest.mark.parametrize("level", FIXED_DEPTH)
def test_every_level_stops_an_immediate_loss(level):
    board = position("a1 d1 g4 b6", "c5 f2 d7", to_move=1)
    for seed in range(5):
        decision = decide(board, level, seed)
        assert decision.move.endswith("-g1")
        assert decision.summary.startswith("blocks a mill at g1")


def test_novice_errs_where_master_does_not():
    board = after(RULES, Board(), "d2 a7 b2")
    assert {decide(board, "master", seed).move for seed in range(10)} == {"f2"}
    novice = [decide(board, "novice", seed).move for seed in range(30)]
    assert 0 < novice.count("f2") < 30


@pytest.mark.parametrize("level", ["apprentice", "journeyman"])
def test_noise_does_not_hide_a_mill_or_a_block(level):
    mill, block = after(RULES, Board(), "d2 a7 b2 d7"), after(RULES, Board(), "d2 a7 b2")
    assert {decide(mill, level, seed).move[:3] for seed in range(30)} <= {"f2x", "g7"}
    assert {decide(block, level, seed).move for seed in range(30)} == {"f2"}


@pytest.mark.parametrize("level", FIXED_DEPTH)
def test_a_seed_fixes_the_move_and_seeds_differ(level):
    moves = [decide(Board(), level, seed).move for seed in range(6)]
    assert moves == [decide(Board(), level, seed).move for seed in range(6)]
    assert len(set(moves)) > 1


def test_a_losing_side_takes_a_repetition():
    cycle = "b2-b4 g1-d1 b4-b2 d1-g1"
    decision = decide(after(RULES, AHEAD, f"{cycle} b2-b4 g1-d1 b4-b2"))
    assert (decision.move, decision.score) == ("d1-g1", 0.5)


def test_a_winning_side_avoids_a_repetition():
    best = decide(AHEAD).move
    other = scattered(RULES, 1).points
    twice = evolve(AHEAD, earlier=(other, RULES.play(AHEAD, best).points, other, other) * 2)
    assert RULES.outcome(RULES.play(twice, best)).payoffs == (0.5, 0.5)
    assert decide(twice).move != best


def test_the_search_sees_the_hundredth_quiet_ply():
    filler = tuple(scattered(RULES, seed).points for seed in range(98))
    assert decide(AHEAD).notes[0].score > 100
    assert decide(evolve(AHEAD, earlier=filler)).notes[0].score <= 0


def test_grandmaster_converts_a_won_ending_as_fast_as_it_says():
    rules = morris(flying=False)
    board = position("a1 d2 g4 b4 f6", "c5 e3 d7")
    promised = decide(board, "grandmaster", rules=rules).notes[0].score
    assert promised > PROVEN
    for ply in range(WIN - promised):
        if not rules.outcome(board):
            board = rules.play(board, decide(board, "grandmaster", ply, rules).move)
    assert rules.outcome(board).payoffs == (1, 0)


def test_a_search_with_no_time_still_answers():
    for turn in (
        Turn(rules=RULES, state=Board(), budget=Budget(seconds=0)),
        Turn(rules=RULES, state=Board(), cancelled=lambda: True),
    ):
        *_, last = think(turn)
        assert last.move in RULES.moves(Board())
        assert last.notes[0].data["nodes"] <= 512


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_decision_has_a_playable_line_a_score_and_a_reason(variant):
    rules = morris(variant=variant)
    for board in list(playout(rules, 3))[::3]:
        decision = decide(board, "journeyman", rules=rules)
        (note,) = decision.notes
        assert note.line[0] == decision.move
        after(rules, board, " ".join(note.line))
        assert 0 <= decision.score <= 1
        assert decision.summary


@pytest.mark.parametrize(
    ("board", "move", "words"),
    [
        (position("a1 d1 g4 g7", "b2 d3 f6", in_hand=(5, 5)), "g1xb2", "closes two mills and takes b2"),
        (position("a1 g7", "b2 d3", in_hand=(7, 7)), "g1", "threatens mills at d1 and g4"),
        (position("a1 d1 g1 b2 f4", "a7 g7 c5 e4"), "f4-f2", "sets up a double mill"),
        (position("a1 d1 g1 b6", "a7 g7 c5 e4"), "d1-d2", "opens a mill, to close it again"),
        (position("b4 d1 g7 f4", "a1 d6 c5 e3"), "b4-a4", "hems Black in"),
        (Board(), "d2", "takes a crossroads"),
        (position("a7 b6", "d2 f4", 0, (5, 5), "twelve"), "c5xd2", "closes a mill and takes d2"),
        (position("d2 f4", "a7 b6", 0, (5, 5), "twelve"), "c5", "blocks a mill at c5"),
        (
            position("d7 g7 a4 a1 b6 c5", "d2", 0, (5, 5), "twelve"),
            "a7xd2",
            "closes three mills and takes d2",
        ),
        (position("a7", "g1", 0, (9, 9), "lasker"), "a7-d7", "slides, to keep its men in hand"),
    ],
)
def test_a_move_is_explained_in_the_words_of_the_game(board, move, words):
    assert purpose(morris(variant=board.variant.id), board, move).summary == words


SELF_PLAY = """
import json
from minigames import Budget, Turn
from minigames_morris.ai.opponent import think
from minigames_morris.ai.kernel import search
from minigames_morris.rules.rules import Morris, Options

notes = []
for variant, depth in (("nine", 4), ("lasker", 2), ("twelve", 2)):
    rules = Morris(Options(variant=variant))
    board = rules.start(0)
    for seed in range(40):
        if rules.moves(board):
            *_, last = think(Turn(rules=rules, state=board, budget=Budget(depth=depth, seconds=100), seed=seed))
            notes.append([last.move, last.score, last.notes[0].data])
            board = rules.play(board, last.move)
print(json.dumps([search.__file__, notes]))
"""


def test_the_interpreted_kernel_searches_the_same_tree(tmp_path):
    package = Path(minigames_morris.__file__).parent
    shutil.copytree(package, tmp_path / package.name, ignore=shutil.ignore_patterns("*.so", "*.pyd"))
    (source, interpreted), (_, installed) = (
        json.loads(subprocess.check_output([sys.executable, *flags, "-c", SELF_PLAY], cwd=tmp_path))
        for flags in ([], ["-P"])  # -P keeps the copy in the working folder off the import path
    )
    assert Path(source) == tmp_path / package.name / "ai/kernel/search.py"
    assert interpreted == installed
