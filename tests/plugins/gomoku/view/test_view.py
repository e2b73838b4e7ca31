import pytest

from minigames import Scene
from minigames.testing import Terminal
from minigames_gomoku.view.view import GomokuView
from minigames_gomoku.view.wood import WoodenView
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


def test_the_coordinates_that_name_the_moves_are_always_shown():
    assert "a b c d e f g h i j" in drawn("h8")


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
        terminal.wait_for("Journeyman played")
        terminal.press("\x05")
        terminal.wait_for("No move makes five.")


RENJU, SWAP2 = rules_of(rule="renju"), rules_of(rule="exact", opening="swap2")
BEFORE_A_FOUL = "f8 a1 g8 a3 h6 a5 h7 a7"


def text_of(text):
    return "".join(part for _, part in text)


@pytest.mark.parametrize(
    ("view", "scene", "row"),
    [
        (GomokuView, {"color": False}, "· ● ● × ·"),
        (WoodenView, {"color": False}, "┼─●─●─×─┼"),
        (WoodenView, {"ascii": True}, "+-X-X-!-+"),
        (WoodenView, {"flipped": True}, "┼─×─●─●─┼"),
    ],
)
def test_a_forbidden_point_is_marked_and_explained_under_the_cursor(view, scene, row):
    board = played(BEFORE_A_FOUL, RENJU)
    frame = view(RENJU).draw(Scene(state=board, **scene))
    assert row in text_of(frame.text) and "Forbidden to Black" in text_of(frame.panel)
    frame = view(RENJU).draw(Scene(state=board, cursor="h8", **scene))
    assert "may not make two open threes at h8" in text_of(frame.panel)


@pytest.mark.parametrize("flipped", [False, True])
def test_the_wooden_board_has_unbroken_lines_at_a_larger_size(flipped):
    rules = rules_of(5)
    scene = Scene(state=played("c3", rules), size=(22, 11), flipped=flipped)
    assert [
        line.strip(" 12345") for line in text_of(WoodenView(rules).draw(scene).text).splitlines()[:5]
    ] == [
        "┌───┬───┬───┬───┐",
        "│   │   │   │   │",
        "├───┼───┼───┼───┤",
        "│   │   │   │   │",
        "├───┼───●───┼───┤",
    ]


@pytest.mark.parametrize("view", [GomokuView, WoodenView])
@pytest.mark.parametrize(
    ("rules", "style", "name"),
    [(rules_of(), "first", "White"), (RENJU, "black", "Black"), (SWAP2, "black", "Black")],
)
def test_the_first_stone_has_the_colour_that_the_rules_name(view, rules, style, name):
    frame = view(rules).draw(Scene(state=played("h8", rules)))
    (drawn_as,) = [own for own, part in frame.text if "●" in part]
    assert drawn_as.endswith(f"gomoku.{style}") and text_of(frame.panel).startswith(f"● {name}")


def test_swap2_is_played_from_the_menu_and_a_foul_is_refused():
    with Terminal("play", "gomoku", "--preset", "renju-swap2", "--hot-seat") as terminal:
        terminal.wait_for("first of three")
        terminal.type("f8\na1\ng8\n")
        terminal.wait_for("Place two more stones")
        terminal.click(*terminal.find("Take Black"))
        terminal.wait_for("Black: Second")
        terminal.type("a3\nh6\na5\nh7\na7\n")
        terminal.wait_for("●─×")
        column, row = terminal.find("●─×")
        terminal.click(column + 2, row)
        terminal.wait_for("h8 is forbidden: Black may not make two open threes")
