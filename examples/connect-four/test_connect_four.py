import pytest
from connect_four import ConnectFour, minigames_games

from minigames import Outcome
from minigames.testing import Terminal, check_game

FULL_BOARD = "ababab" + "cdcdcd" + "efefef" + "bababa" + "dcdcdc" + "fefefe" + "gggggg"


def test_the_game_keeps_the_contract() -> None:
    check_game(minigames_games()[0])


@pytest.mark.parametrize(
    ("moves", "outcome"),
    [
        ("abababa", Outcome.win(0, "four in a row")),
        ("aabbddc", Outcome.win(0, "four in a row")),
        ("abbccdcddgd", Outcome.win(0, "four in a row")),
        ("agffeededdad", Outcome.win(1, "four in a row")),
        ("aabbffg", None),
        (FULL_BOARD, Outcome.draw("the board is full")),
    ],
)
def test_how_a_game_ends(moves: str, outcome: Outcome | None) -> None:
    rules = ConnectFour()
    board = rules.start(0)
    for move in moves:
        assert move in rules.moves(board)
        board = rules.play(board, move)
    assert rules.outcome(board) == outcome


def test_four_in_a_column_wins() -> None:
    with Terminal("play", "connect-four", "--hot-seat") as terminal:
        terminal.wait_for("Red to move")
        terminal.press(*["enter", "right", "enter", "left"] * 3, "enter")
        terminal.wait_for("Red wins: four in a row")


def test_the_free_opponent_answers() -> None:
    with Terminal("play", "connect-four", "--level", "apprentice") as terminal:
        terminal.wait_for("Your move")
        terminal.type("d\n")
        assert terminal.wait_for("Apprentice played").count("▗▄▖") == 2
