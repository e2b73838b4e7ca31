"""Hops as people write them: `24/18 13/11`, `24/18*/13` and `8/5(2)`."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from ...rules.rules import AmbiguousMove, IllegalMove, IncompleteMove, UnreadableMove
from ...words import join_words
from .plays import Plays, places_in

CHAIN = r"\w+(?:\*?[/-]\w+)+\*?(?:\([1-9]\))?"
Change = frozenset[tuple[str, int]]
"""How many pieces each place gains."""


class Way(NamedTuple):
    """One way to make a move, or to begin one."""

    stops: frozenset[str]
    hits: frozenset[str]
    move: str | None


def condensed(move: str) -> str:
    """The hops of one piece are joined, and equal ones are counted. The highest place comes first."""
    chains: list[list[str]] = []
    for hop in move.split():
        start, *rest = hop.split("/")
        chain = next((chain for chain in chains if chain[-1].rstrip("*") == start), None)
        if chain is None:
            chains.append([start, *rest])
        else:
            chain[-1:] = [chain[-1], *rest] if chain[-1].endswith("*") else rest
    chains.sort(key=lambda chain: -int(chain[0]) if chain[0].isdigit() else float("-inf"))
    words = ["/".join(chain) for chain in chains]
    counts = Counter(word.rstrip("*") for word in words)
    return " ".join(
        word + "*" * (f"{word}*" in words) + (f"({count})" if count > 1 else "")
        for word, count in counts.items()
    )


def read(plays: Plays[Any], text: str, aliases: Mapping[str, str]) -> str:
    """The move that `text` means. A piece hits on its way only where it is said to stop, unless it has to."""
    words = re.sub(r" (?=[/*(-])|(?<=[/(-]) ", "", " ".join(text.replace(",", " ").split())).split()
    examples = join_words([condensed(move) for move in list(plays.results)[:2]], "or")
    if not words or not all(re.fullmatch(CHAIN, word) for word in words):
        raise UnreadableMove(f"type a move such as {examples}")
    hops: list[tuple[str, ...]] = []
    for word in words:
        chain, _, times = word.rstrip(")").partition("(")
        hops += list(pairwise(aliases.get(place, place) for place in re.findall(r"\w+", chain))) * int(
            times or 1
        )
    stops = {end for _, end in hops}
    ways = [way for way in _ways(plays).get(_change(hops), ()) if stops <= way.stops]
    whole = [way for way in ways if way.move]
    moves = sorted({way.move or "" for way in [way for way in whole if way.hits <= stops] or whole})
    if len(moves) > 1:
        raise AmbiguousMove(f"that could be {join_words([condensed(move) for move in moves], 'or')}")
    if moves:
        return moves[0]
    if ways:
        raise IncompleteMove("the rest of the roll must be played too")
    raise IllegalMove(f"the roll does not allow that (try {examples})")


def _change(hops: Sequence[tuple[str, ...]]) -> Change:
    gains = Counter(end for _, end in hops)
    gains.subtract(start for start, _ in hops)
    return frozenset((place, gain) for place, gain in gains.items() if gain)


@lru_cache(maxsize=4)
def _ways(plays: Plays[Any]) -> dict[Change, set[Way]]:
    beginnings = {
        (tuple(sorted(order[:count])), move if count == len(order) else None)
        for move in plays.results
        for order in plays.orders(move)
        for count in range(1, len(order) + 1)
    }
    ways: dict[Change, set[Way]] = {}
    for order, move in beginnings:
        hops = [places_in(hop) for hop in order]
        hits = frozenset(places_in(hop)[1] for hop in order if hop.endswith("*"))
        ways.setdefault(_change(hops), set()).add(Way(frozenset(end for _, end in hops), hits, move))
    return ways
