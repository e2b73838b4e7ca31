"""A Gomocup engine as the coach of reviews, hints and the analysis board."""

import time
from collections import deque
from collections.abc import Iterator
from functools import reduce
from itertools import zip_longest
from typing import cast

from attrs import evolve

from minigames import Budget, Decision, Engine, Turn, decision_from

from ...ai import words
from ...ai.bridge import cell_of, position_of
from ...ai.coach.ideas import idea
from ...ai.coach.lines import finding
from ...ai.kernel.board import PROVED, WIN
from ...ai.kernel.search import LARGEST_EVALUATION
from ...ai.kernel.shapes import FIVE
from ...ai.levels import REVIEW_NODES
from ...ai.opponent import think
from ...rules.points import STONES, point_names
from ...rules.rules import Board, Gomoku
from .conversation import Client, Conversation, place_of
from .engine_messages import ORIENTATIONS, Finding, final_finding, ranked_lines

REVIEW_SECONDS = 0.1
"""What stands for `REVIEW_NODES` with an engine that may not know `max_node`."""
FIRST_SECONDS, GROWTH = 0.1, 3
"""An open-ended analysis asks again and again, for ever longer."""
PROBE_STONES = ("a2", "b4", "c2")
"""They lie in a corner, where an engine's reply shows how its messages name the points."""
PROBE_NODES = 500
RAPFI = "Rapfi"


class EngineCoach(Client):
    """One process serves every position with the same board and rule. It ignores `Turn.among`."""

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        self._game: tuple[int, str] | None = None
        self._orientations = list(ORIENTATIONS)
        """Those that fit all its answers so far."""

    def prepare(self, turn: Turn[Board]) -> None:
        rules = cast(Gomoku, turn.rules)
        if self.running() and self._game == (rules.size, rules.rule):
            return
        with self.exchange():
            conversation = self.restart(turn)
            self._game, self._orientations = (rules.size, rules.rule), list(ORIENTATIONS)
            board = reduce(rules.play, PROBE_STONES, rules.start(0))
            budget = Budget(seconds=FIRST_SECONDS, nodes=PROBE_NODES)
            self._ask(conversation, evolve(turn, state=board, lines=1), budget)

    def decisions(self, turn: Turn[Board]) -> Iterator[Decision]:
        if _needs_no_engine(turn):
            yield from think(turn)
            return
        self.prepare(turn)
        if not (conversation := self.process):
            return
        deepest = 0
        for budget in _budgets(turn, conversation):
            decision = None
            with self.exchange():
                decision = self._decision(turn, *self._ask(conversation, turn, budget))
            if not decision:
                return
            proved = all(
                score in (0, 1) for score in (decision.score, *(a.score for a in decision.alternatives))
            )
            if proved or (decision.depth or 0) >= deepest:
                deepest = decision.depth or 0
                yield decision
            if proved:
                return

    def _ask(
        self, conversation: Conversation, turn: Turn[Board], budget: Budget
    ) -> tuple[str, list[Finding]]:
        """The engine's move, and what it says of its best moves."""
        conversation.wait_until_listening(turn)
        own_limit = self.engine.options.get("max_node")
        conversation.inform({"max_node": own_limit or budget.nodes or 0})
        request = ["BOARD", *_stones(turn.state), "DONE"]
        if conversation.program == RAPFI:  # Yixin's commands, to clear the table and to show several lines
            forget = ["RESTART", "YXHASHCLEAR"] if budget.nodes else []
            request = [*forget, "YXSHOWINFO", "YXBOARD", *request[1:], f"YXNBEST {turn.lines}"]
        turn = evolve(turn, budget=budget, started=time.monotonic())
        conversation.request(turn, request)
        move, best = conversation.read_move(turn), final_finding(conversation.messages)
        size = turn.state.size
        fitting = [way for way in self._orientations if best.points(way, size)[:1] == [move]]
        self._orientations = fitting or self._orientations
        several = ranked_lines(conversation.messages)[: turn.lines]
        return move, several or [best if fitting else evolve(best, line=())]

    def _decision(self, turn: Turn[Board], move: str, findings: list[Finding]) -> Decision:
        position = position_of(turn.state, cast(Gomoku, turn.rules).rule)
        scored = [(_score(found.score, turn.state.stones), found) for found in findings if found.score]
        board, lines = turn.state, {}
        for score, found in sorted(scored, key=lambda pair: -pair[0]):
            points = found.points(self._orientations[0], board.size) or [move]
            if (line := _playable(turn, points, score)) and line[0] not in lines:
                lines[line[0]] = finding(score, line, board.to_move, board.stones)
        decision = Decision(move=move, line=(move,))
        if lines:
            decision = evolve(decision_from(list(lines.values())), depth=findings[0].depth)
        cells = [cell_of(point, turn.state.size) for point in decision.line]
        return evolve(
            decision,
            summary=words.purpose(position, cells[0]),
            idea=idea(position, cells, decision.score == 1),
        )


