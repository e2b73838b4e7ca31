"""The board on which SGF's moves are read and written."""

import re
from copy import copy
from functools import cached_property
from itertools import product, zip_longest
from string import ascii_lowercase
from typing import Any, Self

from ...rules.cells import cell_name
from ...rules.rules import IllegalMove, Outcome, Rules
from .properties import OWN_MOVE, SIDES
from .syntax import Node, Properties

PASS = "pass"

_LETTERS = re.compile("([a-z])([a-z])")
_ALGEBRAIC = re.compile("([a-z])([0-9]{1,2})")


class NullMove(ValueError):
    """A pass that the rules do not have. The game is kept up to it, where another illegal move would refuse it."""


class Board:
    """Plays a file's moves under a game's rules. The first seat is Black, and a pass is the move `pass`.

    With a `size`, moves are points, as `cell` names them. Without one, they are written as the rules describe them.
    A `where` is the place in the file by which an error names a move.
    """

    algebraic = False
    """True if points are written as `c4`, counted from the top left. Two letters, as in `cd`, are always read."""

    def __init__(self, rules: Rules[Any], size: int = 0) -> None:
        self.rules, self.size, self.state = rules, size, rules.start(0)
        self.moves: list[str] = []
        """Those of the present line, as the rules spell them."""
        self.notices: list[str] = []
        """What the user should be told about the game. Its branches share this list."""

    def branch(self) -> Self:
        """A copy on which to play a variation."""
        branch = copy(self)
        branch.moves = []
        return branch

    def cell(self, column: int, row: int) -> str:
        """The rules' name for a point that is counted from 0 at the top left. By default it is `cell_name`'s."""
        return cell_name(column, self.size - 1 - row)

    def seat(self, side: str) -> int:
        """The seat that the file calls `B` or `W`."""
        return SIDES.index(side)

    def turn(self) -> int:
        """The seat to move."""
        return self.rules.turn(self.state)

    def outcome(self) -> Outcome | None:
        """The result, if the moves have ended the game."""
        return self.rules.outcome(self.state)

    def margin(self, outcome: Outcome) -> str:
        """What follows `B+` in the result of a game that the moves have ended. By default, the scores' difference."""
        return str(max(outcome.scores) - min(outcome.scores)) if outcome.scores else ""

    def play(self, text: str, where: str) -> None:
        """Play a move that is spelt for `Rules.parse`."""
        if self.outcome():
            raise ValueError(f"{where} comes after the end of the game")
        try:
            move = self.rules.parse(self.state, text)
        except IllegalMove as error:
            raise ValueError(f"{where} cannot be played: {error}") from None
        self.state = self.rules.play(self.state, move)
        self.moves.append(move)

    def read_move(self, side: str, value: str, where: str) -> None:
        """Play `B[value]` or `W[value]`. A file may leave a pass out, or give one where the rules skip a turn."""
        is_pass = value.lower() in ("", PASS) or (value == "tt" and 0 < self.size < 20)
        if self.outcome():
            return None if is_pass else self.play(value, where)
        if self.seat(side) != self.turn():
            legal = self.rules.moves(self.state)
            if PASS not in legal and is_pass:
                return None
            if PASS not in legal:
                raise ValueError(f"{where} is out of turn: {SIDES[1 - SIDES.index(side)]} is to move")
            if len(legal) > 1:
                self.notices.append(f"A pass was put in before {where}, since that side moves twice running.")
            self.play(PASS, where)
        if is_pass and PASS not in self.rules.moves(self.state):
            raise NullMove(f"{where}, which places no stone")
        return self.play(PASS if is_pass else self.point(value, where) if self.size else value, where)

    def read_setup(self, node: Node, *, at_start: bool) -> None:
        """Act on a node with `AB`, `AW` or `AE`. By default it is refused."""
        raise ValueError(f"line {node.line}: stones cannot be set up in this game")

    def set_up_in_turn(self, node: Node, *, at_start: bool) -> None:
        """A `read_setup` for a game whose stones are never moved or taken: it plays them in turn."""
        if not at_start or node.value("AE"):
            raise ValueError(
                f"line {node.line}: stones can be set up only before the first move, and not removed"
            )
        stones = {side: self.points(node, f"A{side}") for side in SIDES}
        first, second = sorted(SIDES, key=self.seat)
        lead = len(stones[first]) - len(stones[second])
        if lead not in (0, 1) or node.value("PL").upper() not in ("", second if lead else first):
            raise ValueError(
                f"line {node.line}: moves in turn cannot set up {len(stones['B'])} black and {len(stones['W'])} white "
                "stones with that side to move"
            )
        for point in (
            point for pair in zip_longest(stones[first], stones[second]) for point in pair if point
        ):
            self.play(point, f"line {node.line}: the stone set up on {point}")
        self.notices.append("The stones that were set up were read as moves, in turn.")

    def write_move(self, move: str) -> Properties:
        """Play a move, and return its node's properties. One that is no point goes in the private property `XM`."""
        side = SIDES[self.turn()]
        word = self._values.get(move) if self.size else self.rules.describe(self.state, move)
        self.play(move, repr(move))
        return {side: [""]} if move == PASS else {side: [word]} if word else {OWN_MOVE: [move]}

    def point(self, value: str, where: str) -> str:
        """The rules' name for a point in the file."""
        return self.cell(*self._coordinates(value, where))

    def value(self, point: str) -> str:
        """A point as the file spells it."""
        return self._values[point]

    def points(self, node: Node, name: str) -> list[str]:
        """The points of a list such as `AB`'s, in which `aa:bc` stands for a rectangle."""
        points = []
        for value in node.properties.get(name, [])[: self.size**2 + 1]:
            first, _, last = value.strip().partition(":")
            corners = (
                self._coordinates(corner, node.place(name, value)) for corner in (first, last or first)
            )
            spans = (range(min(pair), max(pair) + 1) for pair in zip(*corners, strict=True))
            points += [self.cell(column, row) for column, row in product(*spans)]
        return points

    def _coordinates(self, value: str, where: str) -> tuple[int, int]:
        match = _LETTERS.fullmatch(value.lower()) or (self.algebraic and _ALGEBRAIC.fullmatch(value.lower()))
        if not match:
            form = "a letter and a number, like c4" if self.algebraic else "two letters, like hh"
            raise ValueError(f"{where} is not a point, which is written as {form}")
        column, row = (int(part) - 1 if part.isdigit() else ord(part) - ord("a") for part in match.groups())
        if column >= self.size or not 0 <= row < self.size:
            raise ValueError(f"{where} is off the {self.size}x{self.size} board")
        return column, row

    @cached_property
    def _values(self) -> dict[str, str]:
        """Each point as the file spells it, by the rules' name."""
        return {
            self.cell(
                column, row
            ): f"{ascii_lowercase[column]}{row + 1 if self.algebraic else ascii_lowercase[row]}"
            for column, row in product(range(self.size), repeat=2)
        }
