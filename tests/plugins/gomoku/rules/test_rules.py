import pytest

from minigames import IllegalMove, UnreadableMove, cell_name
from minigames.testing import check_game
from minigames_gomoku import GAME
from minigames_gomoku.rules.points import DIRECTIONS, point_names
from tests.plugins.gomoku.boards import RULES, arranged, gaps, played, rules_of, scattered


def test_it_keeps_the_contract():
    check_game(GAME)


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize(("dx", "dy"), DIRECTIONS)
@pytest.mark.parametrize("last", range(5))
def test_five_wins_from_edge_to_edge_whichever_stone_comes_last(rule, dx, dy, last):
    row = [cell_name(step * dx, step * dy + (4 if dy < 0 else 0)) for step in range(5)]
    rules, board = rules_of(5, rule), arranged(" ".join(row[:last] + row[last + 1 :]), size=5)
    assert rules.outcome(board) is None
    end = rules.play(board, row[last])
    assert rules.outcome(end).payoffs == (1, 0)
    assert rules.outcome(end).reason == f"five in a row, {row[0]} to {row[4]}"
    assert end.winning_line == tuple(row)
    assert rules.moves(end) == []


def test_six_wins_only_in_freestyle():
    board = arranged("c8 d8 e8 g8 h8")
    assert rules_of().outcome(rules_of().play(board, "f8")).reason == "6 in a row, c8 to h8"
    exact = rules_of(rule="exact")
    assert exact.outcome(exact.play(board, "f8")) is None


def test_an_exact_five_wins_though_the_stone_also_makes_six():
    exact = rules_of(rule="exact")
    end = exact.play(arranged("c8 d8 e8 g8 h8 f4 f5 f6 f7"), "f8")
    assert end.winning_line == ("f4", "f5", "f6", "f7", "f8")


def test_a_row_does_not_wrap_round_the_edge():
    assert not rules_of().play(arranged("m1 n1 o1 a2"), "b2").winning_line


@pytest.mark.parametrize("rule", RULES)
def test_the_winning_moves_are_those_that_fill_a_row_of_five(rule):
    rules, found = rules_of(8, rule), 0
    for seed in range(60):
        board = scattered(rules, seed, 44, span=8, fours=True)
        winning = {move for move in rules.moves(board) if rules.play(board, move).winning_line}
        assert winning == {point_names(8)[index] for index in gaps(rules, board.points, board.to_move, 1)}
        found += len(winning)
    assert found > 20


def test_a_full_board_is_a_draw_unless_its_last_stone_wins():
    rules = rules_of(5)
    red = "c1 d1 a2 b2 e2 c3 d3 a4 b4 e4 c5 d5"
    white = [name for name in point_names(5) if name not in red.split()]
    full = rules.play(arranged(" ".join(white[1:]), red, size=5), white[0])
    assert rules.outcome(full).payoffs == (0.5, 0.5)
    won = rules.play(arranged(" ".join([*white[1:], "c1", "d1"]), red[6:], size=5), "a1")
    assert rules.outcome(won).payoffs == (1, 0)


@pytest.mark.parametrize("text", ["i9", "I9", " i 9 ", "i,9", "i09"])
def test_a_point_is_read_as_people_type_it(text):
    assert rules_of().parse(played("h8"), text) == "i9"


@pytest.mark.parametrize(
    ("text", "error", "reason"),
    [
        ("H8", IllegalMove, "h8 is already taken"),
        ("p1", IllegalMove, "off the board"),
        ("a16", IllegalMove, "off the board"),
        ("a0", IllegalMove, "off the board"),
        ("", UnreadableMove, "not a cell"),
    ],
)
def test_a_refused_move_says_why(text, error, reason):
    with pytest.raises(error, match=reason):
        rules_of().parse(played("h8"), text)


def test_the_accessors_count_from_the_bottom_left():
    board = played("a1 b5", rules_of(5))
    assert (board.stone(0, 0), board.stone(1, 4), board.stone(4, 1)) == (0, 1, None)
    assert str(board) == ".O.../...../...../...../X...."
