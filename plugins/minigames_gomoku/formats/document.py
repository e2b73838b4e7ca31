"""A game in the JSON of `gomoku-httpd`, which schema.json describes: reading, checking and writing it."""

import json
import math
import re
import reprlib
from collections.abc import Mapping
from typing import Any, Literal, Self, TypeVar

from attrs import Attribute, asdict, evolve, field, fields_dict, frozen

from minigames import DataError, Outcome, structure

from ..rules.coordinates import column_and_row, point_at
from ..rules.options import Options, Rule
from ..rules.points import STONES
from ..rules.rules import Board, Gomoku
from .lettered_cells import LETTERS, Rows, count_rows, is_lettered, place_of
from .reading import Ending, play_out

T = TypeVar("T")

MAX_DEPTH = 6
MAX_RADIUS = 4
MAX_NESTING = 32
MAX_ITEMS = 1000
"""In any one list or object. It bounds the time spent on a request that is full of faults."""

GAME_TYPES: dict[str, Rule] = {"standard": "exact", "freestyle": "freestyle", "renju": "renju"}

_TOO_DEEP = f"the JSON is nested more than {MAX_NESTING} levels deep"
_MOVER = re.compile(r"\s*([XO])\s*(?:\(\s*(?:human|AI)\s*\)\s*)?", re.IGNORECASE)


def _not_negative(_: object, attribute: "Attribute[Any]", value: float | None) -> None:
    if value is not None and value < 0:
        raise ValueError(f"{attribute.name} must not be negative")


@frozen(kw_only=True)
class Player:
    player: Literal["human", "AI"]
    depth: int = MAX_DEPTH
    time_ms: float = field(default=0, validator=_not_negative)


@frozen(kw_only=True)
class Header:
    """The fields beside the players, the timeout and the moves. The defaults are the C daemon's."""

    board_size: Literal[15, 19] = 19
    game_type: str = "standard"
    """The C daemon ignores it. One that is not in GAME_TYPES, such as "caro", is played as standard."""
    radius: int = 3
    winner: Literal["none", "X", "O", "draw"] = "none"
    board_state: tuple[str, ...] = ()
    undo: Literal["on", "off", True, False] = True
    undo_limit: int = field(default=0, validator=_not_negative)

    @property
    def rule(self) -> Rule:
        return GAME_TYPES.get(self.game_type.strip().lower(), "exact")

    @property
    def options(self) -> Options:
        return Options(size=self.board_size, rule=self.rule)


@frozen(kw_only=True)
class Figures:
    """What a move keeps from one request to the next."""

    moves_evaluated: int | None = field(default=None, validator=_not_negative)
    score: int | None = None
    opponent: int | None = None
    time_ms: float | None = field(default=None, validator=_not_negative)
    queue_wait_ms: float | None = field(default=None, validator=_not_negative)


@frozen(kw_only=True)
class Move:
    point: str
    lettered: bool = False
    """Whether it is written as "J7" rather than as [row, column]."""
    figures: Mapping[str, Any] = field(factory=dict)


