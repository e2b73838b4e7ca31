"""The manager's side of the Gomocup protocol: runs an engine and asks it for moves."""

import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from queue import Empty
from typing import cast

from minigames import Engine, OpponentError, Turn

from .coordinates import column_and_row, point_at
from .notation import CHOICES
from .pipes import Pipes
from .rules import FIRST_OFFER, Board, Gomoku

GRACE_SECONDS = 2.5
"""How long past its time an engine may take. The host's own patience is 3 s."""
START_SECONDS = 25
"""How long an engine may take to start and answer START. The host's own patience is 30 s."""
POLL_SECONDS = 0.05
PINGS = 20
NO_MATCH_LIMIT = 2**31 - 1
RULE_NUMBERS = {"freestyle": 0, "exact": 1, "renju": 4}

_OK = re.compile("OK", re.IGNORECASE)
_PLACE = r"(-?[0-9]{1,9})\s*,\s*(-?[0-9]{1,9})"
_MOVE = re.compile(rf"(SUGGEST\s+)?{_PLACE}", re.IGNORECASE)
_SWAP2_ANSWER = re.compile(rf"SWAP|{_PLACE}(?:\s+{_PLACE})*", re.IGNORECASE)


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
        """The options and the moves, up to the engine's last move or the one that it is ready for."""
        self._request: list[str] = []
        """The lines that ask for the move that the engine is ready for."""
        self._promised: dict[tuple[object, ...], str] = {}
        """The moves of its last answer to SWAP2BOARD, after the first, by the game that each continues."""
        self._refusals: set[str] = set()
        """The words that mean that the engine refuses its last command."""
        self._ignores_about = False

    def prepare(self, turn: Turn[Board]) -> None:
        """Does all that the protocol leaves out of the time for a move: above all, it starts the engine."""
        game = _game_of(turn)
        running = self._pipes if self._pipes and self._pipes.running() else None
        if game in self._promised or (running and self._request and self._game == game):
            return
        with self._ending_on_failure():
            follows_a_stone = turn.state.first_colour_seat is not None and game[-1] not in CHOICES
            if running and not self._request and self._game == game[:-1] and follows_a_stone:
                self._wait_until_listening(running, turn)
                self._request = [f"TURN {_place(turn.history[-1], turn.state.size)}"]
            else:
                self._end()
                self._pipes = self._launch()
                self._request = self._start(self._pipes, turn)
            self._game = game

    def move(self, turn: Turn[Board]) -> str | None:
        """The engine's move, or None if it is no longer wanted."""
        if promised := self._promised.pop(_game_of(turn), None):
            return promised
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
            if _asks_swap2(turn.state):
                return self._read_swap2(self._pipes, turn)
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
        self._pipes, self._promised = None, {}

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
        size, history = turn.state.size, [move for move in turn.history if move not in CHOICES]
        self._refusals = {"ERROR", "UNKNOWN"}
        pipes.send(f"START {size}")
        self._expect(pipes, turn, _OK, f"a {size}x{size} board", time.monotonic(), START_SECONDS)
        info = {"rule": RULE_NUMBERS[cast(Gomoku, turn.rules).rule], "timeout_match": 0, **self._info}
        pipes.send(*(f"INFO {key} {int(v) if isinstance(v, bool) else v}" for key, v in info.items()))
        if _asks_swap2(turn.state):
            return ["SWAP2BOARD", *(_place(move, size) for move in history), "DONE"]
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
        move = self._legal_point(cast(Gomoku, turn.rules), turn.state, column, row)
        if suggested:
            pipes.send(f"PLAY {column},{row}")
            self._expect(pipes, turn, _MOVE, "to play its own suggestion", turn.started, allowed)
        return move

    def _read_swap2(self, pipes: Pipes, turn: Turn[Board]) -> str:
        """One answer stands for up to three moves: SWAP takes Black, and a single stone takes White and moves."""
        rules, board = cast(Gomoku, turn.rules), turn.state
        allowed = turn.budget.seconds + GRACE_SECONDS
        answer = self._expect(pipes, turn, _SWAP2_ANSWER, "to play Swap2", turn.started, allowed)[0]
        places = re.findall(_PLACE, answer)
        if len(places) not in {0: (3,), FIRST_OFFER: (0, 1, 2)}.get(board.stones, (0, 1)):
            raise OpponentError(
                f"{self.name} answered {answer[:40]!r} to SWAP2BOARD with {board.stones} stones"
            )
        moves = [CHOICES[len(places)]] if len(places) < 2 else []
        board = rules.play(board, moves[0]) if moves else board
        for column, row in places:
            moves.append(self._legal_point(rules, board, column, row))
            board = rules.play(board, moves[-1])
        self._promised = {(*self._game, *moves[:count]): moves[count] for count in range(1, len(moves))}
        self._game = ()  # the protocol has BOARD follow the opening
        return moves[0]

    def _legal_point(self, rules: Gomoku, board: Board, column: str, row: str) -> str:
        point = point_at(int(column), int(row), board.size)
        if not point or not board.is_free(point):
            raise OpponentError(f"{self.name} played {column},{row}, which is taken or off the board")
        if foul := rules.foul(board, point):
            raise OpponentError(f"{self.name} played {column},{row}, which is forbidden: it makes {foul}")
        return point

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


def _game_of(turn: Turn[Board]) -> tuple[object, ...]:
    rules = cast(Gomoku, turn.rules)
    return (rules.size, rules.rule, rules.swap2, *turn.history)


def _asks_swap2(board: Board) -> bool:
    """SWAP2BOARD cannot ask for the rest of a group of stones, so those are asked for as ordinary moves."""
    return board.offers_choice or (board.first_colour_seat is None and not board.stones)


def _place(move: str, size: int) -> str:
    return "{},{}".format(*column_and_row(move, size))
