"""Scores several moves for the coach and the analysis board, with no noise and no penalty for delays."""

from collections.abc import Iterator
from functools import reduce
from statistics import fmean

from attrs import frozen

from minigames import Deepening, Turn

from ..board import EMPTY, Board
from ..rules import DualClash
from .chances import last_placement_edge, winning_chances
from .choice import CROWD_REPLIES, FULL_WIDTH_DEPTH, NO_LIMIT, final_lead, is_final, table_for
from .kernel.board import ACTION_SHIFT, PLACE
from .kernel.candidates import ROOM
from .kernel.evaluation import CELL, Evaluation
from .kernel.search import INFINITE, MAX_DEPTH, Search
from .odds import odds
from .proofs import Proofs
from .tables import decode, encode, kernel_board

PLACEMENTS = 8
OTHERS = 3
KEPT_PLACEMENTS = 16
KEPT_DELAYS = 6
"""After the full-width depths, only so many moves of each sort are searched on."""
ENDING_CELLS = 8
"""With so few empty cells every move is kept, since only depth shows which blow wins the last placement."""
PROOF_NODES = 30_000
"""The least work that an attempt at proofs is given."""


@frozen(kw_only=True)
class Verdict:
    """What one move is worth to the mover."""

    line: tuple[str, ...]
    margin: float
    """Its expected final lead over its rivals."""
    payoff: float
    """Exactly 0 or 1 only if that is proved."""


@frozen(kw_only=True)
class Ranking:
    verdicts: tuple[Verdict, ...]
    """Best first."""
    depth: int
    nodes: int


def rankings(rules: DualClash, turn: Turn[Board]) -> Iterator[Ranking]:
    """The best `turn.lines` moves at each depth that is finished. The first always is."""
    analysis, budget = _Analysis(rules, turn), turn.budget
    search = analysis.search
    deepening = Deepening(budget, turn.cores)
    search.shared = deepening.shared

    def search_to(depth: int) -> tuple[Verdict, ...] | None:
        if depth == 1 or not budget.nodes:
            analysis.prove(max(PROOF_NODES, budget.nodes or search.nodes // 2))
        return analysis.deepen(depth)

    for depth, verdicts in enumerate(deepening.results(search_to, min(MAX_DEPTH, turn.state.turns_left)), 1):
        yield Ranking(verdicts=verdicts, depth=depth, nodes=search.nodes)
        if search.stopped or analysis.is_exhausted:
            return
        if depth >= FULL_WIDTH_DEPTH:
            search.node_limit = deepening.node_limit


class _Analysis:
    def __init__(self, rules: DualClash, turn: Turn[Board]) -> None:
        self.rules, self.state, self.wanted = rules, turn.state, turn.lines
        self.seats = len(rules.seats)
        tables = odds(rules.options.resolution, self.seats)
        evaluation = Evaluation(kernel_board(rules, self.state), tables, 0)
        evaluation.make_impartial(round(last_placement_edge(rules.options) * CELL))
        self.search = Search(
            evaluation,
            table_for(rules, turn),
            placements=PLACEMENTS,
            others=OTHERS,
            replies=ROOM if self.seats == 2 else CROWD_REPLIES,
            node_limit=NO_LIMIT,
            expired=turn.expired,
        )
        self.proofs = Proofs(evaluation, turn.expired)
        legal = [move for move in rules.moves(self.state) if move in turn.among or not turn.among]
        self.legal = [encode(move, self.state.size) for move in legal]
        self.moves = list(self.legal)
        """Those that are still searched, best first."""
        self.is_exhausted = False
        """Whether more depth would show nothing new."""
        self._standing = evaluation.estimate(self.state.to_move)
        self._values: dict[tuple[int, int], int] = {}  # by move and depth
        self._lines: dict[tuple[int, int], list[int]] = {}

    def prove(self, nodes: int) -> None:
        self.proofs.attempt(self.legal, nodes)
        if self.proofs.winners:
            self.moves += [move for move in self.legal if move not in self.moves]
            self.moves.sort(key=self._proved, reverse=True)

    def deepen(self, depth: int) -> tuple[Verdict, ...] | None:
        """The best moves by a search of this depth, or None if it was stopped."""
        ranks: dict[int, tuple[int, float]] = {}
        for move in self.moves:
            floor = -INFINITE
            if depth > FULL_WIDTH_DEPTH and len(ranks) >= self.wanted:
                proved, floor = sorted((self._proved(m), self._values[m, depth]) for m in ranks)[-self.wanted]
                if self._proved(move) < proved:
                    break
            if self._search(move, depth, floor):
                ranks[move] = self._proved(move), self._averaged_value(move, depth)
            if self.search.stopped and depth > 1:
                return None
        self.moves.sort(key=lambda move: ranks.get(move, (self._proved(move), -INFINITE)), reverse=True)
        if depth >= FULL_WIDTH_DEPTH and self.state.cells.count(EMPTY) > ENDING_CELLS:
            self._narrow()
        best = self.moves[: self.wanted]
        self.is_exhausted = all(self._proved(move) and is_final(self._values[move, depth]) for move in best)
        verdicts = [self._verdict(move, depth) for move in best]
        return tuple(sorted(verdicts, key=lambda verdict: (verdict.payoff, verdict.margin), reverse=True))

    def _proved(self, move: int) -> int:
        """1 for a proved win, -1 for a proved loss, and otherwise 0."""
        winner = self.proofs.winners.get(move)
        return 0 if winner is None else 1 if winner == self.state.to_move else -1

    def _search(self, move: int, depth: int, floor: int) -> bool:
        """Find and note a move's value, if that is above `floor`."""
        value = self.search.value(move, depth, floor)
        if value > floor:
            self._values[move, depth], self._lines[move, depth] = value, self.search.line(move, depth)
        return value > floor

    def _averaged_value(self, move: int, depth: int) -> float:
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
        placements = [move for move in self.moves if move >> ACTION_SHIFT == PLACE]
        delays = [move for move in self.moves if move >> ACTION_SHIFT != PLACE]
        kept = {*self.moves[: self.wanted], *placements[:KEPT_PLACEMENTS], *delays[:KEPT_DELAYS]}
        self.moves = [move for move in self.moves if move in kept]

    def _verdict(self, move: int, depth: int) -> Verdict:
        state, proved, codes = self.state, self._proved(move), self._lines[move, depth]
        line = tuple(decode(code, state.size) for code in (self.proofs.line(codes) if proved else codes))
        end = reduce(self.rules.play, line, state)
        value = self._averaged_value(move, depth)
        margin = final_lead(value) if is_final(value) else (value - self._tempo(depth)) / CELL
        if proved:
            margin = margin if margin * proved > 0 else end.lead(state.to_move)
            return Verdict(line=line, margin=margin, payoff=float(proved > 0))
        if end.is_over and not self._values[move, depth]:  # nobody wins
            return Verdict(line=line, margin=end.lead(state.to_move), payoff=1 / self.seats)
        foreseen = float(value > 0) if is_final(value) else None
        payoff = winning_chances(self.rules.options, state, margin, foreseen)
        return Verdict(line=line, margin=margin, payoff=payoff)

    def _tempo(self, depth: int) -> float:
        """How much a search of less than a round overrates the mover, whose rivals have not all replied."""
        if depth >= min(self.seats, self.state.turns_left):
            return 0
        firsts = [value for move in self.legal if not is_final(value := self._values[move, 1])]
        return (max(firsts) - self._standing) * (self.seats - depth) / (2 * (self.seats - 1))
