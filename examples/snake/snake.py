"""Snake: a game in real time. The clock's ticks are moves, so it saves and replays like any other."""

from typing import TypeAlias

from attrs import evolve, frozen

from minigames import (
    Canvas,
    Chance,
    Frame,
    Game,
    Key,
    Level,
    Outcome,
    Rules,
    Scene,
    Timer,
    View,
    hookimpl,
    option,
)

NEEDS_MINIGAMES = "0.3"

Point: TypeAlias = tuple[int, int]

TICK = "tick"
HEADINGS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
OPPOSITE = {"up": "down", "down": "up", "left": "right", "right": "left"}
START_LENGTH = 3
QUEUED_TURNS = 2
"""Two quick presses within one tick make a U-turn, and neither is lost."""


@frozen(kw_only=True)
class Options:
    columns: int = option(20, "Cells across.", between=(8, 40))
    rows: int = option(15, "Cells down.", between=(8, 30))
    speed: int = option(6, "Steps a second.", between=(1, 20))
    apples: int = option(10, "Apples to eat for a win.", between=(1, 60))


@frozen(kw_only=True)
class Pit:
    body: tuple[Point, ...]
    """From the head to the tail."""
    apple: Point | None = None
    heading: str = "right"
    turns: tuple[str, ...] = ()
    """Headings asked for, which the next ticks take in order."""
    crash: str = ""
    seed: int | None = None

    @property
    def eaten(self) -> int:
        return len(self.body) - START_LENGTH


class Snake(Rules[Pit]):
    seats = ("Snake",)

    def __init__(self, options: Options) -> None:
        self.options = options
        self.cells = [(x, y) for y in range(options.rows) for x in range(options.columns)]

    def start(self, seed: int) -> Pit:
        body = tuple((x, self.options.rows // 2) for x in range(START_LENGTH, 0, -1))
        return self._with_apple(Pit(body=body, seed=seed))

    def turn(self, state: Pit) -> int:
        return 0

    def moves(self, state: Pit) -> list[str]:
        if self.outcome(state):
            return []
        if len(state.turns) == QUEUED_TURNS:
            return [TICK]
        last = (state.heading, *state.turns)[-1]
        return [TICK, *(heading for heading in HEADINGS if heading not in (last, OPPOSITE[last]))]

    def timer(self, state: Pit) -> Timer | None:
        return None if self.outcome(state) else Timer(seconds=1 / self.options.speed, move=TICK)

    def play(self, state: Pit, move: str) -> Pit:
        if move != TICK:
            return evolve(state, turns=(*state.turns, move))
        if state.turns:
            state = evolve(state, heading=state.turns[0], turns=state.turns[1:])
        (x, y), (dx, dy) = state.body[0], HEADINGS[state.heading]
        head = (x + dx, y + dy)
        if head not in self.cells:
            return evolve(state, crash="the snake hit the wall")
        if head in state.body[:-1]:  # the tail moves out of the way
            return evolve(state, crash="the snake bit itself")
        if head == state.apple:
            return self._with_apple(evolve(state, body=(head, *state.body)))
        return evolve(state, body=(head, *state.body[:-1]))

    def outcome(self, state: Pit) -> Outcome | None:
        if state.crash:
            return Outcome(payoffs=(0,), reason=state.crash, scores=(state.eaten,))
        if state.eaten == self.options.apples:
            return Outcome(payoffs=(1,), reason="every apple is eaten", scores=(state.eaten,))
        return None

    def observe(self, state: Pit, seat: int | None) -> Pit:
        return evolve(state, seed=None)  # it would tell where the next apples fall

    def _with_apple(self, state: Pit) -> Pit:
        assert state.seed is not None, "an observed pit cannot be played on"
        if self.outcome(state):
            return evolve(state, apple=None)
        free = [cell for cell in self.cells if cell not in state.body]
        return evolve(state, apple=Chance(state.seed, state.eaten).choice(free))


class SnakeView(View[Pit]):
    rules: Snake

    def draw(self, scene: Scene[Pit]) -> Frame:
        pit, options = scene.state, self.rules.options
        # A cell is two columns wide, which makes it about square.
        width = 2 * options.columns
        canvas = Canvas(width + 2, options.rows + 2)
        wall = f"+{'-' * width}+\n"
        canvas.put(0, 0, wall + f"|{' ' * width}|\n" * options.rows + wall, "class:dim")

        def put(cell: Point, text: str, style: str) -> None:
            canvas.put(1 + 2 * cell[0], 1 + cell[1], text, style)

        for cell in pit.body[1:]:
            put(cell, "[]" if scene.ascii else "██", "#00af00")
        put(pit.body[0], "XX" if pit.crash else "@@", "#00af00 bold")
        if pit.apple:
            put(pit.apple, "()", "#ff5f5f bold")
        keys = {heading: Key(steps=(heading,), label=heading) for heading in HEADINGS}
        return Frame(text=canvas.text(), keys=keys, panel=f"Apples: {pit.eaten} of {options.apples}")


@hookimpl
def minigames_games() -> list[Game]:
    levels = (
        Level(id="slow", reward=1, options={"speed": 6, "apples": 10}),
        Level(id="brisk", reward=3, options={"speed": 10, "apples": 20}),
        Level(id="frantic", reward=8, options={"speed": 15, "apples": 40}),
    )
    game = Game(
        id="snake",
        title="Snake",
        summary="Eat the apples, miss the walls",
        help="Steer with the arrow keys. Each apple makes the snake longer. Space pauses.",
        rules=Snake,
        options=Options,
        view=SnakeView,
        levels=levels,
        hidden_information=True,
    )
    return [game]
