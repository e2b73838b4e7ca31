"""Where every card is, and who knows it."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, TypeAlias

from ...rules.chance import Chance
from .deck import FACE_DOWN, Deck
from .sampling import deal_unseen

Place: TypeAlias = int | str | tuple[str, int]
"""A seat, for its hand; the name of a shared zone; or a zone's name and a seat."""

ONLOOKER = -1


class Zone(NamedTuple):
    """A place for cards, besides the hands and the stock, which every deal has."""

    name: str
    seen_by: Literal["nobody", "owner", "all"] = "nobody"
    per_seat: bool = False
    """Whether each seat has its own, as it always does if the zone is seen by its owner."""


class Trick(NamedTuple):
    """A finished trick. Its cards are in the order in which they were played."""

    leader: int
    cards: tuple[str, ...]
    winner: int


class Layout(NamedTuple):
    """What stays the same throughout a deal."""

    deck: Deck
    seats: int
    places: tuple[Place, ...]
    viewers: tuple[tuple[int, ...], ...]
    """The seats that see each of `places`."""

    def __repr__(self) -> str:
        return f"Layout{self.places}"


class Sighting(NamedTuple):
    """A seat knows where a card is, although it cannot see it."""

    card: str
    seat: int
    first_hand: bool
    """Whether the seat saw the card's last move. The card's holder then knows that it did."""


