"""Dual Clash for reviews, puzzles and the analysis board."""

from collections.abc import Mapping, Sequence

from attrs import evolve

from minigames import Analyst, Theme

from ...board import BOMBS, COLOURS, EMPTY, GRAY, SEATS, WALL, Board, cell_index
from ...rules.rules import DualClash
from .criticism import criticise
from .themes import themes

WALL_KEY = "w"


class DualClashAnalyst(Analyst[Board]):
    rules: DualClash

    def criticise(self, state: Board, line: Sequence[str], better: Sequence[str]) -> str:
        return criticise(self.rules, state, line, better)

    def position_keys(self, state: Board) -> list[str]:
        return [f"{state.cells} {state.to_move} {state.rations} {len(state.points)}"]

    def themes(self, state: Board, line: Sequence[str], before: Board) -> Sequence[Theme]:
        return themes(self.rules, state, line)

    def gain(self, state: Board, line: Sequence[str]) -> str:
        """No lead is safe from an explosion, so a puzzle runs to the end."""
        return ""

    def pass_turn(self, state: Board) -> Board | None:
        passed = evolve(state, turns_played=state.turns_played + 1)
        return None if state.is_over or passed.is_over else passed

    def pieces(self) -> Mapping[str, str]:
        seats = list(enumerate(self.rules.seats))
        pieces = {COLOURS[seat]: f"{name} cell" for seat, name in seats}
        if self.rules.has_gray:
            pieces[GRAY] = "Gray cell"
        pieces[WALL_KEY] = "Wall"
        if self.rules.options.bombs:
            pieces |= {BOMBS[seat]: f"{name} bomb" for seat, name in seats}
        return pieces

    def place(self, state: Board, target: str, piece: str | None) -> Board:
        index = cell_index(target, state.size)
        held = EMPTY if piece is None else WALL if piece == WALL_KEY else piece
        return evolve(state, cells=state.cells[:index] + held + state.cells[index + 1 :])

    def position_option(self, state: Board, seat: int) -> str:
        """The cells and the first mover. Rations, move points and turns start afresh."""
        return f"{state}:{SEATS[seat].lower()}" if seat else str(state)
