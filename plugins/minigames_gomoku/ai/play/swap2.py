"""Swap2's opening: placing stones that favour neither colour, and choosing the better colour."""

from collections.abc import Iterator

from minigames import Chance, Decision, Turn

from ...rules.notation import CHOICES
from ...rules.rules import FIRST_OFFER, Board
from ..bridge import cells_near, centre_of, legal_cells, name_of
from ..kernel.board import INFINITY, PROVED
from ..kernel.geometry import distance_between
from ..searches import Searcher
from ..settings import GRANDMASTER, settings_for
from .report import Report
from .steps import SEARCH_SHARE, SELECTIVE_RADIUS

EDGE = 2
"""The first stone keeps this far from the edge, where the board allows it."""
BALANCING_RADIUS = 4
MOST_CANDIDATES, FEWEST_CANDIDATES = 32, 3
EVEN_WITHIN = 0.03
"""With a payoff this near a half, neither colour is worth having, and it may as well let the other seat choose."""


class Opening:
    """One move before the colours are settled. Every level judges by the selective search, to its own depth."""

    def __init__(self, turn: Turn[Board]) -> None:
        turn, settings = settings_for(turn)
        self.chance = Chance(turn.seed)
        self.searcher = Searcher(turn)
        self.position = self.searcher.position
        self.report = Report(self.searcher.clock)
        self.offers_choice = turn.state.offers_choice
        self.deepest = settings.opening_depth
        self.nodes = self.searcher.deepening.node_limit

    def decisions(self) -> Iterator[Decision]:
        if self.position.stones < FIRST_OFFER - 1:
            yield self._scatter()
        elif self.offers_choice:
            yield self._choose()
        else:
            yield self._balance()

    def _scatter(self) -> Decision:
        """The first two stones are placed by chance, for variety, since the third can even out any pair."""
        position = self.position
        if position.stones:
            cells = cells_near(position, 2)
        else:
            middle = centre_of(position)
            reach = (position.size - 1) // 2 - EDGE
            cells = [cell for cell in legal_cells(position) if distance_between(cell, middle) <= reach]
        text = "Any stone will do here, since the third can even out the position."
        return self._decision(name_of(self.chance.choice(cells)), 0.5, "begins the opening", text)

    def _balance(self) -> Decision:
        """Place the last stone before the other seat chooses.

        Each depth drops the least balanced third of the candidates.
        """
        cells = self.chance.shuffled(cells_near(self.position, BALANCING_RADIUS))[:MOST_CANDIDATES]
        search = self.searcher.selective_search()
        latest: dict[int, int] = {}
        scores, reached = dict.fromkeys(cells, 0), 0
        with self.searcher.limit(SEARCH_SHARE, self.nodes):
            for depth in range(1, self.deepest + 1):
                earlier = latest
                latest = {cell: search.score_root(cell, 0, depth, -INFINITY) for cell in cells}
                # Scores swing with the side that moves last, so two depths are averaged.
                scores = {cell: (score + earlier.get(cell, score)) // 2 for cell, score in latest.items()}
                cells.sort(key=lambda cell: abs(scores[cell]))
                del cells[max(FEWEST_CANDIDATES, len(cells) * 2 // 3) :]
                reached = depth
        black = GRANDMASTER.payoff(scores[cells[0]])
        text = f"Searched to depth {reached} for the most even position: {outlook(black)}."
        return self._decision(name_of(cells[0]), min(black, 1 - black), "evens out the two colours", text)

    def _choose(self) -> Decision:
        """White is to move whichever seat takes it."""
        search = self.searcher.selective_search()
        search.consider(dict.fromkeys(cells_near(self.position, SELECTIVE_RADIUS), 0))
        scores: list[int] = []
        with self.searcher.limit(SEARCH_SHARE, self.nodes):
            while len(scores) < self.deepest and abs(search.score) < PROVED:
                search.deepen(len(scores) + 1)
                scores.append(search.score)
        last = scores[-1:] if abs(search.score) >= PROVED else scores[-2:]
        black = 1 - GRANDMASTER.payoff(sum(last) // max(len(last), 1))
        text = f"Searched to depth {len(scores)}: {outlook(black)}."
        if self.position.stones == FIRST_OFFER and abs(black - 0.5) < EVEN_WITHIN and self.chance.below(2):
            summary = "places two more stones, since the colours are even"
            return self._decision(name_of(search.roots[0]), 0.5, summary, text)
        summary = (
            "is as good a colour as the other" if abs(black - 0.5) < EVEN_WITHIN else "is the better colour"
        )
        return self._decision(CHOICES[black <= 0.5], max(black, 1 - black), summary, text)

    def _decision(self, move: str, payoff: float, summary: str, text: str) -> Decision:
        self.report.note("swap2", text, decisive=True)
        return self.report.decision(move, payoff, summary)


def outlook(black: float) -> str:
    if black in (0, 1):
        return f"{'Black' if black else 'White'} can force a win"
    return f"Black can expect {black:.0%} of the points"
