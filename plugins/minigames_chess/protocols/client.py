"""Asks an outside UCI engine for moves and analyses, and never waits on one that has stopped answering."""

import asyncio
import logging
import subprocess
import time
from collections.abc import Coroutine, Iterator, Sequence
from contextlib import suppress
from typing import Any, TypeVar

import chess
import chess.engine
from attrs import evolve

from minigames import Decision, Engine, Finding, OpponentError, Turn

from ..ai.coach.ideas import find_threat
from ..ai.commentary import analysis_decision, decision
from ..rules.position import Position
from .engine_reports import best_first, finding_of, rankings

OVERRUN = 4
"""An engine is stopped at this multiple of the nodes that it was allowed."""
POLL = 0.02
REPORT_POLL = 0.002
DYING = 0.2
WANTED_INFO = chess.engine.INFO_BASIC | chess.engine.INFO_SCORE | chess.engine.INFO_PV

T = TypeVar("T")

# An engine's log output is of no use to the player.
logging.getLogger("chess.engine").addHandler(logging.NullHandler())


class Connection:
    """One process, started when it is first needed and again after any failure."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        # UCI has no fractions, so an engine that wants one takes it as text. python-chess refuses the options
        # that it sets itself for each search, such as Ponder and MultiPV.
        self._options = {
            name: str(value) if isinstance(value, float) else value
            for name, value in engine.options.items()
            if name.lower() not in chess.engine.MANAGED_OPTIONS
        }
        self._loop = asyncio.new_event_loop()
        self._loop.set_exception_handler(self._note_error)
        self._error: chess.engine.EngineError | None = None
        self._running: tuple[asyncio.SubprocessTransport, chess.engine.UciProtocol] | None = None
        self._game: list[str] | None = None
        """The start and the moves, as the engine last saw them. None if it has been told of no game."""

    def prepare(self, turn: Turn[Position]) -> None:
        """Wait until the engine is ready to search, which may mean starting it."""
        self._wait_for(self._get_ready(turn), turn, starting=True)

    def play(self, turn: Turn[Position]) -> chess.engine.PlayResult | None:
        """The engine's answer, or None if the turn was cancelled."""
        return self._wait_for(self._play(turn), turn)

    def most_lines(self, turn: Turn[Position]) -> int:
        """How many lines the engine can give at once."""
        protocol = self._wait_for(self._get_ready(turn), turn)
        option = protocol.options.get("MultiPV") if protocol else None
        return max(option.max or turn.lines, 1) if option else 1

    def analyse(self, turn: Turn[Position]) -> Iterator[chess.engine.InfoDict]:
        """The engine's reports as they come. Cancelling stops the search, and leaves the engine running."""
        if turn.cancelled():
            return
        search = self._wait_for(self._begin_analysis(turn), turn)
        if search is None:
            return
        try:
            while info := self._wait_for(self._next_report(search, turn), turn):
                yield info
                if turn.budget.nodes and info.get("nodes", 0) > OVERRUN * turn.budget.nodes and "pv" in info:
                    return  # the engine does not obey `go nodes`
        finally:
            if self._running:
                search.stop()

    def _note_error(self, loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        """Notice an illegal `bestmove` in an analysis.

        python-chess reports it only to the event loop, so the analysis would never end.
        """
        if isinstance(error := context.get("exception"), chess.engine.EngineError):
            self._error = error

    def _wait_for(
        self, work: Coroutine[Any, Any, T], turn: Turn[Position], starting: bool = False
    ) -> T | None:
        allowed = Engine.start_seconds if starting else turn.budget.seconds + Engine.grace_seconds
        task, deadline = self._loop.create_task(work), turn.started + allowed
        while True:
            # A task that handles cancellation itself gets one more poll in which to do so.
            last = turn.cancelled() or time.monotonic() >= deadline
            self._loop.run_until_complete(asyncio.wait([task], timeout=POLL))
            if task.done() or last:
                break
        if task.done() and not task.exception():
            return task.result()
        failure = self._explain(task.exception() if task.done() else None, allowed)
        task.cancel()
        self.close()
        if turn.cancelled():
            return None
        raise failure

    def close(self) -> None:
        if self._running:
            (transport, protocol), self._running = self._running, None
            with suppress(OSError):
                transport.close()
            self._loop.run_until_complete(asyncio.wait([protocol.returncode], timeout=DYING))

    async def _get_ready(self, turn: Turn[Position]) -> chess.engine.UciProtocol:
        if self._running is None:
            self._game = None
            self._running = await chess.engine.UciProtocol.popen(
                self._engine.arguments(), stderr=subprocess.DEVNULL
            )
            await self._running[1].initialize()
            await self._running[1].configure(self._options)
        protocol, board = self._running[1], _with_history(turn)
        if board.chess960 and "UCI_Chess960" not in protocol.options:
            raise OpponentError(f"{self._engine.name} does not play Chess960: it has no UCI_Chess960 option")
        game = [board.root().fen(shredder=board.chess960), *map(str, board.move_stack)]
        # An analysis moves back and forth within one game, and the engine's table stays useful.
        if self._game is None or (game[: len(self._game)] != self._game and not turn.lines):
            # Many engines load their networks and clear their tables only now. python-chess would announce the
            # game as part of the first search, on the clock, and has no public way to do so earlier.
            protocol._ucinewgame()
            await protocol.ping()
        self._game = game
        return protocol

    async def _play(self, turn: Turn[Position]) -> chess.engine.PlayResult:
        protocol = await self._get_ready(turn)
        limit = chess.engine.Limit(time=turn.budget.seconds)
        result = await protocol.play(_with_history(turn), limit, info=WANTED_INFO)
        if not result.move:
            raise chess.engine.EngineError("it gave no move")
        return result

    async def _begin_analysis(self, turn: Turn[Position]) -> chess.engine.AnalysisResult:
        protocol, budget = await self._get_ready(turn), turn.budget
        self._error = None
        return await protocol.analysis(
            _with_history(turn),
            chess.engine.Limit(time=turn.remaining(), depth=budget.depth, nodes=budget.nodes),
            multipv=turn.lines,
            # A new game makes python-chess send `ucinewgame`, without which fixed work would not repeat.
            game=object() if budget.nodes else None,
            info=WANTED_INFO,
            root_moves=[chess.Move.from_uci(move) for move in turn.among] or None,
        )

    async def _next_report(
        self, search: chess.engine.AnalysisResult, turn: Turn[Position]
    ) -> chess.engine.InfoDict | None:
        """None once the search is over or the turn is cancelled."""
        while search.would_block() and not turn.cancelled():
            if self._error:
                raise self._error
            await asyncio.sleep(REPORT_POLL)
        return None if turn.cancelled() else await search.next()

    def _explain(self, error: BaseException | None, allowed: float) -> OpponentError:
        engine = self._engine
        if error is None:
            speaks_uci = self._running and self._running[1].initialized
            return (
                engine.too_slow(allowed) if speaks_uci else OpponentError(f"{engine.name} does not speak UCI")
            )
        if isinstance(error, OSError):
            return engine.not_started(error)
        if isinstance(error, chess.engine.EngineTerminatedError) and self._running:
            return engine.ended(self._running[0].get_returncode() or 0)
        return error if isinstance(error, OpponentError) else OpponentError(f"{engine.name} failed: {error}")


_CONNECTIONS: dict[str, Connection] = {}


def _connection(engine: Engine) -> Connection:
    if (key := repr(engine)) not in _CONNECTIONS:
        _CONNECTIONS[key] = Connection(engine)
    return _CONNECTIONS[key]


def prepare(engine: Engine, turn: Turn[Position]) -> None:
    _connection(engine).prepare(turn)


def think(engine: Engine, turn: Turn[Position]) -> Iterator[Decision]:
    return _analyse(engine, turn) if turn.lines else _play(engine, turn)


def _play(engine: Engine, turn: Turn[Position]) -> Iterator[Decision]:
    result = _connection(engine).play(turn)
    if result is None or result.move is None:
        return
    if "score" in result.info:
        yield decision(turn.state, finding_of(result.info, result.move), label="engine")
    else:
        yield Decision(move=result.move.uci(), summary=f"{engine.name}'s choice")


def _analyse(engine: Engine, turn: Turn[Position]) -> Iterator[Decision]:
    threat = find_threat(turn.state, turn.cancelled)
    findings = None
    for findings in _rank_moves(engine, turn):
        if turn.among and any(finding.line[0] not in turn.among for finding in findings):
            raise OpponentError(f"{engine.name} cannot compare moves: it does not obey searchmoves")
        if not turn.budget.nodes:
            yield analysis_decision(turn.state, findings, threat, outside=True)
    if findings and turn.budget.nodes:
        yield analysis_decision(turn.state, findings, threat, outside=True)
    if not findings and not turn.cancelled():
        raise OpponentError(f"{engine.name} cannot analyse: it gave no line with a score")


def _rank_moves(engine: Engine, turn: Turn[Position]) -> Iterator[Sequence[Finding]]:
    """An engine without MultiPV gives one line, or weighs the chosen moves one after another."""
    connection = _connection(engine)
    wanted = min(turn.lines, len(turn.among) or turn.state.board().legal_moves.count())
    offered = connection.most_lines(turn)
    if offered >= wanted or not turn.among:
        lines = min(wanted, offered)
        yield from rankings(connection.analyse(evolve(turn, lines=lines)), lines)
        return
    nodes, share = turn.budget.nodes, len(turn.among)
    budget = evolve(turn.budget, seconds=turn.remaining() / share, nodes=nodes and max(nodes // share, 1))
    findings: list[Finding] = []
    for move in turn.among:
        alone = evolve(turn, lines=1, among=(move,), budget=budget, started=time.monotonic())
        if not (found := list(rankings(connection.analyse(alone), 1))):
            return
        findings += found[-1]
    yield best_first(findings)[:wanted]


def _with_history(turn: Turn[Position]) -> chess.Board:
    """The engine needs the moves to see repetitions coming."""
    board = chess.Board(turn.state.start_fen or turn.state.fen, chess960=turn.state.chess960)
    for move in turn.history if turn.state.start_fen else ():
        board.push(chess.Move.from_uci(move))
    return board if board.fen() == turn.state.fen else turn.state.board()
