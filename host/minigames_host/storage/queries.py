"""The language of a search: words, phrases and fields, as conditions on a game's listing and its facts."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from .listings import LONGEST_FIELD, searchable

MAX_TERMS = 12
MOST_WORDS = 8
"""Of one field. SQLite before 3.32 takes only 999 parameters."""
MOST_FIELDS = 48
MOST_SEATS = 8
OWN_GAMES = "own_seat IS NOT NULL"
OWN_FIELDS = ("seat", "as", "opponent", "opponentrating", "opponentelo")
RATING_MARK = "_r"
STANDINGS = ("won", "lost", "drawn")
"""These find only results, or `won` would find Wong."""

_TERM = re.compile(r'(?:([^\W\d_]\w*):)?"([^"]*)"?|([^\s"]+)')
_FIELD = re.compile(r"([^\W\d_]\w*):(.+)")
_BARE_POSITION = re.compile(r'(?:[^\s/:"]+/){6}[^:"]*')
"""A whole search that is the rows of a board, such as a FEN."""
_DOTTED_DATE = re.compile(r"\d{4}([./]\d{0,2}){1,2}")
_DATE_OR_SCORE = re.compile(r"\d+[-/]")
_CODE_RANGE = re.compile(r"([a-z]\d\d)[-–]([a-z]?\d\d)")
_NUMBER_RANGE = re.compile(r"(\d{3,9})[-–](\d{3,9})")
_COMPARISON = re.compile(r"([<>]=?)(.+)")
_NUMBER = re.compile(r"\d{1,9}", re.ASCII)


class Condition(NamedTuple):
    sql: str
    parameters: Sequence[object] = ()


class Query(NamedTuple):
    """A game matches if it meets every condition, and reached every position."""

    conditions: Sequence[Condition]
    positions: Sequence[str]
    needs_facts: bool
    asks_for_chapters: bool
    is_about_own_games: bool = False

    @property
    def is_empty(self) -> bool:
        return not (self.conditions or self.positions)


@lru_cache(maxsize=256)
def field_name(name: str) -> str:
    """The name of a tag or a seat, as a search spells it."""
    return re.sub(r"[\W_]", "", searchable(name).decode())


def search_fields(fields: Iterable[tuple[str, str]]) -> bytes:
    """A line `name:value` for each field that has a value. The first of a name is kept."""
    lines: dict[str, str] = {}
    for name, value in fields:
        if value and value != "?" and name not in lines and len(lines) < MOST_FIELDS:
            lines[name] = f"{name}:{' '.join(value[:LONGEST_FIELD].split())}"
    return searchable("\n".join(["", *lines.values(), ""]))


def player_field(seat: int) -> str:
    """No tag's field has an underscore."""
    return f"_{seat}"


def rating_field(seat: int) -> str:
    return f"{RATING_MARK}{seat}"


def quoted(name: str, value: str) -> str:
    """The term that finds a value in a field."""
    value = " ".join(value.replace('"', " ").split())
    return f'{name}:"{value}"' if " " in value else f"{name}:{value}"


def read_query(text: str) -> Query:
    if _BARE_POSITION.fullmatch(text.strip()):
        return Query([], [text.strip()], False, False)
    words: dict[str, Condition] = {}
    fields: dict[tuple[str, str], Condition] = {}
    positions = []
    for name, phrase, word in _TERM.findall(text)[: MAX_TERMS * MAX_TERMS]:
        word = word.strip(",;")
        if field := _FIELD.fullmatch(word):
            name, phrase = field.groups()
        value, whole, name = " ".join(phrase.split()), word or f"{name}:{phrase}", field_name(name)
        if name == "position" and value:
            positions.append(value)
        elif name and value:
            fields[name, value] = _any([_field(name, searchable(value).decode()), _word(whole)])
        elif word.lower() == "mine":
            fields["mine", ""] = Condition(OWN_GAMES)
        elif word.lower() in STANDINGS:
            words[word] = Condition("instr(labels, ?)", [searchable(f" {word} ")])
        elif value or word:
            words[value or word] = _word(value or word)
    # The longest word is tested first, since it is likely to rule out the most games.
    conditions = [*(words[word] for word in sorted(words, key=len, reverse=True)), *fields.values()]
    asks_for_chapters = any(name in ("study", "chapter") for name, _ in fields)
    is_own = ("mine", "") in fields or any(name in OWN_FIELDS for name, _ in fields)
    return Query(conditions[:MAX_TERMS], positions[:MAX_TERMS], bool(fields), asks_for_chapters, is_own)


def _word(text: str) -> Condition:
    """Any part of the game's words, or a whole label."""
    text = _dashed(text).replace("½", "1/2")
    # A score matches only at the start of a word, or 1-0 would find the date 2021-03.
    lead = " " if _DATE_OR_SCORE.match(text) else ""
    return Condition(
        "(instr(words, ?) OR instr(labels, ?))", [searchable(lead + text), searchable(f" {text} ")]
    )