class Cards(NamedTuple):
    """Every card of one deal: the hands, the other zones and the tricks. Its methods return a new value.

    A hand, or another zone of one seat's, is sorted. A shared zone is a pile, whose first card is its top.
    """

    layout: Layout
    piles: tuple[tuple[str, ...], ...]
    voids: tuple[str, ...]
    """The suits that each seat has failed to follow."""
    trump: str = ""
    leader: int = 0
    """The seat that leads, or has led, to the present trick."""
    trick: tuple[str, ...] = ()
    tricks: tuple[Trick, ...] = ()
    played: tuple[str, ...] = ()
    """The cards of `tricks` and then of `trick`."""
    sightings: tuple[Sighting, ...] = ()

    @classmethod
    def deal(
        cls, deck: Deck, chance: Chance, *, seats: int, each: int | None = None, zones: Sequence[Zone] = ()
    ) -> "Cards":
        """Shuffle, and deal `each` cards to every seat, by default as many as go round. The rest are the `"stock"`."""
        each = len(deck.cards) // seats if each is None else each
        if not 0 <= each * seats <= len(deck.cards):
            raise ValueError(f"a deck of {len(deck.cards)} cards cannot give {each} to each of {seats} seats")
        shuffled, dealt = chance.shuffled(deck.cards), each * seats
        layout = _layout(deck, seats, (Zone("stock"), *zones))
        hands = (deck.sort(shuffled[seat:dealt:seats]) for seat in range(seats))
        empty = ((),) * (len(layout.places) - seats - 1)
        return cls(layout, (*hands, tuple(shuffled[dealt:]), *empty), ("",) * seats)

    @property
    def hands(self) -> tuple[tuple[str, ...], ...]:
        """Each seat's hand."""
        return self.piles[: self.layout.seats]

    @property
    def turn(self) -> int:
        """The seat that plays next to the trick."""
        return (self.leader + len(self.trick)) % self.layout.seats

    def at(self, place: Place) -> tuple[str, ...]:
        """The cards in a place: a seat's hand, a shared zone such as `"stock"`, or one such as `("melds", 2)`."""
        return self.piles[self._index(place)]

    def holder(self, card: str) -> int:
        """The seat whose hand has a card. It raises ValueError if none does."""
        if (seat := self._index_of(card)) >= self.layout.seats:
            raise ValueError(f"{card!r} is in nobody's hand")
        return seat

    def taken(self, seat: int) -> tuple[str, ...]:
        """The cards in the tricks that a seat has won."""
        return tuple(card for trick in self.tricks if trick.winner == seat for card in trick.cards)

    def tricks_won(self, *seats: int) -> int:
        """How many tricks these seats have won between them."""
        return sum(trick.winner in seats for trick in self.tricks)

    def received(self, seat: int) -> tuple[str, ...]:
        """The cards in a seat's hand that another seat saw go there, such as those that it passed."""
        seen = {sighting.card for sighting in self.sightings if sighting.first_hand}
        return tuple(card for card in self.piles[seat] if card in seen)

    def playable(self) -> Sequence[str]:
        """The cards that the seat in `turn` may play if it must follow suit when it can."""
        trick = self.trick
        hand = self.piles[(self.leader + len(trick)) % self.layout.seats]
        if not trick:
            return hand
        suit = trick[0][1]
        return [card for card in hand if card[1] == suit] or hand

    def play(self, card: str, *, must_follow: bool = True, gather: bool = True) -> "Cards":
        """The seat in `turn` plays a card. A full trick goes to its winner, who leads next, unless `gather` is false.

        The highest trump wins, or else the highest card of the suit led. With `must_follow`, a card of another
        suit shows that the seat has none of the suit led.
        """
        layout, piles, voids, trump, leader, trick, tricks, played, sightings = self
        seat = (leader + len(trick)) % layout.seats
        hand, changed = piles[seat], list(piles)
        index = hand.index(card)
        changed[seat] = hand[:index] + hand[index + 1 :]
        trick += (card,)
        suit = trick[0][1]
        if card[1] != suit and must_follow and suit not in voids[seat]:
            voids = (*voids[:seat], voids[seat] + suit, *voids[seat + 1 :])
        if gather and len(trick) == layout.seats:
            best, order = trick[0], layout.deck.order
            for other in trick:
                if order[other] > order[best] if other[1] == best[1] else other[1] == trump:
                    best = other
            winner = (leader + trick.index(best)) % layout.seats
            tricks, trick, leader = (*tricks, Trick(leader, trick, winner)), (), winner
        fields = layout, tuple(changed), voids, trump, leader, trick, tricks, (*played, card), sightings
        return tuple.__new__(Cards, fields)  # twice as fast as the constructor

    def lead(self, seat: int) -> "Cards":
        """Give the lead to a seat. At first, seat 0 has it."""
        return self._replace(leader=seat)

    def with_trump(self, suit: str) -> "Cards":
        """Make a suit trumps. At first, there are none."""
        return self._replace(trump=suit)

    def move(self, cards: Iterable[str], to: Place) -> "Cards":
        """Move some cards, all from one place, to another. A seat that saw them leave knows where they went."""
        if not (cards := tuple(cards)):
            return self
        layout, source, goal = self.layout, self._index_of(cards[0]), self._index(to)
        piles, voids = list(self.piles), list(self.voids)
        piles[source] = tuple(card for card in piles[source] if card not in cards)
        if len(piles[source]) + len(cards) != len(self.piles[source]):
            raise ValueError(f"{' '.join(cards)} are not different cards from one place")
        piles[goal] = cards + piles[goal] if isinstance(to, str) else layout.deck.sort(cards + piles[goal])
        if goal < layout.seats:
            voids[goal] = ""
        sightings = self._sightings_after(cards, source, goal)
        return self._replace(piles=tuple(piles), voids=tuple(voids), sightings=sightings)

    def draw(self, count: int, to: Place, *, source: Place = "stock") -> "Cards":
        """Move the top `count` cards of a pile, or all that it has."""
        return self.move(self.at(source)[:count], to)

    def show(self, cards: Iterable[str]) -> "Cards":
        """Let everyone know where these cards are. They stay there."""
        shown = {Sighting(card, seat, False) for card in cards for seat in range(ONLOOKER, self.layout.seats)}
        return self._replace(sightings=tuple(sorted(shown.union(self.sightings))))

    def shuffle(self, zone: str, chance: Chance) -> "Cards":
        """Shuffle a shared zone. Whoever knew where a card lay in it no longer does."""
        index, piles = self._index(zone), list(self.piles)
        piles[index] = tuple(chance.shuffled(piles[index]))
        sightings = tuple(sighting for sighting in self.sightings if sighting.card not in piles[index])
        return self._replace(piles=tuple(piles), sightings=sightings)

    def observe(self, seat: int | None) -> "Cards":
        """The deal with `"??"` for each card whose place the seat, or an onlooker, does not know."""
        layout, viewer = self.layout, ONLOOKER if seat is None else seat
        known = {card for card, witness, _ in self.sightings if witness == viewer}
        piles, own = list(self.piles), set[str]()
        for index, pile in enumerate(self.piles):
            if not pile or viewer in layout.viewers[index]:
                if layout.viewers[index] == (viewer,):
                    own.update(pile)
            elif known.isdisjoint(pile):
                piles[index] = (FACE_DOWN,) * len(pile)
            elif isinstance(layout.places[index], str):
                piles[index] = tuple([card if card in known else FACE_DOWN for card in pile])
            else:  # A known card's index in a sorted hand would tell how many are below it.
                seen = tuple(filter(known.__contains__, pile))
                piles[index] = seen + (FACE_DOWN,) * (len(pile) - len(seen))
        sightings = [
            each for each in self.sightings if each.seat == viewer or (each.first_hand and each.card in own)
        ]
        return tuple.__new__(Cards, (layout, tuple(piles), *self[2:-1], tuple(sightings)))

    def sample(self, chance: Chance) -> "Cards":
        """Deal the face-down cards of an observed deal. Every deal that fits the `voids` is equally likely."""
        layout, seen = self.layout, set(self.played).union(*self.piles)
        unseen = [card for card in layout.deck.cards if card not in seen]
        voids = self.voids + ("",) * (len(self.piles) - layout.seats)
        dealt = deal_unseen(unseen, [pile.count(FACE_DOWN) for pile in self.piles], voids, chance)
        piles = []
        for place, pile, fresh in zip(layout.places, self.piles, dealt, strict=True):
            filled = [fresh.pop() if card == FACE_DOWN else card for card in pile]
            piles.append(tuple(filled) if isinstance(place, str) else layout.deck.sort(filled))
        return self._replace(piles=tuple(piles))

    def _index(self, place: Place) -> int:
        try:
            return self.layout.places.index(place)
        except ValueError:
            raise ValueError(f"{place!r} is not one of this deal's places, {self.layout.places}") from None

    def _index_of(self, card: str) -> int:
        for index, pile in enumerate(self.piles):
            if card in pile:
                return index
        raise ValueError(f"{card!r} is in no hand or zone")

    def _sightings_after(self, cards: tuple[str, ...], source: int, goal: int) -> tuple[Sighting, ...]:
        places, viewers = self.layout.places, self.layout.viewers
        watchers, pile = viewers[source] + viewers[goal], self.piles[source]
        # Anyone can follow a card that is taken from its position in a pile, or that goes with its whole hand.
        followed = isinstance(places[source], str) or (
            len(cards) == len(pile) and not isinstance(places[goal], str)
        )
        kept = {
            sighting._replace(first_hand=False) if sighting.card in cards else sighting
            for sighting in self.sightings
            if sighting.card not in pile
            or (sighting.card not in cards if sighting.seat in watchers else followed)
        }
        new = {
            Sighting(card, seat, True)
            for card in cards
            for seat in viewers[source]
            if seat not in viewers[goal]
        }
        return tuple(sorted(kept | new))


def _layout(deck: Deck, seats: int, zones: Sequence[Zone]) -> Layout:
    everyone = tuple(range(ONLOOKER, seats))
    viewers: dict[Place, tuple[int, ...]] = {seat: (seat,) for seat in range(seats)}
    for name, seen_by, per_seat in zones:
        if seen_by not in ("nobody", "owner", "all") or name in viewers or (name, 0) in viewers:
            raise ValueError(
                f'the zone {name!r} needs a name of its own, and to be seen by "nobody", "owner" or "all"'
            )
        public = everyone if seen_by == "all" else ()
        if per_seat or seen_by == "owner":
            viewers |= {(name, seat): (seat,) if seen_by == "owner" else public for seat in range(seats)}
        else:
            viewers[name] = public
    return Layout(deck, seats, tuple(viewers), tuple(viewers.values()))
