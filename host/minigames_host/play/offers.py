"""Offers of a draw and requests for a takeback. Each method changes the match, and its caller commits that."""

from attrs import evolve

from ..errors import HostError
from .events import Event
from .match import Match


class Offers:
    def __init__(self, match: Match) -> None:
        self._match = match
        self._draw_declined_at: int | None = None
        self._takeback_asked_at: int | None = None

    @property
    def seat_to_answer(self) -> int | None:
        """A seat at this keyboard that has not yet answered an offer of a draw."""
        return self._own_seat_outside(self._match.draw_offer)

    @property
    def seat_to_allow_takeback(self) -> int | None:
        """A seat at this keyboard that has not yet answered a request for a takeback."""
        return self._own_seat_outside(self._match.takeback)

    @property
    def await_answer(self) -> bool:
        return self.seat_to_answer is not None or self.seat_to_allow_takeback is not None

    def offer_draw(self, seat: int) -> None:
        """Offer a draw, or accept the one on offer. An offer stands until a seat declines it or moves instead."""
        match = self._match
        if len(match.rules.seats) < 2:
            raise HostError("there is nobody to offer a draw to")
        if match.draw_offer:
            if self.seat_to_answer is None:
                raise HostError("your offer of a draw still stands")
            seat = self.seat_to_answer
        elif self._draw_declined_at == len(match.moves):
            raise HostError("a draw has already been declined in this position")
        else:
            self._require_no_question()
        self.agree_to_draw(seat)

    def agree_to_draw(self, seat: int) -> None:
        match = self._match
        match.draw_offer += (seat,)
        if all(other in match.draw_offer for team in match.teams_in_play for other in team):
            match.draw("by agreement", "agreement")

    def ask_for_takeback(self, seat: int) -> None:
        """Ask the other people to take back this seat's last move, and all that has followed it."""
        match = self._match
        self._require_no_question()
        if match.last_choice_of([seat]) is None:
            raise HostError("you have no move to take back")
        if self._takeback_asked_at == len(match.moves):
            raise HostError("a takeback has already been declined in this position")
        match.takeback = (seat,)

    def answer_takeback(self, agree: bool) -> None:
        """The move is taken back once every person has agreed, and the game then counts as assisted."""
        match = self._match
        if (seat := self.seat_to_allow_takeback) is None:
            raise HostError("nobody has asked you for a takeback")
        match.takeback = (*match.takeback, seat) if agree else ()
        if len(match.takeback) == len(match.header.people):
            match.rewind(match.last_choice_of(match.takeback[:1]) or 0)
            match.header = evolve(match.header, assisted=True)

    def note(self, event: Event) -> None:
        """Remember what was refused, so that it cannot be asked again in the same position."""
        if event.kind == "rewound":
            self._draw_declined_at = self._takeback_asked_at = None
        elif event.kind == "draw declined":
            self._draw_declined_at = event.ply
        elif event.kind == "takeback asked" and event.seat in self._match.own_seats:
            self._takeback_asked_at = event.ply

    def _own_seat_outside(self, agreed: tuple[int, ...]) -> int | None:
        return next((seat for seat in self._match.own_seats if seat not in agreed), None) if agreed else None

    def _require_no_question(self) -> None:
        if self._match.takeback or self._match.draw_offer:
            question = "request for a takeback" if self._match.takeback else "offer of a draw"
            raise HostError(f"the {question} has not yet been answered")
