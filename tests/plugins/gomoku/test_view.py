import pytest

from minigames import Scene
from minigames.testing import Terminal
from minigames_gomoku.view import GomokuView
from tests.plugins.gomoku.boards import played, rules_of

FOUR_EACH = "d8 d9 e8 e9 f8 f9 g8 g9"


def drawn(moves, **scene):
    frame = GomokuView(rules_of()).draw(Scene(state=played(moves), last_move=moves.split()[-1], **scene))
    return "".join(text for _, text in frame.text)


@pytest.mark.parametrize(
    ("scene", "row"),
    [({}, "·[·]· ●(●)·"), ({"color": False}, "·[·]· ●(○)·"), ({"ascii": True}, ".[.]. X(O).")],
)
def test_stones_the_cursor_and_the_last_move_are_distinct(scene, row):
    assert row in drawn("h8 i8", cursor="f8", **scene)


def test_the_winning_line_is_marked():
    assert "(●" * 5 + ")" in drawn(f"{FOUR_EACH} h8").replace(")●", "(●")


def test_coordinates_come_only_when_asked_for():
    assert "a b c" not in drawn("h8")
    assert "a b c d e f g h i j" in drawn("h8", coordinates=True)


def test_a_game_is_won_by_typing_arrows_and_mouse():
    with Terminal("play", "gomoku", "--hot-seat") as terminal:
        terminal.wait_for("White to move")
        column, row = terminal.find("[·]")
        terminal.press("enter", "up", "enter")
        terminal.wait_for("h9")
        terminal.click(column + 3, row)
        terminal.wait_for("i8")
        terminal.type("i9\nj8\nj9\nk8\nk9\nl8\n")
        terminal.wait_for("White wins: five in a row, h8 to l8")


def test_the_opponent_answers_and_says_why():
    with Terminal("play", "gomoku", "--level", "journeyman") as terminal:
        terminal.wait_for("Your move")
        terminal.type("h8\n")
        terminal.wait_for(lambda screen: "(●)" in screen and "Your move" in screen)
        terminal.press("\x05")
        terminal.wait_for("No move makes five.")
