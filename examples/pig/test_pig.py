from pig import GAME

from minigames.testing import Terminal, check_game


def test_the_game_keeps_the_contract() -> None:
    assert check_game(GAME, options={"goal": 30}) > 0


def test_points_are_rolled_and_banked() -> None:
    with Terminal("play", "pig", "--hot-seat", "--seed", "0") as terminal:
        terminal.wait_for("Red to move")
        terminal.press("space")
        terminal.wait_for("At stake: 4")
        terminal.type("hold\n")
        assert "Red      4" in terminal.wait_for("Blue to move")
