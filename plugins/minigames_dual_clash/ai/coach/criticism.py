"""Describes what is wrong with a move, using only what its refutation shows."""

from collections.abc import Sequence
from itertools import accumulate

from minigames import cell_name, plural

from ...board import COLOURS, EMPTY, SEATS, Board
from ...rules.rules import PLACE, DualClash, split
from ..words import safe_cells


class _Line:
    """A sequence of moves, with the state before each and after the last."""

    def __init__(self, rules: DualClash, state: Board, moves: Sequence[str]) -> None:
        self.moves = moves
        self.states = list(accumulate(moves, rules.play, initial=state))
        self.start, self.after, self.end = state, self.states[1], self.states[-1]
        outcome = rules.outcome(self.end)
        self.winner = outcome.payoffs.index(1) if outcome and 1 in outcome.payoffs else None

    def lines_kept(self, seat: int) -> set[int]:
        """The rows and columns that a seat completes, and still has at the end."""
        return _full_lines(self.end, seat) - _full_lines(self.start, seat)

    def completion(self, seat: int) -> tuple[str, str]:
        """The first of `lines_kept` in words, and the move that completes it."""
        kept = self.lines_kept(seat)
        return next(
            (_line_name(state, min(full)), move)
            for move, state in zip(self.moves, self.states[1:], strict=True)
            if (full := kept & _full_lines(state, seat))
        )

    def cells_gained(self, seat: int, ply: int) -> int:
        return self.states[ply + 1].cells.count(COLOURS[seat]) - self.states[ply].cells.count(COLOURS[seat])


def criticise(rules: DualClash, state: Board, line: Sequence[str], better: Sequence[str]) -> str:
    """The worst fault that `line` has and `better` does not, or an empty string."""
    if not line or not better or line[0] == better[0]:
        return ""
    played, best = _Line(rules, state, line), _Line(rules, state, better)
    return (
        _result(played, best)
        or _lines(played, best)
        or _explosion(played, best)
        or _claim(rules, played, best)
    )


def _result(played: _Line, best: _Line) -> str:
    seat, winner = played.start.to_move, played.winner
    if winner is not None and winner != seat and (best.winner == seat or best.winner is None):
        lead = played.end.lead(winner)
        margin = f"by {lead}" if lead else "on move points"
        if played.after.is_over:
            return f"ends the game, and {SEATS[winner]} wins {margin}"
        if played.states[-2].to_move == winner and EMPTY not in played.end.cells:
            return f"lets {SEATS[winner]} fill the last cell and win {margin}"
        return f"lets {SEATS[winner]} win {margin}"
    if best.winner == seat != winner:
        return "leaves nobody the winner" if played.end.is_over else f"misses a win with {best.moves[0]}"
    return ""


def _lines(played: _Line, best: _Line) -> str:
    seat = played.start.to_move
    if broken := (_full_lines(played.start, seat) - _full_lines(played.after, seat)) & _full_lines(
        best.after, seat
    ):
        return f"breaks {SEATS[seat]}'s own {_line_name(played.start, min(broken))}"
    for rival in range(len(played.start.points)):
        if rival != seat and played.lines_kept(rival) and not best.lines_kept(rival):
            name, move = played.completion(rival)
            return f"lets {SEATS[rival]} complete {name} with {move}"
    if best.lines_kept(seat) and not played.lines_kept(seat):
        return f"misses the chance to complete {best.completion(seat)[0]}"
    return ""


def _explosion(played: _Line, best: _Line) -> str:
    start, seat = played.start, played.start.to_move
    if split(played.moves[0])[0] == PLACE:
        return ""
    theirs = -sum(played.cells_gained(rival, 0) for rival in range(len(start.points)) if rival != seat)
    own = -played.cells_gained(seat, 0)
    holders = [SEATS[rival] for rival, left in enumerate(played.after.rations) if left]
    if holders and played.after.has_used_ration(seat) and not best.after.has_used_ration(seat):
        return f"uses up the ration while {holders[0]} still has one"
    if own > theirs and own > -best.cells_gained(seat, 0):
        return f"destroys {own} of {SEATS[seat]}'s own cells for {plural(theirs, 'rival cell')}"
    return ""


def _claim(rules: DualClash, played: _Line, best: _Line) -> str:
    seat, rival = played.start.to_move, played.after.to_move
    if len(played.moves) > 1 and len(best.moves) > 1 and split(played.moves[1])[0] == PLACE:
        # The cell that is claimed does not count as taken.
        taken = played.cells_gained(rival, 1) - 1
        if taken >= 2 and taken > best.cells_gained(rival, 1) - 1:
            return f"lets {SEATS[rival]} take {taken} cells with {played.moves[1]}"
    if split(played.moves[0])[0] != PLACE or split(best.moves[0])[0] != PLACE:
        return ""
    before = safe_cells(rules, played.start, COLOURS[seat])
    safe, safer = (safe_cells(rules, each.after, COLOURS[seat]) - before for each in (played, best))
    if 0 <= safe < safer:
        return f"makes {_cells(safe)} safe from infection, where {best.moves[0]} makes {safer} safe"
    taken, more = (each.cells_gained(seat, 0) - 1 for each in (played, best))
    if 0 <= taken < more:
        return f"takes {_cells(taken)}, where {best.moves[0]} takes {more}"
    return ""


def _cells(count: int) -> str:
    return plural(count, "cell") if count else "no cell"


def _full_lines(state: Board, seat: int) -> set[int]:
    return {index for index, held in enumerate(state.lines()) if held == COLOURS[seat] * state.size}


def _line_name(state: Board, index: int) -> str:
    return f"row {index + 1}" if index < state.size else f"column {cell_name(index - state.size, 0)[0]}"