@frozen(kw_only=True)
class Document:
    header: Header
    players: tuple[Player, Player]
    timeout: float = 0
    """Seconds for a move; 0 for no limit."""
    moves: tuple[Move, ...] = ()
    ending: Ending
    rows: Rows
    rest: Mapping[str, Any] = field(factory=dict)
    """The top-level fields that pass through untouched."""

    @classmethod
    def parse(cls, text: str | bytes, first_line: int = 1) -> Self:
        """Raises ValueError with the field or move that is at fault."""
        return cls.from_json(_load(text, first_line))

    @classmethod
    def from_json(cls, data: Any) -> Self:
        header = _record(data, Header, "")
        for name in STONES:
            if name not in data:
                raise DataError(f"{name} is missing")
        first, second = (_record(data[side], Player, side) for side in STONES)
        size, entries = header.board_size, data.get("moves", [])
        if not isinstance(entries, list):
            raise DataError(f"moves must be a list, not {reprlib.repr(entries)}")
        if len(entries) > size * size:
            raise DataError(f"moves has {len(entries)} entries, but the board has {size * size} points")
        cells = [_stated_cell(entry, ply) for ply, entry in enumerate(entries)]
        rows = count_rows(cells, header.board_state, size)
        moves = [
            Move(
                point=_point(cell, ply, size, rows),
                lettered=isinstance(cell, str),
                figures=_figures(entry, ply),
            )
            for ply, (cell, entry) in enumerate(zip(cells, entries, strict=True))
        ]
        named = [(move.point, f"{_where(ply)} at {cells[ply]}") for ply, move in enumerate(moves)]
        renewed = {*STONES, "board_size", "radius", "timeout", "winner", "board_state", "moves"}
        return cls(
            header=evolve(header, radius=max(1, min(header.radius, MAX_RADIUS))),
            players=(_capped(first), _capped(second)),
            timeout=_timeout(data.get("timeout")),
            moves=tuple(moves),
            ending=play_out(Gomoku(header.options), named),
            rows=rows,
            rest={key: value for key, value in data.items() if key not in renewed and value is not None},
        )

    @property
    def board(self) -> Board:
        return self.ending.board

    @property
    def notice(self) -> str:
        """What a player should be told if the game is not played by the rules that it names."""
        name = self.header.game_type
        if name.strip().lower() in GAME_TYPES:
            return ""
        return f"The game_type {name[:20]!r} was read as standard: exactly five wins."

    @property
    def winner(self) -> str:
        """The result that the moves lead to, whatever the header says."""
        return winner_of(self.ending.outcome)

    def play(self, point: str, figures: Mapping[str, Any]) -> Self:
        """The game after a legal move, which is written as the one before it was."""
        if self.moves:
            lettered = self.moves[-1].lettered
        else:  # only the versions that letter their cells have these
            lettered = "undo_limit" in self.rest or isinstance(self.rest.get("undo"), bool)
        move = Move(point=point, lettered=lettered, figures=figures)
        rules = Gomoku(self.header.options)
        board = rules.play(self.board, point)
        return evolve(self, moves=(*self.moves, move), ending=Ending(board, rules.outcome(board)))

    def to_json(self) -> dict[str, Any]:
        moves = [
            {
                f"{STONES[ply % 2]} ({self.players[ply % 2].player})": self._cell(move),
                **move.figures,
            }
            for ply, move in enumerate(self.moves)
        ]
        if self.board.winning_line:
            moves[-1]["winner"] = True
        # The order matters: the C client takes any "X" or "O" that follows "winner" for the result.
        return {
            **{side: self._player(seat) for seat, side in enumerate(STONES)},
            "board_size": self.board.size,
            "radius": self.header.radius,
            "timeout": self.timeout or "none",
            **self.rest,
            "winner": self.winner,
            "board_state": [" ".join(row) for row in str(self.board).split("/")],
            "moves": moves,
        }

    def _cell(self, move: Move) -> str | list[int]:
        row, column = row_and_column(move.point, self.board.size)
        return f"{LETTERS[column]}{row + self.rows.first}" if move.lettered else [row, column]

    def _player(self, seat: int) -> dict[str, Any]:
        player = self.players[seat]
        total = sum(move.figures.get("time_ms", 0) for move in self.moves[seat::2])
        depth = {"depth": player.depth} if player.player == "AI" else {}
        return {"player": player.player, **depth, "time_ms": round(min(total, 1e300), 3)}


def row_and_column(point: str, size: int) -> list[int]:
    column, row = column_and_row(point, size)
    return [row, column]


def winner_of(outcome: Outcome | None) -> str:
    if outcome is None:
        return "none"
    first, second = outcome.payoffs
    return "draw" if first == second else STONES[second > first]


def _capped(player: Player) -> Player:
    """Limit a player's depth. As in the C daemon, a depth of 0 or less asks for the default."""
    return evolve(player, depth=player.depth if 0 < player.depth < MAX_DEPTH else MAX_DEPTH)


