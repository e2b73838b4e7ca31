"""The board as it stands in the pause after a trick or a deal."""

from copy import copy

from attrs import evolve

from .guarded_view import GuardedView


def view_of_round_end(view: GuardedView, ply: int) -> GuardedView:
    """A view that draws, after `ply` moves, the state that the rules give for the pause there."""
    position = view.match.positions[ply]
    if position.round_end is None or position.round_end.shown is None:
        return view
    paused = copy(view)
    paused.match = copy(view.match)
    paused.match.positions = list(view.match.positions)
    paused.match.positions[ply] = evolve(position, state=position.round_end.shown)
    return paused
