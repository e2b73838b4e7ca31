"""The screen on which a game is played: what each key, click and typed word does."""

from functools import partial

from minigames import Decision, IllegalMove, Text

from ..errors import HostError
from ..match import Match
from ..review import why_no_review
from ..seating import rematch
from ..session import Session
from ..wording import player
from ..words import command_for
from . import info
from .app import Screen, Shell
from .board import Board, marks_of
from .dialogs import Dialog, Reader, nothing
from .entry import MoveEntry
from .guide import guide
from .menu import Item, Menu
from .page import ACCENT, Action, Page, below
from .replay import Replay
from .reviewing import Reviewing
from .table import Table
from .why import Why

SHORTCUTS = {"c-z": "undo", "c-y": "redo", "!": "hint", "c-e": "why", "?": "help"}


class Play(Screen):
    def __init__(self, shell: Shell, session: Session) -> None:
        super().__init__(shell)
        self.table = Table(shell, session, self._changed)
        self.board = Board(shell, session.match)
        self.entry = MoveEntry(self.board, self._submit, self._refuse)
        self.ending = Menu()
        self.opened = False
        self.curtain = False
        """Hides the board while people with secrets change places."""
        self.size = (46, 21)
        self.has_panel = True
        self.touched = False
        """Whether the player has done anything since the last move."""
        self.commands: dict[str, Action] = {
            "undo": self._undo,
            "redo": self.table.redo,
            "hint": self._hint,
            "why": self._why,
            "help": self._help,
            "forfeit": self._leave,
            "home": shell.pop,
            "quit": shell.quit,
        }

    def shown(self) -> None:
        if not self.opened:
            self.opened = True
            match = self.table.match
            if match.rules.notices:
                self.shell.notice = " ".join(match.rules.notices)
            if len(match.header.people) < len(match.header.seats):
                self.shell.later(0.05, self.shell.worker.start)
            self.table.settle()

    def covered(self) -> None:
        self.table.clock.pause()

    def closed(self) -> None:
        self.table.close()

    def draw(self, page: Page) -> None:
        table, entry, match = self.table, self.entry, self.table.match
        self.size = self.board.room(page)
        if self.curtain:
            text = f"Pass the keyboard to {match.mover_name()}, then press Enter."
            page.paragraph(page.box(page.centred(44, 5), match.game.title), text)
            return
        frame = entry.frame(self.size)
        layout = self.board.layout(page, frame)
        self.has_panel = layout.panel is not None
        hint = self.board.display.trace(len(match.moves), [table.hint.move]) if table.hint else []
        self.board.draw(
            page,
            layout.board,
            frame,
            match.game.title,
            follow=entry.cursor,
            marks=marks_of(frame, hint),
            point=None if match.outcome else self._point,
        )
        if layout.panel and match.outcome:
            info.draw_ending(page, layout.panel, table, entry, frame, self.ending)
        elif layout.panel:
            info.draw_info(page, layout.panel, table, entry, frame, self.key)
        elif match.outcome or entry.in_menu:
            menu = self.ending if match.outcome else entry.menu
            height = min(len(menu.items) + 2, max(3, layout.board.height // 2))
            menu.draw(page, page.box(below(layout.board, layout.board.height - height), style=ACCENT))

    def status(self) -> Text:
        if self.curtain:
            return ""
        return info.status(
            self.table, self.entry, self.entry.frame(self.size), roomy=self.has_panel, touched=self.touched
        )

    def key(self, key: str) -> None:
        table, match = self.table, self.table.match
        self.touched = True
        if self.curtain and key != "escape":
            self.curtain = key != "enter"
        elif self.entry.text is not None and self.entry.key(key):
            pass
        elif key in SHORTCUTS:
            self.commands[SHORTCUTS[key]]()
        elif key == "#":
            self.shell.coordinates = not self.shell.coordinates
        elif key == "c-k":
            self.board.next_skin()
            self.entry.reset(self.entry.seat)
        elif match.outcome and key == "escape":
            self.shell.pop()
        elif match.outcome and self.ending.key(key):
            pass
        elif match.position.timer and key == "space":
            table.clock.pause(not table.clock.paused)
        elif table.stuck and key == "enter":
            table.settle()
        elif self.entry.key(key):
            self._unpause()
        elif key == "escape":
            self._leave()

    def paste(self, text: str) -> None:
        self.entry.paste(text)

    def _changed(self) -> None:
        match = self.board.display.match = self.table.match
        self.touched = False
        self.curtain = match.passes_keyboard and (self.curtain or match.viewer != self.entry.seat)
        if match.outcome:
            self.entry.text = None
            self.ending = Menu(self._ending_items())
        self.entry.reset(match.viewer)

    def _point(self, step: str, gesture: str) -> None:
        self.touched = True
        self.entry.point(self.size, step, gesture)
        if gesture != "hover":
            self._unpause()

    def _unpause(self) -> None:
        if self.table.clock.paused and self.shell.screens[-1:] == [self]:
            self.table.clock.pause(False)

    def _submit(self, text: str) -> None:
        match = self.table.match
        try:
            if match.opponent:
                self._refuse()
            move = match.parse(text)
        except IllegalMove:
            if not (command := command_for(text)):
                raise
            self.commands[command]()
        else:
            for _, steps in self.board.display.trace(len(match.moves), [move]):
                self.entry.aim(steps[::-1])
            self.table.play(move)

    def _refuse(self) -> None:
        match = self.table.match
        raise IllegalMove(
            "the game is over" if match.turn is None else f"wait for {player(match, match.turn)} to move"
        )

    def _ending_items(self) -> list[Item]:
        shell, match = self.shell, self.table.match
        if not shell.home:
            return [Item("Continue", shell.pop)]
        items = [Item("Rematch", lambda: begin(shell, rematch(match)))]
        if not why_no_review(match):
            items.append(Item("Review", lambda: shell.push(Reviewing(shell, match))))
        items.append(Item("Replay", lambda: shell.push(Replay(shell, match))))
        if match.undo_point() is not None:
            items.append(Item("Undo", self._undo, "^Z"))
        return [*items, Item("Home", shell.pop, "Esc")]

    def _undo(self) -> None:
        if self.table.match.undo_point() is None:
            raise HostError("there is nothing to undo")
        self._give_help("Undo", self.table.undo)

    def _hint(self) -> None:
        def aim(hint: Decision) -> None:
            for _, steps in self.board.display.trace(len(match.moves), [hint.move]):
                self.entry.aim(steps)

        match = self.table.match
        if not match.entry.coach:
            raise HostError(f"{match.game.title} has no hints")
        if match.turn not in match.header.people:
            raise HostError("hints come on your own turn")
        self._give_help("A hint", partial(self.table.ask_hint, aim))

    def _give_help(self, what: str, help: Action) -> None:
        """A challenge's reward is given up only after a warning."""
        match, stake = self.table.match, self.table.stake
        if cost := self.table.session.cost_of_help:
            text = f"{what} gives up this challenge's reward of +{cost} prestige, for good."
            items = [Item("Play on without help", nothing), Item("Give up the reward", help)]
            self.shell.push(Dialog(self.shell, "Give up the reward?", text, items))
            return
        help()
        if stake and not match.outcome:
            self.shell.notice = f"{what} counts as help, so this game no longer earns prestige."

    def _why(self) -> None:
        table, ply = self.table, self.table.match.explicable_ply
        if ply is None:
            raise HostError("there is no computer's move to explain")
        self.shell.push(Why(self.shell, table.match, ply, self.entry.seat, table.reasons.get(ply)))

    def _help(self) -> None:
        text = guide(self.table.match, self.entry.frame(self.size), with_panel=not self.has_panel)
        self.shell.push(Reader(self.shell, "Help", text))

    def _leave(self) -> None:
        table = self.table
        items = [Item("Keep playing", nothing), Item("Leave, and keep the game", self.shell.pop)]
        if table.match.header.people and not table.match.outcome:
            items.append(Item("Forfeit", partial(table.change, table.session.resign)))
        text = "A forfeit is a loss. If you leave instead, you can go on later."
        self.shell.push(Dialog(self.shell, "Forfeit this game?", text, items))


def begin(shell: Shell, match: Match) -> None:
    """Store a new game, and go to its board."""
    shell.switch(Play(shell, Session.begin(shell.registry, shell.store, match)))
