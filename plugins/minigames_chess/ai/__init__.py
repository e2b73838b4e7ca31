"""The chess opponents."""

from collections.abc import Iterator
from functools import lru_cache

from attrs import evolve

from minigames import Decision, Turn, at_strength

from ..position import Position
from .analysis import choose_move, rank_moves
from .book import choose_book_move, score_book_move
from .commentary import analysis_decision, book_decision, decision
from .ideas import find_threat
from .kernel.memory import Memory
from .styles import FULL_STRENGTH, SCALE, STYLES, Handicap, Style

REPORT_EVERY = 0.1
NODES_A_SECOND = 500_000
TABLE_BITS = range(13, 23)
MOVES_REMEMBERED = 8
LAST_DEPTH_SHARE = 0.75
"""An analysis of fixed work begins no new depth after this share of its nodes, since only whole depths count."""
OVERRUN = 2
"""The multiple of its nodes that it may spend to finish a depth."""

_kept_memory = lru_cache(maxsize=1)(Memory)


def think(turn: Turn[Position]) -> Iterator[Decision]:
    style = STYLES.get(turn.opponent, FULL_STRENGTH)
    if turn.strength:
        turn, style = at_strength(turn, SCALE)
    return _analyse(turn, style) if turn.lines else _play(turn, style)


def _analyse(turn: Turn[Position], style: Style) -> Iterator[Decision]:
    position, nodes = turn.state, turn.budget.nodes
    budget = evolve(turn.budget, nodes=nodes and OVERRUN * nodes)
    threat = find_threat(position, turn.cancelled)
    rankings = rank_moves(
        position, budget, _memory_for(turn, style), turn.expired, lines=turn.lines, among=turn.among
    )
    for findings in rankings:
        if not nodes:
            yield analysis_decision(position, findings, threat)
        elif findings[0].nodes >= LAST_DEPTH_SHARE * nodes:
            break
    if nodes:
        yield analysis_decision(position, findings, threat)


def _play(turn: Turn[Position], style: Style) -> Iterator[Decision]:
    if choice := choose_book_move(turn.state, style, turn.seed):
        yield book_decision(turn.state, score_book_move(turn.state, choice.move, turn.expired), choice)
        return
    memory = _memory_for(turn, style)
    due, unreported = turn.remaining(), None
    for finding in choose_move(turn.state, style, turn.budget, memory, turn.expired, seed=turn.seed):
        unreported = finding
        if turn.remaining() <= due:
            due, unreported = turn.remaining() - REPORT_EVERY, None
            yield decision(turn.state, finding)
    if unreported:
        yield decision(turn.state, unreported)


def _memory_for(turn: Turn[Position], style: Style) -> Memory:
    """A search that must repeat starts afresh. One that runs on the clock cannot, so it builds on the last."""
    budget = turn.budget
    repeats = budget.nodes or budget.depth or style.handicap != Handicap()
    moves = 1 if repeats else MOVES_REMEMBERED
    nodes = budget.nodes or moves * int(min(budget.seconds, 60) * NODES_A_SECOND)
    bits = min(max(nodes.bit_length(), TABLE_BITS[0]), TABLE_BITS[-1])
    return Memory(bits) if repeats else _kept_memory(bits)
