import random
import re

import chess
import pytest

from minigames import Scene
from minigames_chess import GAME
from minigames_chess.rules.position import balance
from tests.plugins.chess.ai.test_analysis import analyse, end_of, play, random_positions

ANALYST = GAME.analyst(play()[0])


def criticism(position, moves, line, better):
    rules, state = play(position, moves)

    def canonical(text):
        board = state.board()
        return [board.push_san(move).uci() for move in text.split()]

    return GAME.analyst(rules).criticise(state, canonical(line), canonical(better))


QUEEN_ENDING = "7k/8/5K2/8/8/8/8/6Q1 w - - 0 1"
FORK = "4k3/7p/8/8/3n4/8/Q6P/4K3 w - - 0 1"
PERPETUAL = "6k1/RR4p1/8/8/8/q7/6P1/1Q4K1 w - - 0 1"


@pytest.mark.parametrize(
    ("position", "moves", "line", "better", "words"),
    [
        ("", "f3 e5", "g4 Qh4#", "e4", "allows mate in 1"),
        ("", "f3 e5 g4", "d5 e3", "Qh4#", "misses mate in 1"),
        (QUEEN_ENDING, "", "Qg6", "Qg7#", "misses mate in 1, and gives stalemate"),
        (QUEEN_ENDING, "", "Qg6", "Qg2", "gives stalemate"),
        (QUEEN_ENDING, "", "Qg2 Kh7 Qg7#", "Qg7#", "misses a quicker mate, in 1"),
        (QUEEN_ENDING, "", "Qg8+ Kxg8", "Qg2", "allows a draw by insufficient material"),
        (FORK, "", "Qa1 Nc2+ Kd2 Nxa1", "Qa4+", "loses the queen to Nc2+"),
        (FORK, "", "Qa1 Nc2+ Kd2", "Qa4+", ""),
        (FORK, "", "Qe6+ Nxe6 h4 h5", "Qa4+", "loses the queen to Nxe6"),
        ("", "e4 e5 Nf3 Nc6", "Nxe5 Nxe5 d4", "Bb5", "loses a knight for a pawn after Nxe5"),
        ("", "e4 e5 Nf3", "a6 Nxe5", "Nc6", "loses a pawn to Nxe5"),
        ("", "e4 e5 Nf3 Nc6 Bb5", "a6 Bxc6", "Nf6", ""),
        ("", "e4 e5 Nf3 Nc6 Bb5", "a6 Bxc6 dxc6", "Nf6", ""),
        ("", "e4 e5 Nf3 Nc6 Bb5 a6 Bxc6 dxc6 Nxe5", "Qd4 Nf3 Qxe4+", "Qg5 Nf3 Qxg2 Rg1 Qh3", ""),
        ("", "e4 e5 Nf3 Qh4", "d3 Qe7", "Nxh4", "misses a chance to win the queen"),
        ("", "e4 e5 Nf3 Qh4", "a3 Qxe4+ Be2 d6", "Nxh4", "misses a chance to win the queen"),
        ("4k3/7p/8/2b5/8/8/7P/4K2R w - - 0 1", "Kf1 h6", "Rg1 Bxg1 Kxg1", "h3", "loses the exchange to Bxg1"),
        ("7k/8/8/8/8/p7/7P/2K5 w - - 0 1", "", "Kd2 a2 Kc2 a1=Q", "Kb1", "lets a pawn promote"),
        (PERPETUAL, "", "Rc7 Qe3+ Kh1 Qh6+ Kg1 Qe3+", "Rxa3", "allows a draw by perpetual check"),
        (PERPETUAL, "Rc7", "Qg3 Qc2", "Qe3+ Kh1 Qh6+ Kg1 Qe3+", "misses a draw by perpetual check"),
        ("", "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1", "Ng8", "e5", "draws by threefold repetition"),
        ("", "", "a3 e5", "e4 e5", ""),
        ("", "", "a3", "", ""),
    ],
)
def test_a_criticism_says_what_the_lines_show(position, moves, line, better, words):
    assert criticism(position, moves, line, better) == words


def test_a_move_is_not_blamed_for_what_the_better_one_loses_too():
    trapped = "4k3/1b5p/8/8/8/8/P6P/4K2N w - - 0 1"
    assert criticism(trapped, "", "a3 Bxh1", "a4 Bxh1") == ""
    assert criticism(trapped, "", "a3 Bxh1 Kd2 Bd5 a4 Bc6 h3 Bxa4", "a4 Bxh1") == ""
    assert criticism(trapped, "", "a3 Bxh1", "Ng3") == "loses a knight to Bxh1"


