import json
import random
import shutil
import subprocess
import sys
from pathlib import Path

import chess
import pytest

import minigames_chess
from minigames import Budget, Turn
from minigames_chess.ai.kernel import network
from minigames_chess.ai.kernel.board import Board, move_name, move_number
from minigames_chess.ai.kernel.endings import is_dead
from minigames_chess.ai.kernel.evaluation import Evaluator
from minigames_chess.ai.kernel.exchanges import gains
from minigames_chess.ai.kernel.moves import MoveList, is_pseudo_legal, legal_moves, perft
from minigames_chess.ai.levels import LEVELS
from minigames_chess.ai.opponent import think
from minigames_chess.rules.options import Options
from minigames_chess.rules.rules import Chess
from tests.benchmarks.chess.speed import PERFT

BUDGETS = {level.id: level.opponent.budget for level in LEVELS} | {"grandmaster": Budget(nodes=20_000)}
KIWIPETE = PERFT[1][0]


def decide(position, level="grandmaster", seed=0, moves=""):
    rules = Chess(Options(position=position))
    state = rules.start(0)
    for text in moves.split():
        state = rules.play(state, rules.parse(state, text))
    return last_decision(rules, state, level, seed)


def last_decision(rules, state, level, seed):
    budget = Budget(seconds=600, depth=BUDGETS[level].depth, nodes=BUDGETS[level].nodes)
    return list(think(Turn(rules=rules, state=state, opponent=level, budget=budget, seed=seed)))[-1]


def random_boards(seed, position):
    chance, board = random.Random(seed), chess.Board(position)
    while board.ply() < 250 and (moves := list(board.legal_moves)):
        board.push(chance.choice(moves))
        yield board


@pytest.mark.parametrize(("fen", "counts"), PERFT)
def test_perft_matches_the_published_counts(fen, counts):
    quick = [lines for lines in counts if lines < 700_000]
    assert [perft(Board(fen), depth + 1) for depth in range(len(quick))] == quick


@pytest.mark.parametrize("seed", range(12))
def test_the_kernel_agrees_with_python_chess_through_random_games(seed):
    position = PERFT[seed % len(PERFT)][0]
    ours = Board(position)
    for board in random_boards(seed, position):
        assert ours.make(move_number(board.peek().uci()))
        assert sorted(map(move_name, legal_moves(ours))) == sorted(move.uci() for move in board.legal_moves)
        assert ours.key == Board(board.fen()).key
        assert ours.clock == board.halfmove_clock
        assert bool(ours.last_seen(0)) == board.is_repetition(2)
        assert ours.in_check == board.is_check()
        assert is_dead(ours) == board.is_insufficient_material()


def generated(board, add):
    moves = MoveList()
    add(moves, board)
    return set(moves.moves[: moves.count])


@pytest.mark.parametrize("seed", range(8))
def test_a_move_from_another_position_is_played_only_if_it_is_legal_here(seed):
    """Hash moves and killers are tried before any move is generated."""
    chess960 = bool(seed % 2)
    start = "rk4r1/pppppppp/8/8/8/8/PPPPPPPP/1R3K1R w KQkq - 0 1" if chess960 else PERFT[seed % len(PERFT)][0]
    chance, ours, seen = random.Random(seed), Board(start, chess960), set()
    while ours.made < 120 and (legal := legal_moves(ours)):
        seen |= set(legal)
        accepted = set()
        for move in seen:
            if is_pseudo_legal(ours, move) and ours.make(move):
                ours.unmake(move)
                accepted.add(move)
        assert accepted == set(legal)
        ours.make(chance.choice(legal))


@pytest.mark.parametrize("seed", range(3))
def test_the_quiet_checks_are_the_quiet_moves_that_attack_the_king(seed):
    for board in random_boards(seed, KIWIPETE):
        ours = Board(board.fen())
        if not ours.in_check:
            others = [
                move for move in generated(ours, MoveList.add_quiet) if move & 63 != ours.king(ours.side)
            ]
            assert generated(ours, MoveList.add_quiet_checks) == set(filter(ours.may_check, others))


