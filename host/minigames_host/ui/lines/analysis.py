"""The analysis board in line mode."""

from collections.abc import Callable

from minigames import IllegalMove

from ...coach.lines import line_text
from ...coach.study import Study
from ...errors import HostError
from ...library.explorer import Exploration, Explorer
from ...play.match import Match
from ...plugins import watchdog
from ...plugins.registry import Registry
from ...storage.store import Store
from ...worker.searches import SearchService
from ..actions.analysis import COMMANDS, AnalysisActions
from ..text.analysis import evaluation_text, marks_text, threat_heading, tree_words, turn_text
from ..text.explorer import game_lines, move_lines
from ..text.labels import sentence
from ..text.messages import result_line
from ..text.review import PRINTED_PLIES
from ..views.guarded_view import GuardedView
from .console import Console


class LineAnalysis:
    def __init__(
        self, console: Console, registry: Registry, store: Store, searches: SearchService, coach: str | None
    ) -> None:
        self._console, self._registry, self._store = console, registry, store
        self._searches, self._coach = searches, coach
        self._next: Match | None = None
        self._shown: object = None
        self._explored: Exploration | str | None = None
        self._has_left = False

    def run(self, match: Match, ply: int) -> Match:
        """Hold the dialogue until the player asks for a game, and return that. Raises EOFError if they leave."""
        self._take_up(match, ply)
        words = ", ".join(command.word for command in COMMANDS)
        self._console.say(f"{match.game.title}, analysis. Type a move, or one of: {words}.")
        # A person who was not asked keeps their work. A script that has ended saves only what it said to.
        try:
            try:
                return self._converse()
            except (EOFError, OSError):
                if self._console.interactive:
                    self._keep_work()
                raise
        except KeyboardInterrupt:  # when a terminal goes, its signal may come just after the end of its input
            self._keep_work()
            raise

    def _converse(self) -> Match:
        while self._next is None:
            try:
                self._show()
                if text := self._console.ask("Analysis"):
                    self._actions.submit(text)
            except (IllegalMove, HostError) as error:
                self._console.say(sentence(str(error)))
        return self._next

    def _keep_work(self) -> None:
        with watchdog.uninterrupted():
            if self._study.unsaved and not self._has_left:
                self.tell(self._actions.save_on_quitting())

    # What `AnalysisActions` needs of a front end

    def tell(self, notice: str) -> None:
        self._console.say(notice)

    def confirm(self, question: str, action: Callable[[], object]) -> None:
        if self._console.ask(f"{question} (y/n)").lower() in ("y", "yes"):
            action()

    def after_saving(self, action: Callable[[], object]) -> None:
        question = "Save your analysis first? (y/n)"
        if self._study.unsaved and self._console.ask(question).lower() not in ("n", "no"):
            self._actions.run("save")
        action()

    def ask_for_comment(self) -> None:
        self._study.set_comment(self._console.ask("Comment, or nothing to remove it"))

    def ask_for_text(self, title: str, question: str, text: str, answer: Callable[[str], object]) -> None:
        answer(self._console.ask(question))

    def show_games(self, explorer: Explorer, found: Exploration) -> None:
        lines = list(game_lines(self._registry, explorer, found))
        self._console.say(
            *[*lines, "Type games and a number to open one."] if lines else ["No game reached this."]
        )

    def open_game(self, match: Match, ply: int) -> None:
        self.after_saving(lambda: self._take_up(match, ply))

    def set_up_position(self) -> None:
        self.load(self._actions.starting_from(self._console.ask("Position")))

    def load(self, match: Match) -> None:
        self._take_up(match, len(match.moves))
        self._console.say(*match.rules.notices)

    def begin(self, match: Match) -> None:
        self._next = match

    def flip(self) -> None:
        self._view.flip(self._seat)
        self._shown = None

    def show_help(self) -> None:
        self._console.say(
            *(f"{f'{one.word} {one.argument}':<15}{one.meaning.split(';')[0]}" for one in COMMANDS)
        )

    def leave(self) -> None:
        self._has_left = True
        raise EOFError

    @property
    def _seat(self) -> int | None:
        return (
            self._study.match.viewer if self._study.match.has_secrets else self._study.source.shown_seat or 0
        )

    def _take_up(self, match: Match, ply: int) -> None:
        self._study = Study(match, ply)
        self._view = GuardedView(self._study.match, self._registry.skin_of_preset(match.installed))
        self._actions = AnalysisActions(
            self._study, self, self._registry, self._store, self._searches, self._coach, streaming=False
        )

    def _show(self) -> None:
        study, engine, say = self._study, self._actions.engine, self._console.say
        node, match = study.node, study.match
        if self._shown != (node, study.revision):
            self._shown = node, study.revision
            self._console.show_board(self._view, node.ply, self._seat)
            words = (f"[{word.text}]" if word.node is node else word.text for word in tree_words(study))
            last = f"After {node.numbered}{marks_text(study, node)}." if node.parent else ""
            state = result_line(match) if match.outcome else turn_text(match)
            say(*filter(None, [" ".join(words), f"{last} {state}".strip(), node.remark]))
        found = self._actions.exploration() if self._actions.is_exploring else None
        if found and found is not self._explored:
            say(*[found] if isinstance(found, str) else move_lines(match, self._actions.explorer, found))
        self._explored = found
        if engine is None:
            return
        engine.follow_study()
        if engine.busy:
            engine.wait()
            if engine.threat:
                say(f"{threat_heading(match, engine)}:")
            for number, line in enumerate(engine.lines, 1):
                plies = engine.plies(line, PRINTED_PLIES)
                say(f"Line {number}: {evaluation_text(match, engine, line)}  {line_text(plies)}")
