"""Seats people at games, from invitations, rooms and rematches."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest

from attrs import evolve

from ..errors import HostError, shorten
from ..library.secrecy import depends_on_seed, record_is_secret
from ..play.match import Match
from ..play.new_game import level_named, shared_match
from ..play.saved_game import SavedGame
from ..plugins.registry import Registry
from ..storage.accounts import Accounts
from ..storage.invitations import Invitation, Invitations
from ..storage.players import name_key
from ..storage.records import Record, Seat
from ..storage.shared_games import SharedGames
from ..storage.store import Store

ANYONE = "anyone"
NOT_OPEN = "that invitation is not open any more, or not to you"
LONGEST_ROOM = 40

Place = Invitation | SavedGame
"""Where a player ends up: waiting for the others, or at the game."""


class Seating:
    """The rules are run only outside transactions, so that a plugin that hangs cannot lock the store."""

    def __init__(self, registry: Registry, store: Store, most_invitations: int) -> None:
        self._registry, self._store, self._me = registry, store, store.player.id
        self._most_invitations = most_invitations
        self._games = SharedGames(store.database)
        self.invitations = Invitations(store.database)
        self.given_up: set[int] = set()
        """The invitations that this session has itself left or cut short."""

    def invite(
        self,
        match: Match,
        seat: int,
        guests: Sequence[str] = (),
        *,
        private: bool = False,
        room: str | None = None,
    ) -> Place:
        """Take `seat`, and offer the other people's seats to the named `guests` in order, and the rest to anyone.

        With a `room`, they are offered only to those who name it, and a table that is already there comes first.
        """
        seats = {seat: self._me, **self._guests(match, seat, guests)}
        key = None if room is None else _room_key(room)
        fresh = self._fresh(match.header)
        with self._store.transaction():
            found = self._find_in_room(key, match.game.id) if key else None
            if found is None:
                return self._add(fresh.header, seats, private=private, room=key)
            if isinstance(found, Invitation):
                self._take_seat(found)  # now, so that the seats go in order of arrival
        return self._open(found) if isinstance(found, int) else self._join(found)

    def rematch(self, saved: SavedGame) -> Place:
        """Offer the same people another game, each in the next person's seat, or accept their offer."""
        header = evolve(saved.match.header, seats=saved.match.header.first_seats)
        if not saved.match.seats_taken:
            raise HostError("you are only watching, so you cannot ask for a rematch")
        if len(header.people) < 2:
            raise HostError("there is no other person at this table to ask for a rematch")
        players = [saved.players[seat] for seat in header.people]
        seats = dict(zip(header.people, players[-1:] + players[:-1], strict=True))
        fresh = self._fresh(header)
        with self._store.transaction():
            last = self._games.get(saved.id)
            private, room = (last.private, last.room) if last else (True, None)
            if (invitation := self.invitations.rematch_of(saved.id)) is None:
                return self._add(fresh.header, seats, private=private, room=room, rematch_of=saved.id)
        return self._join(invitation)

    def accept(self, id: int) -> Place:
        """Take a seat at an invitation. A room's is open only to those who have named the room.

        If this player had a seat there and the game has begun meanwhile, go to it.
        """
        if (begun := self._games.get(self._games.begun_from(id) or 0)) and begun.has_seated(self._me):
            return self._open(begun.id)
        invitation = self._waiting(id)
        if invitation.room and not invitation.seat_of(self._me):
            raise HostError(NOT_OPEN)
        return self._join(invitation)

    def place(self, id: int) -> Place:
        """What has become of an invitation at which this player took a seat."""
        with self._store.transaction(write=False):
            invitation, game = self.invitations.get(id), self._games.begun_from(id)
        if game is not None:
            return self._open(game)
        if invitation is None or not invitation.has_seated(self._me):
            raise HostError("the invitation was declined or withdrawn")
        return invitation

    def leave(self, id: int) -> None:
        """Withdraw an invitation, give up a seat at one, or decline one."""
        self.given_up.add(id)
        with self._store.transaction():
            invitation = self.invitations.get(id)
            if invitation and invitation.has_seated(self._me):
                self.invitations.vacate(invitation, self._me)
            elif invitation and invitation.seat_of(self._me):
                self.invitations.remove(id)

    def fill_with_computer(self, id: int, level: str) -> SavedGame:
        """Start at once, with the computer in each seat that nobody has taken."""
        invitation = self._waiting(id)
        if invitation.host != self._me:
            raise HostError(f"only {invitation.host_name} can start this game early")
        installed = self._registry.game_of(invitation.header)
        computer = Seat(opponent=level_named(self._registry, installed, level))
        self._registry.opponent(installed, computer.opponent or "")
        empty = {seat.seat for seat in invitation.seats if not seat.taken}
        seats = tuple(computer if at in empty else seat for at, seat in enumerate(invitation.header.seats))
        alone = len(invitation.seats) - len(empty) == 1
        header = evolve(invitation.header, seats=seats, level=computer.opponent if alone else None)
        fresh = self._fresh(header)
        with self._store.transaction():
            if self._waiting(id).seats != invitation.seats:
                raise HostError("someone has just come or gone; look again")
            self.given_up.add(id)
            return self._begin(invitation, fresh)

    def _guests(self, match: Match, own_seat: int, names: Sequence[str]) -> dict[int, int | None]:
        seats = [seat for seat in match.header.people if seat != own_seat]
        if own_seat not in match.header.people:
            raise HostError("your own side must be a person's seat")
        if not seats or len(names) > len(seats):
            raise HostError(f"this game of {match.game.title} has no seat for so many other people")
        accounts = Accounts(self._store.database)
        guests = [None if name_key(name) == ANYONE else accounts.named(name).id for name in names]
        named = [self._me, *filter(None, guests)]
        if len(set(named)) < len(named):
            raise HostError("each person can take only one seat, and you have yours")
        return dict(zip_longest(seats, guests))

    def _fresh(self, header: Record, seed: int | None = None) -> Match:
        return shared_match(self._registry.game(header.game), header, seed)

    def _seed_to_repeat(self, invitation: Invitation) -> int | None:
        """If the seed only chooses the start, as in Chess960, the second game of a pair has that of the first."""
        first = self._games.get(invitation.rematch_of or 0)
        if first is None or first.repeats_start or not first.has_seated(self._me):
            return None
        record = self._store.games.load(first.id).state.record
        start = self._fresh(invitation.header, record.seed)
        return record.seed if depends_on_seed(start) and not record_is_secret(start) else None

    def _add(
        self,
        header: Record,
        seats: Mapping[int, int | None],
        *,
        private: bool,
        room: str | None,
        rematch_of: int | None = None,
    ) -> Invitation:
        hosted = [other for other in self.invitations.involving(self._me) if other.host == self._me]
        if len(hosted) >= self._most_invitations:
            raise HostError(
                f"you have {len(hosted)} open invitations, which is the limit; withdraw one first"
            )
        header = evolve(header, seed=0)
        id = self.invitations.add(self._me, header, seats, private=private, room=room, rematch_of=rematch_of)
        self._take_seat(self._waiting(id))
        return self._waiting(id)

    def _find_in_room(self, room: str, game: str) -> Invitation | int | None:
        """This player's own game there, or else a table with a free seat, or else a game to watch."""
        under_way = [shared for shared in self._games.in_room(room) if shared.game == game]
        for shared in under_way:
            if shared.has_seated(self._me):
                return shared.id
        for invitation in self.invitations.in_room(room):
            if invitation.seat_of(self._me) or invitation.open_seat:
                if invitation.header.game != game:
                    raise HostError(f"that room is waiting for a game of {invitation.header.game}")
                return invitation
        for shared in under_way:
            if not shared.private and any(person.connected for person in shared.people):
                return shared.id
        return None

    def _join(self, invitation: Invitation) -> Place:
        """Take the seat that is kept for this player, or else the first open one. The last to sit starts the game."""
        id, seed = invitation.id, self._seed_to_repeat(invitation)
        fresh = self._fresh(invitation.header, seed)
        with self._store.transaction():
            begun = self._games.get(self._games.begun_from(id) or 0)
            if not (begun and begun.has_seated(self._me)):
                self._take_seat(self._waiting(id))
                invitation = self._waiting(id)
                full = all(seat.taken for seat in invitation.seats)
                return self._begin(invitation, fresh, repeats_start=seed is not None) if full else invitation
        return self._open(begun.id)

    def _waiting(self, id: int) -> Invitation:
        if (invitation := self.invitations.get(id)) is None:
            raise HostError(NOT_OPEN)
        return invitation

    def _take_seat(self, invitation: Invitation) -> None:
        seat = invitation.seat_of(self._me) or invitation.open_seat
        if seat is None:
            raise HostError(NOT_OPEN)
        self.invitations.take(invitation.id, seat.seat, self._me)

    def _begin(self, invitation: Invitation, match: Match, *, repeats_start: bool = False) -> SavedGame:
        seated = {seat.seat: seat.player for seat in invitation.seats if seat.taken}
        players = [seated.get(seat) for seat in range(len(match.header.seats))]
        saved = SavedGame.create(self._registry, self._store, match, players=players)
        if match.header.shared:
            saved.share(
                private=invitation.private,
                invitation=invitation.id,
                room=invitation.room,
                repeats_start=repeats_start,
            )
        self.invitations.remove(invitation.id)
        return saved

    def _open(self, game: int) -> SavedGame:
        return SavedGame.open(self._registry, self._store, game, watching=True)


def _room_key(name: str) -> str:
    if not name_key(name) or len(name) > LONGEST_ROOM:
        raise HostError(
            f"'{shorten(name[: 2 * LONGEST_ROOM])}' cannot name a room: "
            f"it needs a letter or a digit, and at most {LONGEST_ROOM} characters"
        )
    return name_key(name)
