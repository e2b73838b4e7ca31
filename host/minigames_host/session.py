"""A match that is kept in the store: nothing happens in it that has not been committed."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self

from attrs import evolve

from minigames import Result

from .errors import HostError
from .match import Match
from .records import Record
from .registry import Registry
from .store import Conflict, Store, standing_of

FIRST_WIN = 1
"""The prestige for a new player's first win against the computer."""


def reopen(registry: Registry, id: int, record: Record) -> Match:
    try:
        return Match(registry.entry(record.game), record)
    except HostError as error:
        raise HostError(f"game {id} is kept, but cannot be opened: {error}") from None


class Session:
    match: Match
    reward: int
    """The prestige that this game has paid."""
    _saved: Record
    _saves: int

    def __init__(self, registry: Registry, store: Store, id: int, match: Match | None = None) -> None:
        self.registry = registry
        self.store = store
        self.id = id
        self._load(match)

    @classmethod
    def begin(cls, registry: Registry, store: Store, match: Match, stake: int = 0) -> Self:
        return cls(registry, store, store.add(match.record, match.outcome, stake), match)

    @property
    def stake(self) -> int:
        """The prestige that a win would pay now."""
        header = self.match.header
        if header.assisted or header.imported or self.reward or len(header.people) != 1:
            return 0
        if header.challenge is not None:
            return self._stake
        return FIRST_WIN if len(header.seats) > 1 and not self.store.profile().prestige else 0

    @property
    def cost_of_help(self) -> int:
        """The challenge's reward that undo or a hint would give up. The player must be warned of it first."""
        return self.stake if self.match.header.challenge is not None and not self.match.outcome else 0

    @property
    def result(self) -> Result | None:
        header, outcome = self.match.header, self.match.outcome
        if outcome is None:
            return None
        return Result(
            game=header.game,
            outcome=outcome,
            seat=header.lone_person,
            level=header.level,
            challenge=header.challenge,
            assisted=header.assisted,
            reward=self.reward,
        )

    def play(self, text: str) -> None:
        move = self.match.parse(text)
        with self._change():
            self.match.play(move)

    def resign(self) -> None:
        """Forfeit for the person to move, or else for the one who moved last."""
        seat = self.match.viewer
        if seat is None:
            raise HostError("nobody here can forfeit: only computers are playing")
        with self._change():
            self.match.resign(seat)

    def undo(self) -> None:
        ply = self.match.undo_point()
        if ply is None:
            raise HostError("there is nothing to undo")
        with self._change():
            self.match.header = evolve(self.match.header, assisted=True)
            self.match.rewind(ply)

    def redo(self) -> None:
        if not self.match.can_redo:
            raise HostError("there is nothing to redo")
        with self._change():
            self.match.redo()

    def assist(self) -> None:
        """Mark the game as helped, before any help is shown."""
        if not self.match.header.assisted:
            with self._change():
                self.match.header = evolve(self.match.header, assisted=True)

    @contextmanager
    def _change(self) -> Iterator[None]:
        """Commit what the block does to the match, with any reward, or put the match back as it is stored."""
        saved, open_before = self._saved, self.match.outcome is None
        try:
            yield
            record, outcome = self.match.record, self.match.outcome
            unchanged = self.match.shared(saved.moves)
            with self.store.transaction():
                self.store.update(self.id, self._saves, record, outcome, unchanged)
                stake = self.stake if standing_of(record, outcome) == "won" else 0
                paid = self.store.pay(self.id, stake) if stake else 0
        except HostError as error:
            self.match = Match(self.match.entry, saved)
            if isinstance(error, Conflict):
                self._load()
                raise Conflict(f"{error}; this is how it stands now") from None
            raise
        self._saved = record
        self._saves += 1
        self.reward += paid
        if open_before and (result := self.result):
            self.registry.announce(result, self.store.profile())

    def _load(self, match: Match | None = None) -> None:
        listing, record = self.store.load(self.id)
        self.match = match or reopen(self.registry, self.id, record)
        self._saved = record
        self._saves, self._stake, self.reward = listing.saves, listing.stake, listing.reward
