"""A premove made by pointing. Its steps are checked only when the turn comes, since the position is not yet known."""

from minigames import IllegalMove

from ....play.controller import Controller
from ....play.premoves import Premove
from ...views.picker import Picker
from .board_box import BoardBox


class PickedPremove:
    def __init__(self, controller: Controller, board: BoardBox) -> None:
        self._controller, self._board = controller, board
        self._premove: Premove | None = None
        self._resolved_at: int | None = None
        self.last_steps: tuple[str, ...] = ()

    @property
    def steps(self) -> tuple[str, ...]:
        """The steps of the premove that is waiting, if it was picked and not typed."""
        return self.last_steps if self._premove and self._controller.premove is self._premove else ()

    def pick(self, steps: tuple[str, ...]) -> None:
        """Add to the premove, or begin another if it is complete. Picking the same step again cancels it."""
        earlier = self.steps
        if earlier[-len(steps) :] == steps:
            self._controller.set_premove(None)
            return
        picked = earlier + steps if earlier and len(earlier) < self._steps_in_a_move() else steps
        premove = Premove(" ".join(picked), self._resolve)
        self._controller.set_premove(premove)
        self._premove, self.last_steps = premove, picked

    def is_unfinished(self, picker: Picker) -> bool:
        """Whether the premove that was just dropped is the beginning of a move, which the player can finish."""
        return self._resolved_at == len(self._controller.match.moves) and bool(
            picker.choices(self.last_steps)
        )

    def _steps_in_a_move(self) -> int:
        """A guess, from the shortest move of the player's last turn, or else of the present one."""
        match = self._controller.match
        ply = match.undo_point()
        if ply is None and match.has_secrets:
            return 1
        return min(map(len, self._board.view.routes(-1 if ply is None else ply)))

    def _resolve(self) -> str:
        match, view = self._controller.match, self._board.view
        self._resolved_at = len(match.moves)
        if move := view.routes(-1).get(self.last_steps):
            return move
        raise IllegalMove(view.refusal(match.observe(-1, match.turn), self.last_steps))
