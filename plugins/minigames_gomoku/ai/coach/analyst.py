"""What is wrong with a move, and the idea of a puzzle, in a Gomoku player's words."""

from collections.abc import Sequence
from functools import reduce

from attrs import evolve

from minigames import Analyst, Theme

from ...rules.notation import CHOICES
from ...rules.rules import Board, Gomoku
from .. import words
from ..bridge import cell_of, position_of
from ..kernel.board import Position
from ..kernel.shapes import DOUBLE_FOUR, FIVE, FOUR, THREE
from .themes import themes

FEWEST_FOR_A_THREAT = 3
"""With fewer stones on the board, there is no threat to show."""
KINDS = {
    "leaves the four": "Leaving a four unblocked",
    "leaves the open three": "Leaving an open three",
    "spends a four": "Spending a four for nothing",
}
"""By some words of the criticism."""


class GomokuAnalyst(Analyst[Board]):
    rules: Gomoku

    def criticise(self, state: Board, line: Sequence[str], better: Sequence[str]) -> str:
        if not line or line[:1] == better[:1]:
            return ""
        if state.first_colour_seat is None:
            return _opening_fault(line, better)
        winner, better_winner = self._winner(state, line), self._winner(state, better)
        if winner is not None and winner in (state.to_move, better_winner):
            return ""
        faults = []
        if better_winner == state.to_move:
            faults.append(f"misses {self._win(state, better)}")
        if winner is not None:
            faults.append(self._loss(state, line))
        return " and ".join(faults) or self._concession(state, line, better)

    def classify(self, criticism: str) -> str:
        return next((kind for words, kind in KINDS.items() if words in criticism), "")

    def position_keys(self, state: Board) -> list[str]:
        size, points = state.size, state.points
        rows = [points[start : start + size] for start in range(0, len(points), size)]
        columns = [points[start::size] for start in range(size)]
        images = ["".join(lines[::way]) for lines in (rows, columns) for way in (1, -1)]
        turn = f" {state.to_move} {state.first_colour_seat}"
        return [image[::way] + turn for image in images for way in (1, -1)]

    def themes(self, state: Board, line: Sequence[str], before: Board) -> Sequence[Theme]:
        return () if state.first_colour_seat is None else list(themes(*self._kernel(state, line)))

    def gain(self, state: Board, line: Sequence[str]) -> str:
        """Nothing short of five is a gain, so a puzzle runs to the end."""
        return ""

    def pass_turn(self, state: Board) -> Board | None:
        if state.first_colour_seat is None or state.stones < FEWEST_FOR_A_THREAT or self.rules.outcome(state):
            return None
        passed = evolve(state, to_move=1 - state.to_move)
        return None if self.rules.outcome(passed) else passed

    def _winner(self, state: Board, line: Sequence[str]) -> int | None:
        """The colour that makes five at the end of a line, if either does."""
        end = reduce(self.rules.play, line, state)
        return 1 - end.to_move if end.winning_line else None

    def _win(self, state: Board, line: Sequence[str]) -> str:
        """A line in which the side to move makes five, as a noun."""
        position, cells = self._kernel(state, line)
        if len(line) == 1:
            return f"five in a row at {line[0]}"
        if len(line) == 3 and position.threat(state.to_move, cells[0]) == DOUBLE_FOUR:
            return f"{words.threat_at(position, state.to_move, cells[0])} at {line[0]}"
        if words.is_win_by_fours(position, cells):
            return f"a win {words.by_fours(position, cells)}"
        return f"a win in {len(line) // 2 + 1} moves{words.by_foul(position, cells)}"

    def _loss(self, state: Board, line: Sequence[str]) -> str:
        """What is wrong with a line in which the other side makes five."""
        other = 1 - state.to_move
        position, cells = self._kernel(state, line)
        if len(line) == 2 and position.threat(other, cells[1]) == FIVE and position.can_play(cells[1]):
            return "leaves the four unblocked"
        if len(line) == 4 and words.threat_at(position, other, cells[1]) == words.OPEN_FOUR:
            return "leaves the open three"
        return f"allows {self._win(self.rules.play(state, line[0]), line[1:])}"

    def _concession(self, state: Board, line: Sequence[str], better: Sequence[str]) -> str:
        """What a line without a five gives away: a threat that the better move prevents, or a four."""
        if len(line) < 2 or not better:
            return ""
        side, other = state.to_move, 1 - state.to_move
        position, (move, reply, *rest) = self._kernel(state, line)
        is_four = position.threat(side, move) >= FOUR
        position.play(cell_of(better[0], state.size))
        prevented = position.threat(other, reply) < THREE
        position.undo()
        position.play(move)
        if is_four and position.threat(side, reply) == FIVE:
            made = words.threat_at(position, other, reply)
            if made:
                return f"forces {line[1]}, which makes {made}"
            position.play(reply)
            quiet = (
                rest and position.threat(side, rest[0]) < THREE and not position.can_make(side, DOUBLE_FOUR)
            )
            return "spends a four with no threat to follow" if quiet else ""
        made = words.threat_at(position, other, reply)
        return f"allows {made} at {line[1]}" if made and prevented else ""

    def _kernel(self, state: Board, line: Sequence[str]) -> tuple[Position, list[int]]:
        return position_of(state, self.rules.rule), [cell_of(move, state.size) for move in line]


def _opening_fault(line: Sequence[str], better: Sequence[str]) -> str:
    """Before Swap2's choice of colour has been made."""
    taken = next((move for move in line if move in CHOICES), "")
    if better and better[0] in CHOICES:
        return f"passes up {better[0].title()}, the better colour"
    if taken and taken != line[0]:
        return f"favours {taken.title()}, which the opponent can take"
    return ""
