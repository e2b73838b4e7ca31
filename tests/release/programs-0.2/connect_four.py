"""Connect Four: drop discs into columns until four line up."""

from attrs import frozen

from minigames import Cell, Frame, Game, Outcome, Rules, Scene, View, grid, hookimpl

COLUMNS, ROWS = "abcdefg", 6
DISCS = "XO"
COLOURS = ("#ff5f5f", "#d7af00")


@frozen
class Board:
    columns: tuple[str, ...] = ("",) * len(COLUMNS)  # each column's discs, from the bottom
    to_move: int = 0
    won: bool = False

    def disc(self, x: int, y: int) -> str:
        return self.columns[x][y : y + 1] if 0 <= x < len(COLUMNS) and y >= 0 else ""

    def run(self, x: int, y: int, dx: int, dy: int) -> int:
        """How many of the mover's discs follow (x, y) in one direction."""
        mine = self.disc(x + dx, y + dy) == DISCS[self.to_move]
        return 1 + self.run(x + dx, y + dy, dx, dy) if mine else 0


class ConnectFour(Rules[Board]):
    seats = ("Red", "Yellow")

    def start(self, seed: int) -> Board:
        return Board()

    def turn(self, state: Board) -> int:
        return state.to_move

    def moves(self, state: Board) -> list[str]:
        return [] if state.won else [name for x, name in enumerate(COLUMNS) if len(state.columns[x]) < ROWS]

    def play(self, state: Board, move: str) -> Board:
        columns = list(state.columns)
        x = COLUMNS.index(move)
        y = len(columns[x])
        columns[x] += DISCS[state.to_move]
        directions = ((1, 0), (0, 1), (1, 1), (1, -1))
        won = any(state.run(x, y, dx, dy) + state.run(x, y, -dx, -dy) >= 3 for dx, dy in directions)
        return Board(tuple(columns), 1 - state.to_move, won)

    def outcome(self, state: Board) -> Outcome | None:
        if state.won:
            return Outcome.win(1 - state.to_move, "four in a row")
        return None if self.moves(state) else Outcome.draw("the board is full")


class ConnectFourView(View[Board]):
    def draw(self, scene: Scene[Board]) -> Frame:
        def cell(x: int, y: int) -> Cell:
            if not (disc := scene.state.disc(x, y)):
                return Cell(glyph=".", style="class:dim", step=COLUMNS[x])
            last = COLUMNS[x] == scene.last_move and not scene.state.disc(x, y + 1)
            colour = COLOURS[DISCS.index(disc)]
            return Cell(glyph=disc, style=f"{colour} bold", brackets="()" if last else "", step=COLUMNS[x])

        rows = [[cell(x, y) for x in range(len(COLUMNS))] for y in reversed(range(ROWS))]
        return grid(scene, rows, coordinates=True, panel="Red is X, and Yellow is O.")


@hookimpl
def minigames_games() -> list[Game]:
    return [Game(id="connect-four", title="Connect Four", rules=ConnectFour, view=ConnectFourView)]
