"""What a game between people adds to the play screen: the chat, ratings, who is away, and offers."""

from collections.abc import Callable
from functools import partial

from minigames import Rect

from ....lobby.chat import TableChat
from ....lobby.lobby import Lobby
from ....play.controller import Controller
from ....play.saved_game import SavedGame
from ...text.messages import NO_CHAT, question_notice, speaker
from ..app import Shell
from ..page import DIM, SELECTED, Page, below, clickable
from ..widgets.chat_lines import latest_lines, show_chat

CHAT_ROWS = 6
"""The most rows of the panel that the chat takes, or a third of a taller panel."""


class Table:
    def __init__(
        self, shell: Shell, lobby: Lobby, controller: Controller, run: Callable[[str], object]
    ) -> None:
        """`run` obeys one of a game's commands."""
        saved = controller.saved
        assert saved
        self._shell, self._lobby, self._saved = shell, lobby, saved
        self._controller, self._run = controller, run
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
        """Put the latest messages and the answers to an offer at the bottom of `room`, and return what is left."""
        if room.height > 2 and question_notice(self._controller):
            self._draw_answers(page, room.x, room.y + room.height - 1)
            room = room._replace(height=room.height - 2)
        most = min(max(CHAT_ROWS, room.height // 3), room.height - 6)
        if most < 2 or not self.chat.messages:
            return room
        lines = latest_lines(self.chat, room.width, most)
        self._rows_drawn = len(lines)
        page.lines(below(room, room.height - len(lines) - 1), [[(DIM, "─" * room.width)], *lines])
        return room._replace(height=room.height - len(lines) - 1)

    def _draw_answers(self, page: Page, x: int, y: int) -> None:
        for word in ("accept", "decline"):
            label = f"[ {word.capitalize()} ]"
            page.put(x, y, label, SELECTED)
            page.mouse_areas.append(clickable(Rect(x, y, len(label), 1), partial(self._run, word)))
            x += len(label) + 3
