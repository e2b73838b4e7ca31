from whist import GAME, Options, Whist

from minigames import Chance
from minigames.testing import Terminal, check_game


def test_the_game_keeps_the_contract() -> None:
    assert check_game(GAME, options={"tricks": 7}) > 0


def test_a_sample_gives_no_seat_a_suit_that_it_has_failed_to_follow() -> None:
    rules, chance = Whist(Options()), Chance(1)
    voids: set[tuple[int, str]] = set()
    deal = rules.start(1)
    while moves := rules.moves(deal):
        world = rules.sample(rules.observe(deal, deal.to_move), deal.to_move, chance.bits())
        assert not voids & {(seat, card[1]) for seat, hand in enumerate(world.hands) for card in hand}
        card = chance.choice(moves)
        if deal.trick and card[1] != deal.trick[0][1][1]:
            voids.add((deal.to_move, deal.trick[0][1][1]))
        deal = rules.play(deal, card)
    assert voids


def test_the_computers_cards_are_shown_as_they_are_played() -> None:
    with Terminal("play", "whist", "--side", "north") as terminal:
        assert "Novice played " in terminal.wait_for("Your move")
