"""One game's moves and positions. Every move, whoever makes it, goes through here to the rules."""

import secrets
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import islice, zip_longest
from typing import Any, Self

from attrs import evolve

from minigames import IllegalMove, Outcome
from minigames.contract import (
    Breach,
    Position,
    check_outcome,
    has_secrets,
    is_legal,
    position_of,
    require,
    round_end_of,
)
from minigames.rules.rules import Termination, draw_payoff, teams_of
from minigames.rules.simultaneous import Round

from ..errors import HostError, shorten
from ..plugins.registry import InstalledGame
from ..storage.games import GameState, Stopwatch
from ..storage.records import MAX_MOVES, Record, Seat
from ..storage.reviews import Review
from .analyst import GuardedAnalyst

LONGEST_MOVE = 200
SEED_BITS = 53
"""Too many for a player to find the seed from their own cards, and few enough for any reader of JSON."""


class Match:
    def __init__(self, installed: InstalledGame, record: Record) -> None:
        """Replay `record`. Raises HostError if it is not a game under these rules."""
        if (record.revision < 0) != installed.game.gives_way:
            remedy = (
                "load that plugin"
                if installed.game.gives_way
                else f"switch off plugin {installed.plugin.name}"
            )
            raise HostError(f"it belongs to another plugin's game with the id {record.game}: {remedy}")
        if record.revision != installed.game.revision:
            raise HostError(
                f"it was played under revision {abs(record.revision)} of the rules of {installed.game.title}, "
                f"and the installed plugin has revision {abs(installed.game.revision)}"
            )
        self.installed = installed.under(record.options)
        self.game = self.installed.game
        self.rules, options = installed.configure(record.options)
        self.has_secrets = has_secrets(self.game, self.rules)
        self.teams = teams_of(self.rules)
        seats = record.seats or (Seat(),) * len(self.rules.seats)
        if len(seats) != len(self.rules.seats):
            raise HostError(f"{self.game.title} has {len(self.rules.seats)} seats here, not {len(seats)}")
        self.header = evolve(record, options=options, seats=seats, moves=(), times=(), verdict=None)
        """The record without its moves, times and verdict."""
        self.seats_taken = self.header.people
        """The seats that were taken at this keyboard, even if the computer has since taken them over."""
        self.claimed_seat: int | None = None
        """In an imported game, the seat that has one of the player's names."""
        self.moves: list[str] = []
        self.times: list[float | None] = []
        self.clocks = [(record.clock.seconds,) * len(seats)] if record.clock else []
        """With a time control, the seconds on each seat's clock at the start of each ply."""
        self.stopwatch = Stopwatch()
        self.draw_offer: tuple[int, ...] = ()
        """The seats that have agreed to a draw."""
        self.takeback: tuple[int, ...] = ()
        """The seats that have agreed to take back the last move of the first of them."""
        self.verdict: Outcome | None = None
        self.stored_id: int | None = None
        """Its number in the store, if it came from there."""
        self.analyst = GuardedAnalyst(self.installed, self.rules)
        with installed.plugin.guard("its rules"):
            self.positions = [position_of(self.rules, self.rules.start(record.seed))]
        self._undone: list[tuple[str, float | None]] = []
        self._described: list[str] = []
        self.replay(record.moves, record.times)
        if record.verdict:
            self.conclude(record.verdict)

    @classmethod
    def new(
        cls,
        installed: InstalledGame,
        options: Mapping[str, Any],
        seed: int | None = None,
        seats: Sequence[Seat] = (),
        **fields: Any,
    ) -> Self:
        """A game at its start. With no seats given, people take them all."""
        seed = secrets.randbits(SEED_BITS) if seed is None else seed
        game = installed.game
        record = Record(
            game=game.id, revision=game.revision, options=options, seed=seed, seats=tuple(seats), **fields
        )
        return cls(installed, record)

    @property
    def record(self) -> Record:
        times = tuple(self.times) if self.times.count(None) < len(self.times) else ()
        moves = tuple(self.moves)
        return evolve(self.header, moves=moves, times=times, verdict=self.verdict, review=self.review)

    @property
    def review(self) -> Review | None:
        """The stored review, unless the moves have changed since."""
        review = self.header.review
        return review if review and review.is_of(self.moves) else None

    @cached_property
    def first_move_number(self) -> int:
        return self.analyst.first_move_number(self.positions[0].state)

    def branch(self, ply: int) -> "Match":
        """A copy of the first `ply` moves, with no clock, in which people at this keyboard have every seat."""
        header = self.header
        seats = [Seat(name=seat.name or (seat.opponent or "").capitalize()) for seat in header.seats]
        other = Match.new(self.installed, header.options, header.seed, seats, imported=True)
        other.adopt(self.moves[:ply], self.positions[: ply + 1])
        return other

    def adopt(self, moves: Sequence[str], positions: Sequence[Position]) -> None:
        """Go to another line of a game with no clock, whose positions are known already."""
        self.moves, self.positions, self.times = list(moves), list(positions), [None] * len(moves)
        self._undone, self._described = [], []

    @property
    def state(self) -> GameState:
        return GameState(
            self.record, self.outcome is not None, self.stopwatch, self.draw_offer, self.takeback
        )

    @property
    def position(self) -> Position:
        return self.positions[-1]

    @property
    def outcome(self) -> Outcome | None:
        return self.verdict or self.position.outcome

    @property
    def turn(self) -> int | None:
        return None if self.verdict else self.position.turn

    @property
    def opponent(self) -> str | None:
        """The id of the computer player to move, if one is."""
        return None if self.turn is None else self.header.seats[self.turn].opponent

    @property
    def own_seats(self) -> tuple[int, ...]:
        """The seats that are played at this keyboard."""
        return tuple(seat for seat in self.seats_taken if self.header.seats[seat].opponent is None)

    @property
    def all_have_moved(self) -> bool:
        movers = set()
        for position in islice(self.positions, len(self.moves)):
            movers.add(position.turn)
            if len(movers) == len(self.header.seats):
                return True
        return False

    @property
    def teams_in_play(self) -> list[tuple[int, ...]]:
        return [team for team in self.teams if not self.header.seats[team[0]].forfeited]

    @property
    def own_seat(self) -> int | None:
        """The seat that is played at this keyboard, if there is exactly one."""
        return self.own_seats[0] if len(self.own_seats) == 1 else None

    @property
    def shown_seat(self) -> int | None:
        """The seat from which the game is looked at."""
        return self.own_seat if self.claimed_seat is None else self.claimed_seat

    @property
    def is_local(self) -> bool:
        """Whether every person in the game plays at this keyboard."""
        return self.own_seats == self.header.people and not self.header.shared

    @property
    def viewer(self) -> int | None:
        """Of the seats at this keyboard, the one to move, or else the last that moved. None if there are none."""
        if len(self.own_seats) < 2:
            return self.own_seat
        turns = (position.turn for position in reversed(self.positions) if position.turn in self.own_seats)
        return next(turns, self.own_seats[0])

    @property
    def last_computer_ply(self) -> int | None:
        people = self.header.people
        if len(people) == len(self.header.seats):
            return None
        plies = reversed(range(len(self.moves)))
        return next((ply for ply in plies if self.positions[ply].turn not in people), None)

    @property
    def explicable_ply(self) -> int | None:
        """The ply of the computer's last move or, in hot-seat, of the last move, on which the coach can comment.

        None if the game hides information, or people elsewhere play in it.
        """
        if self.has_secrets or not self.is_local:
            return None
        if len(self.header.people) == len(self.header.seats) and self.moves and self.installed.coach:
            return len(self.moves) - 1
        return self.last_computer_ply

    @property
    def passes_keyboard(self) -> bool:
        """Whether people with secrets from one another are taking turns at this keyboard."""
        return self.has_secrets and len(self.own_seats) > 1 and not self.outcome

    def mover(self, ply: int = -1) -> int:
        """The seat to move after `ply` moves, by default all of them. The game must not have ended there."""
        return self.positions[ply].turn or 0

    def mover_name(self, ply: int = -1) -> str:
        return self.rules.seats[self.mover(ply)]

    def team_of(self, seat: int) -> tuple[int, ...]:
        return next(team for team in self.teams if seat in team)

    def may_see_move(self, ply: int, seat: int | None) -> bool:
        """Whether `seat`, or an onlooker, may now be told the move that was made at `ply`."""
        position = self.positions[ply]
        if not self.has_secrets or len(self.rules.seats) == 1 or position.turn == seat:
            return True
        if isinstance(position.state, Round):
            return ply < len(self.moves) - len(self.position.state.sealed)
        with self.installed.plugin.guard("its rules"):
            return bool(self.rules.is_public(position.state, self.moves[ply]))

    def revealed_by(self, ply: int) -> range:
        """The plies of the moves made at once that the move at `ply` completed. Empty if it completed none."""
        before, after = self.positions[ply].state, self.positions[ply + 1].state
        closes = isinstance(before, Round) and before.sealed and not after.sealed
        return range(ply - len(before.sealed), ply + 1) if closes else range(0)

    def observe(self, ply: int, seat: int | None) -> Any:
        with self.installed.plugin.guard("its rules"):
            return self.rules.observe(self.positions[ply].state, seat)

    def describe(self, ply: int, move: str) -> str:
        with self.installed.plugin.guard("its rules"):
            return str(self.rules.describe(self.positions[ply].state, move))

    def described(self) -> Sequence[str]:
        """The moves so far, as people write them."""
        for ply in range(len(self._described), len(self.moves)):
            self._described.append(self.describe(ply, self.moves[ply]))
        return self._described

    def parse(self, text: str) -> str:
        """The legal move that `text` means. Raises IllegalMove."""
        if self.outcome:
            raise IllegalMove(f"the game is over ({self.outcome.reason})")
        if text in self.position.legal:
            return text
        if len(text) > LONGEST_MOVE:
            raise IllegalMove(f"a move is at most {LONGEST_MOVE} characters long")
        with self.installed.plugin.guard("its rules", allow=IllegalMove):
            move = self.rules.parse(self.position.state, text.strip())
            require(is_legal(self.rules, self.position, move), "parse() must return a legal move", move)
        return move

    def play(self, text: str, seconds: float | None = None) -> None:
        """Make a move that took `seconds`. Raises IllegalMove, and changes nothing, if `text` is no legal move."""
        move, seat = self.parse(text), self.mover()
        if len(self.moves) >= MAX_MOVES:
            raise HostError(f"a game may have at most {MAX_MOVES:,} moves")
        with self.installed.plugin.guard("its rules"):
            after = position_of(self.rules, self.rules.play(self.position.state, move))
            end = round_end_of(self.rules, self.position.state, move, after.state)
        self.positions.append(evolve(after, round_end=end) if end else after)
        self.moves.append(move)
        self.times.append(seconds)
        if control := self.header.clock:
            clocks = list(self.clocks[-1])
            if seconds is not None and not control.per_move:
                clocks[seat] += control.increment - seconds
            self.clocks.append(tuple(clocks))
        self.stopwatch, self.takeback = Stopwatch(), ()
        if seat not in self.draw_offer or self.outcome:  # making a move declines the offer
            self.draw_offer = ()
        if self._undone and self._undone.pop()[0] != move:
            self._undone.clear()

    def replay(self, moves: Sequence[str], times: Sequence[float | None] = ()) -> None:
        for text, seconds in zip_longest(moves, times[: len(moves)]):
            try:
                self.play(text, seconds)
            except IllegalMove as reason:
                raise HostError(
                    f"move {len(self.moves) + 1} ({shorten(text[:40])}): {shorten(reason)}"
                ) from None

    def conclude(self, verdict: Outcome) -> None:
        """End the game by a decision off the board, unless its moves have already ended it."""
        try:
            check_outcome(verdict, len(self.rules.seats))
        except Breach as error:
            raise HostError(f"the result is malformed: {error}") from None
        if not self.outcome:
            self.verdict, self.draw_offer, self.takeback = verdict, (), ()

    def forfeit(self, seat: int, reason: str, termination: Termination = "normal") -> None:
        """`seat` and its team lose, and the game ends. A single rival wins, and several share a draw."""
        seats, rivals = self.rules.seats, [team for team in self.teams_in_play if seat not in team]
        payoffs = tuple(
            1 / len(rivals) if self.team_of(other) in rivals else 0 for other in range(len(seats))
        )
        reason = f"{seats[seat]} {reason}" if len(seats) > 1 else reason
        with self.installed.plugin.guard("its rules"):
            stake = self.rules.forfeit_stake(self.position.state, seat)
        self.conclude(Outcome(payoffs=payoffs, reason=reason, stake=stake, termination=termination))

    def draw(self, reason: str, termination: Termination) -> None:
        payoffs = tuple(0 if seat.forfeited else draw_payoff(self.rules) for seat in self.header.seats)
        self.conclude(Outcome(payoffs=payoffs, reason=reason, termination=termination))

    def shared_plies(self, record: Record) -> int:
        """How many of this game's first moves, with their times, are also the first of `record`."""
        pairs = zip(self.moves, self.times, zip_longest(record.moves, record.times), strict=False)
        differing = (ply for ply, (move, seconds, other) in enumerate(pairs) if (move, seconds) != other)
        return next(differing, min(len(self.moves), len(record.moves)))

    def rewind(self, ply: int) -> None:
        """Go back to the position after `ply` moves, with the clocks as they were then.

        Later annotations are cut off here. A stored game gets them back as a variation when it is committed.
        """
        self._undone += reversed(list(zip(self.moves[ply:], self.times[ply:], strict=True)))
        del self.moves[ply:], self.times[ply:], self._described[ply:]
        del self.positions[ply + 1 :], self.clocks[ply + 1 :]
        self.verdict, self.stopwatch, self.draw_offer, self.takeback = None, Stopwatch(), (), ()
        kept = tuple(annotation for annotation in self.header.annotations if annotation.ply <= ply)
        self.header = evolve(self.header, annotations=kept)

    def restore(self, state: GameState) -> None:
        """Go to another state of this same game."""
        record = state.record
        shared = self.shared_plies(record)
        if shared < max(len(self.moves), len(record.moves)):
            self.rewind(shared)
            self.replay(record.moves[shared:], record.times[shared:])
            self._undone.clear()
        options, seats = self.header.options, record.seats or self.header.seats
        self.header = evolve(record, options=options, seats=seats, moves=(), times=(), verdict=None)
        self.verdict, self.stopwatch = None if self.position.outcome else record.verdict, state.stopwatch
        self.draw_offer, self.takeback = state.draw_offer, state.takeback

    def undo_point(self) -> int | None:
        """The ply at which someone at this keyboard last chose a move or gave up, if there is one."""
        if self.verdict and self.position.turn in self.own_seats:
            return len(self.moves)
        return self.last_choice_of(self.own_seats)

    def last_choice_of(self, seats: Sequence[int]) -> int | None:
        """The ply of the last move of these seats that a timer did not make."""
        for ply in reversed(range(len(self.moves))):
            position = self.positions[ply]
            if position.turn in seats and not (position.timer and position.timer.move == self.moves[ply]):
                return ply
        return None

    @property
    def can_redo(self) -> bool:
        return bool(self._undone) and self.is_local and not self.outcome

    def redo(self) -> None:
        """Replay undone moves as far as the next turn at this keyboard."""
        self.play(*self._undone[-1])
        while self._undone and self.position.turn not in self.own_seats:
            self.play(*self._undone[-1])
