"""Asks an outside UCI engine for moves, and never waits on one that has stopped answering."""

import asyncio
import logging
import subprocess
from collections.abc import Iterator
from contextlib import suppress

import chess
import chess.engine

from minigames import Decision, Engine, OpponentError, Turn

from .ai.analysis import Finding
from .ai.commentary import decision
from .ai.kernel.table import MATE
from .position import Position

PATIENCE = 2.5
"""Seconds allowed beyond the budget, starting up included. The host waits a little longer."""
POLL = 0.02
DYING = 0.2

# An engine's chatter is no news to the player.
logging.getLogger("chess.engine").addHandler(logging.NullHandler())


class Connection:
    """One process, started when it is first needed and again after any failure."""

    def __init__(self, engine: Engine) -> None:
        self._name, self._command = engine.name, engine.command
        # UCI has no fractions, so an engine that wants one takes it as text.
        self._options = {
            name: str(value) if isinstance(value, float) else value for name, value in engine.options.items()
        }
        self._loop = asyncio.new_event_loop()
        self._loop.set_exception_handler(lambda loop, context: None)
        self._running: tuple[asyncio.SubprocessTransport, chess.engine.UciProtocol] | None = None
        self._moves: list[chess.Move] = []
        self._game = object()

    def play(self, turn: Turn[Position]) -> chess.engine.PlayResult | None:
        """The engine's answer, or None if the turn was cancelled."""
        task = self._loop.create_task(self._play(turn))
        while not task.done() and not turn.cancelled() and turn.remaining() > -PATIENCE:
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

    async def _play(self, turn: Turn[Position]) -> chess.engine.PlayResult:
        if self._running is None:
            self._running = await chess.engine.UciProtocol.popen(
                list(self._command), stderr=subprocess.DEVNULL
            )
            await self._running[1].initialize()
            await self._running[1].configure(self._options)
        board = _with_history(turn)
        if board.move_stack[: len(self._moves)] != self._moves:
            self._game = object()  # which makes python-chess announce a new game
        self._moves = board.move_stack
        limit = chess.engine.Limit(time=turn.budget.seconds)
        wanted = chess.engine.INFO_BASIC | chess.engine.INFO_SCORE | chess.engine.INFO_PV
        result = await self._running[1].play(board, limit, game=self._game, info=wanted)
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
        if isinstance(error, OSError):
            return f"cannot be started: {self._command[0]}: {error.strerror}"
        if isinstance(error, chess.engine.EngineTerminatedError) and self._running:
            return f"ended with exit code {self._running[0].get_returncode()}"
        return f"failed: {error}"


_CONNECTIONS: dict[str, Connection] = {}


def think(engine: Engine, turn: Turn[Position]) -> Iterator[Decision]:
    if (key := repr(engine)) not in _CONNECTIONS:
        _CONNECTIONS[key] = Connection(engine)
    result = _CONNECTIONS[key].play(turn)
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
    board = turn.rules.start(0).board()
    for move in turn.history:
        board.push(chess.Move.from_uci(move))
    return board if board.fen() == turn.state.fen else turn.state.board()
