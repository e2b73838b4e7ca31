"""Chess960: its starts, its castling, its files, and the kernel that plays it."""

import io
import random

import chess
import chess.pgn
import pytest

from minigames import Budget, IllegalMove, Scene, Transcript, Turn
from minigames.testing import Terminal
from minigames_chess.ai.kernel.board import Board, move_name, move_number
from minigames_chess.ai.kernel.moves import legal_moves, perft
from minigames_chess.ai.levels import LEVELS
from minigames_chess.ai.opponent import think
from minigames_chess.formats import fen, pgn
from minigames_chess.formats.pgn.board import ReplayBoard
from minigames_chess.rules.options import Options
from minigames_chess.rules.rules import Chess
from minigames_chess.view.view import ChessView
from tests.benchmarks.chess.perft960 import opened, reference_perft

from ..view.test_view import Player, shown

START = "nrkbbqrn/pppppppp/8/8/8/8/PPPPPPPP/NRKBBQRN w KQkq - 0 1"


def back_rank(rank, rights="KQ", above="8"):
    return f"4k3/pppppppp/8/8/8/{above}/8/{rank} w {rights} - 0 1"


def begin(position="", seed=0):
    rules = Chess(Options(variant="chess960", position=position))
    return rules, rules.start(seed)


def read_pgn(text):
    [game] = pgn.read(io.StringIO(text), 0)
    return game


def eager_game(number, plies=30):
    """A random game in which castling is soon possible, and often played."""
    chance, board = random.Random(number), opened(number)
    while len(board.move_stack) < plies and not board.is_game_over():
        castlings = list(board.generate_castling_moves())
        board.push(
            chance.choice(castlings if castlings and chance.random() < 0.6 else list(board.legal_moves))
        )
    return board


def test_the_seed_draws_the_start_and_is_not_kept():
    starts = [begin(seed=seed)[1] for seed in range(200)]
    numbers = [state.board().chess960_pos() for state in starts]
    assert numbers[:3] == [847, 543, 567]  # saved games depend on these
    assert None not in numbers and len(set(numbers)) > 160
    assert starts[0] == begin(str(numbers[0]), seed=99)[1] == begin(starts[0].fen, seed=7)[1]
    assert starts[0].opening == f"Chess960, position {numbers[0]}"


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"variant": "chess960", "position": "960"}, "from 0 to 959"),
        ({"position": "518"}, "only in Chess960"),
    ],
)
def test_a_wrong_number_is_refused(options, reason):
    with pytest.raises(ValueError, match=reason):
        Chess(Options(**options))


def test_x_fen_and_shredder_fen_are_the_same_position():
    assert begin(START.replace("KQkq", "GBgb"))[1] == begin(START)[1]
    rules, inner = begin("rr2k3/8/8/8/8/8/8/4K3 w b - 0 1")
    assert (inner.to_move, rules.notices) == (0, ())
    assert rules.parse(rules.play(inner, "e1e2"), "O-O-O") == "e8b8"


@pytest.mark.parametrize(
    ("rank", "texts", "result", "picks"),
    [
        ("R3K2R", "e1h1 O-O 0-0 e1g1 Kxh1 Ke1xh1", "R4RK1", "h1 g1"),
        ("R5KR", "g1h1 oo", "R4RK1", "h1"),  # the king stays
        ("R3KR2", "e1f1 O-O e1g1", "R4RK1", "f1 g1"),  # the rook stays
        ("R4KR1", "f1g1 O-O Kxg1", "R4RK1", "g1"),  # they change places
        ("R4K1R", "f1h1 O-O", "R4RK1", "h1"),  # g1 is also an ordinary move
        ("RK5R", "b1a1 O-O-O", "2KR3R", "a1"),  # the king goes towards the h-file, and c1 is an ordinary move
        ("RKR5", "b1c1 O-O b1g1", "R4RK1", "c1 g1"),  # the kingside rook is on the queenside's target
        ("1R4KR", "g1b1 o-o-o g1c1", "2KR3R", "b1 c1"),
    ],
)
def test_castling_is_typed_and_picked(rank, texts, result, picks):
    rules, state = begin(back_rank(rank))
    move, view = texts.split()[0], ChessView(rules)
    assert {rules.parse(state, text) for text in texts.split()} == {move}
    assert rules.describe(state, move) in ("O-O", "O-O-O")
    routes = [view.steps(state, move), *view.other_steps(state, move)]
    assert routes == [(move[:2], square) for square in picks.split()]
    castled = rules.play(state, move)
    assert (castled.fen.split()[0].split("/")[-1], castled.captured) == (result, "")
    frame = view.draw(Scene(state=castled, previous=state, last_move=move, color=False))
    lines = "".join(text for _, text in frame.text).split("\n")
    marked = {
        shown(frame, lines, square) for square in chess.SQUARE_NAMES if "(" in shown(frame, lines, square)
    }
    assert marked == {"(♔)", "(♖)"}


