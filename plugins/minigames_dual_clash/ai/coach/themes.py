"""The ideas in a Dual Clash puzzle."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from attrs import evolve

from minigames import Theme, plural

from ...board import COLOURS, EMPTY, GRAY, SEATS, Board
from ...rules.rules import BLOW, BOMB, DETONATE, DROP, PLACE, DualClash, split
from ..words import placement_effects, safe_cells, summary

_DELAYS = {BLOW: "blow", DROP: "drop", BOMB: "bomb", DETONATE: "bomb"}
MANY_CELLS = 2


def themes(rules: DualClash, state: Board, line: Sequence[str]) -> list[Theme]:
    """In the order of the moves, and each only where it first shows."""
    boards = list(accumulate(line, rules.play, initial=state))
    seat, end = state.to_move, boards[-1]
    found = {theme.name: theme for theme in _choices(rules, state, line[0])}
    for ply, move in enumerate(line):
        if boards[ply].to_move == seat:
            for theme in _ideas(rules, boards[ply], move, boards[ply + 1 :]):
                found.setdefault(theme.name, theme)
    if found and end.is_over and not end.lead(seat):
        found["tie-break"] = Theme("tie-break", "The scores end level, and move points decide.")
    return list(found.values())


def _choices(rules: DualClash, state: Board, move: str) -> Iterator[Theme]:
    """The ideas that show when the first claim is compared with the others."""
    own = _cells_changed(rules, state)
    if move not in own:
        return
    passed = evolve(state, turns_played=state.turns_played + 1)
    theirs, greedy = {} if passed.is_over else _cells_changed(rules, passed), max(own, key=own.__getitem__)
    if theirs.get(move, 0) >= MANY_CELLS and theirs[move] > max(
        (n for cell, n in theirs.items() if cell != move), default=0
    ):
        yield Theme(
            "key cell",
            f"{move} denies {SEATS[passed.to_move]} a claim that would infect {theirs[move]} cells.",
        )
    if own[move] < own[greedy]:
        yield Theme("move order", f"{greedy} would infect more cells, but it is {move} that wins.")


def _cells_changed(rules: DualClash, state: Board) -> dict[str, int]:
    """For each claim, how many other cells it changes."""
    claims = (move for move in rules.moves(state) if split(move)[0] == PLACE)
    return {move: len(state.changes(rules.play(state, move))) - 1 for move in claims}


def _ideas(rules: DualClash, before: Board, move: str, later: Sequence[Board]) -> Iterator[Theme]:
    """`later` has each board from the one after `move` to the end of the line."""
    seat, after, action = before.to_move, later[0], split(move)[0]
    colour, end = COLOURS[seat], later[-1]
    if action != PLACE:
        yield Theme(_DELAYS[action], f"{move} {summary(rules, before, move)}.")
        turns_to_last = before.cells.count(EMPTY) - 1
        if (
            turns_to_last % len(rules.seats)
            and later[1:]
            and EMPTY not in end.cells
            and later[-2].to_move == seat
        ):
            yield Theme("last placement", f"That changes who fills the last cell, and {SEATS[seat]} gets it.")
        return
    if after.full_lines(seat) > before.full_lines(seat) and end.full_lines(seat) > before.full_lines(seat):
        yield Theme("full line", f"{move} completes a line.")
    for rival in range(len(rules.seats)):
        if rival != seat and after.full_lines(rival) < before.full_lines(rival):
            yield Theme("line break", f"{move} breaks {SEATS[rival]}'s line.")
    if not later[1:]:
        return
    changes = before.changes(after)
    kept = [cell for cell, held in changes.items() if held == GRAY and after.changes(end).get(cell) == colour]
    if kept:
        cells = plural(len(kept), "cell")
        yield Theme("two-step capture", f"{move} turns {cells} gray, for a later claim to take.")
    if safe_cells(rules, after, colour) - safe_cells(rules, before, colour) > MANY_CELLS:
        yield Theme("safe cells", f"{move} {placement_effects(rules, before, after)}.")
    elif list(changes.values()).count(colour) > MANY_CELLS:
        yield Theme("harvest", f"{move} {placement_effects(rules, before, after)}.")
