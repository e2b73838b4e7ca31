"""PGN from a game's rules alone. Tags hold its options and its seed."""

import json
import re
from collections.abc import Callable, Iterator
from copy import copy
from typing import Any, Self, TextIO

from ...game import Game
from ...options import configure
from ...rules.numbering import begins_row
from ...rules.rules import IllegalMove, Rules
from ..format import Transcript
from .reading import replay, transcript_of
from .splitting import RESULT, GameText, read_games
from .syntax import Notation, ParsedGame
from .writing import tags_of, write_game

OPTION = "Option_"
"""What an option's tag begins with."""

# A move that could pass for anything else is written in quotes, as a JSON string.
_NOTATION = Notation(move=r'"(?>[^"\\\n]|\\.)*+"')
_BARE_MOVE = re.compile(rf"(?!{RESULT}|T?N\Z)\w(?:[\w:/@,-]{{0,30}}\w)?")


class RulesBoard:
    """A `MoveReader` and a `MoveWriter` that asks the rules."""

    def __init__(self, rules: Rules[Any], seed: int = 0, *, first_number: int = 1) -> None:
        self.rules, self.state = rules, rules.start(seed)
        self.outcome = rules.outcome(self.state)
        self._seat = 0 if self.outcome else rules.turn(self.state)
        self._number, self._opens_round = first_number, self._seat == 0

    def branch(self) -> Self:
        return copy(self)

    def move_number(self) -> str:
        return f"{self._number}{'.' if self._opens_round else '...'}"

    def read_move(self, word: str) -> str:
        if self.outcome:
            raise IllegalMove(f"the game is already over ({self.outcome.reason})")
        move = self.rules.parse(self.state, str(_decoded(word)) if word.startswith('"') else word)
        self._play(move)
        return move

    def write_move(self, move: str) -> str:
        move = self.rules.parse(self.state, move)  # nothing has checked a record's variations
        word = self.rules.describe(self.state, move)
        self._play(move)
        if _BARE_MOVE.fullmatch(word):
            return word
        # Even in quotes, these could begin a comment, a tag or a new game.
        return re.sub(r"[{;\[.]", lambda found: f"\\u{ord(found[0]):04x}", json.dumps(word))

    def _play(self, move: str) -> None:
        self.state = self.rules.play(self.state, move)
        self.outcome = self.rules.outcome(self.state)
        seats = len(self.rules.seats)
        seat = (self._seat + 1) % seats if self.outcome else self.rules.turn(self.state)
        self._opens_round = begins_row(self._seat, seat, seats)
        self._seat, self._number = seat, self._number + self._opens_round


def read(
    name: str, rules: Callable[..., Any], options: type[Any] | None, stream: TextIO, skip: int
) -> Iterator[Transcript]:
    game = Game(id="pgn", title=name, rules=rules, options=options)
    return read_games(stream, skip, lambda source: _transcript(game, source))


def write(name: str, rules: Callable[..., Any], options: type[Any] | None, transcript: Transcript) -> str:
    built, values = configure(Game(id="pgn", title=name, rules=rules, options=options), transcript.options)
    own = {"Variant": name, "Seed": str(transcript.seed or "")}
    own |= {OPTION + key: _encoded(value) for key, value in values.items()}
    return write_game(transcript, RulesBoard(built, transcript.seed), tags_of(transcript, own, _seats(built)))


def _transcript(game: Game, source: GameText) -> Transcript:
    parsed = ParsedGame(source, _NOTATION)
    variant, seed = parsed.tags.get("Variant", game.title).strip(), parsed.tags.get("Seed", "0").strip()
    if variant.casefold() != game.title.casefold():
        raise source.tag_error("Variant", f"it is a game of {variant[:40]}, and not of {game.title}")
    if not re.fullmatch(r"-?[0-9]{1,99}", seed):
        raise source.tag_error("Seed", "its Seed tag is not a whole number")
    if "FEN" in parsed.tags:
        raise source.tag_error("FEN", f"{game.title} cannot begin from a FEN tag")
    given = {tag: _decoded(value) for tag, value in parsed.tags.items() if tag.startswith(OPTION)}
    try:
        rules, options = configure(game, {tag.removeprefix(OPTION): value for tag, value in given.items()})
    except ValueError as error:
        raise source.error(f"in its options, {error}") from None
    board = RulesBoard(rules, int(seed))
    line = replay(parsed, board)
    derived = ("Variant", "Seed", *given)
    return transcript_of(
        parsed, line, board.outcome, options, seed=int(seed), derived=derived, seats=_seats(rules)
    )


def _seats(rules: Rules[Any]) -> list[str]:
    """The tags that name the players. They are the seats' own names, where those can be tags."""
    names = [re.sub(r"\W", "", seat) for seat in rules.seats]
    is_sound = all(names) and len(set(names)) == len(names)
    return names if is_sound else [f"Seat{number}" for number, _ in enumerate(names, 1)]


def _encoded(value: Any) -> str:
    """JSON, except that plain text needs no quotes."""
    is_plain = isinstance(value, str) and value and value.isprintable() and _decoded(value) == value
    return value if is_plain else json.dumps(value)


def _decoded(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text
