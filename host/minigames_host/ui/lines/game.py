"""One game in line mode: it prints the controller's events, and passes on what is typed."""

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from minigames import IllegalMove

from ...coach.lines import line_from, line_text
from ...errors import HostError
from ...play.controller import Controller
from ...play.events import Event
from ...play.match import Match
from ...play.rated_games import without_advice
from ...plugins.registry import SkinChoice
from ...progress.lessons import lesson_session
from ..actions.game import Confirmation, GameActions
from ..actions.typed_commands import read_command
from ..text.clocks import clocks_line, is_low, seconds_until_low
from ..text.game_progress import LESSON_OFFER, ending_lines, introduction, offers_lessons, terms_in_play
from ..text.labels import label_for, sentence
from ..text.messages import (
    NO_CHAT,
    event_notice,
    explanation_lead,
    move_report,
    move_with_reason,
    places_line,
    repetition_notice,
    result_line,
    speaker,
)
from ..text.rounds import score_table
from ..views.guarded_view import GuardedView
from ..views.hints import hint_steps
from ..views.picker import Picker
from ..views.round_end import view_of_round_end
from .console import Console
from .exercises import solve_in_lines

if TYPE_CHECKING:
    from ...lobby.seating import Place

HELP = (
    "Type a move, or one of: moves, undo, redo, hint, why, flip, draw, resign, abort, premove MOVE, help, quit. "
    "Quitting keeps the game."
)
SCRIPT_PATIENCE = 2.0
"""The seconds to wait after a game for input that is not from a terminal. A script expects the program to end."""
AFTER_GAME_WORDS = ("rematch", "next", "undo", "why", "flip", "help")


