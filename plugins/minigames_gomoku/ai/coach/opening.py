"""The analysis of Swap2's stones and choices.

Whoever chooses takes the better colour. So a stone before the choice is worth what the worse colour is, once the
same seat has placed the rest of its stones as evenly as it can.
"""

from collections.abc import Iterator

from attrs import define

from minigames import Decision, Finding, Note, Turn, decision_from

from ...rules.notation import CHOICES
from ...rules.rules import FIRST_OFFER, SECOND_OFFER, Board
from ..bridge import after, cell_of, cells_near, centre_of, legal_cells, name_of
from ..kernel.board import PROVED
from ..kernel.geometry import distance_between
from ..kernel.search import LARGEST_EVALUATION
from ..play.swap2 import BALANCING_RADIUS, EVEN_WITHIN, FEWEST_CANDIDATES, MOST_CANDIDATES, outlook
from ..settings import payoff
from .base import Coach
from .lines import SCALE, finding, steady


@define
class Plan:
    """The stones that lead to the next choice, which are none if a colour is chosen now."""

    stones: tuple[int, ...]
    score: int = 0
    """For White, who moves after the choice."""
    latest: int | None = None
    """The score at the last depth alone."""
    play: tuple[int, ...] = ()


class OpeningCoach(Coach):
    def __init__(self, turn: Turn[Board]) -> None:
        super().__init__(turn)
        moves = turn.among or turn.rules.moves(turn.state)
        self.colours = [move for move in moves if move in CHOICES]
        self.choice = Plan(())
        cells = [cell_of(move, self.position.size) for move in moves if move not in CHOICES]
        # No stone is worth more than the better colour, so it takes a second line to show one.
        self.wanted = turn.lines - bool(self.colours)
        self.plans = self._plans(cells) if self.wanted else []

    def decisions(self) -> Iterator[Decision]:
        self._deepen(1)  # outside the limits, so that there is always an answer
        yield self._decision(1)
        for depth in range(2, self.deepest + 1):
            finished = False
            with self.searcher.limit(1, self.nodes_left()):
                self._deepen(depth)
                finished = True
            if not finished:
                return
            yield self._decision(depth)

    def _plans(self, cells: list[int]) -> list[Plan]:
        """The last stone is tried on many points, and each stone before it on the most central one."""
        position = self.position
        last = (FIRST_OFFER if self.stones < FIRST_OFFER else SECOND_OFFER) - 1
        if self.stones == last:
            spread = [] if self.turn.among else self._spread()
            chosen = spread if len(spread) >= self.wanted else cells
            return [Plan((cell,)) for cell in chosen]
        plans = []
        for cell in cells if self.turn.among else self._central(cells)[: self.wanted]:
            with after(self.position, [cell]):
                between = self._central(legal_cells(position))[: last - position.stones]
                with after(self.position, between):
                    plans += [Plan((cell, *between, final)) for final in self._spread()]
        return plans

    def _central(self, cells: list[int]) -> list[int]:
        return sorted(cells, key=lambda cell: (distance_between(cell, centre_of(self.position)), cell))

    def _spread(self) -> list[int]:
        """Points for a balancing stone, evenly from the most promising to the least."""
        cells = sorted(
            cells_near(self.position, BALANCING_RADIUS), key=lambda cell: -self.tree.priority(cell)
        )
        return cells[:: -(-len(cells) // MOST_CANDIDATES)]

    def _deepen(self, depth: int) -> None:
        """Score every plan, and drop the third of them that are the least balanced."""
        for plan in [*([self.choice] if self.colours else []), *self.plans]:
            self._score(plan, depth)
        self.plans.sort(key=lambda plan: abs(plan.score))
        leaders = self._leaders()
        kept = max(FEWEST_CANDIDATES, len(self.plans) * 2 // 3)
        self.plans = [plan for rank, plan in enumerate(self.plans) if rank < kept or plan in leaders]

    def _leaders(self) -> list[Plan]:
        """The best plan for each of the best first stones."""
        best: dict[int, Plan] = {}
        for plan in self.plans:
            best.setdefault(plan.stones[0], plan)
        return list(best.values())[: self.wanted]

    def _score(self, plan: Plan, depth: int) -> None:
        self.tree.score = plan.latest or 0
        with after(self.position, plan.stones):
            score = self.tree.score_position(depth)
            plan.play = tuple(self.expected_play(score, depth))
        plan.score, plan.latest = steady(score, plan.latest), score

    def _decision(self, depth: int) -> Decision:
        lines = [(self.choice, colour) for colour in self.colours]
        lines += [(plan, CHOICES[plan.score >= 0]) for plan in self._leaders()]
        plans = {self._finding(plan, colour, depth): plan for plan, colour in lines}
        ranked = sorted(plans, key=lambda found: -found.payoff)[: self.turn.lines]
        best = ranked[0]
        text = f"Searched to depth {depth}: {outlook(payoff(-plans[best].score, SCALE))}."
        summary, idea = self._words(plans[best], best.payoff)
        note = Note(label="swap2", text=text, line=best.line, decisive=True)
        return decision_from(ranked, summary=summary, notes=[note], idea=idea)

    def _finding(self, plan: Plan, colour: str, depth: int) -> Finding:
        """The line in which `colour` is taken after a plan's stones."""
        taken = plan.score if colour == CHOICES[1] else -plan.score
        line = (*map(name_of, plan.stones), colour, *map(name_of, plan.play))
        score = -taken if plan.stones else taken
        if score <= -PROVED and len(plan.stones) > 1:  # other stones might have followed this one
            score = -LARGEST_EVALUATION
        written = finding(plan.score, line, 1, self.stones + len(plan.stones)).evaluation
        return Finding(line=line, score=score, payoff=payoff(score, SCALE), evaluation=written, depth=depth)

    def _words(self, plan: Plan, score: float) -> tuple[str, str]:
        """The summary of the best move, and the idea behind it."""
        even = abs(score - 0.5) < EVEN_WITHIN
        if plan.stones:
            summary = "keeps the two colours even" if even else "leaves the colours as even as it can"
            return summary, "Your opponent will take the better colour, so make the two as even as you can."
        if even:
            return "is as good a colour as the other", "There is little to choose between the colours."
        summary = "is the better colour" if score > 0.5 else "is the worse colour"
        return summary, "One colour stands better. Compare their stones, and remember who moves next."
