"""The three squares, and the picking of a move on them."""

from collections.abc import Mapping
from typing import ClassVar

from attrs import evolve

from minigames import Canvas, Frame, Rect, Scene, View

from .board import (
    EMPTY,
    INDEX,
    LETTERS,
    LINKS,
    MEN,
    NEIGHBOURS,
    POINTS,
    SEATS,
    Board,
    closed_mills,
    men_left,
)
from .notation import Move
from .rules import QUIET_LIMIT, Morris

FILES = "abcdefg"
SPACINGS = ((4, 2), (6, 3), (8, 4), (10, 5), (12, 6))
"""The columns and rows from one file or rank to the next, at each size of board."""
LARGE = 8
"""The spacing from which a man is three columns wide."""
LABELS = 2
"""The columns kept for the ranks' numbers."""
DRAW_WARNING = 20
"""The plies without a capture from which the panel counts down to the draw."""

PHASES = {"place": "placing", "slide": "sliding", "fly": "flying"}
WOOD = "class:morris.board"
MEN_STYLES = ("class:morris.white", "class:morris.black")
# By whether a line leaves the point to the left, right, top and bottom.
JUNCTIONS = {
    "rb": "┌",
    "lb": "┐",
    "rt": "└",
    "lt": "┘",
    "lrb": "┬",
    "lrt": "┴",
    "rtb": "├",
    "ltb": "┤",
    "lrtb": "┼",
}


class MorrisView(View[Board]):
    rules: Morris

    # White and black men both need a background that is neither.
    styles: ClassVar[Mapping[str, str]] = {
        "morris.board": "bg:#af875f #5f3700",
        "morris.white": "#ffffff bold",
        "morris.black": "#000000",
        "morris.mill": "#af0000 bold",
        "morris.choice": "#0000af bold",
        "morris.cursor": "bg:#5f87af #ffffff bold",
    }

    def steps(self, state: Board, move: str) -> tuple[str, ...]:
        return tuple(point for point in Move.of(move) if point)

    def draw(self, scene: Scene[Board]) -> Frame:
        fitting = [spacing for spacing in SPACINGS if _Drawing.fits(spacing, scene.size)]
        drawing = _Drawing(scene, fitting[-1] if fitting else SPACINGS[0])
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
        if _closing(scene):
            return f"Mill! Take one of {SEATS[1 - board.to_move]}'s marked men"
        verb = self._verb(board, board.to_move)
        if scene.picked:
            return f"{verb.title()} {scene.picked[0]} to a marked point"
        # Unless the phase is new, the status line is better spent on the opponent's reason for its move.
        if scene.last_move is None:
            return f"{verb.title()} a man"
        last = Move.of(scene.last_move)
        is_new = (verb != "place" and not last.source) or (verb == "fly" and last.taken)
        return f"Now pick a man to {verb}" if is_new else ""

    def _verb(self, board: Board, seat: int) -> str:
        return "place" if board.in_hand[seat] else "fly" if self.rules.flies(board, seat) else "slide"

    def _panel(self, scene: Scene[Board]) -> list[tuple[str, str]]:
        board = scene.state
        panel = []
        for seat, name in enumerate(SEATS):
            hand, taken = board.in_hand[seat], MEN - men_left(board, seat)
            phase = PHASES[self._verb(board, seat)]
            panel += [("bold", name), ("", f": {phase}, {len(board.men(seat))} on board\n")]
            for label, men in (("in hand", hand), ("taken", taken)):
                row = (_glyph(scene, seat) * men).ljust(MEN)
                panel += [("", f" {label:7} {men} "), (f"{WOOD} {MEN_STYLES[seat]}", f" {row} "), ("", "\n")]
        if len(board.earlier) >= DRAW_WARNING and not self.rules.outcome(board):
            left = (QUIET_LIMIT - len(board.earlier) + 1) // 2
            panel.append(("class:warning", f"Moves left for a capture: {left}\n"))
        if not self.rules.flying:
            panel.append(("class:dim", "No flying in this game.\n"))
        return panel


def _glyph(scene: Scene[Board], seat: int) -> str:
    return "●" if scene.color and not scene.ascii else LETTERS[seat]


def _closing(scene: Scene[Board]) -> Move | None:
    """The move that has been picked so far, if it only lacks the man to take."""
    if scene.state.in_hand[scene.state.to_move]:
        return Move(None, *scene.picked) if scene.picked else None
    return Move(*scene.picked) if len(scene.picked) > 1 else None


