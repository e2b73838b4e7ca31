"""Asks an outside UCI engine for moves, and never waits on one that has stopped answering."""

import asyncio
import logging
import subprocess
import time
from collections.abc import Coroutine, Iterator
from contextlib import suppress
from typing import Any, TypeVar

import chess
import chess.engine

from minigames import Decision, Engine, OpponentError, Turn

from .ai.analysis import Finding
from .ai.commentary import decision
from .ai.kernel.table import MATE
from .engines import locate
from .position import Position

PATIENCE = 2.5
"""Seconds allowed beyond the budget. The host waits a little longer."""
LONGEST_START = 25.0
"""Seconds allowed for starting up, which is off the clock. Here too the host waits a little longer."""
POLL = 0.02
DYING = 0.2

T = TypeVar("T")

# An engine's chatter is no news to the player.
logging.getLogger("chess.engine").addHandler(logging.NullHandler())


class Connection:
    """One process, started when it is first needed and again after any failure."""

    def __init__(self, engine: Engine) -> None:
        self._name, self._command = engine.name, engine.command
        # UCI has no fractions, so an engine that wants one takes it as text. python-chess refuses the options
        # that it sets itself for each search, such as Ponder and MultiPV.
        self._options = {
            name: str(value) if isinstance(value, float) else value
            for name, value in engine.options.items()
            if name.lower() not in chess.engine.MANAGED_OPTIONS
        }
        self._loop = asyncio.new_event_loop()
        self._loop.set_exception_handler(lambda loop, context: None)
        self._running: tuple[asyncio.SubprocessTransport, chess.engine.UciProtocol] | None = None
        self._game: list[str] | None = None
        """The start and the moves, as the engine last saw them. None if it has been told of no game."""

    def prepare(self, turn: Turn[Position]) -> None:
        """Wait until the engine is ready to search, which may mean starting it."""
        self._wait_for(self._get_ready(_with_history(turn)), turn, LONGEST_START)

    def play(self, turn: Turn[Position]) -> chess.engine.PlayResult | None:
        """The engine's answer, or None if the turn was cancelled."""
        return self._wait_for(self._play(turn), turn, turn.remaining() + PATIENCE)

    def _wait_for(self, work: Coroutine[Any, Any, T], turn: Turn[Position], seconds: float) -> T | None:
        task, deadline = self._loop.create_task(work), time.monotonic() + seconds
        while not task.done() and not turn.cancelled() and time.monotonic() < deadline:
            self._loop.run_until_complete(asyncio.wait([task], timeout=POLL))
        if task.done() and not task.exception():
            return task.result()
        failure = self._explain(task.exception() if task.done() else None)
        task.cancel()
        self.close()
        if turn.cancelled():
            return None
        raise OpponentError(f"{self._name} {failure}")

    def close(self) -> None:
        if self._running:
            (transport, protocol), self._running = self._running, None
            with suppress(OSError):
                transport.close()
            self._loop.run_until_complete(asyncio.wait([protocol.returncode], timeout=DYING))

    async def _get_ready(self, board: chess.Board) -> chess.engine.UciProtocol:
        if self._running is None:
            program, *arguments = self._command
            self._game = None
            self._running = await chess.engine.UciProtocol.popen(
                [locate(program) or program, *arguments], stderr=subprocess.DEVNULL
            )
            await self._running[1].initialize()
            await self._running[1].configure(self._options)
        protocol = self._running[1]
        if board.chess960 and "UCI_Chess960" not in protocol.options:
            raise OpponentError("does not play Chess960: it has no UCI_Chess960 option")
        game = [board.root().fen(shredder=board.chess960), *map(str, board.move_stack)]
        if self._game is None or game[: len(self._game)] != self._game:
            # Many engines load their networks and clear their tables only now. python-chess would announce the
            # game as part of the first search, on the clock, and has no public way to do so earlier.
            protocol._ucinewgame()
            await protocol.ping()
        self._game = game
        return protocol

    async def _play(self, turn: Turn[Position]) -> chess.engine.PlayResult:
        board = _with_history(turn)
        protocol = await self._get_ready(board)
        limit = chess.engine.Limit(time=turn.budget.seconds)
        wanted = chess.engine.INFO_BASIC | chess.engine.INFO_SCORE | chess.engine.INFO_PV
        result = await protocol.play(board, limit, info=wanted)
        if not result.move:
            raise chess.engine.EngineError("it gave no move")
        return result

    def _explain(self, error: BaseException | None) -> str:
        if error is None:
            return (
                "stopped answering"
                if self._running and self._running[1].initialized
                else "does not speak UCI"
            )
        if isinstance(error, OpponentError):
            return str(error)
        if isinstance(error, OSError):
            return f"cannot be started: {self._command[0]}: {error.strerror}"
        if isinstance(error, chess.engine.EngineTerminatedError) and self._running:
            return f"ended with exit code {self._running[0].get_returncode()}"
        return f"failed: {error}"


_CONNECTIONS: dict[str, Connection] = {}


def _connection(engine: Engine) -> Connection:
    if (key := repr(engine)) not in _CONNECTIONS:
        _CONNECTIONS[key] = Connection(engine)
    return _CONNECTIONS[key]


def prepare(engine: Engine, turn: Turn[Position]) -> None:
    _connection(engine).prepare(turn)


def think(engine: Engine, turn: Turn[Position]) -> Iterator[Decision]:
    result = _connection(engine).play(turn)
    if result is None or result.move is None:
        return
    info, line = result.info, result.info.get("pv", [])
    if "score" not in info:
        yield Decision(move=result.move.uci(), summary=f"{engine.name}'s choice")
        return
    # A weakened engine may play another move than the one that it analysed.
    analysed = line[:1] == [result.move] and all(line)
    score = info["score"].relative
    finding = Finding(
        line=tuple(move.uci() for move in (line if analysed else [result.move])),
        score=max(min(score.score(mate_score=MATE), MATE), -MATE),
        mate=(score.mate() or None) if analysed else None,
        depth=info.get("depth", 0),
        nodes=info.get("nodes", 0),
    )
    yield decision(turn.state, finding, label="engine")


def _with_history(turn: Turn[Position]) -> chess.Board:
    """The engine needs the moves to see repetitions coming."""
    board = chess.Board(turn.state.start_fen or turn.state.fen, chess960=turn.state.chess960)
    for move in turn.history if turn.state.start_fen else ():
        board.push(chess.Move.from_uci(move))
    return board if board.fen() == turn.state.fen else turn.state.board()
