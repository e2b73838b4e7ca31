import random

import chess
import pytest
from hypothesis import given
from hypothesis import strategies as st

from minigames import AmbiguousMove, IllegalMove, UnreadableMove
from minigames.testing import check_game
from minigames_chess import GAME
from minigames_chess.rules.options import Options
from minigames_chess.rules.rules import Chess

START = chess.STARTING_FEN
CASTLES = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"
BOTH_TAKE = "4k3/8/8/8/8/2n5/1P1B4/4K3 w - - 0 1"
BISHOP_TAKES = "4k3/8/8/8/8/2n5/3B4/4K3 w - - 0 1"
PAWN_TAKES = "4k3/8/8/8/8/2n5/1P6/4KB2 w - - 0 1"
PROMOTES = "3r3k/4P3/8/8/8/8/8/4K3 w - - 0 1"
PASSING = "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 2"
SHUFFLE = "Nf3 Nf6 Ng1 Ng8 "


def played(moves, position="", **options):
    rules = Chess(Options(position=position, **options))
    state = rules.start(0)
    for text in moves.split():
        state = rules.play(state, rules.parse(state, text))
    return rules, state


def parse(position, text):
    rules, state = played("", position)
    return rules.parse(state, text)


def test_the_game_keeps_the_contract():
    check_game(GAME)


@pytest.mark.parametrize(
    ("position", "moves", "payoffs", "reason"),
    [
        ("", "f3 e5 g4 Qh4", (0, 1), "checkmate"),
        ("7k/8/6K1/8/8/8/8/5Q2 w - - 0 1", "Qf7", (0.5, 0.5), "stalemate"),
        ("7k/8/8/8/8/8/r7/KB6 w - - 0 1", "Kxa2", (0.5, 0.5), "insufficient material"),
        ("", SHUFFLE * 2, (0.5, 0.5), "threefold repetition"),
        ("7k/8/6K1/8/8/8/8/R7 w - - 99 80", "Ra2", (0.5, 0.5), "the fifty-move rule"),
        ("7k/8/6K1/8/8/8/8/R7 w - - 99 80", "Ra8", (1, 0), "checkmate"),
    ],
)
def test_a_game_ends_on_the_move_and_no_sooner(position, moves, payoffs, reason):
    rules, before = played(moves.rsplit(maxsplit=1)[0] if " " in moves else "", position)
    assert rules.outcome(before) is None
    rules, state = played(moves, position)
    assert (rules.outcome(state).payoffs, rules.outcome(state).reason) == (payoffs, reason)
    assert not rules.moves(state)


def test_lost_rights_make_another_position():
    rules, state = played("Rb1 Rb8 Ra1 Ra8 " * 2, CASTLES)
    assert rules.outcome(state) is None


def test_draws_wait_while_the_game_is_played_on():
    rules, state = played(SHUFFLE * 2, play_on=9)
    assert rules.outcome(state) is None
    assert rules.outcome(rules.play(state, "g1f3")).reason == "threefold repetition"


def test_accessors():
    _, state = played("e4 d5 exd5 c5 dxc6 Nxc6")
    assert (state.captured, state.piece("c6"), state.piece("e4"), state.to_move) == ("ppP", "n", None, 0)
    state.board().clear()
    assert state.board().fen() == state.fen == str(state)


@pytest.mark.parametrize(
    ("position", "reason"),
    [
        ("hello", "not a FEN"),
        ("8/" * 500, "not a FEN"),
        ("8/8/8/8/8/8/8/4K3 w - - 0 1", "king is missing"),
        ("4k3/8/8/8/8/8/8/K3K3 w - - 0 1", "more than one king"),
        ("4k3/8/8/8/8/8/8/K~3K3 w - - 0 1", "more than one king"),
        ("P3k3/8/8/8/8/8/8/4K3 w - - 0 1", "first or last rank"),
        ("4k3/8/8/8/8/8/P7/4K3 w - e6 0 1", "en passant"),
        ("4k3/8/8/8/8/8/4R3/4K3 w - - 0 1", "not to move is in check"),
        ("4k3/8/8/8/8/PPPPPPPP/P7/4K3 w - - 0 1", "more pieces"),
        ("4k3/8/3N1N2/8/8/8/8/4K3 b - - 0 1", "this check"),
    ],
)
def test_an_impossible_position_is_refused_with_the_reason(position, reason):
    with pytest.raises(ValueError, match=reason):
        played("", position)


@pytest.mark.parametrize(("given", "kept"), [("KQkq", "Q"), ("K", "-"), ("HAha", "Q"), ("Q", "Q")])
def test_a_stale_castling_right_is_dropped_with_a_notice(given, kept):
    rules, state = played("", f"6k1/8/8/8/8/8/8/R3K3 w {given} - 0 1")
    assert state.fen.split()[2] == kept
    assert bool(rules.notices) == (given != kept)


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        ("1. e4 e5 2.Nf3", "e4 e5 Nf3"),
        ("e4, e5; nf3", "e4 e5 nf3"),
        ("12...Nf6 13.O-O+ 1-0", "Nf6 O-O+"),
        ("1. e4! {best, by test} (1. d4 d5) 1... e5 $1 *", "e4 e5"),
        ("3. Bc4 Bc5 0-0", "Bc4 Bc5 0-0"),
        ("3. Bc4 Bc5 0-0 Nf6 1/2-1/2", "Bc4 Bc5 0-0 Nf6"),
        ("1 e2e4\r\ne7e5", "e2e4 e7e5"),
        ("e4 (e5", "e4 (e5"),
    ],
)
def test_pasted_text_is_split_into_its_moves(text, moves):
    assert list(Chess(Options()).split_moves(text)) == moves.split()


