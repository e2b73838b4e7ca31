"""Solves endings by retrograde analysis: from the finished games backwards, a ply at a time."""

from collections.abc import Callable
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, u8

from .board import ALL, FEWEST_MEN, MOST_MOVES, TAKEN, RuleSet, count, gaps, generate, neighbours, threats
from .endings import DRAWN, LOST, Endings, table_size

REPORT_MASK: Final = (1 << 18) - 1
CROWDED: Final = 20
"""If more than one position in so many is newly won, it is quicker to test every parent than to look for them."""


def solve(
    endings: Endings, rules: RuleSet, men: i64, other_men: i64, report: Callable[[float], object]
) -> None:
    """Add the tables of an ending, one for each side to move. Those with a man fewer must be at hand.

    `report` is told now and then roughly what share of the work is done.
    """
    halves = [_Half(endings, rules, men, other_men)]
    if men != other_men:
        halves.append(_Half(endings, rules, other_men, men))
    for number, half in enumerate(halves):
        for first in range(0, len(half.table), REPORT_MASK + 1):
            half.start(first, min(first + REPORT_MASK + 1, len(half.table)))
            report((number + int(first) / len(half.table)) / len(halves) / 2)
    entry: i64 = LOST
    while entry <= max([half.highest for half in halves]):
        for number, half in enumerate(halves):
            half.step_back(halves[number - 1], entry)
        report(1 - 0.5 * 0.8 ** int(entry))
        entry += 1


@final
class _Half:
    """One table. Until it is solved, DRAWN means undecided, and a win may yet give way to a quicker one."""

    def __init__(self, endings: Endings, rules: RuleSet, men: i64, other_men: i64) -> None:
        endings.add(men, other_men, bytes(table_size(endings.layout, men, other_men)))
        self.table: Final = endings.table(men, other_men)
        self.highest: i64 = LOST
        self._endings: Final = endings
        self._layout: Final = endings.layout
        self._rules: Final = rules
        self._men: Final = men
        self._other_men: Final = other_men
        self._flies: Final = rules.flying and men == FEWEST_MEN
        self._moves: Final = vec[i64]([0] * MOST_MOVES)
        self._suspects: Final = vec[u8](bytes(len(self.table)))

    def start(self, first: i64, end: i64) -> None:
        """Enter what the smaller tables decide: the positions with no move, and those with a capture."""
        spokes = self._rules.spokes
        for index in range(first, end):
            own, other = self._layout.position(self._men, self._other_men, index)
            empty = ALL & ~(own | other)
            if not (self._flies or neighbours(own, spokes) & empty):
                self._enter(index, LOST)
            elif threats(own, empty, self._flies, spokes):
                entry = self._win_by_capture(own, other)
                self._enter(index, entry if entry else self._loss(own, other, DRAWN))

    def step_back(self, parents: "_Half", entry: i64) -> None:
        """Decide what follows for `parents` from the positions here that have this entry, which is now certain."""
        table, lost = self.table, entry & 1 == 1
        found: i64 = 0
        for index in range(len(table)):
            found += i64(i64(table[index]) == entry)
        if not found:
            return
        crowded = not lost and found * CROWDED > len(parents.table)
        if not crowded:
            for index in range(len(table)):
                if i64(table[index]) == entry:
                    own, other = self._layout.position(self._men, self._other_men, index)
                    parents._visit_parents(other, own, entry)
        if not lost:
            parents._find_losses(entry, crowded)

    def _visit_parents(self, own: i64, other: i64, entry: i64) -> None:
        """Take back each move of `own` that led to a position with this entry. None of them closed a mill."""
        spokes, empty = self._rules.spokes, ALL & ~(own | other)
        movers = own & ~gaps(own, spokes)
        while movers:
            man = movers & -movers
            movers ^= man
            sources = empty if self._flies else empty & neighbours(man, spokes)
            while sources:
                index = self._layout.index(own ^ man ^ sources & -sources, other)
                sources &= sources - 1
                if not entry & 1:
                    self._suspects[index] = 1
                elif self.table[index] == DRAWN or i64(self.table[index]) > entry + 1:
                    self._enter(index, entry + 1)

    def _find_losses(self, certain: i64, everywhere: bool) -> None:
        table, suspects = self.table, self._suspects
        for index in range(len(table)):
            if (everywhere or suspects[index]) and table[index] == DRAWN:
                suspects[index] = 0
                own, other = self._layout.position(self._men, self._other_men, index)
                self._enter(index, self._loss(own, other, certain))

    def _win_by_capture(self, own: i64, other: i64) -> i64:
        """The entry of the quickest, or DRAWN."""
        if count(other) == FEWEST_MEN:
            return LOST + 1
        best: i64 = DRAWN
        for at in range(generate(self._moves, 0, own, other, 0, self._rules)):
            move = self._moves[at]
            if move > ALL:
                reply = self._endings.probe(other ^ move >> TAKEN, own ^ move & ALL)
                if reply & 1 and (best == DRAWN or reply < best):
                    best = reply + 1
        return best

    def _loss(self, own: i64, other: i64, certain: i64) -> i64:
        """The entry if every move loses, or else DRAWN. In this ending, only entries up to `certain` count."""
        longest: i64 = DRAWN
        for at in range(generate(self._moves, 0, own, other, 0, self._rules)):
            move = self._moves[at]
            reply = self._endings.probe(other ^ move >> TAKEN, own ^ move & ALL)
            if reply == DRAWN or reply & 1 or (reply > certain and move <= ALL):
                return DRAWN
            longest = max(longest, reply)
        return longest + 1

    def _enter(self, index: i64, entry: i64) -> None:
        self.table[index] = u8(entry)
        self.highest = max(self.highest, entry)
