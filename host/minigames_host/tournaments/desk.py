"""What a player or the operator can do about tournaments. The rules are run only outside transactions."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count

from attrs import evolve

from minigames import plural

from ..errors import HostError, shorten
from ..play.match import Match
from ..play.new_game import level_named
from ..plugins.registry import InstalledGame, Registry
from ..ratings.updates import withdraw_result
from ..storage.accounts import Accounts
from ..storage.changes import tournament_topic
from ..storage.players import name_key
from ..storage.quota import require_room
from ..storage.ratings import Rating, Ratings
from ..storage.records import TimeControl
from ..storage.store import Store
from ..storage.tournaments import Board, Entrant, System, Terms, Tournament, Tournaments
from .results import parse_result
from .rounds import planned_rounds

SYSTEMS: tuple[System, ...] = ("swiss", "round-robin", "knockout", "arena")
"""Those for a game of two seats."""
DEFAULT_CLOCK = TimeControl(seconds=600, increment=5)
ARENA_MINUTES, ARENA_NO_SHOW_MINUTES, NO_SHOW_MINUTES, BREAK_SECONDS = 30, 1, 5, 10
LONGEST_TOURNAMENT_NAME = 40
MOST_ROUNDS, MOST_ENTRANTS, MOST_IN_ROUND_ROBIN, MOST_COMPUTERS = 30, 500, 40, 16
MOST_FOR_ORGANISER, MOST_UNFINISHED = 5, 100
LISTED_OVER = 20


class Desk:
    def __init__(self, registry: Registry, store: Store, me: int | None) -> None:
        """`me` is the player, or None for the operator."""
        self.registry, self.store, self.me = registry, store, me
        self._stored = Tournaments(store.database)
        self.get, self.named, self.unfinished = self._stored.get, self._stored.named, self._stored.unfinished

    def listed(self, over: int = LISTED_OVER) -> list[Tournament]:
        return [*self._stored.unfinished(), *self._stored.latest_over(over)]

    def follow(self, id: int, listener: Callable[[], object]) -> Callable[[], None]:
        """Be notified of changes to a tournament and its chat. Returns the function that ends the subscription."""
        return self.store.database.changes.subscribe(tournament_topic(id), listener)

    def may_manage(self, tournament: Tournament) -> bool:
        return self.me is None or self.me == tournament.organiser

    def organiser_name(self, tournament: Tournament) -> str:
        organiser = tournament.organiser
        return Accounts(self.store.database).get(organiser).name if organiser else "the operator"

    def installed(self, tournament: Tournament) -> InstalledGame:
        return self.registry.game_of(tournament.header)

    def create(
        self,
        name: str,
        match: Match,
        system: System = "swiss",
        *,
        rounds: int | None = None,
        double: bool = False,
        minutes: float | None = None,
        no_show_minutes: float | None = None,
        break_seconds: float = BREAK_SECONDS,
    ) -> Tournament:
        """`match` gives the game, its options and its clock. Its number of seats may overrule `system`."""
        name, sides, clock = _checked_name(name), match.rules.seats, match.header.clock or DEFAULT_CLOCK
        system = system if len(sides) == 2 else "tables" if len(sides) > 2 else "contest"
        is_arena = system == "arena"
        if match.outcome:
            raise HostError("with these options the game is over before its first move")
        if rounds and system in ("round-robin", "knockout", "arena"):
            raise HostError(f"the number of rounds cannot be chosen in the {system} system")
        if double and system not in ("round-robin", "knockout"):
            raise HostError("only a round robin or a knockout can be double")
        if minutes and not is_arena:
            raise HostError("only an arena lasts for a number of minutes")
        if is_arena and clock.per_move:
            raise HostError("an arena needs a clock in minutes, such as 3+2")
        minutes = (minutes or ARENA_MINUTES) if is_arena else 0
        wait = no_show_minutes or (ARENA_NO_SHOW_MINUTES if is_arena else NO_SHOW_MINUTES)
        terms = Terms(system, sides, rounds or 0, double, minutes, wait, break_seconds)
        header = evolve(match.header, seed=0, clock=clock, level=None, shared=True, event=name)
        with self.store.transaction():
            others = self._stored.unfinished()
            if any(name_key(other.name) == name_key(name) for other in others):
                raise HostError(f"a tournament called '{name}' is not over yet; choose another name")
            if self.me and sum(other.organiser == self.me for other in others) >= MOST_FOR_ORGANISER:
                raise HostError(
                    f"you have {MOST_FOR_ORGANISER} tournaments, which is the limit; cancel one first"
                )
            if self.me and len(others) >= MOST_UNFINISHED:
                raise HostError(
                    f"this server has {MOST_UNFINISHED} unfinished tournaments, which is the limit"
                )
            self._require_room()
            return self.get(self._stored.add(name, self.me, header, terms))

    def join(self, id: int, name: str | None = None) -> None:
        """Enter, or come back after a withdrawal. The operator gives a player's `name`."""
        if (name is None) == (self.me is None):
            raise HostError(
                "people enter for themselves" if self.me else "name the player to enter, with --player"
            )
        player = self.me or Accounts(self.store.database).named(name or "").id
        pool = self.installed(self.get(id)).rating_pool
        with self._changing(id) as tournament:
            if (entrant := tournament.entrant_of(player)) is None:
                self._enter(tournament, Entrant(0, "", self._rating(player, pool), player))
            elif entrant.withdrawn:
                self._stored.set_withdrawn(id, entrant.id, False)

    def add_computer(self, id: int, level: str) -> str:
        """Returns its name in the standings."""
        installed = self.installed(self.get(id))
        level = level_named(self.registry, installed, level)
        self.registry.opponent(installed, level)
        rating = (installed.scale and installed.scale.rating_of(level)) or Rating().rating
        stem = f"Computer {level}" if level.isdecimal() else level.replace("_", " ").capitalize()
        with self._changing(id, managing="add a computer") as tournament:
            if sum(entrant.player is None for entrant in tournament.entrants) >= MOST_COMPUTERS:
                raise HostError(f"a tournament has at most {MOST_COMPUTERS} computer players")
            taken = {name_key(entrant.name) for entrant in tournament.entrants}
            names = (stem if number == 1 else f"{stem} ({number})" for number in count(1))
            name = next(name for name in names if name_key(name) not in taken)
            self._enter(tournament, Entrant(0, name, round(rating), opponent=level))
        return name

    def withdraw(self, id: int, name: str | None = None) -> str:
        """Withdraw this player, or the entrant of that name. Returns the name."""
        with self._changing(id) as tournament:
            if name is None and self.me is None:
                raise HostError("name the player to withdraw")
            found = (one for one in tournament.entrants if name_key(one.name) == name_key(name or ""))
            entrant = tournament.entrant_of(self.me) if name is None else next(found, None)
            if entrant is None:
                raise HostError(
                    f"{'you are' if name is None else f'{shorten(name)} is'} not in {tournament.name}"
                )
            if entrant.player != self.me:
                self._require_manager(tournament, "withdraw someone else")
            if tournament.state == "open":
                self._stored.remove_entrant(id, entrant.id)
            else:
                self._stored.set_withdrawn(id, entrant.id, True)
        return entrant.name

    def start(self, id: int) -> Tournament:
        pool = self.installed(self.get(id)).rating_pool
        with self._changing(id, managing="start it") as tournament:
            terms, entrants = tournament.terms, len(tournament.active)
            if tournament.state != "open":
                raise HostError(f"{tournament.name} has already started")
            if entrants < (least := min(2, len(terms.sides))):
                raise HostError(
                    f"{tournament.name} needs at least {plural(least, 'player')}, and has {entrants}"
                )
            for entrant in tournament.entrants:
                if entrant.withdrawn:  # banned since entering
                    self._stored.remove_entrant(id, entrant.id)
                elif entrant.player:
                    self._stored.set_rating(entrant.id, self._rating(entrant.player, pool))
            ends = time.time() + 60 * terms.minutes if terms.minutes else None
            self._stored.start(id, terms._replace(rounds=planned_rounds(terms, entrants)), ends)
            return self.get(id)

    def cancel(self, id: int) -> None:
        """Its director then ends the games under way, with no result."""
        with self._changing(id, managing="cancel it") as tournament:
            for board in tournament.boards:
                self._refuse_own_game_under_way(tournament, board)
            self._stored.set_state(id, "cancelled")

    def correct(self, id: int, game: int, result: str) -> None:
        """Set a board's points. The game's own record stays as it is, but a changed result is no longer rated.

        An organiser's own game stays rated, so that nobody can erase a loss of theirs.
        """
        pool = self.installed(self.get(id)).rating_pool
        with self.store.transaction():
            tournament = self.get(id)
            self._require_manager(tournament, "correct a result")
            board = next((board for board in tournament.boards if board.game == game), None)
            if board is None or tournament.state == "cancelled":
                raise HostError(f"{tournament.name} " + ("was cancelled" if board else f"has no game {game}"))
            points = parse_result(result, len(board.seats))
            if tournament.terms.system == "knockout":
                later = tournament.boards[tournament.boards.index(board) + 1 :]
                if any(other.round > board.round or other[:2] == board[:2] for other in later):
                    raise HostError("later games of this knockout were paired from that result, so it stands")
                self._stored.set_state(id, "running")  # a final that is now drawn needs a tie-break
            self._refuse_own_game_under_way(tournament, board)
            players = _players_at(tournament, board)
            if self.me not in players and points != board.points:
                for player in players:
                    withdraw_result(Ratings(self.store.database, player), pool, game)
            ended = board.ended or time.time()
            self._stored.update_board(
                id, board._replace(points=points, absent=(), ended=ended, corrected=True)
            )

    @contextmanager
    def _changing(self, id: int, *, managing: str = "") -> Iterator[Tournament]:
        with self.store.transaction():
            tournament = self.get(id)
            if managing:
                self._require_manager(tournament, managing)
            if tournament.is_over:
                raise HostError(
                    f"{tournament.name} {'is over' if tournament.state == 'finished' else 'was cancelled'}"
                )
            yield tournament

    def _require_manager(self, tournament: Tournament, action: str) -> None:
        if not self.may_manage(tournament):
            raise HostError(
                f"only {self.organiser_name(tournament)}, who organises {tournament.name}, can {action}"
            )

    def _refuse_own_game_under_way(self, tournament: Tournament, board: Board) -> None:
        """Or else an organiser who is losing could end their own game unrated."""
        if not board.points and self.me in _players_at(tournament, board):
            raise HostError("your own game is still under way; finish it or resign it first")

    def _enter(self, tournament: Tournament, entrant: Entrant) -> None:
        system = tournament.terms.system
        if tournament.state == "running" and system in ("round-robin", "knockout"):
            raise HostError(
                f"{tournament.name} has started, and a {system.replace('-', ' ')} takes no late entries"
            )
        if tournament.state == "running" and 0 < tournament.terms.rounds <= tournament.round:
            raise HostError(f"the last round of {tournament.name} has begun")
        if len(tournament.entrants) >= (
            most := MOST_IN_ROUND_ROBIN if system == "round-robin" else MOST_ENTRANTS
        ):
            raise HostError(f"{tournament.name} is full: its limit is {most} players")
        self._require_room()
        self._stored.enter(tournament.id, entrant)

    def _require_room(self) -> None:
        """A game is never refused once a tournament is under way, so the quota is checked beforehand."""
        if self.me:
            require_room(self.store.database, self.me)

    def _rating(self, player: int, pool: str) -> int:
        return round((Ratings(self.store.database, player).current(pool) or Rating()).rating)


def _players_at(tournament: Tournament, board: Board) -> list[int]:
    return [one.player for one in tournament.entrants if one.player and one.id in board.seats]


def _checked_name(name: str) -> str:
    name = " ".join(name.split())
    if not (
        any(map(str.isalpha, name_key(name))) and name.isprintable() and len(name) <= LONGEST_TOURNAMENT_NAME
    ):
        raise HostError(
            f"'{shorten(name)}' cannot name a tournament: it needs a letter, "
            f"and at most {LONGEST_TOURNAMENT_NAME} printable characters"
        )
    return name
