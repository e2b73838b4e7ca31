"""The rows that turn the new-game form into an invitation."""

from collections.abc import Callable, Mapping, Sequence
from random import randrange
from typing import Any

from ....errors import HostError
from ....lobby.lobby import Lobby
from ....lobby.seating import ANYONE, Place
from ....play.match import Match
from ....play.new_game import HUMAN
from .form_rows import AT_RANDOM, Row

BY_NAME = "by name"
SEAT_HELP = "Anyone in the lobby, one person by name, or the computer at some level."
ROOM = Row(
    "room",
    "Room",
    "",
    help="If you name a room, only those who name it too can join. Leave it empty otherwise.",
)
SPECTATORS = Row("spectators", "Spectators", True, (True, False), "Whether others may watch.")


def preset_for(guest: str) -> dict[str, Any]:
    """The form's values for an invitation to one person, or to anyone."""
    chosen = {"guest 0": ANYONE} if guest == ANYONE else {"guest 0": BY_NAME, "guest name 0": guest}
    return {**chosen, ROOM.name: ""}


class InvitationRows:
    def __init__(self, values: Mapping[str, Any], seats: Sequence[str], levels: Sequence[str]) -> None:
        self._values, self._seats = values, seats
        pair = len(seats) == 2
        self._side = Row("side", "Your side", seats[0], [*seats, AT_RANDOM] if pair else seats)
        others = ["Invite"] if pair else [f"  {name}" for name in seats if name != self._side.value(values)]
        choices = [ANYONE, BY_NAME] if pair else [ANYONE, BY_NAME, *levels]
        self._guests = [
            (
                Row(f"guest {number}", label, ANYONE, choices, "" if pair else SEAT_HELP),
                Row(f"guest name {number}", "    Name", "", help="They need not be connected now."),
            )
            for number, label in enumerate(others)
        ]

    @property
    def rows(self) -> list[Row]:
        rows = [self._side]
        for guest, name in self._guests:
            rows += [guest, name] if guest.value(self._values) == BY_NAME else [guest]
        return [*rows, ROOM, SPECTATORS]

    def invite(self, lobby: Lobby, build_match: Callable[[list[str]], Match]) -> Place:
        """`build_match` is told who takes each seat: a person, or a level."""
        values, side = self._values, self._side.value(self._values)
        own = self._seats.index(side) if side in self._seats else randrange(len(self._seats))
        players, guests = [], []
        for guest, name in self._guests:
            choice = guest.value(values)
            if choice == BY_NAME and not name.value(values).strip():
                raise HostError("type the name of the person to invite")
            players.append(HUMAN if choice in (ANYONE, BY_NAME) else choice)
            if choice in (ANYONE, BY_NAME):
                guests.append(name.value(values) if choice == BY_NAME else ANYONE)
        players.insert(own, HUMAN)
        return lobby.seating.invite(
            build_match(players),
            own,
            guests,
            private=not SPECTATORS.value(values),
            room=ROOM.value(values).strip() or None,
        )
