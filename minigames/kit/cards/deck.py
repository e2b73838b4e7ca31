"""Which cards there are, their order, and how people write them."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property

from attrs import field, frozen

FACE_DOWN = "??"
"""Stands for a card that the seat cannot see."""
SUIT_SYMBOLS = {"C": "♣", "D": "♦", "S": "♠", "H": "♥"}
SUIT_NAMES = {"C": "clubs", "D": "diamonds", "S": "spades", "H": "hearts"}

_TYPED = str.maketrans("♣♦♠♥♧♢♤♡", "CDSHCDSH", ",;\N{VARIATION SELECTOR-15}\N{VARIATION SELECTOR-16}")


def _check_symbols(_: object, name: object, symbols: str) -> None:
    if not re.fullmatch("[0-9A-Z]+", symbols) or len(set(symbols)) < len(symbols):
        raise ValueError(
            f"a deck's ranks and suits are each a different digit or capital, but got {symbols!r}"
        )


@frozen(cache_hash=True)
class Deck:
    """One card of each rank in each suit. A card is its rank and then its suit, as in `QS`, with `T` for ten."""

    ranks: str = field(default="23456789TJQKA", validator=_check_symbols)
    """From the lowest to the highest."""
    suits: str = field(default="CDSH", validator=_check_symbols)
    """In the order in which a hand is sorted."""

    @cached_property
    def cards(self) -> tuple[str, ...]:
        """Every card, by suit and then by rank."""
        return tuple(rank + suit for suit in self.suits for rank in self.ranks)

    @cached_property
    def order(self) -> Mapping[str, int]:
        """Each card's index in `cards`."""
        return {card: index for index, card in enumerate(self.cards)}

    def sort(self, cards: Iterable[str]) -> tuple[str, ...]:
        """The cards, by suit and then by rank."""
        return tuple(sorted(cards, key=self.order.__getitem__))

    def read(self, text: str) -> tuple[str, ...]:
        """The cards that a person has typed, such as `qs 10h` or `♠Q`. Empty if the text is anything else."""
        letters = "".join(text.upper().translate(_TYPED).split())
        if "T" in self.ranks:
            letters = letters.replace("10", "T")
        pairs = (letters[start : start + 2] for start in range(0, len(letters), 2))
        cards = tuple(pair if pair in self.order else pair[::-1] for pair in pairs)
        return cards if all(card in self.order for card in cards) else ()


def written(card: str) -> str:
    return card if card[0] != "T" else f"10{card[1]}"
