"""`minigames-uci`: the engine for chess GUIs, over the Universal Chess Interface."""

import io
import os
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial

import click
from attrs import evolve

from minigames import Finding

from ..ai.analysis import choose_move, rank_moves
from ..ai.kernel.memory import Memory
from ..ai.kernel.table import SLOT_BYTES
from ..ai.levels import LEVELS
from ..ai.play.book import choose_book_move, score_book_move
from ..ai.settings import STYLES
from ..rules.openings import book_positions
from ..rules.position import Position, set_up
from .uci_limits import Limits, read_limits
from .uci_position import read_position

LONGEST_LINE = 1 << 18
ENTRIES_A_MEGABYTE = (1 << 20) // SLOT_BYTES
SMALL_TABLE_BITS = 15
"""A table of this size holds any search of a lower level, and takes no time to make."""
BUDGETS = {level.id: level.opponent.budget for level in LEVELS if level.opponent}
SPINS = {"Threads": (1, 1, 1), "Hash": (16, 1, 1024), "Move Overhead": (50, 0, 5000), "MultiPV": (1, 1, 256)}
"""Each number's default, least and greatest values."""
CHECKS = ("Ponder", "OwnBook", "UCI_Chess960")
"""The options that are true or false. Each is false by default."""


class Job(threading.Thread):
    """One `go`. It runs beside the loop that reads commands, and always ends with `bestmove`."""

    def __init__(self, session: "Session", limits: Limits) -> None:
        super().__init__(daemon=True)
        self._say, self._position, self._level = session.say, session.position, session.level
        self._limits, self._lines = limits, session.spins["MultiPV"]
        self._ponders = session.checks["Ponder"] or limits.ponder
        analyses = limits.infinite or limits.mate or limits.searchmoves or self._lines > 1
        self._uses_book = session.checks["OwnBook"] and not analyses
        self._began = self._clock_began = time.monotonic()
        self._memory = session.memory()
        white = self._position is None or self._position.to_move == 0
        self._enough, self._most = limits.seconds(white, session.spins["Move Overhead"])
        self._stopped = False
        self.answered = False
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
        line: tuple[str, ...] = ("0000",)
        try:
            if self._position and any(self._position.board().legal_moves):
                line = self._search(self._position)
            self.released.wait()
        finally:
            reply = f" ponder {line[1]}" if self._ponders and len(line) > 1 else ""
            self.answered = True
            self._say(f"bestmove {line[0]}{reply}")

    def _search(self, position: Position) -> tuple[str, ...]:
        if self._uses_book and (choice := choose_book_move(position, STYLES[self._level], time.time_ns())):
            finding = score_book_move(position, choice.move, lambda: self._past(self._most))
            self._say("info string book move")
            self._report([finding])
            return finding.line
        for findings in self._deepen(position):
            self._report(findings)
            if self._past(self._enough) or 0 < (findings[0].mate or 0) <= (self._limits.mate or 0):
                break
        return findings[0].line

    def _deepen(self, position: Position) -> Iterator[Sequence[Finding]]:
        limits, budget = self._limits, BUDGETS[self._level]
        depth = min(filter(None, [limits.depth, limits.mate and 6 * limits.mate, budget.depth]), default=None)
        nodes = min(filter(None, [limits.nodes, budget.nodes]), default=None)
        budget, among = evolve(budget, depth=depth, nodes=nodes), limits.searchmoves
        expired = partial(self._past, self._most)
        if self._lines > 1:
            return rank_moves(position, budget, self._memory, expired, lines=self._lines, among=among)
        findings = choose_move(
            position, STYLES[self._level], budget, self._memory, expired, seed=time.time_ns(), among=among
        )
        return ([finding] for finding in findings)

    def _past(self, seconds: float) -> bool:
        return self._stopped or (self.released.is_set() and time.monotonic() - self._clock_began >= seconds)

    def _report(self, findings: Sequence[Finding]) -> None:
        seconds = max(time.monotonic() - self._began, 0.001)
        for number, finding in enumerate(findings, 1):
            rank = f" multipv {number}" if self._lines > 1 else ""
            score = f"mate {finding.mate}" if finding.mate else f"cp {finding.score}"
            effort = f"nodes {finding.nodes} nps {finding.nodes / seconds:.0f} time {seconds * 1000:.0f}"
            self._say(f"info depth {finding.depth}{rank} score {score} {effort} pv {' '.join(finding.line)}")


