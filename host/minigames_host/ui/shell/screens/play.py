"""The screen on which a game is played: what each key and click does there."""

import time
from collections.abc import Callable
from contextlib import suppress

from minigames import IllegalMove, Rect, Text

from ....errors import HostError
from ....play.controller import Controller
from ....play.events import Event
from ....play.forfeits import AWAY_MINUTES, why_no_claim
from ....play.match import Match
from ....play.pauses import Pause
from ....play.saved_game import SavedGame
from ...actions.game import Confirmation, GameActions
from ...actions.typed_commands import WORDS_BY_KEY, read_command
from ...text.clocks import clocks_line
from ...text.game_progress import LESSON_OFFER, ending_lines, introduction, offers_lessons, terms_in_play
from ...text.labels import sentence
from ...text.messages import actor_name, event_notice, question_notice, repetition_notice
from ...views.hints import HintStep, hint_steps
from ..app import Screen, Shell
from ..board import info_panel
from ..board.board_box import PREMOVE_MARK, BoardBox, Mark, lit
from ..board.draw_offer_dialog import DrawOfferDialog
from ..board.driver import ControllerDriver
from ..board.game_over_menu import game_over_menu
from ..board.help_text import help_text
from ..board.move_entry import MoveEntry
from ..board.picked_premove import PickedPremove
from ..board.status_line import status_line
from ..board.table import Table
from ..page import ACCENT, BOLD, DIM, TITLE_MARGINS, Page, below, clickable
from ..widgets.dialogs import Dialog, TextViewer, do_nothing
from ..widgets.menu import Item, Menu
from ..widgets.pending_decision import spinner

PACE = 0.35
"""The seconds between two computers' moves, so that the eye can follow."""
PAUSE_KEYS = ("enter", "space", "escape")
LATE_KEY_SECONDS = 0.7
"""For this many seconds after a flag falls, Enter is ignored as a late move, so that it does not start a rematch."""