class LineGame:
    help = HELP

    def __init__(
        self, console: Console, controller: Controller, skin: SkinChoice | None, *, offer_more: bool
    ) -> None:
        """With `offer_more`, the end of the game is followed by a prompt for a rematch."""
        self.console, self.controller, self.match = console, controller, controller.match
        self.view = GuardedView(self.match, skin or controller.registry.skin_of_preset(self.match.installed))
        self.actions = GameActions(controller, self)
        self._offer_more = offer_more and bool(self.match.own_seats)
        self._next: Match | Place | None = None
        self._board_is_stale = True
        self._warned_of_time = False
        self._picked: tuple[str, ...] = ()
        self._last_viewer: int | None = None
        controller.listeners.append(self._on_event)

    def run(self) -> "Match | Place | None":
        """Hold the dialogue until it ends. Returns the next game to play, if the player asked for one."""
        controller, match = self.controller, self.match
        assert controller.saved
        self.console.say(f"{match.game.title}, game {controller.saved.id}. {self.help}", *match.rules.notices)
        is_new = self.console.interactive and offers_lessons(controller.saved)
        introductions = [
            terms_in_play(controller.saved),
            LESSON_OFFER if is_new else introduction(controller.saved),
        ]
        self.console.say(*filter(None, introductions))
        if match.rules.unlisted_moves:
            self.console.say("Any word may be a move here, so put a slash before those words, as in /quit.")
        try:
            controller.resume()
            while self._next is None:
                if (text := self._next_line()) is not None:
                    self._obey(text)
        finally:
            controller.suspend()
        return self._next

    def confirm(self, confirmation: Confirmation, action: Callable[[], object]) -> None:
        question = f"{confirmation.text} {confirmation.accept}? (y/n)"
        if confirmation.scripts_skip and not self.console.interactive:
            # A script cannot know whether it will be asked, so any answer but "no" counts as consent.
            answer = "y"
            with suppress(EOFError):
                answer = self.console.ask_within(question, SCRIPT_PATIENCE) or "y"
            if answer.lower() not in ("y", "yes", "n", "no"):
                self.console.unread(answer)
                answer = "y"
        else:
            answer = self.console.ask(question)
        if answer.lower() in ("y", "yes"):
            action()

    def pick_typed_step(self, text: str, *, only_to_continue: bool) -> bool:
        if self.match.outcome or (only_to_continue and not self._picked):
            return False
        picker = Picker(self.view.routes(-1))
        picker.picked = self._picked if only_to_continue else ()
        if (step := picker.step_named(text)) is None:
            return False
        self._picked = ()
        picker.pick((step,))
        if move := picker.move:
            self.controller.play(move)
        else:
            self._picked = picker.picked
            self.console.say(f"{' '.join(picker.picked)}, and then one of: {', '.join(picker.choices())}")
        return True

    def begin_move(self, text: str, question: str) -> tuple[str, ...]:
        picker = Picker(self.view.routes(-1))
        picker.pick_typed_beginning(text, self.match.parse)
        self._picked = picker.picked
        self.console.say(sentence(question))
        return self._picked

    def picked_steps(self) -> tuple[str, ...]:
        return self._picked

    def begin(self, match: Match) -> None:
        self._next = match

    def ask_for_rematch(self) -> None:
        raise HostError("that game was played on a server, so connect to it for a rematch")

    def tell(self, notice: str) -> None:
        self.console.say(notice)

    def show_chat(self) -> None:
        messages = self.actions.chat.messages if self.actions.chat else []
        self.console.say(*[f"{speaker(message)} {message.text}" for message in messages] or [NO_CHAT])

    def flip(self) -> None:
        self.view.flip(self.match.viewer)
        self._board_is_stale = True

    def explain(self) -> None:
        ply, decision = self.controller.explain()
        is_computers = self.match.header.seats[self.match.mover(ply)].opponent
        self.console.say((move_with_reason if is_computers else explanation_lead)(self.match, ply, decision))
        for note in without_advice(self.match, decision).notes:
            self.console.say(f"  {note.text or label_for(note.label)}")
            if note.line[1:]:
                self.console.say(f"    Line: {line_text(line_from(self.match, ply, note.line))}")

    def list_moves(self, moves: str) -> None:
        self.console.say(moves)

    def learn(self) -> None:
        controller = self.controller
        assert controller.saved
        session = lesson_session(controller.registry, controller.saved.store, self.match.installed)
        solve_in_lines(self.console, controller.worker, session)
        self._board_is_stale = True

    def show_help(self) -> None:
        self.console.say(self.match.rules.help or self.match.game.help, self.help)

    def go_home(self) -> None:
        raise EOFError

    def quit(self) -> None:
        raise EOFError

    def _next_line(self) -> str | None:
        """Show what has happened, and ask for what comes next. None if nothing was typed."""
        controller, match = self.controller, self.match
        controller.wait()
        if self._board_is_stale:
            self._show_position()
        if match.outcome:
            return self._ask_after_game()
        if (seat := controller.offers.seat_to_answer) is not None and match.own_seat is None:
            return self._ask_about_draw(seat)
        return self._ask_for_move()

    def _on_event(self, event: Event) -> None:
        controller, match = self.controller, self.match
        if event.kind in ("moved", "rewound", "ended", "forfeited"):
            self._board_is_stale, self._picked = True, ()
        elif event.kind == "draw offered" and match.passes_keyboard:
            self.console.clear()
        if event.kind == "moved" and (event.seat not in match.own_seats or match.revealed_by(event.ply)):
            self.console.say(move_report(controller, event.ply))
        elif event.kind == "hint" and controller.hint:
            steps = hint_steps(self.view, controller.hint)
            # A script asks once, and gets the move.
            steps = (self.console.interactive and steps[controller.hint_step :]) or steps[-1:]
            self.console.say(f"Hint: {steps[0].text}{' Type hint again for more.' if steps[1:] else ''}")
        elif not controller.failure and (notice := event_notice(controller, event)):
            self.console.say(notice)
        if event.kind == "moved":
            self._show_round_end(event.ply + 1)

    def _show_round_end(self, ply: int) -> None:
        match = self.match
        if ply > len(match.moves) or (end := match.positions[ply].round_end) is None:
            return
        if end.shown is not None:
            seat = None if match.has_secrets and len(match.own_seats) > 1 else match.viewer
            self.console.show_board(view_of_round_end(self.view, ply), ply, seat)
        self.console.say(end.text, *(score_table(match, ply) if end.kind == "deal" else ()))
        if match.passes_keyboard and match.viewer != self._last_viewer and self.console.interactive:
            self.console.ask("Press Enter to go on")  # the screen is about to be cleared

    def _show_position(self) -> None:
        controller, match = self.controller, self.match
        self._board_is_stale = self._warned_of_time = False
        if match.passes_keyboard:
            if self._last_viewer not in (None, match.viewer):
                self.console.clear()
            self._last_viewer = match.viewer
            self.console.ask(f"Pass the keyboard to {match.mover_name()}, then press Enter")
        self.console.show_board(self.view, len(match.moves), match.viewer)
        lines = [clocks_line(controller)]
        if match.outcome:
            lines += [
                result_line(match),
                places_line(match),
                *(ending_lines(controller.saved) if controller.saved else ()),
            ]
        else:
            lines.append(repetition_notice(match))
        self.console.say(*filter(None, lines))

    def _ask_for_move(self) -> str | None:
        """None if the controller has something to do before a line has come."""
        controller, match, timer = self.controller, self.match, self.match.position.timer
        if is_low(controller, match.mover()) and not self._warned_of_time:
            self._warn_of_time()
        prompt = match.mover_name()
        if controller.offers.seat_to_answer is not None:
            prompt += " (accept or decline the draw, or move)"
        elif controller.offers.seat_to_allow_takeback is not None:
            prompt += " (accept or decline the takeback, or move)"
        elif timer:
            prompt += f" (Enter for {timer.move})"
        waits = [
            controller.seconds_until_due(),
            None if self._warned_of_time else seconds_until_low(controller),
        ]
        text = self.console.ask_within(
            prompt, min((one for one in waits if one is not None), default=None), wakeable=True
        )
        if text == "":
            return timer.move if timer else None
        return text

    def _warn_of_time(self) -> None:
        self._warned_of_time = True
        self.console.say(f"Low on time! {clocks_line(self.controller)}")

    def _ask_about_draw(self, seat: int) -> str | None:
        """Another person at this keyboard answers, so nothing may be done on the mover's behalf until then."""
        prompt = f"{self.match.rules.seats[seat]} (accept or decline the draw)"
        text = self.console.ask_within(prompt, self.controller.seconds_until_due())
        word, _ = read_command((text or "").removeprefix("/")) or ("", "")
        if word in ("accept", "draw", "decline", "quit", "home"):
            self._board_is_stale = self.match.passes_keyboard and word == "decline"
            return f"/{word}"
        if text:
            self.console.say("Type accept or decline.")
        return None

    def _ask_after_game(self) -> str | None:
        console, match = self.console, self.match
        if not self._offer_more:
            raise EOFError
        words = ["rematch"]
        if following := self.actions.next_label:
            words.append(f"next ({following})")
        if match.is_local and match.undo_point() is not None:
            words.append("undo")
        text = console.ask_within(
            f"Type {', '.join(words)} or quit", None if console.interactive else SCRIPT_PATIENCE
        )
        word, _ = read_command((text or "").removeprefix("/")) or ("", "")
        if word in AFTER_GAME_WORDS or (text and console.interactive):
            return text
        if text is None:
            console.say("")
        raise EOFError

    def _obey(self, text: str) -> None:
        premove = self.controller.premove
        try:
            self.actions.submit(text)
        except (IllegalMove, HostError) as error:
            self.console.say(sentence(str(error)))
        if self.controller.premove is not premove and (read_command(text) or ("",))[0] == "premove":
            premove = self.controller.premove
            self.console.say(
                f"{premove.label} will follow the reply to your next move."
                if premove
                else "Premove cancelled."
            )
