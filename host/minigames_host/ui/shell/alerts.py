"""The bell and the window's title, which tell a player on a server that they are needed."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from ...errors import printable
from .terminal import Terminal

if TYPE_CHECKING:
    from ...lobby.lobby import Lobby

PROGRAM = "minigames"


class Alerts:
    def __init__(self, lobby: "Lobby | None", terminal: Callable[[], Terminal | None]) -> None:
        self._lobby, self._terminal = lobby, terminal
        self.turns: dict[int, str] = {}
        self._is_low_on_time = False

    def ring(self) -> None:
        if self._lobby and self._lobby.rings and (terminal := self._terminal()):
            terminal.ring()

    def set_turns(self, turns: dict[int, str]) -> None:
        """The title of each game in which it is the player's move, by its id."""
        self.turns = turns
        self.show_title()

    def end_turn(self, game: int) -> None:
        if self.turns.pop(game, None):
            self.show_title()

    def set_low_on_time(self, is_low: bool) -> None:
        if is_low != self._is_low_on_time:
            self._is_low_on_time = is_low
            self.show_title()
            if is_low:
                self.ring()

    def show_title(self) -> None:
        if self._lobby and (terminal := self._terminal()):
            games = list(self.turns.values())
            turns = f"Your move in {len(games)} games" if games[1:] else games and f"Your move: {games[0]}"
            title = " - ".join(
                filter(None, ["Low on time" if self._is_low_on_time else turns or "", PROGRAM])
            )
            terminal.set_title(printable(title) if self._lobby.alerts in ("on", "title") else None)
