"""The seven steps of choosing a move. Each decides, narrows the choice, or passes."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import cast

from minigames import Chance, Decision, Turn

from ..rules import Board, Gomoku
from . import words
from .bridge import cells_near, clock_for, empty_cells, name_of, position_of
from .defence import Defence, double_threats
from .kernel.board import PROVED, WIN
from .kernel.clock import UNLIMITED, Stopped
from .kernel.fours import Fours
from .kernel.minimax import Minimax
from .kernel.scores import SCORES
from .kernel.search import Search
from .kernel.shapes import DOUBLE_FOUR, DOUBLE_THREE, FIVE, FOUR, FOUR_THREE, OPEN_THREE, THREE
from .kernel.threats import stops_double_fours
from .kernel.tree import Tree
from .report import Report
from .styles import GRANDMASTER, STYLES

# The share of the time by which each search must end. The last leaves a little to write out a proof.
ATTACK_SHARE, DEFENCE_SHARE, SEARCH_SHARE = 0.25, 0.6, 0.96
# Enough for the searches by fours in all but contrived positions, where there can be no end to them.
FOURS_NODES = 400_000
# A forced move is searched only to say how the game stands.
FORCED_NODES = 20_000

DEEPEST = 40
SELECTIVE_RADIUS = 3
# The score at which a side expects to win 73% of games, by the plain and the fitted evaluation.
PLAIN_SCALE, FITTED_SCALE = 1500, 200


class Choice:
    """One move's deliberation."""

    def __init__(self, turn: Turn[Board], radius: int) -> None:
        self.turn = turn
        self.style = STYLES.get(turn.opponent, GRANDMASTER)
        self.radius = radius
        self.chance = Chance(turn.seed)
        rules = cast(Gomoku, turn.rules)
        self.position = position_of(turn.state, rules.exact)
        self.side, self.other = turn.state.to_move, 1 - turn.state.to_move
        self.rival = rules.seats[self.other]
        self.clock = clock_for(turn.expired)
        self.fours = Fours(self.position, self.clock)
        self.report = Report(self.clock)
        self.candidates = cells_near(self.position, SELECTIVE_RADIUS if self.style.selective else radius)
        self.narrowed = False
        self.reason = ""
        """The summary, when the move is made to stop something."""

    def decisions(self) -> Iterator[Decision]:
        if decision := self.have_win():
            yield decision
            return
        if not self.block_threat():
            yield self._at_a_glance()
            if decision := self.have_vct():
                yield decision
                return
            if self.chance.fraction() < self.style.lapses:
                yield self._lapse()
                return
            self.block_vct()
            self.block_open_three()
        yield from self.minimax()

    def have_win(self) -> Decision | None:
        if cell := self.position.find(self.side, FIVE):
            self.report.note("have_win", "current", f"{name_of(cell)} makes five.", WIN, [cell], True)
            return self.report.decision(cell, 1, "makes five in a row")
        self.report.note("have_win", "current", "No move makes five.")
        return None

    def block_threat(self) -> bool:
        if cell := self.position.find(self.other, FIVE):
            text = f"{self.rival} would make five at {name_of(cell)}."
            self._narrow([cell], "blocks a four")
            self.report.note("block_threat", "opponent", text, -WIN, [cell], True)
        else:
            self.report.note("block_threat", "opponent", f"{self.rival} has no five to make.")
        return bool(cell)

    def have_vct(self) -> Decision | None:
        if not self.style.fours:
            return None
        line: list[int] = []
        text = "The search for a win by fours was cut short."
        with self._limit(ATTACK_SHARE, FOURS_NODES):
            line = self.fours.shortest_win(self.style.fours)
            text = f"No win by fours within {self.style.fours} moves."
        if line:
            return self._claim(line, f"wins by fours in {len(line) // 2 + 1} moves")
        self.report.note("have_vct", "current", text)
        return None

    def block_vct(self) -> None:
        if not self.style.fours:
            return
        defence = Defence()
        text = f"The search for {self.rival}'s win by fours was cut short."
        with self._limit(DEFENCE_SHARE, FOURS_NODES):
            defence.search(self.fours, self.style.fours)
            text = f"{self.rival} has no win by fours."
        if not defence.threat:
            self.report.note("block_vct", "opponent", text)
            return
        length = len(defence.threat) // 2 + 1
        text = f"{self.rival} threatens to win by fours in {length} moves, from {name_of(defence.threat[0])}"
        if defence.breaks:
            # Only a deep search can tell whether a four first would make the defence better.
            moves = defence.breaks + (defence.delays if self.style.selective else [])
            self._narrow(moves, f"stops a win by fours in {length} moves" if length > 2 else "")
            text += f"; {words.one_of(defence.breaks)} stops it."
        else:
            self._narrow(defence.delays or defence.detours or self.candidates)
            text += "; no move was found that stops it."
        line = self._threat_line(defence.threat)
        self.report.note("block_vct", "opponent", text, -WIN, line, len(self.candidates) == 1)

    def block_open_three(self) -> None:
        if self.narrowed:
            return
        position, score = self.position, -SCORES[OPEN_THREE][0]
        if position.can_make(self.other, DOUBLE_FOUR):
            blocks = [cell for cell in empty_cells(position) if stops_double_fours(position, cell)]
            initiative = position.can_make(self.side, FOUR_THREE)
            threat = position.find(self.other, DOUBLE_FOUR)
        elif double_threats(position, self.other):
            blocks = [cell for cell in self.candidates if self._stops_double_threats(cell)]
            initiative = position.can_make(self.side, THREE)
            threat = next(
                cell
                for cell in empty_cells(position)
                if position.threat(self.other, cell) in (DOUBLE_THREE, FOUR_THREE)
            )
        else:
            self.report.note(
                "block_open_three", "opponent", f"{self.rival} has no open three or double threat."
            )
            return
        text = f"{self.rival} could make {words.threat_at(position, self.other, threat)} at {name_of(threat)}"
        if blocks and not initiative and not self.style.selective:
            self._narrow(blocks)
            text += f"; {words.one_of(blocks)} stops it."
        else:
            text += "; the search weighs blocking against attack."
        self.report.note("block_open_three", "opponent", text, score, decisive=self._decided())

    def minimax(self) -> Iterator[Decision]:
        """The last two steps share one search, in which a four must beat the rest by a margin."""
        tree = self._tree()
        tree.consider({cell: self._bias(cell) for cell in self.candidates})
        nodes = FORCED_NODES if len(self.candidates) == 1 else self.turn.budget.nodes or UNLIMITED
        reached, limit = 0, self.clock.nodes + nodes
        for depth in range(1, (self.turn.budget.depth or DEEPEST) + 1):
            with self._limit(SEARCH_SHARE, limit - self.clock.nodes):
                tree.deepen(depth)
                reached = depth
            if (
                reached < depth
                or abs(tree.score) >= PROVED
                or depth >= self.position.area - self.position.stones
            ):
                break
            yield self.report.decision(tree.roots[0], self._payoff(tree.score), self._summary(tree.roots[0]))

        cell, score = tree.roots[0], tree.score
        if isinstance(tree, Search) and score >= PROVED:
            line = self._proof(tree)
            yield self._claim(line, "forces a win by threes and fours")
            return
        line, decided = tree.expected_line(max(reached, 1)), self._decided()
        four = not decided and self._is_four(cell)
        if four:
            self.report.note(
                "forcing_four",
                "current",
                f"The four at {name_of(cell)} beats every quiet move.",
                score,
                line,
                True,
            )
        elif not decided:
            spare = any(map(self._is_four, self.candidates))
            self.report.note(
                "forcing_four", "current", "No four gains anything." if spare else "There is no four to play."
            )
        text = f"Searched {reached} {'move' if reached == 1 else 'moves'} ahead: {self._outlook(score)}."
        self.report.note("minimax", "current", text, score, line, not decided and not four)
        yield self.report.decision(cell, self._payoff(score), self._summary(cell))

    def _tree(self) -> Tree:
        if not self.style.selective:
            return Minimax(self.position, self.clock, self.radius)
        # Clearing a large table would take much of a short search's time.
        nodes = self.turn.budget.nodes or 1_000_000 * min(max(self.turn.budget.seconds, 0), 10)
        return Search(self.position, self.clock, min(max(int(nodes).bit_length() - 1, 12), 21))

    def _proof(self, search: Search) -> list[int]:
        """A proved win played out to the five, or as far as time allows."""
        position, line = self.position, [search.roots[0]]
        with self._limit(1, UNLIMITED):
            while True:
                position.play(line[-1])
                if position.side == self.other:
                    line.append(search.evident_move() or search.best_defence())
                elif finish := self.fours.shortest_win(self.style.fours):
                    return line + finish
                else:
                    line.append(search.evident_move() or search.winning_move())
        return line

    def _claim(self, line: list[int], summary: str) -> Decision:
        self.report.note("have_vct", "current", f"{name_of(line[0])} {summary}.", WIN, line, True)
        return self.report.decision(line[0], 1, summary)

    def _threat_line(self, threat: list[int]) -> list[int]:
        """The rival's win, after the farthest move that ignores it, so that it can be played from here."""
        position = self.position

        def distance(cell: int) -> int:
            return min(abs(cell - step) for step in threat)

        for cell in sorted(empty_cells(position), key=distance, reverse=True):
            position.play(cell)
            ignores = cell not in threat and self.fours.still_wins(threat)
            position.undo()
            if ignores:
                return [cell, *threat]
        return []

    def _at_a_glance(self) -> Decision:
        """A move to fall back on, should the search be stopped before it has one."""
        position = self.position
        cell = max(
            self.candidates,
            key=lambda cell: max(
                2 * position.threat(self.side, cell) + 1, 2 * position.threat(self.other, cell)
            ),
        )
        return self.report.decision(cell, 0.5, self._summary(cell))

    def _lapse(self) -> Decision:
        """A beginner's move, which builds on its own stones without a look at the other side's."""
        cell = self.chance.choice(self.candidates)
        self.report.note("minimax", "current", "Played without looking ahead.", 0, [cell], True)
        return self.report.decision(cell, 0.5, self._summary(cell))

    def _narrow(self, cells: list[int], reason: str = "") -> None:
        self.candidates, self.narrowed, self.reason = cells, True, reason

    def _decided(self) -> bool:
        return self.narrowed and len(self.candidates) == 1

    def _stops_double_threats(self, cell: int) -> bool:
        self.clock.nodes += 1
        self.position.play(cell)
        remaining = double_threats(self.position, self.other)
        self.position.undo()
        return not remaining

    def _is_four(self, cell: int) -> bool:
        return self.position.threat(self.side, cell) >= FOUR

    def _bias(self, cell: int) -> int:
        return self.chance.below(self.style.whim + 1) - self.style.four_cost * self._is_four(cell)

    def _summary(self, cell: int) -> str:
        return self.reason or words.purpose(self.position, cell)

    def _payoff(self, score: int) -> float:
        if abs(score) >= PROVED:
            return float(score > 0)
        return 0.5 + 0.49 * math.tanh(score / (FITTED_SCALE if self.style.selective else PLAIN_SCALE) / 2)

    def _outlook(self, score: int) -> str:
        payoff = self._payoff(score)
        if payoff in (0, 1):
            return "it sees a win" if payoff else f"{self.rival} can force a win"
        return (
            "it stands better"
            if payoff > 0.65
            else f"{self.rival} stands better"
            if payoff < 0.35
            else "the game is level"
        )

    @contextmanager
    def _limit(self, share: float, nodes: int) -> Iterator[None]:
        """Cut the block short at a share of the time or after some nodes, and restore the position."""
        turn, clock = self.turn, self.clock
        spare = (1 - share) * turn.budget.seconds
        clock.expired = lambda: turn.remaining() <= spare or turn.cancelled()
        clock.limit = clock.nodes + nodes
        try:
            yield
        except Stopped:
            pass
        finally:
            self.position.rewind(0)
            clock.expired, clock.limit = lambda: False, UNLIMITED
