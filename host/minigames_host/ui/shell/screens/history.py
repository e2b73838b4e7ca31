"""Past games, with a search that narrows them as it is typed, and results by game and level."""

from functools import partial

from minigames import Rect, Text, plural

from ....errors import HostError
from ....library.search import first_ply_found, searchable_library, why_nothing_matches
from ....play.saved_game import SavedGame, add_missing_scores
from ....storage.games import GameSummary
from ...text.history import (
    IMPORT_ADVICE,
    date_of,
    history_heading,
    history_line,
    players_of,
    rated_players,
    remarks,
    result_of,
    statistics,
    title_of,
)
from ...text.labels import sentence
from ..app import Screen, Shell
from ..page import ACCENT, DIM, NARROW, Button, Page, below, clickable, clip, key_help
from ..widgets.background_index import index_for_screen
from ..widgets.dialogs import Dialog, TextViewer, do_nothing
from ..widgets.menu import MOVEMENTS, Item, Menu
from ..widgets.text_input import TextInput

PAGE = 100
"""Games are read from the store this many at a time."""
LONGEST_QUERY = 200
SEARCH_HELP = (
    "A search takes words, such as lost or danish, and fields, such as seat:white, opponent:tal, eco:B20-B99, "
    'date:2020..2021, rating:1800.. or position:"e4 e5". Studies are listed apart, on the home screen.'
)
KEY_NAMES = {"enter": "Enter", "escape": "Esc", "delete": "Del", "tab": "Tab"}
LIST_KEYS = {
    "enter": "replay",
    "/": "search",
    "r": "review",
    "c": "continue",
    "delete": "delete",
    "s": "statistics",
    "escape": "back",
}
SEARCH_KEYS = {"enter": "replay", "tab": "go to the list", "escape": "clear"}


