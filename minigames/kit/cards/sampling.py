"""Dealing the unseen cards so that every deal that fits the known voids is equally likely."""

from collections.abc import Sequence
from functools import lru_cache

from ...rules.chance import Chance


def deal_unseen(
    unseen: Sequence[str], places: Sequence[int], voids: Sequence[str], chance: Chance
) -> list[list[str]]:
    """The cards for each pile, in a random order. Pile `i` gets `places[i]` cards, none of a suit in `voids[i]`."""
    voids = tuple(void if count else "" for void, count in zip(voids, places, strict=True))
    lacked = "".join(voids)
    piles: list[list[str]] = [[] for _ in places]
    cards, room = chance.shuffled(unseen), tuple(places)
    restricted = sorted((card for card in cards if card[1] in lacked), key=lambda card: card[1])
    suits = "".join(card[1] for card in restricted)
    for index, card in enumerate(restricted):
        ticket = chance.below(_deals(suits[index:], room, voids))
        for pile, rest in _homes(card[1], room, voids):
            ticket -= room[pile] * _deals(suits[index + 1 :], rest, voids)
            if ticket < 0:
                piles[pile].append(card)
                room = rest
                break
    free = [card for card in cards if card[1] not in lacked]
    for pile, count in enumerate(room):
        piles[pile] += free[:count]
        del free[:count]
    return [chance.shuffled(pile) for pile in piles] if restricted else piles


def _homes(suit: str, room: tuple[int, ...], voids: tuple[str, ...]) -> list[tuple[int, tuple[int, ...]]]:
    """Each pile that can take a card of `suit`, with the room that is then left in all of them."""
    return [
        (pile, (*room[:pile], count - 1, *room[pile + 1 :]))
        for pile, count in enumerate(room)
        if count and suit not in voids[pile]
    ]


@lru_cache(maxsize=1 << 16)
def _deals(suits: str, room: tuple[int, ...], voids: tuple[str, ...]) -> int:
    """The number of ways to put cards of these suits into the free places."""
    if not suits:
        return 1
    return sum(room[pile] * _deals(suits[1:], rest, voids) for pile, rest in _homes(suits[0], room, voids))
