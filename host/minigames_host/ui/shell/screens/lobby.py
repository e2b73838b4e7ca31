"""A server's lobby: the player's own games, invitations, games to watch, and who is here."""

from collections.abc import Callable
from functools import cache, partial

from minigames import Rect, Text, plural

from ....lobby.lobby import Lobby
from ....lobby.seating import ANYONE
from ....storage.accounts import Account
from ....storage.invitations import Invitation
from ....storage.players import LONGEST_NAME
from ....storage.shared_games import SharedGame
from ...text.lobby import invitation_details, invitation_title, shared_game_details, shared_game_title
from ...text.progress import leaderboard_lines
from ..app import Screen, Shell
from ..page import ACCENT, BOLD, DIM, Button, Page, below, clip
from ..widgets.buttons import key_buttons
from ..widgets.dialogs import Dialog, TextViewer, do_nothing
from ..widgets.menu import Item, Menu, in_sections
from ..widgets.text_input import TextInput
from ..widgets.text_prompt import TextPrompt

HELP = (
    "Choose with the arrows and Enter, or with the mouse. Esc leads to the home screen, with your challenges, "
    "your history and games against the computer. Ctrl-C disconnects, and loses nothing.\n\n"
    "An invitation can be to one person, to anyone, or to whoever names the same room. One with no clock waits while "
    "you are away, and so does its game.\n\n"
    "Your SSH key is who you are here, so come back with the same one."
)


