from auction import GAME

from minigames.testing import Terminal, check_game


def test_the_game_keeps_the_contract() -> None:
    assert check_game(GAME, options={"cards": 4}) > 0


def test_a_bid_is_secret_until_all_are_in() -> None:
    with Terminal("play", "auction", "--hot-seat") as terminal:
        terminal.wait_for("Pass the keyboard to Bidder A")
        terminal.type("\n7\n")
        terminal.wait_for("Pass the keyboard to Bidder B")
        terminal.press("enter")
        assert "1. ?" in terminal.wait_for("Bidder B to move")
        terminal.type("2\n\n")
        terminal.wait_for("Revealed: Bidder A played 7, Bidder B played 2")
