"""What a game between people adds to the play screen: the chat, ratings, who is away, and the offer of a rematch."""

from collections.abc import Callable

from minigames import Rect

from ....lobby.chat import TableChat
from ....lobby.lobby import Lobby
from ....play.saved_game import SavedGame
from ...text.messages import NO_CHAT, speaker
from ..app import Shell
from ..page import DIM, Page, below
from ..widgets.chat_lines import latest_lines, show_chat

CHAT_ROWS = 6
"""The most rows of the panel that the chat takes, or a third of a taller panel."""


class Table:
    def __init__(self, shell: Shell, lobby: Lobby, saved: SavedGame) -> None:
        self._shell, self._lobby, self._saved = shell, lobby, saved
        self.chat = TableChat(lobby, saved)
        self.ratings = lobby.ratings_at(saved)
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
        show_chat(self._shell, self.chat, NO_CHAT)

    def notes(self) -> dict[int, str]:
        """What follows each person's name."""
        return self.ratings | dict.fromkeys(self.chat.away, "(away)")

    def hide(self) -> None:
        """Call this before each draw, since the panel may have no room."""
        self._rows_drawn = 0

    def draw(self, page: Page, room: Rect) -> Rect:
        """Put the latest messages at the bottom of `room`, and return what is left above them."""
        most = min(max(CHAT_ROWS, room.height // 3), room.height - 6)
        if most < 2 or not self.chat.messages:
            return room
        lines = latest_lines(self.chat, room.width, most)
        self._rows_drawn = len(lines)
        page.lines(below(room, room.height - len(lines) - 1), [[(DIM, "─" * room.width)], *lines])
        return room._replace(height=room.height - len(lines) - 1)
