"""Runs one tournament: pairs its rounds, deals with no-shows, and records its results."""

import secrets
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from attrs import evolve

from ..errors import HostError, log
from ..play import forfeits
from ..play.match import SEED_BITS, Match
from ..play.new_game import default_opponent, shared_match
from ..play.referee import Referee
from ..play.saved_game import SavedGame
from ..plugins.registry import RANDOM, Registry
from ..storage.accounts import Accounts
from ..storage.games import Conflict
from ..storage.records import Seat
from ..storage.shared_games import SharedGame, SharedGames
from ..storage.store import Store
from ..storage.tournaments import Board, Tournament, Tournaments
from ..worker.searches import SearchService
from .results import decided
from .rounds import next_boards

INTERVAL, SLOW_INTERVAL = 0.25, 1.0
"""The seconds between looks at the store."""
DESERTED_SECONDS = 24 * 3600
"""While none of a tournament's people is connected, as after a power cut, nobody forfeits for this long."""


class Director:
    """It keeps nothing that matters in memory. Each change is one transaction, made from the latest revision."""

    def __init__(
        self,
        registry: Registry,
        store: Store,
        searches: SearchService,
        id: int,
        clock: Callable[[], float] = time.time,
    ) -> None:
        self._registry, self._store, self._searches, self._clock = registry, store, searches, clock
        self._stored, self._games = Tournaments(store.database), SharedGames(store.database)
        self._tournament = self._stored.get(id)
        self._referees: dict[int, Referee] = {}
        self._attended_since: float | None = None
        self._woken = threading.Event()
        self._problems: set[str] = set()

    def run(self) -> None:
        while self.step():
            self._woken.wait(SLOW_INTERVAL if self._tournament.header.is_slow else INTERVAL)
            self._woken.clear()

    def step(self) -> bool:
        """Do whatever is due. Returns whether there may be more to do later."""
        self._refresh()
        connected = {account.id for account in Accounts(self._store.database).all(connected=True)}
        is_attended = any(entrant.player in connected for entrant in self._tournament.entrants)
        self._attended_since = (self._attended_since or self._clock()) if is_attended else None
        live = {game.id: game for game in self._games.in_tournament(self._tournament.id)}
        for id in self._referees.keys() - live.keys():
            self._referees.pop(id).close()
        for index, board in enumerate(self._tournament.boards):
            if board.game and (board.game in live or not board.points):
                with self._carrying_on():
                    self._attend(self._tournament.boards[index], board.game, live.get(board.game))
        if self._tournament.state == "running":
            with suppress(Conflict):
                self._advance(connected, has_games=bool(live))
        return self._tournament.state == "running" or bool(live)

    def _attend(self, board: Board, id: int, game: SharedGame | None) -> None:
        if game is None:
            if self._tournament.state == "running":
                result = decided(board, self._open(id).match, self._clock())
                with self._changing() as tournament:
                    self._stored.update_board(tournament.id, result)
        elif board.points or self._tournament.state == "cancelled":
            saved = self._open(id)
            if not saved.match.outcome:
                reason = "the organiser set the result" if board.points else "the tournament was cancelled"
                saved.match.draw(reason, "abort")
                saved.commit()
        elif overdue := self._overdue(game):
            self._stop_waiting(board, game, overdue)
        else:
            self._referee(game)

    def _referee(self, game: SharedGame) -> None:
        """A game between people is opened only when a flag has fallen, so that their moves cost nothing here."""
        if game.mover and game.deadline is None and not any(person.awaited_since for person in game.people):
            self._games.start_clock(game.id, time.time())
        if game.id not in self._referees and game.needs_referee(time.time()):
            self._referees[game.id] = Referee(self._open(game.id), self._searches, self._woken.set)
        if game.id in self._referees:
            self._referees[game.id].poll()

    def _overdue(self, game: SharedGame) -> set[int]:
        """The players who have been waited for long enough."""
        tournament, now = self._tournament, self._clock()
        wait = 60 * tournament.terms.no_show_minutes
        if game.plies >= len(tournament.terms.sides):  # only the server's own trouble stops such a game
            wait = max(wait, 60 * forfeits.AWAY_MINUTES)
        withdrawn = {entrant.player for entrant in tournament.entrants if entrant.withdrawn}
        return {
            person.player
            for person in game.people
            if (since := person.awaited_since) is not None
            and (
                person.player in withdrawn
                or now >= min(max(since, self._attended_since or now) + wait, since + DESERTED_SECONDS)
            )
        }

    def _stop_waiting(self, board: Board, game: SharedGame, players: set[int]) -> None:
        """Whoever has not moved yet forfeits, and is withdrawn. For anyone else, the clocks just start again."""
        saved = self._open(game.id)
        match = saved.match
        moved = {match.mover(ply) for ply in range(len(match.moves))}
        seats = [seat for seat, player in enumerate(saved.players) if player in players and seat not in moved]
        if match.outcome:
            return
        if seats and all(set(team) & set(seats) for team in match.teams):
            match.draw("nobody came", "abort")
        for seat in seats:
            if not (match.outcome or match.header.seats[seat].forfeited):
                forfeits.give_up(match, seat, "did not come", "abandonment")
        absent = tuple(filter(None, (board.seats[seat] for seat in seats)))
        with self._changing() as tournament:
            if not players <= self._games.awaited(game.id):
                raise Conflict("a player has just come")
            for player in players:
                self._games.stop_awaiting(game.id, player)
            for entrant in absent:
                self._stored.set_withdrawn(tournament.id, entrant, True)
            if absent:
                self._stored.update_board(tournament.id, board._replace(absent=board.absent + absent))
                saved.commit()

    def _advance(self, connected: set[int], *, has_games: bool) -> None:
        tournament = self._tournament
        boards = next_boards(tournament, connected, self._clock())
        if boards == [] or (boards is None and has_games):
            return
        seed = secrets.randbits(SEED_BITS) if tournament.terms.system == "contest" else None
        matches = [None if board.points else self._match(board, seed) for board in boards or ()]
        with self._changing():
            self._games.open_to_spectators(tournament.id)
            if boards is None:
                self._stored.set_state(tournament.id, "finished")
            else:
                self._stored.add_boards(tournament.id, list(map(self._begin, boards, matches)))

    def _match(self, board: Board, seed: int | None) -> Match:
        tournament = self._tournament
        header, opponents = (
            tournament.header,
            {entrant.id: entrant.opponent for entrant in tournament.entrants},
        )
        installed = self._registry.game_of(header)
        stand_in = default_opponent(installed) or RANDOM.id
        seats = tuple(Seat(opponent=opponents[entrant] if entrant else stand_in) for entrant in board.seats)
        match = shared_match(installed, evolve(header, seats=seats), seed)
        tags = {"Round": f"{board.round}.{board.leg}" if board.leg > 1 else str(board.round)}
        match.header = evolve(match.header, shared=True, event=tournament.name, tags=tags)
        return match

    def _begin(self, board: Board, match: Match | None) -> Board:
        if match is None:
            return board
        tournament = self._tournament
        players = {entrant.id: entrant.player for entrant in tournament.entrants}
        seated = [players[entrant] if entrant else None for entrant in board.seats]
        saved = SavedGame.create(self._registry, self._store, match, players=seated)
        # Everyone in a contest has the same seed, so a board is hidden until its round is over.
        saved.share(tournament=tournament.id, private=tournament.terms.system == "contest")
        return board._replace(game=saved.id)

    def _open(self, game: int) -> SavedGame:
        return SavedGame.open(self._registry, self._store, game)

    def _refresh(self) -> None:
        if self._stored.revision(self._tournament.id) != self._tournament.revision:
            self._tournament = self._stored.get(self._tournament.id)

    @contextmanager
    def _changing(self) -> Iterator[Tournament]:
        """A transaction. It raises Conflict if someone else has changed the tournament since it was read."""
        with self._store.transaction():
            if self._stored.revision(self._tournament.id) != self._tournament.revision:
                raise Conflict("the tournament has changed")
            yield self._tournament
        self._refresh()

    @contextmanager
    def _carrying_on(self) -> Iterator[None]:
        """Trouble at one board must not hold up the others. It is tried again at the next step."""
        try:
            yield
        except Conflict:
            self._woken.set()
        except HostError as error:
            if str(error) not in self._problems:
                self._problems.add(str(error))
                log.error("tournament %d: %s", self._tournament.id, error)
