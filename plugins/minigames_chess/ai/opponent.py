"""The chess opponents."""

from collections.abc import Iterator
from functools import partial

from attrs import evolve

from minigames import Decision, Deepening, Turn

from ..rules.position import Position
from .analysis import Analysis, choose_move
from .coach.ideas import find_threat
from .commentary import analysis_decision, book_decision, decision, terse_decision
from .kernel.memory import Memory
from .play.book import choose_book_move, score_book_move
from .settings import FULL_STRENGTH, Settings, settings_for

REPORT_EVERY = 0.1
NODES_A_SECOND = 1_000_000
TABLE_BITS = range(12, 21)
LAST_DEPTH_SHARE = 0.75
"""An analysis of fixed work begins no new depth after this share of its nodes, since only whole depths count."""
OVERRUN = 2
"""The multiple of its nodes that it may spend to finish a depth."""


def think(turn: Turn[Position]) -> Iterator[Decision]:
    turn, settings = settings_for(turn)
    return _analyse(turn, settings) if turn.lines else _play(turn, settings)


def prepare(turn: Turn[Position]) -> None:
    """Allocate the transposition table that is kept between moves, before the clock starts."""
    turn, settings = settings_for(turn)
    if Deepening(turn.budget).by_clock:
        _memory_for(turn, settings)


def _analyse(turn: Turn[Position], settings: Settings) -> Iterator[Decision]:
    position, nodes = turn.state, turn.budget.nodes
    budget = evolve(turn.budget, nodes=nodes and OVERRUN * nodes)
    report = (
        terse_decision
        if turn.terse
        else partial(analysis_decision, position, threat=find_threat(position, turn.cancelled))
    )
    for findings in Analysis(evolve(turn, budget=budget), _memory_for(turn, settings)).rankings():
        if not nodes:
            yield report(findings)
        elif findings[0].nodes >= LAST_DEPTH_SHARE * nodes:
            break
    if nodes:
        yield report(findings)


def _play(turn: Turn[Position], settings: Settings) -> Iterator[Decision]:
    if choice := choose_book_move(turn.state, settings, turn.seed):
        yield book_decision(turn.state, score_book_move(turn.state, choice.move, turn.expired), choice)
        return
    memory = _memory_for(turn, settings)
    due, unreported = turn.remaining(), None
    for finding in choose_move(turn.state, settings, turn.budget, memory, turn.expired, seed=turn.seed):
        unreported = finding
        if turn.remaining() <= due and not turn.terse:
            due, unreported = turn.remaining() - REPORT_EVERY, None
            yield decision(turn.state, finding)
    if unreported:
        yield terse_decision([unreported]) if turn.terse else decision(turn.state, unreported)


def _memory_for(turn: Turn[Position], settings: Settings) -> Memory:
    """A level that overlooks moves gets a new table, so that its wrong scores are not reused."""
    deepening = Deepening(turn.budget)
    if deepening.by_clock and not turn.lines and settings.handicap != FULL_STRENGTH.handicap:
        return _new_memory(TABLE_BITS[0])
    return deepening.table(_new_memory, TABLE_BITS, NODES_A_SECOND, owner=None)


def _new_memory(bits: int) -> Memory:
    """The table has no buckets, so it needs twice the room to keep as much."""
    return Memory(bits + 1)