class Session:
    def __init__(self, write: Callable[[str], None]) -> None:
        self.position: Position | None = set_up("")[0]
        self.level = LEVELS[-1].id
        self.spins = {name: default for name, (default, _, _) in SPINS.items()}
        self.checks = dict.fromkeys(CHECKS, False)
        self._write = write
        self._lock = threading.Lock()
        self._memory: Memory | None = None
        self._megabytes = 0
        self._job: Job | None = None
        self._commands: dict[str, Callable[[Sequence[str]], object]] = {
            "uci": self._introduce,
            "isready": self._get_ready,
            "setoption": self._set_option,
            "ucinewgame": self._new_game,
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
        """For a search whose clock is running, so there is no time to allocate a large table."""
        if self.level != LEVELS[-1].id:
            return Memory(SMALL_TABLE_BITS)  # a weak level must not reuse scores that overlooked moves
        if self._memory is None:
            self._allocate(min(self.spins["Hash"], SPINS["Hash"][0]))
        assert self._memory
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
            self._complain(str(error))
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
        for name in CHECKS:
            self.say(f"option name {name} type check default false")
        self.say(f"option name Level type combo default {LEVELS[-1].id} var {' var '.join(BUDGETS)}")
        self.say("uciok")

    def _get_ready(self, _: Sequence[str]) -> None:
        self._allocate_hash()
        self.say("readyok")

    def _new_game(self, _: Sequence[str]) -> None:
        self._stop()
        if self._job:  # otherwise no search has used the table
            self._memory = self._job = None
        self._allocate_hash()

    def _allocate_hash(self) -> None:
        """A GUI waits for this with the clock stopped. During a search, `isready` must be answered at once."""
        searching = self._job and not self._job.answered
        if self.level != LEVELS[-1].id or searching:
            return
        if self._memory is None or self._megabytes != self.spins["Hash"]:
            self._allocate(self.spins["Hash"])

    def _allocate(self, megabytes: int) -> None:
        self._memory = self._job = None  # free the old table before allocating the new one
        self._memory, self._megabytes = Memory((megabytes * ENTRIES_A_MEGABYTE).bit_length() - 1), megabytes

    def _set_option(self, words: Sequence[str]) -> None:
        name, _, value = " ".join(words).lower().removeprefix("name ").partition(" value ")
        if name == "level":
            if value not in BUDGETS:
                raise ValueError(f"Level must be one of {', '.join(BUDGETS)}")
            self.level = value
        elif check := next((check for check in CHECKS if check.lower() == name), None):
            if value not in ("true", "false"):
                raise ValueError(f"{check} must be true or false")
            self.checks[check] = value == "true"
            if self.checks["OwnBook"]:
                book_positions()  # it is built now, off the clock
        elif spin := next((spin for spin in SPINS if spin.lower() == name), None):
            _, least, most = SPINS[spin]
            if not (value.isdecimal() and least <= float(value) <= most):
                raise ValueError(f"{spin} must be from {least} to {most}")
            self.spins[spin] = int(value)
        else:
            raise ValueError(f"there is no option {name}")

    def _set_position(self, words: Sequence[str]) -> None:
        # After an invalid position, answer with no move and not with a move for the previous position.
        self.position = None
        self.position, unknown = read_position(words, chess960=self.checks["UCI_Chess960"])
        if unknown:
            self._complain(f"unknown words were ignored: {' '.join(unknown)}")

    def _complain(self, text: str) -> None:
        self.say(f"info string {ascii(text[:200])[1:-1]}")

    def _go(self, words: Sequence[str]) -> None:
        self._stop()
        limits, complaints = read_limits(words)
        for complaint in complaints:
            self._complain(complaint)
        self._job = Job(self, limits)
        self._job.start()

    def _stop(self) -> None:
        if self._job:
            self._job.stop()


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
