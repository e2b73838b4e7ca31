"""The home screen: the games as cards, and a list of what is waiting for the player."""

from contextlib import suppress
from functools import partial

from minigames import Rect, Text, plural

from ....errors import HostError
from ....plugins.registry import InstalledGame
from ....progress.challenges import Offer
from ....progress.rivals import rivalry_with
from ....storage.games import GameSummary
from ....storage.offers import FIRST_RIVAL
from ...text.history import opponent_of, remarks
from ...text.labels import label_for
from ...text.progress import next_rank_text, rival_introduction, standing_text
from ..app import Screen, Shell
from ..page import ACCENT, BOLD, DIM, WARNING, Button, Page, below, clip, wrap
from ..widgets.dialogs import Dialog, do_nothing
from ..widgets.first_play import choose_game
from ..widgets.game_cards import CARD_HEIGHT, CARD_WIDTH, PICTURE_HEIGHT, Card, draw_cards, draw_picture
from ..widgets.home_items import WELCOME, closing_items, lobby_items, no_rival_item, waiting_items
from ..widgets.menu import MOVEMENTS, Item, Menu
from ..widgets.practice_items import practice_items

BANNER = """\
┌┬┐ ┬ ┌┐┌ ┬ ┌─┐ ┌─┐ ┌┬┐ ┌─┐ ┌─┐
│││ │ │││ │ │ ┬ ├─┤ │││ ├┤  └─┐
┴ ┴ ┴ ┘└┘ ┴ └─┘ ┴ ┴ ┴ ┴ └─┘ └─┘"""
WIDEST, TALLEST = 96, 34
WIDE, ROWS_FOR_CARDS, ROWS_FOR_BANNER = 64, 20, 29
HELP = f"""\
Choose with the arrows and Enter, or with the mouse. Left and Right go along the games. Esc goes back from any \
screen, and Ctrl-C quits from any. Delete discards a game in progress.

Every move is saved as it is played, so quitting loses nothing.

Free play is always open. {WELCOME} Undo and hints count as aid. A challenge pays more prestige the harder the level \
you choose, and each rank of prestige brings something new.

A ? after a rating means that it is provisional."""


