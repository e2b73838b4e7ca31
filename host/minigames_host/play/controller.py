"""A game under way. The shell, line mode, the arena and embedding programs all drive this one object."""

import math
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from attrs import evolve

from minigames import Decision, IllegalMove, Result

from ..errors import HostError
from ..plugins.registry import Registry
from ..storage.games import Conflict, GameState, Stopwatch
from ..worker.searches import Search, SearchRequest, SearchService
from . import forfeits
from .deadline import Deadline
from .draws import computer_accepts_draw
from .events import Event, EventKind, events_since
from .match import Match
from .offers import Offers
from .pauses import Pause, pause_after
from .pending_search import PendingSearch
from .premoves import Premove
from .requests import HINT_SECONDS, explanation_request, hint_request, move_request, search_request
from .saved_game import SavedGame
from .timekeeper import Timekeeper


class Controller:
    """Commits each change to a game, decides who acts next, and tells its listeners.

    It has no screen, thread or timer of its own. Its driver calls `poll` within `seconds_until_due()` and whenever
    `wake` is called, or else calls `wait`, which does both. Listeners are called only from the driver's own calls.
    """

    def __init__(
        self,
        game: Match | SavedGame,
        registry: Registry,
        worker: SearchService,
        *,
        real_time: bool = False,
        pace: float = 0.0,
        pauses: bool = False,
        move_seconds: Mapping[int, float | None] | None = None,
        strict: bool = False,
        referee: bool = False,
    ) -> None:
        """A game that is only a Match is not stored.

        With `real_time`, the rules' timers make their moves. `pace` is the least time between two computers'
        moves. With `pauses`, the game waits after a trick or a deal. `move_seconds` replaces the budgets of some
        seats. With `strict`, any fault of an opponent is a failure, even if it gave a move first. A `referee`
        makes the computers' moves in a shared game although it has no seat there.
        """
        self.saved = game if isinstance(game, SavedGame) else None
        self.match = game.match if isinstance(game, SavedGame) else game
        self.registry, self.worker = registry, worker
        self.listeners: list[Callable[[Event], object]] = []
        self._woken = threading.Event()
        self.wake: Callable[[], object] = lambda: None
        """Called from another thread when `poll` has something to do."""
        self.deadline, self.offers = Deadline(), Offers(self.match)
        self.reasons: dict[int, Decision] = {}
        """The computer's decisions, by ply."""
        self.hint: Decision | None = None
        self.hint_step = 0
        """How many more times the present hint has been asked for. Each time shows more of it."""
        self.premove: Premove | None = None
        self.failure: HostError | None = None
        """Why the game cannot go on by itself. `resume`, or any action that succeeds, clears it."""
        self.pause: Pause | None = None
        """While it lasts, nothing moves by itself here. `go_on` ends it early."""
        self.suspended = True
        self._real_time, self._pace, self._pauses, self._strict = real_time, pace, pauses, strict
        self._move_seconds, self._is_referee = move_seconds or {}, referee
        self._pending = PendingSearch(worker, self._wake)
        self._events: list[Event] = []
        self._premove_due = False
        self._stop_following: Callable[[], None] = lambda: None
        self._timekeeper = Timekeeper(self.match, self.saved)
        self._earlier_result: Result | None = None

    @property
    def result(self) -> Result | None:
        """The game's one result. It stands even after an undo has gone on as a practice game."""
        return self._earlier_result or (self.saved.result if self.saved else None)

    @property
    def stake(self) -> int:
        """The prestige that a win would pay, and that undo or a hint would give up."""
        return self.saved.stake if self.saved else 0

    @property
    def searching(self) -> bool:
        return bool(self._pending)

    @property
    def progress(self) -> str:
        """What the computer is doing, if it is not yet ready to think."""
        return self._pending.progress

    def time_left(self, seat: int) -> float | None:
        return self._timekeeper.time_left(seat)

    # Driving the game

    def resume(self) -> None:
        """Start the game, or go on after it was suspended or had failed."""
        self.suspended, self.failure = False, None
        self._follow()
        if self.saved and self.match.header.shared:
            self._follow_store()  # no clock may start before it is known who is awaited
        self._begin_turn()

    def suspend(self) -> None:
        """Leave the game. Its clock stops, unless a person elsewhere is playing in it."""
        self.suspended = True
        self._follow()
        self.deadline.pause()
        self._pending.cancel()
        self.worker.stop_pondering()
        self._keep_time()

    def poll(self) -> None:
        """Do whatever is due. An error here is stored as `failure`, since no caller's action caused it."""
        try:
            if self.pause and time.time() >= self.pause.until:
                self.go_on()
            if not (self.suspended or self.failure or self.match.outcome):
                self._follow_store()
                if not self.pause:
                    self._pending.collect()
                self._check_flag()
                if not self.pause:
                    self._play_automatic_move()
                self._keep_time()
        except Conflict:
            self._begin_turn()  # another process committed first, and the match now shows what it did
        except HostError as error:
            self._fail(error)
        self._tell_listeners()

    def go_on(self) -> None:
        """End the pause after a round. In a shared game that holds for this player alone, and moves no clock."""
        self.pause = None
        if self.match.is_local:
            self._timekeeper.free_until = 0
        self._set_deadline()
        self._keep_time()

    def seconds_until_due(self) -> float | None:
        """How long the driver may leave it before the next `poll`. None means until it is woken."""
        match, pause = self.match, self.pause
        waits = [max(0, pause.until - time.time()) if pause and pause.until < math.inf else None]
        if self.suspended or self.failure or match.outcome:
            return waits[0]
        waits.append(self.deadline.seconds_left)
        if self.saved:
            changes = self.saved.store.database.changes
            waits += [changes.poll_interval, self._timekeeper.seconds_until_heartbeat()]
        if self._premove_due and not pause:
            waits.append(0)
        if self._pending.is_answered:
            waits.append(None if pause else self._pending.seconds_until_due)
        elif match.stopwatch.started is not None:
            waits.append(self.time_left(match.mover()))
        known = [wait for wait in waits if wait is not None]
        return max(0, min(known)) if known else None

    def wait(self) -> None:
        """Block until someone at this keyboard must act, or the game is over. Raises `failure`, if there is one."""
        self.poll()
        while not (self.suspended or self.failure or self.match.outcome or self._awaits_person()):
            self._woken.wait(self.seconds_until_due())
            self._woken.clear()
            self.poll()
        if self.failure:
            raise self.failure

    # What a person can do. Each action raises HostError or IllegalMove if it cannot be done.

    def play(self, text: str) -> None:
        with self._action():
            match = self.match
            if match.turn is not None and match.turn not in match.own_seats:
                raise IllegalMove(f"it is {match.mover_name()}'s turn")
            self._move(match.parse(text), self._timekeeper.turn_seconds())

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
        if self.match.header.is_in_tournament:
            raise HostError("a tournament game has no takebacks")
        if self.saved and self.saved.counts_as_lost:  # it would leave everyone with that loss
            raise HostError("a rated game in which the computer plays a side has no takebacks")
        with self._action(), self._change():
            self.offers.ask_for_takeback(self.acting_seat("ask for a takeback"))

    def answer_takeback(self, agree: bool) -> None:
        with self._action(), self._change():
            self.offers.answer_takeback(agree)

    def redo(self) -> None:
        with self._action():
            if not self.match.can_redo:
                raise HostError("there is nothing to redo")
            with self._change():
                self.match.redo()

    def resign(self) -> None:
        with self._action():
            seat = self.acting_seat("resign")
            self._change_with_retry(lambda: forfeits.give_up(self.match, seat, "resigned", "resignation"))

    def forfeit_computer(self) -> None:
        """End the game against the computer to move, which keeps failing."""
        with self._action(), self._change():
            self.match.forfeit(self.match.mover(), "could not move", "abandonment")

    def abort(self) -> None:
        """End the game with no result, before every side has moved."""
        with self._action(), self._change():
            forfeits.abort(self.match, self.acting_seat("abort the game"))

    def claim(self) -> None:
        """End the wait for a person who has walked out of a shared game."""
        with self._action():
            self.acting_seat("claim the game")
            assert self.saved
            self._follow_store()
            with self._change():
                forfeits.claim(self.saved)

    def offer_draw(self) -> None:
        """Offer a draw, or accept the one on offer."""
        with self._action():
            with self._change():
                self.offers.offer_draw(self.acting_seat("offer a draw"))
            self._ask_computer_about_draw()

    def decline_draw(self) -> None:
        with self._action():
            if (seat := self.offers.seat_to_answer) is None:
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
            self._pending.start(request, self._finish_hint)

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
            name = self.match.mover_name()
            if self._check_flag():
                outcome = self.match.outcome
                raise HostError(f"too late: {outcome.reason if outcome else f'{name} ran out of time'}")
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
            task = request.task._replace(seconds=min(request.task.seconds, HINT_SECONDS))
            self._pending.start(request._replace(task=task), self._finish_draw_answer)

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

    # Changing the game

    @contextmanager
    def _change(self, *, as_new_game: bool = False) -> Iterator[None]:
        """Commit what the block does to the match. If that fails, the match is put back as it is stored."""
        match, saved, before = self.match, self.saved, self.match.state
        paused = self.pause, self._timekeeper.free_until
        try:
            yield
            self._update_pause(before)
            self._timekeeper.end_turn(attended=not self.suspended)
            if saved and as_new_game:
                saved.keep_annotations()
                self.saved = self._timekeeper.saved = SavedGame.create(self.registry, saved.store, match)
            elif saved:
                saved.commit()
        except HostError as error:
            match.restore(before)
            self.pause, self._timekeeper.free_until = paused
            if isinstance(error, Conflict):
                self._follow_store()
                cause = error if match.is_local else "the game has just moved on"
                raise Conflict(f"{cause}; this is how it stands now") from None
            self._keep_time()
            raise
        self._changed_since(before)
        if self.saved and match.outcome and not before.finished:
            self.saved.announce()

    def _follow(self) -> None:
        """Subscribe to other processes' commits while the game is open and not suspended."""
        self._stop_following()
        attended = self.saved and not self.suspended
        self._stop_following = self.saved.follow(self._wake) if self.saved and attended else lambda: None

    def _wake(self) -> None:
        self._woken.set()
        self.wake()

    def _follow_store(self) -> None:
        if self.saved and self.saved.is_out_of_date():
            before = self.match.state
            self.saved.reload()
            self._update_pause(before)
            self._changed_since(before)

    def _update_pause(self, before: GameState) -> None:
        """Begin a pause if a change has ended a round. Only another process's move leaves an earlier one going."""
        match, timekeeper, plies = self.match, self._timekeeper, len(before.record.moves)
        if pause := pause_after(match, plies):
            self.pause = pause if self._pauses else None
            if (
                self._pauses or not match.is_local
            ):  # the other players may have a pause, even if this one has none
                timekeeper.free_until = pause.until
            if pause.end.kind == "deal":
                self.premove = None
        elif len(match.moves) < plies or match.outcome or (match.is_local and len(match.moves) > plies):
            self.pause, timekeeper.free_until = None, 0

    def _changed_since(self, before: GameState) -> None:
        """Queue the events for a change that has been stored, and begin the next turn."""
        match, events = self.match, events_since(before, self.match)
        self._events += events
        for event in events:
            self.offers.note(event)
            if event.kind == "rewound":
                self.reasons = {ply: decision for ply, decision in self.reasons.items() if ply < event.ply}
                self.premove = None
                self.deadline.pause()
                self.deadline.clear()
            elif event.kind == "moved":
                self._premove_due = self.premove is not None and event.seat not in match.own_seats
                if event.seat != match.turn:
                    self.deadline.clear()
            elif event.kind == "ended" or not match.own_seats:
                self.premove = None
                self.worker.stop_pondering()
        if self.failure or any(event.kind in ("rewound", "moved", "ended", "forfeited") for event in events):
            self.failure = None
            self._begin_turn()

    def _begin_turn(self) -> None:
        match = self.match
        self._pending.cancel()
        self.hint, self.hint_step = None, 0
        self._premove_due &= match.turn in match.own_seats
        self._set_deadline()
        if match.opponent and (match.is_local or match.own_seats or self._is_referee) and not self.suspended:
            try:
                request = move_request(
                    match, self.registry, len(match.moves), self._move_seconds.get(match.mover())
                )
            except HostError as error:  # the opponent is not installed
                self._fail(error)
                return
            if match.is_local and match.own_seats:
                request = request._replace(task=request.task._replace(may_ponder=True))
            follows_computer = match.last_computer_ply == len(match.moves) - 1
            self._pending.start(request, self._finish_move, self._pace if follows_computer else 0)
        self._keep_time()

    def _set_deadline(self) -> None:
        match = self.match
        own_turn = match.is_local or match.turn in match.own_seats
        if self._real_time and match.position.timer and own_turn and not (match.outcome or self.pause):
            self.deadline.set(match.position.timer.seconds)
        else:
            self.deadline.clear()

    def _move(self, move: str, seconds: float) -> None:
        self._change_with_retry(lambda: self.match.play(move, round(seconds, 3)))

    def _change_with_retry(self, action: Callable[[], object]) -> None:
        """Make a change, and try once more if it conflicts with another player's offer or answer."""
        match, moves = self.match, list(self.match.moves)
        try:
            with self._change():
                action()
        except Conflict:
            if match.is_local or match.outcome or match.moves != moves:
                raise
            with self._change():
                action()

    def _play_automatic_move(self) -> None:
        """Play the premove if its turn has come, or else the timer's move if its deadline has."""
        match = self.match
        due, self._premove_due = self._premove_due, False
        if due and self.premove:
            premove, self.premove = self.premove, None
            try:
                self._move(match.parse(premove.resolve()), 0)
            except IllegalMove as reason:
                self._emit("premove dropped", reason=str(reason))
        elif match.position.timer and self.deadline.take():
            self._move(match.position.timer.move, self._timekeeper.turn_seconds())

    def _agree_to_draw(self, seat: int) -> None:
        with self._change():
            self.offers.agree_to_draw(seat)

    # Clocks

    def _keep_time(self) -> None:
        self._timekeeper.update(
            attended=not (self.suspended or self.failure), thinking=self._pending.is_thinking
        )

    def _check_flag(self) -> bool:
        """Forfeit the seat to move if it is out of time, and return whether it was."""
        match = self.match
        # A finished search is judged by the time that it took, however late it is collected.
        answered = match.opponent and self._pending.is_answered
        if match.turn is None or answered or self.time_left(match.turn) != 0:
            return False
        with self._change():
            forfeits.call_flag(match)
        return True

    # Searches

    def _finish_move(self, search: Search) -> None:
        match, seat, (decision, seconds, fault) = self.match, self.match.mover(), search.result()
        if fault and self._strict:
            raise fault
        match.stopwatch = Stopwatch(seconds)
        if self._check_flag():
            return
        is_asked = match.draw_offer and seat not in match.draw_offer
        if is_asked and (match.header.seats[seat].forfeited or computer_accepts_draw(match, decision.score)):
            self._agree_to_draw(seat)
        if not match.outcome and decision.resigns and len(match.teams_in_play) == 2:
            self._change_with_retry(lambda: match.forfeit(seat, "resigned", "resignation"))
        if not match.outcome:
            ply = len(match.moves)
            self._move(decision.move, seconds)
            if match.is_local:  # the reasons would advise one player against the others
                self.reasons[ply] = decision

    # Helpers

    def _awaits_person(self) -> bool:
        own_turn = self.match.turn in self.match.own_seats and not (self.searching or self._premove_due)
        return own_turn or self.offers.await_answer

    def _fail(self, error: HostError) -> None:
        self.failure = error
        self.deadline.pause()
        self._pending.cancel()
        self._keep_time()
        self._emit("failed", reason=str(error))

    def _emit(self, kind: EventKind, seat: int | None = None, reason: str = "") -> None:
        self._events.append(Event(kind, len(self.match.moves), seat, reason))

    def _tell_listeners(self) -> None:
        while self._events:
            event = self._events.pop(0)
            for listener in list(self.listeners):
                listener(event)
