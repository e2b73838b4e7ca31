"""A match's place in the store: committing it with its result, and following other processes' commits."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Self

from attrs import evolve

from minigames import Result

from ..errors import HostError
from ..plugins.registry import Registry
from ..storage.changes import game_topic
from ..storage.database import StoreError
from ..storage.games import Standing, StoredGame
from ..storage.offers import FIRST_RIVAL
from ..storage.shared_games import SharedGames
from ..storage.store import Store
from .match import Match
from .rated_games import rate_game

FIRST_WIN = 1
"""The prestige for a new player's first win against the computer."""
WIDEST_MARGIN = 1 << 62
"""The largest integer that SQLite can store."""


def standing_of(match: Match, seats: Sequence[int]) -> Standing:
    """How a game stands for a player who has these seats."""
    if match.outcome is None:
        return "playing"
    if len(seats) != 1 or match.header.imported:
        return "finished"
    payoff = match.outcome.payoffs[seats[0]]
    return "won" if payoff == 1 else "lost" if payoff == 0 else "drawn"


def margin_of(match: Match, seats: Sequence[int]) -> int:
    """A lone seat's final lead over the best of its rivals, in a game that keeps scores. Otherwise 0."""
    scores = match.outcome.scores if match.outcome else None
    if not scores or len(seats) != 1:
        return 0
    rivals = [score for seat, score in enumerate(scores) if seat not in match.team_of(seats[0])]
    return max(-WIDEST_MARGIN, min(scores[seats[0]] - max(rivals, default=0), WIDEST_MARGIN))


class SavedGame:
    reward: int
    """The prestige that this game has paid."""
    _stored: StoredGame

    def __init__(self, registry: Registry, store: Store, stored: StoredGame, match: Match) -> None:
        self.registry = registry
        self.store = store
        self.match = match
        self.id = match.stored_id = stored.summary.id
        self._adopt(stored)
        seats = match.header.people
        # A seat has no player only if its row was lost from a damaged store.
        match.own_seats = tuple(seat for seat in seats if stored.players[seat] in (store.player.id, None))

    @classmethod
    def create(
        cls,
        registry: Registry,
        store: Store,
        match: Match,
        stake: int = 0,
        players: Sequence[int | None] = (),
    ) -> Self:
        """Store a new game. `players` gives the id of the player in each seat that is not this store's own."""
        with store.transaction():
            stored = store.games.load(store.games.add(match.state, stake=stake, players=players))
        match.header = evolve(match.header, seats=stored.state.record.seats)
        return cls(registry, store, stored, match)

    @classmethod
    def open(cls, registry: Registry, store: Store, id: int, *, watching: bool = False) -> Self:
        """One of the player's own games or, with `watching`, a game between others that is open to spectators."""
        stored = store.games.load(id, watching=watching)
        record = stored.state.record
        try:
            match = Match(registry.game(record.game), record)
        except HostError as error:
            raise HostError(f"game {id} is kept, but cannot be opened: {error}") from None
        match.restore(stored.state)
        saved = cls(registry, store, stored, match)
        if match.is_local:
            # A clock that is still running was left by a process that died. It stopped when that was last seen.
            match.stopwatch = match.stopwatch.stopped(stored.last_seen)
        return saved

    @property
    def stake(self) -> int:
        """The prestige that a win would pay now."""
        header = self.match.header
        if header.assisted or header.imported or self._stored.state.finished or header.lone_person is None:
            return 0
        if header.challenge is not None:
            return self._stored.summary.stake
        return FIRST_WIN if len(header.seats) > 1 and not self.store.player.prestige() else 0

    @property
    def players(self) -> tuple[int | None, ...]:
        """The id of the player in each seat; None for a computer."""
        return self._stored.players

    @property
    def mover(self) -> int | None:
        """The id of the player whose turn it is, if it is a person's."""
        return None if self.match.turn is None else self.players[self.match.turn]

    @property
    def result(self) -> Result | None:
        header, outcome = self.match.header, self.match.outcome
        if outcome is None or header.practice:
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

    def commit(self) -> None:
        """Store the match as it now stands, and its result if it has ended. Raises Conflict if it is out of date."""
        stored, state = self._stored, self.match.state
        with self.store.transaction():
            self.store.games.update(
                self.id, stored.saves, state, self.match.shared_plies(stored.state.record)
            )
            reward = self._append_results() if state.finished else 0
            if state.record.shared:
                SharedGames(self.store.database).note_turn(self.id, self.mover, finished=state.finished)
            self.store.database.announce(game_topic(self.id))
        self._stored, self.reward = stored._replace(state=state, saves=stored.saves + 1), reward

    def announce(self) -> None:
        """Tell the plugins of the result, if there is one. Call this once, after the commit that ended the game."""
        if result := self.result:
            self.registry.announce(result, self.store.player.profile())

    def save_stopwatch(self, now: float) -> None:
        """This is best effort: if it fails, the next commit carries the time."""
        stored, stopwatch = self._stored, self.match.stopwatch
        with suppress(StoreError):
            self.store.games.update_stopwatch(self.id, stored.saves, stopwatch, now)
            self._stored = stored._replace(state=stored.state._replace(stopwatch=stopwatch))
            if not self.match.is_local:
                self.store.database.announce(game_topic(self.id))

    def follow(self, listener: Callable[[], object]) -> Callable[[], None]:
        """Have `listener` called when another process may have committed. Returns the function that ends this."""
        return self.store.database.changes.subscribe(game_topic(self.id), listener)

    def is_out_of_date(self) -> bool:
        """Whether another process has committed to the game. If it only moved the stopwatch, that is taken over."""
        stored = self._stored
        saves, stopwatch = self.store.games.latest_save(self.id)
        if saves == stored.saves and stopwatch != stored.state.stopwatch:
            self._stored = stored._replace(state=stored.state._replace(stopwatch=stopwatch))
            self.match.stopwatch = stopwatch
        return saves != stored.saves

    def reload(self) -> None:
        stored = self.store.games.load(self.id, watching=True)
        self.match.restore(stored.state)
        self._adopt(stored)

    def _adopt(self, stored: StoredGame) -> None:
        self._stored = stored
        self.reward = stored.summary.reward

    def _append_results(self) -> int:
        """Append a result for each player, and return the reward that was paid."""
        match, players = self.match, self._stored.players
        if match.header.imported or match.header.practice:
            return 0
        reward = self.stake if standing_of(match, match.own_seats) == "won" else 0
        for player in sorted({player for player in players if player} or {self.store.player.id}):
            seats = [seat for seat, seated in enumerate(players) if seated == player]
            standing, margin = standing_of(match, seats), margin_of(match, seats)
            self.store.games.append_result(self.id, player, match.header, standing, reward, margin)
        rate_game(self.store.database, self.id, match, players)
        if reward and match.header.challenge is None:
            self.store.player.set_preference(FIRST_RIVAL, match.game.id)
        return reward