class HomeScreen(Screen):
    idle = True

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.menu = Menu()
        self.menu.pointed_at = self._point_at_list
        self.prestige = shell.store.player.prestige()
        self.games = sorted(
            shell.registry.games.values(), key=lambda one: (not one.game.picture, one.game.title)
        )
        self.card: int | None = None
        """The place of the card that is chosen, while the choice is not in the list."""
        self._last_card = 0
        self._cards = 0
        """How many of the first games are shown as cards. The rest are in the list."""
        self._before_games: list[Item] = []
        self._game_items: list[Item] = []
        self._after_games: list[Item] = []
        self._next_rank = ""
        self._pictures: dict[str, Text] = {}
        self._has_news, self._has_panel, self._is_untouched = False, True, True

    def shown(self) -> None:
        if self.shell.store.player.preference(FIRST_RIVAL):
            self.shell.look_for_challenges()
        self.refresh()

    def refresh(self) -> None:
        shell, store = self.shell, self.shell.store
        self.prestige = store.player.prestige()
        self._next_rank = next_rank_text(shell.registry, store) if self.prestige else ""
        waiting = waiting_items(shell)
        has_rival = any(isinstance(item.about, Offer) for item in waiting)
        self._has_news = bool(waiting)
        self._before_games = waiting if has_rival else [*waiting, no_rival_item(shell)]
        self._before_games += lobby_items(shell) + practice_items(shell)
        self._game_items = [
            Item(one.game.title, partial(choose_game, shell, one), self._rating(one), one)
            for one in self.games
        ]
        self._after_games = closing_items(shell, self.games)
        self._fill()

    def draw(self, page: Page) -> None:
        wide = self._has_panel = page.width >= WIDE
        status_rows = len(wrap(self.status(), min(page.width, WIDEST) - 2))
        area = page.centred(WIDEST, TALLEST)
        area = self._draw_heading(
            page, area._replace(height=min(area.height, page.height - status_rows - area.y))
        )
        cards = (
            min(len(self.games), area.width // CARD_WIDTH) if wide and area.height >= ROWS_FOR_CARDS else 0
        )
        if cards != self._cards:
            self._cards = cards
            self._fill()
        if cards:
            shown = [
                Card(item.label, self._picture(one), _caption(item), item.action or do_nothing)
                for one, item in zip(self.games[:cards], self._game_items, strict=False)
            ]
            draw_cards(page, area, shown, self.card, self._point_at_card)
            area = below(area, CARD_HEIGHT)
        left = area.width // 2 + 4 if wide else area.width
        self.menu.draw(page, page.box(area._replace(width=left)), focused=self.card is None)
        if wide:
            self._draw_details(page, Rect(area.x + left, area.y, area.width - left, area.height))

    def status(self) -> Text:
        if not self._has_panel:
            return [(DIM, "? help")]
        return [(DIM, self._next_rank)] if self.prestige else [(WARNING, WELCOME)]

    def help(self) -> Text:
        return HELP

    def key(self, key: str) -> None:
        item, self._is_untouched = self._chosen(), False
        if key == "q":
            self.shell.quit()
        elif key in ("delete", "backspace") and isinstance(item.about, GameSummary):
            items = [Item("Keep it", do_nothing), Item("Discard it", partial(self._discard, item.about.id))]
            self.shell.push(Dialog(self.shell, "Discard this game?", "It cannot be brought back.", items))
        elif key == "enter" and item.action:
            item.action()
        elif key in ("left", "right") and self._cards:
            way = 0 if self.card is None else 1 if key == "right" else -1
            self._choose_card((self._last_card + way) % self._cards)
        elif key == "up" and self._cards and self.card is None and self.menu.index == 0:
            self._choose_card(self._last_card % self._cards)
        elif key in MOVEMENTS:
            from_cards, self.card = self.card is not None, None
            self.menu.key({"down": "home", "up": "end"}.get(key, key) if from_cards else key)

    def paste(self, text: str) -> None:
        from ....library.pasting import game_from, read_any_game

        pasted = read_any_game(self.shell.registry, text)
        if pasted.outcome:
            self.shell.open.replay(pasted)
        else:
            self.shell.open.begin(game_from(pasted))

    def _fill(self) -> None:
        """The games that have no card are listed. Until a key is pressed, the choice is the likeliest one."""
        self.menu.fill([*self._before_games, *self._game_items[self._cards :], *self._after_games])
        place = self.card
        if self._is_untouched:
            self.menu.select(0)
            place = None if self._has_news else self._likeliest_game()
        self.card = None
        if place is not None and place < self._cards:
            self._choose_card(place)
        elif place is not None and not (self._is_untouched and self._cards):
            self.menu.select(self.menu.items.index(self._game_items[place]))

    def _likeliest_game(self) -> int | None:
        """The one played last or, for a newcomer, the one with the shortest rules. It must bring its own picture."""
        games = [one.game for one in self.games if one.game.picture]
        latest = [summary.game for summary in self.shell.store.games.summaries(1)]
        return min(
            range(len(games)), key=lambda at: (games[at].id not in latest, len(games[at].help)), default=None
        )

    def _choose_card(self, place: int) -> None:
        self.card = self._last_card = place

    def _point_at_card(self, place: int) -> None:
        self._is_untouched = False
        self._choose_card(place)

    def _point_at_list(self) -> None:
        self.card, self._is_untouched = None, False

    def _chosen(self) -> Item:
        assert self.menu.current
        return self.menu.current if self.card is None else self._game_items[self.card]

    def _rating(self, installed: InstalledGame) -> str:
        return str(self.shell.store.ratings.current(installed.game.id) or "")

    def _picture(self, installed: InstalledGame) -> Text:
        """A game with no picture shows its starting position.

        That runs its rules, which may hang, so it waits until the game is chosen.
        """
        if installed.game.picture or self._chosen().about is not installed:
            return installed.game.picture or self._pictures.get(installed.game.id, "")
        from ....play.match import Match
        from ....play.new_game import level_options
        from ...views.guarded_view import GuardedView

        if installed.game.id not in self._pictures:
            self._pictures[installed.game.id] = ""
            with suppress(HostError):  # whoever chooses the game is told what is wrong with it
                options = {
                    **level_options(installed, next(iter(installed.levels), None)),
                    **installed.preset_options(),
                }
                view = GuardedView(Match.new(installed, options, 0))
                looks = {"color": self.shell.color, "ascii": self.shell.ascii}
                self._pictures[installed.game.id] = view.draw(
                    view.scene(0, 0, size=(30, PICTURE_HEIGHT), **looks)
                ).text
        return self._pictures[installed.game.id]

    def _draw_heading(self, page: Page, area: Rect) -> Rect:
        standing = standing_text(self.prestige)
        if area.width < WIDE:
            page.put(area.x + 1, area.y, clip(standing, area.width - 1), BOLD)
            return below(area, 1)
        has_banner = area.height >= ROWS_FOR_BANNER and not self.shell.ascii
        page.put(area.x + 2, area.y, BANNER if has_banner else "MINIGAMES", ACCENT)
        page.put(area.x + area.width - len(standing) - 2, area.y + has_banner, standing, BOLD)
        return below(area, 3 if has_banner else 1)

    def _draw_details(self, page: Page, area: Rect) -> None:
        (title, text), about = self._details(), self._chosen().about
        keys = [
            Button("Arrows", "choose"),
            Button("Enter", "open"),
            Button("?", "help", partial(self.shell.open.help, HELP)),
        ]
        if isinstance(about, GameSummary):
            keys.append(Button("Del", "discard", partial(self.key, "delete")))
        room = page.buttons(page.box(area, title), [*keys, Button("q", "quit", self.shell.quit)])
        if isinstance(about, InstalledGame) and self.card is None and room.height > PICTURE_HEIGHT:
            draw_picture(page, room._replace(height=PICTURE_HEIGHT), self._picture(about))
            room = below(room, PICTURE_HEIGHT + 1)
        for number, paragraph in enumerate(text.split("\n\n")):
            lines = wrap(paragraph, room.width)
            if number and len(lines) > room.height:
                break
            room = below(page.lines(room, lines), 1)

    def _details(self) -> tuple[str, str]:
        label, _, _, about = self._chosen()
        if isinstance(about, InstalledGame):
            return label, "\n\n".join(filter(None, [about.game.summary, about.game.help]))
        if isinstance(about, Offer):
            rivalry = rivalry_with(self.shell.store, about.game, about.challenge)
            return (
                f"Challenge at {about.game.title}",
                f"{about.challenge.text}\n\n{rival_introduction(rivalry)}",
            )
        if isinstance(about, GameSummary):
            lines = [
                f"Game {about.id}, after {plural(about.plies, 'move')}.",
                opponent_of(about),
                label_for(remarks(about)),
            ]
            return label, "\n".join(filter(None, lines))
        return label, about if isinstance(about, str) else "It is your move."

    def _discard(self, id: int) -> None:
        discard = self.shell.lobby.discard if self.shell.lobby else self.shell.store.games.delete
        discard(id)
        self.refresh()


def _caption(item: Item) -> str:
    return f"Rating {item.aside}" if item.aside else "No rating yet"