def _field(name: str, value: str) -> Condition:
    seats = range(MOST_SEATS)
    match name:
        case "seat" | "as":
            return Condition("(lower(own_seat_name) = ? OR CAST(own_seat + 1 AS TEXT) = ?)", [value, value])
        case "player":
            return _holding(value, _any(_text(player_field(seat), value) for seat in seats))
        case "opponent":
            others = (_other(seat, _text(player_field(seat), value)) for seat in seats)
            return _holding(value, _any(others))
        case "rating" | "elo":
            return _holding(RATING_MARK, _any(_value(rating_field(seat), value) for seat in seats))
        case "opponentrating" | "opponentelo":
            others = (_other(seat, _value(rating_field(seat), value)) for seat in seats)
            return _holding(RATING_MARK, _any(others))
        case "result" if value in STANDINGS:
            return Condition("own_standing = ?", [value])
        case "opening":
            return _any([_text("_opening", value), _text("opening", value)])
        case "start" if _NUMBER.fullmatch(value):
            like = "SELECT first_position, opening FROM facts other WHERE game = ? AND player = facts.player"
            return Condition(f"(first_position, opening) = ({like})", [int(value)])
        case "family" | "game":
            return _test(name, "{} = ?", value.encode())
    return _value(name, value)


def _value(name: str, value: str) -> Condition:
    """A range, a comparison, a whole number, the start of a date or a code, or else any part of a text."""
    is_date = name.endswith("date")
    if span := _CODE_RANGE.fullmatch(value):
        bounds = [(">=", span[1]), ("<=", (span[1][0] + span[2])[-3:])]
    elif span := _NUMBER_RANGE.fullmatch(value):
        bounds = [(">=", span[1]), ("<=", span[2])]
    elif comparison := _COMPARISON.fullmatch(value):
        bounds = [(comparison[1], comparison[2])]
    elif ".." in value.rstrip(".") or re.fullmatch(r"[^.].*\w\.\.|\w\.\.", value):
        low, _, high = value.partition("..")
        bounds = [(sign, bound) for sign, bound in ((">=", low), ("<=", high)) if bound]
    elif is_date or name == "eco" or _NUMBER.fullmatch(value):
        bounds = [("=", value)]
    else:
        return _text(name, value)
    tests = [_bound(name, sign, _dashed(bound) if is_date else bound, is_date) for sign, bound in bounds]
    if bounds == [("=", value)] and _NUMBER.fullmatch(value) and not is_date:  # such as event:2019
        return _any([*tests, _test(name, "instr(CAST(' ' || {} || ' ' AS BLOB), ?)", f" {value} ".encode())])
    return _all(tests)


def _bound(name: str, sign: str, bound: str, is_date: bool) -> Condition:
    """A text is compared only as far as the bound goes, so that a range up to 2021 includes its December."""
    if _NUMBER.fullmatch(bound) and not is_date:
        return _test(name, f"nullif(CAST(CAST({{}} AS TEXT) AS INTEGER), 0) {sign} ?", int(bound))
    return _test(name, f"substr({{}}, 1, {len(bound.encode())}) {sign} ?", bound.encode())


def _text(name: str, value: str) -> Condition:
    """Each of its words is somewhere in the field, so a name may be in either order."""
    words = value.replace(",", " ").split()[:MOST_WORDS] or [value]
    return _all(_test(name, "instr({}, ?)", word.encode()) for word in words)


def _test(name: str, test: str, parameter: object) -> Condition:
    """`test` has `{}` for the field's value, and then a question mark for the parameter."""
    start = f"\n{name}:".encode()
    rest = f"substr(fields, instr(fields, x'{start.hex()}') + {len(start)})"
    value = f"substr({rest}, 1, instr({rest}, x'0a') - 1)"
    return Condition(f"(instr(fields, x'{start.hex()}') AND {test.format(value)})", [parameter])


def _other(seat: int, condition: Condition) -> Condition:
    return _all([Condition(f"own_seat != {seat}"), condition])


def _holding(value: str, condition: Condition) -> Condition:
    """A quick test first spares most games the tests of every seat."""
    longest = max(value.replace(",", " ").split(), key=len, default=value)
    return _all([Condition("instr(fields, ?)", [longest.encode()]), condition])


def _any(conditions: Iterable[Condition]) -> Condition:
    return _joined(" OR ", list(conditions))


def _all(conditions: Iterable[Condition]) -> Condition:
    return _joined(" AND ", list(conditions))


def _joined(operator: str, conditions: Sequence[Condition]) -> Condition:
    sql = operator.join(condition.sql for condition in conditions)
    return Condition(f"({sql})", [one for condition in conditions for one in condition.parameters])


def _dashed(text: str) -> str:
    return re.sub("[./]", "-", text) if _DOTTED_DATE.fullmatch(text) else text
