"""A match's place in the store: committing it with its result, and following other processes' commits."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Self

from attrs import evolve

from minigames import Result
from minigames.rules.rules import score_direction

from ..errors import HostError
from ..plugins.registry import Registry
from ..storage.annotations import pack_annotations
from ..storage.changes import game_topic
from ..storage.database import StoreError
from ..storage.games import StoredGame
from ..storage.listings import score_text
from ..storage.offers import FIRST_RIVAL
from ..storage.presence import Presence
from ..storage.results import PlayerResult
from ..storage.shared_games import SharedGames
from ..storage.store import Store
from .match import Match
from .own_names import claimed_seat
from .rated_games import computer_lost_on_time, rate_game
from .results import places_of, scoreboard_of, solo_score, standing_of, why_no_best_score
from .variations import along

FIRST_WIN = 1
"""The prestige for a new player's first win against the computer."""
LARGEST = 1 << 40
"""Numbers are stored within this, so that SQLite can add them up."""


def margin_of(match: Match, seats: Sequence[int]) -> int:
    """A lone seat's final lead over the best of its rivals, in a game that keeps scores. Otherwise 0."""
    if not (match.outcome and match.outcome.scores) or len(seats) != 1:
        return 0
    scores = [(score_direction(match.outcome) or 1) * score for score in match.outcome.scores]
    rivals = [score for seat, score in enumerate(scores) if seat not in match.team_of(seats[0])]
    return _storable(scores[seats[0]] - max(rivals, default=0))


def result_for(match: Match, seats: Sequence[int]) -> PlayerResult:
    """The result of a player who has these seats."""
    standing, margin, outcome = standing_of(match, seats), margin_of(match, seats), match.outcome
    result = PlayerResult(standing, margin)
    if standing in ("playing", "finished"):
        return result
    if len(match.teams) > 2:
        return result._replace(place=places_of(match)[seats[0]] if outcome else len(match.teams))
    if outcome and len(match.teams) == 2:
        worth = outcome.stake if outcome.stake > 1 else abs(margin) or 1
        return result._replace(points=_storable({"won": worth, "lost": -worth}.get(standing, 0)))
    if (score := solo_score(match)) is None:
        return result
    scoreboard = None if why_no_best_score(match) else scoreboard_of(match)
    return result._replace(score=_storable(score), scoreboard=scoreboard)


