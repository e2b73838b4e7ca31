"""The player's studies with their chapters: opening, naming, marking and drilling them."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from minigames import Text, plural

from ....errors import HostError
from ....library.studies import Shelf
from ....plugins.registry import InstalledGame
from ....storage.listings import LONGEST_FIELD
from ....storage.studies import Chapter, StoredStudy
from ...text.history import title_of
from ..app import Screen, Shell
from ..page import DIM, Page, key_help
from ..widgets.background_index import index_for_screen
from ..widgets.buttons import key_buttons
from ..widgets.dialogs import Dialog, do_nothing
from ..widgets.menu import Item, Menu
from ..widgets.text_input import TextInput
from ..widgets.text_prompt import TextPrompt

KEYS = {
    "enter": "open",
    "d": "drill",
    "r": "repertoire",
    "a": "add a chapter",
    "n": "new study",
    "t": "title",
    "/": "search",
    "delete": "delete",
    "escape": "back",
}
EMPTY = "You have no study yet. Press n to begin one, save your work on the analysis board, or import a lichess study."


class StudiesScreen(Screen):
    uses_index = True

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        index_for_screen(shell)
        self.menu = Menu()
        self._shelf = Shelf(shell.registry, shell.store)
        self._search = ""
        self._rows: list[tuple[StoredStudy, Chapter | None]] = []

    def shown(self) -> None:
        self.refresh()

    def refresh(self) -> None:
        self._rows = [
            (study, chapter) for study in self._shelf.all(self._search) for chapter in (None, *study.chapters)
        ]
        self.menu.fill([self._item(study, chapter) for study, chapter in self._rows])

    def draw(self, page: Page) -> None:
        room = page.box(page.centred(90, 40), f"Studies: {self._search}" if self._search else "Studies")
        if room.height > 6:
            keys = KEYS if self._rows else {key: KEYS[key] for key in ("n", "escape")}
            room = page.buttons(room, key_buttons(self.key, keys))
        if self._rows:
            self.menu.draw(page, room)
        else:
            page.paragraph(room, "No study matches." if self._search else EMPTY, DIM)

    def help(self) -> Text:
        return key_help(
            "A study has chapters, each of which is a tree of moves.",
            ("Arrows, Enter", "choose a chapter, and open it on the analysis board"),
            ("r", "mark the study as your repertoire for one seat"),
            ("d, D", "drill the moves of it that are due, or all of them"),
            ("a, n", "add a chapter, or begin a new study"),
            ("t", "change the title of the study or the chapter"),
            ("/", "search"),
            ("Del", "delete the study or the chapter"),
        )

    def key(self, key: str) -> None:
        if key == "n":
            games = self.shell.registry.games.values()
            items = [Item(one.game.title, partial(self._ask_for_study, one)) for one in games]
            self.shell.push(Dialog(self.shell, "A study of which game?", "", items))
        elif key == "/":
            self._ask("Search", "Part of a title, or any search of History:", self._search, self._set_search)
        elif key == "escape" and self._search:
            self._set_search("")
        elif not (self._rows and (self.menu.key(key) or self._act(key, *self._rows[self.menu.index]))):
            super().key(key)

    def _act(self, key: str, study: StoredStudy, chapter: Chapter | None) -> bool:
        shelf = self._shelf
        if key in ("d", "D") and study.seat is not None:
            self.shell.open.drill(study, everything=key == "D")
        elif key in ("r", "d", "D"):
            seats = [
                Item(f"As {seat}", partial(shelf.set_repertoire, study, seat)) for seat in shelf.seats(study)
            ]
            items = [*seats, Item("Not a repertoire", partial(shelf.set_repertoire, study, None))]
            self._offer(
                "Your repertoire", f"For which seat is {study.title}?", [Item("Go back", do_nothing), *items]
            )
        elif key == "a":
            self.shell.open.analyse(shelf.new_chapter(self.shell.registry.game(study.kind), study.title))
        elif key == "t" and chapter:
            self._ask("Chapter", "Its title:", chapter.name, partial(shelf.rename_chapter, study, chapter))
        elif key == "t":
            self._ask("Study", "Its title:", study.title, partial(shelf.rename, study))
        elif key == "delete":
            what = (
                chapter.name if chapter else f"{study.title}, with {plural(len(study.chapters), 'chapter')},"
            )
            items = [Item("Keep it", do_nothing), Item("Delete it", partial(shelf.delete, study, chapter))]
            self._offer("Delete it?", f"{what} cannot be brought back.", items)
        else:
            return False
        return True

    def _item(self, study: StoredStudy, chapter: Chapter | None) -> Item:
        open_it = partial(self._open, study, chapter or study.chapters[0])
        if chapter:
            return Item(f"  {chapter.name}", open_it, "", chapter.id)
        about = [title_of(self.shell.registry, study.kind), plural(len(study.chapters), "chapter")]
        with suppress(HostError, IndexError):
            about += [] if study.seat is None else [f"repertoire as {self._shelf.seats(study)[study.seat]}"]
        return Item(study.title, open_it, ", ".join(about), -study.number)

    def _open(self, study: StoredStudy, chapter: Chapter) -> None:
        self.shell.open.analyse(self._shelf.open(study, chapter))

    def _set_search(self, text: str) -> None:
        self._shelf.all(text)  # a search that is refused must not stay
        self._search = text.strip()
        self.refresh()

    def _ask_for_study(self, installed: InstalledGame) -> None:
        def begin(title: str) -> None:
            match = self._shelf.new_chapter(installed, title)
            self.shell.later(0, partial(self.shell.open.analyse, match))  # once the prompt has closed

        self._ask("New study", "Its title:", "", begin)

    def _ask(self, title: str, question: str, text: str, answer: Callable[[str], object]) -> None:
        self.shell.push(
            TextPrompt(self.shell, title, question, TextInput(text, longest=LONGEST_FIELD), answer)
        )

    def _offer(self, title: str, question: str, items: list[Item]) -> None:
        """A dialog closes before its action runs, so the list is read again after that."""

        def then_refresh(action: Callable[[], object]) -> None:
            action()
            self.refresh()

        items = [item._replace(action=partial(then_refresh, item.action or do_nothing)) for item in items]
        self.shell.push(Dialog(self.shell, title, question, items))
