"""`pbrain-minigames`: the Gomoku AI as a brain for Gomocup managers."""

import io
import math
import re
import sys
import time
from collections.abc import Iterable, Iterator
from typing import TextIO

import click
from attrs import define, evolve

from minigames import Budget, Opponent, Turn, allot_time, structure

from .coordinates import column_and_row, point_at
from .levels import LEVELS
from .options import Options
from .rules import EMPTY, STONES, Board, Gomoku, point_names
from .standalone import VERSION, decide, fresh_seed, warm_up

OWN, THEIRS = 1, 2
MAX_LINE = 1000
RULES = {"0": "freestyle", "1": "exact"}
OPPONENTS = {level.id: level.opponent for level in LEVELS if level.opponent}

SAFE_SHARE = 0.92
SAFETY_SECONDS = 0.04
"""With SAFE_SHARE, leaves time for the search to notice its deadline and for the move to arrive."""


class Refusal(Exception):
    """A command that cannot be carried out. It has changed nothing."""


@define
class Clock:
    """The manager's limits, in seconds."""

    turn: float = Budget().seconds
    match: float = math.inf
    left: float | None = None
    """What the manager last said was left of the match, less what has been spent since."""
    spent: float = 0

    def allowance(self) -> float:
        left = self.match - self.spent if self.left is None else self.left
        target, _ = allot_time(left)
        return max(0, min(target, self.turn * SAFE_SHARE - SAFETY_SECONDS))

    def spend(self, seconds: float) -> None:
        self.spent += seconds
        if self.left is not None:
            self.left -= seconds

    def new_game(self) -> None:
        if self.spent:  # otherwise `left` came before START, and is about this game
            self.left, self.spent = None, 0


class Brain:
    def __init__(self, opponent: Opponent) -> None:
        self.clock = Clock()
        self._opponent = opponent
        self._rule = "0"
        self._size = 0
        self._stones: dict[str, int] = {}

    def replies(self, lines: Iterable[str]) -> Iterator[str]:
        commands = _until_end(lines)
        for line in commands:
            word, argument = _split(line)
            try:
                if reply := self._obey(word.upper(), argument, commands):
                    yield reply
            except Refusal as refusal:
                yield f"ERROR {refusal}"

    def _obey(self, command: str, argument: str, following: Iterator[str]) -> str | None:
        match command:
            case "INFO":
                self._note(*_split(argument))
                return None
            case "ABOUT":
                return f'name="minigames", version="{VERSION}"'
            case "START":
                return self._start(argument)
            case "RESTART":
                return self._start(str(self._started()))
            case "BEGIN":
                if self._stones:
                    raise Refusal("BEGIN needs an empty board")
                return self._move({})
            case "TURN":
                return self._move({**self._stones, self._free_point(argument, self._stones): THEIRS})
            case "BOARD":
                stones = self._read_board(following)
                return None if stones is None else self._move(stones)
            case "TAKEBACK":
                if not self._stones.pop(self._free_point(argument, {}), None):
                    raise Refusal(f"there is no stone at {_quoted(argument)}")
                return "OK"
            case _:
                return f"UNKNOWN command {_quoted(command)}"

    def _note(self, key: str, value: str) -> None:
        key = key.lower()
        if key == "rule":
            self._rule = value
        elif re.fullmatch(r"-?[0-9]{1,20}(\.[0-9]*)?", value):
            seconds = float(value) / 1000
            if key == "timeout_turn":
                self.clock.turn = seconds
            elif key == "timeout_match":
                self.clock.match = seconds or math.inf
            elif key == "time_left":
                self.clock.left = seconds

    def _start(self, size: str) -> str:
        try:
            options = structure({"size": int(size)}, Options)
        except ValueError:
            raise Refusal(f"the board's size must be from 5 to 20, not {_quoted(size)}") from None
        self._size, self._stones = options.size, {}
        self.clock.new_game()
        warm_up(options.size)
        return "OK"

    def _started(self) -> int:
        if not self._size:
            raise Refusal("no game has been started: send START first")
        return self._size

    def _free_point(self, text: str, stones: dict[str, int]) -> str:
        size = self._started()
        match = re.fullmatch(r"\s*(-?[0-9]{1,9})\s*,\s*(-?[0-9]{1,9})\s*", text)
        if not match:
            raise Refusal(f"{_quoted(text)} is not column,row")
        point = point_at(int(match[1]), int(match[2]), size)
        if not point or point in stones:
            raise Refusal(f"{match[1]},{match[2]} is {'already taken' if point else 'off the board'}")
        return point

    def _read_board(self, lines: Iterator[str]) -> dict[str, int] | None:
        """None if the input ends first. A bad line is reported at DONE, when the manager is listening."""
        stones: dict[str, int] = {}
        refusal = None
        for line in lines:
            if line.upper() == "DONE":
                if refusal:
                    raise refusal
                return stones
            place, _, owner = line.rpartition(",")
            try:
                if owner.strip() not in (str(OWN), str(THEIRS)) or "," not in place:
                    raise Refusal(f"{_quoted(line)} is not column,row,1 or column,row,2")
                stones[self._free_point(place, stones)] = int(owner)
            except Refusal as error:
                refusal = refusal or error
        return None

    def _move(self, stones: dict[str, int]) -> str:
        started, size = time.monotonic(), self._started()
        if self._rule not in RULES:
            raise Refusal(f"rule {_quoted(self._rule)} is not supported: 0 is freestyle, 1 exactly five")
        if len(stones) == size * size:
            raise Refusal("the board is full")
        seat = len(stones) % 2  # both sides play by the same rules, so any count of stones will do
        marks = {OWN: STONES[seat], THEIRS: STONES[1 - seat], None: EMPTY}
        points = "".join(marks[stones.get(point)] for point in point_names(size))
        level = self._opponent.budget
        seconds = min(self.clock.allowance(), level.seconds if level.depth else math.inf)
        turn = Turn(
            rules=Gomoku(structure({"size": size, "rule": RULES[self._rule]}, Options)),
            state=Board(size=size, points=points, to_move=seat),
            opponent=self._opponent.id,
            budget=evolve(level, seconds=seconds),
            seed=fresh_seed(),
            started=started,
        )
        move = decide(turn).move
        self._stones = {**stones, move: OWN}
        self.clock.spend(time.monotonic() - started)
        return "{},{}".format(*column_and_row(move, size))


def _until_end(lines: Iterable[str]) -> Iterator[str]:
    for line in map(str.strip, lines):
        if line.upper() == "END":
            return
        if line:
            yield line


def _split(line: str) -> tuple[str, str]:
    word, argument, *_ = [*line.split(maxsplit=1), "", ""]
    return word, argument


def _quoted(text: str) -> str:
    return ascii(text[:40])


def _lines(stream: TextIO) -> Iterator[str]:
    """A stream's lines, each cut to MAX_LINE."""
    while line := stream.readline(MAX_LINE):
        rest = line
        while rest and not rest.endswith("\n"):
            rest = stream.readline(MAX_LINE)
        yield line


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--level",
    type=click.Choice(list(OPPONENTS), case_sensitive=False),
    default="grandmaster",
    show_default=True,
)
@click.version_option(VERSION)
def main(level: str) -> None:
    """Play Gomoku for a Gomocup manager, such as Piskvork, on standard input and output."""
    stream = io.TextIOWrapper(sys.stdin.buffer, encoding="utf-8-sig", errors="replace")
    for reply in Brain(OPPONENTS[level]).replies(_lines(stream)):
        click.echo(reply)
