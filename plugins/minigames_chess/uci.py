"""`minigames-uci`: the engine for chess GUIs, over the Universal Chess Interface."""

import io
import os
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress

import click
from attrs import evolve

from .ai.analysis import Finding, analyse
from .ai.kernel.memory import Memory
from .levels import LEVELS
from .position import FIFTY_MOVES, Position, after, set_up
from .uci_limits import Limits, read_limits

LONGEST_LINE = 1 << 18
ENTRIES_A_MEGABYTE = 1 << 17
BUDGETS = {level.id: level.opponent.budget for level in LEVELS if level.opponent}
SPINS = {"Hash": (16, 1, 1024), "Move Overhead": (50, 0, 5000)}
"""Each number's default, least and greatest values."""


class Job(threading.Thread):
    """One `go`. It runs beside the loop that reads commands, and always ends with `bestmove`."""

    def __init__(self, session: "Session", limits: Limits) -> None:
        super().__init__(daemon=True)
        self._say, self._position, self._level = session.say, session.position, session.level
        self._limits = limits
        self._began = self._clock_began = time.monotonic()
        self._memory = session.memory()
        white = self._position is None or self._position.to_move == 0
        self._enough, self._most = limits.seconds(white, session.spins["Move Overhead"])
        self._stopped = False
        # An infinite or pondering search may not answer until it is told to, even when it has finished.
        self.released = threading.Event()
        if not (limits.infinite or limits.ponder):
            self.released.set()

    @property
    def endless(self) -> bool:
        return not self.released.is_set() or self._limits == Limits()

    def stop(self) -> None:
        self._stopped = True
        self.released.set()
        self.join()

    def start_clock(self) -> None:
        self._clock_began = time.monotonic()
        self.released.set()

    def run(self) -> None:
        move = "0000"
        try:
            if self._position and any(self._position.board().legal_moves):
                move = self._search(self._position)
            self.released.wait()
        finally:
            self._say(f"bestmove {move}")

    def _search(self, position: Position) -> str:
        limits, budget = self._limits, BUDGETS[self._level]
        depth = min(filter(None, [limits.depth, limits.mate and 6 * limits.mate, budget.depth]), default=None)
        nodes = min(filter(None, [limits.nodes, budget.nodes]), default=None)
        for finding in analyse(
            position,
            self._level,
            evolve(budget, depth=depth, nodes=nodes),
            self._memory,
            lambda: self._past(self._most),
            seed=time.time_ns(),
            among=limits.searchmoves,
        ):
            self._report(finding)
            if self._past(self._enough) or 0 < (finding.mate or 0) <= (limits.mate or 0):
                break
        return finding.line[0]

    def _past(self, seconds: float) -> bool:
        return self._stopped or (self.released.is_set() and time.monotonic() - self._clock_began >= seconds)

    def _report(self, finding: Finding) -> None:
        seconds = max(time.monotonic() - self._began, 0.001)
        score = f"mate {finding.mate}" if finding.mate else f"cp {finding.score}"
        effort = f"nodes {finding.nodes} nps {finding.nodes / seconds:.0f} time {seconds * 1000:.0f}"
        self._say(f"info depth {finding.depth} score {score} {effort} pv {' '.join(finding.line)}")