def _load(text: str | bytes, first_line: int) -> Any:
    def finite(number: str) -> float:
        if not math.isfinite(value := float(number)):
            raise ValueError(f"{reprlib.repr(number)} is not a finite number")
        return value

    try:
        data = json.loads(text, parse_float=finite, parse_constant=finite)
    except RecursionError:
        raise DataError(_TOO_DEEP) from None
    except json.JSONDecodeError as error:
        place = f"line {first_line + error.lineno - 1}, column {error.colno}"
        raise DataError(f"the game is not valid JSON: {error.msg.removesuffix(' at')} at {place}") from None
    except ValueError as error:
        raise DataError(f"the game is not valid JSON: {error}") from None
    if isinstance(data, (dict, list)):
        _check_extent(data, "the game", 0)
    return data


def _check_extent(value: dict[str, object] | list[object], name: str, depth: int) -> None:
    if depth == MAX_NESTING:
        raise DataError(_TOO_DEEP)
    if len(value) > MAX_ITEMS:
        raise DataError(f"{name} has a list or object of more than {MAX_ITEMS} items")
    for key, child in value.items() if isinstance(value, dict) else enumerate(value):
        if isinstance(child, (dict, list)):
            _check_extent(child, name if depth or isinstance(key, int) else reprlib.repr(key), depth + 1)


def _record(data: object, kind: type[T], where: str) -> T:
    """The fields of `kind`, strictly. Others are ignored, because clients add their own."""
    if not isinstance(data, dict):
        raise DataError(f"{where or 'the game'} must be an object, not {reprlib.repr(data)}")
    known: Mapping[str, Any] = fields_dict(kind)  # type: ignore[arg-type]
    try:
        return structure({name: data[name] for name in known if name in data}, kind)
    except DataError as error:
        raise DataError(f"{where}.{error}" if where else str(error)) from None


def _timeout(value: object) -> float:
    if value is None or (isinstance(value, str) and value.strip().lower() == "none"):
        return 0
    if isinstance(value, str) and re.fullmatch(r"[0-9]{1,9}", value):  # as the web client sends it
        return int(value)
    if isinstance(value, int | float) and not isinstance(value, bool) and value >= 0:
        return value
    raise DataError(f'timeout must be "none" or a number of seconds, not {reprlib.repr(value)}')


def _where(ply: int) -> str:
    return f"moves[{ply}] (move {ply + 1})"


def _stated_cell(entry: object, ply: int) -> str | list[int]:
    if not isinstance(entry, dict):
        raise DataError(f"{_where(ply)} must be an object, not {reprlib.repr(entry)}")
    cells = [(match[1].upper(), cell) for key, cell in entry.items() if (match := _MOVER.fullmatch(key))]
    due = STONES[ply % 2]
    if len(cells) != 1:
        raise DataError(f'{_where(ply)} must have exactly one key like "{due} (human)" or "{due} (AI)"')
    side, cell = cells[0]
    if side != due:
        raise DataError(f"{_where(ply)} is by {side}, but it is {due}'s turn")
    if isinstance(cell, str) and is_lettered(cell):
        return "".join(cell.split())
    if isinstance(cell, list) and [type(part) for part in cell] == [int, int]:
        return cell
    raise DataError(
        f'{_where(ply)} must be at [row, column] or at a cell like "J7" (there is no column I), '
        f"not {reprlib.repr(cell)}"
    )


def _figures(entry: Mapping[str, Any], ply: int) -> dict[str, Any]:
    if len(entry) == 1:
        return {}
    figures = _record({"moves_evaluated": entry.get("moves_searched"), **entry}, Figures, f"moves[{ply}]")
    return asdict(figures, recurse=False, filter=lambda _, value: value is not None)


def _point(cell: str | list[int], ply: int, size: int, rows: Rows) -> str:
    if point := point_at(*place_of(cell, rows.first), size):
        return point
    raise DataError(f"{_where(ply)} at {reprlib.repr(cell)} is off the {size}x{size} board")
