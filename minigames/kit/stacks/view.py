"""The view of a race in which a roll is played one die at a time."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any

from ...rules.rules import S
from ...views.canvas import Text
from ...views.view import Frame, Scene, View
from ..dice.dice import Dice
from ..dice.view import dice_faces
from ..looks import looks_for
from ..parts import part_of
from .drawing import Stack, stack_track
from .plays import places_in
from .rules import TrackRules

Rows = Sequence[Sequence[Sequence[Stack]]]


class TrackView(View[S], ABC):
    """Draws the stacks and the dice of `TrackRules`. Each die is played by picking a piece and then its goal."""

    rules: TrackRules[S]

    @abstractmethod
    def rows(self, state: S, seat: int, position: Any) -> Rows:
        """The top and bottom rows for `stack_track`, as `seat` sees and names them.

        `position` is one of `Plays`' to draw in place of the state's own, or else None.
        """

    def draw(self, scene: Scene[S]) -> Frame:
        """The track. Override it to call `track` with a panel and a prompt."""
        return self.track(scene)

    def track(self, scene: Scene[S], *, panel: Text = "", prompt: str = "") -> Frame:
        """The track with any half-made move, or else with the last one marked. It has the names that the mover uses."""
        state, plays, own = scene.state, self.rules.plays(scene.state), scene.seat or 0
        seat = self.rules.turn(state) if scene.choices else own
        faces = part_of(state, Dice).faces
        position, unplayed = plays.partway(scene.picked) if plays and scene.picked[1:] else (None, None)
        rows = self.rows(state, seat, position) if position is not None else self._marked(scene, seat)
        if unplayed and len(set(faces)) == 1:
            faces = max(faces, unplayed, key=len)
        if plays and not prompt and scene.choices:
            prompt = "Pick where it goes." if len(scene.picked) % 2 else "Pick a piece to move."
            prompt = "The roll cannot be played." if "pass" in plays.results else prompt
        return stack_track(
            scene,
            self.rules.seats,
            *rows,
            middle=lambda size: dice_faces(scene, faces, unplayed=unplayed, size=size),
            flipped=seat != own,
            panel=panel,
            prompt=prompt,
        )

    def legend(self, scene: Scene[S]) -> list[str]:
        """Each seat's name, with its piece where colour does not tell."""
        names = self.rules.seats
        pieces = (
            look.character(color=False, ascii=scene.ascii) for look in looks_for(tuple(names), ("stone",))
        )
        is_plain = scene.ascii or not scene.color
        return [f"{name} {piece}" if is_plain else name for name, piece in zip(names, pieces, strict=False)]

    def steps(self, state: S, move: str) -> tuple[str, ...]:
        """The start and the end of each hop."""
        return next(iter(self.other_steps(state, move)), (move,))

    def other_steps(self, state: S, move: str) -> Iterable[tuple[str, ...]]:
        """The same position by any other order of hops."""
        plays = self.rules.plays(state)
        orders = plays.orders(move) if plays else ()
        return (tuple(place for hop in order for place in places_in(hop)) for order in orders)

    def refusal(self, state: S, steps: tuple[str, ...]) -> str:
        """Says whether the piece or its goal is at fault."""
        if not self.rules.plays(state):
            return f"choose {' or '.join(self.rules.moves(state))} first"
        if len(steps) % 2:
            return f"the roll allows no move from {steps[-1]}"
        return f"the roll does not allow {steps[-2]}/{steps[-1]}"

    def _marked(self, scene: Scene[S], seat: int) -> Rows:
        rows, previous = self.rows(scene.state, seat, None), scene.previous
        plays = None if previous is None else self.rules.plays(previous)
        if (
            previous is None
            or not plays
            or rows != self.rows(previous, seat, plays.results.get(scene.last_move or ""))
        ):
            return rows
        return [
            [
                [
                    now._replace(new=max(0, now.pieces - (then.pieces if then.seat == now.seat else 0)))
                    for now, then in zip(*groups, strict=True)
                ]
                for groups in zip(*halves, strict=True)
            ]
            for halves in zip(rows, self.rows(previous, seat, None), strict=True)
        ]
