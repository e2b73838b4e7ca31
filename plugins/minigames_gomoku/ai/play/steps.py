"""The seven steps of choosing a move. Each decides, narrows the choice, or passes."""

from collections.abc import Iterator
from typing import cast

from minigames import Chance, Decision, Turn

from ...rules.rules import Board, Gomoku
from .. import words
from ..bridge import after, cells_near, legal_cells, name_of
from ..defence import Defence, double_threat_at, stops_double_threats
from ..kernel.board import PROVED, WIN
from ..kernel.clock import NO_LIMIT
from ..kernel.geometry import STEPS
from ..kernel.minimax import Minimax
from ..kernel.scores import SCORES
from ..kernel.search import Search
from ..kernel.shapes import DOUBLE_FOUR, FIVE, FOUR, FOUR_THREE, OPEN_THREE, THREE
from ..kernel.table import Table
from ..kernel.threats import stops_double_fours
from ..kernel.tree import Tree
from ..searches import Searcher
from ..settings import settings_for
from .report import Report

# The share of the time by which each search must end. The last leaves a little to write out a proof.
ATTACK_SHARE, DEFENCE_SHARE, SEARCH_SHARE = 0.3, 0.6, 0.96
# Where many fours are to be had in any order, a search by fours might otherwise take the whole turn.
FOURS_NODES = 400_000
# A forced move is searched only to say how the game stands.
FORCED_NODES = 20_000

DEEPEST = 40
MINIMAX_BITS_A_PLY, MOST_MINIMAX_BITS = 3, 17
SELECTIVE_RADIUS = 3
NOTICED_IN_A_LAPSE = 3
# The share of the lapses that happen with an open three on the board: its own, or the opponent's.
OWN_THREE, SOLID_THREE = 0.15, 0.3
# What is added if the opponent's three lies on a diagonal, and if it has a gap.
DIAGONAL, BROKEN = 0.35, 0.35


