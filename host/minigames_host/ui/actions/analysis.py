"""What typed text and each command do on the analysis board, in the shell and in line mode alike."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple, Protocol

from attrs import evolve

from minigames import IllegalMove, plural
from minigames.contract import PLAY_ON

from ...coach.engine import Engine
from ...coach.review import why_no_coach
from ...coach.searches import Coach
from ...coach.study import Study
from ...coach.tree import Node
from ...errors import HostError
from ...library.chapters import with_titles
from ...library.explorer import Exploration, Explorer
from ...library.pasting import LONGEST_PASTE, read_paste
from ...play.match import Match
from ...plugins.registry import Registry
from ...storage.store import Store
from ...worker.searches import SearchService
from ..text.labels import sentence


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
    Command("explore", "%", "%", "show what was played here in your library, or hide it"),
    Command("only", "=", "=", "limit that to a search, such as mine or seat:white", "TEXT"),
    Command("games", "@", "@", "list the games that reached this position, or open one", "ID"),
    Command("promote", "c-p", "Ctrl-P", "move this variation up a level"),
    Command("delete", "delete", "Del", "delete this move and all after it"),
    Command("comment", ";", ";", "comment on this move", "TEXT"),
    Command("save", "c-s", "Ctrl-S", "save the variations and comments"),
    Command("title", '"', '"', "name its study and chapter, as in Sicilian: Najdorf", "TEXT"),
    Command("position", "c-b", "Ctrl-B", "set up a position; or paste one", "TEXT"),
    Command("play", "c-g", "Ctrl-G", "play on from here against the computer"),
    Command("flip", "c-f", "Ctrl-F", "flip the board"),
    Command("help", "?", "?", "show this"),
    Command("quit", "escape", "Esc", "leave"),
)
POSITION_OPTION = "position"
LISTED_GAMES = 15
LONGEST_ID = 18


class AnalysisPresenter(Protocol):
    """The part of a front end that shows the analysis board."""

    def tell(self, notice: str) -> None: ...
    def confirm(self, question: str, action: Callable[[], object]) -> None: ...
    def after_saving(self, action: Callable[[], object]) -> None:
        """Offer to save any changes, and then act, unless the player backs out."""

    def ask_for_comment(self) -> None: ...
    def ask_for_text(self, title: str, question: str, text: str, answer: Callable[[str], object]) -> None: ...
    def show_games(self, explorer: Explorer, found: Exploration) -> None: ...
    def open_game(self, match: Match, ply: int) -> None: ...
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
        self.is_exploring = False
        self._explored: tuple[Node, Exploration | str] | None = None
        self.engine: Engine | None = None
        if not why_no_coach(study.match):
            self.engine = Engine(study, Coach(study.match, registry, coach), searches, streaming=streaming)

    @cached_property
    def explorer(self) -> Explorer:
        explorer = Explorer(self._registry, self._store, self.study.match)
        explorer.indexer.try_to_catch_up()
        return explorer

    def exploration(self) -> Exploration | str:
        """Of the present position, or else why the explorer is off there."""
        if self._explored is None or self._explored[0] is not self.study.node:
            try:
                self._explored = self.study.node, self.explorer.explore(self.study.match, LISTED_GAMES)
            except HostError as error:
                self._explored = self.study.node, f"{sentence(str(error))}."
        return self._explored[1]

    def limit_explorer(self, search: str) -> None:
        """Show the explorer for the games that a search finds now."""
        self.explorer.limit_to(search)
        self._explored, self.is_exploring = None, True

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
            case "explore" if self.is_exploring:
                self.is_exploring = False
            case "explore":
                self.limit_explorer(self.explorer.search)
            case "only" if argument:
                self.limit_explorer(argument)
            case "only":
                question = "A search, such as mine, seat:white or date:2020.., or nothing for all games"
                presenter.ask_for_text("Explorer", question, self.explorer.search, self.limit_explorer)
            case "games" if argument:
                if not (argument.isdecimal() and len(argument) < LONGEST_ID):
                    raise HostError("give the number of a game")
                presenter.open_game(*self.explorer.open(int(argument), study.match))
            case "games":
                if isinstance(found := self.exploration(), str):
                    raise HostError(found)
                presenter.show_games(self.explorer, found)
            case "title" if argument:
                study.set_titles(argument)
            case "title":
                question = "The study's title, and after a colon the chapter's"
                presenter.ask_for_text(
                    "Title", question, ": ".join(filter(None, study.titles)), study.set_titles
                )
            case "promote":
                study.promote()
            case "delete":
                self._delete()
            case "comment" if argument:
                study.set_comment(argument)
            case "comment":
                presenter.ask_for_comment()
            case "save":
                presenter.tell(self.save())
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

    def save(self) -> str:
        """Returns what happened."""
        report, (title, chapter) = self.study.save(self._store), self.study.titles
        return (
            f"{report} It is in the study {title}, as {chapter}."
            if self.study.is_saved_as_chapter
            else report
        )

    def save_on_quitting(self) -> str:
        """The player cannot try again, so a refusal says plainly what it has cost."""
        try:
            return self.save()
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
        match = Match.new(self.study.match.installed, options, header.seed, imported=True)
        if self.study.source.header.study:  # the new position belongs to the same study
            match.header = with_titles(evolve(match.header, study=True), self.study.titles[0], "")
        return match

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
