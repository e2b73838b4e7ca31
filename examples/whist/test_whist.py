from whist import GAME, Options, Whist

from minigames.testing import Terminal, check_game


def test_the_game_keeps_the_contract() -> None:
    assert check_game(GAME, options={"tricks": 7}) > 0


def test_a_seat_must_follow_suit() -> None:
    rules = Whist(Options())
    deal = rules.start(1)
    led = rules.moves(deal)[0]
    assert {card[1] for card in rules.moves(rules.play(deal, led))} == {led[1]}


def test_the_computers_cards_are_shown_as_they_are_played() -> None:
    with Terminal("play", "whist", "--side", "north") as terminal:
        assert "West played " in terminal.wait_for("Your move")
