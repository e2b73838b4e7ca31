"""The free opponent in games with dice, hidden hands, teams and moves made at once."""

import runpy
from collections import Counter
from pathlib import Path
from random import Random

import pytest
from attrs import evolve
from hypothesis import given, settings
from hypothesis import strategies as st

from minigames import Budget, Chance, Outcome, Rules, SimultaneousRules, Turn
from minigames.kit import Cards, Deck, Dice
from minigames.rules.dice import EveryRoll, drawing_from, play_unless_rolled
from minigames.rules.simultaneous import in_turns
from minigames.search import think


def example(name):
    return runpy.run_path(str(Path(__file__).parents[3] / "examples" / name / f"{name}.py"))


PIG, WHIST, AUCTION = example("pig"), example("whist"), example("auction")


def Table(*, seed, **fields):
    return PIG["Table"](dice=Dice(seed), **fields)


class CarelessPig(PIG["Pig"]):
    """It leaves the real seed for anyone to see, as rules written for 0.1 may."""

    observe = Rules.observe


class EvaluatedPig(CarelessPig):
    def evaluate(self, state, seat):
        return 3 * (state.scores[seat] - state.scores[1 - seat])


class OpaquePig(CarelessPig):
    """Its state is more than a few numbers, so it is searched with playouts."""

    def start(self, seed):
        return evolve(super().start(seed), dice=Dice(seed, faces=(object,)))

    def play(self, state, move):
        after = super().play(state, move)
        return evolve(after, dice=after.dice._replace(faces=(object,)))


PIGS = [kind(PIG["Options"](goal=30)) for kind in (CarelessPig, EvaluatedPig, OpaquePig)]


def decide(rules, state, seed=0, nodes=150):
    seen = rules.observe(state, rules.turn(state))
    *_, last = think(
        Turn(rules=rules, state=seen, seed=seed, budget=Budget(seconds=60, nodes=nodes, depth=5))
    )
    return last


@pytest.mark.parametrize(
    ("rules", "search"), list(zip(PIGS, ["expectimax", "expectimax", "ismcts"], strict=True))
)
@settings(max_examples=15)
@given(
    st.integers(0, 14),
    st.integers(0, 29),
    st.integers(2, 15),
    st.integers(0, 1 << 31),
    st.integers(0, 1 << 31),
)
def test_no_decision_depends_on_the_real_seed_and_no_win_is_forced_across_a_roll(
    rules, search, own, other, stake, one, two
):
    first, second = (
        decide(rules, Table(scores=(own, other), at_stake=stake, seed=seed)) for seed in (one, two)
    )
    assert first == second
    assert first.notes[0].label == search
    assert first.score < 1
    assert "force" not in first.summary
    assert "wins" not in first.summary


@pytest.mark.parametrize("rules", PIGS)
def test_it_banks_a_win_and_weighs_the_odds_of_a_roll(rules):
    won = decide(rules, Table(scores=(20, 29), at_stake=10, seed=1))
    assert (won.move, won.summary) == ("hold", "wins")
    assert decide(rules, Table(scores=(0, 0), at_stake=2, seed=1), nodes=2000).move == "roll"


class Bet(Rules):
    """A safe draw, or a gamble that wins with the given number of faces in six."""

    def __init__(self, faces, roll):
        self.faces, self.roll = faces, roll

    def start(self, seed):
        return (seed, None)

    def turn(self, state):
        return 0

    def moves(self, state):
        return ["safe", "gamble"] if state[1] is None else []

    def play(self, state, move):
        return (state[0], 0.5 if move == "safe" else float(self.roll(Chance(state[0])) < self.faces))

    def outcome(self, state):
        return None if state[1] is None else Outcome(payoffs=(state[1], 1 - state[1]), reason="settled")


ROLLS = [
    lambda chance: chance.below(6),
    lambda chance: chance.bits() % 6,
    lambda chance: chance.fraction() * 6,
    lambda chance: chance.shuffled(range(6))[0],
]


