"""Tournaments, with their entrants and boards."""

import json
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from ..errors import HostError, shorten
from .changes import LOBBY, player_topic, tournament_topic
from .database import Database
from .players import name_key
from .records import Record, record_from_json, record_to_json

System = Literal["swiss", "round-robin", "knockout", "arena", "tables", "contest"]
State = Literal["open", "running", "finished", "cancelled"]
UNFINISHED = "state IN ('open', 'running')"


class Terms(NamedTuple):
    system: System
    sides: Sequence[str]
    """The names of the game's seats."""
    rounds: int = 0
    """0 in an arena, and until the start if it depends on the number of entrants."""
    double: bool = False
    """Whether each pair plays once from each seat, in a round robin or a knockout."""
    minutes: float = 0
    """How long an arena pairs games."""
    no_show_minutes: float = 5
    break_seconds: float = 10


class Entrant(NamedTuple):
    id: int
    name: str
    rating: int
    player: int | None = None
    opponent: str | None = None
    withdrawn: bool = False


class Board(NamedTuple):
    """One game of a round, or a bye or a forfeit that needed no game."""

    round: int
    number: int
    seats: tuple[int | None, ...]
    """The entrant in each seat. None is a computer that only fills a table."""
    points: tuple[float | None, ...] = ()
    """Empty until it is decided. In a contest, None is a game that was not played to its end."""
    absent: tuple[int, ...] = ()
    """The entrants who forfeited it."""
    leg: int = 1
    """Counts the games of a knockout's match."""
    game: int | None = None
    plies: int = 0
    ended: float = 0
    corrected: bool = False

    @property
    def is_played(self) -> bool:
        """Whether it has a result that came neither from a bye nor from a forfeit."""
        return bool(self.points) and self.game is not None and not self.absent

    def points_of(self, entrant: int) -> float:
        return (self.points[self.seats.index(entrant)] or 0) if self.points else 0

    def others(self, entrant: int) -> list[int]:
        return [other for other in self.seats if other is not None and other != entrant]


class Tournament(NamedTuple):
    id: int
    name: str
    organiser: int | None
    """None for the operator."""
    header: Record
    terms: Terms
    state: State
    ends: float | None
    """When an arena pairs its last game."""
    revision: int
    round: int
    """The latest that has been paired."""
    entrants: tuple[Entrant, ...]
    """In the order of seeding: by rating, and then by the time of entry."""
    boards: tuple[Board, ...]
    """In the order in which they were paired. Lists of tournaments leave them out."""

    @property
    def is_over(self) -> bool:
        return self.state in ("finished", "cancelled")

    @property
    def active(self) -> list[Entrant]:
        return [entrant for entrant in self.entrants if not entrant.withdrawn]

    def entrant_of(self, player: int | None) -> Entrant | None:
        return next((one for one in self.entrants if player and one.player == player), None)

    def boards_by_entrant(self) -> dict[int, list[Board]]:
        found: dict[int, list[Board]] = {entrant.id: [] for entrant in self.entrants}
        for board in self.boards:
            for entrant in filter(None, board.seats):
                found[entrant].append(board)
        return found