@pytest.mark.parametrize(("rank", "text", "move"), [("R4K1R", "f1g1", "f1g1"), ("RK5R", "Kc1", "b1c1")])
def test_a_step_to_the_castling_square_is_an_ordinary_move(rank, text, move):
    rules, state = begin(back_rank(rank))
    assert rules.parse(state, text) == move and rules.describe(state, move)[0] == "K"


@pytest.mark.parametrize(
    ("position", "text", "reason"),
    [
        (back_rank("R4NKR"), "O-O", "knight on f1 is in the way"),
        (back_rank("RKR5"), "O-O-O", "rook on c1 is in the way"),
        (back_rank("RK5R", "Q"), "b1g1", "lost the right to castle kingside"),
        (back_rank("RK5R", above="4r3"), "O-O", "through check on e1"),
        (back_rank("RK5R", above="1r6"), "b1h1", "out of check"),
        (back_rank("rRK4R", "HB"), "O-O-O", "into check"),  # the rook was shielding it
    ],
)
def test_a_refused_castling_is_explained(position, text, reason):
    rules, state = begin(position)
    with pytest.raises(IllegalMove, match=reason):
        rules.parse(state, text)
    with pytest.raises(ValueError, match=reason):
        read_pgn(f'[Variant "Chess960"] [FEN "{position}"] 1. {text} *')


def test_castling_with_a_king_that_stays_in_a_terminal():
    position = "position=r4k1r/pppppppp/8/8/8/8/PPPPPPPP/R5KR w KQkq - 0 1"
    with Terminal("play", "chess", "--hot-seat", "--preset", "chess960", "-o", position) as terminal:
        player = Player(terminal)
        player.click(["g1"])
        terminal.wait_for("rook to castle")
        player.click(["h1"])
        terminal.wait_for("Black to move")
        Player(terminal).press(["f8", "c8"])
        terminal.wait_for(lambda screen: {"O-O", "O-O-O"} <= set(screen.replace("│", " ").split()))


def test_perft_agrees_with_python_chess_on_every_start():
    castlings = 0
    for number in range(960):
        board = chess.Board.from_chess960_pos(number)
        # With only kings, rooks and pawns, a few moves in reach every start's castlings.
        for square in chess.SquareSet(board.occupied & ~board.kings & ~board.rooks & ~board.pawns):
            board.remove_piece_at(square)
        for each, depth in (chess.Board.from_chess960_pos(number), 1), (board, 1 + (number % 8 == 0)):
            lines, castled = reference_perft(each, depth)
            assert perft(Board(each.fen(shredder=bool(number % 2)), True), depth) == lines, each.fen()
            castlings += castled
    assert castlings > 960


@pytest.mark.parametrize("number", range(0, 960, 31))
def test_the_kernel_the_rules_and_the_pgn_reader_agree_through_random_games(number):
    game = eager_game(number)
    board = game.root()
    rules, state = begin(board.fen())
    kernel, keys = Board(board.fen(), True), []
    for move in game.move_stack:
        assert sorted(map(move_name, legal_moves(kernel))) == sorted(rules.moves(state))
        castlings = {ReplayBoard(board).castle(kingside=wing) for wing in (True, False)} - {None}
        assert castlings == {each.uci() for each in board.generate_castling_moves()}
        assert bool(kernel.victim(move_number(move.uci()))) == board.is_capture(move)
        keys.append(kernel.key)
        assert kernel.make(move_number(move.uci()))
        state = rules.play(state, move.uci())
        board.push(move)
        assert (kernel.key, kernel.clock) == (Board(state.fen, True).key, board.halfmove_clock)
    for move in reversed(game.move_stack):
        kernel.unmake(move_number(move.uci()))
        assert kernel.key == keys.pop()
    assert list(kernel.squares) == list(Board(game.root().fen(), True).squares)

    ours = read_pgn(str(chess.pgn.Game.from_board(game)))
    assert ours.moves == tuple(move.uci() for move in game.move_stack) and not ours.notices
    theirs = chess.pgn.read_game(io.StringIO(pgn.write(ours)))
    assert not theirs.errors and theirs.end().board().shredder_fen() == game.shredder_fen()


