"""The kit's cards, refereed by plain Python."""

import dataclasses
from collections import Counter
from itertools import permutations
from math import sqrt
from random import Random
from typing import NamedTuple

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from minigames import FREE_LEVELS, Chance, Game, IllegalMove, IncompleteMove, Outcome, Scene, UnreadableMove
from minigames.contract import routes_of
from minigames.kit import CardRules, Cards, CardView, Deck, Dice, Zone
from minigames.kit.cards.sampling import deal_unseen
from minigames.testing import check_game
from minigames.views.canvas import measure

SMALL = Deck(ranks="9TJQKA")
ZONES = (Zone("discards", "all"), Zone("kitty"), Zone("passed", "owner"), Zone("melds", "all", per_seat=True))
seeds = st.integers(0, 1 << 31)


class Tricks(CardRules):
    def __init__(self, seats=4, each=3):
        self.seats, self.each = tuple(f"Seat {number}" for number in range(seats)), each

    def start(self, seed):
        return Cards.deal(Deck(), Chance(seed), seats=len(self.seats), each=self.each).with_trump("S")

    def turn(self, state):
        return state.turn

    def moves(self, state):
        return state.playable()

    def play(self, state, move):
        return state.play(move)

    def outcome(self, state):
        won = [state.tricks_won(seat) for seat in range(len(self.seats))]
        return None if any(state.hands) else Outcome.ranked(won, "the most tricks")


class Shedding(Tricks):
    """Take from the stock, or discard a card or a pair."""

    def start(self, seed):
        return Cards.deal(SMALL, Chance(seed), seats=len(self.seats), each=self.each, zones=ZONES)

    def moves(self, state):
        hand = state.hands[state.turn]
        pairs = [f"{a} {b}" for index, a in enumerate(hand) for b in hand[index + 1 :] if a[0] == b[0]]
        return [*hand, *pairs, *["stock"][: len(state.at("stock"))]] if all(state.hands) else []

    def play(self, state, move):
        after = state.draw(1, state.turn) if move == "stock" else state.move(move.split(), "discards")
        return after.lead((state.turn + 1) % len(self.seats))

    def outcome(self, state):
        return None if all(state.hands) else Outcome.win(state.hands.index(()), "out", seats=len(self.seats))


def holding(*hands, deck=SMALL):
    cards = Cards.deal(deck, Chance(0), seats=len(hands), each=0, zones=ZONES)
    for seat, hand in enumerate(hands):
        cards = cards.move(hand.split(), seat)
    return cards


@given(seeds, st.integers(2, 6), st.sampled_from(["", "S", "H"]))
def test_tricks_go_to_the_highest_trump_or_else_the_highest_of_the_suit_led(seed, seats, trump):
    random, cards = Random(seed), Cards.deal(SMALL, Chance(seed), seats=seats).with_trump(trump)
    hands, leader, taken = [set(hand) for hand in cards.hands], 0, [[] for _ in range(seats)]
    while hands[0]:
        trick = {}
        for seat in [(leader + offset) % seats for offset in range(seats)]:
            following = {card for card in hands[seat] if trick and card[1] == trick[leader][1]}
            assert (cards.turn, set(cards.playable())) == (seat, following or hands[seat])
            trick[seat] = random.choice(cards.playable())
            hands[seat].remove(trick[seat])
            cards = cards.play(trick[seat])
            world = cards.observe(0).sample(Chance(seed))
            assert not any(card[1] in world.voids[own] for own in range(seats) for card in world.hands[own])
            assert following or seat == leader or trick[leader][1] in cards.voids[seat]
        power = [
            (c[1] == trump, c[1] == trick[leader][1], SMALL.ranks.index(c[0]), s) for s, c in trick.items()
        ]
        leader = max(power)[-1]
        taken[leader] += trick.values()
    assert [list(cards.taken(seat)) for seat in range(seats)] == taken


