"""Gomoku's board."""

from collections.abc import Mapping
from typing import ClassVar

from attrs import evolve

from minigames import Cell, Frame, Scene, Text, View, cell_name, grid

from ..rules.notation import CHOICES
from ..rules.rules import FIRST_OFFER, Board, Gomoku

LARGE_STONES = ("▗▄▄▖\n████\n▝▀▀▘", "╭──╮\n│  │\n╰──╯")
TWO_MORE = "two more"
"""The step that declines Swap2's first choice. The fourth stone follows it."""
LABELS = {"black": "Take Black", "white": "Take White", TWO_MORE: "Place two more stones"}

GOALS = {
    "freestyle": "Five or more in a row wins.",
    "exact": "Exactly five in a row wins.",
    "renju": "Black needs exactly five, White five or more.",
}
OPENING_PROMPTS = (
    "Place a black stone, the first of three",
    "Place a white stone, the second of three",
    "Place a black stone; your rival then picks a colour",
    "Take a colour, or place two more stones",
    "Place a black stone; your rival then picks a colour",
    "Take a colour; White moves next",
)
"""By the number of stones on the board."""


class GomokuView(View[Board]):
    rules: Gomoku

    # The board has a colour of its own, so that a white stone is white on a light terminal too.
    # It is dark for the game of White and Red, and gray for Black and White.
    styles: ClassVar[Mapping[str, str]] = {
        "gomoku.dark": "bg:#1c1c1c",
        "gomoku.first": "#ffffff bold",
        "gomoku.second": "#ff5f5f",
        "gomoku.point": "#808080",
        "gomoku.won": "reverse",
        "gomoku.black": "#000000",
        "gomoku.white": "#ffffff",
        "gomoku.board": "#444444 bg:#8a8a8a",
        "gomoku.forbidden": "#870000 bold",
        "gomoku.board cursor": "#0000af",
    }

    def __init__(self, rules: Gomoku) -> None:
        super().__init__(rules)
        self.fill = "class:gomoku.board" if rules.black_first else "class:gomoku.dark"
        names = ("black", "white") if rules.black_first else ("first", "second")
        self.stone_styles = [f"class:gomoku.{name}" for name in names]

    def draw(self, scene: Scene[Board]) -> Frame:
        board = scene.state
        hollow = not scene.color
        glyphs = "XO" if scene.ascii else "●○" if hollow else "●●"
        forbidden = self.rules.forbidden(board)
        cross = Cell(glyph="!" if scene.ascii else "×", style="class:gomoku.forbidden", fill=self.fill)
        empty = self.empty_points(scene)

        def cell(column: int, row: int) -> Cell:
            colour = board.stone(column, row)
            if colour is None:
                return cross if forbidden and cell_name(column, row) in forbidden else empty[row][column]
            name, style = cell_name(column, row), self.stone_styles[colour]
            won = name in board.winning_line
            return Cell(
                glyph=glyphs[colour],
                style=f"{style} class:gomoku.won" if won else style,
                fill=self.fill,
                brackets="()" if won or name == scene.last_move else "",
                art=() if scene.ascii else (LARGE_STONES[colour if hollow else 0],),
            )

        rows = [[cell(column, row) for column in range(board.size)] for row in reversed(range(board.size))]
        panel = self._panel(scene, glyphs, cross, forbidden)
        frame = grid(scene, rows, panel=panel, coordinates=True, sizes=((2, 1), (4, 2), (6, 3)))
        if board.first_colour_seat is not None:
            return frame
        prompt = "Place a white stone, the first of two" if scene.picked else OPENING_PROMPTS[board.stones]
        return evolve(frame, prompt=prompt, labels=LABELS)

    def empty_points(self, scene: Scene[Board]) -> list[list[Cell]]:
        """How each point looks without a stone, by row from the bottom and by column."""
        style = "" if self.rules.black_first else "class:gomoku.point"
        dot = Cell(glyph="." if scene.ascii else "·", style=style, fill=self.fill)
        return [[dot] * scene.state.size] * scene.state.size

    def steps(self, state: Board, move: str) -> tuple[str, ...]:
        """Placing the fourth stone gives up the choice of colour, which a stray click should not do."""
        return (TWO_MORE, move) if state.offers_choice and move not in CHOICES else (move,)

    def refusal(self, state: Board, steps: tuple[str, ...]) -> str:
        if state.offers_choice and state.stones == FIRST_OFFER and steps[0] != TWO_MORE:
            return "take a colour first, or choose to place two more stones"
        return super().refusal(state, steps[-1:])

    def _panel(self, scene: Scene[Board], glyphs: str, cross: Cell, forbidden: Mapping[str, str]) -> Text:
        rules, board = self.rules, scene.state
        chosen = rules.swap2 and board.first_colour_seat is not None
        panel = []
        for colour, name in enumerate(rules.colours):
            owner = f": {rules.seats[board.seat_of(colour)]}" if chosen else ""
            gap = "\n" if colour or chosen else "   "
            panel += [self._sample(glyphs[colour], self.stone_styles[colour]), ("", f" {name}{owner}{gap}")]
        if scene.cursor and scene.cursor in forbidden:
            note = f" Black may not make {forbidden[scene.cursor]} at {scene.cursor}."
            return [*panel, self._sample(cross.glyph, cross.style), ("", note)]
        if forbidden:
            return [*panel, self._sample(cross.glyph, cross.style), ("", " Forbidden to Black")]
        return [*panel, ("", GOALS[rules.rule])]

    def _sample(self, glyph: str, style: str) -> tuple[str, str]:
        """A mark for the legend, on the board's colour."""
        return f"{self.fill} {style}", glyph