class Tournaments:
    """The caller holds a transaction for each change, which is announced to whoever follows the tournament."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, name: str, organiser: int | None, header: Record, terms: Terms) -> int:
        id = self._database.write(
            "INSERT INTO tournaments (name, name_key, organiser, header, terms) VALUES (?, ?, ?, ?, ?)",
            [name, name_key(name), organiser, record_to_json(header), json.dumps(terms._asdict())],
        ).lastrowid
        assert id
        self._database.announce(LOBBY)
        return id

    def get(self, id: int) -> Tournament:
        with self._database.transaction(write=False):
            [tournament] = self._where("id = ?", [id])
            rows = self._database.read(
                f"SELECT {', '.join(Board._fields)} FROM boards WHERE tournament = ? ORDER BY rowid", [id]
            )
        boards = (
            Board._make([*row[:2], *(tuple(json.loads(part)) for part in row[2:5]), *row[5:]]) for row in rows
        )
        return tournament._replace(boards=tuple(boards))

    def named(self, name: str) -> Tournament:
        """The latest of this name, whatever its case and spacing, or the one with this number."""
        find = "SELECT max(id) FROM tournaments WHERE name_key = :key OR CAST(id AS TEXT) = :key"
        [(id,)] = self._database.read(find, {"key": name_key(name)})
        if id is None:
            raise HostError(f"no tournament is called '{shorten(name)}'; see the lobby, or `tournament list`")
        return self.get(id)

    def unfinished(self) -> list[Tournament]:
        return self._where(UNFINISHED, [])

    def latest_over(self, limit: int) -> list[Tournament]:
        return self._where(f"NOT {UNFINISHED}", [], limit)

    def revision(self, id: int) -> int:
        return int(self._database.read("SELECT revision FROM tournaments WHERE id = ?", [id])[0][0])

    def needing_director(self) -> list[int]:
        """Those that are under way, and any other that still has a game to be ended."""
        rows = self._database.read(
            "SELECT id FROM tournaments WHERE state = 'running' "
            "UNION SELECT tournament FROM shared_games WHERE live AND tournament"
        )
        return [id for (id,) in rows]

    def has_entered(self, player: int) -> bool:
        """Whether a player is in, or organises, a tournament that is not over."""
        find = (
            f"SELECT 1 FROM tournaments WHERE {UNFINISHED} AND (organiser = :player OR EXISTS "
            "(SELECT 1 FROM entrants WHERE tournament = tournaments.id AND player = :player))"
        )
        return bool(self._database.read(find, {"player": player}))

    def set_state(self, id: int, state: State) -> None:
        self._database.write("UPDATE tournaments SET state = ? WHERE id = ?", [state, id])
        players = self._database.read("SELECT player FROM entrants WHERE tournament = ? AND player", [id])
        self._changed(id, LOBBY, *(player_topic(player) for (player,) in players))

    def start(self, id: int, terms: Terms, ends: float | None) -> None:
        self._database.write(
            "UPDATE tournaments SET terms = ?, ends = ? WHERE id = ?", [json.dumps(terms._asdict()), ends, id]
        )
        self.set_state(id, "running")

    def extend_arenas(self, now: float) -> None:
        """Give back the time since the server's last heartbeat."""
        self._database.write(
            "UPDATE tournaments SET ends = ends + max(0, ? - (SELECT time FROM heartbeat)), revision = revision + 1 "
            "WHERE state = 'running' AND ends > (SELECT time FROM heartbeat)",
            [now],
        )

    def enter(self, id: int, entrant: Entrant) -> None:
        self._database.write(
            "INSERT INTO entrants (tournament, player, opponent, name, rating) VALUES (?, ?, ?, ?, ?)",
            [
                id,
                entrant.player,
                entrant.opponent,
                entrant.name if entrant.opponent else None,
                entrant.rating,
            ],
        )
        self._changed(id, LOBBY)

    def remove_entrant(self, id: int, entrant: int) -> None:
        self._database.write("DELETE FROM entrants WHERE id = ?", [entrant])
        self._changed(id, LOBBY)

    def set_withdrawn(self, id: int, entrant: int, withdrawn: bool) -> None:
        self._database.write("UPDATE entrants SET withdrawn = ? WHERE id = ?", [withdrawn, entrant])
        self._changed(id)

    def set_rating(self, entrant: int, rating: int) -> None:
        self._database.write("UPDATE entrants SET rating = ? WHERE id = ?", [rating, entrant])

    def add_boards(self, id: int, boards: Iterable[Board]) -> None:
        self._database.write_many(
            f"INSERT INTO boards (tournament, {', '.join(Board._fields)}) VALUES (?{', ?' * len(Board._fields)})",
            [(id, *board[:2], *map(json.dumps, board[2:5]), *board[5:]) for board in boards],
        )
        self._changed(id, LOBBY)

    def update_board(self, id: int, board: Board) -> None:
        self._database.write(
            "UPDATE boards SET points = ?, absent = ?, plies = ?, ended = ?, corrected = ? WHERE game = ?",
            [
                json.dumps(board.points),
                json.dumps(board.absent),
                board.plies,
                board.ended,
                board.corrected,
                board.game,
            ],
        )
        self._changed(id)

    def _changed(self, id: int, *topics: str) -> None:
        self._database.write("UPDATE tournaments SET revision = revision + 1 WHERE id = ?", [id])
        self._database.announce(tournament_topic(id), *topics)

    def _where(self, condition: str, values: Sequence[object], limit: int = -1) -> list[Tournament]:
        with self._database.transaction(write=False):
            rows = self._database.read(
                "SELECT id, name, organiser, header, terms, state, ends, revision, "
                "(SELECT coalesce(max(round), 0) FROM boards WHERE tournament = tournaments.id) "
                f"FROM tournaments WHERE {condition} ORDER BY id DESC LIMIT {limit}",
                values,
            )
            return [
                Tournament._make(
                    [
                        *row[:3],
                        record_from_json(row[3]),
                        Terms(**json.loads(row[4])),
                        *row[5:],
                        self._entrants(row[0]),
                        (),
                    ]
                )
                for row in rows
            ]

    def _entrants(self, id: int) -> tuple[Entrant, ...]:
        """A player who is banned counts as withdrawn."""
        rows = self._database.read(
            "SELECT entrants.id, coalesce(players.name, entrants.name), rating, player, opponent, "
            "withdrawn OR coalesce(banned, 0) FROM entrants LEFT JOIN accounts USING (player) "
            "LEFT JOIN players ON players.id = player WHERE tournament = ? ORDER BY rating DESC, entrants.id",
            [id],
        )
        return tuple(map(Entrant._make, rows))