@given(seeds)
def test_whatever_is_moved_a_seat_sees_only_true_things_and_a_sample_looks_the_same(seed):
    random, cards = Random(seed), Cards.deal(SMALL, Chance(seed), seats=3, each=4, zones=ZONES)
    witnesses = {card: set() for card in SMALL.cards}
    for _ in range(25):
        for viewers, pile in zip(cards.layout.viewers, cards.piles, strict=True):
            for card in pile:
                witnesses[card].update(viewers)
        pile = random.choice([pile for pile in cards.piles if pile])
        cards = cards.move(
            random.sample(pile, random.randint(1, len(pile))), random.choice(cards.layout.places)
        )
        seat = random.choice([0, 1, 2, None])
        seen, viewer = cards.observe(seat), -1 if seat is None else seat
        for viewers, real, shown in zip(cards.layout.viewers, cards.piles, seen.piles, strict=True):
            known = set(shown) - {"??"}
            assert len(shown) == len(real) and known <= set(real)
            assert shown == real if viewer in viewers else all(viewer in witnesses[card] for card in known)
        visible = set().union(*seen.piles)
        assert all(card in visible for card in SMALL.cards if repr(card) in repr(seen))
        world = seen.sample(Chance(seed))
        assert world.observe(seat) == seen and SMALL.sort(sum(world.piles, ())) == SMALL.cards


def test_a_seat_remembers_a_card_only_while_it_can_follow_it():
    cards = holding("AS KS", "9C AH", "9D").move(["AS"], 1)
    assert cards.observe(0).hands[1] == ("AS", "??", "??") and cards.observe(2).hands[1] == ("??",) * 3
    assert cards.observe(1).received(1) == ("AS",)
    assert cards.move(["9C"], "discards").observe(0).hands[1] == ("AS", "??")
    assert cards.move(["9C"], 2).observe(0) == cards.move(["AS"], 2).observe(0)
    whole = cards.move(cards.hands[1], 2)
    assert whole.observe(0).hands[2][0] == "AS"
    assert all(sighting.seat != 0 for sighting in whole.observe(2).sightings)
    buried = cards.move(["KS"], "stock")
    assert buried.observe(0).at("stock")[0] == "KS" and "KS" in buried.draw(1, 2).observe(0).hands[2]
    assert set(buried.shuffle("stock", Chance(1)).observe(0).at("stock")) == {"??"}
    assert cards.show(["9D"]).observe(None).hands[2] == ("9D",)


def test_a_void_is_not_inferred_from_a_free_choice_and_ends_when_a_card_is_drawn():
    led = holding("AS KS", "9C AH").play("AS")
    assert led.play("9C").voids == ("", "S")
    assert led.play("9C", must_follow=False).voids == led.play("9C").draw(1, 1).voids == ("", "")


def test_every_deal_that_fits_the_voids_is_equally_likely():
    unseen, voids, trials = ["2S", "3S", "2H", "3H", "2D", "3D"], ["S", "H", ""], 3000
    fitting = {
        (frozenset(order[:2]), frozenset(order[2:3]))
        for order in permutations(unseen)
        if "S" not in order[0] + order[1] and "H" not in order[2]
    }
    deals = (deal_unseen(unseen, [2, 1, 3], voids, Chance(seed)) for seed in range(trials))
    counts, expected = Counter(tuple(map(frozenset, deal[:2])) for deal in deals), trials / len(fitting)
    assert set(counts) == fitting
    assert max(abs(count - expected) for count in counts.values()) < 4 * sqrt(expected)


class AsTuple(NamedTuple):
    table: Cards
    seed: int
    dice: Dice


FIELDS = list(AsTuple.__annotations__.items())


@pytest.mark.parametrize(
    "kind",
    [
        AsTuple,
        attrs.make_class("AsAttrs", [name for name, _ in FIELDS], frozen=True),
        dataclasses.make_dataclass("AsData", FIELDS, frozen=True),
    ],
)
def test_no_seed_is_observed_in_any_kind_of_state(kind):
    rules, state = Tricks(), kind(Tricks().start(1), 987654321, Dice(987654321))
    seen = rules.observe(state, 1)
    assert "987654321" not in repr(seen)
    world = rules.sample(seen, 1, 5)
    assert rules.observe(world, 1) == seen and "??" not in repr(world)
    assert world.seed != rules.sample(seen, 1, 6).seed


def test_a_state_whose_cards_cannot_be_found_is_refused_and_not_shown_whole():
    with pytest.raises(TypeError, match="one field that holds Cards"):
        Tricks().observe((Tricks().start(1), 0), 1)


