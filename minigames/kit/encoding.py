"""A state as small integers, for a learner."""

from .cards.cards import Cards
from .cards.deck import FACE_DOWN
from .dice.dice import Dice
from .kernel.pieces import Pieces
from .kernel.stacks import Stacks
from .parts import field_names
from .rounds import Scores


def encode(state: object, seat: int) -> dict[str, tuple[int, ...]]:
    """What `seat` may know of a state's fields, as small integers by name. A seed and dice are left out.

    Each name keeps its length throughout a game, as long as the state's own tuples do.
    """
    found: dict[str, tuple[int, ...]] = {}
    _add(found, "cards" if isinstance(state, Cards) else "", state, seat)
    return found


def _add(found: dict[str, tuple[int, ...]], name: str, value: object, seat: int) -> None:
    prefix = f"{name}." if name else ""
    if isinstance(value, Dice):
        return
    if isinstance(value, Cards):
        found.update((prefix + key, numbers) for key, numbers in _cards(value.observe(seat), seat).items())
    elif isinstance(value, Scores):
        found[name] = value.totals[seat:] + value.totals[:seat]
    elif isinstance(value, Pieces):
        found[name] = tuple(value.codes())
    elif isinstance(value, Stacks | bytes):
        found[name] = tuple(value)
    elif isinstance(value, int) or value is None:
        found[name] = (-1 if value is None else int(value),)
    elif names := field_names(type(value)):  # type: ignore[arg-type]
        for field in names:
            if field != "seed":
                _add(found, prefix + field, getattr(value, field), seat)
    elif isinstance(value, tuple) and all(isinstance(item, int) for item in value):
        found[name] = tuple(value)
    elif isinstance(value, tuple):
        for index, item in enumerate(value):
            _add(found, f"{prefix}{index}", item, seat)


def _cards(cards: Cards, seat: int) -> dict[str, tuple[int, ...]]:
    deck, seats, places = cards.layout.deck, cards.layout.seats, cards.layout.places
    where, sizes = [0] * len(deck.cards), [0] * len(places)
    for index, (place, pile) in enumerate(zip(places, cards.piles, strict=True)):
        if not isinstance(place, str):
            owner = place if isinstance(place, int) else place[1]
            index += (owner - seat) % seats - owner
        sizes[index] = len(pile)
        for card in pile:
            if card != FACE_DOWN:
                where[deck.order[card]] = 1 + 2 * seats + index
    for index, card in enumerate(cards.trick):
        where[deck.order[card]] = 1 + (cards.leader + index - seat) % seats
    for trick in cards.tricks:
        for card in trick.cards:
            where[deck.order[card]] = 1 + seats + (trick.winner - seat) % seats
    voids = cards.voids[seat:] + cards.voids[:seat]
    return {
        "where": tuple(where),
        "sizes": tuple(sizes),
        "voids": tuple(int(suit in void) for void in voids for suit in deck.suits),
        "trump": (deck.suits.index(cards.trump) + 1 if cards.trump else 0,),
        "leader": ((cards.leader - seat) % seats,),
    }
