"""Small games whose balance is known."""

from functools import partial

from attrs import frozen

from minigames import (
    Budget,
    Chance,
    Decision,
    Frame,
    Game,
    Outcome,
    Rect,
    Rules,
    SimultaneousRules,
    View,
    hookimpl,
    ladder,
    option,
)

LINES = ("012", "345", "678", "036", "147", "258", "048", "246")
CELLS = [column + row for row in "123" for column in "abc"]
MARKUP = "<script>alert(1)</script>\x1b[31m&amp;"


class TicTacToe(Rules):
    """It does not use the kit. A player may also give up, which is never wise."""

    seats = ("X", "O")

    def start(self, seed):
        return "." * 9

    def turn(self, state):
        return (9 - state.count(".")) % 2

    def moves(self, state):
        free = [cell for cell, mark in zip(CELLS, state, strict=False) if mark == "."]
        return [] if self.outcome(state) else [*free, "give up"]

    def play(self, state, move):
        if move == "give up":
            return state + "!"
        index = CELLS.index(move)
        return state[:index] + "XO"[self.turn(state)] + state[index + 1 :]

    def outcome(self, state):
        if state not in _OUTCOMES:
            rows = {"".join(state[int(index)] for index in line) for line in LINES}
            if state.endswith("!") or rows & {"XXX", "OOO"}:
                _OUTCOMES[state] = Outcome.win(
                    1 - self.turn(state), "given up" if "!" in state else "three in a row"
                )
            else:
                _OUTCOMES[state] = None if "." in state else Outcome.draw("the board is full")
        return _OUTCOMES[state]


_OUTCOMES = {}


class Squares(View):
    def draw(self, scene):
        text = "\n".join(" ".join(scene.state[row : row + 3]) for row in (0, 3, 6))
        return Frame(text=text, targets={cell: Rect(2 * (at % 3), at // 3) for at, cell in enumerate(CELLS)})


@frozen
class RaceOptions:
    start: int = option(0, "The first seat's head start.", between=(-20, 20))
    seats: int = option(2, between=(1, 4))


class Race(Rules):
    """Each seat rolls twice, and the highest total wins. It makes no difference which hand throws the die."""

    def __init__(self, options, teams=()):
        self.options, self.teams = options, teams
        self.seats = ("Red", "Green", "Blue", "Gold")[: options.seats]

    def start(self, seed):
        return seed, ()

    def turn(self, state):
        return len(state[1]) % len(self.seats)

    def moves(self, state):
        return ["left", "right"] if len(state[1]) < 2 * len(self.seats) else []

    def play(self, state, move):
        seed, rolls = state
        return seed, (*rolls, 1 + Chance(seed, len(rolls)).below(6))

    def outcome(self, state):
        if self.moves(state):
            return None
        totals = [sum(state[1][seat :: len(self.seats)]) for seat in range(len(self.seats))]
        totals[0] += self.options.start
        if self.teams:
            totals = [totals[seat % 2] + totals[seat % 2 + 2] for seat in range(4)]
        reason = f"{max(totals)} points"
        return Outcome.ranked(totals, reason) if totals[1:] else Outcome.solo(totals[0], reason)

    def evaluate(self, state, seat):
        return 0


class Higher(SimultaneousRules):
    """Both name a number at once. The higher wins, and the second seat wins a tie."""

    def start(self, seed):
        return ()

    def moves(self, state, seat):
        return ["1", "2", "3"]

    def play(self, state, moves):
        return moves[0], moves[1]

    def outcome(self, state):
        return Outcome.win(int(state[1] >= state[0]), "the higher number") if state else None


class Marked(Rules):
    """Every text of its own holds markup and a control code."""

    seats = (f"1{MARKUP}", f"2{MARKUP}")

    def start(self, seed):
        return ()

    def turn(self, state):
        return len(state) % 2

    def moves(self, state):
        return [] if self.outcome(state) else [f'"{MARKUP}', f"'{MARKUP}", f"pass{MARKUP}"]

    def play(self, state, move):
        return (*state, move)

    def outcome(self, state):
        return Outcome.win(0, MARKUP) if len(state) == 4 else None


class MarkedView(View):
    def draw(self, scene):
        return Frame(text=MARKUP + "\n漢字", targets={f'"{MARKUP}': Rect(0, 0, 3), f"'{MARKUP}": Rect(1, 1)})


class BrokenView(View):
    def draw(self, scene):
        raise KeyError("no picture")


def always_first(turn):
    yield Decision(move=turn.rules.moves(turn.state)[0])


@hookimpl
def minigames_games():
    stubborn = ladder(always_first, *[Budget()] * 5)
    return [
        Game(id="noughts", title="Noughts", rules=TicTacToe, view=Squares),
        Game(id="stubborn", title="Stubborn", rules=TicTacToe, view=BrokenView, levels=stubborn),
        Game(id="race", title="Race", rules=Race, options=RaceOptions),
        Game(id="relay", title="Relay", rules=partial(Race, RaceOptions(start=6, seats=4), ((0, 2), (1, 3)))),
        Game(id="higher", title="Higher", rules=Higher),
        Game(id="marked", title=MARKUP, rules=Marked, view=MarkedView),
    ]