@pytest.mark.parametrize("roll", ROLLS)
@pytest.mark.parametrize(("faces", "move"), [(1, "safe"), (5, "gamble")])
@pytest.mark.parametrize("seed", [None, 0, 7])
def test_every_way_of_drawing_from_chance_is_weighed_even_with_no_seed(roll, faces, move, seed):
    assert decide(Bet(faces, roll), (seed, None)).move == move


def test_dice_that_the_rules_work_out_when_they_list_the_moves_are_the_real_ones():
    class Steps(Rules):
        def start(self, seed):
            return (seed, 0, 0)

        def turn(self, state):
            return state[1] % 2

        def moves(self, state):
            die = 1 + Chance(state[0], state[1]).below(6)
            return [f"up {die}", f"stay {die}"] if state[2] < 9 else []

        def play(self, state, move):
            assert move in self.moves(state)
            return (state[0], state[1] + 1, state[2] + (int(move[-1]) if move[0] == "u" else 1))

        def outcome(self, state):
            return None if state[2] < 9 else Outcome.win(1 - state[1] % 2, "the top")

    rules = Steps()
    for seed in range(6):
        assert decide(rules, rules.start(seed)).move in rules.moves(rules.start(seed))
        assert play_unless_rolled(rules, rules.start(seed), rules.moves(rules.start(seed))[0]) is None


def test_two_dice_are_enumerated_exactly():
    def roll():
        chance = Chance(1)
        return chance.below(6) + chance.below(6) + 2

    dice, odds = EveryRoll({}, Random(0)), Counter()
    with drawing_from(dice):
        for probability, total, _ in dice.outcomes(roll):
            odds[total] += round(probability * 36)
    assert odds == {total: 6 - abs(total - 7) for total in range(2, 13)}


@settings(max_examples=20)
@given(st.integers(0, 1 << 31), st.integers(0, 17))
def test_no_decision_depends_on_the_cards_that_its_seat_cannot_see(seed, plies):
    rules, chance = WHIST["Whist"](WHIST["Options"](tricks=5)), Chance(seed)
    deal = rules.start(seed)
    for _ in range(plies):
        deal = rules.play(deal, chance.choice(rules.moves(deal)))
    twin = rules.sample(rules.observe(deal, deal.turn), deal.turn, seed)
    assert decide(rules, deal, nodes=40) == decide(rules, twin, nodes=40)


def test_it_plays_for_its_team():
    """North's ace is winning the trick, so South must keep its only trump for the last one."""
    rules = WHIST["Whist"](WHIST["Options"](tricks=5))
    hands = (("AS", "QC", "KD"), ("KH", "AC", "AD"), ("QS", "AH", "KC"), ("KS", "QH", "QD"))
    deal = Cards.deal(Deck(ranks="QKA", suits="SHCD"), Chance(0), seats=4)._replace(piles=(*hands, ()))
    for card in ("QC", "AC", "KC", "QD", "KH", "AH", "QH"):
        deal = deal.with_trump("S").play(card)
    assert decide(rules, deal).move == "KD"


@pytest.mark.parametrize("players", [2, 8])
def test_no_bid_depends_on_one_that_is_still_sealed(players):
    rules = in_turns(AUCTION["Auction"](AUCTION["Options"](cards=4, players=players)))
    decisions = [decide(rules, rules.play(rules.start(1), bid), nodes=40) for bid in "1234"]
    assert decisions == decisions[:1] * 4


class Hands(SimultaneousRules):
    """Rock, paper and scissors, and a pebble that loses to them all."""

    def start(self, seed):
        return ()

    def moves(self, state, seat):
        return ["rock", "paper", "scissors", "pebble"]

    def play(self, state, moves):
        return tuple(self.moves(state, seat).index(move) for seat, move in moves.items())

    def outcome(self, state):
        if len(set(state)) < 2:
            return Outcome.draw("the same") if state else None
        return Outcome.win(
            1 - state.index(3) if 3 in state else int((state[1] - state[0]) % 3 == 1), "beaten"
        )


def test_moves_made_at_once_are_mixed_and_avoid_a_dominated_one():
    rules = in_turns(Hands())
    counts = Counter(decide(rules, rules.start(0), seed, nodes=300).move for seed in range(60))
    assert min(counts[move] for move in ("rock", "paper", "scissors")) >= 10
    assert counts["pebble"] <= 2
