"""Commands to a running Gomocup engine, and the wait for each answer."""

import re
import time
from collections import deque
from collections.abc import Iterator, Mapping
from typing import cast

from attrs import evolve

from minigames import Engine, OpponentError, Turn
from minigames.engines import EngineClient, EngineProcess

from ...rules.coordinates import column_and_row, point_at
from ...rules.rules import Board, Gomoku

PING_SECONDS = 0.05
PINGS = 20
MOST_MESSAGES = 1000
LONGEST_MESSAGE = 500
NO_MATCH_LIMIT = 2**31 - 1
RULE_NUMBERS = {"freestyle": 0, "exact": 1, "renju": 4}

PLACE = r"(-?[0-9]{1,9})\s*,\s*(-?[0-9]{1,9})"
_OK = re.compile("OK", re.IGNORECASE)
_NAME = re.compile(r'name="([^"]*)"')
_MOVE = re.compile(rf"(SUGGEST\s+)?{PLACE}", re.IGNORECASE)


class Conversation(EngineProcess):
    def __init__(self, engine: Engine) -> None:
        super().__init__(engine, "END", "\r\n")
        self.name = engine.name
        self.messages: deque[str] = deque(maxlen=MOST_MESSAGES)
        """What it has said with MESSAGE since it was last asked for a move."""
        self.program = ""
        """The name in its answer to ABOUT."""
        self._refusals = {"ERROR", "UNKNOWN"}
        """The words that mean that the engine refuses its last command."""
        self._ignores_about = False

    def start(self, turn: Turn[Board]) -> None:
        """Opens a game with the turn's board and rule."""
        size = turn.state.size
        self.send(f"START {size}")
        self.expect(evolve(turn, started=time.monotonic()), _OK, f"a {size}x{size} board", starting=True)
        self.inform(
            {"rule": RULE_NUMBERS[cast(Gomoku, turn.rules).rule], "timeout_match": 0, **self.engine.options}
        )

    def inform(self, info: Mapping[str, object]) -> None:
        self.send(*(f"INFO {key} {int(v) if isinstance(v, bool) else v}" for key, v in info.items()))

    def wait_until_listening(self, turn: Turn[Board]) -> None:
        """Rapfi drops whatever arrives just after its move, so send ABOUT until it answers.

        A slow engine answers every one of these, some of them after the next request has been sent. Every engine
        must know that request, so an UNKNOWN from now on is about ABOUT. So is an ERROR, if that was its first answer.
        """
        self._refusals.discard("UNKNOWN")
        for _ in range(1 if self._ignores_about else PINGS):
            self.send("ABOUT")
            for line in self.lines(turn, time.monotonic() + PING_SECONDS):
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
        self.send(*lines)

    def read_move(self, turn: Turn[Board]) -> str:
        suggested, column, row = self.expect(turn, _MOVE, "to move").groups()
        move = self.legal_point(cast(Gomoku, turn.rules), turn.state, column, row)
        if suggested:
            self.send(f"PLAY {column},{row}")
            self.expect(turn, _MOVE, "to play its own suggestion")
        return move

    def legal_point(self, rules: Gomoku, board: Board, column: str, row: str) -> str:
        point = point_at(int(column), int(row), board.size)
        if not point or not board.is_free(point):
            raise OpponentError(f"{self.name} played {column},{row}, which is taken or off the board")
        if foul := rules.foul(board, point):
            raise OpponentError(f"{self.name} played {column},{row}, which is forbidden: it makes {foul}")
        return point

    def expect(
        self, turn: Turn[Board], answer: re.Pattern[str], what: str, *, starting: bool = False
    ) -> re.Match[str]:
        lines = self.answer(turn, starting=starting)
        while not (match := answer.fullmatch(line := next(lines))):
            word, _, rest = line.partition(" ")
            if word.upper() in self._refusals:
                raise OpponentError(f"{self.name} refused {what}: {rest[:LONGEST_MESSAGE] or word}")
            if word.upper() == "MESSAGE":
                self.messages.append(rest[:LONGEST_MESSAGE])
        return match

    def lines(self, turn: Turn[Board], deadline: float) -> Iterator[str]:
        for line in super().lines(turn, deadline):
            if about := _NAME.match(line):
                self.program = about[1]
            yield line


class Client(EngineClient[Conversation]):
    def restart(self, turn: Turn[Board]) -> Conversation:
        self.end()
        self.process = Conversation(self.engine)
        self.process.start(turn)
        return self.process


def place_of(point: str, size: int) -> str:
    return "{},{}".format(*column_and_row(point, size))
