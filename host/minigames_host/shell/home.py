"""The home screen: challenges, games in progress, and games to start."""

from functools import partial

from minigames import Rect, Text, plural

from ..challenges import Offer
from ..registry import Entry
from ..store import Listing
from ..wording import remarks, spoken, title_of
from .app import Screen, Shell
from .dialogs import Dialog, Reader, nothing
from .menu import Item, Menu
from .page import ACCENT, BOLD, DIM, WARNING, Button, Page, below, wrap

BANNER = """\
┌┬┐ ┬ ┌┐┌ ┬ ┌─┐ ┌─┐ ┌┬┐ ┌─┐ ┌─┐
│││ │ │││ │ │ ┬ ├─┤ │││ ├┤  └─┐
┴ ┴ ┴ ┘└┘ ┴ └─┘ ┴ ┴ ┴ ┴ └─┘ └─┘"""
IN_PROGRESS = 5
"""How many unfinished games are listed. History has the rest."""
WELCOME = "Beat the computer unaided to earn prestige 1 and open challenges."


class Home(Screen):
    """The other screens are imported as they are opened, to keep the first one quick."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.menu = Menu()
        self.profile = shell.store.profile()

    def shown(self) -> None:
        self.refresh()

    def refresh(self) -> None:
        shell, registry = self.shell, self.shell.registry
        self.profile = shell.store.profile()
        challenges = [
            Item(offer.challenge.challenger, partial(self._answer, offer), offer.game.title, offer)
            for offer in shell.challenges.waiting()
        ]
        playing = [
            Item(title_of(registry, game.game), partial(self._resume, game.id), _progress(game), game)
            for game in shell.store.listings(IN_PROGRESS, playing=True)
        ]
        entries = sorted(registry.games.values(), key=lambda entry: entry.game.title)
        games = [Item(entry.game.title, partial(self._set_up, entry), "", entry) for entry in entries]
        faults = plural(len(registry.faults), "fault") if registry.faults else ""
        more = [
            Item(
                "History", self._history, about="Replay or review past games, and see your results by level."
            ),
            Item("Plugins", self._plugins, faults, "What is installed, and any faults."),
            *[Item("Debug", self._debug, about="Trigger challenges, and see their weights.")] * shell.debug,
            Item("Quit", shell.quit, about="Games in progress are kept."),
        ]
        sections = {"Challenges": challenges, "In progress": playing, "New game": games, "More": more}
        items = [item for name, rows in sections.items() if rows for item in (Item(""), Item(name), *rows)]
        self.menu.fill(items[1:])

    def draw(self, page: Page) -> None:
        area = page.centred(96, 32)
        wide = area.width >= 64
        standing = f"★ Prestige {self.profile.prestige}"
        if wide and area.height >= 20 and not self.shell.ascii:
            page.put(area.x + 2, area.y, BANNER, ACCENT)
            page.put(area.x + area.width - len(standing) - 2, area.y + 1, standing, BOLD)
            area = below(area, 3)
        else:
            page.put(area.x + 1, area.y, [(ACCENT, "MINIGAMES  "), ("", standing)])
            area = below(area, 1)
        left = area.width // 2 + 2 if wide else area.width
        self.menu.draw(page, page.box(area._replace(width=left)))
        if wide:
            title, text = self._details()
            room = page.box(Rect(area.x + left, area.y, area.width - left, area.height), title)
            keys = [Button("↑↓", "choose"), Button("Enter", "open"), Button("?", "help", self._help)]
            if self.menu.current and isinstance(self.menu.current.about, Listing):
                keys.append(Button("Del", "discard", partial(self.key, "delete")))
            room = page.buttons(room, [*keys, Button("q", "quit", self.shell.quit)])
            for number, paragraph in enumerate(text.split("\n\n")):
                lines = wrap(paragraph, room.width)
                if number and len(lines) >= room.height:
                    break
                room = below(page.lines(room, lines), 1)

    def status(self) -> Text:
        if not self.profile.prestige:
            return [(WARNING, WELCOME)]
        return [(DIM, "Challenges are open: they turn up now and then, even while you are away.")]

    def key(self, key: str) -> None:
        about = self.menu.current and self.menu.current.about
        if key == "q":
            self.shell.quit()
        elif key == "?":
            self._help()
        elif key in ("delete", "backspace") and isinstance(about, Listing):
            items = [Item("Keep it", nothing), Item("Discard it", partial(self._discard, about.id))]
            self.shell.push(Dialog(self.shell, "Discard this game?", "It cannot be brought back.", items))
        else:
            self.menu.key(key)

    def _details(self) -> tuple[str, str]:
        assert self.menu.current
        label, about = self.menu.current.label, self.menu.current.about
        if isinstance(about, Entry):
            return label, "\n\n".join(filter(None, [about.game.summary, about.game.help]))
        if isinstance(about, Offer):
            return f"Challenge at {about.game.title}", about.challenge.text
        if isinstance(about, Listing):
            lines = [
                f"Game {about.id}, after {plural(about.plies, 'move')}.",
                spoken(about.level),
                spoken(remarks(about)),
            ]
            return label, "\n".join(filter(None, lines))
        return label, str(about)

    def _help(self) -> None:
        text = (
            "Choose with the arrows and Enter, or with the mouse. Esc goes back from any screen, "
            "and Ctrl-C quits from any. Delete discards a game in progress.\n\n"
            "Every move is saved as it is played, so quitting loses nothing.\n\n"
            f"Free play is always open. {WELCOME} Undo and hints count as aid. "
            "A challenge pays more prestige the harder the level you choose."
        )
        self.shell.push(Reader(self.shell, "Help", text))

    def _discard(self, id: int) -> None:
        self.shell.store.delete(id)
        self.refresh()

    def _resume(self, id: int) -> None:
        from ..session import Session
        from .play import Play

        self.shell.switch(Play(self.shell, Session(self.shell.registry, self.shell.store, id)))

    def _set_up(self, entry: Entry) -> None:
        from .form import Form

        self.shell.push(Form(self.shell, entry))

    def _answer(self, offer: Offer) -> None:
        from .offers import offer_dialog

        self.shell.push(offer_dialog(self.shell, offer))

    def _debug(self) -> None:
        from .offers import Debug

        self.shell.push(Debug(self.shell))

    def _history(self) -> None:
        from .history import History

        self.shell.push(History(self.shell))

    def _plugins(self) -> None:
        from ..inventory import describe_plugins

        self.shell.push(Reader(self.shell, "Plugins", "\n".join(describe_plugins(self.shell.registry))))


def _progress(game: Listing) -> str:
    level = "imported" if game.imported else spoken(game.level)
    return ", ".join(filter(None, ["★" * bool(game.stake), level, plural(game.plies, "move")]))
