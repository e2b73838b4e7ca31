"""Swiss pairing by weighted matching. It keeps FIDE's absolute criteria, and aims at the Dutch system's pairs."""

from collections.abc import Iterator, Sequence
from itertools import combinations, groupby, product
from typing import NamedTuple

import networkx

from ..storage.tournaments import Board, Tournament
from .seats import SeatHistory, in_seat_order

BYE = -1
WHOLE_GRAPH = 40
"""Up to this many players, every pair is considered. The time for that grows with the cube of their number."""
FIRST_REACH = 3
"""Among more, a player is first offered only those within this many places of the ideal opponent."""

# Each cost outweighs any sum of those below it.
SECOND_BYE, FORCED_SEAT, SCORE_GAP, SEAT_CLASH, STRONG_SEAT_CLASH = (
    10**power for power in (24, 20, 14, 11, 8)
)

Pair = tuple[int, int]
"""Two places in the ranking, the better first; or a place and BYE."""


class _Player(NamedTuple):
    entrant: int
    half_points: int
    met: frozenset[int]
    seats: SeatHistory
    had_bye: bool
    """A win by forfeit counts as one."""


def pair_swiss(tournament: Tournament) -> list[Board]:
    """The next round. It is empty if the players cannot be paired without two of them meeting again."""
    history, round = tournament.boards_by_entrant(), tournament.round + 1
    players = [_player(entrant.id, history[entrant.id]) for entrant in tournament.active]
    players.sort(key=lambda player: -player.half_points)
    pairs = _Field(players).pair(tournament.terms.rounds - round) if len(players) > 1 else []
    boards = []
    for number, (high, low) in enumerate(sorted(pairs, key=lambda pair: (pair[1] == BYE, pair)), 1):
        if low == BYE:
            boards.append(Board(round, number, (players[high].entrant,), (1,)))
        else:
            seats = in_seat_order(players[high].seats, players[low].seats, number)
            boards.append(Board(round, number, seats))
    return boards


def _player(entrant: int, boards: Sequence[Board]) -> _Player:
    return _Player(
        entrant,
        round(2 * sum(board.points_of(entrant) for board in boards)),
        frozenset(other for board in boards for other in board.others(entrant)),
        SeatHistory.of(entrant, boards),
        any(board.points_of(entrant) == 1 and not board.is_played for board in boards),
    )


class _Field:
    def __init__(self, players: Sequence[_Player]) -> None:
        self._players, self._size = players, len(players) + len(players) % 2
        places = range(len(players))
        self._groups = [list(group) for _, group in groupby(places, lambda at: players[at].half_points)]
        self._group_of = {place: group for group in self._groups for place in group}

    def pair(self, rounds_after: int) -> list[Pair]:
        reach = len(self._players) if len(self._players) <= WHOLE_GRAPH else FIRST_REACH
        while True:
            costs = {pair: self._cost(*pair) for pair in self._candidates(reach) if self._may_meet(*pair)}
            best = self._cheapest(costs)
            if reach >= len(self._players) or (best and self._keeps_the_rules(best)):
                break
            reach *= 3
        if reach < len(self._players) or self._can_go_on(best, rounds_after):
            return best
        # A small field can reach a dead end: six players may be left as two groups of three who have yet to meet.
        others = (
            self._cheapest({pair: costs[pair] for pair in costs if pair != left_out}) for left_out in best
        )
        ranked = sorted(filter(None, others), key=lambda pairs: sum(map(costs.__getitem__, pairs)))
        return next((pairs for pairs in ranked if self._can_go_on(pairs, rounds_after)), best)

    def _candidates(self, reach: int) -> Iterator[Pair]:
        count = len(self._players)
        for place in range(count):
            group = self._group_of[place]
            ideal = place + len(group) // 2
            yield from ((place, low) for low in range(place + 1, min(count, place + reach + 1)))
            opposite = range(max(place + 1, ideal - reach), min(group[-1], ideal + reach) + 1)
            yield from ((place, low) for low in opposite)
        for upper, lower in zip(self._groups, self._groups[1:], strict=False):
            yield from product(upper[-reach:], lower[:reach])
        if count % 2:
            yield from ((place, BYE) for place in range(max(0, count - 4 * reach), count))

    def _may_meet(self, high: int, low: int) -> bool:
        return low == BYE or self._players[low].entrant not in self._players[high].met

    def _cost(self, high: int, low: int) -> int:
        one, group = self._players[high], self._group_of[high]
        if low == BYE:
            # The bye goes to the lowest score that can have it, whatever that does to the other pairs.
            return SECOND_BYE * one.had_bye + SCORE_GAP * 1000 * one.half_points + 1000 * (group[-1] - high)
        other = self._players[low]
        cost = SCORE_GAP * (one.half_points - other.half_points) ** 2
        if one.seats.wish == other.seats.wish and (strength := min(one.seats.strength, other.seats.strength)):
            cost += SEAT_CLASH + STRONG_SEAT_CLASH * (strength > 1) + FORCED_SEAT * (strength > 2)
        if low in group:  # the top half of a score group meets its bottom half, in order
            return cost + (2 * (low - high) - len(group)) ** 2
        return cost + 100 * (group[-1] - high + low - self._group_of[low][0])

    def _keeps_the_rules(self, pairs: Sequence[Pair]) -> bool:
        return all(self._cost(*pair) < FORCED_SEAT for pair in pairs)

    def _cheapest(self, costs: dict[Pair, int]) -> list[Pair]:
        """The cheapest way to pair everyone, or nothing."""
        graph: networkx.Graph[int] = networkx.Graph()
        graph.add_weighted_edges_from((*pair, 2 * SECOND_BYE - cost) for pair, cost in costs.items())
        matching = networkx.max_weight_matching(graph, maxcardinality=True)
        pairs = [(one, other) if (one, other) in costs else (other, one) for one, other in matching]
        return sorted(pairs) if 2 * len(pairs) == self._size else []

    def _can_go_on(self, pairs: Sequence[Pair], rounds: int) -> bool:
        """Whether more rounds can follow these pairs. It may miss a way, but never claims one that is not there."""
        places = range(len(self._players))
        left = {pair for pair in combinations(places, 2) if self._may_meet(*pair)}
        if len(places) % 2:
            left |= {(place, BYE) for place in places if not self._players[place].had_bye}
        # By Dirac's theorem there is a pairing as long as everyone has yet to meet half of the field.
        if max(len(player.met) + player.had_bye for player in self._players) + rounds < self._size // 2:
            return True
        for _ in range(rounds):
            left -= set(pairs)
            if not (pairs := self._cheapest(dict.fromkeys(sorted(left), 0))):
                return False
        return True
