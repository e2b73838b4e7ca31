"""Dual Clash's board, with a preview of the move under the cursor."""

from collections.abc import Iterable, Mapping
from typing import ClassVar

from attrs import evolve

from minigames import Cell, Frame, IllegalMove, Key, Scene, View, cell_name, plural

from ..board import BOMBS, COLOURS, EMPTY, GRAY, WALL, Board, cell_names
from ..rules.rules import BLOW, BOMB, DETONATE, DROP, PLACE, DualClash, join, split
from .look import STYLES, glyph, style
from .panel import panel
from .tiles import tiled

BOMB_KEY = "x"
PREVIEW_BRACKETS = "()"
LAST_MOVE_BRACKETS = "<>"
DOOMED = "x"
"""Marks a cell that the previewed move would empty."""
DEBRIS = "+"
"""Marks a cell that the last move emptied."""

_OFFERS = {
    PLACE: "Claim an empty cell",
    BLOW: "Claim an empty cell, or pick this one to blow it up",
    DETONATE: "Claim an empty cell, or pick this bomb to detonate it",
    DROP: "Claim an empty cell, or pick this one to drop every gray",
}
_WALL_ART = ("###", "#####\n#####\n#####")


class DualClashView(View[Board]):
    """Picking an occupied cell offers what can be done with it, as a last step that confirms."""

    rules: DualClash
    styles: ClassVar[Mapping[str, str]] = STYLES

    def steps(self, state: Board, move: str) -> tuple[str, ...]:
        action, name = split(move)
        if action == DROP:
            return _grays(state)[0], DROP
        return (name,) if action == PLACE else (BOMB, name) if action == BOMB else (name, action)

    def other_steps(self, state: Board, move: str) -> Iterable[tuple[str, ...]]:
        return [(name, DROP) for name in _grays(state)[1:]] if move == DROP else ()

    def refusal(self, state: Board, steps: tuple[str, ...]) -> str:
        if steps[-1] == BOMB:
            return self.rules.why_no_bomb(state) or "no empty cell is next to an opponent's"
        action = BOMB if steps[0] == BOMB else _action_at(state, steps[-1])
        try:
            self.rules.parse(state, DROP if action == DROP else join(action, steps[-1]))
        except IllegalMove as reason:
            return str(reason)
        return f"confirm the move at {steps[0]} first, or back out of it"

    def draw(self, scene: Scene[Board]) -> Frame:
        board = scene.state
        changes = board.changes(scene.preview) if scene.preview else {}
        # While a move waits to be confirmed the cursor is in the menu, so the picked cell takes its mark.
        focus = scene.picked[0] if scene.picked and scene.picked[0] != BOMB else scene.cursor
        last = split(scene.last_move)[1] if scene.last_move else ""
        changed = scene.previous.changes(board) if scene.previous and not scene.picked else {}

        def cell(name: str) -> Cell:
            held = board.cell(name)
            if name in changes:
                return _previewed(scene, held, changes[name])
            drawn = _plain(scene, held)
            if changed.get(name) == EMPTY:
                drawn = evolve(drawn, glyph=DEBRIS)
            elif scene.picked == (BOMB,) and name in scene.choices:
                drawn = evolve(drawn, glyph="*", style="class:accent")
            return evolve(drawn, brackets=LAST_MOVE_BRACKETS) if name == last else drawn

        span = range(board.size)
        rows = [[cell(cell_name(column, row)) for column in span] for row in reversed(span)]
        return evolve(
            tiled(evolve(scene, cursor=focus), rows),
            panel=panel(self.rules, scene),
            keys={BOMB_KEY: Key(steps=(BOMB,), label="bomb")} if self.rules.options.bombs else {},
            labels=self._labels(scene),
            prompt=_prompt(scene, changes),
        )

    def _labels(self, scene: Scene[Board]) -> dict[str, str]:
        where = scene.picked[0] if scene.picked else ""
        labels = {BOMB: "Plant a bomb", BLOW: f"Blow up {where}", DETONATE: f"Detonate {where}"}
        return {**labels, DROP: "Drop every gray cell"} if self.rules.has_gray else labels


def _grays(board: Board) -> list[str]:
    return [name for name, held in zip(cell_names(board.size), board.cells, strict=True) if held == GRAY]


def _action_at(board: Board, name: str) -> str:
    """What picking a cell would begin, for the seat to move."""
    seat = board.to_move
    return {COLOURS[seat]: BLOW, BOMBS[seat]: DETONATE, GRAY: DROP}.get(board.cell(name), PLACE)


def _plain(scene: Scene[Board], held: str) -> Cell:
    if held == EMPTY:
        return Cell(glyph=glyph(scene, held), style=style(held))
    if held in BOMBS:
        return Cell(glyph=held, fill=style(held), style="class:clash.bomb", art=(f"*{held}*",))
    return Cell(glyph=glyph(scene, held), fill=style(held), art=_WALL_ART if held == WALL else ())


def _previewed(scene: Scene[Board], held: str, becomes: str) -> Cell:
    """What a cell would become, on the tile that it has now."""
    return Cell(
        glyph=DOOMED if becomes == EMPTY else glyph(scene, becomes),
        fill="" if held == EMPTY else style(held),
        style="class:clash.preview" if becomes == EMPTY else f"{style(becomes)} class:clash.preview",
        brackets=PREVIEW_BRACKETS,
    )


def _prompt(scene: Scene[Board], changes: Mapping[str, str]) -> str:
    board, after, cursor = scene.state, scene.preview, scene.cursor
    if not scene.choices:
        return ""
    if after is None:
        if scene.picked:
            return "Pick a cell marked * for the bomb" if scene.picked == (BOMB,) else ""
        return _OFFERS[_action_at(board, cursor) if cursor and cursor in scene.choices - {BOMB} else PLACE]
    seat = board.to_move
    effects = [f"score {after.score(seat) - board.score(seat):+}"]
    rivals = [other for other in range(len(board.points)) if other != seat]
    if theirs := sum(after.score(other) - board.score(other) for other in rivals):
        effects.append(f"rivals {theirs:+}")
    if scene.picked == (BOMB,):
        action = f"Plant a bomb at {cursor}"
    elif scene.picked:
        action = f"Confirm to change {plural(len(changes), 'cell')}"
    else:
        action = f"Claim {cursor}"
    if after.rations != board.rations:
        effects.append("uses up your ration" if after.has_used_ration(seat) else "uses 1 of your ration")
    if after.is_over:
        effects.append("ends the game")
    return f"{action}: {', '.join(effects)}"
