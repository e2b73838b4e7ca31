"""`pbrain-minigames`: the Gomoku AI as a brain for Gomocup managers."""

import io
import math
import re
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from functools import reduce
from typing import Literal, TextIO

import click
from attrs import define, evolve

from minigames import Budget, Opponent, Turn, allot_time, structure

from ...ai.levels import LEVELS
from ...rules.coordinates import column_and_row, point_at
from ...rules.notation import CHOICES
from ...rules.options import Options, Rule
from ...rules.points import EMPTY, STONES, point_names
from ...rules.rules import FIRST_OFFER, SECOND_OFFER, Board, Gomoku
from ..standalone import VERSION, decide, fresh_seed, warm_up

OWN, THEIRS = 1, 2
MAX_LINE = 1000
RULES: dict[str, Rule] = {"0": "freestyle", "1": "exact", "4": "renju", "5": "renju"}
"""By the sum of 1 for exactly five and 4 for Renju."""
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
                stones = _read_stones(following, self._add_owned_stone)
                return None if stones is None else self._move(stones)
            case "SWAP2BOARD":
                stones = _read_stones(following, self._add_opening_stone)
                return None if stones is None else self._swap2(list(stones))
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
            if RULES.get(value) == "renju":
                warm_up(Options().size, renju=True)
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

    def _add_owned_stone(self, line: str, stones: dict[str, int]) -> None:
        place, _, owner = line.rpartition(",")
        if owner.strip() not in (str(OWN), str(THEIRS)) or "," not in place:
            raise Refusal(f"{_quoted(line)} is not column,row,1 or column,row,2")
        stones[self._free_point(place, stones)] = int(owner)

    def _add_opening_stone(self, line: str, stones: dict[str, int]) -> None:
        stones[self._free_point(line, stones)] = THEIRS

    def _move(self, stones: dict[str, int]) -> str:
        started, rules = time.monotonic(), self._rules("free")
        colour = len(stones) % 2
        marks = {OWN: STONES[colour], THEIRS: STONES[1 - colour], None: EMPTY}
        points = "".join(marks[stones.get(point)] for point in point_names(rules.size))
        board = Board(size=rules.size, points=points, to_move=colour)
        if outcome := rules.outcome(board):
            raise Refusal(outcome.reason)
        move = self._decide(rules, board, self._allowance(), started)
        self._stones = {**stones, move: OWN}
        self.clock.spend(time.monotonic() - started)
        return self._place(move)

    def _swap2(self, given: list[str]) -> str:
        """All that Swap2 asks of us after these stones: three stones, two stones, White's move, or SWAP for Black."""
        started, rules, seconds = time.monotonic(), self._rules("swap2"), self._allowance()
        if len(given) not in (0, FIRST_OFFER, SECOND_OFFER):
            raise Refusal(f"SWAP2BOARD takes no stones, three or five, not {len(given)}")
        board = reduce(rules.play, given, rules.start(0))
        seat, placed = rules.turn(board), []
        while rules.turn(board) == seat:
            # A choice of colour leaves half the time for the stone that may follow it.
            move = self._decide(rules, board, seconds / 2 if board.offers_choice else seconds, started)
            board = rules.play(board, move)
            if move not in CHOICES:
                placed.append(move)
        # Where the other seat has yet to choose, a TURN can follow only if it takes White.
        own = int(board.first_colour_seat not in (None, seat))
        self._stones = {point: OWN if ply % 2 == own else THEIRS for ply, point in enumerate(given + placed)}
        self.clock.spend(time.monotonic() - started)
        return " ".join(map(self._place, placed)) or "SWAP"

    def _rules(self, opening: Literal["free", "swap2"]) -> Gomoku:
        size = self._started()
        if self._rule not in RULES:
            known = "0 is freestyle, 1 exactly five, 4 Renju"
            raise Refusal(f"rule {_quoted(self._rule)} is not supported: {known}")
        return Gomoku(Options(size=size, rule=RULES[self._rule], opening=opening))

    def _allowance(self) -> float:
        level = self._opponent.budget
        return min(self.clock.allowance(), level.seconds if level.depth else math.inf)

    def _decide(self, rules: Gomoku, board: Board, seconds: float, started: float) -> str:
        turn = Turn(
            rules=rules,
            state=board,
            opponent=self._opponent.id,
            budget=evolve(self._opponent.budget, seconds=seconds),
            seed=fresh_seed(),
            started=started,
        )
        return decide(turn).move

    def _place(self, point: str) -> str:
        return "{},{}".format(*column_and_row(point, self._size))


def _read_stones(lines: Iterator[str], add: Callable[[str, dict[str, int]], None]) -> dict[str, int] | None:
    """None if the input ends first. A bad line is reported at DONE, when the manager is listening."""
    stones: dict[str, int] = {}
    refusal = None
    for line in lines:
        if line.upper() == "DONE":
            if refusal:
                raise refusal
            return stones
        try:
            add(line, stones)
        except Refusal as error:
            refusal = refusal or error
    return None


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
