"""Minesweeper: one seat, chance and hidden information."""

from attrs import evolve, frozen

from minigames import (
    Cell,
    Chance,
    Frame,
    Game,
    IllegalMove,
    Key,
    Level,
    Outcome,
    Rules,
    Scene,
    View,
    cell_name,
    grid,
    hookimpl,
    option,
    parse_cell,
)

NEEDS_MINIGAMES = "0.3"

COVERED, FLAG, MINE, BLAST = "#", "F", "*", "X"
CLEARING = 9
"""The first cell opened and its neighbours, which hold no mine."""


@frozen(kw_only=True)
class Options:
    columns: int = option(9, "Cells across.", between=(4, 26))
    rows: int = option(9, "Cells down.", between=(4, 20))
    mines: int = option(10, "Mines to find.", between=(1, 200))


@frozen(kw_only=True)
class Field:
    shown: tuple[str, ...]
    """What the player sees in each cell, row by row from the bottom: one of the marks above, or a count."""
    columns: int
    seed: int | None
    mines: frozenset[int] = frozenset()
    """Laid by the first move that opens a cell, so that it can be safe."""

    def __str__(self) -> str:
        starts = range(0, len(self.shown), self.columns)
        return "/".join("".join(self.shown[start : start + self.columns]) for start in reversed(starts))


class Minesweeper(Rules[Field]):
    """A move opens a cell (`c4`), or sets or lifts a flag (`flag c4`)."""

    seats = ("Sweeper",)

    def __init__(self, options: Options) -> None:
        self.columns, self.rows, self.mines = options.columns, options.rows, options.mines
        self.names = [cell_name(x, y) for y in range(self.rows) for x in range(self.columns)]
        if self.mines > (room := len(self.names) - CLEARING):
            raise ValueError(f"a field of that size has room for {room} mines")

    def start(self, seed: int) -> Field:
        return Field(shown=(COVERED,) * len(self.names), columns=self.columns, seed=seed)

    def turn(self, state: Field) -> int:
        return 0

    def moves(self, state: Field) -> list[str]:
        if self.outcome(state):
            return []
        cells = list(zip(self.names, state.shown, strict=True))
        opens = [name for name, mark in cells if mark == COVERED]
        return opens + [f"flag {name}" for name, mark in cells if mark in (COVERED, FLAG)]

    def play(self, state: Field, move: str) -> Field:
        index = self.names.index(move.removeprefix("flag "))
        shown = list(state.shown)
        if move.startswith("flag "):
            shown[index] = COVERED if shown[index] == FLAG else FLAG
            return evolve(state, shown=tuple(shown))

        mines = state.mines or self._lay_mines(state, index)
        if index in mines:
            for mine in mines:
                shown[mine] = BLAST if mine == index else MINE
        else:
            opening = {index}
            while opening:
                around = self._around(index := opening.pop())
                shown[index] = str(len(around & mines))
                if shown[index] == "0":
                    opening |= {cell for cell in around if shown[cell] in (COVERED, FLAG)}
        return evolve(state, shown=tuple(shown), mines=mines)

    def outcome(self, state: Field) -> Outcome | None:
        if BLAST in state.shown:
            return Outcome(payoffs=(0,), reason=f"a mine at {self.names[state.shown.index(BLAST)]}")
        if state.shown.count(COVERED) + state.shown.count(FLAG) == self.mines:
            return Outcome(payoffs=(1,), reason="the field is clear")
        return None

    def observe(self, state: Field, seat: int | None) -> Field:
        # The seed goes too, since the mines could be worked out from it.
        return evolve(state, seed=None, mines=frozenset())

    def parse(self, state: Field, text: str) -> str:
        text = text.strip().lower()
        x, y = parse_cell(text.removeprefix("flag"), self.columns, self.rows)
        name, mark = cell_name(x, y), state.shown[y * self.columns + x]
        if mark not in (COVERED, FLAG):
            raise IllegalMove(f"{name} is already open")
        if text.startswith("flag"):
            return f"flag {name}"
        if mark == FLAG:
            raise IllegalMove(f"{name} is flagged: lift the flag first")
        return name

    def _lay_mines(self, state: Field, first: int) -> frozenset[int]:
        assert state.seed is not None, "an observed field cannot be played on"
        clearing = self._around(first) | {first}
        cells = [cell for cell in range(len(self.names)) if cell not in clearing]
        return frozenset(Chance(state.seed).shuffled(cells)[: self.mines])

    def _around(self, index: int) -> set[int]:
        y, x = divmod(index, self.columns)
        return {
            row * self.columns + column
            for row in range(max(y - 1, 0), min(y + 2, self.rows))
            for column in range(max(x - 1, 0), min(x + 2, self.columns))
        } - {index}


LOOKS = {
    COVERED: ("#", "class:dim"),
    FLAG: ("F", "class:warning bold"),
    MINE: ("*", "bold"),
    BLAST: ("X", "#ff5f5f bold reverse"),
    "0": (" ", ""),
    "1": ("1", "#0087ff"),
    "2": ("2", "#00af00"),
    "3": ("3", "#ff5f5f"),
}


class MinesweeperView(View[Field]):
    rules: Minesweeper

    def steps(self, state: Field, move: str) -> tuple[str, ...]:
        return tuple(move.split())

    def draw(self, scene: Scene[Field]) -> Frame:
        def cell(mark: str) -> Cell:
            glyph, style = LOOKS.get(mark, (mark, "#af5fff bold"))
            return Cell(glyph=glyph, style=style)

        field = scene.state
        rows = [[cell(mark) for mark in row] for row in str(field).split("/")]
        flag = Key(steps=("flag", scene.cursor or ""), label="flag")
        return grid(
            scene,
            rows,
            panel=f"Mines: {self.rules.mines}\nFlags: {field.shown.count(FLAG)}",
            keys={"space": flag, "right-click": flag} if scene.cursor in self.rules.names else {},
            prompt="Pick a cell to flag" if scene.picked else "Open a cell",
        )


@hookimpl
def minigames_games() -> list[Game]:
    levels = (
        Level(id="beginner", reward=1, options={"columns": 9, "rows": 9, "mines": 10}),
        Level(id="intermediate", reward=3, options={"columns": 16, "rows": 16, "mines": 40}),
        Level(id="expert", reward=8, options={"columns": 21, "rows": 20, "mines": 87}),
    )
    game = Game(
        id="minesweeper",
        title="Minesweeper",
        summary="Open every cell but the mines",
        help="A number counts the mines around it, and the first cell is always safe. "
        "Space or a right click sets and lifts a flag, as does typing: flag c4.",
        rules=Minesweeper,
        options=Options,
        view=MinesweeperView,
        levels=levels,
        hidden_information=True,
    )
    return [game]
