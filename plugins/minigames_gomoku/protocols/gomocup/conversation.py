"""Commands to a running Gomocup engine, and the wait for each answer."""

import re
import time
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from queue import Empty
from typing import cast

from minigames import Engine, OpponentError, Turn

from ...rules.coordinates import column_and_row, point_at
from ...rules.rules import Board, Gomoku
from .pipes import Pipes

GRACE_SECONDS = 2.5
"""How long past its time an engine may take. The host itself waits for 3 s."""
START_SECONDS = 25
"""How long an engine may take to start and answer START. The host itself waits for 30 s."""
POLL_SECONDS = 0.02
PING_SECONDS = 0.05
PINGS = 20
MOST_MESSAGES = 1000
NO_MATCH_LIMIT = 2**31 - 1
RULE_NUMBERS = {"freestyle": 0, "exact": 1, "renju": 4}

PLACE = r"(-?[0-9]{1,9})\s*,\s*(-?[0-9]{1,9})"
_OK = re.compile("OK", re.IGNORECASE)
_NAME = re.compile(r'name="([^"]*)"')
_MOVE = re.compile(rf"(SUGGEST\s+)?{PLACE}", re.IGNORECASE)


class Cancelled(Exception):
    """The answer is no longer wanted."""


class Conversation:
    """One process. An exchange that breaks off leaves it in an unknown state, so it must then be closed."""

    def __init__(self, engine: Engine) -> None:
        self.name = engine.name
        self.messages: deque[str] = deque(maxlen=MOST_MESSAGES)
        """What it has said with MESSAGE since it was last asked for a move."""
        self.program = ""
        """The name in its answer to ABOUT."""
        self._options = engine.options
        self._refusals = {"ERROR", "UNKNOWN"}
        """The words that mean that the engine refuses its last command."""
        self._ignores_about = False
        try:
            self.pipes = Pipes(engine.command)
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", None) or error
            raise OpponentError(
                f"{self.name} cannot be started: {engine.command[0]!r}: {reason}. "
                "Check [games.gomoku.engines] in the settings"
            ) from None

    def start(self, turn: Turn[Board]) -> None:
        """Opens a game with the turn's board and rule."""
        size = turn.state.size
        self.pipes.send(f"START {size}")
        self.expect(turn, _OK, f"a {size}x{size} board", time.monotonic(), START_SECONDS)
        self.inform(
            {"rule": RULE_NUMBERS[cast(Gomoku, turn.rules).rule], "timeout_match": 0, **self._options}
        )

    def inform(self, info: Mapping[str, object]) -> None:
        self.pipes.send(*(f"INFO {key} {int(v) if isinstance(v, bool) else v}" for key, v in info.items()))

    def wait_until_listening(self, turn: Turn[Board]) -> None:
        """Rapfi drops whatever arrives just after its move, so send ABOUT until it answers.

        A slow engine answers every one of these, some of them after the next request has been sent. Every engine
        must know that request, so an UNKNOWN from now on is about ABOUT. So is an ERROR, if that was its first answer.
        """
        self._refusals.discard("UNKNOWN")
        for _ in range(1 if self._ignores_about else PINGS):
            self.pipes.send("ABOUT")
            for line in self._lines(turn, time.monotonic() + PING_SECONDS):
                word = line.partition(" ")[0].upper()
                if not word.startswith(("MESSAGE", "DEBUG")):
                    self._refusals.discard(word)
                    self._ignores_about = False
                    return
        self._ignores_about = True

    def request(self, turn: Turn[Board], lines: list[str]) -> None:
        """Has the engine think for the turn's time."""
        self.messages.clear()
        self.inform({"timeout_turn": max(1, round(turn.budget.seconds * 1000)), "time_left": NO_MATCH_LIMIT})
        self.pipes.send(*lines)

    def answer(self, turn: Turn[Board], answer: re.Pattern[str], what: str) -> re.Match[str]:
        """What follows a `request`."""
        return self.expect(turn, answer, what, turn.started, turn.budget.seconds + GRACE_SECONDS)

    def read_move(self, turn: Turn[Board]) -> str:
        suggested, column, row = self.answer(turn, _MOVE, "to move").groups()
        move = self.legal_point(cast(Gomoku, turn.rules), turn.state, column, row)
        if suggested:
            self.pipes.send(f"PLAY {column},{row}")
            self.answer(turn, _MOVE, "to play its own suggestion")
        return move

    def legal_point(self, rules: Gomoku, board: Board, column: str, row: str) -> str:
        point = point_at(int(column), int(row), board.size)
        if not point or not board.is_free(point):
            raise OpponentError(f"{self.name} played {column},{row}, which is taken or off the board")
        if foul := rules.foul(board, point):
            raise OpponentError(f"{self.name} played {column},{row}, which is forbidden: it makes {foul}")
        return point

    def expect(
        self, turn: Turn[Board], answer: re.Pattern[str], what: str, since: float, allowed: float
    ) -> re.Match[str]:
        for line in self._lines(turn, since + allowed):
            if match := answer.fullmatch(line):
                return match
            word, _, rest = line.partition(" ")
            if word.upper() in self._refusals:
                raise OpponentError(f"{self.name} refused {what}: {rest or word}")
            if word.upper() == "MESSAGE":
                self.messages.append(rest)
        raise OpponentError(f"{self.name} gave no answer in {allowed:g} s, and was stopped")

    def _lines(self, turn: Turn[Board], deadline: float) -> Iterator[str]:
        while time.monotonic() < deadline:
            if turn.cancelled():
                raise Cancelled
            try:
                line = self.pipes.output.get(timeout=POLL_SECONDS)
            except Empty:
                continue
            if line is None:
                raise OpponentError(f"{self.name} {self.pipes.ending()}")
            if about := _NAME.match(line):
                self.program = about[1]
            yield line


class Client:
    """Keeps a conversation with an engine for as long as each exchange is completed."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self._conversation: Conversation | None = None

    def running(self) -> Conversation | None:
        return self._conversation if self._conversation and self._conversation.pipes.running() else None

    def restart(self, turn: Turn[Board]) -> Conversation:
        self.end()
        self._conversation = Conversation(self.engine)
        self._conversation.start(turn)
        return self._conversation

    def end(self) -> None:
        if self._conversation:
            self._conversation.pipes.close()
        self._conversation = None

    @contextmanager
    def ending_on_failure(self) -> Iterator[None]:
        """A cancellation ends the engine too, but is not an error."""
        try:
            yield
        except Cancelled:
            self.end()
        except BaseException:
            self.end()
            raise


def place_of(point: str, size: int) -> str:
    return "{},{}".format(*column_and_row(point, size))
