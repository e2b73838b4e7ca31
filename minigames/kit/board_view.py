"""The view that any board game has with no code."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from ..views.canvas import Canvas, Rect, Text, fragments, measure
from ..views.grids import _union
from ..views.view import Frame, Key, Scene, View
from .board_rules import BoardRules, P
from .kernel.pieces import Pieces
from .layouts import Layout, bare_board, layouts_of
from .looks import BOARD_STYLES, Look, looks_for


class BoardView(View[P]):
    """Draws any `BoardRules`, at the largest size that fits. A move is picked by the cells that it names."""

    rules: BoardRules[P]
    styles: ClassVar[Mapping[str, str]] = BOARD_STYLES

    surface = ""
    """`lines`, `goban` (lines with star points), `dots` or `chequered`, in place of the board's own."""
    ground = "wood"
    """`wood`, `felt` or `slate`."""
    shapes: Sequence[str] = ("stone", "king")
    """Each kind of piece, as a `stone`, a `king` or a `cross`. A seat that is named for a colour has that colour."""
    looks: Sequence[Look] = ()
    """A look of your own for each piece, in place of the shapes."""
    rim: Sequence[str] = ()
    """For each seat, the sides of the board that have its colour, such as `("ns", "ew")`."""
    bottom_seat: int | None = None
    """The seat that sits at the bottom, if the board is to be turned round for the other."""
    shows_choices = True
    """Whether the cells that may be picked are marked. They never are when every empty cell may be."""
    coordinates = True
    """Whether coordinates are always shown. A board with none around it names its empty squares, if they have room."""
    keys: ClassVar[Mapping[str, Key]] = {}
    """Those whose first step may be picked go into the frame."""

    def steps(self, state: P, move: str) -> tuple[str, ...]:
        """The cells that the move names, or else the move itself."""
        return self.rules.board.cells_in(move) or (move,)

    def step_at(self, cell: str) -> str:
        """What picking a cell means, if not its name. Cells with the same step form one target."""
        return cell

    def marks(self, scene: Scene[P]) -> Mapping[str, Look]:
        """What to draw on some cells in place of what stands there."""
        return {}

    def status(self, scene: Scene[P], seat: int) -> str:
        """What the panel says after a seat's name, such as its score."""
        return ""

    def prompt(self, scene: Scene[P]) -> str:
        """What the player should do next, for the status line."""
        return ""

    def panel(self, scene: Scene[P]) -> Text:
        """A line for each seat, with its piece, its name and its status."""
        lines: list[tuple[str, str]] = []
        for seat, name in enumerate(self.rules.seats):
            look, status = self.look(seat), self.status(scene, seat)
            character = look.character(color=scene.color, ascii=scene.ascii)
            lines += [(f"{self._ground} {look.style}", f" {character} ")]
            lines += [("", f" {name}: {status}\n" if status else f" {name}\n")]
        return lines

    def look(self, piece: int) -> Look:
        """How a piece is drawn. One that has no look is drawn as its number's last digit."""
        looks = self.looks or looks_for(tuple(self.rules.seats), tuple(self.shapes))
        return looks[piece] if piece < len(looks) else Look(glyph=str(piece % 10), style="bold")

    def draw(self, scene: Scene[P]) -> Frame:
        board = self.rules.board
        turned = self.bottom_seat is not None and (scene.seat or 0) != self.bottom_seat
        layouts = layouts_of(board, self.surface or board.surface, turned != scene.flipped, bool(self.rim))
        layout = scene.largest(layouts, lambda layout: layout.size)
        rim = tuple((side, self.look(seat).style) for seat, sides in enumerate(self.rim) for side in sides)
        canvas = Canvas(*layout.size)
        canvas.paste(
            0, 0, bare_board(layout, self._ground, scene.ascii, scene.color, rim), Rect(0, 0, *layout.size)
        )
        steps = {cell: self.step_at(cell) for cell in board.cells}
        widths = self._draw_cells(canvas, layout, scene, steps)
        for cell, (pair, style) in self._brackets(scene, steps).items():
            (x, y), reach = layout.spots[cell], widths.get(cell, 1) // 2 + 1
            canvas.put(x - reach, y, pair[0], f"{self._ground_at(layout, cell)} {style}")
            canvas.put(x + reach, y, pair[1], f"{self._ground_at(layout, cell)} {style}")
        targets: dict[str, Rect] = {}
        for cell, area in layout.targets.items():
            targets[steps[cell]] = _union(targets.get(steps[cell], area), area)
        return Frame(
            text=canvas.text(),
            targets=targets,
            panel=[*fragments(self.panel(scene))],
            prompt=self.prompt(scene),
            keys={name: key for name, key in self.keys.items() if key.steps[0] in scene.choices},
        )

    @property
    def _ground(self) -> str:
        return f"class:board.{self.ground}"

    def _ground_at(self, layout: Layout, cell: str) -> str:
        return f"{self._ground}.tint" if layout.is_tinted(cell) else self._ground

    def _shown(self, scene: Scene[P]) -> Pieces:
        """The pieces, with the one that is being moved on the last cell picked."""
        pieces, path = (
            scene.state.pieces,
            [step for step in scene.picked if step in self.rules.board.positions],
        )
        return pieces.move(path[0], path[-1]) if path[1:] and pieces[path[-1]] is None else pieces

    def _draw_cells(
        self, canvas: Canvas, layout: Layout, scene: Scene[P], steps: Mapping[str, str]
    ) -> dict[str, int]:
        """Draw the pieces, marks and coordinates, and return how wide each picture is."""
        pieces, marks = self._shown(scene), self.marks(scene)
        labelled = scene.coordinates or (self.coordinates and bool(layout.board.labels))
        named = labelled and not layout.board.labels
        for text, x, y in layout.labels if labelled else ():
            canvas.put(x, y, text, "class:dim")
        choices = scene.choices if self.shows_choices else frozenset()
        if not scene.picked and all(steps[cell] in choices for cell in pieces.empty):
            choices = frozenset()
        across, down = layout.pitch
        names_empty_cells = self.coordinates and not layout.board.labels and layout.areas and down > 1
        large = layout.areas and scene.color and not scene.ascii and not named
        widths = {}
        for cell, (x, y) in layout.spots.items():
            piece, ground = pieces[cell], self._ground_at(layout, cell)
            look = marks.get(cell) or (None if piece is None else self.look(piece))
            if (named and (down > 1 or not look)) or (names_empty_cells and not look):
                canvas.put(x - len(cell) // 2, y + (down > 1), cell[:across], ground)
                widths[cell] = min(len(cell), across) if down == 1 else 1
            if look:
                picture = look.character(color=scene.color, ascii=scene.ascii)
                for art in look.art if large else ():
                    columns, rows = measure(art)
                    picture = art if columns < across and rows <= down else picture
                widths[cell], rows = measure(picture)
                canvas.put(x - widths[cell] // 2, y - (rows - 1) // 2, picture, f"{ground} {look.style}")
            elif steps[cell] in choices and not (named and down == 1):
                canvas.put(x, y, "*" if scene.ascii else "•", f"{ground} class:mark.choice")
        return widths

    def _brackets(self, scene: Scene[P], steps: Mapping[str, str]) -> dict[str, tuple[str, str]]:
        """What goes around each cell, in the order of drawing, since narrow cells share the column between them."""
        pieces = scene.state.pieces
        movable = [cell for cell in pieces.occupied if cell in scene.choices] if self.shows_choices else []
        under = [cell for cell, step in steps.items() if step == scene.cursor]
        brackets: dict[str, tuple[str, str]] = {}
        for cells, pair, style in (
            (self._last_cells(scene), "()", "class:mark.last"),
            (movable, "::", "class:mark.choice"),
            ([step for step in scene.picked if step in steps], "<>", "class:mark.choice"),
            (under, "{}" if scene.cursor in scene.picked else "[]", "class:cursor"),
        ):
            for cell in cells:
                brackets.pop(cell, None)
                brackets[cell] = pair, style
        return brackets

    def _last_cells(self, scene: Scene[P]) -> Sequence[str]:
        named = self.rules.board.cells_in(scene.last_move or "")
        if named or scene.previous is None:
            return named
        return (scene.previous.pieces.empty - scene.state.pieces.empty).names()
