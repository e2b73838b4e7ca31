"""What play and analysis share: setting a search up, and reporting what it found."""

from typing import NamedTuple, Self, cast

from minigames import Decision, Note, Outcome, Turn, expected_payoff

from ..board import Board
from ..rules import Morris
from .bits import move_bits, move_name, path_keys, rule_set
from .kernel.evaluation import MAN
from .kernel.search import PROVEN, WIN, Search
from .words import outlook, purpose

SMALL_TABLE, MEDIUM_TABLE, LARGE_TABLE = 16_381, 65_521, 393_241
RESERVE = 0.01
"""The seconds kept back for answering."""
LEAD_SCALE = 1.8 * MAN
"""The lead that is worth a payoff of 0.73."""


class Finding(NamedTuple):
    move: str
    score: int
    bits: list[int]
    """The move and the best play after it, as the kernel gives them."""

    @property
    def proven(self) -> bool:
        return abs(self.score) > PROVEN


class Deepening:
    """A search of one turn's position, a ply deeper at a time. The first ply always finishes."""

    def __init__(self, turn: Turn[Board], deepest: int, nodes: int | None = None) -> None:
        self.rules, self.board = cast(Morris, turn.rules), turn.state
        self.depth = 0
        self._turn, self._nodes = turn, nodes
        selective = turn.budget.depth is None
        slots = SMALL_TABLE if not selective else MEDIUM_TABLE if nodes else LARGE_TABLE
        path = path_keys(self.board)
        self.search = Search(path, rule_set(self.rules), deepest, slots, selective, self._expired)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        del self.search  # it refers back to this, so its table would otherwise wait for the garbage collector

    def weigh(self, move: str, floor: int) -> Finding | None:
        """None if the move scores no more than `floor`, or if the search has stopped."""
        bits = move_bits(move)
        score = self.search.score(bits, self.depth, floor)
        return None if self.search.stopped or score <= floor else Finding(move, score, self.search.line(bits))

    def line(self, found: Finding) -> tuple[str, ...]:
        """For a proven result, it goes to the end of the game."""
        line, end = [], self.board
        for bits in found.bits:
            line.append(move_name(end, bits))
            end = self.rules.play(end, line[-1])
        if found.proven and len(line) < WIN - abs(found.score):  # the kernel stops short of the last capture
            line.append(next(move for move in self.rules.moves(end) if "x" in move))
        return tuple(line)

    def outcome_after(self, move: str) -> Outcome | None:
        return self.rules.outcome(self.rules.play(self.board, move))

    def payoff(self, found: Finding) -> float:
        if outcome := self.outcome_after(found.move):
            return outcome.payoffs[self.board.to_move]
        return float(found.score > 0) if found.proven else expected_payoff(found.score, LEAD_SCALE)

    def decision(self, found: Finding) -> Decision:
        move, depth, payoff = found.move, self.depth, self.payoff(found)
        summary, verdict = purpose(self.rules, self.board, move).summary, outlook(found.score)
        if outcome := self.outcome_after(move):
            verdict = f"{'wins' if payoff == 1 else 'draws'}: {outcome.reason}"
        note = Note(
            label="search",
            text=f"Looking {depth} {'ply' if depth == 1 else 'plies'} ahead, {move} {verdict}.",
            score=found.score,
            line=self.line(found),
            decisive=True,
            data={"depth": depth, "nodes": self.search.nodes},
        )
        if found.proven or outcome:
            summary = f"{summary}, and {verdict}"
        return Decision(move=move, score=payoff, summary=summary, notes=(note,))

    def _expired(self) -> bool:
        spent = self._nodes is not None and self.search.nodes >= self._nodes
        return self.depth > 1 and (spent or self._turn.remaining() < RESERVE or self._turn.cancelled())
