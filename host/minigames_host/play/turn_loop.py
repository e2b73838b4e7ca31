"""The part of a game's controller that runs by itself: commits, clocks and the computer's moves."""

import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from minigames import Decision, IllegalMove, Result

from ..errors import HostError
from ..plugins.registry import Registry
from ..storage.games import Conflict, GameState, Stopwatch
from ..worker.searches import Search, SearchRequest, SearchService
from .clocks import call_flag, time_left
from .deadline import Deadline
from .draws import computer_accepts_draw
from .events import Event, EventKind, events_since
from .match import Match
from .requests import move_request
from .saved_game import SavedGame
from .timekeeper import Timekeeper


class Premove(NamedTuple):
    label: str
    resolve: Callable[[], str]
    """Called when the turn comes. It returns the move as text, or raises IllegalMove."""


class _PendingSearch(NamedTuple):
    search: Search
    finish: Callable[[Search], None]
    not_before: float = 0.0


class TurnLoop:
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
        move_seconds: Mapping[int, float | None] | None = None,
        strict: bool = False,
    ) -> None:
        """A game that is only a Match is not stored.

        With `real_time`, the rules' timers make their moves. `pace` is the least time between two computers'
        moves. `move_seconds` replaces the budgets of some seats. With `strict`, any fault of an opponent is a
        failure, even if it gave a move first.
        """
        self.saved = game if isinstance(game, SavedGame) else None
        self.match = game.match if isinstance(game, SavedGame) else game
        self.registry, self.worker = registry, worker
        self.listeners: list[Callable[[Event], object]] = []
        self._woken = threading.Event()
        self.wake: Callable[[], object] = lambda: None
        """Called from another thread when `poll` has something to do."""
        self.deadline = Deadline()
        self.reasons: dict[int, Decision] = {}
        """The computer's decisions, by ply."""
        self.hint: Decision | None = None
        self.hint_step = 0
        """How many more times the present hint has been asked for. Each time shows more of it."""
        self.premove: Premove | None = None
        self.failure: HostError | None = None
        """Why the game cannot go on by itself. `resume`, or any action that succeeds, clears it."""
        self.suspended = True
        self._real_time, self._pace, self._strict = real_time, pace, strict
        self._move_seconds = move_seconds or {}
        self._pending: _PendingSearch | None = None
        self._events: list[Event] = []
        self._premove_due = False
        self._declined_ply: int | None = None
        self._takeback_asked_at: int | None = None
        self._stop_following: Callable[[], None] = lambda: None
        self._timekeeper = Timekeeper(self.match)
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
        return self._pending is not None

    @property
    def progress(self) -> str:
        """What the computer is doing, if it is not yet ready to think."""
        return self._pending.search.progress if self._pending else ""

    @property
    def seat_to_answer(self) -> int | None:
        """A seat at this keyboard that has not yet answered an offer of a draw."""
        offer = self.match.draw_offer
        return next((seat for seat in self.match.own_seats if offer and seat not in offer), None)

    @property
    def seat_to_allow_takeback(self) -> int | None:
        """A seat at this keyboard that has not yet answered a request for a takeback."""
        asked = self.match.takeback
        return next((seat for seat in self.match.own_seats if asked and seat not in asked), None)

    def time_left(self, seat: int) -> float | None:
        return time_left(self.match, seat, time.time()) if self.match.header.clock else None

    # Driving the game

    def resume(self) -> None:
        """Start the game, or go on after it was suspended or had failed."""
        self.suspended, self.failure = False, None
        self._follow()
        self._begin_turn()

    def suspend(self) -> None:
        """Leave the game. Its clock stops, unless a person elsewhere is playing in it."""
        self.suspended = True
        self._follow()
        self.deadline.pause()
        self._cancel_search()
        self.worker.stop_pondering()
        self._keep_time()

    def poll(self) -> None:
        """Do whatever is due. An error here is stored as `failure`, since no caller's action caused it."""
        try:
            if not (self.suspended or self.failure or self.match.outcome):
                self._follow_store()
                self._collect_search()
                self._check_flag()
                self._play_automatic_move()
                self._keep_time()
        except Conflict:
            self._begin_turn()  # another process committed first, and the match now shows what it did
        except HostError as error:
            self._fail(error)
        self._tell_listeners()

    def seconds_until_due(self) -> float | None:
        """How long the driver may leave it before the next `poll`. None means until it is woken."""
        match, pending = self.match, self._pending
        if self.suspended or self.failure or match.outcome:
            return None
        waits = [self.deadline.seconds_left]
        if self.saved:
            changes = self.saved.store.database.changes
            waits += [changes.poll_interval, self._timekeeper.seconds_until_heartbeat()]
        if self._premove_due:
            waits.append(0)
        if pending and pending.search.done:
            waits.append(pending.not_before - time.monotonic())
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

    # Changing the game

    @contextmanager
    def _change(self, *, as_new_game: bool = False) -> Iterator[None]:
        """Commit what the block does to the match. If that fails, the match is put back as it is stored."""
        match, saved, before = self.match, self.saved, self.match.state
        try:
            yield
            if match.outcome:
                match.stopwatch = match.stopwatch.stopped(time.time())
            elif match.stopwatch.started is None and not match.opponent and not self.suspended:
                match.stopwatch = match.stopwatch._replace(started=time.time())
            if saved and as_new_game:
                self.saved = SavedGame.create(self.registry, saved.store, match)
            elif saved:
                saved.commit()
        except HostError as error:
            match.restore(before)
            if isinstance(error, Conflict):
                self._follow_store()
                cause = error if match.is_local else "the game has just moved on"
                raise Conflict(f"{cause}; this is how it stands now") from None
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
            self._changed_since(before)

    def _changed_since(self, before: GameState) -> None:
        """Queue the events for a change that has been stored, and begin the next turn."""
        match, events = self.match, events_since(before, self.match)
        self._events += events
        for event in events:
            if event.kind == "rewound":
                self.reasons = {ply: decision for ply, decision in self.reasons.items() if ply < event.ply}
                self.premove = self._declined_ply = self._takeback_asked_at = None
                self.deadline.pause()
                self.deadline.clear()
            elif event.kind == "moved":
                self._premove_due = self.premove is not None and event.seat not in match.own_seats
                if event.seat != match.turn:
                    self.deadline.clear()
            elif event.kind == "ended":
                self.premove = None
                self.worker.stop_pondering()
            elif event.kind == "draw declined":
                self._declined_ply = event.ply
        if self.failure or any(event.kind in ("rewound", "moved", "ended") for event in events):
            self.failure = None
            self._begin_turn()

    def _begin_turn(self) -> None:
        match = self.match
        self._cancel_search()
        self.hint, self.hint_step = None, 0
        self._premove_due &= match.turn in match.own_seats
        own_turn = match.is_local or match.turn in match.own_seats
        if self._real_time and match.position.timer and own_turn and not match.outcome:
            self.deadline.set(match.position.timer.seconds)
        else:
            self.deadline.clear()
        if match.opponent and (match.is_local or match.own_seats) and not self.suspended:
            try:
                request = move_request(
                    match, self.registry, len(match.moves), self._move_seconds.get(match.mover())
                )
            except HostError as error:  # the opponent is not installed
                self._fail(error)
                return
            if match.is_local and match.own_seats:
                request.message["against_person"] = True
            follows_computer = match.last_computer_ply == len(match.moves) - 1
            self._start_search(request, self._finish_move, self._pace if follows_computer else 0)
        self._keep_time()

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
            self._move(match.position.timer.move, match.stopwatch.reading(time.time()))

    def _agree_to_draw(self, seat: int) -> None:
        match, seats = self.match, len(self.match.rules.seats)
        with self._change():
            match.draw_offer += (seat,)
            if len(match.draw_offer) == seats:
                match.draw("by agreement", "agreement")

    # Clocks

    def _keep_time(self) -> None:
        search = self._pending.search if self._pending else None
        thinking = search is not None and search.began and not search.done
        self._timekeeper.update(self.saved, attended=not (self.suspended or self.failure), thinking=thinking)

    def _check_flag(self) -> bool:
        """End the game if the seat to move is out of time, and return whether it was."""
        match = self.match
        # A finished search is judged by the time that it took, however late it is collected.
        answered = match.opponent and self._pending and self._pending.search.done
        if match.turn is None or answered or self.time_left(match.turn) != 0:
            return False
        with self._change():
            call_flag(match)
        return True

    # Searches

    def _start_search(
        self, request: SearchRequest, finish: Callable[[Search], None], delay: float = 0
    ) -> None:
        self._cancel_search()
        search = self.worker.submit(request, self._wake)
        self._pending = _PendingSearch(search, finish, time.monotonic() + delay)

    def _cancel_search(self) -> None:
        if self._pending:
            self._pending.search.cancel()
            self._pending = None

    def _collect_search(self) -> None:
        pending = self._pending
        if pending and pending.search.done and time.monotonic() >= pending.not_before:
            self._pending = None
            pending.finish(pending.search)

    def _finish_move(self, search: Search) -> None:
        match, seat, (decision, seconds, fault) = self.match, self.match.mover(), search.result()
        if fault and self._strict:
            raise fault
        match.stopwatch = Stopwatch(seconds)
        if self._check_flag():
            return
        if match.draw_offer and seat not in match.draw_offer and computer_accepts_draw(match, decision.score):
            self._agree_to_draw(seat)
        if not match.outcome:
            ply = len(match.moves)
            self._move(decision.move, seconds)
            if match.is_local:  # the reasons would advise one player against the others
                self.reasons[ply] = decision

    # Helpers

    def _awaits_person(self) -> bool:
        own_turn = self.match.turn in self.match.own_seats and not (self.searching or self._premove_due)
        return own_turn or self.seat_to_answer is not None or self.seat_to_allow_takeback is not None

    def _fail(self, error: HostError) -> None:
        self.failure = error
        self.deadline.pause()
        self._cancel_search()
        self._keep_time()
        self._emit("failed", reason=str(error))

    def _emit(self, kind: EventKind, seat: int | None = None, reason: str = "") -> None:
        self._events.append(Event(kind, len(self.match.moves), seat, reason))

    def _tell_listeners(self) -> None:
        while self._events:
            event = self._events.pop(0)
            for listener in list(self.listeners):
                listener(event)
