"""The home screen: challenges, games in progress, and games to start."""

from functools import partial

from minigames import Rect, Text, plural

from ....plugins.registry import InstalledGame
from ....progress.challenges import Offer
from ....storage.games import GameSummary
from ...history_text import remarks, title_of
from ...labels import label_for
from ..app import Screen, Shell
from ..page import ACCENT, BOLD, DIM, WARNING, Button, Page, below, wrap
from ..widgets.dialogs import Dialog, TextViewer, do_nothing
from ..widgets.menu import Item, Menu, in_sections

BANNER = """\
┌┬┐ ┬ ┌┐┌ ┬ ┌─┐ ┌─┐ ┌┬┐ ┌─┐ ┌─┐
│││ │ │││ │ │ ┬ ├─┤ │││ ├┤  └─┐
┴ ┴ ┴ ┘└┘ ┴ └─┘ ┴ ┴ ┴ ┴ └─┘ └─┘"""
IN_PROGRESS = 5
"""How many unfinished games are listed. History has the rest."""
WELCOME = "Beat the computer unaided to earn prestige 1 and open challenges."


class HomeScreen(Screen):
    idle = True

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.menu = Menu()
        self.profile = shell.store.player.profile()

    def shown(self) -> None:
        self.refresh()

    def refresh(self) -> None:
        shell, registry = self.shell, self.shell.registry
        self.profile = shell.store.player.profile()
        challenges = [
            Item(offer.challenge.challenger, partial(shell.open.challenge, offer), offer.game.title, offer)
            for offer in shell.challenges.waiting()
        ]
        online, your_move = self._server_items()
        playing = [
            Item(self._title(game), partial(self._resume, game.id), _progress(game), game)
            for game in shell.store.games.summaries(IN_PROGRESS, playing=True)
            if ("game", game.id) not in [item.about for item in your_move]
        ]
        entries = sorted(registry.games.values(), key=lambda installed: installed.game.title)
        games = [
            Item(installed.game.title, partial(shell.open.new_game, installed), "", installed)
            for installed in entries
        ]
        faults = plural(len(registry.faults), "fault") if registry.faults else ""
        more = [
            Item(
                "History",
                shell.open.history,
                about="Replay or review past games, and see your results by level.",
            )
        ]
        if not shell.lobby:
            more.append(Item("Plugins", self._plugins, faults, "What is installed, and any faults."))
        if shell.debug:
            more.append(Item("Debug", shell.open.debug, about="Trigger challenges, and see their weights."))
        more.append(Item("Quit", shell.quit, about="Games in progress are kept."))
        sections = {"Your move": your_move, "Other people": online, "Challenges": challenges}
        self.menu.fill(in_sections(sections | {"In progress": playing, "New game": games, "More": more}))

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
            if self.menu.current and isinstance(self.menu.current.about, GameSummary):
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
        elif key in ("delete", "backspace") and isinstance(about, GameSummary):
            items = [Item("Keep it", do_nothing), Item("Discard it", partial(self._discard, about.id))]
            self.shell.push(Dialog(self.shell, "Discard this game?", "It cannot be brought back.", items))
        else:
            self.menu.key(key)

    def paste(self, text: str) -> None:
        from ....play.pasting import game_from, read_any_game

        pasted = read_any_game(self.shell.registry, text)
        if pasted.outcome:
            self.shell.open.replay(pasted)
        else:
            self.shell.open.begin(game_from(pasted))

    def _server_items(self) -> tuple[list[Item], list[Item]]:
        """The way to the lobby, and the games between people in which it is the player's move."""
        if (lobby := self.shell.lobby) is None:
            return [], []
        from ...lobby_text import shared_game_title

        waiting = [found for found in lobby.invitations(with_open=False) if not found.has_seated(lobby.me)]
        aside = plural(len(waiting), "invitation") if waiting else ""
        return [Item("Lobby", self.shell.open.lobby, aside, "Play or watch the people on this server.")], [
            Item(
                shared_game_title(lobby, game),
                partial(self._resume, game.id),
                plural(game.plies, "move"),
                ("game", game.id),
            )
            for game in lobby.own_games()
            if game.mover == lobby.me
        ]

    def _title(self, game: GameSummary) -> str:
        lobby = self.shell.lobby
        if lobby and game.shared and (shared := lobby.shared_games.get(game.id)):
            from ...lobby_text import shared_game_title

            return shared_game_title(lobby, shared)
        return title_of(self.shell.registry, game.game)

    def _details(self) -> tuple[str, str]:
        assert self.menu.current
        label, about = self.menu.current.label, self.menu.current.about
        if isinstance(about, InstalledGame):
            return label, "\n\n".join(filter(None, [about.game.summary, about.game.help]))
        if isinstance(about, Offer):
            return f"Challenge at {about.game.title}", about.challenge.text
        if isinstance(about, GameSummary):
            lines = [
                f"Game {about.id}, after {plural(about.plies, 'move')}.",
                label_for(about.level),
                label_for(remarks(about)),
            ]
            return label, "\n".join(filter(None, lines))
        return label, about if isinstance(about, str) else "It is your move."

    def _help(self) -> None:
        text = (
            "Choose with the arrows and Enter, or with the mouse. Esc goes back from any screen, "
            "and Ctrl-C quits from any. Delete discards a game in progress.\n\n"
            "Every move is saved as it is played, so quitting loses nothing.\n\n"
            f"Free play is always open. {WELCOME} Undo and hints count as aid. "
            "A challenge pays more prestige the harder the level you choose."
        )
        self.shell.push(TextViewer(self.shell, "Help", text))

    def _discard(self, id: int) -> None:
        discard = self.shell.lobby.discard if self.shell.lobby else self.shell.store.games.delete
        discard(id)
        self.refresh()

    def _resume(self, id: int) -> None:
        from ....play.saved_game import SavedGame  # imported here to keep this screen quick to open

        self.shell.open.play(SavedGame.open(self.shell.registry, self.shell.store, id))

    def _plugins(self) -> None:
        from ...plugin_report import describe_plugins

        self.shell.push(TextViewer(self.shell, "Plugins", "\n".join(describe_plugins(self.shell.registry))))


def _progress(game: GameSummary) -> str:
    parts = [
        "★" if game.stake else "",
        "imported" if game.imported else "" if game.shared else label_for(game.level),
    ]
    return ", ".join(filter(None, [*parts, plural(game.plies, "move")]))
