"""Morris's view: the picking of a move, the panel and the prompts."""

from collections.abc import Mapping
from typing import ClassVar

from minigames import Frame, Scene, View

from ..rules.board import SEATS, Board, hand_that_fits, men_left
from ..rules.geometry import POINTS
from ..rules.notation import Move
from ..rules.rules import QUIET_LIMIT, Morris
from ..rules.variants import NINE
from .drawing import MEN_STYLES, WOOD, Drawing, closing, man_glyph

DRAW_WARNING = 20
"""The plies without a capture from which the panel counts down to the draw."""

PHASES = {"place": "placing", "slide": "sliding", "fly": "flying"}


class MorrisView(View[Board]):
    rules: Morris

    # The board needs a background on which both white and black men can be seen.
    styles: ClassVar[Mapping[str, str]] = {
        "morris.board": "bg:#af875f #5f3700",
        "morris.point": "#5f3700 bold",
        "morris.white": "#ffffff bold",
        "morris.black": "#000000",
        "morris.mill": "#af0000 bold",
        "morris.choice": "#0000af bold",
        "morris.cursor": "bg:#5f87af #ffffff bold",
    }

    def steps(self, state: Board, move: str) -> tuple[str, ...]:
        return tuple(point for point in Move.of(move) if point)

    def draw(self, scene: Scene[Board]) -> Frame:
        drawing = Drawing(scene)
        return Frame(
            text=drawing.canvas.text(),
            targets={point: drawing.area(point) for point in POINTS},
            panel=self._panel(scene),
            prompt=self._prompt(scene),
        )

    def _prompt(self, scene: Scene[Board]) -> str:
        board = scene.state
        if not scene.choices:
            return ""
        if closing(scene):
            return f"Mill! Take one of {SEATS[1 - board.to_move]}'s marked men"
        verb = self._verb(board, board.to_move)
        if scene.picked:
            return f"{'Fly' if verb == 'fly' else 'Slide'} {scene.picked[0]} to a marked point"
        if verb == "place" and self.rules.may_slide(board, board.to_move) and board.men(board.to_move):
            # This is said when the side has its first man to slide, or in a position that is new to the player.
            is_new = board.in_hand[board.to_move] == self.rules.variant.men - 1 or scene.last_move is None
            return "Place a man, or pick one to slide" if is_new else ""
        # Unless the phase is new, the status line is better spent on the opponent's reason for its move.
        if scene.last_move is None:
            return f"{verb.title()} a man"
        last = Move.of(scene.last_move)
        is_new = (not any(board.in_hand) and not last.source) or (verb == "fly" and bool(last.taken))
        return f"Now pick a man to {verb}" if is_new else ""

    def _verb(self, board: Board, seat: int) -> str:
        return "place" if board.in_hand[seat] else "fly" if self.rules.flies(board, seat) else "slide"

    def _panel(self, scene: Scene[Board]) -> list[tuple[str, str]]:
        board, variant = scene.state, self.rules.variant
        digits = len(str(variant.men))
        panel = [] if variant == NINE else [("class:dim", f"{variant.title}\n")]
        for seat, name in enumerate(SEATS):
            hand, taken = hand_that_fits(board, seat), max(0, variant.men - men_left(board, seat))
            phase = PHASES[self._verb(board, seat)]
            panel += [("bold", name), ("", f": {phase}, {len(board.men(seat))} on board\n")]
            for label, men in (("in hand", hand), ("taken", taken)):
                row = (man_glyph(scene, seat) * men).ljust(variant.men)
                panel += [
                    ("", f" {label:7} {men:{digits}} "),
                    (f"{WOOD} {MEN_STYLES[seat]}", f" {row} "),
                    ("", "\n"),
                ]
        if len(board.earlier) >= DRAW_WARNING and not self.rules.outcome(board):
            left = (QUIET_LIMIT - len(board.earlier) + 1) // 2
            panel.append(("class:warning", f"Moves left for a capture: {left}\n"))
        if variant.slides_early and any(board.in_hand) and not self.rules.outcome(board):
            panel.append(("class:dim", "Place a man, or slide one.\n"))
        if not self.rules.flying:
            panel.append(("class:dim", "No flying in this game.\n"))
        return panel
