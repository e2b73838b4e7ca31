"""The analysis board: any move for any seat, the tree that they make, and the engine's opinion."""

import asyncio
from collections.abc import Callable
from functools import partial

from minigames import Frame, IllegalMove, Rect, Text

from ....coach.study import Study
from ....coach.tree import Node
from ....errors import HostError
from ....library.explorer import Exploration, Explorer
from ....library.search import position_term
from ....play.match import LONGEST_MOVE, Match
from ....storage.annotations import LONGEST_COMMENT
from ...actions.analysis import COMMANDS, AnalysisActions
from ...text.analysis import marks_text, turn_text
from ...text.messages import result_line
from ..app import Screen, Shell
from ..board.board_box import BoardBox
from ..board.engine_view import EngineView
from ..board.explorer_view import draw_explorer
from ..board.free_entry import FreeEntry
from ..board.tree_view import TreeView
from ..page import ACCENT, BOLD, DIM, Button, Page, below, wrap
from ..widgets.buttons import key_buttons
from ..widgets.dialogs import Dialog, TextViewer, do_nothing
from ..widgets.menu import Item
from ..widgets.text_input import TextInput
from ..widgets.text_prompt import TextPrompt

POLL_INTERVAL = 0.12
LONGEST_ANSWER = 250
SUMMED_MOVES = 4
WORDS_BY_KEY = {command.key: command.word for command in COMMANDS}
STRIDES = {"pageup": -10, "pagedown": 10}


