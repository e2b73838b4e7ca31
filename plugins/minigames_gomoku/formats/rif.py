"""RenjuNet's database: XML with tables of rules, players and tournaments, and then the games that refer to them."""

import re
from collections import deque
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import TextIO
from xml.parsers import expat

from attrs import Factory, define, evolve

from minigames import Annotation, Transcript

from ..rules.options import RENJU_SIZE
from .game_info import checked_game, one_line
from .reading import MAX_SIZE, TOO_LONG, Line, placed_point, words_of

BLOCK = 1 << 16
MAX_DEPTH = 32
MAX_ENTITY = 100
"""The characters that an entity may stand for. It may not refer to another."""
MAX_TABLES = 32 << 20
"""The characters in the tables, where a row counts for 100 more."""

TABLES = ("rule", "player", "tournament", "opening")
RESULTS = {"1": "1-0", "0": "0-1", "0.5": "1/2-1/2"}
RENJU_CATEGORY = "1"
TAGS = {"round": "Round", "swap": "Swap", "alt": "FifthMoves", "id": "RenjuNetId"}

Row = Mapping[str, str]


@define
class _Game:
    line: int
    attributes: Row
    texts: dict[str, list[str]] = Factory(lambda: {"move": [], "info": []})
    size: int = 0


class _Database:
    """A file that is parsed a block at a time. It keeps the tables, and only those games that are not yet handed on."""

    def __init__(self) -> None:
        self._rows: dict[tuple[str, str], Row] = {}
        self._tables_size = 0
        self._open: list[str] = []
        self._game: _Game | None = None
        self._finished: deque[_Game] = deque()
        self._blank_lines = 0
        self._parser = expat.ParserCreate()
        self._parser.specified_attributes = (
            True  # a default in the DOCTYPE would be copied into every element
        )
        self._parser.EntityDeclHandler = self._check_entity
        self._parser.StartElementHandler = self._start
        self._parser.EndElementHandler = self._end
        self._parser.CharacterDataHandler = self._text

    def games(self, file: TextIO) -> Iterator[_Game | str]:
        """The games, and then what kept the rest of the file from being read, if anything did."""
        text = file.read(BLOCK)
        block = text.lstrip()
        self._blank_lines = text.count("\n", 0, len(text) - len(block))
        fault, stalled, ended = "", 0, False
        while not (fault or ended):
            position, ended = self._parser.CurrentByteIndex, not block
            try:
                self._parser.Parse(re.sub("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff]", " ", block), ended)
            except expat.ExpatError as error:
                fault = f"the XML is damaged: {expat.ErrorString(error.code)}"
            except ValueError as error:
                fault = str(error)
            stalled = stalled + len(block) if self._parser.CurrentByteIndex == position else 0
            if stalled > MAX_SIZE:
                fault = "a tag or a comment is over 1 MB"
            while self._finished:
                yield self._finished.popleft()
            block = file.read(BLOCK)
        if fault:
            yield f"line {self._line()}: {fault}, so nothing after it can be read"

    def transcript(self, game: _Game | str) -> Transcript:
        if isinstance(game, str):
            raise ValueError(game)
        if game.size > MAX_SIZE:
            raise ValueError(f"line {game.line}: {TOO_LONG}")

        def row(table: str, attribute: str = "") -> Row:
            return self._rows.get((table, game.attributes.get(attribute or table, "")), {})

        tournament, result = row("tournament"), game.attributes.get("bresult", "").strip()
        rule_id = game.attributes.get("rule") or tournament.get("rule", "")
        rule = self._rows.get(("rule", rule_id), {"name": rule_id and f"number {rule_id}"})
        tags = {tag: game.attributes.get(name, "") for name, tag in TAGS.items()} | {
            "Event": tournament.get("name", ""),
            "Date": tournament.get("start")
            or f"{tournament.get('year', '')}-{tournament.get('month', '')}".strip("-"),
            "Opening": row("opening").get("name", ""),
            "Rule": rule.get("name", ""),
            "Result": RESULTS.get(result, result),
        }
        players = (row("player", "black"), row("player", "white"))
        words = words_of(Line(game.line, "".join(game.texts["move"])), 0)
        transcript = checked_game(
            [placed_point(game.line, word, RENJU_SIZE) for word in words],
            line=game.line,
            size=RENJU_SIZE,
            tags={name: value for name, value in tags.items() if value},
            rule_name="renju" if rule.get("category") == RENJU_CATEGORY else tags["Rule"],
            usual_rule="exact" if "gomoku" in tags["Rule"].lower() else "renju",
            players=[one_line(f"{player.get('name', '')} {player.get('surname', '')}") for player in players],
        )
        comment = "".join(game.texts["info"]).strip()
        return evolve(transcript, annotations=(Annotation(ply=0, comments=(comment,)),) if comment else ())

    def _line(self) -> int:
        return self._parser.CurrentLineNumber + self._blank_lines

    def _check_entity(self, name: str, is_parameter: bool, value: str | None, *source: str | None) -> None:
        if (
            value is None
            or len(value) > MAX_ENTITY
            or re.search(r"&(?!#|(amp|lt|gt|quot|apos);)[^\s;]+;", value)
        ):
            raise ValueError(
                f"the entity {name[:20]!r} must be plain text of at most {MAX_ENTITY} characters"
            )

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        self._open.append(name)
        if len(self._open) > MAX_DEPTH:
            raise ValueError(f"the XML is nested more than {MAX_DEPTH} levels deep")
        size = sum(map(len, (*attributes, *attributes.values())))
        if name == "game":
            self._game = _Game(self._line(), attributes, size=size)
        elif name in TABLES:
            self._rows[name, attributes.get("id", "")] = attributes
            self._tables_size += size + 100
            if self._tables_size > MAX_TABLES:
                raise ValueError("the tables of players and tournaments are over 32 MB")

    def _end(self, name: str) -> None:
        self._open.pop()
        if name == "game" and self._game:
            self._finished.append(self._game)
            self._game = None

    def _text(self, text: str) -> None:
        if (game := self._game) and self._open[-1] in game.texts and game.size <= MAX_SIZE:
            game.texts[self._open[-1]].append(text)
            game.size += len(text)


def read(file: TextIO, skip: int) -> Iterator[Transcript]:
    database = _Database()
    return map(database.transcript, islice(database.games(file), skip, None))
