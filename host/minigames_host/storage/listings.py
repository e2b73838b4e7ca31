"""What lists show of a game, and the words by which a search finds it."""

import json
import re
import time
from functools import lru_cache
from typing import NamedTuple, Self
from unicodedata import combining, normalize

from minigames import Outcome

from .records import Record, Seat

LONGEST_FIELD = 120
"""A name or an event is listed and searched by this many of its first characters."""
LONGEST_TAG = 60
TAG_TEXT = 120
"""At most this many characters of a game's other tags are searched, which bounds the time that a search takes."""
PLACE_WORDS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")

_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "’": "'"})
_WORD = re.compile(r"[^\W\d_]{2}|[^\W\d_]\d")


class Caption(NamedTuple):
    """Who played a game, where and when. Each text is empty if it is not known."""

    seats: tuple[Seat, ...] = ()
    event: str = ""
    date: str = ""
    result: str = ""
    """The score of a game that the player can neither win nor lose, such as an imported or hot-seat one."""

    @classmethod
    def of(cls, record: Record, outcome: Outcome | None = None) -> Self:
        """`outcome` is how the moves ended the game, if they did and that is known."""
        outcome = outcome or record.verdict
        # Release 0.1 kept a file's event and date only among its tags.
        event = record.event or record.tags.get("Event", "").strip("? ")
        date = record.date or _year_first(record.tags.get("Date", ""))
        seats = tuple(
            Seat(opponent=seat.opponent, name=seat.name[:LONGEST_FIELD]) for seat in record.first_seats
        )
        has_own_side = record.shared or sum(seat.opponent is None for seat in seats) == 1
        is_scored = outcome and (record.imported or not has_own_side or outcome.termination == "abort")
        result = record.result or (score_text(outcome) if outcome and is_scored else "")
        return cls(seats, event[:LONGEST_FIELD], date[:LONGEST_FIELD], result[:LONGEST_FIELD])

    @classmethod
    def from_json(cls, text: str) -> Self:
        try:
            seats, event, date, result = json.loads(text)
            return cls(tuple(Seat(name=name, opponent=id) for name, id in seats), event, date, result)
        except (ValueError, TypeError):  # a damaged game is still listed
            return cls()

    def to_json(self) -> str:
        return json.dumps([[(seat.name, seat.opponent) for seat in self.seats], *self[1:]])


def day_of(seconds: float) -> str:
    return time.strftime("%Y-%m-%d", time.localtime(seconds))


def ordinal(place: int) -> str:
    """Such as `2nd`."""
    return f"{place}{PLACE_WORDS[place - 1][-2:]}"


def score_text(outcome: Outcome) -> str:
    """A result that takes no side: such as 1-0, 1/2-1/2, 2-0 for a gammon, the places, or a solo game's score."""
    payoffs = outcome.payoffs
    if outcome.termination == "abort":
        return "aborted"
    if outcome.scores and len(payoffs) == 1:
        return str(outcome.scores[0])
    if len(set(payoffs)) > 2:
        return "-".join(map(ordinal, outcome.places()))
    if len(set(payoffs)) == 2 and (max(payoffs) == 1 or all(payoffs)):
        return "-".join(str(outcome.stake if payoff == max(payoffs) else 0) for payoff in payoffs)
    return "-".join("1/2" if payoff == 0.5 else f"{payoff:.2g}" for payoff in payoffs)


def result_labels(standing: str, place: int | None, score: int | None) -> str:
    """The words that find a player's result."""
    words = [standing, *((ordinal(place), PLACE_WORDS[place - 1]) if place else ())]
    return " ".join(words if score is None else [*words, str(score)])


def search_words(record: Record, caption: Caption, day: str) -> bytes:
    """The text in any part of which a search looks. `day` stands in for the date of a game that was played here."""
    names = [seat.name or seat.opponent or "" for seat in caption.seats]
    date = caption.date or ("" if record.imported else day)
    fields = [*names, caption.event, date, caption.result]
    others = [
        value
        for value in dict.fromkeys(record.tags.values())
        if len(value) <= LONGEST_TAG and value not in fields and "://" not in value and _WORD.search(value)
    ]
    return searchable(" ".join(["", *fields, " ".join(others)[:TAG_TEXT]]))


@lru_cache(maxsize=64)
def search_labels(game: str, standing: str, imported: bool, shared: bool) -> bytes:
    """The words that must be typed whole, because so many games share them."""
    origin = "imported" if imported else "online" if shared else "played"
    return searchable(" ".join(["", *dict.fromkeys([game, *re.split("[-_]", game)]), standing, origin, ""]))


def searchable(text: str) -> bytes:
    """Text without its case and accents. SQLite searches bytes faster than characters."""
    if not text.isascii():
        letters = (letter for letter in normalize("NFKD", text.replace("½", "1/2")) if not combining(letter))
        text = "".join(letters).casefold().translate(_PLAIN_LETTERS)
    return text.lower().encode(errors="replace")


def _year_first(date: str) -> str:
    known = re.match(r"\d{4}(?:[-./]\d\d){0,2}", date)
    return re.sub("[./]", "-", known[0]) if known else ""