class LobbyScreen(Screen):
    """Each item's `about` is its kind and id, so that the choice stays on it as the lists change."""

    idle = True

    def __init__(self, shell: Shell, lobby: Lobby) -> None:
        super().__init__(shell)
        self.lobby = lobby
        self.menu = Menu()
        self.name = ""
        self.others: list[Account] = []
        self._details: dict[object, Callable[[], list[str]]] = {}
        self._stop_following: Callable[[], None] | None = None

    def covered(self) -> None:
        if self._stop_following:
            self._stop_following()
            self._stop_following = None

    closed = covered

    def refresh(self) -> None:
        lobby = self.lobby
        self.name, self.others, self._details = lobby.name, lobby.others(), {}
        own, muted = lobby.own_games(), lobby.messages.muted()
        sections = {
            "Your move": [self._game_item(game) for game in own if game.mover == lobby.me],
            "Invitations": [self._invitation_item(invitation) for invitation in lobby.invitations()],
            "Play": self._commands(),
            "Their move": [self._game_item(game) for game in own if game.mover != lobby.me],
            "Games to watch": [self._game_item(game) for game in lobby.games_to_watch()],
            f"Also here: {len(self.others)}": [
                self._person_item(one, one.id in muted) for one in self.others
            ],
        }
        self.menu.fill(in_sections(sections))

    def draw(self, page: Page) -> None:
        if not self._stop_following:  # the lists are followed only while they are in sight
            self._stop_following = self.lobby.follow(
                lambda: self.shell.from_thread(self.refresh, redraw=True)
            )
            self.refresh()
        area = page.centred(96, 32)
        heading = [(ACCENT, "LOBBY  "), ("", clip(f"You are {self.name}", area.width - 8))]
        page.put(area.x + 1, area.y, heading)
        area, wide = below(area, 1), area.width >= 64
        left = area.width * 3 // 5 if wide else area.width
        self.menu.draw(page, page.box(area._replace(width=left)))
        if wide:
            self._draw_details(page, Rect(area.x + left, area.y, area.width - left, area.height))

    def status(self) -> Text:
        others = len(self.others)
        return [(DIM, f"{plural(others, 'other player')} here." if others else "Nobody else is here yet.")]

    def help(self) -> Text:
        return HELP

    def key(self, key: str) -> None:
        if key == "q":
            self.shell.quit()
        elif not self.menu.key(key):
            super().key(key)

    def _draw_details(self, page: Page, area: Rect) -> None:
        assert self.menu.current
        about = self.menu.current.about
        buttons = key_buttons(self.shell.key, {"?": "help", "escape": "home", "q": "quit"})
        room = page.box(area, self.menu.current.label)
        room = page.buttons(room, [Button("↑↓", "choose"), Button("Enter", "open"), *buttons])
        text = about if isinstance(about, str) else "Invite or mute this player."
        room = page.paragraph(room, "\n".join(self._details[about]()) if about in self._details else text)
        if self.others and room.height > 3:
            room = page.paragraph(below(room, 1), "Also here", BOLD)
            page.paragraph(
                room._replace(height=room.height - 1), ", ".join(other.name for other in self.others)
            )

    def _commands(self) -> list[Item]:
        shell = self.shell
        return [
            Item("Invite to a game", partial(self._invite, ANYONE), about="One person, anyone, or a room."),
            Item("Home", shell.open.home, about="Games against the computer, challenges and your history."),
            Item("Leaderboard", self._leaderboard, about="The best ratings on this server, at each game."),
            Item("Change your name", self._rename, about="Your games stay yours."),
            Item("Quit", shell.quit, about="Games in progress are kept."),
        ]

    def _game_item(self, game: SharedGame) -> Item:
        about = ("game", game.id)
        self._details[about] = partial(shared_game_details, self.lobby, game)
        title = shared_game_title(self.lobby, game)
        return Item(title, lambda: self.shell.open.play(self.lobby.open(game.id)), f"game {game.id}", about)

    def _invitation_item(self, invitation: Invitation) -> Item:
        lobby, about = self.lobby, ("invitation", invitation.id)
        self._details[about] = cache(partial(invitation_details, lobby, invitation))
        seated = invitation.has_seated(lobby.me)
        action = partial(self._accept if seated else self._ask_about_invitation, invitation)
        aside = "waiting" if seated else "for you" if invitation.seat_of(lobby.me) else ""
        return Item(invitation_title(lobby, invitation), action, aside, about)

    def _person_item(self, other: Account, muted: bool) -> Item:
        action = partial(self._ask_about_person, other, muted)
        return Item(other.name, action, "muted" if muted else "", ("person", other.id))

    def _accept(self, invitation: Invitation) -> None:
        self.shell.open.take_place(self.lobby.seating.accept(invitation.id))

    def _ask_about_invitation(self, invitation: Invitation) -> None:
        lobby = self.lobby
        items = [Item("Accept", partial(self._accept, invitation)), Item("Decide later", do_nothing)]
        if invitation.seat_of(lobby.me):
            items.append(Item("Decline", partial(lobby.seating.leave, invitation.id)))
        text = "\n".join(invitation_details(lobby, invitation))
        self.shell.push(Dialog(self.shell, invitation_title(lobby, invitation), text, items))

    def _ask_about_person(self, other: Account, muted: bool) -> None:
        items = [
            Item("Invite to a game", partial(self._invite, other.name)),
            Item("Unmute" if muted else "Mute", partial(self.lobby.set_muted, other.name, not muted)),
        ]
        text = "You do not see the chat or the invitations of a player whom you have muted."
        self.shell.push(Dialog(self.shell, other.name, text, items))

    def _invite(self, guest: str) -> None:
        games = self.lobby.registry.games.values()
        items = [Item(game.game.title, partial(self.shell.open.new_game, game, guest)) for game in games]
        self.shell.push(Dialog(self.shell, "Which game?", "", items))

    def _leaderboard(self) -> None:
        lines = leaderboard_lines(self.shell.store, list(self.lobby.registry.games.values()))
        self.shell.push(TextViewer(self.shell, "Leaderboard", "\n".join(lines)))

    def _rename(self) -> None:
        input = TextInput(self.name, longest=LONGEST_NAME)
        self.shell.push(
            TextPrompt(self.shell, "Your name", "What should others call you?", input, self.lobby.rename)
        )
