"""Tiny games and opponents for testing the SDK and the host. The file is also a plugin."""

import os
import time
from typing import Literal

from attrs import evolve, frozen

from minigames import (
    Budget,
    Chance,
    Decision,
    Frame,
    Game,
    Key,
    Opponent,
    Outcome,
    Rules,
    Timer,
    View,
    hookimpl,
    ladder,
    option,
)


@frozen
class Heap:
    stones: int
    to_move: int = 0

    def __str__(self):
        return f"{self.stones} stones"


@frozen
class HeapOptions:
    stones: int = option(10, "How many there are.", between=(1, 60))
    seats: Literal[1, 2, 3, 4] = 2
    note: str = ""


class Pile(Rules):
    """Take one to three stones, and whoever takes the last wins. With two seats, a multiple of four is lost."""

    def __init__(self, options=None):
        self.options = options or HeapOptions()
        self.seats = ("North", "East", "South", "West")[: self.options.seats]

    def start(self, seed):
        return Heap(self.options.stones)

    def turn(self, state):
        return state.to_move

    def moves(self, state):
        return [f"take {count}" for count in (1, 2, 3) if count <= state.stones]

    def play(self, state, move):
        return Heap(state.stones - int(move[-1]), (state.to_move + 1) % len(self.seats))

    def outcome(self, state):
        seats = len(self.seats)
        return (
            None if state.stones else Outcome.win((state.to_move - 1) % seats, "the last stone", seats=seats)
        )


@frozen
class Hands:
    cards: tuple[int | None, ...]
    shown: int = 0

    def __str__(self):
        return " ".join(f"card{seat}={card}" for seat, card in enumerate(self.cards))


class Cards(Rules):
    """Each seat holds a secret card, and the higher wins."""

    def start(self, seed):
        return Hands(tuple(Chance(seed).shuffled(range(100, 200))[:2]))

    def turn(self, state):
        return state.shown % 2

    def moves(self, state):
        return ["bluff", "hold"] if state.shown < 4 else []

    def play(self, state, move):
        return evolve(state, shown=state.shown + 1)

    def outcome(self, state):
        return (
            None if state.shown < 4 else Outcome.win(state.cards.index(max(state.cards)), "the higher card")
        )

    def observe(self, state, seat):
        return evolve(
            state, cards=tuple(card if own == seat else None for own, card in enumerate(state.cards))
        )


class Fuse(Rules):
    """Burns down in real time, however often it is poked."""

    seats = ("Poker",)

    def start(self, seed):
        return (5, 0)

    def turn(self, state):
        return 0

    def moves(self, state):
        return ["burn", "poke"] if state[0] else []

    def play(self, state, move):
        return (state[0] - 1, state[1]) if move == "burn" else (state[0], state[1] + 1)

    def outcome(self, state):
        return None if state[0] else Outcome(payoffs=(0,), reason="burnt out")

    def timer(self, state):
        return Timer(seconds=0.3, move="burn")


class FuseView(View):
    def draw(self, scene):
        return Frame(
            text="fuse {} pokes {}".format(*scene.state), keys={"up": Key(steps=("poke",), label="poke")}
        )


def first_move(turn):
    yield Decision(
        move=turn.rules.moves(turn.state)[0], score=0.5, summary=f"sees {turn.state} after {turn.history}"
    )


def hang(turn):
    time.sleep(600)
    yield from first_move(turn)


def spin(turn):
    """Holds the GIL, as a stuck compiled kernel would."""
    sum(range(1 << 60))
    yield from first_move(turn)


def dawdle(turn):
    yield from first_move(turn)
    time.sleep(600)


def ponder(turn):
    while not turn.expired():
        time.sleep(0.01)
    yield from first_move(turn)


def chatter(turn):
    print("chatter\x1b[2J")
    os.write(1, b"raw chatter\n")
    yield from first_move(turn)


FAULTY = {
    "raises": lambda turn: 1 / 0,
    "exits": lambda turn: exit(3),
    "dies": lambda turn: os._exit(3),
    "illegal": lambda turn: [Decision(move="take 9")],
    "nonsense": lambda turn: ["take 1"],
    "mute": lambda turn: [],
    "hangs": hang,
}
OTHERS = {"first": first_move, "spins": spin, "dawdles": dawdle, "chatters": chatter}

PILE = Game(id="pile", title="Pile", rules=Pile, options=HeapOptions)
CARDS = Game(
    id="cards",
    title="Cards",
    rules=Cards,
    hidden_information=True,
    levels=ladder(first_move, *[Budget()] * 5),
)
FUSE = Game(id="fuse", title="Fuse", rules=Fuse, view=FuseView, levels=())


@hookimpl
def minigames_games():
    return [PILE, CARDS, FUSE]


@hookimpl
def minigames_opponents(game):
    yield Opponent(id="ponders", think=ponder, budget=Budget(seconds=120))
    if game.id == "pile":
        for id, think in (FAULTY | OTHERS).items():
            yield Opponent(id=id, think=think, budget=Budget(seconds=0.01))
