"""What play and analysis share: setting a search up, and reporting what it found."""

from functools import cache
from importlib.resources import files
from typing import Self, cast

from minigames import Decision, Deepening, Finding, Note, Outcome, Turn, expected_payoff

from ..rules.board import Board, men_left
from ..rules.rules import Morris
from ..rules.variants import NINE
from .bridge import men_bits, move_bits, move_name, path_keys, rule_set
from .endings.supply import tables_for
from .kernel.endings import DRAWN, UNKNOWN
from .kernel.evaluation import MAN
from .kernel.network import Network
from .kernel.search import MAX_DEPTH, Search
from .kernel.table import PROVEN, WIN, Table
from .words import evaluation, outlook, purpose

TABLE_BITS = range(12, 22)
LOWER_LEVELS_TABLE_BITS = range(12, 15)
NODES_A_SECOND = 500_000
"""About how many positions the search stores in a second. This sets the size of the table."""
RESERVE = 0.003
"""The seconds kept back for answering."""
LEAD_SCALE = 1.5 * MAN
"""The lead that is worth a payoff of 0.73, as in games between Masters."""


@cache
def network() -> Network:
    return Network(files(__package__).joinpath("weights.bin").read_bytes())


def table_for(turn: Turn[Board]) -> Table:
    """In play a draw is scored against the seat that searches, so each seat has its own."""
    rules = cast(Morris, turn.rules)
    owner = (rules.variant.id, rules.flying, None if turn.lines else turn.state.to_move)
    bits = LOWER_LEVELS_TABLE_BITS if turn.budget.depth else TABLE_BITS
    return Deepening(turn.budget).table(Table, bits, NODES_A_SECOND, owner)


class Searcher:
    """A search of one turn's position. The first ply always finishes."""

    def __init__(self, turn: Turn[Board]) -> None:
        self.rules, self.board, self._turn = cast(Morris, turn.rules), turn.state, turn
        self.deepening = Deepening(turn.budget)
        self.depth = 0
        self._endings = tables_for(turn)
        selective, deepest = turn.budget.depth is None, min(turn.budget.depth or MAX_DEPTH, MAX_DEPTH)
        self.search = Search(
            path_keys(self.board), rule_set(self.rules), deepest, table_for(turn), selective, self._expired
        )
        self.search.endings = self._endings
        fits_network = self.rules.variant == NINE and self.rules.flying
        if selective and fits_network and max(men_left(self.board, seat) for seat in (0, 1)) <= NINE.men:
            self.search.network = network()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        del self.search  # it refers back to this, so its table would otherwise wait for the garbage collector

    def weigh(self, move: str, floor: int) -> tuple[int, list[int]] | None:
        """A move's score and line as the kernel gives them, unless it scores no more than `floor` or was stopped."""
        bits = move_bits(move)
        score = self.search.score(bits, self.depth, floor)
        return None if self.search.stopped or score <= floor else (score, self.search.line(bits))

    def entry(self, board: Board) -> int:
        """What the endgame tables say of a position."""
        if not self._endings or any(board.in_hand):
            return UNKNOWN
        seat = board.to_move
        return self._endings.probe(men_bits(board.points, seat), men_bits(board.points, 1 - seat))

    def draws(self, move: str) -> bool:
        return bool(self._endings) and self.entry(self.rules.play(self.board, move)) == DRAWN

    def line(self, score: int, bits: list[int]) -> tuple[str, ...]:
        """For a proven win or loss, it goes to the end of the game."""
        line, end = [], self.board
        for move in bits:
            line.append(move_name(end, move))
            end = self.rules.play(end, line[-1])
        while abs(score) > PROVEN and len(line) < WIN - abs(score) and not self.rules.outcome(end):
            line.append(self._next_in_proof(end))
            end = self.rules.play(end, line[-1])
        return tuple(line)

    def _next_in_proof(self, board: Board) -> str:
        """The kernel stops short of the last capture, and wherever the tables take over."""
        moves, entry = self.rules.moves(board), self.entry(board)
        if entry > DRAWN:
            return next(move for move in moves if self.entry(self.rules.play(board, move)) == entry - 1)
        return next(move for move in moves if "x" in move)

    def outcome_after(self, move: str) -> Outcome | None:
        return self.rules.outcome(self.rules.play(self.board, move))

    def finding(self, score: int, line: tuple[str, ...]) -> Finding:
        mate = (WIN - abs(score) + 1) // 2 * (1 if score > 0 else -1) if abs(score) > PROVEN else None
        drawn = not mate and self.draws(line[0])
        if outcome := self.outcome_after(line[0]):
            payoff = outcome.payoffs[self.board.to_move]
        else:
            payoff = float(mate > 0) if mate else 0.5 if drawn else expected_payoff(score, LEAD_SCALE)
        written = "drawn" if drawn else evaluation(score, mate, self.board.to_move)
        proved = bool(mate or drawn or outcome)
        return Finding(line=line, score=score, payoff=payoff, evaluation=written, proved=proved, mate=mate)

    def decision(self, found: Finding) -> Decision:
        move, depth, payoff = found.move, self.depth, found.payoff
        summary, verdict = purpose(self.rules, self.board, move).summary, outlook(found)
        if outcome := self.outcome_after(move):
            verdict = f"{'wins' if payoff == 1 else 'draws'}: {outcome.reason}"
        note = Note(
            label="search",
            text=f"Looking {depth} {'ply' if depth == 1 else 'plies'} ahead, {move} {verdict}.",
            score=found.score,
            line=found.line,
            decisive=True,
            data={"depth": depth, "nodes": self.search.nodes},
        )
        if found.proved:
            summary = f"{summary}, and {verdict}"
        return Decision(move=move, score=payoff, summary=summary, notes=(note,))

    def _expired(self) -> bool:
        spent = self.search.nodes >= self.deepening.node_limit
        return self.depth > 1 and (spent or self._turn.remaining() < RESERVE or self._turn.cancelled())
