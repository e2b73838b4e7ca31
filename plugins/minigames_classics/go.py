"""Go, with area scoring and positional superko. After two passes, the players agree on the dead stones."""

from attrs import evolve, field, frozen

from minigames import Outcome, Scene
from minigames.kit import BoardRules, BoardView, History, Pieces, Position, Region, Symmetry, square

from .games.go import Options

DEAD = 2  # added to a stone that is marked as dead
MARKING, OVER = 2, 4  # two passes begin the marking, and two acceptances end it


@frozen
class State(Position):
    passes: int = 0
    resumed: bool = False
    seen: History = field(kw_only=True)


def placed(stones: Pieces, point: str, seat: int) -> Pieces:
    stones = stones.place(point, seat)
    return stones.remove(stones.surrounded(1 - seat, point))


def area(stones: Pieces, seat: int) -> Region:
    """The seat's living stones, and the points that only they reach."""
    own, other = stones.of(seat), stones.of(1 - seat)
    vacant = stones.empty | stones.of(DEAD) | stones.of(DEAD + 1)
    return own | vacant.flood(own) - vacant.flood(other)


class Go(BoardRules[State]):
    seats = ("Black", "White")

    def __init__(self, options: Options) -> None:
        self.options, self.board = options, square(options.size, skip="i")

    def start(self, seed: int) -> State:
        return State(self.board.pieces(), seen=History(self.board.pieces()))

    def moves(self, state: State) -> list[str]:
        stones, seat, empty = state.pieces, state.turn, state.pieces.empty
        if state.passes >= MARKING:
            marks = [f"dead:{point}" for point in stones.of(0) | stones.of(1)]
            return [] if state.passes == OVER else ["accept", "resume", *marks]
        # A stone needs a liberty: an empty neighbour, another of its group's, or one that it gains by a capture.
        if suicides := empty - empty.neighbours():
            suicides -= stones.liberties(seat, fewest=2, among=suicides)
            suicides -= stones.liberties(1 - seat, most=1, among=suicides)
        moves = (empty - suicides).names()
        for point in state.seen.one_short(seat):
            if placed(stones, point, seat) in state.seen:
                moves.remove(point)
        moves.append("pass")
        return moves

    def play(self, state: State, move: str) -> State:
        stones, seat = state.pieces, state.turn
        if move in self.board.positions:
            stones = placed(stones, move, seat)
            return State(stones, 1 - seat, 0, state.resumed, seen=state.seen.add(stones))
        if move in ("pass", "accept"):
            passes = OVER if state.resumed and state.passes else state.passes + 1
            return State(stones, 1 - seat, passes, state.resumed, seen=state.seen)
        if move == "resume":
            return State(state.seen.latest, 1 - seat, resumed=True, seen=state.seen)
        dead = DEAD + ((point := move.removeprefix("dead:")) in stones.of(1))
        return State(stones.place(stones.group(point), dead), seat, MARKING, seen=state.seen)

    def outcome(self, state: State) -> Outcome | None:
        if state.passes < OVER:
            return None
        black, white = len(area(state.pieces, 0)), len(area(state.pieces, 1)) + self.options.komi
        reason = f"{max(black, white):g} points to {min(black, white):g}, with komi"
        outcome = Outcome.draw(reason) if black == white else Outcome.win(int(white > black), reason)
        return evolve(outcome, scores=(black, int(white // 1)))

    def why_not(self, state: State, cells: tuple[str, ...]) -> str:
        if state.passes >= MARKING:
            return f"{cells[0]} has no living stone to mark"
        if cells[0] not in state.pieces.empty:
            return ""
        repeats = placed(state.pieces, cells[0], state.turn) in state.seen
        return f"{cells[0]} would " + ("repeat a position (ko)" if repeats else "have no liberty (suicide)")

    def symmetries(self) -> tuple[Symmetry, ...]:
        return self.board.symmetries()


class GoView(BoardView[State]):
    rules: Go
    surface, shapes, shows_choices = "goban", ("stone", "cross"), False

    def status(self, scene: Scene[State], seat: int) -> str:
        points = [f"{len(area(scene.state.pieces, seat))} points"] if scene.state.passes >= MARKING else []
        return " + ".join([*points, f"{self.rules.options.komi:g} komi"] if seat else points)

    def prompt(self, scene: Scene[State]) -> str:
        return "Pick any dead stones, then accept or resume" if scene.state.passes >= MARKING else ""