@pytest.mark.parametrize("seed", range(4))
def test_each_criticism_of_a_random_move_is_true_of_its_lines(seed):
    chance, said = random.Random(seed), []
    for rules, state in random_positions(seed, every=7):
        best = analyse(rules, state)
        played = analyse(rules, state, among=(chance.choice(rules.moves(state)),))
        words = GAME.analyst(rules).criticise(state, played.line, best.line)
        board = state.board()
        got, could = (
            balance(end_of(rules, state, each.line).board(), board.turn) - balance(board, board.turn)
            for each in (played, best)
        )
        if mate := re.match(r"(allows|misses) mate in (\d+)", words):
            proof = played if mate[1] == "allows" else best
            assert (proof.score, proof.evaluation.strip("#-")) == (mate[1] == "misses", mate[2])
        elif words.startswith(("loses", "leads to the loss", "lets a pawn")):
            assert got < min(could, 0)
        elif words.startswith("misses a chance"):
            assert could > max(got, 0)
        said.append(words)
    assert any(said)


def test_passing_gives_the_other_side_the_move_unless_there_is_check_or_no_move():
    rules, state = play(moves="e4 a6 e5 d5")
    waited = ANALYST.pass_turn(state)
    assert waited.fen.split()[1:4] == ["b", "KQkq", "-"] and "d5d4" in rules.moves(waited)
    assert ANALYST.pass_turn(play(moves="d4 e6 c4 Bb4")[1]) is None
    assert ANALYST.pass_turn(play("7k/8/5KQ1/8/8/8/8/8 w - - 0 1")[1]) is None


def test_moves_are_numbered_as_the_fen_says():
    assert ANALYST.first_move_number(play("7k/8/5K2/8/8/8/8/6Q1 b - - 0 41")[1]) == 41


def edited(state, edits):
    for edit in edits.split():
        state = ANALYST.place(state, edit[-2:], edit[:-2] or None)
    return state


@pytest.mark.parametrize(
    ("position", "moves", "edits", "seat", "fields"),
    [
        ("", "", "h1", 0, "w Qkq - 0 1"),
        ("", "", "e8 kd8", 1, "b KQ - 0 1"),
        ("", "", "h1 e1 Ke1 Rh1", 0, "w KQkq - 0 1"),
        ("", "Nf3 Nf6 Rg1 Ng8 Rh1 Nf6", "a2", 0, "w Qkq - 0 4"),
        ("", "e4 a6 e5 d5", "h2", 0, "w KQkq d6 0 3"),
        ("", "e4 a6 e5 d5", "", 1, "b KQkq - 0 3"),
        ("", "e4 a6 e5 d5", "nd5", 0, "w KQkq - 0 3"),
        ("", "e4 a6 e5 d5", "g8 nf3", 0, "w KQkq - 0 3"),
        ("", "e4 e5", " ".join(chess.SQUARE_NAMES) + " Ke1 Ra1 ke8 rg8", 0, "w Q - 0 1"),
        ("0", "", "h1", 0, "w Qkq - 0 1"),
        ("0", "", "g1 Ke1", 0, "w kq - 0 1"),
        ("0", "", "g1 f1 Kg1 Rf1", 0, "w KQkq - 0 1"),
        ("0", "", "a2 Ra1", 0, "w KFkq - 0 1"),
    ],
)
def test_castling_rights_and_en_passant_follow_the_edits(position, moves, edits, seat, fields):
    variant = "chess960" if position else "standard"
    fen = ANALYST.position_option(edited(play(position, moves, variant)[1], edits), seat)
    assert fen.split(" ", 1)[1] == fields
    rules, start = play(fen, variant=variant)
    assert (start.fen, rules.notices) == (fen, ())


@pytest.mark.parametrize("seed", range(4))
def test_a_position_comes_back_from_its_option_and_any_edit_can_be_drawn(seed):
    chance = random.Random(seed)
    for rules, state in random_positions(seed, every=20):
        variant = "chess960" if state.chess960 else "standard"
        assert play(ANALYST.position_option(state, state.to_move), variant=variant)[1].fen == state.fen
        for _ in range(60):
            square, piece = chance.choice(chess.SQUARE_NAMES), chance.choice([None] * 9 + [*ANALYST.pieces()])
            state = ANALYST.place(state, square, piece)
            assert state.piece(square) == piece
        assert len(GAME.view(rules).draw(Scene(state=state)).targets) == 64
        assert ANALYST.position_option(state, 1).split()[:2] == [state.fen.split()[0], "b"]
