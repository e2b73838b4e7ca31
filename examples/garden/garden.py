"""A plugin with no game: Gomoku as a flower bed, a gardener to play it, and more Morris for beginners.

It imports nothing from the games that it changes, and reads only the accessors that they document.
"""

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar, Protocol

from minigames import (
    Cell,
    Chance,
    Decision,
    Frame,
    Game,
    Opponent,
    Profile,
    Scene,
    Skin,
    Turn,
    View,
    cell_name,
    grid,
    hookimpl,
    parse_cell,
)

NEEDS_MINIGAMES = "0.3"


class Board(Protocol):
    """The documented part of Gomoku's state."""

    size: int
    to_move: int
    winning_line: tuple[str, ...]

    def stone(self, column: int, row: int) -> int | None: ...


class FlowerBed(View[Board]):
    styles: ClassVar[Mapping[str, str]] = {
        "garden.grass": "#5faf5f",
        "garden.daisy": "#d7af00 bold",
        "garden.rose": "#ff5f87 bold",
    }

    def draw(self, scene: Scene[Board]) -> Frame:
        board = scene.state
        flowers = (("class:garden.daisy", "*"), ("class:garden.rose", "@"))

        def cell(column: int, row: int) -> Cell:
            seat = board.stone(column, row)
            if seat is None:
                return Cell(glyph=",", style="class:garden.grass")
            style, glyph = flowers[seat]
            marked = cell_name(column, row) in (scene.last_move, *board.winning_line)
            return Cell(glyph=glyph, style=style, brackets="()" if marked else "")

        rows = [[cell(column, row) for column in range(board.size)] for row in reversed(range(board.size))]
        first, second = self.rules.seats
        panel = [flowers[0], ("", f" {first} plants daisies\n"), flowers[1], ("", f" {second} plants roses")]
        return grid(scene, rows, panel=panel)


def longest_row(board: Board, move: str, seat: int) -> int:
    """The longest line that `seat` would make by playing `move`."""
    column, row = parse_cell(move, board.size, board.size)

    def run(dx: int, dy: int) -> int:
        x, y, length = column + dx, row + dy, 0
        while 0 <= x < board.size and 0 <= y < board.size and board.stone(x, y) == seat:
            x, y, length = x + dx, y + dy, length + 1
        return length

    return max(run(dx, dy) + 1 + run(-dx, -dy) for dx, dy in ((1, 0), (0, 1), (1, 1), (1, -1)))


def gardener(turn: Turn[Board]) -> Iterator[Decision]:
    """Grow the longest row, unless the other side could grow a longer one."""
    board = turn.state
    moves = Chance(turn.seed).shuffled(turn.rules.moves(board))
    own = {move: longest_row(board, move, board.to_move) for move in moves}
    other = {move: longest_row(board, move, 1 - board.to_move) for move in moves}
    grow, prune = max(moves, key=own.__getitem__), max(moves, key=other.__getitem__)
    if own[grow] >= min(other[prune], 5):
        yield Decision(move=grow, summary=f"grows a row of {own[grow]}")
    else:
        yield Decision(move=prune, summary=f"prunes a row of {other[prune]}")


@hookimpl
def minigames_render(game: Game) -> list[Skin]:
    return [Skin(id="garden", title="Flower bed", view=FlowerBed)] if game.id == "gomoku" else []


@hookimpl
def minigames_opponents(game: Game, settings: Mapping[str, Any]) -> list[Opponent]:
    return [Opponent(id="gardener", title="The Gardener", think=gardener)] if game.id == "gomoku" else []


@hookimpl
def minigames_weight(game: Game, profile: Profile) -> float | None:
    """Morris, a game for the lawn, turns up three times as often until it has been won."""
    return 3 if game.id == "morris" and not profile.wins.get("morris") else None
