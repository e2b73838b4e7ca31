"""The controller's side of the Go Text Protocol, version 2, which engines of Hex and Reversi speak too."""

import re
import time
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from attrs import evolve

from ..opponents.opponent import Decision, Opponent, OpponentError, Turn
from ..rules.rules import IllegalMove
from .engines import Engine, engine_opponents
from .process import EngineClient, EngineProcess

COLOURS = ("b", "w")
PASS, RESIGN = "pass", "resign"
REVIEW_NODES = 1000
REVIEW_SECONDS = 0.25
"""GTP has no limit on nodes, so this much time stands for `REVIEW_NODES`."""
MOST_LINES = 5000

_RESPONSE = re.compile(r"([=?])([0-9]{1,9})\s*(.*)")

Play = tuple[int, str]
"""A seat, and its move as GTP spells it."""


class GtpProcess(EngineProcess):
    """A running engine, and what it has been told."""

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine, "quit")
        self.commands: set[str] = set()
        """Those that it lists."""
        self.game: Sequence[str] = ()
        """The commands that began its game."""
        self.plays: list[Play] = []
        """The moves on its board."""
        self.starting = False
        """Whether it is allowed the time for starting, and not the time for a move."""
        self._number = 0

    def ask(self, turn: Turn[Any], command: str) -> str:
        """The first line of the answer. A refusal raises OpponentError."""
        sign, text = self._response(turn, self._numbered(command))
        if sign == "?":
            raise OpponentError(f"{self.engine.name} refused '{command}': {text[:200]}")
        return text

    def try_to(self, turn: Turn[Any], command: str) -> str | None:
        """Like `ask`, but None if the engine does not know the command or refuses it."""
        if command.partition(" ")[0] not in self.commands:
            return None
        sign, text = self._response(turn, self._numbered(command))
        return text if sign == "=" else None

    def ask_list(self, turn: Turn[Any], command: str) -> list[str]:
        """The words of an answer that may take several lines. They end where the next command's answer begins."""
        words = self.ask(turn, command).split()
        following: list[str] = []
        self._response(turn, self._numbered("protocol_version"), following)
        return words + " ".join(following).split()

    def _numbered(self, command: str) -> str:
        self._number += 1
        self.send(f"{self._number} {command}")
        return str(self._number)

    def _response(self, turn: Turn[Any], number: str, earlier: list[str] | None = None) -> tuple[str, str]:
        """Only the numbered response counts, so a banner or a late line is never taken for one."""
        lines = self.answer(turn, starting=self.starting)
        while not ((match := _RESPONSE.fullmatch(line := next(lines))) and match[2] == number):
            if earlier is not None and len(earlier) < MOST_LINES:
                earlier.append(line)
        return match[1], match[3]


