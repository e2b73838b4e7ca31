"""The PGN reader's own board and its annotations, refereed by python-chess and by the rules."""

import gc
import io
import random
import sys

import chess
import chess.pgn
import pytest

from minigames import Annotation, Transcript, Variation
from minigames_chess.ai.kernel.board import move_number
from minigames_chess.formats import pgn
from minigames_chess.formats.pgn.board import ReplayBoard
from minigames_chess.rules.notation import Case, Castling, read_move, sole_reading
from minigames_chess.rules.options import Options
from minigames_chess.rules.rules import Chess

POSITIONS = [
    chess.STARTING_FEN,
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
    "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1",
    "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1",
    "r3k2r/8/8/8/8/8/8/R3K2R b KQkq - 90 70",
    "7k/5P2/5K2/8/8/1b6/8/8 w - - 0 1",
]
COMMENTS = [
    "Solid.",
    "[%clk 0:02:59.9]",
    "[%eval -0.31] [%clk 1:00:00]",
    "[%csl Ge4][%cal Ge2e4,Rd1h5] The idea",
    "See 1. d4 (or 1. c4); 100% of $5 * 1-0",
    'Two\n\n[Event "paragraphs"]\n% and more',
    " Ход конём ♞ ",
    "long " * 40,
]


def read(text):
    [game] = pgn.read(io.StringIO(text), 0)
    return game


def spellings(board, move):
    """Ways to write a move, and near misses."""
    letter, target = board.piece_at(move.from_square).symbol().upper(), chess.square_name(move.to_square)
    promotion = f"={chess.piece_symbol(move.promotion).upper()}" if move.promotion else ""
    mover = chess.square_name(move.from_square)[0] if letter == "P" else letter
    return {move.uci(), move.uci()[:4], target + promotion, f"{mover}x{target}{promotion}", letter + target}


@pytest.mark.parametrize("fen", POSITIONS)
def test_the_fast_board_accepts_every_legal_move_and_nothing_else(fen):
    chance, referee = random.Random(fen), chess.Board(fen)
    board = ReplayBoard(referee)

    def attempt(word):
        reading, copy = sole_reading(word, Case.KEPT), board.copy()
        if isinstance(reading, Castling):
            return copy.castle(kingside=reading is Castling.KINGSIDE)
        return reading and copy.play_reading(reading)

    while not referee.is_game_over() and len(referee.move_stack) < 40:
        legal = list(referee.legal_moves)
        assert [attempt(referee.san(move)) for move in legal] == [move.uci() for move in legal]
        words = {word for move in referee.pseudo_legal_moves for word in spellings(referee, move)}
        words |= {"O-O", "O-O-O", *(chance.choice(["", *"KQRBN"]) + name for name in chess.SQUARE_NAMES)}
        for word in words:
            if move := attempt(word):
                assert move == read_move(referee, word, Case.KEPT).uci()
        forcing = [move for move in legal if referee.gives_check(move) or referee.is_castling(move)]
        move = chance.choice(forcing if forcing and chance.random() < 0.4 else legal)
        referee.push(move)
        board.play(move_number(move.uci()))
        assert board.referee().fen() == referee.fen()


@pytest.mark.parametrize(
    "text",
    [
        '[FEN "8/2p5/8/KP5r/8/8/8/7k b - - 0 1"] c5 bxc6',
        '[FEN "8/8/8/8/k2p3R/8/4P3/7K w - - 0 1"] e4 dxe3',
        '[FEN "k7/1p1p4/8/4P3/8/8/7K/7B b - - 0 1"] d5 Kg3 Kb8 exd6',
        '[FEN "8/3p3p/8/R3P2k/8/8/8/7K b - - 0 1"] d5 exd6 h6',
        '[FEN "5k2/p7/8/8/8/8/8/4K2R w K - 0 1"] O-O a6',
        '[FEN "7k/p3P3/8/8/8/8/8/4K3 w - - 0 1"] e8=R a6',
        '[FEN "4k2r/8/8/8/8/8/8/4K2R b Kk - 0 1"] Rxh1+ Ke2 Rh2+ Ke1 Ra2 O-O',
    ],
)
def test_a_rare_kind_of_illegal_move_is_refused(text):
    with pytest.raises(ValueError, match=f"{text.split()[-1]}: "):
        read(text)


def test_a_verified_game_ends_as_the_rules_say():
    reasons = set()
    for seed in range(60):
        chance = random.Random(seed)
        fen = chance.choice([*POSITIONS[2:], "7k/8/5KQ1/8/8/8/8/8 w - - 0 1"])
        board = chess.Board(fen)
        for _ in range(chance.randrange(1, 50)):
            if legal := list(board.legal_moves):
                back = [move for move in legal if seed % 3 == 0 and move in board.move_stack[-4:]]
                board.push(chance.choice(back or legal[:: 1 if seed % 3 else 9]))
        game = read(f'[FEN "{fen}"] {board.root().variation_san(board.move_stack)} *')
        rules = Chess(Options(**game.options))
        state = rules.start(0)
        for move in game.moves:
            assert move in rules.moves(state)
            state = rules.play(state, move)
        assert game.verified and state.fen == board.fen() and game.outcome == rules.outcome(state)
        reasons.add(game.outcome and game.outcome.reason)
    assert len(reasons) == 6, reasons