def test_a_fen_may_be_loosely_typed():
    assert played("", "  4k3/8/8/3pP3/8/8/8/4K3  W -\tD6\n")[1].fen == PASSING.replace("0 2", "0 1")


@pytest.mark.parametrize(
    ("position", "move", "spellings"),
    [
        (START, "g1f3", ["Nf3", "nf3", "NF3", " n f3 ", "g1f3", "G1F3", "g1-f3", "Ng1-f3", "♘f3", "Nf3!?"]),
        (START, "b2b4", ["b4", "B4", "b2b4", "B2B4", "B2b4", "b2 b4", "Pb4"]),
        (START, "b1c3", ["b1c3", "B1C3", "Nbc3"]),
        (CASTLES, "e1g1", ["O-O", "0-0", "o-o", "oo", "O–O", "e1g1", "e1h1", "Ke1g1"]),
        (CASTLES.replace(" w ", " b "), "e8c8", ["O-O-O", "0-0-0", "ooo", "e8c8", "e8a8"]),
        (BOTH_TAKE, "b2c3", ["bxc3", "b2c3", "b2xc3"]),
        (BOTH_TAKE, "d2c3", ["Bxc3", "Bc3", "♗xc3", "B:c3"]),
        (BISHOP_TAKES, "d2c3", ["bxc3", "bc3", "BXC3"]),
        (PAWN_TAKES, "b2c3", ["bc3", "BXC3"]),
        (PAWN_TAKES, "f1b5", ["bb5", "BB5"]),
        (PROMOTES, "e7e8q", ["e8=Q", "e8q", "e8=q+", "e7e8q", "e8(Q)", "e8=♕"]),
        (PROMOTES, "e7d8b", ["exd8=B", "ed8b", "e7d8B"]),
        (PASSING, "e5d6", ["exd6", "exd6 e.p.", "exd6ep", "ed6", "e5d6"]),
    ],
)
def test_a_move_may_be_typed_in_many_ways(position, move, spellings):
    assert {text: parse(position, text) for text in spellings} == dict.fromkeys(spellings, move)


@pytest.mark.parametrize(
    ("position", "text", "kind", "reason"),
    [
        (START, "--", IllegalMove, "cannot be passed"),
        (START, "0000", IllegalMove, "cannot be passed"),
        (START, "Sf3", UnreadableMove, "not a move"),
        (START, "", UnreadableMove, "not a move"),
        (START, "e5", IllegalMove, "pawn on e2 cannot go to e5"),
        (START, "e7e5", IllegalMove, "pawn on e7 is Black's"),
        (START, "e3e4", IllegalMove, "no piece on e3"),
        (START, "Nd2", IllegalMove, "own pawn is on d2"),
        (START, "Nxf3", IllegalMove, "nothing to take on f3"),
        (START, "e4=Q", IllegalMove, "last rank"),
        (START, "O-O", IllegalMove, "bishop on f1 is in the way"),
        (PAWN_TAKES, "Bxc3", IllegalMove, "bishop on f1 cannot go to c3"),
        (PAWN_TAKES, "Qd4", IllegalMove, "White has no queen"),
        (PAWN_TAKES, "Kd1", IllegalMove, "would be in check on d1"),
        (BOTH_TAKE, "BXC3", AmbiguousMove, "bxc3 or Bxc3"),
        (BOTH_TAKE, "bc3", AmbiguousMove, "bxc3 or Bxc3"),
        (PROMOTES, "e8", AmbiguousMove, "e8=Q.*e8=N"),
        ("4k3/8/8/8/8/8/4K3/R6R w - - 0 1", "Rd1", AmbiguousMove, "Rhd1 or Rad1"),
        ("4k3/4r3/8/8/8/8/4N3/4K3 w - - 0 1", "Nc3", IllegalMove, "pinned"),
        ("4k3/4r3/8/8/8/8/P7/4K2R w K - 0 1", "a3", IllegalMove, "king is in check"),
        ("4k3/4r3/8/8/8/8/8/4K2R w K - 0 1", "O-O", IllegalMove, "out of check"),
        ("4k3/5r2/8/8/8/8/8/4K2R w K - 0 1", "O-O", IllegalMove, "through check on f1"),
        ("4k3/6r1/8/8/8/8/8/4K2R w K - 0 1", "O-O", IllegalMove, "into check"),
        ("4k3/8/8/8/8/8/8/4K2R w - - 0 1", "O-O", IllegalMove, "lost the right"),
    ],
)
def test_a_refusal_says_why(position, text, kind, reason):
    with pytest.raises(IllegalMove, match=reason) as refusal:
        parse(position, text)
    assert refusal.type is kind


def test_every_legal_move_reads_back_from_every_notation():
    chance, board = (
        random.Random(6),
        chess.Board(CASTLES.replace("8/8/8/8/8/8", "1P3pp1/2n5/8/8/1B6/PpP1BP2")),
    )
    while not board.is_game_over(claim_draw=True) and board.ply() < 60:
        moves = list(board.legal_moves)
        for move in moves:
            for text in (board.san(move), board.lan(move), move.uci().upper()):
                assert parse(board.fen(), text) == move.uci()
        board.push(chance.choice(moves))


@given(
    st.text("abcdeh1238xXBKNQOo0-=+♘ \x1b", max_size=7) | st.text(),
    st.sampled_from([START, CASTLES, PROMOTES]),
)
def test_any_text_is_a_legal_move_or_a_refusal(text, position):
    try:
        assert chess.Move.from_uci(parse(position, text)) in chess.Board(position).legal_moves
    except IllegalMove as refusal:
        assert 0 < len(str(refusal)) < 150
