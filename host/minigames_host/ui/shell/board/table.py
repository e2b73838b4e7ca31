"""What a game between people adds to the play screen: the chat, who is away, and the offer of a rematch."""

from collections.abc import Callable

from minigames import Rect, Text

from ....lobby.chat import Chat
from ....lobby.lobby import Lobby
from ....play.saved_game import SavedGame
from ....storage.messages import Message
from ...text.messages import NO_CHAT, speaker
from ..app import Shell
from ..page import ACCENT, DIM, Page, below, wrap
from ..widgets.dialogs import TextViewer

CHAT_ROWS = 6
"""The most rows of the panel that the chat takes, or a third of a taller panel."""


class Table:
    def __init__(self, shell: Shell, lobby: Lobby, saved: SavedGame) -> None:
        self._shell, self._lobby, self._saved = shell, lobby, saved
        self.chat = Chat(lobby, saved)
        self.chat.refresh()
        self._rows_drawn = 0
        self._stop_following: Callable[[], None] = lambda: None

    def open(self) -> None:
        self._stop_following = self.chat.follow(lambda: self._shell.from_thread(self.refresh, redraw=True))

    def close(self) -> None:
        self._stop_following()

    def refresh(self) -> None:
        """A new message that the panel has no room for goes on the status line."""
        if (fresh := self.chat.refresh()) and not self._rows_drawn:
            self._shell.notice = f"{speaker(fresh[-1])} {fresh[-1].text}"

    def ask_for_rematch(self) -> None:
        place = self._lobby.seating.rematch(self._saved)
        if isinstance(place, SavedGame):
            self._shell.open.play(place)
        else:
            self._shell.notice = "You offer a rematch. It begins when the others accept."

    def show_chat(self) -> None:
        viewer = TextViewer(self._shell, "Chat", _text(self.chat.messages) or NO_CHAT)
        viewer.key("end")
        self._shell.push(viewer)

    def hide(self) -> None:
        """Call this before each draw, since the panel may have no room."""
        self._rows_drawn = 0

    def draw(self, page: Page, room: Rect) -> Rect:
        """Put the latest messages at the bottom of `room`, and return what is left above them."""
        most = min(max(CHAT_ROWS, room.height // 3), room.height - 6)
        if most < 2 or not self.chat.messages:
            return room
        lines = wrap(_text(self.chat.messages[-most:]), room.width)[-most:]
        self._rows_drawn = len(lines)
        page.lines(below(room, room.height - len(lines) - 1), [[(DIM, "─" * room.width)], *lines])
        return room._replace(height=room.height - len(lines) - 1)


def _text(messages: list[Message]) -> Text:
    return [part for message in messages for part in ((ACCENT, speaker(message)), ("", f" {message.text}\n"))]
