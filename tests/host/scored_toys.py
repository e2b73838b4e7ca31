"""Tiny games with places, stakes, scores and rounds. The file is also a plugin."""

from functools import partial

from attrs import evolve, frozen

from minigames import (
    Budget,
    Decision,
    Frame,
    Game,
    Key,
    Outcome,
    RoundEnd,
    Rules,
    View,
    hookimpl,
    ladder,
)


@frozen
class Table:
    totals: tuple[int, ...] = (0, 0, 0, 0)
    leader: int = 0
    trick: tuple[int, ...] = ()
    tricks: int = 0

    def __str__(self):
        return f"table {'+'.join(map(str, self.trick)) or 'empty'}"


class Tricks(Rules):
    """Two deals of two tricks. Each card costs its player its value, and the last of the highest leads next."""

    seats = ("North", "East", "South", "West")

    def __init__(self, teams=()):
        self.teams = teams

    def start(self, seed):
        return Table()

    def turn(self, state):
        return (state.leader + len(state.trick)) % 4

    def moves(self, state):
        return list("012345") if state.tricks < 4 else []

    def play(self, state, move):
        seat, trick = self.turn(state), (*state.trick, int(move))
        team = next((team for team in self.teams if seat in team), (seat,))
        totals = tuple(total + int(move) * (at in team) for at, total in enumerate(state.totals))
        if len(trick) < 4:
            return evolve(state, totals=totals, trick=trick)
        return Table(totals, (state.leader + 3 - trick[::-1].index(max(trick))) % 4, (), state.tricks + 1)

    def outcome(self, state):
        return None if state.tricks < 4 else Outcome.ranked(state.totals, "fewest points", lowest_wins=True)

    def round_end(self, state, move, after):
        if after.trick:
            return None
        shown = evolve(state, trick=(*state.trick, int(move)))
        if after.tricks % 2:
            return RoundEnd(kind="trick", text=f"{self.seats[after.leader]} takes it.", shown=shown)
        return RoundEnd(kind="deal", text="The deal is over.", shown=shown, standing=after.totals)


ENDS = {
    "gammon": Outcome.win(0, "a gammon", stake=2),
    "gammoned": Outcome.win(1, "a gammon", stake=2),
    "edge": Outcome(payoffs=(2 / 3, 1 / 3), reason="an edge"),
    "24/18 13/11 8/6 6/4": None,
    "bar/20 13/10 8/5 6/3": None,
}


class Choice(Rules):
    """Either side may name the result."""

    def start(self, seed):
        return ()

    def turn(self, state):
        return len(state) % 2

    def moves(self, state):
        return [] if self.outcome(state) else list(ENDS)

    def play(self, state, move):
        return (*state, move)

    def outcome(self, state):
        return ENDS[state[-1]] if state else None


@frozen
class ClimbOptions:
    step: int = 100


class Climb(Rules):
    """Each step up scores, and a step down ends the game."""

    seats = ("Climber",)

    def __init__(self, options):
        self.step = options.step

    def start(self, seed):
        return (0, False)

    def turn(self, state):
        return 0

    def moves(self, state):
        return [] if state[1] else ["ascend", "descend"]

    def play(self, state, move):
        return (state[0], True) if move == "descend" else (state[0] + self.step, False)

    def outcome(self, state):
        return Outcome.solo(state[0], "came down") if state[1] else None


class ClimbView(View):
    def draw(self, scene):
        keys = {"up": Key(steps=("ascend",), label="go"), "down": Key(steps=("descend",), label="go")}
        return Frame(text=f"height {scene.state[0]}", keys=keys)


def by_seat(turn):
    """Each seat plays the card of its own number."""
    yield Decision(move=str(turn.rules.turn(turn.state)))


@hookimpl
def minigames_games():
    levels = ladder(by_seat, *[Budget()] * 5)
    return [
        Game(id="tricks", title="Tricks", rules=Tricks, levels=levels),
        Game(id="pairs", title="Pairs", rules=partial(Tricks, ((0, 2), (1, 3))), levels=levels),
        Game(id="choice", title="Choice", rules=Choice),
        Game(id="climb", title="Climb", rules=Climb, options=ClimbOptions, view=ClimbView),
    ]
