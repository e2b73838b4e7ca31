"""Waiting at an invitation for the other people."""

from functools import partial

from minigames import Text

from ....errors import HostError
from ....lobby.links import invitation_path
from ....lobby.lobby import Lobby
from ....storage.invitations import Invitation
from ...text.labels import label_for
from ...text.lobby import invitation_details, invitation_title
from ..app import Screen, Shell
from ..page import ACCENT, DIM, Page, key_help
from ..widgets.dialogs import Dialog, draw_question
from ..widgets.menu import Item, Menu


class WaitingScreen(Screen):
    idle = True

    def __init__(self, shell: Shell, lobby: Lobby, invitation: Invitation) -> None:
        super().__init__(shell)
        self.lobby, self.invitation = lobby, invitation
        self.link = invitation_path(lobby.registry, invitation) if shell.in_browser else None
        self.menu = Menu()
        self.text: Text = ""
        self._describe()

    def shown(self) -> None:
        self.refresh()

    def refresh(self) -> None:
        try:
            place = self.lobby.seating.place(self.invitation.id)
        except HostError:
            self.shell.pop()
            raise
        if isinstance(place, Invitation):
            self.invitation = place
            self._describe()
        else:
            self.shell.open.play(place)

    def draw(self, page: Page) -> None:
        draw_question(page, "Waiting for players", self.text, self.menu, 56)

    def status(self) -> Text:
        until = "until you disconnect" if self.invitation.is_urgent else "while you are away"
        return [(DIM, f"Your seat is kept {until}.")]

    def help(self) -> Text:
        return key_help(
            "The game begins when every seat is taken. You may wait in the lobby meanwhile.",
            ("Arrows, Enter", "choose"),
            ("Esc", "wait in the lobby"),
        )

    def key(self, key: str) -> None:
        if not self.menu.key(key):
            super().key(key)

    def _describe(self) -> None:
        lobby, invitation = self.lobby, self.invitation
        details = "\n".join([*invitation_details(lobby, invitation), "", self._how_others_come()])
        self.text = [(ACCENT, f"{invitation_title(lobby, invitation)}\n"), ("", details)]
        items = [Item("Wait in the lobby", self.shell.pop, "Esc")]
        if invitation.host == lobby.me and self._levels():
            items.append(Item("Give the empty seats to the computer", self._ask_for_level))
        self.menu.fill([*items, Item("Withdraw", self._withdraw)])

    def _how_others_come(self) -> str:
        room = self.invitation.room
        way = f"Others join by naming the room {room}." if room else "Others accept it in the lobby."
        if self.shell.in_browser:
            return f'{way} To send them its link, choose Menu, and "Copy the link".'
        return way

    def _levels(self) -> list[str]:
        game = self.lobby.registry.game_of(self.invitation.header).game
        return [level.id for level in game.levels if level.opponent]

    def _ask_for_level(self) -> None:
        items = [Item(label_for(level), partial(self._fill, level)) for level in self._levels()]
        self.shell.push(Dialog(self.shell, "At which level?", "The game then begins at once.", items))

    def _fill(self, level: str) -> None:
        self.shell.open.play(self.lobby.seating.fill_with_computer(self.invitation.id, level))

    def _withdraw(self) -> None:
        self.lobby.seating.leave(self.invitation.id)
        self.shell.pop()
