"""Finds an order among the characters of short words, such as the ranks of cards, from how the rules list moves."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations

FEWEST_RANKS = 5
AGREEMENT = 0.95


def rank_order(move_lists: Iterable[Sequence[str]]) -> str:
    """The characters in their order, or nothing unless moves that differ in one are always listed the same way."""
    votes: dict[int, Counter[tuple[str, str]]] = {}
    for moves in move_lists:
        for one, other in combinations([move for move in moves[:20] if 1 < len(move) <= 3], 2):
            places = [at for at, pair in enumerate(zip(one, other, strict=False)) if pair[0] != pair[1]]
            if len(places) == 1 and len(one) == len(other):
                votes.setdefault(places[0], Counter())[one[places[0]], other[places[0]]] += 1
    orders = [""]
    for pairs in votes.values():
        letters = sorted({letter for pair in pairs for letter in pair})
        after = {one: sum(pairs[other, one] > pairs[one, other] for other in letters) for one in letters}
        agreed = sum(count for (one, other), count in pairs.items() if after[one] < after[other])
        if len(letters) >= FEWEST_RANKS and agreed >= AGREEMENT * pairs.total():
            orders.append("".join(sorted(letters, key=after.__getitem__)))
    return max(orders, key=len)
