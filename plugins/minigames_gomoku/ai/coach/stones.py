"""The best few stones in a position, by iterative deepening with several principal variations."""

from collections.abc import Iterator
from typing import cast

from minigames import Decision, Finding, MultiPV, Note, OutOfBudget, Turn, decision_from

from ...rules.rules import Board, Gomoku
from .. import words
from ..bridge import after, cell_of, cells_near, centre_of, legal_cells, name_of
from ..kernel.board import INFINITY, PROVED
from ..kernel.geometry import NOWHERE, distance_between
from ..kernel.shapes import FIVE
from ..play.steps import SELECTIVE_RADIUS
from .base import Coach
from .ideas import idea
from .lines import finding


class StoneCoach(Coach, MultiPV):
    def __init__(self, turn: Turn[Board]) -> None:
        Coach.__init__(self, turn)
        searcher, position = self.searcher, self.position
        self.cells = {name_of(cell): cell for cell in legal_cells(position)}
        MultiPV.__init__(self, turn, deepest=self.deepest, moves=self.cells, deepening=searcher.deepening)
        self.moves.sort(key=self._order)
        self.tried_fours: set[int] = set()
        self.scores: dict[tuple[int, int], int] = {}
        """The exact scores so far, by move and depth."""
        for move in self.moves:
            if position.threat(self.side, self.cells[move]) == FIVE:
                self.final[move] = self._finding(position.win_in(1), [self.cells[move]])
        if (line := self.win_by_fours()) and name_of(line[0]) in self.moves:
            self.final[name_of(line[0])] = self._finding(position.win_in(len(line)), line)
        with after(position, [NOWHERE]):
            self.threat = self.win_by_fours()
            """The waiting side's win by fours, were it to move."""
        near = set(turn.among or map(name_of, cells_near(position, SELECTIVE_RADIUS)))
        self.distant = [move for move in self.moves if move not in near]
        self.moves = sorted(
            (move for move in self.moves if move in near), key=lambda move: move not in self.final
        )
        self._tried = 0

    def candidates(self) -> Iterator[str]:
        """The distant moves are searched only to fill the lines, or where the others lose."""
        for tried, move in enumerate(self.moves + self.distant):
            if tried >= len(self.moves) and len(self.best) == self.turn.lines and self.best[-1].payoff > 0:
                return
            self._tried = tried
            yield move

    def rank(self, depth: int) -> list[Finding]:
        if depth == 1:
            return self._rank(1)  # outside the limits, so that there is always an answer
        lines, proofs = len(self.best), len(self.final)
        with self.searcher.limit(1, self.nodes_left()):
            return self._rank(depth)
        self.finished = True
        # A depth that was cut short still counts if it has searched the best moves so far, and none of them loses.
        if len(self.best) == lines and self.best[-1].payoff > 0:
            return self.best
        if len(self.final) == proofs or self.turn.cancelled():
            raise OutOfBudget
        # It may have refuted them, so the depth before it is searched again.
        with self.searcher.limit(1, self.nodes // 2):
            return self._rank(depth - 1)
        return self._rank(1)

    def _rank(self, depth: int) -> list[Finding]:
        self.depth = depth
        best = super().rank(depth)
        first = {found.move for found in best}
        lost = {move for move, found in self.final.items() if found.score < 0}
        self.moves.sort(key=lambda move: move in lost and move not in first)
        self.distant = [move for move in self.distant if move not in first]
        return best

    def search(self, move: str, depth: int, floor: float) -> Finding | None:
        cell, rank = self.cells[move], self._tried if floor > -INFINITY else 0
        self.tree.score = self.scores.get((cell, depth - 1), 0)
        score: int = self.tree.score_root(cell, rank, depth, int(max(floor, -INFINITY)))
        if score <= floor:
            return None
        if abs(score) < PROVED and (found := self._by_fours(cell)):
            return found
        self.scores[cell, depth] = score
        with after(self.position, [cell]):
            return self._finding(score, [cell, *self.expected_play(-score, depth - 1)])

    def _by_fours(self, cell: int) -> Finding | None:
        """A win by fours that a move begins or allows. The selective search tries only the likelier fours."""
        if cell in self.tried_fours:
            return None
        self.tried_fours.add(cell)
        position, moves = self.position, [cell]
        with after(self.position, moves):
            while (block := position.find(1 - position.side, FIVE)) and position.can_play(block):
                if position.can_make(position.side, FIVE):
                    break
                moves.append(block)
                position.play(block)
            if not (win := self.win_by_fours()):
                return None
            score = position.win_in(len(win))
            return self._finding(score if position.side == self.side else -score, [*moves, *win])

    def _finding(self, score: int, cells: list[int]) -> Finding:
        return finding(score, map(name_of, cells), self.side, self.stones)

    def _order(self, move: str) -> tuple[int, int, int]:
        """The most urgent moves come first, and of those the most central."""
        cell = self.cells[move]
        blocks_five = self.position.threat(1 - self.side, cell) == FIVE
        urgency = INFINITY if blocks_five else self.tree.priority(cell)
        return -urgency, distance_between(cell, centre_of(self.position)), cell

    def report(self, findings: list[Finding]) -> Decision:
        best = findings[0]
        cells = [cell_of(move, self.position.size) for move in best.line]
        return decision_from(
            findings,
            summary=self._summary(best, cells),
            notes=self._notes(best),
            idea=idea(self.position, cells, best.payoff == 1, self.threat),
        )

    def _summary(self, best: Finding, cells: list[int]) -> str:
        position = self.position
        if best.payoff == 1 and position.threat(self.side, cells[0]) != FIVE:
            if words.is_win_by_fours(position, cells):
                return f"wins {words.by_fours(position, cells)}"
            return f"forces a win within {best.mate} moves{words.by_foul(position, cells)}"
        if len(self.threat) == 1 and not position.can_play(self.threat[0]) and best.score < 0:
            return f"cannot stop five, since {name_of(self.threat[0])} is forbidden"
        return words.purpose(position, cells[0])

    def _notes(self, best: Finding) -> tuple[Note, ...]:
        rival = cast(Gomoku, self.turn.rules).colours[1 - self.side]
        text = f"Searched to depth {best.depth}: {words.outlook(best.payoff, rival)}."
        search = Note(label="minimax", text=text, score=best.score, line=best.line, decisive=True)
        if len(self.threat) < 2:
            return (search,)
        how = words.by_fours(self.position, self.threat, after_pass=True)
        text = f"{rival} threatens to win {how}, from {name_of(self.threat[0])}."
        shown = tuple(map(name_of, self.searcher.ignoring(self.threat)))
        return Note(label="block_vct", text=text, line=shown), search