class HistoryScreen(Screen):
    uses_index = True

    def __init__(self, shell: Shell, search: str) -> None:
        super().__init__(shell)
        self.menu = Menu()
        self._library = searchable_library(shell.registry, shell.store)
        self._query = TextInput(search, longest=max(LONGEST_QUERY, len(search)))
        self._typing = False
        self._games: list[GameSummary] = []
        self._has_more = False
        self._width = 0
        add_missing_scores(shell.registry, shell.store)
        index_for_screen(shell)
        self._refusal = ""
        """Why the search cannot be read."""
        self._read(PAGE)

    def refresh(self) -> None:
        self._library = searchable_library(self.shell.registry, self.shell.store)
        self._read(max(PAGE, len(self._games)))

    @property
    def _current(self) -> GameSummary | None:
        return self._games[self.menu.index] if self._games else None

    def draw(self, page: Page) -> None:
        room = page.box(page.centred(132, 44), "History")
        self._width = room.width + 2
        if room.height > 8:
            keys = SEARCH_KEYS if self._typing else LIST_KEYS
            room = page.buttons(
                room,
                [
                    Button(KEY_NAMES.get(key, key), label, partial(self.key, key))
                    for key, label in keys.items()
                ],
            )
        room = self._draw_search(page, room)
        if not self._games:
            page.paragraph(room, self._refusal or self._why_empty(), DIM)
            return
        width, digits = room.width - 2, max(3, len(str(max(game.id for game in self._games))))
        if room.height > 4:
            room = page.lines(room, [[(DIM, f"  {history_heading(width, digits)}")]])
        # Only the rows that can be in sight are laid out, so that a key costs the same however long the list is.
        index, items = self.menu.index, list(self.menu.items)
        for row in range(max(0, index - room.height), min(len(items), index + room.height + 1)):
            label = history_line(self.shell.registry, self._games[row], width, digits)
            items[row] = items[row]._replace(label=label)
        self.menu.items = items
        self.menu.draw(page, room)

    def _why_empty(self) -> str:
        if not (search := self._query.text.strip()):
            return "No games yet." + ("" if self.shell.lobby else f" {IMPORT_ADVICE}")
        return f"No game matches. {why_nothing_matches(self.shell.registry, search)}\n\n{SEARCH_HELP}"

    def _draw_search(self, page: Page, room: Rect) -> Rect:
        text = self._query.text
        count = plural(len(self._games), "game") if not self._has_more else f"over {len(self._games)} games"
        count = count if room.width >= 40 and self._games else ""
        width = room.width - len(count) - 3
        if self._typing:
            field = self._query.fragments(width)
        else:
            field = [
                (
                    "" if text else DIM,
                    clip(text or "Search by player, opening, result, date or position", width),
                )
            ]
        page.put(room.x, room.y, [(ACCENT, "/ "), *field])
        page.put(room.x + room.width - len(count), room.y, count, DIM)
        page.mouse_areas.append(clickable(room._replace(height=1), self._start_typing))
        return below(room, 1)

    def status(self) -> Text:
        """The chosen game in full, since its row may be cut short."""
        if (game := self._current) is None:
            return ""
        names = " – ".join(name or "?" for name in rated_players(game)) if any(players_of(game)) else ""
        parts = [
            title_of(self.shell.registry, game.game) if self._width < NARROW else "",
            names,
            game.facts.opening,
            game.caption.event,
            plural(game.full_moves, "move"),
            remarks(game),
        ]
        return [(DIM, clip(" · ".join(filter(None, parts)), self._width))]

    def help(self) -> Text:
        if self._typing:
            return ""
        return key_help(
            f"These are your games, the newest first. {SEARCH_HELP}",
            ("Arrows, Enter", "choose a game, and replay it"),
            ("/", "search; or just type"),
            ("r", "have the coach review the game"),
            ("c", "continue an unfinished game"),
            ("s", "show your results by level"),
            ("Del", "delete the game"),
            ("Esc", "clear the search, or go back"),
        )

    def key(self, key: str) -> None:
        if key == "enter" or (key in MOVEMENTS and not (self._typing and key in ("home", "end"))):
            self._move(key)
        elif key == "escape" and (self._typing or self._query.text):
            self._edit("c-u")
            self._typing = False
        elif self._typing and key == "tab":
            self._typing = False
        elif self._typing:
            self._edit(key)
        else:
            self._command(key)

    def paste(self, text: str) -> None:
        self._typing = True
        self._query.insert(" ".join(text[: 4 * LONGEST_QUERY].split()))
        self._search()

    def _command(self, key: str) -> None:
        shell, game = self.shell, self._current
        if key in ("s", "tab"):
            text = "\n".join(statistics(shell.registry, shell.store.player))
            shell.push(TextViewer(shell, "Statistics", text))
        elif key in ("/", "c-f"):
            self._start_typing()
        elif key == "r" and game:
            shell.open.review(self._saved(game.id).match)
        elif key == "c" and game:
            shell.open.play(self._saved(game.id))
        elif key == "delete" and game:
            self._ask_to_delete(game)
        elif len(key) == 1 or (key == "backspace" and self._query.text):
            self._start_typing()
            self._edit(key)
        else:
            super().key(key)

    def _start_typing(self) -> None:
        self._typing = True

    def _edit(self, key: str) -> None:
        before = self._query.text
        self._query.key(key)
        if self._query.text != before:
            self._search()

    def _search(self) -> None:
        self.menu.select(0)
        self._read(PAGE)

    def _move(self, key: str) -> None:
        if key == "up" and self.menu.index == 0 and self._has_more:
            return  # the last row that has been read is not the last game, so the choice does not wrap to it
        self.menu.key(key)
        if self._has_more and self.menu.index > len(self._games) - PAGE // 2:
            self._read(PAGE, keep=len(self._games))

    def _read(self, count: int, keep: int = 0) -> None:
        """Read `count` games from the store, after the first `keep` of the list."""
        try:
            found, self._refusal = self._library.find(self._query.text, count + 1, keep), ""
        except HostError as error:  # such as a position that is half typed
            found, self._refusal = [], sentence(str(error))
        self._games, self._has_more = self._games[:keep] + found[:count], len(found) > count
        self.menu.fill([Item("", partial(self._replay, game.id)) for game in self._games])

    def _ask_to_delete(self, game: GameSummary) -> None:
        names = " – ".join(filter(None, players_of(game)))
        about = [
            f"Game {game.id}",
            title_of(self.shell.registry, game.game),
            names,
            date_of(game),
            result_of(game),
        ]
        items = [Item("Keep it", do_nothing), Item("Delete it", partial(self._delete, game.id))]
        if self._query.text.strip() and len(found := self._library.ids(self._query.text, chapters=False)) > 1:
            items.append(
                Item(f"Delete all {len(found):,} games found", partial(self._ask_to_delete_all, found))
            )
        text = f"{', '.join(filter(None, about))}.\nIt cannot be brought back."
        self.shell.push(Dialog(self.shell, "Delete this game?", text, items))

    def _ask_to_delete_all(self, ids: list[int]) -> None:
        items = [Item("Keep them", do_nothing), Item("Delete them", partial(self._delete_all, ids))]
        self.shell.push(
            Dialog(self.shell, f"Delete {len(ids):,} games?", "They cannot be brought back.", items)
        )

    def _delete(self, id: int) -> None:
        self.shell.store.games.delete(id)
        self._read(max(PAGE, len(self._games)))
        self.shell.notice = f"Game {id} is deleted."

    def _delete_all(self, ids: list[int]) -> None:
        deleted = self._library.delete(ids)
        self._search()
        kept = " Games that other players share are kept." if deleted < len(ids) else ""
        self.shell.notice = f"Deleted {plural(deleted, 'game')}.{kept}"

    def _saved(self, id: int) -> SavedGame:
        return SavedGame.open(self.shell.registry, self.shell.store, id)

    def _replay(self, id: int) -> None:
        """A game that was found by a position opens there."""
        match = self._saved(id).match
        self.shell.open.replay(
            match, first_ply_found(self.shell.registry, self.shell.store, self._query.text, match)
        )
