"""A dice game: roll for as long as you dare, and lose the turn's points on a 1."""

from attrs import evolve, frozen

from minigames import Canvas, Chance, Frame, Game, Key, Outcome, Rules, Scene, View, hookimpl, option

PIPS = (
    "   /   /   ",
    "   / o /   ",
    "o  /   /  o",
    "o  / o /  o",
    "o o/   /o o",
    "o o/ o /o o",
    "o o/o o/o o",
)
BAR = 24


@frozen(kw_only=True)
class Options:
    goal: int = option(100, "The score that wins.", between=(10, 200))
    players: int = option(2, "How many take turns.", between=(2, 6))


@frozen(kw_only=True)
class Table:
    scores: tuple[int, ...]
    seed: int
    to_move: int = 0
    at_stake: int = 0
    die: int = 0
    rolls: int = 0


class Pig(Rules[Table]):
    def __init__(self, options: Options) -> None:
        self.goal = options.goal
        self.seats = ("Red", "Blue", "Green", "Gold", "Pink", "Grey")[: options.players]

    def start(self, seed: int) -> Table:
        return Table(scores=(0,) * len(self.seats), seed=seed)

    def turn(self, state: Table) -> int:
        return state.to_move

    def moves(self, state: Table) -> list[str]:
        return [] if max(state.scores) >= self.goal else ["roll", "hold"] if state.at_stake else ["roll"]

    def play(self, state: Table, move: str) -> Table:
        seat, following = state.to_move, (state.to_move + 1) % len(self.seats)
        if move == "hold":
            scores = list(state.scores)
            scores[seat] += state.at_stake
            return evolve(state, scores=tuple(scores), at_stake=0, to_move=following)
        # Each roll has its own number, so a saved game replays, and undo cannot change a roll.
        die = 1 + Chance(state.seed, state.rolls).below(6)
        at_stake, to_move = (0, following) if die == 1 else (state.at_stake + die, seat)
        return evolve(state, die=die, rolls=state.rolls + 1, at_stake=at_stake, to_move=to_move)

    def outcome(self, state: Table) -> Outcome | None:
        if (best := max(state.scores)) < self.goal:
            return None
        return Outcome.win(state.scores.index(best), f"{best} points", seats=len(self.seats))

    def observe(self, state: Table, seat: int | None) -> Table:
        return evolve(state, seed=0)


class PigView(View[Table]):
    rules: Pig

    def draw(self, scene: Scene[Table]) -> Frame:
        table, canvas = scene.state, Canvas(BAR + 12, 6 + len(self.rules.seats))
        face = "".join(f"| {' '.join(row)} |\n" for row in PIPS[table.die].split("/"))
        canvas.put(0, 0, f"+-------+\n{face}+-------+", "class:warning" if table.die == 1 else "bold")
        canvas.put(12, 2, f"At stake: {table.at_stake}")
        for seat, (name, score) in enumerate(zip(self.rules.seats, table.scores, strict=True)):
            risked = table.at_stake if seat == table.to_move else 0
            banked, hoped = (min(BAR, BAR * points // self.rules.goal) for points in (score, score + risked))
            bar = [("class:accent", "#" * banked), ("class:warning", "+" * (hoped - banked))]
            canvas.put(
                0, 6 + seat, [("", f"{name:<6}{score:>4}  "), *bar, ("class:dim", "." * (BAR - hoped))]
            )
        return Frame(text=canvas.text(), keys={"space": Key(steps=("roll",), label="roll")})


GAME = Game(
    id="pig",
    title="Pig",
    summary="Roll the die, and know when to stop",
    help="Roll to add to the points at stake, and hold to bank them. A 1 loses them and ends your turn.",
    rules=Pig,
    options=Options,
    view=PigView,
)


@hookimpl
def minigames_games() -> list[Game]:
    return [GAME]