class Session:
    def __init__(self, write: Callable[[str], None]) -> None:
        self.position: Position | None = set_up("")
        self.level = LEVELS[-1].id
        self.spins = {name: default for name, (default, _, _) in SPINS.items()}
        self._write = write
        self._lock = threading.Lock()
        self._memory: Memory | None = None
        self._job: Job | None = None
        self._commands: dict[str, Callable[[Sequence[str]], object]] = {
            "uci": self._introduce,
            "isready": self._get_ready,
            "setoption": self._set_option,
            "ucinewgame": self._forget,
            "position": self._set_position,
            "go": self._go,
            "stop": lambda _: self._stop(),
            "ponderhit": lambda _: self._job.start_clock() if self._job else None,
            "quit": lambda _: self._stop(),
            "debug": lambda _: None,
            "register": lambda _: None,
        }

    def say(self, line: str) -> None:
        with self._lock:
            self._write(line)

    def memory(self) -> Memory:
        # A weak level must not remember what it missed.
        if self._memory is None or self.level != LEVELS[-1].id:
            self._memory = Memory((self.spins["Hash"] * ENTRIES_A_MEGABYTE).bit_length() - 1)
        return self._memory

    def obey(self, line: str) -> bool:
        """Carry out a line, and say whether to read on. Unknown words before a command are skipped."""
        words = line.split()
        at = next((at for at, word in enumerate(words) if word.lower() in self._commands), None)
        try:
            if at is not None:
                self._commands[words[at].lower()](words[at + 1 :])
            elif words:
                raise ValueError(f"unknown command {words[0]}")
        except ValueError as error:
            self.say(f"info string {ascii(str(error)[:200])[1:-1]}")
        return at is None or words[at].lower() != "quit"

    def finish(self) -> None:
        """The input has ended. A search with a limit may still give its answer."""
        if self._job and not self._job.endless:
            self._job.join()
        self._stop()

    def _introduce(self, _: Sequence[str]) -> None:
        self.say("id name minigames")
        self.say("id author the minigames project")
        for name, (default, least, most) in SPINS.items():
            self.say(f"option name {name} type spin default {default} min {least} max {most}")
        self.say(f"option name Level type combo default {LEVELS[-1].id} var {' var '.join(BUDGETS)}")
        self.say("uciok")

    def _get_ready(self, _: Sequence[str]) -> None:
        if self._memory is None:
            self.memory()  # now, while no clock is running
        self.say("readyok")

    def _set_option(self, words: Sequence[str]) -> None:
        name, _, value = " ".join(words).lower().removeprefix("name ").partition(" value ")
        if name == "level":
            if value not in BUDGETS:
                raise ValueError(f"Level must be one of {', '.join(BUDGETS)}")
            self.level = value
        elif name.title() in SPINS:
            _, least, most = SPINS[name.title()]
            if not (value.isdecimal() and least <= float(value) <= most):
                raise ValueError(f"{name.title()} must be from {least} to {most}")
            self.spins[name.title()] = int(value)
        else:
            raise ValueError(f"there is no option {name}")
        self._forget(())

    def _forget(self, _: Sequence[str]) -> None:
        self._memory = None

    def _set_position(self, words: Sequence[str]) -> None:
        self.position = None  # after a refusal, no move is better than a move for the last position
        self.position = read_position(words)

    def _go(self, words: Sequence[str]) -> None:
        self._stop()
        limits, complaints = read_limits(words)
        for complaint in complaints:
            self.say(f"info string {complaint}")
        self._job = Job(self, limits)
        self._job.start()

    def _stop(self) -> None:
        if self._job:
            self._job.stop()


def read_position(words: Sequence[str]) -> Position:
    lowered = [word.lower() for word in words]
    end = lowered.index("moves") if "moves" in lowered else len(words)
    if lowered[:end] != ["startpos"] and not (lowered[:1] == ["fen"] and end > 1):
        raise ValueError("position takes startpos or fen FEN, and then any moves")
    board = set_up(" ".join(words[1:end])).board()
    for word in lowered[end + 1 :]:
        try:
            if not board.push_uci(word):
                raise ValueError
        except ValueError:
            raise ValueError(f"{word} is not a legal move at move {board.fullmove_number}") from None
    # Only the moves since the last capture or pawn move need the slower way, which remembers positions.
    recent = [board.pop() for _ in range(min(board.halfmove_clock, len(board.move_stack), FIFTY_MOVES))]
    position = Position(fen=board.fen())
    for move in reversed(recent):
        position = after(position, move)
    return position


def _print(line: str) -> None:
    with suppress(OSError):  # a GUI that has gone also closes the input, which ends the program
        os.write(sys.stdout.fileno(), f"{line}\n".encode())


@click.command()
def main() -> None:
    """The chess engine of minigames. Name this command in any chess GUI that takes UCI engines."""
    session = Session(_print)
    stream = io.TextIOWrapper(sys.stdin.buffer, encoding="utf-8-sig", errors="replace")
    while line := stream.readline(LONGEST_LINE):
        if len(line) == LONGEST_LINE:
            while line and not line.endswith("\n"):
                line = stream.readline(LONGEST_LINE)
            session.position = None
            session.say(f"info string a line was longer than the limit of {LONGEST_LINE} characters")
        elif not session.obey(line):
            return
    session.finish()