class _Drawing:
    """One picture of the board."""

    def __init__(self, scene: Scene[Board], spacing: tuple[int, int]) -> None:
        self.scene = scene
        self.spacing = spacing
        self.reach = self._reach(spacing)
        self.canvas = Canvas(*self._size(spacing))

        # A move that awaits its capture is shown as made, so that its mill can be seen.
        self.board, mover = scene.state, scene.state.to_move
        self.move = _closing(scene)
        if self.move:
            points = list(self.board.points)
            points[INDEX[self.move.target]] = LETTERS[mover]
            if self.move.source:
                points[INDEX[self.move.source]] = EMPTY
            self.board = evolve(self.board, points="".join(points))
        elif scene.last_move:
            self.move, mover = Move.of(scene.last_move), 1 - mover
        mills = closed_mills(self.board.men(mover), None, self.move.target) if self.move else []

        self._draw_wood()
        for one, other in LINKS:
            self._draw_link(one, other, any(one in mill and other in mill for mill in mills))
        for point in POINTS:
            self._draw_point(point)

    @classmethod
    def fits(cls, spacing: tuple[int, int], room: tuple[int, int]) -> bool:
        width, height = cls._size(spacing)
        return width <= room[0] and height <= room[1]

    @staticmethod
    def _reach(spacing: tuple[int, int]) -> tuple[int, int]:
        """How far a point's target, and the wood, extend from the point."""
        return (2, 1) if spacing[0] >= LARGE else (1, 0)

    @classmethod
    def _size(cls, spacing: tuple[int, int]) -> tuple[int, int]:
        across, down = cls._reach(spacing)
        return LABELS + 6 * spacing[0] + 2 * across + 3, 6 * spacing[1] + 2 * down + 2

    def centre(self, point: str) -> tuple[int, int]:
        file, rank = FILES.index(point[0]), int(point[1])
        return LABELS + 1 + self.reach[0] + file * self.spacing[0], self.reach[1] + (7 - rank) * self.spacing[
            1
        ]

    def area(self, point: str) -> Rect:
        (x, y), (across, down) = self.centre(point), self.reach
        return Rect(x - across, y - down, 2 * across + 1, 2 * down + 1)

    def _draw_wood(self) -> None:
        canvas = self.canvas
        canvas.restyle(Rect(LABELS, 0, canvas.width - LABELS, canvas.height - 1), WOOD)
        for rank, file in enumerate(FILES, 1):
            x, y = self.centre(f"{file}{rank}")
            canvas.put(x, canvas.height - 1, file, "class:dim")
            canvas.put(0, y, str(rank), "class:dim")

    def _draw_link(self, one: str, other: str, in_mill: bool) -> None:
        (left, top), (right, bottom) = sorted((self.centre(one), self.centre(other)))
        level, upright = ("=#" if in_mill else "-|") if self.scene.ascii else ("═║" if in_mill else "─│")
        style = f"{WOOD} class:morris.mill" if in_mill else WOOD
        if top == bottom:
            self.canvas.put(left + 1, top, level * (right - left - 1), style)
        else:
            self.canvas.put(left, top + 1, "\n".join(upright * (bottom - top - 1)), style)

    def _draw_point(self, point: str) -> None:
        scene, (x, y) = self.scene, self.centre(point)
        seat = self.board.man(point)
        offered = bool(scene.picked) and point in scene.choices
        brackets, accent = "", "class:morris.choice"
        if seat is not None:
            glyph, style = _glyph(scene, seat), MEN_STYLES[seat]
            if offered:
                brackets, accent = "><", "class:morris.mill"
            elif point in scene.picked:
                brackets = "{}"
            elif self.move and point == self.move.target:
                brackets, accent = "()", style
        elif offered:
            glyph, style = "*" if scene.ascii else "•", accent
        elif self.move and point == self.move.taken:
            glyph, style = "x" if scene.ascii else "×", "class:morris.mill"
        elif self.move and point == self.move.source:
            glyph, style = "." if scene.ascii else "◦", ""
        else:
            glyph, style = "+" if scene.ascii else self._junction(point), ""

        ground = WOOD
        if point == scene.cursor:
            brackets, ground, accent = "[]", "class:morris.cursor", ""
        half = 0
        if seat is not None and self.spacing[0] >= LARGE:
            half = 1
            if glyph in LETTERS:
                glyph *= 3
            else:
                glyph = "███"
                self.canvas.put(x - 1, y - 1, "▄▄▄\n\n▀▀▀", f"{WOOD} {style}")
                if not brackets:
                    brackets, accent = "▐▌", style
        self.canvas.put(x - half, y, glyph, f"{ground} {style}")
        if brackets or seat is not None:
            for side, bracket in zip((-1, 1), brackets or "  ", strict=True):
                self.canvas.put(x + side * (half + 1), y, bracket, f"{ground} {accent}")

    def _junction(self, point: str) -> str:
        x, y = self.centre(point)
        xs, ys = zip(*map(self.centre, NEIGHBOURS[point]), strict=True)
        ways = (min(xs) < x, max(xs) > x, min(ys) < y, max(ys) > y)
        return JUNCTIONS["".join(way for way, leaves in zip("lrtb", ways, strict=True) if leaves)]
