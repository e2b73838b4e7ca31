"""A card game for four in two teams: follow suit, and take more than half of the tricks."""

from typing import Literal

from attrs import evolve, frozen

from minigames import (
    Canvas,
    Chance,
    Frame,
    Game,
    IllegalMove,
    Outcome,
    Rect,
    Rules,
    Scene,
    View,
    hookimpl,
    option,
)

RANKS, SUITS, SYMBOLS = "23456789TJQKA", "SHCD", "♠♥♣♦"
FACE_DOWN = "??"


@frozen(kw_only=True)
class Options:
    tricks: Literal[5, 7, 9, 11, 13] = option(13, "The cards in each hand. Fewer leaves out the low ranks.")


@frozen(kw_only=True)
class Deal:
    hands: tuple[tuple[str, ...], ...]
    trump: str
    to_move: int = 0
    played: tuple[tuple[int, str], ...] = ()
    """Every card so far, with the seat that played it."""
    won: tuple[int, int] = (0, 0)

    @property
    def trick(self) -> tuple[tuple[int, str], ...]:
        return self.played[len(self.played) // 4 * 4 :]


class Whist(Rules[Deal]):
    seats = ("South", "West", "North", "East")
    teams = ((0, 2), (1, 3))

    def __init__(self, options: Options) -> None:
        self.tricks = options.tricks
        self.deck = [rank + suit for suit in SUITS for rank in RANKS[-options.tricks :]]

    def start(self, seed: int) -> Deal:
        chance = Chance(seed)
        cards = chance.shuffled(self.deck)
        hands = tuple(tuple(sorted(cards[seat::4], key=self.deck.index)) for seat in range(4))
        return Deal(hands=hands, trump=chance.choice(SUITS))

    def turn(self, state: Deal) -> int:
        return state.to_move

    def moves(self, state: Deal) -> list[str]:
        hand, trick = state.hands[state.to_move], state.trick
        return [card for card in hand if trick and card[1] == trick[0][1][1]] or list(hand)

    def play(self, state: Deal, move: str) -> Deal:
        seat, hands, won = state.to_move, list(state.hands), list(state.won)
        hands[seat] = tuple(card for card in hands[seat] if card != move)
        played, to_move = (*state.played, (seat, move)), (seat + 1) % 4
        if len(played) % 4 == 0:
            led = played[-4][1][1]
            to_move, _ = max(
                played[-4:], key=lambda p: (p[1][1] == state.trump, p[1][1] == led, RANKS.index(p[1][0]))
            )
            won[to_move % 2] += 1
        return Deal(
            hands=tuple(hands), trump=state.trump, to_move=to_move, played=played, won=(won[0], won[1])
        )

    def outcome(self, state: Deal) -> Outcome | None:
        if sum(state.won) < self.tricks:
            return None
        team = self.teams[state.won[1] > state.won[0]]
        return Outcome.win(team, f"{max(state.won)} tricks to {min(state.won)}", seats=4)

    def parse(self, state: Deal, text: str) -> str:
        card = "".join(text.upper().split()).replace("10", "T").translate(str.maketrans(SYMBOLS, SUITS))
        if card not in state.hands[state.to_move]:
            raise IllegalMove("name a card in your hand by its rank and suit, as in QH or 10S")
        if card not in self.moves(state):
            raise IllegalMove("you must follow suit")
        return card

    def observe(self, state: Deal, seat: int | None) -> Deal:
        hands = (hand if own == seat else (FACE_DOWN,) * len(hand) for own, hand in enumerate(state.hands))
        return evolve(state, hands=tuple(hands))

    def is_public(self, state: Deal, move: str) -> bool:
        return True

    def sample(self, observed: Deal, seat: int, seed: int) -> Deal:
        """Deal the unseen cards to the other seats, giving none a suit that it has failed to follow."""
        played, chance = observed.played, Chance(seed)
        voids = {
            (who, played[at // 4 * 4][1][1])
            for at, (who, card) in enumerate(played)
            if card[1] != played[at // 4 * 4][1][1]
        }
        seen = {card for _, card in played} | set(observed.hands[seat])
        unseen = [card for card in self.deck if card not in seen]
        unseen.sort(key=lambda card: -sum((other, card[1]) in voids for other in range(4)))  # hardest first
        while True:
            hands: list[list[str]] = [
                list(hand) if own == seat else [] for own, hand in enumerate(observed.hands)
            ]
            places = [other for other in range(4) if other != seat for _ in observed.hands[other]]
            for card in unseen:
                if not (allowed := [other for other in places if (other, card[1]) not in voids]):
                    break
                places.remove(other := chance.choice(allowed))
                hands[other].append(card)
            if not places:
                return evolve(observed, hands=tuple(map(tuple, hands)))


class WhistView(View[Deal]):
    def draw(self, scene: Scene[Deal]) -> Frame:
        deal, own, canvas, targets = scene.state, scene.seat or 0, Canvas(41, 13), {}

        def face(card: str) -> list[tuple[str, str]]:
            suit = card[1] if scene.ascii or card == FACE_DOWN else SYMBOLS[SUITS.index(card[1])]
            return [("#ff5f5f bold" if card[1] in "HD" else "bold", card[0] + suit)]

        trick = dict(deal.trick or deal.played[-4:])  # a finished trick stays until the next lead
        for offset, (x, y) in enumerate(((19, 6), (8, 3), (19, 0), (30, 3))):
            seat = (own + offset) % 4
            canvas.put(
                x - 1, y, self.rules.seats[seat], "class:accent" if seat == deal.to_move else "class:dim"
            )
            canvas.put(x, y + 1, face(trick[seat]) if seat in trick else "..")
        left = 21 - 3 * len(deal.hands[own]) // 2
        for place, card in enumerate(deal.hands[own]):
            x, y = (
                left + 3 * place,
                10 if card in scene.choices else 11,
            )  # the cards that may be played stand out
            canvas.put(x, y, face(card))
            if card == scene.cursor:
                canvas.put(x, 12, "^^", "class:cursor")
            if card != FACE_DOWN:
                targets[card] = Rect(x, 10, 2, 3)
        trump = face(" " + deal.trump)
        tricks = f"\nSouth and North: {deal.won[0]}\nWest and East: {deal.won[1]}"
        return Frame(text=canvas.text(), targets=targets, panel=[("", "Trumps:"), *trump, ("", tricks)])


GAME = Game(
    id="whist",
    title="Whist",
    summary="Take tricks with your partner",
    help="Follow suit if you can. The highest trump takes the trick, or else the highest card of the suit led. "
    "Your partner sits opposite you, and the team with more tricks wins.",
    rules=Whist,
    options=Options,
    view=WhistView,
    hidden_information=True,
)


@hookimpl
def minigames_games() -> list[Game]:
    return [GAME]
