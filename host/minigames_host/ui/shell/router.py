"""Opens the shell's screens. Each is imported when it is first opened, to keep the first one quick."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date
from typing import TYPE_CHECKING, Any

from minigames import Decision, Text
from minigames.views.canvas import fragments

from ...plugins.kernels import are_being_compiled
from ...plugins.registry import InstalledGame
from ...progress.challenges import Offer
from .app import Screen, Shell
from .page import with_alt_keys
from .widgets.background_index import index_in_background

if TYPE_CHECKING:
    from ...coach.insights import Insights
    from ...coach.searches import Coach
    from ...lobby.seating import Place
    from ...play.match import Match
    from ...play.saved_game import SavedGame
    from ...progress.exercises import Session
    from ...storage.reviews import MoveReview
    from ...storage.studies import StoredStudy
    from ..views.guarded_view import GuardedView


class ScreenRouter:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell

    def started(self) -> None:
        """Called once the event loop is running. On a server, news can open a screen from then on."""
        if self._shell.has_home:
            index_in_background(self._shell)
        if self._shell.lobby:
            from .widgets.lobby_news import watch_news

            watch_news(self._shell, self._shell.lobby)
        elif are_being_compiled():
            from .widgets.build_news import watch_build

            watch_build(self._shell)

    def help(self, text: Text) -> None:
        from .widgets.dialogs import TextViewer

        if self._shell.in_browser:
            text = [(style, with_alt_keys(part).ljust(len(part))) for style, part in fragments(text)]
        self._shell.push(TextViewer(self._shell, "Help", text))

    def home(self) -> None:
        from .screens.home import HomeScreen

        self._shell.switch(HomeScreen(self._shell))

    def games(self, typed: str = "") -> None:
        from .screens.games import GamesScreen

        self._shell.push(GamesScreen(self._shell, typed))

    def lobby(self) -> None:
        from .screens.lobby import LobbyScreen

        assert self._shell.lobby
        self._shell.switch(LobbyScreen(self._shell, self._shell.lobby))

    def take_place(self, place: "Place") -> None:
        """Go to the game, or else wait at the invitation."""
        from ...storage.invitations import Invitation
        from .screens.waiting import WaitingScreen

        assert self._shell.lobby
        if isinstance(place, Invitation):
            self.lobby()
            self._shell.push(WaitingScreen(self._shell, self._shell.lobby, place))
        else:
            self.play(place)

    def tournament(self, id: int) -> None:
        from .screens.tournament import TournamentScreen

        assert self._shell.lobby
        screen = TournamentScreen(self._shell, self._shell.lobby, id)
        self.lobby()
        self._shell.push(screen)

    def new_tournament(self, installed: InstalledGame) -> None:
        from .screens.new_game import NewGameScreen

        self._shell.push(NewGameScreen(self._shell, installed, for_tournament=True))

    def new_game(
        self, installed: InstalledGame, guest: str | None = None, *, preset: str = "", hot_seat: bool = False
    ) -> None:
        """With a `guest`, the form starts as an invitation to that person. `preset` is a preset's title."""
        from .screens.new_game import NewGameScreen

        self._shell.push(NewGameScreen(self._shell, installed, guest, preset=preset, hot_seat=hot_seat))

    def train(self, installed: InstalledGame, options: Mapping[str, Any], seconds: float) -> None:
        from .screens.training import TrainingScreen

        self._shell.push(TrainingScreen(self._shell, installed, options, seconds))

    def challenge(self, offer: Offer) -> None:
        from .screens.challenge import challenge_dialog

        self._shell.push(challenge_dialog(self._shell, offer))

    def solve(self, session: "Session") -> None:
        from .screens.exercise import ExerciseScreen

        self._shell.push(ExerciseScreen(self._shell, session))

    def lessons(self, installed: InstalledGame) -> None:
        from ...progress.lessons import lesson_session

        self.solve(lesson_session(self._shell.registry, self._shell.store, installed))
        self._shell.screens[-1].link = f"/learn/{installed.game.id}"

    def daily_puzzle(self, installed: InstalledGame) -> None:
        from ...progress.puzzles import daily_session

        self.solve(daily_session(self._shell.registry, self._shell.store, [installed], date.today()))
        self._shell.screens[-1].link = f"/puzzle/{installed.game.id}"

    def puzzle_run(self, installed: InstalledGame, theme: str | None = None) -> None:
        from urllib.parse import quote

        from ...progress.puzzles import run_session

        self.solve(run_session(self._shell.registry, self._shell.store, installed, theme))
        query = f"theme={quote(theme)}" if theme else "run"
        self._shell.screens[-1].link = f"/puzzle/{installed.game.id}?{query}"

    def mistakes(self) -> None:
        from ...progress.mistakes import mistake_session

        self.solve(mistake_session(self._shell.registry, self._shell.store, self._shell.registry.games))
        self._shell.screens[-1].link = "/puzzle?mistakes"

    def campaign(self, installed: InstalledGame) -> None:
        from .screens.campaign import CampaignScreen

        self._shell.push(CampaignScreen(self._shell, installed))

    def debug(self) -> None:
        from .screens.debug import DebugScreen

        self._shell.push(DebugScreen(self._shell))

    def history(self, search: str = "") -> None:
        from .screens.history import HistoryScreen

        self._shell.push(HistoryScreen(self._shell, search))

    def insights(self, insights: "Insights | None" = None) -> None:
        from .screens.insights import InsightsScreen

        self._shell.push(InsightsScreen(self._shell, insights))

    def explore(self, match: "Match") -> None:
        from .screens.analysis import AnalysisScreen

        screen = AnalysisScreen(self._shell, match, 0, None)
        screen.study.is_browsed = True
        screen.actions.run("explore")
        self._shell.push(screen)

    def studies(self) -> None:
        from .screens.studies import StudiesScreen

        self._shell.push(StudiesScreen(self._shell))

    def drill(self, study: "StoredStudy", *, everything: bool) -> None:
        from ...progress.drill import drill_session

        self.solve(drill_session(self._shell.registry, self._shell.store, study, everything=everything))

    def inspector(self, match: "Match") -> None:
        from .screens.inspector import InspectorScreen

        self._shell.push(InspectorScreen(self._shell, match))

    def play(self, saved: "SavedGame") -> None:
        from .screens.play import PlayScreen

        screen = PlayScreen(self._shell, saved)
        if self._shell.lobby and saved.match.header.shared:
            # Leaving the table leads back to these.
            shared = self._shell.lobby.shared_games.get(saved.id)
            if shared and shared.tournament:
                self.tournament(shared.tournament)
            else:
                self.lobby()
            self._shell.push(screen)
        else:
            self._shell.switch(screen)

    def begin(self, match: "Match") -> None:
        """Store a new game, and go to its board."""
        from ...play.saved_game import SavedGame

        self.play(SavedGame.create(self._shell.registry, self._shell.store, match))

    def replay(self, match: "Match", ply: int = 0) -> None:
        from .screens.replay import ReplayScreen

        self._push_for(match, "replay", ReplayScreen(self._shell, match, ply))

    def review(self, match: "Match", coach: str | None = None) -> None:
        from .screens.review import ReviewScreen

        self._push_for(match, "review", ReviewScreen(self._shell, match, coach))

    def analyse(self, match: "Match", ply: int = 0, coach: str | None = None) -> None:
        from .screens.analysis import AnalysisScreen

        self._push_for(match, "analyse", AnalysisScreen(self._shell, match, ply, coach))

    def line(self, view: "GuardedView", ply: int, moves: Sequence[str], heading: str) -> None:
        from .screens.line import LineScreen

        self._shell.push(LineScreen(self._shell, view, ply, moves, heading))

    def retry(self, view: "GuardedView", coach: "Coach", ply: int, original: "MoveReview") -> None:
        from .screens.retry import RetryScreen

        self._shell.push(RetryScreen(self._shell, view, coach, ply, original))

    def set_up(self, view: "GuardedView", start_from: Callable[[str], object]) -> None:
        from .screens.setup import SetupScreen

        self._shell.push(SetupScreen(self._shell, view, start_from))

    def why(self, match: "Match", ply: int, decision: Decision | None, flipped: bool) -> None:
        from .screens.why import WhyScreen

        self._shell.push(WhyScreen(self._shell, match, ply, decision, flipped))

    def _push_for(self, match: "Match", command: str, screen: Screen) -> None:
        screen.link = f"/{command}/{match.stored_id}" if match.stored_id else None
        self._shell.push(screen)
