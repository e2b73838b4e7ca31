from five_letters import GAME, FiveLetters, marks

from minigames.testing import Terminal, check_game


def test_the_game_keeps_the_contract() -> None:
    assert check_game(GAME) > 0


def test_a_repeated_letter_is_marked_only_as_often_as_the_word_has_it() -> None:
    assert marks("allee", "apple") == ("[]", "()", "  ", "  ", "[]")


def test_any_word_can_be_typed() -> None:
    with Terminal("play", "five-letters", "--seed", "3") as terminal:
        terminal.wait_for("Your move")
        terminal.type(f"QQQQQ\n{FiveLetters().start(3).secret}\n")
        terminal.wait_for("You win: found with guess 2")