class GtpClient(EngineClient[GtpProcess]):
    """Has a GTP engine play or coach a game of two seats, of which the first is Black.

    A subclass defines `new_game`. By default, moves are sent as the rules spell them, and there are no scores.
    """

    seconds = 1.0
    """The time for a move, unless the settings give another."""
    scoring_command = ""
    """The command from which `decide` gets scores. An engine without it names a move, and cannot review a game."""

    @classmethod
    def opponents(cls, settings: Mapping[str, Any]) -> list[Opponent]:
        """An opponent for each engine in a game's settings. Each of its `options` is a command and its argument."""
        return engine_opponents(
            settings, cls, prepare=cls.prepare, review_nodes=REVIEW_NODES, seconds=cls.seconds
        )

    def new_game(self, gtp: GtpProcess, turn: Turn[Any]) -> Sequence[str]:
        """The commands that come before `clear_board`, such as `boardsize 9`."""
        raise NotImplementedError

    def plays(self, turn: Turn[Any]) -> list[Play]:
        """The moves that bring the engine's board to the turn's position."""
        state, plays = turn.rules.start(0), []
        for move in turn.history:
            plays.append((turn.rules.turn(state), move))
            state = turn.rules.play(state, move)
        if state != turn.state:
            raise OpponentError(f"{self.engine.name} cannot be given a position that no moves lead to")
        return plays

    def allow(self, gtp: GtpProcess, turn: Turn[Any], seconds: float) -> None:
        """Tell the engine its time for the next move. GTP counts whole seconds."""
        whole = max(1, int(seconds))
        gtp.try_to(turn, f"time_settings 0 {whole} 1")
        gtp.try_to(turn, f"time_left {self.colour(turn)} {whole} 1")

    def generate(self, gtp: GtpProcess, turn: Turn[Any], command: str = "genmove") -> str:
        """The engine's answer to `genmove` or to a command like it, in small letters. It plays that move."""
        vertex = gtp.ask(turn, f"{command} {self.colour(turn)}").lower()
        if vertex != RESIGN:
            gtp.plays.append((turn.rules.turn(turn.state), vertex))
        return vertex

    def decide(self, gtp: GtpProcess, turn: Turn[Any]) -> Decision:
        """The engine's move. With `turn.lines`, a subclass adds whatever scores the engine can give."""
        return self.decision(gtp, turn, self.generate(gtp, turn))

    def decision(self, gtp: GtpProcess, turn: Turn[Any], vertex: str) -> Decision:
        """The decision for an engine's answer. One that resigns still names its best move, for a hint."""
        name, legal = self.engine.name, turn.rules.moves(turn.state)
        if vertex == RESIGN:
            best = (gtp.try_to(turn, f"reg_genmove {self.colour(turn)}") or PASS).lower()
            move = next(move for move in (best, PASS, legal[0]) if move in legal)
            return Decision(move=move, summary=f"{name} sees no way to win", resigns=True)
        try:
            return Decision(move=turn.rules.parse(turn.state, vertex))
        except IllegalMove as error:
            raise OpponentError(
                f"{name} played {vertex[:20]!r}, which is refused: {str(error)[:200]}"
            ) from None

    def colour(self, turn: Turn[Any]) -> str:
        """The side to move, as `b` or `w`."""
        return COLOURS[turn.rules.turn(turn.state)]

    def prepare(self, turn: Turn[Any]) -> None:
        """Start the engine if need be, and set up its board. This is off the clock."""
        turn = evolve(turn, started=time.monotonic())
        with self.exchange():
            if not (gtp := self.running()):
                self.end()
                gtp = self.process = GtpProcess(self.engine)
            gtp.starting = True
            gtp.commands = gtp.commands or set(gtp.ask_list(turn, "list_commands"))
            self.set_board(gtp, turn)
            gtp.starting = False

    def set_board(self, gtp: GtpProcess, turn: Turn[Any]) -> None:
        """Send the moves that the engine lacks. After an undo, or for another game, its board is cleared first."""
        game, plays = self.new_game(gtp, turn), self.plays(turn)
        if game != gtp.game or plays[: len(gtp.plays)] != gtp.plays:
            gtp.game, gtp.plays = game, []
            options = self.engine.options.items()
            for command in (*game, *(f"{key} {int(v) if isinstance(v, bool) else v}" for key, v in options)):
                gtp.ask(turn, command)
            gtp.ask(turn, "clear_board")
        for seat, vertex in plays[len(gtp.plays) :]:
            # Engines of Reversi skip a turn by themselves, and refuse to be told of it.
            (gtp.try_to if vertex == PASS else gtp.ask)(turn, f"play {COLOURS[seat]} {vertex}")
        gtp.plays = plays

    def __call__(self, turn: Turn[Any]) -> Iterator[Decision]:
        if not turn.cancelled():
            self.prepare(turn)
        if turn.cancelled() or not (gtp := self.process):
            return
        seconds, decision = turn.budget.seconds, None
        if turn.lines:  # an analysis may have no end, and GTP cannot stop a search
            nodes = turn.budget.nodes
            if nodes and self.scoring_command not in gtp.commands:
                raise OpponentError(
                    f"{self.engine.name} gives moves but no scores, so it cannot review a game"
                )
            seconds = min(seconds, REVIEW_SECONDS * nodes / REVIEW_NODES if nodes else self.seconds)
        with self.exchange():
            self.allow(gtp, turn, seconds)
            decision = self.decide(gtp, turn)
        if decision:
            yield decision
