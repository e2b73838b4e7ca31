"""The Swap2 opening, and how the opponent plays it."""

import pytest

from minigames import IllegalMove
from tests.plugins.gomoku.boards import BUDGETS, RULES, decide, played, rules_of

SWAP2 = rules_of(rule="exact", opening="swap2")
THREE, FIVE = "a1 o1 a2", "a1 o1 a2 o3 a3"


@pytest.mark.parametrize(
    ("opening", "seats", "black"),
    [
        (f"{THREE} black o3 a3", "000101", 1),
        (f"{THREE} white o3 a3", "000110", 0),
        (f"{FIVE} black", "000110", 0),
        (f"{FIVE} white", "000110", 1),
    ],
)
def test_the_choice_decides_who_moves_and_who_wins(opening, seats, black):
    moves = opening.split()
    assert "".join(str(SWAP2.turn(played(" ".join(moves[:ply]), SWAP2))) for ply in range(6)) == seats
    board = played(opening, SWAP2)
    assert (board.first_colour_seat, SWAP2.turn(board), board.to_move) == (black, 1 - black, 1)
    assert SWAP2.outcome(played(f"{opening} o5 a4 o7 a5", SWAP2)).payoffs[black] == 1


def test_the_legal_moves_at_each_stage():
    stages = ["", "a1 o1", THREE, f"{THREE} o3", FIVE, f"{FIVE} white"]
    offered = [SWAP2.moves(played(moves, SWAP2)) for moves in stages]
    assert [(len(moves), "black" in moves, "white" in moves) for moves in offered] == [
        *((225, False, False), (223, False, False), (224, True, True)),
        *((221, False, False), (2, True, True), (220, False, False)),
    ]


@pytest.mark.parametrize(
    ("moves", "text", "reason"),
    [
        ("a1", "black", "after the third stone or the fifth"),
        (f"{THREE} o3", "white", "after the third stone or the fifth"),
        (FIVE, "h8", "choose a colour first"),
        (f"{THREE} black", "white", "already been chosen"),
    ],
)
def test_a_move_out_of_place_says_why(moves, text, reason):
    with pytest.raises(IllegalMove, match=reason):
        SWAP2.parse(played(moves, SWAP2), text)


def test_a_choice_is_read_as_people_type_and_paste_it():
    assert SWAP2.parse(played(THREE, SWAP2), " Take White ") == "white"
    assert SWAP2.split_moves("1. d4 d5 2. e5 white 3. -- f6") == ["d4", "d5", "e5", "white", "f6"]


def test_standard_is_another_spelling_of_exact():
    assert rules_of(rule="standard").rule == "exact"


@pytest.mark.parametrize("level", BUDGETS)
@pytest.mark.parametrize(
    ("moves", "choice"),
    [
        ("h8 a1 h9", "black"),
        ("a1 h8 o15", "white"),
        ("h8 a1 h9 o1 i8", "black"),
        ("a1 h8 o15 h9 a15", "white"),
    ],
)
def test_the_opponent_takes_the_better_colour(level, moves, choice):
    decision = decide(played(moves, SWAP2), level, "exact", opening="swap2", nodes=3000)
    assert (decision.move, decision.score > 0.55) == (choice, True)


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("start", ["", "h8 h9 k11 i9"])
def test_the_opponents_stones_leave_little_to_choose(rule, start):
    rules, openings = rules_of(rule=rule, opening="swap2"), set()
    for seed in range(3):
        board = played(start, rules)
        while not board.offers_choice:
            move = decide(board, "journeyman", rule, seed + board.stones, opening="swap2").move
            board = rules.play(board, rules.parse(board, move))
        assert decide(board, "master", rule, opening="swap2", nodes=5000).score < 0.65
        openings.add(board)
    assert len(openings) > 1


def test_between_even_colours_it_sometimes_places_two_more():
    board = played("h8 h9", SWAP2)
    board = SWAP2.play(board, decide(board, "journeyman", "exact", opening="swap2").move)
    moves = {decide(board, "journeyman", "exact", seed, opening="swap2").move for seed in range(8)}
    assert sorted(move in ("black", "white") for move in moves) == [False, True]
