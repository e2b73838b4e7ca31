"""Scores several moves for the coach and the analysis board, with no noise and no penalty for delays."""

from functools import reduce
from statistics import fmean

from minigames import Decision, Finding, MultiPV, OutOfBudget, Turn, decision_from

from ...board import EMPTY, Board
from ...rules.rules import PLACE, DualClash, split
from ..bridge import decode, encode
from ..kernel.evaluation import CELL
from ..kernel.search import INFINITE, MAX_DEPTH
from ..searches import FULL_WIDTH_DEPTH, final_lead, is_final, new_search
from ..words import search_note, summary
from .chances import last_placement_edge, winning_chances
from .ideas import idea
from .proofs import Proofs

PLACEMENTS = 8
OTHERS = 3
KEPT_PLACEMENTS = 16
KEPT_DELAYS = 6
"""After the full-width depths, only so many moves of each sort are searched on."""
ENDING_CELLS = 8
"""With so few empty cells every move is kept, since only depth shows which blow wins the last placement."""
PROOF_NODES = 30_000
"""The least work that an attempt at proofs is given."""
PROOF_WEIGHT = 4 * INFINITE
"""Added to the value of a proved win, and taken from that of a proved loss, so that proofs rank first."""


class Analysis(MultiPV):
    def __init__(self, rules: DualClash, turn: Turn[Board]) -> None:
        self.rules, self.state, self.seats = rules, turn.state, len(rules.seats)
        super().__init__(turn, deepest=min(MAX_DEPTH, self.state.turns_left))
        weighed = set(self.moves)
        self.moves = [move for move in rules.moves(self.state) if move in weighed]
        self.codes = {move: encode(move, self.state.size) for move in self.moves}
        self.tree = new_search(rules, turn, placements=PLACEMENTS, others=OTHERS)
        evaluation = self.tree.evaluation
        evaluation.make_impartial(round(last_placement_edge(rules.options) * CELL))
        self.proofs = Proofs(evaluation, turn.expired)
        self._standing = evaluation.estimate(self.state.to_move)
        self._values: dict[tuple[str, int], int] = {}  # by move and depth
        self._lines: dict[tuple[str, int], list[int]] = {}
        self._averages: dict[str, float] = {}  # at this depth, for the moves that have an exact value

    def rank(self, depth: int) -> list[Finding]:
        """The moves are searched against each other's latest values, and then ordered by their averages."""
        if depth == 1 or not self.turn.budget.nodes:
            self._prove(max(PROOF_NODES, self.turn.budget.nodes or self.tree.nodes // 2))
        if depth > FULL_WIDTH_DEPTH:
            self.tree.node_limit = self.deepening.node_limit
        order, self._averages = self.moves, {}
        super().rank(depth)
        self.moves = sorted(
            order, key=lambda move: (self._proved(move), self._averages.get(move, -INFINITE)), reverse=True
        )
        if depth >= FULL_WIDTH_DEPTH and self.state.cells.count(EMPTY) > ENDING_CELLS:
            self._narrow()
        findings = [self._finding(move, depth) for move in self.moves[: self.turn.lines]]
        self.finished = self.tree.stopped
        return sorted(findings, key=lambda found: (found.payoff, found.score), reverse=True)

    def search(self, move: str, depth: int, floor: float) -> Finding | None:
        weight = PROOF_WEIGHT * self._proved(move)
        floor = max(floor - weight, -INFINITE) if depth > FULL_WIDTH_DEPTH else -INFINITE
        if exact := floor < INFINITE and self._search(move, depth, int(floor)):
            self._averages[move] = self._averaged_value(move, depth)
        if self.tree.stopped and depth > 1:
            raise OutOfBudget
        return Finding(line=(move,), score=weight + self._values[move, depth]) if exact else None

    def is_final(self, finding: Finding) -> bool:
        """After a proof, deepening goes on until it shows the margin too."""
        return finding.proved and is_final(self._values[finding.move, self.depth])

    def report(self, findings: list[Finding]) -> Decision:
        best = findings[0]
        return decision_from(
            findings,
            summary=summary(self.rules, self.state, best.move),
            notes=[search_note(best, self.tree.nodes)],
            idea=idea(self.rules, self.state, best),
        )

    def _prove(self, nodes: int) -> None:
        self.proofs.attempt(list(self.codes.values()), nodes)
        if self.proofs.winners:
            self.moves = sorted(dict.fromkeys([*self.moves, *self.codes]), key=self._proved, reverse=True)

    def _proved(self, move: str) -> int:
        """1 for a proved win, -1 for a proved loss, and otherwise 0."""
        winner = self.proofs.winners.get(self.codes[move])
        return 0 if winner is None else 1 if winner == self.state.to_move else -1

    def _search(self, move: str, depth: int, floor: int) -> bool:
        """Find and note a move's value, if that is above `floor`."""
        code = self.codes[move]
        value = self.tree.value(code, depth, floor)
        if value > floor:
            self._values[move, depth], self._lines[move, depth] = value, self.tree.line(code, depth)
        return value > floor

    def _averaged_value(self, move: str, depth: int) -> float:
        """Whoever moved last looks better than it is, so this is the mean over a round of depths."""
        if is_final(latest := self._values[move, depth]) or depth == self.state.turns_left:
            return latest
        values = []
        for earlier in range(max(1, depth - self.seats + 1), depth + 1):
            if (move, earlier) not in self._values:
                self._search(move, earlier, -INFINITE)
            values.append(self._values[move, earlier])
        return fmean(value for value in values if not is_final(value))

    def _narrow(self) -> None:
        placements = [move for move in self.moves if split(move)[0] == PLACE]
        delays = [move for move in self.moves if split(move)[0] != PLACE]
        kept = {*self.moves[: self.turn.lines], *placements[:KEPT_PLACEMENTS], *delays[:KEPT_DELAYS]}
        self.moves = [move for move in self.moves if move in kept]

    def _finding(self, move: str, depth: int) -> Finding:
        """Its score is the mover's expected final lead over its rivals."""
        state, proved, codes = self.state, self._proved(move), self._lines[move, depth]
        line = tuple(decode(code, state.size) for code in (self.proofs.line(codes) if proved else codes))
        end = reduce(self.rules.play, line, state)
        value = self._averaged_value(move, depth)
        margin = final_lead(value) if is_final(value) else (value - self._tempo(depth)) / CELL
        if proved:
            margin, payoff = margin if margin * proved > 0 else end.lead(state.to_move), float(proved > 0)
        elif end.is_over and not self._values[move, depth]:  # nobody wins
            margin, payoff = end.lead(state.to_move), 1 / self.seats
        else:
            foreseen = float(value > 0) if is_final(value) else None
            payoff = winning_chances(self.rules.options, state, margin, foreseen)
        red = round(-margin if state.to_move else margin, 1)
        evaluation = "" if self.seats > 2 else f"{red:+.1f}" if red else "0.0"
        return Finding(line=line, score=margin, payoff=payoff, evaluation=evaluation, proved=bool(proved))

    def _tempo(self, depth: int) -> float:
        """How much a search of less than a round overrates the mover, whose rivals have not all replied."""
        if depth >= min(self.seats, self.state.turns_left):
            return 0
        firsts = [value for move in self.codes if not is_final(value := self._values[move, 1])]
        return (max(firsts) - self._standing) * (self.seats - depth) / (2 * (self.seats - 1))
