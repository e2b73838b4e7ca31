"""A game under way. The shell, line mode, the arena and embedding programs all drive this one object."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from attrs import evolve

from minigames import Decision, IllegalMove

from ..errors import HostError
from ..worker.searches import Search, SearchRequest
from .draws import computer_accepts_draw
from .requests import HINT_SECONDS, explanation_request, hint_request, search_request
from .turn_loop import Premove, TurnLoop


class Controller(TurnLoop):
    """What a person can do in a game. Each action raises HostError or IllegalMove if it cannot be done."""

    def play(self, text: str) -> None:
        with self._action():
            match = self.match
            if match.turn is not None and match.turn not in match.own_seats:
                raise IllegalMove(f"it is {match.mover_name()}'s turn")
            self._move(match.parse(text), match.stopwatch.reading(time.time()))

    def play_line(self, moves: Sequence[str]) -> None:
        """Make several moves, whichever seats they fall to. To move for the computer makes the game assisted."""
        with self._action():
            match = self.match
            self._require_local("pasted moves")
            with self._change():
                for move in moves:
                    if match.opponent:
                        match.header = evolve(match.header, assisted=True)
                    match.replay([move])

    def set_premove(self, premove: Premove | None) -> None:
        """Have a move played at once after the next reply, if it is legal then. None cancels it."""
        if premove and self.match.outcome:
            raise HostError("the game is over")
        if premove and (self.match.own_seat is None or len(self.match.rules.seats) < 2):
            raise HostError("a premove needs an opponent who is not at this keyboard")
        self.premove = premove

    def undo(self) -> None:
        """Go back to the last own turn. A finished game keeps its result, and play goes on in a practice copy."""
        with self._action():
            match, saved, ply = self.match, self.saved, self.match.undo_point()
            self._require_local("undo")
            if ply is None:
                raise HostError("there is nothing to undo")
            result, finished = self.result, match.outcome is not None
            with self._change(as_new_game=finished):
                match.rewind(ply)
                match.header = evolve(match.header, assisted=True, practice=match.header.practice or finished)
            if saved and finished:
                self._earlier_result = result
                self._follow()

    def ask_for_takeback(self) -> None:
        """Ask the other people to take back this seat's last move, and all that has followed it."""
        with self._action():
            match, seat = self.match, self.acting_seat("ask for a takeback")
            self._require_no_question()
            if match.last_choice_of([seat]) is None:
                raise HostError("you have no move to take back")
            if self._takeback_asked_at == len(match.moves):
                raise HostError("a takeback has already been declined in this position")
            with self._change():
                match.takeback = (seat,)
            self._takeback_asked_at = len(match.moves)

    def answer_takeback(self, agree: bool) -> None:
        """The move is taken back once every person has agreed, and the game then counts as assisted."""
        with self._action():
            match = self.match
            if (seat := self.seat_to_allow_takeback) is None:
                raise HostError("nobody has asked you for a takeback")
            with self._change():
                match.takeback = (*match.takeback, seat) if agree else ()
                if len(match.takeback) == len(match.header.people):
                    match.rewind(match.last_choice_of(match.takeback[:1]) or 0)
                    match.header = evolve(match.header, assisted=True)

    def redo(self) -> None:
        with self._action():
            if not self.match.can_redo:
                raise HostError("there is nothing to redo")
            with self._change():
                self.match.redo()

    def resign(self) -> None:
        with self._action():
            seat = self.acting_seat("resign")
            self._change_with_retry(lambda: self.match.forfeit(seat, "resigned", "resignation"))

    def offer_draw(self) -> None:
        """Offer a draw, or accept the one on offer. An offer stands until a seat declines it or moves instead."""
        with self._action():
            match, seat = self.match, self.acting_seat("offer a draw")
            if len(match.rules.seats) < 2:
                raise HostError("there is nobody to offer a draw to")
            if match.draw_offer:
                if self.seat_to_answer is None:
                    raise HostError("your offer of a draw still stands")
                seat = self.seat_to_answer
            elif self._declined_ply == len(match.moves):
                raise HostError("a draw has already been declined in this position")
            else:
                self._require_no_question()
            self._agree_to_draw(seat)
            self._ask_computer_about_draw()

    def decline_draw(self) -> None:
        with self._action():
            if (seat := self.seat_to_answer) is None:
                raise HostError("no draw has been offered to you")
            self._decline_draw(seat)

    def request_hint(self) -> None:
        """Mark the game as assisted, and start the coach, or take its hint a step on. The "hint" event follows."""
        with self._action():
            if self.hint:
                self.hint_step += 1
                self._emit("hint")
                return
            request = self.hint_request()
            if not self.match.header.assisted:
                with self._change():
                    self.match.header = evolve(self.match.header, assisted=True)
            self.deadline.pause()
            self._start_search(request, self._finish_hint)

    def hint_request(self) -> SearchRequest:
        """Raises HostError if no hint can be had now."""
        self._require_local("hints")
        request = hint_request(self.match, self.registry)
        self.worker.require_allowed(request)
        return request

    def ply_to_explain(self) -> int:
        self._require_local("explanations from the engine")
        if self.hint:
            return len(self.match.moves)
        if self.match.has_secrets:
            raise HostError("the computer's reasons are not shown in a game with secrets")
        if (ply := self.match.explicable_ply) is None:
            raise HostError("there is no move or hint to explain yet")
        return ply

    def known_reasons(self, ply: int) -> Decision | None:
        return self.hint if ply == len(self.match.moves) else self.reasons.get(ply)

    def explain(self) -> tuple[int, Decision]:
        """The ply of the hint or of the last move to explain, and the reasons. If need be, this asks for them."""
        ply = self.ply_to_explain()
        if decision := self.known_reasons(ply):
            return ply, decision
        return ply, self.worker.think(explanation_request(self.match, self.registry, ply)).decision

    def acting_seat(self, action: str) -> int:
        if self.match.outcome:
            raise HostError("the game is over")
        if (seat := self.match.viewer) is None:
            raise HostError(f"you are only watching, so you cannot {action}")
        return seat

    @contextmanager
    def _action(self) -> Iterator[None]:
        try:
            if self._check_flag():
                assert self.match.outcome
                raise HostError(f"too late: {self.match.outcome.reason}")
            yield
        finally:
            self._tell_listeners()

    def _decline_draw(self, seat: int) -> None:
        with self._change():
            self.match.draw_offer = ()
        self._events[-1] = self._events[-1]._replace(seat=seat)  # the store does not say which seat it was

    def _finish_hint(self, search: Search) -> None:
        try:
            decision, _, fault = search.result()
            if fault:  # a coach that failed may have given only its first guess
                raise fault
            self.hint = decision
            self._emit("hint")
        except HostError as error:  # the game can go on without a hint
            self._emit("failed", reason=str(error))

    def _ask_computer_about_draw(self) -> None:
        """A computer answers on its own turn. With two seats and no secrets, it can judge the person's turn too."""
        match = self.match
        if match.turn is None or match.opponent or len(match.rules.seats) != 2 or match.has_secrets:
            return
        if opponent := match.header.seats[1 - match.turn].opponent:
            request = search_request(match, self.registry, opponent)
            request.message["seconds"] = min(request.message["seconds"], HINT_SECONDS)
            self._start_search(request, self._finish_draw_answer)

    def _finish_draw_answer(self, search: Search) -> None:
        seat = 1 - self.match.mover()
        try:
            score = search.result().decision.score
        except HostError:
            score = None
        if computer_accepts_draw(self.match, None if score is None else 1 - score):
            self._agree_to_draw(seat)
        else:
            self._decline_draw(seat)

    def _require_local(self, what: str) -> None:
        if not self.match.is_local:
            raise HostError(f"a game against a person elsewhere has no {what}")

    def _require_no_question(self) -> None:
        if self.match.takeback or self.match.draw_offer:
            question = "request for a takeback" if self.match.takeback else "offer of a draw"
            raise HostError(f"the {question} has not yet been answered")
