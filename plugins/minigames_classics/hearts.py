"""Hearts: take as few points as you can, or all of them."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from minigames import Chance, Frame, Outcome, Scene
from minigames.kit import CardRules, Cards, CardView, Deck, Scores, Zone, card_names, score_table

from .games.hearts import Options

DECK = Deck()
POINTS = {card: 13 if card == "QS" else 1 for card in DECK.cards if card == "QS" or card[1] == "H"}
MOON = sum(POINTS.values())
DIRECTIONS = {1: "to the left", 3: "to the right", 2: "across", 0: "to nobody"}
"""By the number of seats that the cards go round the table, in the order of the deals."""


class State(NamedTuple):
    cards: Cards
    scores: Scores
    seed: int
    direction: int
    passer: int | None
    """The seat that is to pass, until all have."""


def points(cards: Cards) -> list[int]:
    return [sum(POINTS.get(card, 0) for card in cards.taken(seat)) for seat in range(4)]


def opened(cards: Cards) -> Cards:
    """Whoever holds the two of clubs leads it."""
    return cards.show(["2C"]).lead(cards.holder("2C"))


class Hearts(CardRules[State]):
    seats = ("South", "West", "North", "East")

    def __init__(self, options: Options) -> None:
        self.options = options

    def start(self, seed: int) -> State:
        return self.deal(Scores.start(4, target=self.options.target, lowest_wins=True), seed)

    def deal(self, scores: Scores, seed: int) -> State:
        cards = Cards.deal(
            DECK, Chance(seed, scores.rounds), seats=4, zones=[Zone("passed", seen_by="owner")]
        )
        if direction := list(DIRECTIONS)[scores.rounds % 4] if self.options.passing else 0:
            return State(cards, scores, seed, direction, passer=0)
        return State(opened(cards), scores, seed, direction, passer=None)

    def turn(self, state: State) -> int:
        return state.cards.turn if state.passer is None else state.passer

    def moves(self, state: State) -> Sequence[str]:
        cards = state.cards
        if state.passer is not None:
            return list(map(" ".join, combinations(cards.at(state.passer), 3)))
        if not cards.played:
            return ["2C"]
        playable = cards.playable()
        if not cards.tricks:
            return [card for card in playable if card not in POINTS] or playable
        if not cards.trick and "H" not in "".join(cards.played):
            return [card for card in playable if card[1] != "H"] or playable
        return playable

    def why_not(self, state: State, move: str) -> str:
        if not state.cards.played:
            return "the two of clubs leads to the first trick"
        if not state.cards.tricks:
            return "no heart and no queen of spades may go on the first trick"
        return "you cannot lead a heart until one has been played"

    def play(self, state: State, move: str) -> State:
        cards, scores, seed, direction, passer = state
        if passer is not None:
            return self.pass_cards(state, passer, move.split())
        cards = cards.play(move)
        if len(cards.tricks) < 13:
            return State(cards, scores, seed, direction, None)
        taken = points(cards)
        if MOON in taken:
            shooter = self.seats[taken.index(MOON)]
            scores = scores.add([MOON - own for own in taken], f"{shooter} shoots the moon.")
        else:
            scores = scores.add(taken)
        return state._replace(cards=cards, scores=scores) if scores.over else self.deal(scores, seed)

    def pass_cards(self, state: State, passer: int, chosen: list[str]) -> State:
        """The cards wait face down until everyone has chosen."""
        cards = state.cards.move(chosen, to=("passed", passer))
        if passer < 3:
            return state._replace(cards=cards, passer=passer + 1)
        for seat in range(4):
            cards = cards.move(cards.at(("passed", seat)), to=(seat + state.direction) % 4)
        return state._replace(cards=opened(cards), passer=None)

    def outcome(self, state: State) -> Outcome | None:
        return state.scores.outcome()


class HeartsView(CardView[State]):
    def draw(self, scene: Scene[State]) -> Frame:
        state, names = scene.state, self.rules.seats
        panel = [("", score_table(names, score=state.scores.totals, deal=points(state.cards)))]
        if not state.cards.tricks and scene.seat is not None and (new := state.cards.received(scene.seat)):
            panel += [("", f"\n{names[scene.seat - state.direction]} passed "), *card_names(scene, new)]
        prompt = "" if state.passer is None else f"Pass three cards {DIRECTIONS[state.direction]}."
        panel += [("", f"\n{prompt}")] if prompt else []
        return self.table(scene, panel=panel, prompt=prompt)