class Choice:
    """The state of choosing one move."""

    def __init__(self, turn: Turn[Board], radius: int) -> None:
        turn, self.settings = settings_for(turn)
        self.budget = turn.budget
        self.radius = SELECTIVE_RADIUS if self.settings.selective else radius
        self.chance = Chance(turn.seed)
        self.searcher = Searcher(turn)
        self.position = self.searcher.position
        self.side, self.other = turn.state.to_move, 1 - turn.state.to_move
        self.rival = cast(Gomoku, turn.rules).colours[self.other]
        self.report = Report(self.searcher.clock)
        self.candidates = cells_near(self.position, self.radius)
        self.narrowed = False
        self.reasons: dict[int, str] = {}
        """The summaries of moves whose point cannot be seen on the board."""

    def decisions(self) -> Iterator[Decision]:
        if decision := self.have_win():
            yield decision
            return
        self.block_threat()
        yield self._decision(max(self.candidates, key=self._urgency), 0)
        if decision := self.have_vct() or self._lapse():
            yield decision
            return
        for step in (self.block_vct, self.block_open_three):
            if not self.narrowed:
                step()
        yield from self.minimax()

    def have_win(self) -> Decision | None:
        if cell := self.position.find(self.side, FIVE):
            self.report.note("have_win", f"{name_of(cell)} makes five.", WIN, [cell], decisive=True)
            return self.report.decision(name_of(cell), 1, "makes five in a row")
        self.report.note("have_win", "No move makes five.")
        return None

    def block_threat(self) -> None:
        cell = self.position.find(self.other, FIVE)
        if not cell:
            self.report.note("block_threat", f"{self.rival} has no five to make.")
            return
        text = f"{self.rival} would make five at {name_of(cell)}"
        if not self.position.can_play(cell):
            text += ", which is forbidden to Black"
            forbidden, cell = cell, self.position.move_beside(cell)
            self.reasons = {cell: f"cannot stop five, since {name_of(forbidden)} is forbidden"}
        self._narrow([cell])
        self.report.note("block_threat", f"{text}.", -WIN, [cell], decisive=True)

    def have_vct(self) -> Decision | None:
        """After a forced block too, since that may itself be the first four of a win."""
        if not self.settings.fours:
            return None
        line: list[int] = []
        text = "The search for a win by fours was cut short."
        with self.searcher.limit(ATTACK_SHARE, FOURS_NODES):
            line = self.searcher.fours.shortest_win(self.settings.fours)
            text = f"No win by fours within {self.settings.fours} moves."
        if line:
            return self._claim(line, f"wins {words.by_fours(self.position, line)}")
        self.report.note("have_vct", text)
        return None

    def block_vct(self) -> None:
        if not self.settings.fours:
            return
        defence = Defence()
        text = f"The search for {self.rival}'s win by fours was cut short."
        with self.searcher.limit(DEFENCE_SHARE, FOURS_NODES):
            defence.search(self.searcher.fours, self.settings.fours)
            text = f"{self.rival} has no win by fours."
        if not (threat := defence.threat):
            self.report.note("block_vct", text)
            return
        how = words.by_fours(self.position, threat, after_pass=True)
        if defence.breaks:
            # Only a deep search can tell whether a four first would make the defence better.
            self._narrow(defence.breaks + (defence.delays if self.settings.selective else []))
            if not self.position.can_make(self.other, DOUBLE_FOUR):
                self.reasons = dict.fromkeys(defence.breaks, f"stops a win {how}")
        else:
            self._narrow(defence.delays or defence.detours or self.candidates)
        text = f"{self.rival} threatens to win {how}, from {name_of(threat[0])}"
        text += f"; {words.one_of(defence.breaks)} stops it."
        self.report.note("block_vct", text, -WIN, self.searcher.ignoring(threat), decisive=self._decided())

    def block_open_three(self) -> None:
        position = self.position
        if threat := position.find(self.other, DOUBLE_FOUR):
            blocks = [cell for cell in legal_cells(position) if stops_double_fours(position, cell)]
            initiative = position.can_make(self.side, FOUR_THREE)
        elif threat := double_threat_at(position, self.other):
            blocks = [cell for cell in self.candidates if stops_double_threats(position, cell)]
            initiative = position.can_make(self.side, THREE)
        else:
            self.report.note("block_open_three", f"{self.rival} has no open three or double threat.")
            return
        self.searcher.clock.nodes += len(self.candidates)
        text = f"{self.rival} could make {words.threat_at(position, self.other, threat)} at {name_of(threat)}"
        if blocks and not initiative and not self.settings.selective:
            self._narrow(blocks)
            text += f"; {words.one_of(blocks)} stops it."
        else:
            text += "; the search weighs blocking against attack."
        self.report.note("block_open_three", text, -SCORES[OPEN_THREE][0], decisive=self._decided())

    def forcing_four(self, cell: int, score: int, line: list[int]) -> bool:
        """Whether the search chose a four, which had to beat every other move by `Settings.four_cost`."""
        if self._is_four(cell):
            text = f"The four at {name_of(cell)} does better than any quiet move."
            self.report.aside("forcing_four", text, score, line, decisive=True)
            return True
        spare = any(map(self._is_four, self.candidates))
        self.report.aside("forcing_four", "No four gains anything." if spare else "No four is worth a look.")
        return False

    def minimax(self) -> Iterator[Decision]:
        nodes = min(
            self.searcher.deepening.node_limit, FORCED_NODES if len(self.candidates) == 1 else NO_LIMIT
        )
        tree = self._tree()
        deepest = min(DEEPEST, self.position.area - self.position.stones)
        last_node, reached = self.searcher.clock.nodes + nodes, 0

        def finished(depth: int) -> int | None:
            with self.searcher.limit(SEARCH_SHARE, last_node - self.searcher.clock.nodes):
                tree.deepen(depth)
                return depth
            return None

        for depth in self.searcher.deepening.results(finished, deepest):
            reached = depth
            if abs(tree.score) >= PROVED:
                break
            yield self._decision(tree.roots[0], tree.score)

        cell, score = tree.roots[0], tree.score
        if isinstance(tree, Search) and score >= PROVED:
            moves = (self.position.win_in(0) - score + 1) // 2
            with after(self.position, [cell]):
                line = [cell, *self.searcher.proof(tree, self.side, self.settings.fours)]
            yield self._claim(line, f"forces a win within {moves} moves{words.by_foul(self.position, line)}")
            return
        line = tree.expected_line(max(reached, 1))
        decided = self._decided() or self.forcing_four(cell, score, line)
        text = f"Searched to depth {reached}: {words.outlook(self.settings.payoff(score), self.rival)}."
        self.report.note("minimax", text, score, line, decisive=not decided)
        yield self._decision(cell, score)

    def _tree(self) -> Tree:
        settings, searcher = self.settings, self.searcher
        tree: Tree
        if settings.selective:
            tree = searcher.selective_search()
        else:
            bits = min(MINIMAX_BITS_A_PLY * (self.budget.depth or DEEPEST) + 2, MOST_MINIMAX_BITS)
            tree = Minimax(self.position, searcher.clock, Table(bits), self.radius)
        biases = {cell: self.chance.below(settings.noise + 1) for cell in self.candidates}
        if settings.four_cost:
            biases = {cell: bias - settings.four_cost * self._is_four(cell) for cell, bias in biases.items()}
        tree.consider(biases)
        return tree

    def _lapse(self) -> Decision | None:
        """Occasionally play a beginner's move: of a few nearby points, the best for its own lines."""
        if self.narrowed or self.chance.fraction() >= self.settings.lapse_rate * self._obscurity():
            return None
        noticed = self.chance.shuffled(cells_near(self.position, 1))[:NOTICED_IN_A_LAPSE]
        cell = max(noticed, key=lambda cell: self.position.threat(self.side, cell))
        self.report.note("minimax", "Played without looking ahead.", 0, [cell], decisive=True)
        return self._decision(cell, 0)

    def _obscurity(self) -> float:
        """How easily the position's point is missed. People see a solid three along a row sooner than any other."""
        position = self.position
        if position.can_make(self.side, DOUBLE_FOUR):
            return OWN_THREE
        if not (cell := position.find(self.other, DOUBLE_FOUR)):
            return 1
        shapes = [position.shape(self.other, cell, direction) for direction in range(len(STEPS))]
        direction = shapes.index(max(shapes))
        is_broken = not any(position.is_empty(cell + way * STEPS[direction]) for way in (-1, 1))
        return SOLID_THREE + DIAGONAL * (direction > 1) + BROKEN * is_broken

    def _claim(self, line: list[int], summary: str) -> Decision:
        self.report.note("have_vct", f"{name_of(line[0])} {summary}.", WIN, line, decisive=True)
        return self.report.decision(name_of(line[0]), 1, summary)

    def _decision(self, cell: int, score: int) -> Decision:
        summary = self.reasons.get(cell) or words.purpose(self.position, cell)
        return self.report.decision(name_of(cell), self.settings.payoff(score), summary)

    def _narrow(self, cells: list[int]) -> None:
        self.candidates, self.narrowed = cells, True

    def _decided(self) -> bool:
        return self.narrowed and len(self.candidates) == 1

    def _is_four(self, cell: int) -> bool:
        return self.position.threat(self.side, cell) >= FOUR

    def _urgency(self, cell: int) -> tuple[int, int]:
        """Ranks moves without a search: by the greater threat that they make or block, then by their own."""
        own = self.position.threat(self.side, cell)
        return max(own, self.position.threat(self.other, cell)), own
