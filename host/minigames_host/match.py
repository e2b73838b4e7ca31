"""One game in play. Every move, whoever makes it, goes through here to the rules."""

import random
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self

from attrs import evolve

from minigames import IllegalMove, Outcome
from minigames._contract import Breach, Position, check_outcome, position_of, require

from .errors import HostError, brief
from .records import MOST_MOVES, Record, Seat
from .registry import Entry

LONGEST_MOVE = 200


class Match:
    def __init__(self, entry: Entry, record: Record) -> None:
        """Replay `record`. Raises HostError if it is not a game under these rules."""
        self.entry = entry
        self.game = entry.game
        if record.revision != self.game.revision:
            raise HostError(
                f"it was played under revision {record.revision} of the rules of {self.game.title}, "
                f"and the installed plugin has revision {self.game.revision}"
            )
        self.rules, options = entry.configure(record.options)
        seats = record.seats or (Seat(),) * len(self.rules.seats)
        if len(seats) != len(self.rules.seats):
            raise HostError(f"{self.game.title} has {len(self.rules.seats)} seats here, not {len(seats)}")
        self.header = evolve(record, options=options, seats=seats, moves=(), verdict=None)
        """The record without its moves and verdict."""
        self.moves: list[str] = []
        self.verdict: Outcome | None = None
        with entry.plugin.guard("its rules"):
            self.positions = [position_of(self.rules, self.rules.start(record.seed))]
        self._undone: list[str] = []
        self._described: list[str] = []
        self.replay(record.moves)
        if record.verdict:
            self.conclude(record.verdict)

    @classmethod
    def new(
        cls,
        entry: Entry,
        options: Mapping[str, Any],
        seed: int | None = None,
        seats: Sequence[Seat] = (),
        **fields: Any,
    ) -> Self:
        """A game at its start. With no seats given, people take them all."""
        seed = random.SystemRandom().randrange(1 << 31) if seed is None else seed
        game = entry.game
        record = Record(
            game=game.id, revision=game.revision, options=options, seed=seed, seats=tuple(seats), **fields
        )
        return cls(entry, record)

    @property
    def record(self) -> Record:
        return evolve(self.header, moves=tuple(self.moves), verdict=self.verdict)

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
    def viewer(self) -> int | None:
        """The seat of the person to move, or else of the one who moved last. None if only computers play."""
        people = self.header.people
        turns = (position.turn for position in reversed(self.positions) if position.turn in people)
        return next(turns, people[0] if people else None)

    @property
    def last_computer_ply(self) -> int | None:
        if len(self.header.people) == len(self.header.seats):
            return None
        plies = reversed(range(len(self.moves)))
        return next((ply for ply in plies if not self._persons(self.positions[ply])), None)

    @property
    def explicable_ply(self) -> int | None:
        """That of the computer's last move, if its reasons may be shown."""
        return None if self.game.hidden_information else self.last_computer_ply

    @property
    def passes_keyboard(self) -> bool:
        """Whether people with secrets from one another are taking turns."""
        return self.game.hidden_information and len(self.header.people) > 1 and not self.outcome

    def mover(self, ply: int = -1) -> int:
        """The seat to move after `ply` moves, by default all of them, where the game went on."""
        return self.positions[ply].turn or 0

    def mover_name(self, ply: int = -1) -> str:
        return self.rules.seats[self.mover(ply)]

    def rounds(self, plies: int) -> list[dict[int, int]]:
        """The first moves as a score sheet has them: in each row, the ply at which each seat moved."""
        rows: list[dict[int, int]] = []
        for ply in range(plies):
            seat = self.mover(ply)
            if not rows or seat <= max(rows[-1]):
                rows.append({})
            rows[-1][seat] = ply
        return rows

    def observe(self, ply: int, seat: int | None) -> Any:
        with self.entry.plugin.guard("its rules"):
            return self.rules.observe(self.positions[ply].state, seat)

    def describe(self, ply: int, move: str) -> str:
        with self.entry.plugin.guard("its rules"):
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
        with self.entry.plugin.guard("its rules", allow=IllegalMove):
            move = self.rules.parse(self.position.state, text.strip())
            require(move in self.position.legal, "parse() must return a legal move", move)
        return move

    def play(self, text: str) -> None:
        """Raises IllegalMove, and changes nothing, if `text` is no legal move."""
        move = self.parse(text)
        if len(self.moves) >= MOST_MOVES:
            raise HostError(f"a game may have at most {MOST_MOVES:,} moves")
        with self.entry.plugin.guard("its rules"):
            self.positions.append(position_of(self.rules, self.rules.play(self.position.state, move)))
        self.moves.append(move)
        self._undone = self._undone[:-1] if self._undone[-1:] == [move] else []

    def replay(self, moves: Iterable[str]) -> None:
        for text in moves:
            try:
                self.play(text)
            except IllegalMove as reason:
                raise HostError(f"move {len(self.moves) + 1} ({brief(text[:40])}): {brief(reason)}") from None

    def conclude(self, verdict: Outcome) -> None:
        """End the game by a decision off the board, unless its moves have ended it."""
        try:
            check_outcome(verdict, len(self.rules.seats))
        except Breach as error:
            raise HostError(f"the result is malformed: {error}") from None
        if not self.outcome:
            self.verdict = verdict

    def resign(self, seat: int, reason: str = "forfeited") -> None:
        """`seat` loses. A lone rival wins, and several share a draw."""
        seats = self.rules.seats
        payoffs = tuple(0 if other == seat else 1 / (len(seats) - 1) for other in range(len(seats)))
        self.conclude(
            Outcome(payoffs=payoffs, reason=f"{seats[seat]} {reason}" if len(seats) > 1 else reason)
        )

    def shared(self, moves: Sequence[str]) -> int:
        """How many of this game's first moves are also the first of `moves`."""
        pairs = enumerate(zip(self.moves, moves, strict=False))
        return next((ply for ply, (own, other) in pairs if own != other), min(len(self.moves), len(moves)))

    def rewind(self, ply: int) -> None:
        """Go back to the position after `ply` moves."""
        self._undone += reversed(self.moves[ply:])
        del self.moves[ply:], self.positions[ply + 1 :], self._described[ply:]
        self.verdict = None

    def undo_point(self) -> int | None:
        """The ply at which a person last chose a move or forfeited, if there is one."""
        if self.verdict and self._persons(self.position):
            return len(self.moves)
        for ply in reversed(range(len(self.moves))):
            timer = self.positions[ply].timer
            if self._persons(self.positions[ply]) and not (timer and timer.move == self.moves[ply]):
                return ply
        return None

    @property
    def can_redo(self) -> bool:
        return bool(self._undone) and not self.outcome

    def redo(self) -> None:
        """Replay undone moves as far as a person's next turn."""
        self.play(self._undone[-1])
        while self._undone and not self._persons(self.position):
            self.play(self._undone[-1])

    def _persons(self, position: Position) -> bool:
        return position.turn in self.header.people