class AnalysisScreen(Screen):
    uses_index = True

    def __init__(self, shell: Shell, match: Match, ply: int, coach: str | None) -> None:
        super().__init__(shell)
        self._coach = coach
        self._timer: asyncio.TimerHandle | None = None
        self._has_panel = True
        self._on_board = False
        """Whether the arrows move the board's cursor, and not along the tree."""
        self._may_discard = False
        self._take_up(match, ply)

    def shown(self) -> None:
        self._may_discard = False
        self._follow_study()
        self._stop_polling()
        self._poll_engine()

    def refresh(self) -> None:
        if self.actions.is_exploring:
            self.actions.limit_explorer(self.actions.explorer.search)

    def covered(self) -> None:
        self._stop_polling()
        if self.actions.engine:
            self.actions.engine.stop()

    def closed(self) -> None:
        """Save the work, since quitting does not ask about it."""
        self.covered()
        if self.study.unsaved and not self._may_discard:
            self.actions.save_on_quitting()

    def draw(self, page: Page) -> None:
        self._follow_study()
        if self._timer is None and self.shell.screens[-1] is self:  # the terminal was too small for a while
            self._poll_engine()
        marks = self._engine_view.marks() if self._engine_view else {}
        title = self.study.match.game.title
        frame, panel = self.entry.draw_board(page, title, show_cursor=self._on_board, marks=marks)
        self._has_panel = panel is not None
        if panel:
            heading = self.study.titles[1] or "Analysis"
            self._draw_panel(page, page.box(panel, heading + " (not saved)" * self.study.unsaved), frame)

    def status(self) -> Text:
        node, match, entry = self.study.node, self.study.match, self.entry
        if entry.input:
            return entry.typed_text()
        last = [("", f"{node.numbered}{marks_text(self.study, node)}  ")] if node.parent else []
        if match.outcome:
            return [*last, (BOLD, result_line(match))]
        if not self._has_panel and self.actions.is_exploring:
            if isinstance(found := self.actions.exploration(), str):
                return [*last, (DIM, found)]
            moves = (f"{one.notation} {one.results.games}" for one in found.moves[:SUMMED_MOVES])
            return [*last, (DIM, ", ".join(moves) or "No games")]
        if not self._has_panel:
            return [*last, (DIM, self._engine_view.summary() if self._engine_view else "")]
        advice = entry.prompt if self._on_board or entry.picker.picked else "Type or click a move."
        return [*last, (BOLD, turn_text(match)), (DIM, "" if node.position.waived else f" {advice}")]

    def key(self, key: str) -> None:
        entry = self.entry
        try:
            if (entry.input or entry.picker.picked) and entry.key(key):
                pass
            elif key == "tab" and not (self._on_board and entry.menu.items and not entry.in_menu):
                self._on_board, entry.in_menu = not self._on_board, not entry.on_board
            elif key == "escape" and self._on_board:
                self._on_board = False
            elif self._on_board and entry.key(key):
                pass
            else:
                self._command_key(key)
        finally:
            self._follow_study()

    def is_typing(self) -> bool:
        return self.entry.input is not None

    def paste(self, text: str) -> None:
        if self.entry.input or not self.actions.paste(text):
            self.entry.type(" ".join(text.split()))

    # What `AnalysisActions` needs of a front end

    def tell(self, notice: str) -> None:
        self.shell.notice = notice

    def confirm(self, question: str, action: Callable[[], object]) -> None:
        self.shell.push(
            Dialog(self.shell, "Are you sure?", question, [Item("No", do_nothing), Item("Yes", action)])
        )

    def after_saving(self, action: Callable[[], object]) -> None:
        def save() -> None:
            notice = self.actions.save()
            action()
            self.tell(notice)

        def discard() -> None:
            self._may_discard = True
            action()

        if self.study.unsaved:
            items = [Item("Go back", do_nothing), Item("Save them", save), Item("Do not save them", discard)]
            self.shell.push(
                Dialog(self.shell, "Save your analysis?", "It has changes that are not saved.", items)
            )
        else:
            action()

    def ask_for_comment(self) -> None:
        node = self.study.node
        question = f"On {node.numbered}:" if node.parent else "On the game:"
        input = TextInput(node.remark, longest=LONGEST_COMMENT)
        self.shell.push(TextPrompt(self.shell, "Comment", question, input, self.study.set_comment))

    def ask_for_text(self, title: str, question: str, text: str, answer: Callable[[str], object]) -> None:
        input = TextInput(text, longest=LONGEST_ANSWER)
        self.shell.push(TextPrompt(self.shell, title, f"{question}:", input, answer))

    def show_games(self, explorer: Explorer, found: Exploration) -> None:
        """History is given the position as a place in one of the games that reached it."""
        if not (newest := found.newest):
            raise HostError("no game reached this position")
        term = position_term(newest[0], explorer.ply_in(newest[0], self.study.match))
        self.shell.open.history(f"{term} {explorer.search}".strip())

    def open_game(self, match: Match, ply: int) -> None:
        self.shell.open.replay(match, ply)

    def set_up_position(self) -> None:
        def start_from(position: str) -> None:
            self.load(self.actions.starting_from(position))

        match = self.study.match
        if match.analyst.pieces():
            self.shell.open.set_up(self.board.view, start_from)
        else:
            input = TextInput(match.header.options["position"], longest=10 * LONGEST_MOVE)
            self.shell.push(TextPrompt(self.shell, "Position", "Type or paste it:", input, start_from))

    def load(self, match: Match) -> None:
        engine = self.actions.engine
        self._take_up(match, 0 if match.header.annotations else len(match.moves))
        self._may_discard = False
        self.tell(" ".join(match.rules.notices))
        if engine:
            engine.stop()

    def begin(self, match: Match) -> None:
        if not self.shell.has_home:
            raise HostError("only this one game can be played here")
        self.shell.open.begin(match)

    def flip(self) -> None:
        self.board.view.flip(self.entry.seat)
        self.entry.reset(self.entry.seat)

    def show_help(self) -> None:
        rows = [
            ("a-z, 0-9", "", "type a move, or one of these words; or click"),
            ("Tab", "", "give the arrows to the board's cursor, and back"),
            *((one.shown, f"{one.word} {one.argument}", one.meaning) for one in COMMANDS),
        ]
        text = []
        for key, word, meaning in rows:
            text += [(ACCENT, f"{key:<9}{word:<15}"), ("", f"{meaning}\n")]
        self.shell.push(TextViewer(self.shell, "The analysis board", text))

    def leave(self) -> None:
        self.shell.pop()

    def _take_up(self, match: Match, ply: int) -> None:
        shell, study = self.shell, Study(match, ply)
        self.actions = AnalysisActions(
            study, self, shell.registry, shell.store, shell.worker, self._coach, streaming=True
        )
        self.study, self.board = study, BoardBox(shell, study.match)
        self.entry = FreeEntry(self.board, self._submit)
        self._tree_view = TreeView(study, study.go)
        engine, play_line = self.actions.engine, partial(self.actions.run, "line")
        self._engine_view = EngineView(engine, self.board.view, play_line) if engine else None
        self._node: Node | None = None

    def _follow_study(self) -> None:
        match, source = self.study.match, self.study.source
        if self._node is not self.study.node:
            self._node = self.study.node
            # The board stays the same way up, unless each seat sees something else.
            self.entry.reset(match.viewer if match.has_secrets else source.shown_seat or 0)
        if self.actions.engine and self.shell.screens[-1:] == [self]:
            self.actions.engine.follow_study()

    def _poll_engine(self) -> None:
        self._timer = self.shell.later(POLL_INTERVAL, self._poll_engine, redraw=False)
        if self.actions.engine and self.actions.engine.poll():
            self.shell.redraw()

    def _stop_polling(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None

    def _command_key(self, key: str) -> None:
        if key in WORDS_BY_KEY:
            self.actions.run(WORDS_BY_KEY[key])
        elif key == "up":
            self.study.switch(-1)
        elif key in STRIDES:
            self.study.step(STRIDES[key])
        elif key == "enter":
            self._on_board = True
        elif key == "/" or (len(key) == 1 and key.isalnum()):
            self.entry.type(key)

    def _submit(self, text: str) -> None:
        try:
            move = self.entry.move_from(text)
        except IllegalMove:
            self.actions.submit(text)
        else:
            if move:
                self.study.play(move)

    def _draw_panel(self, page: Page, room: Rect, frame: Frame) -> None:
        entry, node, actions = self.entry, self.study.node, self.actions
        if room.height >= 12 or page.is_fitted:
            room = page.buttons(room, self._buttons())
        if actions.is_exploring:
            room = draw_explorer(
                page, room, self.study.match, actions.explorer, actions.exploration(), self.study.play
            )
        elif self._engine_view:
            room = self._engine_view.draw(page, room)
        if actions.is_exploring or self._engine_view:
            room = page.lines(room, [[(DIM, "─" * room.width)]])
        if entry.menu.items and (self._on_board or entry.picker.picked or not entry.on_board):
            height = min(len(entry.menu.items), room.height // 2)
            focused = entry.in_menu and (self._on_board or bool(entry.picker.picked))
            entry.menu.draw(page, room._replace(height=height), focused=focused)
            room = below(room, height)
        reviewed = self.study.review_of(node)
        notes = wrap(node.remark or (reviewed.comment if reviewed else ""), room.width, ACCENT)
        notes = notes or wrap(frame.panel if room.height > 14 or not frame.targets else "", room.width)
        height = min(len(notes), room.height // 2)
        self._tree_view.draw(page, room._replace(height=room.height - height))
        page.lines(below(room, room.height - height), notes)

    def _buttons(self) -> list[Button]:
        if self._on_board:
            arrows, labels = Button("Arrows", "move"), {"enter": "pick", "tab": "tree"}
        else:
            arrows = Button("←→↑↓", "walk", partial(self.key, "right"))
            labels = {"space": "best", ">": "line", "!": "threat", "%": "explore"}
            labels = {"@": "games", "=": "only", "%": "engine"} if self.actions.is_exploring else labels
        labels |= {"c-s": "save", "?": "help", "escape": "back" if self._on_board else "close"}
        return [arrows, *key_buttons(self.key, labels)]
