"""Small games, written in the ways that authors write them."""

from dataclasses import dataclass
from enum import Enum
from functools import cache
from typing import NamedTuple

from minigames import Cell, Chance, Outcome, Rules, SimultaneousRules, View, cell_name, grid
from minigames.learning import Learner, new_model
from minigames.options import configure
from minigames.rules.simultaneous import build_view, in_turns
from minigames_classics import GAMES

NAMES = [cell_name(cell % 3, cell // 3) for cell in range(9)]
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


class Mark(Enum):
    X, O = range(2)  # noqa: E741


class Plain:
    def __init__(self, cells):
        self.cells = cells

    def __eq__(self, other):
        return self.cells == other.cells


@dataclass(frozen=True)
class Stored:
    board: object
    owners_seed: tuple
    """The same board in one form, so that the rules are short. A field with `seed` in its name is never read."""


STORES = {
    "string": lambda owners: "".join(".XO"[owner + 1] for owner in owners),
    "rows": lambda owners: tuple(
        tuple(Mark(owner) if owner >= 0 else None for owner in owners[at : at + 3]) for at in (0, 3, 6)
    ),
    "bitboards": lambda owners: tuple(
        sum(1 << cell for cell in range(9) if owners[cell] == seat) for seat in (0, 1)
    ),
    "sets": lambda owners: tuple(
        frozenset(NAMES[cell] for cell in range(9) if owners[cell] == seat) for seat in (0, 1)
    ),
    "mapping": lambda owners: {(cell % 3, cell // 3): owners[cell] for cell in range(9) if owners[cell] >= 0},
    "signs": lambda owners: Plain([(0, 1, -1)[owner + 1] for owner in owners]),
}


class Noughts(Rules):
    def __init__(self, store="string", lines=LINES):
        self.store, self.lines = STORES[store], lines

    def start(self, seed):
        return Stored(self.store((-1,) * 9), (-1,) * 9)

    def turn(self, state):
        return (9 - state.owners_seed.count(-1)) % 2

    def moves(self, state):
        return [] if self.outcome(state) else [NAMES[at] for at in range(9) if state.owners_seed[at] < 0]

    def play(self, state, move):
        owners = list(state.owners_seed)
        owners[NAMES.index(move)] = self.turn(state)
        return Stored(self.store(tuple(owners)), tuple(owners))

    def outcome(self, state):
        owners = state.owners_seed
        for one, two, three in self.lines:
            if owners[one] == owners[two] == owners[three] >= 0:
                return Outcome.win(owners[one], "three in a row")
        return None if -1 in owners else Outcome.draw("the board is full")


class NoughtsView(View):
    def draw(self, scene):
        cells = [
            Cell(glyph=".XO"[owner + 1], step=NAMES[at]) for at, owner in enumerate(scene.state.owners_seed)
        ]
        return grid(scene, [cells[at : at + 3] for at in (6, 3, 0)])


class Course(NamedTuple):
    seed: int
    left: tuple
    to_move: int = 0
    die: int = 0
    rolls: int = 0


class Race(Rules):
    """The die is rolled before the choice, and only sets a field. Going forward is always best."""

    def __init__(self, seats=2):
        self.seats = tuple("ABCD"[:seats])

    def start(self, seed):
        return Course(seed, (14,) * len(self.seats), die=Chance(seed).below(6) + 1)

    def turn(self, state):
        return state.to_move

    def moves(self, state):
        return [] if 0 in state.left else ["back", "forward", "stay"]

    def play(self, state, move):
        left, rolls = list(state.left), state.rolls + 1
        change = {"back": 1, "forward": -state.die, "stay": -1}[move]
        left[state.to_move] = min(14, max(0, left[state.to_move] + change))
        die = Chance(state.seed, rolls).below(6) + 1
        return Course(state.seed, tuple(left), (state.to_move + 1) % len(left), die, rolls)

    def outcome(self, state):
        return Outcome.win(state.left.index(0), "home", seats=len(self.seats)) if 0 in state.left else None


class Gamble(Race):
    """The roll comes after the choice and decides its effect, so there is no afterstate. A leap is best."""

    def moves(self, state):
        return [] if 0 in state.left else ["step", "leap"]

    def play(self, state, move):
        rolled = state._replace(die=Chance(state.seed, state.rolls, 1).below(6) + 1)
        return super().play(rolled, "forward" if move == "leap" else "stay")._replace(die=0)


class Guess(NamedTuple):
    hands: tuple
    guesses: tuple = ()


class Guessing(Rules):
    """Each seat holds a card, and wins if it alone names its own. The other's card must make no difference."""

    CARDS = ("red", "green", "blue")

    def start(self, seed):
        chance = Chance(seed)
        return Guess((chance.choice(self.CARDS), chance.choice(self.CARDS)))

    def turn(self, state):
        return len(state.guesses) % 2

    def moves(self, state):
        return self.CARDS if len(state.guesses) < 2 else ()

    def play(self, state, move):
        return state._replace(guesses=(*state.guesses, move))

    def outcome(self, state):
        if len(state.guesses) == 2:
            return Outcome.ranked([int(a == b) for a, b in zip(*state, strict=True)], "guessed")
        return None

    def observe(self, state, seat):
        return state._replace(
            hands=tuple(card if own == seat else "?" for own, card in enumerate(state.hands))
        )

    def sample(self, observed, seat, seed):
        card = Chance(seed).choice(self.CARDS)
        return observed._replace(hands=tuple(card if own == "?" else own for own in observed.hands))


class Roshambo(SimultaneousRules):
    SIGNS = ("rock", "paper", "scissors")

    def start(self, seed):
        return ()

    def moves(self, state, seat):
        return self.SIGNS

    def play(self, state, moves):
        return tuple(self.SIGNS.index(moves[seat]) for seat in (0, 1))

    def outcome(self, state):
        return (
            Outcome.ranked([(state[seat] - state[1 - seat]) % 3 == 1 for seat in (0, 1)], "shown")
            if state
            else None
        )


def classic(name, **options):
    return configure(GAMES[name], options)[0], GAMES[name].view


BUILDERS = {
    "noughts": lambda: (Noughts(), NoughtsView),
    "race": lambda: (Race(), View),
    "race-for-three": lambda: (Race(3), View),
    "gamble": lambda: (Gamble(), View),
    "guessing": lambda: (Guessing(), View),
    "roshambo": lambda: (in_turns(Roshambo()), View),
    "hex": lambda: classic("hex", size=5, swap=False),
    "2048": lambda: classic("twenty_forty_eight"),
    "hearts": lambda: classic("hearts", target=30),
}


@cache
def studied(name):
    """A game's rules, and an untrained model for it."""
    rules, view = BUILDERS[name]()
    return rules, new_model(rules, build_view(view, rules))


@cache
def trained(name, games):
    """It counts games and not seconds, so that a slow machine learns as much."""
    rules, model = studied(name)
    learner = Learner(rules, 1)
    while model.games < games:
        model = learner.practise(model, 0.01, model.games / games)
    return rules, model
