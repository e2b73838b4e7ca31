"""Dice with pips."""

from collections.abc import Sequence
from typing import Any

from ...views.canvas import Canvas
from ...views.view import Scene

PIPS = (
    "   /   /   ",
    "   / o /   ",
    "o  /   /  o",
    "o  / o /  o",
    "o o/   /o o",
    "o o/ o /o o",
    "o o/o o/o o",
)
WIDTH, HEIGHT = 9, 5
FACE, SPENT = "#000000 bg:#ffffff", "#808080"


def dice_faces(
    scene: Scene[Any],
    faces: Sequence[int],
    *,
    unplayed: Sequence[int] | None = None,
    size: tuple[int, int] | None = None,
) -> list[tuple[str, str]]:
    """Dice side by side, with pips if they fit in `size`, which is by default the scene's, and else as `[4]`.

    A face of 0 is blank, and one above 6 is a number. Dice that are not among the `unplayed` are crossed out.
    """
    columns, rows = size or scene.size
    left = list(faces if unplayed is None else unplayed)
    spent: list[bool] = []
    for face in reversed(faces):
        spent.insert(0, face not in left)
        if face in left:
            left.remove(face)
    if rows < HEIGHT or columns < len(faces) * WIDTH:
        text = []
        for face, is_spent in zip(faces, spent, strict=True):
            text += [("", " "), (SPENT, f" {face} ") if is_spent else (FACE, f"[{face or ' '}]")]
        return text[1:]
    canvas = Canvas(len(faces) * WIDTH, HEIGHT)
    top, side, bottom = ("+-------+", "|", "+-------+") if scene.ascii else ("╭───────╮", "│", "╰───────╯")
    for index, (face, is_spent) in enumerate(zip(faces, spent, strict=True)):
        pip = "x" if is_spent else "o" if scene.ascii else "●"
        lines = (
            [" ".join(row).replace("o", pip) for row in PIPS[face].split("/")]
            if face < 7
            else ["", str(face), ""]
        )
        picture = "\n".join([top, *(f"{side}{line:^7}{side}" for line in lines), bottom])
        canvas.put(index * WIDTH, 0, picture, SPENT if is_spent else FACE)
    return canvas.text()
