"""What typed text and each command do on the analysis board, in the shell and in line mode alike."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from attrs import evolve

from minigames import IllegalMove, plural
from minigames.contract import PLAY_ON

from ...coach.engine import Engine
from ...coach.review import why_no_coach
from ...coach.searches import Coach
from ...coach.study import Study
from ...errors import HostError
from ...library.pasting import LONGEST_PASTE, read_paste
from ...play.match import Match
from ...plugins.registry import Registry
from ...storage.store import Store
from ...worker.searches import SearchService


class Command(NamedTuple):
    word: str
    key: str
    """As prompt_toolkit names it."""
    shown: str
    meaning: str
    argument: str = ""


COMMANDS = (
    Command("back", "left", "←", "go back a move"),
    Command("next", "right", "→", "go on a move"),
    Command("other", "down", "↓ ↑", "go to another variation at the last fork"),
    Command("start", "home", "Home", "go to the start"),
    Command("end", "end", "End", "go to the end of this line"),
    Command("best", "space", "Space", "play the engine's best move"),
    Command("line", ">", ">", "play its whole line, or line N; or click one", "N"),
    Command("threat", "!", "!", "show the threat, or hide it"),
    Command("engine", "c-e", "Ctrl-E", "switch the engine off or on"),
    Command("promote", "c-p", "Ctrl-P", "move this variation up a level"),
    Command("delete", "delete", "Del", "delete this move and all after it"),
    Command("comment", ";", ";", "comment on this move", "TEXT"),
    Command("save", "c-s", "Ctrl-S", "save the variations and comments"),
    Command("position", "c-b", "Ctrl-B", "set up a position; or paste one", "TEXT"),
    Command("play", "c-g", "Ctrl-G", "play on from here against the computer"),
    Command("flip", "c-f", "Ctrl-F", "flip the board"),
    Command("help", "?", "?", "show this"),
    Command("quit", "escape", "Esc", "leave"),
)
POSITION_OPTION = "position"


class AnalysisPresenter(Protocol):
    """The part of a front end that shows the analysis board."""

    def tell(self, notice: str) -> None: ...
    def confirm(self, question: str, action: Callable[[], object]) -> None: ...
    def after_saving(self, action: Callable[[], object]) -> None:
        """Offer to save any changes, and then act, unless the player backs out."""

    def ask_for_comment(self) -> None: ...
    def set_up_position(self) -> None: ...
    def load(self, match: Match) -> None: ...
    def begin(self, match: Match) -> None: ...
    def flip(self) -> None: ...
    def show_help(self) -> None: ...
    def leave(self) -> None: ...


class AnalysisActions:
    def __init__(
        self,
        study: Study,
        presenter: AnalysisPresenter,
        registry: Registry,
        store: Store,
        searches: SearchService,
        coach: str | None,
        *,
        streaming: bool,
    ) -> None:
        self.study, self._presenter, self._registry, self._store = study, presenter, registry, store
        self.engine: Engine | None = None
        if not why_no_coach(study.match):
            self.engine = Engine(study, Coach(study.match, registry, coach), searches, streaming=streaming)

    def submit(self, text: str) -> None:
        """Obey typed text. A legal move comes before a command, unless the command follows a slash."""
        word, _, argument = " ".join(text.removeprefix("/").split()).partition(" ")
        command = next(
            (one for one in COMMANDS if one.word == word.lower() and (one.argument or not argument)), None
        )
        try:
            if command and text.startswith("/"):
                raise IllegalMove
            self.study.play(text)
        except IllegalMove:
            if command:
                self.run(command.word, argument)
            elif not self.paste(text):
                raise

    def paste(self, text: str) -> bool:
        """Play a list of moves, or take up a position or a game. Returns whether the text was one of those."""
        try:
            found = read_paste(self.study.match, self._registry, text, whole=True)
        except HostError:
            if len(text) > LONGEST_PASTE or not (found := self.study.moves_in(text)):
                raise
        if isinstance(found, Match):
            found.header = evolve(found.header, imported=True)
            self._presenter.after_saving(lambda: self._presenter.load(found))
        elif found:
            self.study.play_line(found)
        return found is not None

    def run(self, word: str, argument: str = "") -> None:
        study, presenter = self.study, self._presenter
        match word:
            case "back" | "next":
                study.step(1 if word == "next" else -1)
            case "start" | "end":
                study.go(study.tree.root if word == "start" else study.node.line()[-1])
            case "other":
                study.switch(1)
            case "best":
                study.play(self._engine_line("1")[0])
            case "line":
                study.play_line(self._engine_line(argument or "1"))
            case "threat":
                self._engine().toggle_threat()
            case "engine":
                self._engine().toggle()
            case "promote":
                study.promote()
            case "delete":
                self._delete()
            case "comment" if argument:
                study.set_comment(argument)
            case "comment":
                presenter.ask_for_comment()
            case "save":
                presenter.tell(study.save(self._store))
            case "position":
                self._set_up(argument)
            case "play":
                game = study.game_from_here()
                presenter.after_saving(lambda: presenter.begin(game))
            case "flip":
                presenter.flip()
            case "help":
                presenter.show_help()
            case "quit":
                presenter.after_saving(presenter.leave)

    def save_on_quitting(self) -> str:
        """The player cannot try again, so a refusal says plainly what it has cost."""
        try:
            return self.study.save(self._store)
        except HostError as error:
            raise HostError(f"your analysis was not saved: {error}") from None

    @property
    def has_position_option(self) -> bool:
        return isinstance(self.study.match.header.options.get(POSITION_OPTION), str)

    def starting_from(self, position: str) -> Match:
        """The same kind of game from another position. Raises HostError if the rules refuse it."""
        header = self.study.match.header
        options = {**header.options, POSITION_OPTION: position.strip()}
        options.pop(PLAY_ON, None)
        return Match.new(self.study.match.installed, options, header.seed, imported=True)

    def _set_up(self, position: str) -> None:
        presenter = self._presenter
        if not self.has_position_option:
            raise HostError(
                f"{self.study.match.game.title} cannot start from a position; play or paste the moves"
            )
        if position:
            match = self.starting_from(position)
            presenter.after_saving(lambda: presenter.load(match))
        else:
            presenter.after_saving(presenter.set_up_position)

    def _delete(self) -> None:
        node = self.study.node
        if node.parent and (later := sum(1 for _ in node.descendants())):
            question = f"Delete {node.numbered} and the {plural(later, 'move')} after it?"
            self._presenter.confirm(question, self.study.delete)
        else:
            self.study.delete()

    def _engine(self) -> Engine:
        if self.engine is None:
            raise HostError(f"{self.study.match.game.title} has no engine to analyse it")
        return self.engine

    def _engine_line(self, number: str) -> list[str]:
        engine = self._engine()
        lines = {str(place): line for place, line in enumerate(engine.lines, 1)}
        if engine.threat:
            raise HostError("a threat cannot be played; hide it first")
        if not lines:
            raise HostError(
                "the game is over here" if self.study.match.outcome else "the engine has no line now"
            )
        if number not in lines:
            raise HostError(f"give the number of a line, from 1 to {len(lines)}")
        return [ply.move for ply in engine.plies(lines[number])] or [lines[number].move]
