"""The screen on which a game is played."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from minigames import Decision, Frame, IllegalMove, Rect, Text

from ..errors import HostError
from ..review import hint_question, why_no_review
from ..seating import rematch
from ..session import Session
from ..wording import advice, headline, payout, player, sentence, verdict
from ..words import COMMANDS, command_for
from ..worker.client import Question
from .app import Screen, Shell
from .board import Board, marks_of
from .clock import Clock
from .dialogs import Dialog, Reader, nothing
from .entry import MoveEntry
from .guide import guide, key_name
from .menu import Item, Menu
from .page import ACCENT, BOLD, DIM, WARNING, Action, Button, Page, below
from .panel import draw_moves, draw_seats, draw_section
from .thought import Thought
from .why import Why

PACE = 0.35
"""Seconds between two computers' moves, so that the eye can follow."""


class Play(Screen):
    def __init__(self, shell: Shell, session: Session) -> None:
        super().__init__(shell)
        self.session = session
        self.board = Board(shell, session.match)
        self.entry = MoveEntry(self.board, self._submit, self._refuse)
        self.thought = Thought(shell)
        self.clock = Clock(shell, self._time_up)
        self.reasons: dict[int, Decision] = {}
        """The computer's decisions, by ply."""
        self.hint: list[tuple[str, tuple[str, ...]]] = []
        self.ending = Menu()
        self.stake = 0
        self.opened = False
        self.curtain = False
        self.size = (46, 21)
        self.has_panel = True
        self.commands: dict[str, Action] = {
            "undo": partial(self._helped, "Undo", self._undo),
            "redo": partial(self._change, session.redo),
            "hint": partial(self._helped, "A hint", self._ask_hint),
            "why": self._why,
            "help": self._help,
            "forfeit": self._leave,
            "home": shell.pop,
            "quit": shell.quit,
        }

    def shown(self) -> None:
        if not self.opened:
            self.opened = True
            self._settle()
            match = self.session.match
            if match.rules.notices:
                self.shell.say(" ".join(match.rules.notices), WARNING)
            if len(match.header.people) < len(match.header.seats):
                self.shell.later(0.05, self.shell.worker.start)

    def covered(self) -> None:
        self.clock.pause()

    def closed(self) -> None:
        self.thought.cancel()
        self.clock.clear()

    def draw(self, page: Page) -> None:
        match = self.session.match
        self.size = self.board.room(page)
        if self.curtain:
            room = page.box(page.centred(44, 5), match.game.title)
            page.paragraph(
                room, f"Pass the keyboard to {match.rules.seats[match.turn or 0]}, then press Enter."
            )
            return
        frame = self.entry.frame(self.size)
        layout = self.board.layout(page, frame)
        self.has_panel = layout.panel is not None
        point = None if match.outcome else self._point
        marks = marks_of(frame, self.hint)
        self.board.draw(
            page, layout.board, frame, match.game.title, follow=self.entry.cursor, marks=marks, point=point
        )
        menu = self.ending if match.outcome else self.entry.menu
        if layout.panel and match.outcome:
            self._draw_ending(page, page.box(layout.panel, "Game over", ACCENT), frame)
        elif layout.panel:
            self._draw_info(page, page.box(layout.panel, "Info"), frame)
        elif match.outcome or self.entry.in_menu:
            height = min(len(menu.items) + 2, max(3, layout.board.height // 2))
            menu.draw(page, page.box(below(layout.board, layout.board.height - height), style=ACCENT))

    def status(self) -> Text:
        match, entry = self.session.match, self.entry
        if entry.text is not None:
            words = f"  or {', '.join(COMMANDS[:4])}" if self.has_panel else ""
            return [(ACCENT, "Move: "), (BOLD, entry.text), ("reverse", " "), (DIM, words)]
        if match.outcome:
            return [(BOLD, verdict(match))]
        if self.curtain:
            return ""
        if match.position.timer and self.clock.paused:
            return [(WARNING, "Paused."), ("", " Press Space to play.")]
        mover = match.rules.seats[match.turn or 0]
        if match.opponent:
            name = player(match, match.turn or 0)
            if not self.thought.busy:
                return [
                    (WARNING, f"{name} could not move."),
                    ("", " Enter tries again; Esc leaves the game, kept."),
                ]
            return [(ACCENT, self.thought.spinner), ("", f" {name} is thinking")]
        if self.thought.busy:
            return [(ACCENT, self.thought.spinner), ("", " Looking for a hint")]
        turn = "Your move." if len(match.header.people) == 1 else f"{mover} to move."
        if not self.has_panel:
            return [(BOLD, turn), (DIM, " ? help")]
        return [(BOLD, turn), ("", f" {entry.frame(self.size).prompt or self._last_reason()}")]

    def key(self, key: str) -> None:
        match = self.session.match
        shortcuts = {"c-z": "undo", "c-y": "redo", "!": "hint", "c-e": "why", "?": "help"}
        if self.curtain and key != "escape":
            self.curtain = key != "enter"
        elif self.entry.text is not None and self.entry.key(key):
            pass
        elif key in shortcuts:
            self.commands[shortcuts[key]]()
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
            self.clock.pause(not self.clock.paused)
        elif match.opponent and not self.thought.busy and key == "enter":
            self._settle()
        elif self.entry.key(key):
            self._resume_clock()
        elif key == "escape":
            self._leave()

    def paste(self, text: str) -> None:
        self.entry.paste(text)

    def _draw_info(self, page: Page, room: Rect, frame: Frame) -> None:
        match, entry = self.session.match, self.entry
        if room.height >= 12:
            room = page.buttons(room, self._buttons(frame))
            room = room._replace(height=room.height - 1)
        room = draw_seats(page, room, match, match.turn, self.thought.spinner if match.opponent else "")
        if self.stake:
            room = page.paragraph(room, f"★ +{self.stake} prestige for a win", DIM)
        if entry.menu.items:
            listed = below(room, 1)._replace(height=min(len(entry.menu.items), max(1, room.height - 1)))
            if not entry.in_menu or frame.panel:
                listed = listed._replace(height=min(listed.height, max(4, room.height // 2)))
            entry.menu.draw(page, listed, focused=entry.in_menu)
            room = below(room, listed.height + 1)
        room = draw_section(page, room, frame.panel)
        room = draw_moves(
            page, room, self.board.display, len(match.moves), entry.seat, max(4, room.height // 2)
        )
        draw_section(page, room, (match.rules.help or match.game.help).split("\n\n")[0], DIM, whole=True)

    def _draw_ending(self, page: Page, room: Rect, frame: Frame) -> None:
        match = self.session.match
        assert match.outcome
        outer = room._replace(height=max(2, room.height - len(self.ending.items)))
        self.ending.draw(page, below(room, outer.height))
        room = page.paragraph(outer._replace(height=max(2, outer.height - 1)), headline(match), ACCENT)
        room = page.paragraph(room, sentence(match.outcome.reason))
        room = draw_section(page, room, payout(self.session), WARNING)
        room = draw_seats(page, below(room, 1), match, None)
        room = draw_section(page, room, frame.panel)
        draw_moves(page, room, self.board.display, len(match.moves), self.entry.seat, room.height)

    def _buttons(self, frame: Frame) -> list[Button]:
        match = self.session.match

        def button(key: str, shown: str, label: str) -> Button:
            return Button(shown, label, partial(self.key, key))

        buttons = [
            button(name, key_name(name), key.label)
            for name, key in frame.keys.items()
            if name != "right-click"
        ]
        if match.position.timer:
            buttons.append(button("space", "Space", "pause"))
        else:
            buttons += [Button("Arrows", "move"), button("enter", "Enter", "pick")]
            buttons += [button("tab", "Tab", "menu")] * bool(self.entry.menu.items and frame.targets)
        buttons += [button("c-z", "^Z", "undo"), *[button("c-y", "^Y", "redo")] * match.can_redo]
        buttons += [button("!", "!", "hint")] * bool(match.entry.coach)
        buttons += [button("c-e", "^E", "why")] * (self._explicable() is not None)
        return [
            *buttons,
            button("escape", "Esc", "back" if self.entry.picker.picked else "forfeit"),
            button("?", "?", "help"),
        ]

    def _point(self, step: str, gesture: str) -> None:
        self.entry.point(self.size, step, gesture)
        if gesture != "hover":
            self._resume_clock()

    def _resume_clock(self) -> None:
        if self.clock.paused and self.shell.screens[-1:] == [self]:
            self.clock.pause(False)

    def _submit(self, text: str) -> None:
        match = self.session.match
        try:
            if match.opponent:
                self._refuse()
            move = match.parse(text)
        except IllegalMove:
            if not (command := command_for(text)):
                raise
            self.commands[command]()
        else:
            with suppress(IndexError):
                self.entry.aim(self.board.display.trace(len(match.moves), [move])[0][1][::-1])
            self._change(partial(self.session.play, move))

    def _refuse(self) -> None:
        match = self.session.match
        raise IllegalMove(
            f"wait for {player(match, match.turn)} to move" if match.turn is not None else "the game is over"
        )

    def _time_up(self) -> None:
        if timer := self.session.match.position.timer:
            self._change(partial(self.session.play, timer.move))

    def _change(self, change: Action, *, then_think: bool = True) -> None:
        """Change the game. If that fails, the match is back as it is stored, and the clock waits."""
        turn = self.session.match.turn
        try:
            change()
        except HostError:
            self.clock.pause()
            self._settle(think=then_think)
            raise
        if self.session.match.turn != turn:
            self.clock.clear()
        self._settle()

    def _settle(self, *, think: bool = True) -> None:
        """Set everything going for the position that the match is now in."""
        match = self.board.match = self.board.display.match = self.session.match
        self.thought.cancel()
        self.hint, self.stake = [], self.session.stake
        self.reasons = {
            ply: reason for ply, reason in self.reasons.items() if match.moves[ply : ply + 1] == [reason.move]
        }
        seat = match.viewer
        people = match.header.people
        self.curtain = (
            match.game.hidden_information
            and len(people) > 1
            and seat != self.entry.seat
            and not match.outcome
        )
        self.entry.reset(seat)
        if match.position.timer and not match.outcome:
            self.clock.set(match.position.timer.seconds)
        else:
            self.clock.clear()
        if match.outcome:
            self.entry.text = None
            self.ending = Menu(self._ending_items())
        elif match.opponent and think:
            question = Question.about(match, self.shell.registry, match.opponent)
            follows_computer = match.moves and match.positions[-2].turn not in people
            self.thought.ask(question, self._computer_moves, at_least=PACE if follows_computer else 0)

    def _computer_moves(self, decision: Decision) -> None:
        self.reasons[len(self.session.match.moves)] = decision
        self._change(partial(self.session.play, decision.move), then_think=False)

    def _last_reason(self) -> str:
        match = self.session.match
        ply = len(match.moves) - 1
        if ply not in self.reasons or match.game.hidden_information:
            return ""
        return (
            f"{player(match, match.positions[ply].turn or 0)} played {advice(match, ply, self.reasons[ply])}"
        )

    def _ending_items(self) -> list[Item]:
        from .replay import Replay
        from .reviewing import Reviewing

        shell, match = self.shell, self.session.match

        def again() -> None:
            shell.switch(Play(shell, Session.begin(shell.registry, shell.store, rematch(match))))

        if not shell.home:
            return [Item("Continue", shell.pop)]
        items = [Item("Rematch", again)]
        if not why_no_review(match):
            items.append(Item("Review", lambda: shell.push(Reviewing(shell, match))))
        items.append(Item("Replay", lambda: shell.push(Replay(shell, match))))
        if match.undo_point() is not None:
            items.append(Item("Undo", self.commands["undo"], "^Z"))
        return [*items, Item("Home", shell.pop, "Esc")]

    def _helped(self, what: str, help: Callable[[], None]) -> None:
        """Give help, after a warning if that forfeits a reward."""
        match = self.session.match
        if what == "Undo" and match.undo_point() is None:
            raise HostError("there is nothing to undo")
        if what != "Undo" and (match.turn not in match.header.people or not match.entry.coach):
            raise HostError(
                "hints come on your own turn" if match.entry.coach else f"{match.game.title} has no hints"
            )
        if match.header.challenge is not None and self.stake and not match.outcome:
            text = f"{what} gives up this challenge's reward of +{self.stake} prestige, for good."
            items = [Item("Play on without help", nothing), Item("Give up the reward", help)]
            self.shell.push(Dialog(self.shell, "Give up the reward?", text, items))
            return
        stake = self.stake
        help()
        if stake and not match.outcome:
            self.shell.say(f"{what} counts as help, so this game can no longer earn prestige.", WARNING)

    def _undo(self) -> None:
        self.clock.pause()
        self.clock.clear()
        self._change(self.session.undo)

    def _ask_hint(self) -> None:
        def show(decision: Decision) -> None:
            self.hint = self.board.display.trace(ply, [decision.move])
            self.entry.aim(self.hint[0][1] if self.hint else ())
            self.shell.say(f"Hint: {advice(match, ply, decision)}")

        self.clock.pause()
        self._change(self.session.assist)
        match = self.session.match
        ply = len(match.moves)
        if match.turn in match.header.people:
            self.thought.ask(hint_question(match, self.shell.registry), show)

    def _explicable(self) -> int | None:
        """The ply of the computer's last move, if its reasons may be shown."""
        return None if self.session.match.game.hidden_information else self.session.match.last_computer_ply

    def _why(self) -> None:
        ply = self._explicable()
        if ply is None:
            raise HostError("there is no computer's move to explain")
        self.shell.push(Why(self.shell, self.session.match, ply, self.entry.seat, self.reasons.get(ply)))

    def _help(self) -> None:
        text = guide(self.session.match, self.entry.frame(self.size), with_panel=not self.has_panel)
        self.shell.push(Reader(self.shell, "Help", text))

    def _leave(self) -> None:
        items = [Item("Keep playing", nothing), Item("Leave, and keep the game", self.shell.pop)]
        if self.session.match.header.people and not self.session.match.outcome:
            items.append(Item("Forfeit", partial(self._change, self.session.resign)))
        text = "A forfeit is a loss. If you leave instead, you can go on later."
        self.shell.push(Dialog(self.shell, "Forfeit this game?", text, items))