def _storable(number: int) -> int:
    return max(-LARGEST, min(number, LARGEST))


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
        self._shared_games = SharedGames(store.database)
        self.awaited: set[int] = set()
        """The players who have not been at this shared game since it began, or since the server interrupted it."""
        self._is_refused = False
        # A person's seat has no player only if its row was lost from a damaged store.
        own = (seat for seat, player in enumerate(stored.players) if player == store.player.id)
        unowned = (seat for seat in match.header.people if stored.players[seat] is None)
        match.seats_taken = tuple(sorted({*own, *unowned}))
        match.claimed_seat = claimed_seat(registry, store, match.header)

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
        match.header = evolve(match.header, hidden_information=match.has_secrets)
        with store.transaction():
            stored = store.games.load(
                store.games.add(match.state, stake=stake, players=players, outcome=match.outcome)
            )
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
        is_paid = header.lone_person is not None and not (header.assisted or header.imported or header.shared)
        if self._stored.state.finished or not is_paid:
            return 0
        if header.challenge is not None:
            return self._stored.summary.stake
        is_fair = header.first_seats == header.seats and not header.options.get("position")
        return FIRST_WIN if is_fair and len(header.seats) > 1 and not self.store.player.prestige() else 0

    @property
    def counts_as_lost(self) -> bool:
        """Whether this game stands as a loss in the player's rating because it is unfinished, or was given help."""
        match = self.match
        is_settled = (match.outcome or not match.own_seats) and not match.header.assisted
        return not is_settled and self.store.ratings.counts(match.installed.rating_pool, self.id)

    @property
    def is_held_up(self) -> bool:
        """Whether no clock may run: a player has yet to come, or the store has refused a local game's last change."""
        return bool(self.awaited) or (self._is_refused and self.match.is_local)

    def working_time(self) -> float:
        """The present time, except that for a shared game it stands still while the server is in trouble."""
        now = time.time()
        return Presence(self.store.database).working_time(now) if self.match.header.shared else now

    def arrive(self) -> None:
        """Note that this player is at the table. If the store fails, the server will ask again."""
        if self.store.player.id in self.awaited:
            with suppress(StoreError):
                self._shared_games.stop_awaiting(self.id, self.store.player.id)
                self.awaited = self._shared_games.awaited(self.id)

    @property
    def players(self) -> tuple[int | None, ...]:
        """The id of the player in each seat; None for a computer."""
        return self._stored.players

    @property
    def mover(self) -> int | None:
        """The id of the player whose turn it is, if it is a person's."""
        return None if self.match.turn is None or self.match.opponent else self.players[self.match.turn]

    @property
    def result(self) -> Result | None:
        header, outcome = self.match.header, self.match.outcome
        if outcome is None or header.practice or outcome.termination == "abort":
            return None
        return Result(
            game=header.game,
            outcome=outcome,
            seat=header.lone_person,
            place=None if header.lone_person is None else places_of(self.match)[header.lone_person],
            level=header.level,
            challenge=header.challenge,
            assisted=header.assisted,
            reward=self.reward,
        )

    def commit(self) -> None:
        """Store the match as it now stands, and its result if it has ended. Raises Conflict if it is out of date."""
        stored, match, self._is_refused = self._stored, self.match, False
        try:
            with self.store.transaction():
                if self.store.games.latest_save(self.id)[0] == stored.saves:  # or else the update conflicts
                    self.keep_annotations()
                state = match.state
                self.store.games.update(
                    self.id, stored.saves, state, match.shared_plies(stored.state.record), match.outcome
                )
                reward = self._append_results()
                if state.record.shared:
                    self._note_turn()
                self.store.database.announce(game_topic(self.id))
        except StoreError:
            self._is_refused = True
            raise
        self._stored, self.reward = stored._replace(state=state, saves=stored.saves + 1), reward

    def share(self, *, private: bool, **origin: object) -> None:
        """List a game that has just been created on a server. `origin` has columns of `shared_games`."""
        slow = self.match.header.is_slow
        self._shared_games.add(self.id, slow=slow, private=private, mover=self.mover, **origin)
        self._note_turn()
        self.is_out_of_date()  # this takes over the clock, if it has started

    def _note_turn(self) -> None:
        match = self.match
        time_left = match.clocks[-1][match.mover()] if match.clocks and self.mover else None
        self._shared_games.note_turn(
            self.id, self.mover, time_left, score_text(match.outcome) if match.outcome else None
        )

    def keep_annotations(self) -> None:
        """Give the match the stored annotations, fitted to its present moves."""
        match = self.match
        try:
            annotations = along(
                self.store.games.annotations(self.id), self._stored.state.record.moves, match.moves
            )
            pack_annotations(annotations, len(match.moves))
        except ValueError as error:
            raise HostError(f"this game's annotations could not be kept: {error}") from None
        match.header = evolve(match.header, annotations=annotations)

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
        with self.store.transaction(write=False):
            saves, stopwatch = self.store.games.latest_save(self.id)
            self.awaited = self._shared_games.awaited(self.id) if self.match.header.shared else set()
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
        """Append a result for each player whose game is over, and return the reward that was paid."""
        match, players = self.match, self._stored.players
        if match.header.imported or match.header.practice:
            return 0
        rate_game(self.store.database, self.id, match, players)
        if match.outcome and not self.result:
            return 0
        is_earned = standing_of(match, match.own_seats) == "won" and not computer_lost_on_time(match)
        reward = self.stake if is_earned else 0
        for player in sorted({player for player in players if player} or {self.store.player.id}):
            seats = [seat for seat, seated in enumerate(players) if seated == player]
            if (result := result_for(match, seats)).standing != "playing":
                self.store.games.append_result(self.id, player, match.header, result, reward)
                if match.header.shared:
                    self._shared_games.stop_awaiting(self.id, player)
        if reward and match.header.challenge is None:
            self.store.player.set_preference(FIRST_RIVAL, match.game.id)
        return reward


def add_missing_scores(registry: Registry, store: Store) -> None:
    """Give their scores to games from a store before format 3. Only the rules know them, so no upgrade could."""
    for id in store.games.without_score():
        with suppress(HostError):  # its plugin is missing, or the store is read-only
            match = SavedGame.open(registry, store, id).match
            with store.transaction():
                store.games.relist(id, match.state, match.outcome, store.games.summary(id).day)
