"""The progress of training, with its curve, and then its result."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from minigames import Text

from ....authoring.training.background import BackgroundTraining
from ....plugins.registry import InstalledGame
from ...text.chart import chart, gauge
from ..app import Screen, Shell
from ..page import ACCENT, DIM, Page, below, wrap
from ..widgets.buttons import key_buttons
from ..widgets.dialogs import Dialog, do_nothing
from ..widgets.menu import Item

CHART_HEIGHT, WIDEST_BAR = 6, 4
STOPPING = "What it has learned is kept, but is not used until a later run has gone on from it and finished."


class TrainingScreen(Screen):
    def __init__(
        self, shell: Shell, installed: InstalledGame, options: Mapping[str, Any], seconds: float
    ) -> None:
        super().__init__(shell)
        self._title = f"Training: {installed.game.title}"
        wake = partial(shell.from_thread, do_nothing, redraw=True)
        self._training = BackgroundTraining(shell.registry, installed.game.id, options, seconds, wake)

    def draw(self, page: Page) -> None:
        news = self._training.news
        room = page.box(page.centred(76, 22), self._title)
        room = page.buttons(room, key_buttons(self.key, {"escape": "back" if news.ending else "stop"}))
        if news.ending:
            room = below(page.lines(room, wrap(news.ending, room.width)), 1)
        else:
            minutes, seconds = divmod(round(max(0, news.total - news.seconds)), 60)
            room = page.paragraph(room, f"{news.stage}: {news.games:,} games, {minutes}:{seconds:02} left")
            done, rest = gauge(min(1, news.seconds / news.total), room.width)
            room = below(page.lines(room, [[(ACCENT, done), (DIM, rest)]]), 1)
        if news.curve and room.height > 2:
            room = page.paragraph(room, f"Its strength without a search, now {news.curve[-1]:,.0f}", DIM)
            low, high = min(0, *news.curve), max(news.curve)
            shares = [(value - low) / (high - low or 1) for value in news.curve]
            rows = chart(shares, min(room.width, WIDEST_BAR * len(shares)), min(room.height, CHART_HEIGHT))
            page.lines(room, [[(ACCENT, row.replace("·", " "))] for row in rows])

    def status(self) -> Text:
        return [
            (DIM, "Enter goes back." if self._training.news.ending else "The computer is playing itself.")
        ]

    def key(self, key: str) -> None:
        if self._training.news.ending:
            if key in ("enter", "escape"):
                self.shell.pop()
        elif key == "escape":
            items = [Item("Go on", do_nothing), Item("Stop", self.shell.pop)]
            self.shell.push(Dialog(self.shell, "Stop training?", STOPPING, items))

    def closed(self) -> None:
        self._training.stop()