@pytest.mark.parametrize(
    "mistake",
    [
        lambda: Deck(ranks="AA"),
        lambda: Deck(suits="cd"),
        lambda: Cards.deal(SMALL, Chance(0), seats=4, each=7),
        lambda: Cards.deal(SMALL, Chance(0), seats=4, zones=[Zone("stock")]),
        lambda: Cards.deal(SMALL, Chance(0), seats=4, zones=[Zone("pile", "everyone")]),
        lambda: holding("AS", "KS").move(["AS", "KS"], "kitty"),
        lambda: holding("AS", "KS").move(["AS", "AS"], "kitty"),
        lambda: holding("AS", "KS").move(["AS"], "widow"),
        lambda: holding("AS", "KS").holder("9C"),
    ],
)
def test_an_authors_mistake_is_refused(mistake):
    with pytest.raises(ValueError, match=r"\w+ \w+ \w+"):
        mistake()


def test_cards_are_read_as_people_type_them():
    rules, cards = Shedding(2), holding("TH TS 9C", "AS")
    for text in ("TS TH", "10h 10s", " th,ts ", "10♥ 10♠\ufe0f", "H10S10"):
        assert rules.parse(cards, text) == "TS TH"
    assert (rules.describe(cards, "TS TH"), rules.parse(cards, "Stock")) == ("10S 10H", "stock")
    assert rules.split_moves("1. qs as kh, 2c;\n10h") == ["qs as kh", "2c", "10h"]
    assert rules.split_moves("1. 2c 3c 2. 4c") == ["2c", "3c", "4c"]
    for text, reason in (("as", "do not hold AS"), ("th th", "10H twice"), ("th 9c", "cannot play 9C 10H")):
        with pytest.raises(IllegalMove, match=reason) as refusal:
            rules.parse(cards, text)
        assert not isinstance(refusal.value, IncompleteMove)
    with pytest.raises(UnreadableMove, match="such as 9C or 10S"):
        rules.parse(cards, "ten")
    with pytest.raises(IllegalMove, match="follow suit, which is spades"):
        Tricks(2).parse(holding("AS", "KS 9C").play("AS"), "9c")


def test_the_last_card_of_a_trick_is_shown_with_the_others():
    rules, cards = Tricks(2), holding("KH 9C", "AH 9D")
    led = cards.play("KH")
    assert rules.round_end(cards, "KH", led) is None
    end = rules.round_end(led, "AH", led.play("AH"))
    assert (end.kind, end.text, end.shown.trick) == ("trick", "Seat 1 takes the trick.", ("KH", "AH"))


@pytest.mark.parametrize(("rules", "seats"), [(Tricks, 2), (Tricks, 5), (Tricks, 8), (Shedding, 3)])
def test_a_game_from_the_kit_keeps_the_contract(rules, seats):
    game = Game(
        id="cards",
        title="Cards",
        rules=lambda: rules(seats),
        view=CardView,
        hidden_information=True,
        levels=FREE_LEVELS[:1],
    )
    assert check_game(game, playouts=1) > 2


@pytest.mark.parametrize("seats", range(2, 9))
@pytest.mark.parametrize("size", [(30, 16), (46, 21), (80, 30), (150, 55)])
def test_the_table_fits_and_shows_every_card_of_a_trick(seats, size):
    rules = Tricks(seats, each=5)
    cards = rules.start(seats)
    for _ in range(seats):
        cards = cards.play(cards.playable()[0], gather=False)
    frame = CardView(rules).draw(Scene(state=cards.observe(1), seat=1, size=size))
    columns, rows = measure(frame.text)
    assert columns <= size[0] and rows <= size[1] and tuple(frame.targets)[-4:] == cards.hands[1]
    text = "".join(part for _, part in frame.text)
    shown = Counter("♣♦♠♥"["CDSH".index(card[1])] for card in cards.trick + cards.hands[1])
    assert all(text.count(suit) >= count for suit, count in shown.items())


def test_a_move_of_one_card_or_two_is_picked_in_any_order_and_confirmed():
    rules, cards = Shedding(2), holding("TH TS", "AS")
    assert routes_of(CardView(rules), cards, rules.moves(cards)) == {
        ("TS", "play"): "TS",
        ("TH", "play"): "TH",
        ("TS", "TH", "play"): "TS TH",
        ("TH", "TS", "play"): "TS TH",
        ("stock",): "stock",
    }
