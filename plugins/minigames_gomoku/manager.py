"""The manager's side of the Gomocup protocol: runs an engine and asks it for moves."""

import re
import time
from collections.abc import Iterator
from queue import Empty
from typing import cast

from minigames import Engine, IllegalMove, OpponentError, Turn

from .coordinates import column_and_row, point_at
from .pipes import Pipes
from .rules import Board, Gomoku

GRACE_SECONDS = 2.5
"""How long past its time an engine may take, its start included. The host's own patience is 3 s."""
POLL_SECONDS = 0.05
PINGS = 20
NO_MATCH_LIMIT = 2**31 - 1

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

    def move(self, turn: Turn[Board]) -> str | None:
        """The engine's move, or None if it is no longer wanted."""
        pipes, self._pipes, self.remark = self._pipes, None, ""
        game = (turn.state.size, cast(Gomoku, turn.rules).exact, *turn.history)
        try:
            if pipes and pipes.running() and self._game == game[:-1]:
                self._wait_until_listening(pipes, turn)
                request = [f"TURN {_place(turn.history[-1], turn.state.size)}"]
            else:
                if pipes:
                    pipes.close()
                pipes = self._launch()
                request = self._start(pipes, turn)
            milliseconds = max(1, round(turn.budget.seconds * 1000))
            pipes.send(f"INFO timeout_turn {milliseconds}", f"INFO time_left {NO_MATCH_LIMIT}", *request)
            move = self._read_move(pipes, turn)
            self._pipes, self._game = pipes, (*game, move)
            return move
        except _Cancelled:
            return None
        finally:
            if pipes and not self._pipes:
                pipes.close()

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
        pipes.send(f"START {size}")
        self._expect(pipes, turn, re.compile("OK", re.IGNORECASE), f"a {size}x{size} board")
        info = {"rule": int(cast(Gomoku, turn.rules).exact), "timeout_match": 0, **self._info}
        pipes.send(*(f"INFO {key} {int(v) if isinstance(v, bool) else v}" for key, v in info.items()))
        # Some engines replay the stones, so they go in the order played. The last is the other side's (2).
        stones = [f"{_place(move, size)},{1 + (len(history) - ply) % 2}" for ply, move in enumerate(history)]
        return ["BOARD", *stones, "DONE"] if history else ["BEGIN"]

    def _wait_until_listening(self, pipes: Pipes, turn: Turn[Board]) -> None:
        """Rapfi drops whatever arrives just after its move, so ask something harmless until it answers."""
        for _ in range(PINGS):
            pipes.send("ABOUT")
            for line in self._lines(pipes, turn, time.monotonic() + POLL_SECONDS):
                if not line.upper().startswith(("MESSAGE", "DEBUG")):
                    return

    def _read_move(self, pipes: Pipes, turn: Turn[Board]) -> str:
        suggested, column, row = self._expect(pipes, turn, _MOVE, "to move").groups()
        try:
            move = turn.rules.parse(turn.state, point_at(int(column), int(row), turn.state.size) or "")
        except IllegalMove:
            raise OpponentError(
                f"{self.name} played {column},{row}, which is taken or off the board"
            ) from None
        if suggested:
            pipes.send(f"PLAY {column},{row}")
            self._expect(pipes, turn, _MOVE, "to play its own suggestion")
        return move

    def _expect(self, pipes: Pipes, turn: Turn[Board], answer: re.Pattern[str], what: str) -> re.Match[str]:
        allowed = turn.budget.seconds + GRACE_SECONDS
        for line in self._lines(pipes, turn, turn.started + allowed):
            if match := answer.fullmatch(line):
                return match
            word, _, rest = line.partition(" ")
            if word.upper() in ("ERROR", "UNKNOWN"):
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
