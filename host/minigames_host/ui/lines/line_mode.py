"""Line mode: any game in plain lines of text, for pipes, screen readers and dumb terminals."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from minigames import Result, plural

from ...play.clock_readings import clock_readings
from ...play.controller import Controller
from ...play.match import Match
from ...play.new_game import new_match
from ...play.saved_game import SavedGame
from ...play.score_sheet import move_numbers
from ...plugins.registry import InstalledGame, SkinChoice
from ...progress.challenges import Challenges, Offer
from ...progress.rivals import rivalry_with
from ...ratings.matchmaking import matched_strength
from ...worker.searches import SearchService
from ..text.clocks import clock_text
from ..text.history import annotation_lines, history_heading, history_line, numbered_ply, title_of
from ..text.labels import label_for
from ..text.messages import result_line
from ..text.progress import level_text, next_rank_text, rival_introduction
from ..text.review import review_lines
from ..views.guarded_view import GuardedView
from .console import Console
from .exercises import solve_in_lines
from .game import LineGame
from .review import reviewed_with_progress

if TYPE_CHECKING:
    from ...coach.insights import Insights
    from ...lobby.lobby import Lobby
    from ...lobby.seating import Place
    from ...progress.exercises import Session
    from .lobby import LineLobby

OTHER_COMMANDS = (
    "The commands puzzle, learn, campaign, ratings, explore, insights and drill work in lines too."
)


class LineMode:
    def __init__(
        self,
        challenges: Challenges,
        worker: SearchService,
        *,
        ascii: bool,
        has_home: bool,
        skin: SkinChoice | None,
        lobby: "Lobby | None" = None,
    ) -> None:
        self.challenges, self.registry, self.store = challenges, challenges.registry, challenges.store
        self.worker, self._lobby = worker, lobby
        self.console = Console(self.registry, ascii=ascii)
        self.has_home, self.skin = has_home, skin
        self.result: Result | None = None
        """The result of the last game played."""

    def home(self) -> None:
        self.play(self._choose_at_home())

    def lobby(self) -> None:
        chosen = self._line_lobby().choose(self._choose_at_home)
        if isinstance(chosen, int):
            self.tournament(chosen)
        else:
            self.take_place(chosen)

    def tournament(self, id: int) -> None:
        """Play each of the player's games in it, as they come."""
        from .tournament import LineTournament

        assert self._lobby
        waiting = LineTournament(self.console, self._lobby, id)
        while saved := waiting.next_game():
            with suppress(EOFError):
                self._dialogue(Controller(saved, self.registry, self.worker)).run()
            if saved.match.own_seats and not saved.match.outcome:  # they have quit
                return

    def take_place(self, place: "Place") -> None:
        self.play(self._line_lobby().wait(place))

    def play(self, saved: SavedGame) -> None:
        """Play this game, and any rematches."""
        while True:
            controller, following = Controller(saved, self.registry, self.worker), None
            with suppress(EOFError):
                following = self._dialogue(controller).run()
            self.result = controller.result
            if following is None:
                return
            if isinstance(following, Match):
                saved = SavedGame.create(self.registry, self.store, following)
            else:
                saved = self._line_lobby().wait(following)

    def _dialogue(self, controller: Controller) -> LineGame:
        if self._lobby and controller.match.header.shared:
            from .shared_game import SharedLineGame

            return SharedLineGame(self.console, controller, self.skin, self._lobby)
        return LineGame(self.console, controller, self.skin, offer_more=self.has_home)

    def _line_lobby(self) -> "LineLobby":
        from .lobby import LineLobby

        assert self._lobby
        return LineLobby(self.console, self._lobby)

    def _choose_at_home(self) -> SavedGame:
        if not self.store.database.problem:
            self.challenges.discover()
        choices: dict[str, Callable[[], SavedGame]] = {}
        for offer in self.challenges.waiting():
            name = f"Challenge at {offer.game.title}, from {offer.challenge.challenger}"
            choices[name] = partial(self._accept, offer)
        for game in self.store.games.summaries(10, playing=True):
            name = f"Continue game {game.id}: {title_of(self.registry, game.game)}, {plural(game.full_moves, 'move')}"
            choices[name] = partial(SavedGame.open, self.registry, self.store, game.id)
        for installed in self.registry.games.values():
            choices[installed.game.title] = partial(self._begin, installed)
        self.console.say(f"minigames. Prestige {self.store.player.prestige()}.")
        if self.console.interactive:
            self.console.say(next_rank_text(self.registry, self.store), OTHER_COMMANDS)
        return self.console.choose("Game", choices)()

    def history(self, search: str = "") -> None:
        from ...library.search import searchable_library

        games = searchable_library(self.registry, self.store).find_all(search)
        self.console.say(history_heading(), *(history_line(self.registry, game) for game in games))

    def insights(self, insights: "Insights") -> None:
        from .insights import insight_lines

        self.console.say(*insight_lines(insights))

    def replay(self, match: Match, ply: int = 0) -> None:
        view, seat = GuardedView(match, self.registry.skin_of_preset(match.installed)), match.shown_seat
        numbers, clocks = move_numbers(match), clock_readings(match)
        for shown in range(ply, len(match.positions)):
            if shown:
                left = clocks[shown][match.mover(shown - 1)] if clocks else None
                clock = "" if left is None else f" ({clock_text(max(0, left))} left)"
                self.console.say(f"Move {numbers[shown]}: {numbered_ply(match, numbers, shown, seat)}{clock}")
            self.console.say(*annotation_lines(match, shown))
            self.console.show_board(view, shown, seat)
        self.console.say(result_line(match) if match.outcome else "The game is unfinished.")
        self._tell_of_repertoire(match)

    def review(self, match: Match, coach: str | None = None) -> None:
        review = reviewed_with_progress(match, self.registry, self.store, self.worker, coach)
        self.console.say(*review_lines(match, review.moves))
        self._tell_of_repertoire(match)

    def _tell_of_repertoire(self, match: Match) -> None:
        from ..text.repertoire import repertoire_notes

        self.console.say(*(text for _, text in repertoire_notes(self.registry, self.store, match)))

    def analyse(self, match: Match, ply: int = 0, coach: str | None = None) -> None:
        from .analysis import LineAnalysis

        game = LineAnalysis(self.console, self.registry, self.store, self.worker, coach).run(match, ply)
        self.play(SavedGame.create(self.registry, self.store, game))

    def solve(self, session: "Session") -> None:
        solve_in_lines(self.console, self.worker, session)

    def _begin(self, installed: InstalledGame) -> SavedGame:
        is_asked = self.console.interactive or self._lobby  # a script names other rules with --preset
        options = self.console.choose_preset(installed) if is_asked else installed.preset_options()
        installed = installed.under(options)
        levels = {level_text(installed, id): id for id in installed.levels}
        if self.console.interactive and (matched := matched_strength(installed, self.store)):
            levels[f"Match me ({matched})"] = str(matched)
        level = self.console.choose("Level", levels) if levels else None
        return SavedGame.create(
            self.registry, self.store, new_match(self.registry, installed, options, level=level)
        )

    def _accept(self, offer: Offer) -> SavedGame:
        rivalry = rivalry_with(self.store, offer.game, offer.challenge)
        self.console.say(offer.challenge.text, rival_introduction(rivalry))
        levels = {
            f"{label_for(level.id)} (+{level.reward} prestige)": level.id for level in offer.game.levels
        }
        if level := self.console.choose("Level", levels | {"Decline": ""}):
            return self.challenges.accept(offer, level)
        self.challenges.decline(offer)
        raise EOFError
