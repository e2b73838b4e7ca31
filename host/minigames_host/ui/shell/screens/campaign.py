"""A campaign's levels with their stars, beside the board that the chosen one starts from."""

from functools import partial

from minigames import Rect, Text

from ....errors import HostError
from ....plugins.registry import InstalledGame
from ....progress.campaigns import CampaignLevel, campaign_of, level_match, open_level
from ...text.progress import star_terms, stars_text
from ..app import Screen, Shell
from ..board.board_box import BoardBox
from ..page import DIM, Button, Page, below
from ..widgets.buttons import key_buttons
from ..widgets.menu import Item, Menu

LIST_WIDTH, TEXT_ROWS = 40, 8
HELP = (
    "Win a level to open the next. A win without a hint or undo earns a star, and wider wins earn more.\n\n"
    "A level's opponent answers the same moves in the same way, so a second try can build on the first."
)


class CampaignScreen(Screen):
    def __init__(self, shell: Shell, installed: InstalledGame) -> None:
        super().__init__(shell)
        self.installed = installed
        self.levels = campaign_of(shell.registry, shell.store, installed)
        if not self.levels:
            raise HostError(f"{installed.game.title} has no campaign")
        self.menu = Menu([self._item(level) for level in self.levels])
        self.menu.select(next((place for place, level in enumerate(self.levels) if not level.is_won), 0))
        self._boards: dict[int, BoardBox] = {}

    def draw(self, page: Page) -> None:
        area, level = page.centred(110, 34), self.levels[self.menu.index]
        width = LIST_WIDTH if area.width >= 70 else area.width
        stars = f"{sum(one.stars for one in self.levels)}/{sum(one.most_stars for one in self.levels)} ★"
        room = page.box(area._replace(width=width), f"{self.installed.game.title} campaign, {stars}")
        if room.height > TEXT_ROWS + 4:
            buttons = key_buttons(self.key, {"enter": "play", "escape": "back"})
            room = page.buttons(room, [Button("↑↓", "choose"), *buttons])
            page.paragraph(below(room, room.height - TEXT_ROWS + 1), level.challenge.text)
            room = room._replace(height=room.height - TEXT_ROWS)
        self.menu.draw(page, room)
        if width < area.width:
            self._draw_board(page, Rect(area.x + width, area.y, area.width - width, area.height), level)

    def status(self) -> Text:
        return [(DIM, star_terms(self.levels[self.menu.index]))]

    def help(self) -> Text:
        return HELP

    def key(self, key: str) -> None:
        if not self.menu.key(key):
            super().key(key)

    def _item(self, level: CampaignLevel) -> Item:
        aside = stars_text(level.stars, level.most_stars) if level.is_open else "locked"
        return Item(f"{level.number:>2}. {level.challenge.challenger}", partial(self._begin, level), aside)

    def _draw_board(self, page: Page, area: Rect, level: CampaignLevel) -> None:
        if level.number not in self._boards:
            match = level_match(self.shell.registry, self.installed, level.challenge)
            self._boards[level.number] = BoardBox(self.shell, match)
        board = self._boards[level.number]
        frame = board.frame(len(board.match.moves), level.challenge.seat, (area.width - 2, area.height - 2))
        board.draw(page, area, frame, "")

    def _begin(self, level: CampaignLevel) -> None:
        self.shell.open.begin(open_level(self.shell.registry, self.installed, level))