@pytest.mark.parametrize("seed", range(3))
def test_the_evaluation_favours_neither_colour(seed):
    for board in random_boards(seed, KIWIPETE):
        assert Evaluator(Board(board.fen())).score() == Evaluator(Board(board.mirror().fen())).score()


@pytest.mark.parametrize("seed", range(3))
def test_the_evaluation_follows_moves_and_take_backs_as_if_begun_afresh(seed):
    ours, played = Board(KIWIPETE), []
    evaluator = Evaluator(ours)
    for board in random_boards(seed, KIWIPETE):
        played.append((move_number(board.peek().uci()), Evaluator(Board(board.fen())).score()))
        ours.make(played[-1][0])
        if board.ply() % 5 < 3:
            assert evaluator.score() == played[-1][1]
    for move, score in reversed(played):
        assert evaluator.score() == score
        ours.unmake(move)


def test_no_position_can_overflow_the_networks_sums():
    """Compiled they would wrap, and interpreted they would raise."""
    rows = [[abs(weight) for weight in row] for row in network.ROWS]
    inputs, outputs = rows[: network.FIRST_OUTPUT_ROW], rows[network.FIRST_OUTPUT_ROW :]
    assert len(outputs) == 2 * network.OUTPUT_BUCKETS
    assert (32 + 1) * max(map(max, inputs)) < 1 << 15
    assert network.ACTIVATION_UNIT * max(map(max, outputs)) < 1 << 15
    assert network.ACTIVATION_UNIT**2 * max(map(sum, outputs)) < 1 << 31


@pytest.mark.parametrize("square", ["a2", "e2", "b1", "c1", "a1", "d1"])
def test_a_missing_man_counts_against_its_side(square):
    board = chess.Board()
    whole = Evaluator(Board(board.fen())).score()
    board.remove_piece_at(chess.parse_square(square))
    assert Evaluator(Board(board.fen())).score() < whole - (20 if square[1] == "2" else 250)


@pytest.mark.parametrize(
    ("fen", "move", "net"),
    [
        ("4k3/8/8/3p4/8/8/8/3RK3 w - - 0 1", "d1d5", 100),
        ("4k3/8/4p3/3p4/8/8/8/3RK3 w - - 0 1", "d1d5", -400),
        ("3rk3/8/8/3p4/8/8/3R4/3RK3 w - - 0 1", "d2d5", 100),
        ("8/8/4k3/3p4/8/8/3R4/3RK3 w - - 0 1", "d2d5", 100),
    ],
)
def test_exchanges_are_counted_to_the_end(fen, move, net):
    assert gains(Board(fen), move_number(move), net)
    assert not gains(Board(fen), move_number(move), net + 1)


@pytest.mark.parametrize(
    ("fen", "move", "summary"),
    [
        ("6br/5Ppk/7p/7K/8/8/8/8 w - - 0 1", "f7f8n", "checkmate"),
        ("8/8/8/8/7k/7P/5pPK/6BR b - - 0 1", "f2f1n", "checkmate"),
        ("8/5P1k/5K2/8/8/8/8/8 w - - 0 1", "f7f8r", "mate in 2"),
        ("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1", "a1a6", "mate in 2"),
        ("1rk5/p3R3/p1p4q/Q2p2n1/4n3/6P1/1PP1N1KP/8 b - - 5 36", "h6h3", "mate in 3"),
        ("7k/8/6K1/8/8/8/8/R7 w - - 99 80", "a1a8", "checkmate"),
    ],
)
def test_it_finds_the_quickest_mate_and_underpromotes_for_it(fen, move, summary):
    decision = decide(fen)
    assert (decision.move, decision.summary, decision.score) == (move, summary, 1)


