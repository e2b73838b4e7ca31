"""The best few stones in a position, by iterative deepening with several principal variations."""

from collections.abc import Iterator
from typing import cast

from minigames import Alternative, Decision, Note, Turn

from ...rules import Board, Gomoku
from .. import words
from ..bridge import cell_of, cells_near, legal_cells, name_of
from ..kernel.board import INFINITY, PROVED
from ..kernel.geometry import NOWHERE, cell_at, distance_between
from ..kernel.shapes import FIVE
from ..steps import SELECTIVE_RADIUS
from .base import Coach
from .ideas import idea
from .lines import Line, evaluation, moves_to_win, payoff


class StoneCoach(Coach):
    def __init__(self, turn: Turn[Board]) -> None:
        super().__init__(turn)
        position = self.position
        self.side, self.stones = position.side, position.stones
        self.allowed = [cell_of(move, position.size) for move in turn.among] or legal_cells(position)
        near = set(cells_near(position, SELECTIVE_RADIUS))
        middle = cell_at(position.size // 2, position.size // 2)
        self.allowed.sort(key=lambda cell: (-self._urgency(cell), distance_between(cell, middle), cell))
        self.order = [cell for cell in self.allowed if cell in near or turn.among]
        """The moves that are always searched, with the best so far first."""
        self.distant = [cell for cell in self.allowed if cell not in near and not turn.among]
        """Those that are searched only to fill the lines, or where all the others lose."""
        self.proved: dict[int, Line] = {}
        self.stopped = False
        self.tried_fours: set[int] = set()
        self.scores: dict[tuple[int, int], int] = {}
        """The exact scores so far, by move and depth."""
        self.threat: list[int] = []
        """The waiting side's win by fours, were it to move."""

    def decisions(self) -> Iterator[Decision]:
        self._look_for_fours()
        best: list[Line] = []
        for depth, deeper, proofs in self.analysis.deepening.results(self._deepen, self.deepest):
            complete = len(deeper) == len(best) and not any(line.score <= -PROVED for line in deeper)
            if not self.stopped or complete:
                best = deeper
                yield self._decision(best, depth)
            elif proofs and not self.turn.cancelled():
                yield self._decision(*self._rank_again(depth - 1))
            if all(line.is_proved for line in best):
                return

    def _deepen(self, depth: int) -> tuple[int, list[Line], int] | None:
        """The depth, the best lines that there was time for, and how many more moves were proved."""
        if self.stopped:
            return None
        best: list[Line] = []
        proofs = len(self.proved)
        if depth == 1:
            self._rank(depth, best)  # outside the limits, so that there is always an answer
        else:
            self.stopped = True
            with self.analysis.limit(1, self.nodes_left()):
                self._rank(depth, best)
                self.stopped = False
        return depth, best, len(self.proved) - proofs

    def _rank_again(self, depth: int) -> tuple[list[Line], int]:
        """A depth that was cut short may have refuted the best moves, so the one before it is searched again."""
        best: list[Line] = []
        with self.analysis.limit(1, self.nodes // 2):
            self._rank(depth, best)
            return best, depth
        best = []
        self._rank(1, best)
        return best, 1

    def _look_for_fours(self) -> None:
        position = self.position
        for cell in self.allowed:
            if position.threat(self.side, cell) == FIVE:
                self.proved[cell] = Line(position.win_in(1), (cell,))
        if (line := self.win_by_fours()) and line[0] in self.allowed:
            self.proved[line[0]] = Line(position.win_in(len(line)), tuple(line))
        with self.analysis.after([NOWHERE]):
            self.threat = self.win_by_fours()
        self.order.sort(key=lambda cell: cell not in self.proved)

    def _rank(self, depth: int, best: list[Line]) -> None:
        """Fill `best` with the best lines at a depth. If the search is stopped, it holds those so far."""
        wanted = self.turn.lines
        for rank, cell in enumerate([*self.order, *self.distant]):
            floor = best[-1].score if len(best) == wanted else -INFINITY
            if rank >= len(self.order) and floor > -PROVED:
                break
            line = self.proved.get(cell) or self._search(cell, rank, depth, floor)
            if line and line.score > floor:
                best[:] = sorted([*best, line], key=lambda line: -line.score)[:wanted]
        first = [line.cells[0] for line in best]
        others = [cell for cell in self.order if cell not in first]
        self.order = first + sorted(others, key=self._is_lost)
        self.distant = [cell for cell in self.distant if cell not in first]

    def _search(self, cell: int, rank: int, depth: int, floor: int) -> Line | None:
        """A move's line, unless it scores no more than `floor`."""
        search = self.search
        search.score = self.scores.get((cell, depth - 1), 0)
        score = search.score_root(cell, rank if floor > -INFINITY else 0, depth, floor)
        if score <= floor:
            return None
        if abs(score) < PROVED and (line := self._by_fours(cell)):
            self.proved[cell] = line
            return line
        self.scores[cell, depth] = score
        with self.analysis.after([cell]):
            line = Line(score, (cell, *self.expected_play(-score, depth - 1)))
        if line.is_proved:
            self.proved[cell] = line
        return line

    def _by_fours(self, cell: int) -> Line | None:
        """A win by fours that a move begins or allows. The selective search tries only the likelier fours."""
        if cell in self.tried_fours:
            return None
        self.tried_fours.add(cell)
        position, moves = self.position, [cell]
        with self.analysis.after(moves):
            while (block := position.find(1 - position.side, FIVE)) and position.can_play(block):
                if position.can_make(position.side, FIVE):
                    break
                moves.append(block)
                position.play(block)
            if not (win := self.win_by_fours()):
                return None
            score = position.win_in(len(win))
            return Line(score if position.side == self.side else -score, (*moves, *win))

    def _is_lost(self, cell: int) -> bool:
        return cell in self.proved and self.proved[cell].score < 0

    def _urgency(self, cell: int) -> int:
        blocks_five = self.position.threat(1 - self.side, cell) == FIVE
        return INFINITY if blocks_five else self.search.priority(cell)

    def _decision(self, lines: list[Line], depth: int) -> Decision:
        best, *others = map(self._alternative, lines)
        return Decision(
            move=best.move,
            score=best.score,
            line=best.line,
            evaluation=best.evaluation,
            alternatives=tuple(others),
            depth=depth,
            summary=self._summary(lines[0]),
            notes=self._notes(lines[0], depth),
            idea=idea(self.position, lines[0].cells, best.score == 1, self.threat),
        )

    def _alternative(self, line: Line) -> Alternative:
        moves = tuple(map(name_of, line.cells))
        return Alternative(
            move=moves[0],
            score=payoff(line.score),
            line=moves,
            evaluation=evaluation(line.score, self.side, self.stones),
        )

    def _summary(self, line: Line) -> str:
        position, cell = self.position, line.cells[0]
        if line.score >= PROVED and position.threat(self.side, cell) != FIVE:
            if words.is_win_by_fours(position, line.cells):
                return f"wins {words.by_fours(position, line.cells)}"
            moves = moves_to_win(line.score, self.stones)
            return f"forces a win within {moves} moves{words.by_foul(position, line.cells)}"
        if len(self.threat) == 1 and not position.can_play(self.threat[0]) and line.score < 0:
            return f"cannot stop five, since {name_of(self.threat[0])} is forbidden"
        return words.purpose(position, cell)

    def _notes(self, line: Line, depth: int) -> tuple[Note, ...]:
        rival = cast(Gomoku, self.turn.rules).colours[1 - self.side]
        text = f"Searched to depth {depth}: {words.outlook(payoff(line.score), rival)}."
        moves = tuple(map(name_of, line.cells))
        search = Note(label="minimax", text=text, score=line.score, line=moves, decisive=True)
        if len(self.threat) < 2:
            return (search,)
        how = words.by_fours(self.position, self.threat, after_pass=True)
        text = f"{rival} threatens to win {how}, from {name_of(self.threat[0])}."
        shown = tuple(map(name_of, self.analysis.ignoring(self.threat)))
        return Note(label="block_vct", text=text, line=shown), search
