"""The manager's side of the Gomocup protocol: runs an engine and asks it for moves."""

import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from queue import Empty
from typing import cast

from minigames import Engine, IllegalMove, OpponentError, Turn

from .coordinates import column_and_row, point_at
from .pipes import Pipes
from .rules import Board, Gomoku

GRACE_SECONDS = 2.5
"""How long past its time an engine may take. The host's own patience is 3 s."""
START_SECONDS = 25
"""How long an engine may take to start and answer START. The host's own patience is 30 s."""
POLL_SECONDS = 0.05
PINGS = 20
NO_MATCH_LIMIT = 2**31 - 1

_OK = re.compile("OK", re.IGNORECASE)
_MOVE = re.compile(r"(SUGGEST\s+)?(-?[0-9]{1,9})\s*,\s*(-?[0-9]{1,9})", re.IGNORECASE)


class _Cancelled(Exception):
    pass


class Manager:
    """An engine's process lasts for as long as each request continues the same game."""

    def __init__(self, engine: Engine) -> None:
        self.name = engine.name
        self.remark = ""
        """The engine's last MESSAGE about its last move."""
        self._command = engine.command
        self._info = engine.options
        self._pipes: Pipes | None = None
        self._game: tuple[object, ...] = ()
        """The size, the rule and the moves, up to the engine's last move or the one that it is ready for."""
        self._request: list[str] = []
        """The lines that ask for the move that the engine is ready for."""
        self._refusals: set[str] = set()
        """The words that mean that the engine refuses its last command."""
        self._ignores_about = False

    def prepare(self, turn: Turn[Board]) -> None:
        """Does all that the protocol leaves out of the time for a move: above all, it starts the engine."""
        game = (turn.state.size, cast(Gomoku, turn.rules).exact, *turn.history)
        running = self._pipes if self._pipes and self._pipes.running() else None
        if running and self._request and self._game == game:
            return
        with self._ending_on_failure():
            if running and not self._request and self._game == game[:-1]:
                self._wait_until_listening(running, turn)
                self._request = [f"TURN {_place(turn.history[-1], turn.state.size)}"]
            else:
                self._end()
                self._pipes = self._launch()
                self._request = self._start(self._pipes, turn)
            self._game = game

    def move(self, turn: Turn[Board]) -> str | None:
        """The engine's move, or None if it is no longer wanted."""
        if not turn.cancelled():
            self.prepare(turn)
        if turn.cancelled() or not self._pipes:
            return None
        request, self._request, self.remark = self._request, [], ""
        milliseconds = max(1, round(turn.budget.seconds * 1000))
        with self._ending_on_failure():
            self._pipes.send(
                f"INFO timeout_turn {milliseconds}", f"INFO time_left {NO_MATCH_LIMIT}", *request
            )
            move = self._read_move(self._pipes, turn)
            self._game = (*self._game, move)
            return move
        return None

    @contextmanager
    def _ending_on_failure(self) -> Iterator[None]:
        """An exchange that breaks off leaves the engine in an unknown state. A cancellation is not an error."""
        try:
            yield
        except _Cancelled:
            self._end()
        except BaseException:
            self._end()
            raise

    def _end(self) -> None:
        if self._pipes:
            self._pipes.close()
        self._pipes = None

    def _launch(self) -> Pipes:
        try:
            return Pipes(self._command)
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", None) or error
            raise OpponentError(
                f"{self.name} cannot be started: {self._command[0]!r}: {reason}. "
                "Check [games.gomoku.engines] in the settings"
            ) from None

    def _start(self, pipes: Pipes, turn: Turn[Board]) -> list[str]:
        """Opens a game, and returns the lines that ask for its first move."""
        size, history = turn.state.size, turn.history
        self._refusals = {"ERROR", "UNKNOWN"}
        pipes.send(f"START {size}")
        self._expect(pipes, turn, _OK, f"a {size}x{size} board", time.monotonic(), START_SECONDS)
        info = {"rule": int(cast(Gomoku, turn.rules).exact), "timeout_match": 0, **self._info}
        pipes.send(*(f"INFO {key} {int(v) if isinstance(v, bool) else v}" for key, v in info.items()))
        # Some engines replay the stones, so they go in the order played. The last is the other side's (2).
        stones = [f"{_place(move, size)},{1 + (len(history) - ply) % 2}" for ply, move in enumerate(history)]
        return ["BOARD", *stones, "DONE"] if history else ["BEGIN"]

    def _wait_until_listening(self, pipes: Pipes, turn: Turn[Board]) -> None:
        """Rapfi drops whatever arrives just after its move, so ask something harmless until it answers.

        A slow engine answers every one of these, some of them after TURN has been sent. Every engine must know
        TURN, so an UNKNOWN from now on is about ABOUT. So is an ERROR, if that was its first answer.
        """
        self._refusals.discard("UNKNOWN")
        for _ in range(1 if self._ignores_about else PINGS):
            pipes.send("ABOUT")
            for line in self._lines(pipes, turn, time.monotonic() + POLL_SECONDS):
                word = line.partition(" ")[0].upper()
                if not word.startswith(("MESSAGE", "DEBUG")):
                    self._refusals.discard(word)
                    self._ignores_about = False
                    return
        self._ignores_about = True

    def _read_move(self, pipes: Pipes, turn: Turn[Board]) -> str:
        allowed = turn.budget.seconds + GRACE_SECONDS
        suggested, column, row = self._expect(pipes, turn, _MOVE, "to move", turn.started, allowed).groups()
        try:
            move = turn.rules.parse(turn.state, point_at(int(column), int(row), turn.state.size) or "")
        except IllegalMove:
            raise OpponentError(
                f"{self.name} played {column},{row}, which is taken or off the board"
            ) from None
        if suggested:
            pipes.send(f"PLAY {column},{row}")
            self._expect(pipes, turn, _MOVE, "to play its own suggestion", turn.started, allowed)
        return move

    def _expect(
        self,
        pipes: Pipes,
        turn: Turn[Board],
        answer: re.Pattern[str],
        what: str,
        since: float,
        allowed: float,
    ) -> re.Match[str]:
        for line in self._lines(pipes, turn, since + allowed):
            if match := answer.fullmatch(line):
                return match
            word, _, rest = line.partition(" ")
            if word.upper() in self._refusals:
                raise OpponentError(f"{self.name} refused {what}: {rest or word}")
            if word.upper() == "MESSAGE":
                self.remark = rest
        raise OpponentError(f"{self.name} gave no answer in {allowed:g} s, and was stopped")

    def _lines(self, pipes: Pipes, turn: Turn[Board], deadline: float) -> Iterator[str]:
        while time.monotonic() < deadline:
            if turn.cancelled():
                raise _Cancelled
            try:
                line = pipes.output.get(timeout=POLL_SECONDS)
            except Empty:
                continue
            if line is None:
                raise OpponentError(f"{self.name} {pipes.ending()}")
            yield line


def _place(move: str, size: int) -> str:
    return "{},{}".format(*column_and_row(move, size))
