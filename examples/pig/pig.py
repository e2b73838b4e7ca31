"""A dice game: roll for as long as you dare, and lose the turn's points on a 1."""

from attrs import evolve, frozen

from minigames import Canvas, Frame, Game, Key, Outcome, Scene, View, hookimpl, option
from minigames.kit import Dice, DiceRules, dice_faces

NEEDS_MINIGAMES = "0.3"

BAR = 24


@frozen(kw_only=True)
class Options:
    goal: int = option(100, "The score that wins.", between=(10, 200))
    players: int = option(2, "How many take turns.", between=(2, 6))


@frozen(kw_only=True)
class Table:
    scores: tuple[int, ...]
    to_move: int = 0
    at_stake: int = 0
    dice: Dice


class Pig(DiceRules[Table]):
    def __init__(self, options: Options) -> None:
        self.goal = options.goal
        self.seats = ("Red", "Blue", "Green", "Gold", "Pink", "Grey")[: options.players]

    def start(self, seed: int) -> Table:
        return Table(scores=(0,) * len(self.seats), dice=Dice(seed))

    def turn(self, state: Table) -> int:
        return state.to_move

    def moves(self, state: Table) -> list[str]:
        return [] if max(state.scores) >= self.goal else ["roll", "hold"] if state.at_stake else ["roll"]

    def apply(self, state: Table, move: str) -> Table:
        if move == "roll":
            return evolve(state, dice=state.dice.throw(6))
        scores = list(state.scores)
        scores[state.to_move] += state.at_stake
        return self.next_turn(evolve(state, scores=tuple(scores)))

    def landed(self, state: Table) -> Table:
        [face] = state.dice.faces
        return self.next_turn(state) if face == 1 else evolve(state, at_stake=state.at_stake + face)

    def next_turn(self, state: Table) -> Table:
        return evolve(state, at_stake=0, to_move=(state.to_move + 1) % len(self.seats))

    def outcome(self, state: Table) -> Outcome | None:
        if (best := max(state.scores)) < self.goal:
            return None
        return Outcome.win(state.scores.index(best), f"{best} points", seats=len(self.seats))


class PigView(View[Table]):
    rules: Pig

    def draw(self, scene: Scene[Table]) -> Frame:
        table, canvas = scene.state, Canvas(BAR + 12, 6 + len(self.rules.seats))
        canvas.put(0, 0, dice_faces(scene, table.dice.faces or [0]))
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
