"""Spares prompt_toolkit from comparing the rows that have not changed.

Its renderer compares the new screen with the last one cell by cell, which is most of the cost of a redraw. It
does nothing for a row that is empty in both, so an unchanged row is left out of the new screen and erased from the
renderer's copy of the last. That relies on the renderer's internals, so any other version gets whole screens.
"""

import prompt_toolkit
from prompt_toolkit.layout.screen import Char, Screen
from prompt_toolkit.renderer import Renderer

CHECKED_VERSIONS = ("3.0.53",)


def last_screen(renderer: Renderer) -> Screen | None:
    """The screen that the next will be compared with. None if every row must be drawn."""
    return renderer.last_rendered_screen if prompt_toolkit.__version__ in CHECKED_VERSIONS else None


def skip_row(last: Screen, y: int) -> None:
    last.data_buffer[y].clear()


def restore_row(last: Screen, y: int, chars: dict[int, Char]) -> None:
    """Put back what the terminal shows in a row that has now changed, in case it was skipped before."""
    last.data_buffer[y].update(chars)
