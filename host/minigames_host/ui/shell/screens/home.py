"""The home screen: the games as cards, and a list of what is waiting for the player."""

from functools import partial

from minigames import Rect, Text, plural

from ....plugins.registry import InstalledGame
from ....progress.challenges import Offer
from ....progress.rivals import rivalry_with
from ....storage.games import GameSummary
from ....storage.offers import FIRST_RIVAL
from ...text.history import opponent_of, remarks
from ...text.labels import label_for
from ...text.progress import next_rank_text, rated_variants, rival_introduction, standing_text
from ..app import Screen, Shell
from ..page import ACCENT, BOLD, DIM, WARNING, Button, Page, below, clip
from ..widgets.dialogs import Dialog, do_nothing
from ..widgets.game_cards import CARD_HEIGHT, CARD_WIDTH, Card, draw_cards
from ..widgets.game_details import GameDetails, draw_paragraphs
from ..widgets.home_items import HELP, MORE_GAMES_KEY, WELCOME, Description, standing_items, waiting_items
from ..widgets.menu import MOVEMENTS, Item, Menu

BANNER = """\
┌┬┐ ┬ ┌┐┌ ┬ ┌─┐ ┌─┐ ┌┬┐ ┌─┐ ┌─┐
│││ │ │││ │ │ ┬ ├─┤ │││ ├┤  └─┐
┴ ┴ ┴ ┘└┘ ┴ └─┘ ┴ ┴ ┴ ┴ └─┘ └─┘"""
WIDEST, TALLEST = 96, 34
WIDE, ROWS_FOR_CARDS, ROWS_FOR_BANNER = 64, 20, 29
RECENT_GAMES = 3
"""The games of this many of the latest matches are listed, even if they are not main ones."""
MOST_ADDED_GAMES = 8
"""The games that the player has installed are listed too, unless they are more than this."""
COUNTS_AS_LOST = "It is rated, so it counts as lost until you finish it."


class HomeScreen(Screen):
    link = "/home"
    idle = True

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.menu = Menu()
        self.menu.pointed_at = self._point_at_list
        self.prestige = shell.store.player.prestige()
        self._recent = [summary.game for summary in shell.store.games.summaries(RECENT_GAMES)]
        games = shell.registry.games.values()
        added = [one.game.id for one in games if not (one.is_main or one.game.gives_way)]
        listed = self._recent + added if len(added) <= MOST_ADDED_GAMES else self._recent
        self.games = [one for one in games if one.is_main or one.game.id in listed]
        """Those on this screen. The rest are one key away."""
        self.card: int | None = None
        """The place of the card that is chosen, while the choice is not in the list."""
        self._last_card = 0
        self._cards = 0
        """How many of the first games are shown as cards. The rest are in the list."""
        self._before_games: list[Item] = []
        self._game_items: list[Item] = []
        self._after_games: list[Item] = []
        self._next_rank = ""
        self._captions: list[str] = []
        self._game_details = GameDetails(shell)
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
        self._has_news = bool(waiting)
        self._before_games = waiting
        self._game_items = [self._game_details.item(one) for one in self.games]
        self._captions = [self._game_details.caption(one) for one in self.games]
        self._after_games = standing_items(shell, waiting)
        self._fill()

    def draw(self, page: Page) -> None:
        wide = self._has_panel = page.width >= WIDE
        area = self._draw_heading(page, page.centred(WIDEST, TALLEST))
        cards = (
            min(len(self.games), area.width // CARD_WIDTH) if wide and area.height >= ROWS_FOR_CARDS else 0
        )
        if cards != self._cards:
            self._cards = cards
            self._fill()
        if cards:
            draw_cards(
                page, area, [self._card(place) for place in range(cards)], self.card, self._point_at_card
            )
            area = below(area, CARD_HEIGHT)
        left = area.width // 2 + 4 if wide else area.width
        self.menu.draw(page, page.box(area._replace(width=left)), focused=self.card is None)
        if wide:
            self._draw_details(page, Rect(area.x + left, area.y, area.width - left, area.height))

    def status(self) -> Text:
        if not self._has_panel:
            return [(DIM, f"{MORE_GAMES_KEY} more games  ? help")]
        return [(DIM, self._next_rank)] if self.prestige else [(WARNING, WELCOME)]

    def help(self) -> Text:
        return HELP

    def key(self, key: str) -> None:
        item, self._is_untouched = self._chosen(), False
        if key == "q":
            self.shell.quit()
        elif key == "/" or (len(key) == 1 and key.isalnum()):
            self.shell.open.games("" if key in ("/", MORE_GAMES_KEY) else key)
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
            likeliest = self._likeliest_game()
            self._last_card = likeliest if likeliest is not None and likeliest < self._cards else 0
            place = None if self._has_news else likeliest
        self.card = None
        if place is not None and place < self._cards:
            self._choose_card(place)
        elif place is not None:
            self.menu.select(self.menu.items.index(self._game_items[place]))

    def _likeliest_game(self) -> int | None:
        """The one played last or, for a newcomer, the one with the shortest rules. It must bring its own picture."""
        places = [at for at, one in enumerate(self.games) if one.game.picture and one.is_main]
        latest = [at for at, one in enumerate(self.games) if one.game.id in self._recent[:1]]
        latest = [at for at in latest if self.games[at].game.picture]
        return min(latest or places, key=lambda at: len(self.games[at].game.help), default=None)

    def _card(self, place: int) -> Card:
        item = self._game_items[place]
        picture = self._game_details.picture(self.games[place], is_chosen=place == self.card)
        return Card(item.label, picture, self._captions[place], item.action or do_nothing)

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
        label, _, _, about = self._chosen()
        title = f"Challenge at {about.game.title}" if isinstance(about, Offer) else label
        keys = [
            Button("Arrows", "choose"),
            Button("Enter", "open"),
            Button(MORE_GAMES_KEY, "more games", self.shell.open.games),
            Button("/", "find", partial(self.key, "/")),
            Button("?", "help", partial(self.shell.open.help, HELP)),
        ]
        if isinstance(about, GameSummary):
            keys.append(Button("Del", "discard", partial(self.key, "delete")))
        room = page.buttons(page.box(area, title), [*keys, Button("q", "quit", self.shell.quit)])
        if isinstance(about, InstalledGame):
            self._game_details.draw(page, room, about, with_picture=self.card is None)
        else:
            draw_paragraphs(page, room, self._description())

    def _description(self) -> str:
        about = self._chosen().about
        if isinstance(about, Offer):
            rivalry = rivalry_with(self.shell.store, about.game, about.challenge)
            return f"{about.challenge.text}\n\n{rival_introduction(rivalry)}"
        if isinstance(about, GameSummary):
            lines = [
                f"Game {about.id}, after {plural(about.full_moves, 'move')}.",
                opponent_of(about),
                label_for(remarks(about)),
                COUNTS_AS_LOST if self._counts_as_lost(about) else "",
            ]
            return "\n".join(filter(None, lines))
        if isinstance(about, Description):
            return about.text
        return about if isinstance(about, str) else "It is your move."

    def _counts_as_lost(self, game: GameSummary) -> bool:
        installed = self.shell.registry.games.get(game.game)
        pools = rated_variants(installed) if installed else {}
        return any(game.id in self.shell.store.ratings.unfinished(pool) for pool in pools)

    def _discard(self, id: int) -> None:
        discard = self.shell.lobby.discard if self.shell.lobby else self.shell.store.games.delete
        discard(id)
        self.refresh()
