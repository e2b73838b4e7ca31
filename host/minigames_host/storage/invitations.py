"""Invitations: games that wait for people to take their seats."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from .changes import LOBBY, player_topic
from .database import Database
from .records import Record, record_from_json, record_to_json


class InvitedSeat(NamedTuple):
    seat: int
    player: int | None
    """Who has taken it, or whom it is kept for. None if it is open to anyone."""
    name: str
    taken: bool


class Invitation(NamedTuple):
    id: int
    host: int
    header: Record
    """The game's options, clock and computer seats."""
    private: bool
    """Whether the game will be closed to spectators."""
    room: str | None
    rematch_of: int | None
    seats: tuple[InvitedSeat, ...]
    """The seats for people."""

    @property
    def host_name(self) -> str:
        return next(seat.name for seat in self.seats if seat.player == self.host)

    @property
    def is_urgent(self) -> bool:
        """Whether its players are expected at once, so that a seat lapses when its player disconnects."""
        return bool(self.header.clock or self.room or self.rematch_of) and not self.header.is_slow

    def seat_of(self, player: int) -> InvitedSeat | None:
        """The seat that a player has taken, or that is kept for them."""
        return next((seat for seat in self.seats if seat.player == player), None)

    def has_seated(self, player: int) -> bool:
        seat = self.seat_of(player)
        return seat is not None and seat.taken

    @property
    def open_seat(self) -> InvitedSeat | None:
        return next((seat for seat in self.seats if seat.player is None), None)


class Invitations:
    """Each change is announced to the lobby, and to the players that it concerns."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def add(
        self,
        host: int,
        header: Record,
        guests: Mapping[int, int | None],
        *,
        private: bool,
        room: str | None,
        rematch_of: int | None,
    ) -> int:
        """`guests` has each person's seat, with the player whom it is kept for. No seat is taken yet."""
        id = self._database.write(
            "INSERT INTO invitations (host, header, private, room, rematch_of) VALUES (?, ?, ?, ?, ?)",
            [host, record_to_json(header), private, room, rematch_of],
        ).lastrowid
        assert id
        self._database.write_many(
            "INSERT INTO invited_seats VALUES (?, ?, ?, ?, 0)",
            [(id, seat, player, player is not None) for seat, player in guests.items()],
        )
        return id

    def get(self, id: int) -> Invitation | None:
        return next(iter(self._where("id = ?", [id])), None)

    def in_room(self, room: str) -> list[Invitation]:
        return self._where("room = ?", [room])

    def rematch_of(self, game: int) -> Invitation | None:
        return next(iter(self._where("rematch_of = ?", [game])), None)

    def involving(self, player: int) -> list[Invitation]:
        return self._where("id IN (SELECT invitation FROM invited_seats WHERE player = ?)", [player])

    def open_to_anyone(self, limit: int) -> list[Invitation]:
        """The newest that have an open seat. A room is open only to those who name it."""
        condition = "room IS NULL AND id IN (SELECT invitation FROM invited_seats WHERE player IS NULL)"
        return self._where(
            f"id IN (SELECT id FROM invitations WHERE {condition} ORDER BY id DESC LIMIT ?)", [limit]
        )

    def take(self, id: int, seat: int, player: int) -> None:
        self._database.write(
            "UPDATE invited_seats SET player = ?, taken = 1 WHERE invitation = ? AND seat = ?",
            [player, id, seat],
        )
        self._announce(id)

    def vacate(self, invitation: Invitation, player: int) -> None:
        """Give up a seat. The invitation goes with its host, except in a room where others are waiting."""
        others = [seat.player for seat in invitation.seats if seat.taken and seat.player != player]
        if invitation.rematch_of or (player == invitation.host and not (invitation.room and others)):
            self.remove(invitation.id)
            return
        self._announce(invitation.id)
        if player == invitation.host:
            self._database.write("UPDATE invitations SET host = ? WHERE id = ?", [others[0], invitation.id])
        self._database.write(
            "UPDATE invited_seats SET player = CASE WHEN reserved THEN player END, taken = 0 "
            "WHERE invitation = ? AND player = ?",
            [invitation.id, player],
        )

    def vacate_all(self, player: int, *, only_urgent: bool) -> None:
        for invitation in self.involving(player):
            if invitation.has_seated(player) and (invitation.is_urgent or not only_urgent):
                self.vacate(invitation, player)

    def remove(self, id: int) -> None:
        self._announce(id)
        self._database.write("DELETE FROM invitations WHERE id = ?", [id])

    def _announce(self, id: int) -> None:
        rows = self._database.read("SELECT player FROM invited_seats WHERE invitation = ? AND player", [id])
        self._database.announce(LOBBY, *(player_topic(player) for (player,) in rows))

    def _where(self, condition: str, values: Sequence[object]) -> list[Invitation]:
        chosen = f"FROM invitations WHERE {condition}"
        seats: defaultdict[int, list[InvitedSeat]] = defaultdict(list)
        with self._database.transaction(write=False):
            rows = self._database.read(
                f"SELECT id, host, header, private, room, rematch_of {chosen} ORDER BY id", values
            )
            for id, *seat in self._database.read(
                "SELECT invitation, seat, player, coalesce(name, ''), taken FROM invited_seats "
                f"LEFT JOIN players ON players.id = player WHERE invitation IN (SELECT id {chosen}) ORDER BY seat",
                values,
            ):
                seats[id].append(InvitedSeat(*seat))
        return [
            Invitation(id, host, record_from_json(header), bool(private), room, rematch_of, tuple(seats[id]))
            for id, host, header, private, room, rematch_of in rows
        ]