class PlayScreen(Screen):
    def __init__(self, shell: Shell, saved: SavedGame) -> None:
        super().__init__(shell)
        self.match = saved.match
        self.controller = Controller(
            saved, shell.registry, shell.worker, real_time=True, pace=PACE, pauses=True
        )
        self.controller.listeners.append(self._on_event)
        self.driver = ControllerDriver(shell, self.controller)
        self.table: Table | None = None
        if shell.lobby and saved.match.header.shared:
            self.table = Table(shell, shell.lobby, self.controller, lambda word: self.actions.run(word))
        self.game_shown, self.link = saved.id, f"/game/{saved.id}"
        self.actions = GameActions(self.controller, self, self.table.chat if self.table else None)
        self.board = BoardBox(shell, self.match)
        self.entry = MoveEntry(self.board, self._submit, self._pick_out_of_turn)
        self.premove = PickedPremove(self.controller, self.board)
        self.ending = Menu()
        self.opened = False
        self.curtain = False
        """Hides the board while people with secrets change places."""
        self.size = (46, 21)
        self.has_panel = True
        self.touched = False
        """Whether the player has done anything since the last move."""
        self.warning = ""
        self._hints: list[HintStep] = []
        """The step of the hint that is shown, and those still to come."""
        self._stake = 0
        self._terms = ""
        self._progress = ""
        """What the panel says of the rival, the campaign, the reward and the rating."""
        self._ignore_enter_until = 0.0

    def shown(self) -> None:
        if self.opened:
            return
        self.opened, match = True, self.match
        if match.rules.notices:
            self.shell.notice = " ".join(match.rules.notices)
        if len(match.header.people) < len(match.header.seats):
            self.shell.later(0.05, self.shell.worker.start, redraw=False)
        if self.table:
            self.table.open()
        self._position_changed()
        self.suspended(False)

    def covered(self) -> None:
        """A game in real time pauses, but a clock runs on."""
        self.controller.deadline.pause()

    def closed(self) -> None:
        if self.table:
            self.table.close()
        self.controller.suspend()
        self.driver.schedule()
        self.shell.alerts.set_low_on_time(False)
        self.shell.result = self.controller.result

    def suspended(self, suspended: bool) -> None:
        if suspended:
            self.controller.suspend()
        else:
            self.controller.resume()
            self.driver.poll()

    def draw(self, page: Page) -> None:
        controller, entry, match = self.controller, self.entry, self.match
        self.driver.schedule()  # every key and click is followed by a draw
        self.size = self.board.room(page)
        if controller.pause:
            self._draw_pause(page, controller.pause)
            return
        if self.curtain:
            text = f"Pass the keyboard to {match.mover_name()}, then press Enter.\n{clocks_line(controller)}"
            page.paragraph(page.box(page.centred(44, 5), match.game.title), text)
            return
        frame = entry.frame(self.size)
        layout = self.board.layout(page, frame)
        self.has_panel = layout.panel is not None
        if self.table:
            self.table.hide()
        clocks = "" if self.has_panel else clocks_line(controller, layout.board.width - TITLE_MARGINS)
        self.board.draw(
            page,
            layout.board,
            frame,
            clocks or match.game.title,
            follow=entry.cursor,
            marks=self._marks(),
            point=None if match.outcome else self._point,
        )
        if layout.panel and match.outcome:
            info_panel.draw_ending(
                page, layout.panel, controller, entry, frame, self.ending, self._progress, self.table
            )
        elif layout.panel:
            stake = 0 if match.header.assisted else self._stake
            info_panel.draw_info(
                page,
                layout.panel,
                controller,
                entry,
                frame,
                spinner=self._spinner(),
                terms=self._terms,
                stake=stake,
                introduction=self._progress,
                press=self.key,
                table=self.table,
            )
        elif match.outcome or entry.in_menu:
            menu = self.ending if match.outcome else entry.menu
            height = min(len(menu.items) + 2, max(3, layout.board.height // 2))
            menu.draw(page, page.box(below(layout.board, layout.board.height - height), style=ACCENT))

    def _draw_pause(self, page: Page, pause: Pause) -> None:
        controller, match = self.controller, self.match
        # People who share the keyboard all look at this, so it shows nobody's secrets.
        seat = None if match.has_secrets and len(match.own_seats) > 1 else self.entry.seat
        frame = self.board.frame(pause.ply, seat, self.size, paused=True)
        layout = self.board.layout(page, frame)
        self.board.draw(page, layout.board, frame, match.game.title)
        if pause.end.kind == "deal" and not match.outcome:
            area = layout.panel or below(layout.board, layout.board.height // 2)
            info_panel.draw_deal(page, area, controller, pause)
        elif layout.panel:
            info_panel.draw_trick(page, layout.panel, controller, self.board.view, frame, pause.ply, seat)
        page.mouse_areas.append(clickable(Rect(0, 0, page.width, page.height), self._go_on))

    def _go_on(self) -> None:
        self.controller.go_on()
        self.driver.poll()

    def status(self) -> Text:
        if (pause := self.controller.pause) and not self.entry.input:
            return [(BOLD, pause.end.text), (DIM, " Press any key." if self._awaits_key(pause) else "")]
        if self.curtain:
            return ""
        return status_line(
            self.controller,
            self.entry,
            self.entry.frame(self.size),
            spinner=self._spinner(),
            hint=self._hint_text(),
            warning=self.warning or ("" if self.has_panel or self.match.all_have_moved else self._terms),
            roomy=self.has_panel,
            touched=self.touched,
            away=self.table.chat.away if self.table else (),
        )

    def key(self, key: str) -> None:
        controller, match = self.controller, self.match
        if (pause := controller.pause) and not self.entry.input:
            # A key that begins a move is not lost after a trick, but none may act on a board that is not yet shown.
            is_spent = self._awaits_key(pause) or self.curtain or match.outcome or key in PAUSE_KEYS
            self._go_on()
            if is_spent:
                return
        self.touched = not self.curtain
        if self.curtain and key != "escape":
            self.curtain = key != "enter"
        elif self.entry.input and self.entry.key(key):
            pass
        elif key == "c-p" and not controller.premove:
            self.entry.type("premove ")
        elif key in WORDS_BY_KEY:
            self.actions.run(WORDS_BY_KEY[key])
        elif key == "c-t" and self.table:
            self.entry.type("/say ")
        elif key == "c-t" and self.shell.developing:
            self.shell.open.inspector(match)
        elif key == "#":
            self.shell.coordinates = not self.shell.coordinates
        elif key == "c-k":
            self.board.next_skin()
            self.entry.reset(self.entry.seat)
        elif match.outcome:
            self._key_after_game(key)
        elif controller.failure and key == "enter":
            self.suspended(False)
        elif match.position.timer and key == "space":
            controller.deadline.pause(not controller.deadline.paused)
        elif self.entry.key(key):
            self._unpause()
        elif key in ("escape", "backspace") and controller.premove:
            controller.set_premove(None)
        elif key == "escape":
            self._ask_to_leave()

    def _awaits_key(self, pause: Pause) -> bool:
        return pause.end.kind == "deal" and not self.match.outcome

    def is_typing(self) -> bool:
        return self.entry.input is not None

    def paste(self, text: str) -> None:
        match, line = self.match, " ".join(text.split())
        if self.curtain:
            return
        if self.entry.input or not self.actions.paste(text):
            self.entry.type(line)
        elif match.moves:  # so that an Enter after the paste does not land on an empty cell
            self.entry.aim(self.board.view.steps_of(len(match.moves) - 1, match.moves[-1])[::-1])

    # What `GameActions` needs of a front end

    def confirm(self, confirmation: Confirmation, action: Callable[[], object]) -> None:
        items = [Item(confirmation.refuse, do_nothing), Item(confirmation.accept, action)]
        self.shell.push(Dialog(self.shell, confirmation.title, confirmation.text, items))

    def pick_typed_step(self, text: str, *, only_to_continue: bool) -> bool:
        picker = self.entry.picker
        step = picker.step_named(text) if picker.picked or not only_to_continue else None
        if step is not None:
            self.entry.aim((step,))
            self.entry.pick((step,))
        return step is not None

    def begin_move(self, text: str, question: str) -> tuple[str, ...]:
        self.entry.picker.pick_typed_beginning(text, self.match.parse)
        self.entry.aim(self.entry.picker.picked[::-1])
        self.shell.notice = "" if self.entry.picker.picked and self.has_panel else sentence(question)
        return self.entry.picker.picked

    def picked_steps(self) -> tuple[str, ...]:
        return self.entry.picker.picked

    def begin(self, match: Match) -> None:
        if not self.shell.has_home:
            raise HostError("only this one game can be played here")
        self.shell.open.begin(match)

    def ask_for_rematch(self) -> None:
        if not self.table:
            raise HostError("that game was played on a server, so connect to it for a rematch")
        self.table.ask_for_rematch()

    def tell(self, notice: str) -> None:
        self.shell.notice = notice

    def show_chat(self) -> None:
        if self.table:
            self.table.show_chat()

    def flip(self) -> None:
        self.board.view.flip(self.entry.seat)
        self.entry.reset(self.entry.seat)

    def explain(self) -> None:
        ply = self.controller.ply_to_explain()
        self.shell.open.why(
            self.match, ply, self.controller.known_reasons(ply), bool(self.board.view.flip_method)
        )

    def list_moves(self, moves: str) -> None:
        self.shell.push(TextViewer(self.shell, "Legal moves", moves))

    def learn(self) -> None:
        self.shell.open.lessons(self.match.installed)

    def show_help(self) -> None:
        text = help_text(self.match, self.entry.frame(self.size), with_panel=not self.has_panel)
        self.shell.open.help(text)

    def go_home(self) -> None:
        self.shell.pop()

    def quit(self) -> None:
        self.shell.quit()

    def _on_event(self, event: Event) -> None:
        shell, controller, match = self.shell, self.controller, self.match
        shell.redraw()
        notice = event_notice(controller, event)
        shell.message = ""  # an old refusal must not hide the news
        if event.kind in ("moved", "rewound", "ended", "forfeited"):
            # A waiting player presses no key, which would otherwise clear it.
            shell.notice = "" if self.table else shell.notice
            self._position_changed()
        if event.kind == "ended" and match.header.clock and controller.time_left(match.mover()) == 0:
            self._ignore_enter_until = time.monotonic() + LATE_KEY_SECONDS
        elif event.kind == "hint" and controller.hint:
            self._terms = self._terms_text()
            self._hints = hint_steps(self.board.view, controller.hint)[controller.hint_step :] or self._hints
            if len(self._hints) == 1:
                self.entry.aim(self._hints[0].marked)
        elif event.kind == "draw offered" and match.is_local and controller.offers.seat_to_answer is not None:
            self._ask_about_draw(controller.offers.seat_to_answer)
        elif event.kind == "premove dropped" and self.premove.is_unfinished(self.entry.picker):
            self.entry.pick(self.premove.last_steps)
        elif event.kind == "failed":
            shell.message = notice
        elif notice and not (
            event.kind in ("draw offered", "takeback asked") and question_notice(controller)
        ):
            shell.notice = notice

    def _position_changed(self) -> None:
        match = self.match
        self.touched, self.warning, self._stake = False, repetition_notice(match), self.controller.stake
        self.curtain = match.passes_keyboard and (self.curtain or match.viewer != self.entry.seat)
        self._progress, self._terms = self._progress_text(), self._terms_text()
        if self.game_shown and match.turn not in match.own_seats:
            self.shell.alerts.end_turn(self.game_shown)
        if match.outcome and self.table:
            self.idle = True
            self.table.refresh()
        if match.outcome:
            if not (self.entry.input and read_command(self.entry.input.text.removeprefix("/") + " .")):
                self.entry.input = None  # a half-typed message is kept
            self.ending = game_over_menu(self.shell, self.actions)
        self.entry.reset(match.viewer)

    def _terms_text(self) -> str:
        return terms_in_play(saved) if (saved := self.controller.saved) else ""

    def _progress_text(self) -> str:
        if (saved := self.controller.saved) is None:
            return ""
        if self.match.outcome:
            return "\n".join(ending_lines(saved))
        return LESSON_OFFER if offers_lessons(saved) else introduction(saved)

    def _marks(self) -> dict[str, Mark]:
        if self.controller.hint and self._hints:
            return lit(self._hints[0].marked)
        return lit(self.premove.steps, PREMOVE_MARK)

    def _hint_text(self) -> Text:
        if not (self.controller.hint and self._hints):
            return ""
        return [(ACCENT, f"Hint: {self._hints[0].text}"), (DIM, " ! tells more." if self._hints[1:] else "")]

    def _spinner(self) -> str:
        return spinner(self.shell) if self.controller.searching else ""

    def _key_after_game(self, key: str) -> None:
        if key == "escape":
            self.shell.pop()
        elif key == "enter" and time.monotonic() < self._ignore_enter_until:
            pass
        elif not self.ending.key(key):
            self.entry.key(key)

    def _point(self, step: str, gesture: str) -> None:
        self.touched = True
        if gesture == "right-click":
            self.controller.set_premove(None)
        self.entry.point(self.size, step, gesture)
        if gesture != "hover":
            self._unpause()

    def _unpause(self) -> None:
        if self.controller.deadline.paused and self.shell.screens[-1:] == [self] and not self.entry.input:
            self.controller.deadline.pause(False)

    def _submit(self, text: str) -> None:
        match = self.match
        if self.controller.pause:
            self.controller.go_on()
        if (
            match.turn in match.own_seats and not self.entry.picker.picked
        ):  # the cursor follows a typed move to where it ends
            with suppress(IllegalMove):
                self.entry.aim(self.board.view.steps_of(len(match.moves), match.parse(text))[::-1])
        self.actions.submit(text)

    def _pick_out_of_turn(self, steps: tuple[str, ...]) -> None:
        if self.match.header.shared and not self.match.own_seats:
            raise IllegalMove("you are only watching")
        if not self.match.position.timer:
            self.premove.pick(steps)

    def _ask_about_draw(self, seat: int) -> None:
        match = self.match
        self.curtain = match.passes_keyboard  # the seat that answers must not see the other's secrets
        text = (
            f"{actor_name(match, match.draw_offer[0])} offers a draw. Does {actor_name(match, seat)} accept?"
        )
        self.shell.push(DrawOfferDialog(self.shell, text, self.actions.run))

    def _ask_to_leave(self) -> None:
        match = self.match
        if self.table and not match.own_seats:
            self.shell.pop()
            return
        items = [Item("Keep playing", do_nothing), Item("Leave, and keep the game", self.shell.pop)]
        text = "If you leave, you can go on later."
        if match.header.clock:
            text += " The clocks stop until then." if match.is_local else " The clocks run on."
        if (saved := self.controller.saved) and saved.counts_as_lost and not match.header.assisted:
            text += " Until you finish it, your rating counts it as lost."
        elif match.header.shared and not match.header.clock:
            text += f" If you disconnect for {AWAY_MINUTES} minutes on your turn, the game can be claimed."
        if match.own_seats and not (match.all_have_moved or match.header.is_in_tournament):
            items.append(Item("Abort, with no result", self.controller.abort))
        if saved and match.own_seats and not why_no_claim(saved):
            items.append(Item("Claim the game", self.controller.claim, "they have walked out"))
        if match.own_seats:
            items.append(Item("Resign", self.controller.resign))
        self.shell.push(Dialog(self.shell, "Leave this game?", text, items))