def grow(chance, node, board, plies, depth):
    for ply in range(plies):
        if not (legal := list(board.legal_moves)):
            return
        passes = depth and not board.is_check() and chance.random() < 0.1
        parent, node = node, node.add_variation(chess.Move.null() if passes else chance.choice(legal))
        node.comments = chance.sample(COMMENTS, chance.choice([0, 0, 1, 2]))
        node.nags = set(chance.sample([1, 2, 3, 4, 5, 6, 14, 146, 255], chance.choice([0, 0, 1, 2])))
        if depth and not ply:
            node.starting_comments = chance.sample(COMMENTS, chance.choice([0, 1]))
        while depth < 4 and chance.random() < 0.2:
            grow(chance, parent, board.copy(), chance.randrange(1, 5), depth + 1)
        board.push(node.move)


def tree(node):
    said = (
        node.parent and node.starting_comments,
        node.comments,
        node.nags,
        node.clock(),
        repr(node.arrows()),
    )
    return node.move, said, [tree(child) for child in node.variations]


@pytest.mark.parametrize("seed", range(12))
def test_annotations_survive_as_python_chess_reads_them(seed):
    chance, game = random.Random(seed), chess.pgn.Game()
    game.setup(POSITIONS[seed % 4])
    game.headers.update(White='A "B" \\', Annotator="Öberg,\u00a0Åsa", Variant="Standard", WhiteType="human")
    game.comments = chance.sample(COMMENTS, seed % 3)
    grow(chance, game, game.board(), 30, 0)
    text = game.accept(chess.pgn.StringExporter(columns=chance.choice([None, 80])))
    if seed % 2:
        text = text.replace(" $1 ", "! ").replace(" $6 ", "?! ").replace("( ", "(").replace("{ [", "{[")
    original = chess.pgn.read_game(io.StringIO(text))
    ours = read(text)
    back = chess.pgn.read_game(io.StringIO(pgn.write(ours)))
    assert not (original.errors or back.errors or ours.notices)
    assert tree(back) == tree(original)
    assert dict(back.headers) == dict(original.headers)


def test_annotations_are_placed_by_ply():
    game = read(
        "{Start} 1. e4!? += ; the rest of a line\n(1. d4 $2 -- {threat}) ({Or} 1. c4±) e5 ({Solid}) *"
    )
    passing = (Annotation(ply=1, marks=(2,)), Annotation(ply=2, comments=("threat",)))
    english = (Annotation(ply=0, comments=("Or",)), Annotation(ply=1, marks=(16,)))
    variations = (
        Variation(moves=("d2d4", "0000"), annotations=passing),
        Variation(moves=("c2c4",), annotations=english),
    )
    assert game.annotations == (
        Annotation(ply=0, comments=("Start",)),
        Annotation(ply=1, comments=("the rest of a line",), marks=(5, 14), variations=variations),
        Annotation(ply=2, comments=("Solid",)),
    )


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("1. e4 {Good} Z0 2. d4 {Better} 1-0", "1. e4 { Good } { Z0 2. d4 (Better) } 1-0"),
        ("1. e4 (1. d4 Ke7 2. c4) *", "1. e4 ( 1. d4 { Ke7 2. c4 } ) *"),
        ("1. e4 (1. Ke2 e5) *", "1. e4 { Ke2 e5 } *"),
        ("1. e4 ($142 1. d4 1-0) *", "1. e4 ( 1. d4 $142 { 1-0 } ) *"),
    ],
)
def test_what_cannot_be_played_is_kept_as_text(text, written):
    assert pgn.write(read(text)).splitlines()[-2] == written


def test_a_comment_stays_inside_its_braces():
    hostile = Annotation(ply=1, comments=("} 1... e5 {\x1b[2J",))
    game = read(pgn.write(Transcript(moves=("e2e4",), annotations=(hostile,))))
    assert (game.moves, game.annotations[0].comments) == (("e2e4",), (") 1... e5 { [2J",))


def test_reading_many_games_keeps_no_memory():
    def blocks_after(games):
        for _ in pgn.read(io.StringIO('[Event "?"]\n\n1. e4 (1. d4) e5 *\n\n' * games), 0):
            pass
        gc.collect()
        return sys.getallocatedblocks()

    before = blocks_after(20)
    assert blocks_after(500) - before < 250
