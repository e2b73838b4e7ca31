"""The tree of moves as flowing text. It scrolls to the present move, and a click goes to any other."""

from collections.abc import Callable
from functools import partial

from minigames import Rect
from minigames.views.canvas import cells

from ....coach.study import Study
from ....coach.tree import Node
from ...text.analysis import Word, tree_words
from ..page import DIM, SELECTED, Page, clickable, clip


class TreeView:
    def __init__(self, study: Study, go: Callable[[Node], None]) -> None:
        self._study, self._go = study, go
        self._laid_out_for = (-1, 0)
        self._rows: list[list[tuple[int, Word]]] = []
        """Each word with its column."""
        self._row_of: dict[Node, int] = {}
        self._top = 0

    def draw(self, page: Page, area: Rect) -> None:
        if area.height < 1:
            return
        self._lay_out(area.width)
        current, margin = self._row_of.get(self._study.node, 0), int(area.height > 2)
        top = min(max(self._top, current + margin + 1 - area.height), current - margin)
        top = self._top = max(0, min(top, len(self._rows) - area.height))
        for y, row in enumerate(self._rows[top : top + area.height], area.y):
            for x, (text, node, depth) in row:
                page.put(area.x + x, y, text, SELECTED if node is self._study.node else DIM if depth else "")
                page.mouse_areas.append(
                    clickable(Rect(area.x + x, y, len(cells(text))), partial(self._go, node))
                )
        if top:
            page.put(area.x + area.width, area.y, "▲", DIM)
        if top + area.height < len(self._rows):
            page.put(area.x + area.width, area.y + area.height - 1, "▼", DIM)

    def _lay_out(self, width: int) -> None:
        if self._laid_out_for == (self._study.revision, width):
            return
        self._laid_out_for, self._rows, self._row_of = (self._study.revision, width), [], {}
        used = width
        for word in tree_words(self._study):
            word = word._replace(text=clip(word.text, width))
            if used + len(cells(word.text)) > width:
                self._rows.append([])
                used = 0
            self._rows[-1].append((used, word))
            self._row_of[word.node] = len(self._rows) - 1
            used += len(cells(word.text)) + 1