@pytest.mark.parametrize("level", ["apprentice", "grandmaster"])
@pytest.mark.parametrize("fen", ["8/8/8/4k3/8/8/8/KQ6 w - - 0 1", "kr6/8/8/8/3K4/8/8/8 b - - 0 1"])
def test_it_mates_with_a_lone_queen_or_rook_and_never_repeats(level, fen):
    rules = Chess(Options(position=fen))
    state = rules.start(0)
    board = chess.Board(fen)
    while not rules.outcome(state):
        move = last_decision(rules, state, "master" if state.plies % 2 else level, state.plies).move
        state = rules.play(state, move)
        board.push_uci(move)
        assert not (state.plies % 2 and board.is_repetition(2))
    assert rules.outcome(state).reason == "checkmate"
    assert state.plies < 60


def test_a_third_repetition_is_shunned_by_the_winner_and_seized_by_the_loser():
    position, shuffle = "6k1/5pp1/7p/8/8/Q7/5PPP/6K1 w - - 0 1", "Qa8 Kh7 Qa3 Kg8 Qa8 Kh7 Qa3"
    seized = decide(position, moves=shuffle)
    assert (seized.move, seized.summary, seized.score) == ("h7g8", "draws by threefold repetition", 0.5)
    assert decide(position, moves="Qa8 Kh7 Qa3 Kg6 Qa4 Kh7 Qa3 Kg8 Qa8 Kh7").move != "a8a3"


@pytest.mark.parametrize("level", BUDGETS)
def test_a_seed_fixes_the_move_and_seeds_differ(level):
    moves = [decide("", level, seed).move for seed in range(8)]
    assert [decide("", level, seed).move for seed in (5, 0)] == [moves[5], moves[0]]
    assert len(set(moves)) > 1


def test_lower_levels_overlook_more():
    def knights_lost(level):  # the one on h4 is attacked from afar, by the queen
        fen = "r1bqkbnr/ppp2ppp/2np4/4p3/4P2N/8/PPPP1PPP/RNBQKB1R w KQkq - 2 4"
        moves = [decide(fen, level, seed).move for seed in range(40)]
        return sum(not move.startswith(("h4", "g2g3", "d1h5")) for move in moves)

    assert knights_lost("novice") > knights_lost("master")


@pytest.mark.parametrize(
    ("fen", "summary"),
    [
        ("q3k3/7p/8/3N4/8/8/PP5P/4K3 w - - 0 1", "forks king and queen"),
        ("4k3/7p/8/3r4/8/8/7P/3RK3 w - - 0 1", "takes the rook"),
        ("7k/7p/8/8/8/8/5PP1/r5K1 w - - 0 1", "the only move"),
    ],
)
def test_it_says_why(fen, summary):
    assert decide(fen).summary == summary


def test_every_decision_is_scored_and_its_line_can_be_played():
    for board in random_boards(4, KIWIPETE):
        if board.ply() % 3 == 0 and not board.is_game_over() and board.halfmove_clock < 100:
            decision = decide(board.fen(), "journeyman", board.ply())
            assert decision.summary and 0 <= decision.score <= 1
            line = board.copy(stack=False)
            for move in decision.notes[0].line:
                line.push_uci(move)
            assert line.move_stack[0].uci() == decision.move


def test_it_answers_with_no_time_at_all():
    rules = Chess(Options(position=KIWIPETE))
    *_, decision = think(Turn(rules=rules, state=rules.start(0), budget=Budget(seconds=0)))
    assert decision.move in rules.moves(rules.start(0))


def test_the_interpreted_kernel_searches_the_same_tree(tmp_path, pytestconfig):
    source = Path(minigames_chess.__file__).parent
    shutil.copytree(source, tmp_path / source.name, ignore=shutil.ignore_patterns("*.so", "*.pyd"))
    script = f"""if True:
        import json, sys
        sys.path[:0] = {[str(tmp_path), str(pytestconfig.rootpath)]}
        from minigames_chess.ai.kernel import search
        from tests.plugins.chess.ai.test_engine import PERFT, decide
        assert search.__file__.endswith(".py")
        print(json.dumps([ascii(decide(fen, "master")) for fen, _ in PERFT]))
    """
    printed = subprocess.check_output([sys.executable, "-c", script])
    assert json.loads(printed) == [ascii(decide(fen, "master")) for fen, _ in PERFT]