def _budgets(turn: Turn[Board], conversation: Conversation) -> Iterator[Budget]:
    if nodes := turn.budget.nodes:
        fair = turn.budget.seconds if conversation.program == RAPFI else REVIEW_SECONDS * nodes / REVIEW_NODES
        yield Budget(seconds=min(fair, turn.budget.seconds), nodes=nodes)
        return
    seconds = min(FIRST_SECONDS, turn.budget.seconds)
    yield Budget(seconds=seconds)
    while turn.remaining() > seconds:
        seconds = min(GROWTH * seconds, turn.remaining())
        yield Budget(seconds=seconds)


def _needs_no_engine(turn: Turn[Board]) -> bool:
    """Engines give no score in Swap2's opening, on an empty board, or where a five cannot be stopped."""
    board = turn.state
    if board.first_colour_seat is None or not board.stones:
        return True
    position = position_of(board, cast(Gomoku, turn.rules).rule)
    block = position.find(1 - board.to_move, FIVE)
    return position.can_make(board.to_move, FIVE) or bool(block and not position.can_play(block))


def _stones(board: Board) -> list[str]:
    """An engine may replay these, so the first colour begins and the waiting side has the last, even after a pass."""
    named = list(zip(point_names(board.size), board.points, strict=True))
    colours = [[name for name, point in named if point == stone] for stone in STONES]
    waiting = colours[1 - board.to_move]
    last = [(waiting.pop(), 2)] if waiting else []
    earlier = [
        (name, 1 if colour == board.to_move else 2)
        for pair in zip_longest(*colours)
        for colour, name in enumerate(pair)
        if name
    ]
    return [f"{place_of(name, board.size)},{owner}" for name, owner in (*earlier, *last)]


def _score(text: str, stones: int) -> int:
    """On the kernel's scale, whose units are much like Rapfi's."""
    sign, size = -1 if text.startswith("-") else 1, int(text.lstrip("+-Mm"))
    return sign * (max(PROVED, WIN - stones - size) if "m" in text.lower() else min(size, LARGEST_EVALUATION))


def _playable(turn: Turn[Board], points: list[str | None], score: int) -> tuple[str, ...]:
    """As much of a line as is legal. An engine ends a win where it is evident, so the own coach plays out the rest."""
    board, line = turn.state, []
    for point in points:
        if not point or point not in turn.rules.moves(board):
            break
        line.append(point)
        board = turn.rules.play(board, point)
    if line and abs(score) >= PROVED and not turn.rules.outcome(board):
        rest = evolve(turn, state=board, lines=1, among=(), budget=evolve(turn.budget, nodes=REVIEW_NODES))
        ending = deque(think(rest), maxlen=1)[0]
        if ending.score == ((score > 0) == (board.to_move == turn.state.to_move)):
            line += ending.line
    return tuple(line)