@pytest.mark.parametrize("level", LEVELS[1:], ids=lambda level: level.id)
def test_the_levels_castle_when_that_mates(level):
    rules, state = begin("4rkr1/4p1p1/8/8/8/8/8/6KR w K - 0 1")
    budget = Budget(seconds=60, depth=level.opponent.budget.depth, nodes=2500)
    turns = [Turn(rules=rules, state=state, opponent=level.id, budget=budget, seed=seed) for seed in range(8)]
    assert any(list(think(turn))[-1].summary == "checkmate" for turn in turns)


@pytest.mark.parametrize(
    "spelling",
    ["Chess960", "chess 960", "Fischerandom", "Fischer Random", "FischerRandom", "Freestyle", "FRC"],
)
def test_the_variant_tag_is_read_in_its_usual_spellings(spelling):
    game = read_pgn(f'[Variant "{spelling}"] [FEN "{START}"] 1. e3 e6 2. Be2 Be7 3. O-O-O c8b8 *')
    assert (game.moves[-2:], game.notices) == (("c1b1", "c8b8"), ())
    assert game.options == {"variant": "chess960", "position": START, "play_on": 0}
    assert f'[Variant "Chess960"]\n[SetUp "1"]\n[FEN "{START}"]' in pgn.write(game)


def test_a_variant_tag_without_a_fen_means_the_usual_start():
    game = read_pgn('[Variant "Chess960"] 1. Nf3 a6 2. e3 a5 3. Be2 a4 4. O-O *')
    assert (game.moves[-1], game.options["position"]) == ("e1h1", chess.STARTING_FEN)
    assert chess.STARTING_FEN in pgn.write(game)


@pytest.mark.parametrize(
    ("position", "variant"),
    [
        (START, "chess960"),
        (START.replace("KQkq", "GBgb"), "chess960"),
        ("4k3/8/8/8/8/8/8/1R3K2 w B - 0 1", "chess960"),
        (START.replace("KQkq", "-"), None),
        (chess.STARTING_FEN.replace("KQkq", "HAha"), None),
        ("r4rk1/8/8/8/8/8/8/R4RK1 w KQkq - 0 1", None),  # a board editor left these rights on
        ("r3k2r/8/8/8/8/8/8/R2K3R w KQkq - 0 1", None),
        ("r3k2r/8/8/8/8/8/8/1R2K2R w KQkq - 0 1", None),
    ],
)
def test_a_position_with_no_variant_is_known_by_its_castling_rights(position, variant):
    for game in (*fen.read(io.StringIO(position), 0), read_pgn(f'[FEN "{position}"] *')):
        assert game.options.get("variant") == variant
        assert any("Chess960" in notice for notice in game.notices) == bool(variant)


def test_a_drawn_start_is_exported():
    rules, state = begin(seed=5)
    played = Transcript(moves=("a2a3",), options={"variant": "chess960", "position": ""}, seed=5)
    assert read_pgn(pgn.write(played)).options["position"] == state.fen
    [position] = fen.read(io.StringIO(fen.write(played)), 0)
    assert position.options == {"variant": "chess960", "position": rules.play(state, "a2a3").fen}


def test_a_pasted_game_with_another_start_is_not_taken_for_a_list_of_moves():
    chess960, standard = begin()[0], Chess(Options())
    assert chess960.split_moves("1. e4 e5") == standard.split_moves('[Event "?"] 1. e4 e5') == ["e4", "e5"]
    assert chess960.split_moves('[Event "?"] 1. e4 e5')[0] != "e4"
    assert standard.split_moves(f'[FEN "{START}"] 1. e4 e5')[0] != "e4"
