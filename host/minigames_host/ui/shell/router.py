"""Opens the shell's screens. Each is imported when it is first opened, to keep the first one quick."""

from typing import TYPE_CHECKING

from minigames import Decision

from ...plugins.registry import InstalledGame
from ...progress.challenges import Offer
from .app import Shell

if TYPE_CHECKING:
    from ...play.match import Match
    from ...play.saved_game import SavedGame


class ScreenRouter:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell

    def home(self) -> None:
        from .screens.home import HomeScreen

        self._shell.switch(HomeScreen(self._shell))

    def new_game(self, installed: InstalledGame) -> None:
        from .screens.new_game import NewGameScreen

        self._shell.push(NewGameScreen(self._shell, installed))

    def challenge(self, offer: Offer) -> None:
        from .screens.challenge import challenge_dialog

        self._shell.push(challenge_dialog(self._shell, offer))

    def debug(self) -> None:
        from .screens.debug import DebugScreen

        self._shell.push(DebugScreen(self._shell))

    def history(self) -> None:
        from .screens.history import HistoryScreen

        self._shell.push(HistoryScreen(self._shell))

    def inspector(self, match: "Match") -> None:
        from .screens.inspector import InspectorScreen

        self._shell.push(InspectorScreen(self._shell, match))

    def play(self, saved: "SavedGame") -> None:
        from .screens.play import PlayScreen

        self._shell.switch(PlayScreen(self._shell, saved))

    def begin(self, match: "Match") -> None:
        """Store a new game, and go to its board."""
        from ...play.saved_game import SavedGame

        self.play(SavedGame.create(self._shell.registry, self._shell.store, match))

    def replay(self, match: "Match") -> None:
        from .screens.replay import ReplayScreen

        self._shell.push(ReplayScreen(self._shell, match))

    def review(self, match: "Match") -> None:
        from .screens.review import ReviewScreen

        self._shell.push(ReviewScreen(self._shell, match))

    def why(self, match: "Match", ply: int, decision: Decision | None, flipped: bool) -> None:
        from .screens.why import WhyScreen

        self._shell.push(WhyScreen(self._shell, match, ply, decision, flipped))
