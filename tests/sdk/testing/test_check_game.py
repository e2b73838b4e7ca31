"""Each of `check_game`'s checks, proved by a game that breaks just that rule."""

import itertools
import json

import pytest
from attrs import define, evolve

from minigames import (
    Budget,
    Cell,
    Chance,
    Decision,
    Format,
    Frame,
    Note,
    Outcome,
    Rect,
    Skin,
    Timer,
    Transcript,
    View,
    grid,
    ladder,
)
from minigames.testing import ContractError, ContractWarning, check_game
from tests.toys import CARDS, FUSE, PILE, Cards, Hands, Heap, Pile

COUNTER = itertools.count()


def with_rules(**methods):
    return evolve(PILE, rules=type("Faulty", (Pile,), methods))


def with_view(**methods):
    return evolve(PILE, view=type("Faulty", (View,), methods))


def with_opponent(think):
    return evolve(PILE, levels=ladder(think, *[Budget()] * 5))


@define
class MutableHeap:
    stones: int
    to_move: int = 0


def mutate(self, state, move):
    state.stones -= 1
    return state


class Incomparable:
    stones, to_move = 3, 0


class Remembers(Pile):
    """Its start depends on which instance it is, and not on the saved options."""

    def __init__(self, options):
        super().__init__(options)
        self.extra = next(COUNTER)

    def start(self, seed):
        return Heap(self.options.stones + self.extra)


def unmarked(scene):
    return evolve(
        grid(evolve(scene, cursor=None), ["..."]), targets={f"take {n}": Rect(n, 0) for n in (1, 2, 3)}
    )


def by_colour(self, scene):
    return grid(scene, [[Cell(glyph="o", style="#ff0000"), Cell(glyph="o", style="#0000ff")]])


def small_only(self, scene):
    return Frame(text="x" * (1 // (scene.size[0] > 20)))


def with_cards(**methods):
    return evolve(CARDS, rules=type("Faulty", (Cards,), methods))


class Leaky(Cards):
    """It hides the cards, but keeps a number from which they were dealt."""

    def start(self, seed):
        derived = Chance(seed).bits()
        return Hands((*Chance(derived).shuffled(range(100, 200))[:2], derived))

    def observe(self, state, seat):
        return evolve(state, cards=(None, None, state.cards[2]))

    def outcome(self, state):
        return None if state.shown < 4 else Outcome.draw("enough")


LOSSY = Format(id="lossy", suffix=".x", write=lambda game: "", read=lambda *_: iter([Transcript(moves=())]))

FAULTS = [
    ("options", "not an instance", evolve(PILE, rules=Pile())),
    ("options", "need Game.options", evolve(PILE, rules=Remembers, options=None)),
    (
        "options",
        "1 to 8 names",
        with_rules(__init__=lambda self, options: setattr(self, "seats", tuple("abcdefghi"))),
    ),
    ("determinism", "one start", with_rules(start=lambda self, seed: Heap(10 + next(COUNTER)))),
    ("determinism", "compare by value", with_rules(start=lambda self, seed: Incomparable())),
    ("determinism", "one result", with_rules(play=lambda self, state, move: Heap(5, next(COUNTER) % 2))),
    (
        "determinism",
        "same answers",
        with_rules(moves=lambda self, state: ["take 1", "take 2"][:: (-1) ** next(COUNTER)]),
    ),
    ("immutability", "leave its state", with_rules(start=lambda self, seed: MutableHeap(5), play=mutate)),
    ("distinct moves", "listed twice", with_rules(moves=lambda self, state: Pile.moves(self, state) * 2)),
    ("termination", "must end", with_rules(play=lambda self, state, move: state)),
    ("rules", "must have an outcome", with_rules(outcome=lambda self, state: None)),
    ("rules", "must be empty", with_rules(moves=lambda self, state: ["take 1"])),
    (
        "rules",
        "payoff",
        with_rules(
            outcome=lambda self, state: None if state.stones else Outcome(payoffs=(1, -1), reason="x")
        ),
    ),
    ("rules", "seat's index", with_rules(turn=lambda self, state: 2)),
    ("rules", "legal move", with_rules(timer=lambda self, state: Timer(seconds=1, move="tick"))),
    ("rules", "ZeroDivisionError", with_rules(play=lambda self, state, move: 1 / 0)),
    ("rules", "True or False", with_rules(draws_on_time=lambda self, state, seat: None)),
    ("rules", "whole number", with_rules(times_repeated=lambda self, state: "twice")),
    ("features", "equally many", with_rules(features=lambda self, state, seat: [1.0] * state.stones)),
    ("features", "equally many", with_rules(features=lambda self, state, seat: [1.0] * (seat + 1))),
    ("features", "finite", with_rules(features=lambda self, state, seat: [1, float("nan")])),
    ("features", "finite", with_rules(features=lambda self, state, seat: [float("-inf")])),
    ("features", "list", with_rules(features=lambda self, state, seat: {"stones": state.stones})),
    ("typing", "must read", with_rules(parse=lambda self, state, text: "take 1")),
    ("typing", "is not a legal move", with_rules(describe=lambda self, state, move: move[::-1])),
    ("typing", "IndexError", with_rules(parse=lambda self, state, text: f"take {text[-1]}")),
    ("observation", "own legal moves", with_rules(observe=lambda self, state, seat: Heap(1))),
    (
        "save and replay",
        "same state",
        evolve(
            PILE, rules=type("Faulty", (Remembers,), {"play": lambda self, state, move: Heap(0, self.extra)})
        ),
    ),
    ("picking", "same steps", with_view(steps=lambda self, state, move: ("take",))),
    ("picking", "begin another's", with_view(steps=lambda self, state, move: ("take",) * int(move[-1]))),
    ("drawing", "ZeroDivisionError", with_view(draw=small_only)),
    ("drawing", "must return a Frame", with_view(draw=lambda self, scene: "board")),
    ("drawing", "Wrong color", with_view(draw=lambda self, scene: Frame(text=[("blurple", "x")]))),
    (
        "drawing",
        "lie on the drawing",
        with_view(draw=lambda self, scene: Frame(text="x", targets={"a": Rect(5, 5)})),
    ),
    (
        "drawing",
        "overlap",
        with_view(draw=lambda self, scene: Frame(text="x", targets=dict.fromkeys("ab", Rect(0, 0)))),
    ),
    ("drawing in ASCII", "●", with_view(draw=lambda self, scene: Frame(text="●"))),
    ("drawing without colour", "cursor must show", with_view(draw=lambda self, scene: unmarked(scene))),
    ("drawing without colour", "colour alone", with_view(draw=by_colour)),
    ("opponent novice", "legal move", with_opponent(lambda turn: [Decision(move="take 9")])),
    ("opponent novice", "yield a decision", with_opponent(lambda turn: [])),
    (
        "opponent novice",
        "playable",
        with_opponent(lambda turn: [Decision(move="take 1", notes=(Note(label="x", line=("no",)),))]),
    ),
    ("secrets", "must hide something", with_cards(observe=lambda self, state, seat: state)),
    ("secrets", "must define observe", evolve(with_rules(obsevre=Cards.observe), hidden_information=True)),
    ("secrets", "blank the seed", evolve(CARDS, rules=Leaky)),
    (
        "sampling",
        "as what it observed",
        with_cards(sample=lambda self, observed, seat, seed: Hands((1, 2), observed.shown)),
    ),
    (
        "sampling",
        "one sample",
        with_cards(sample=lambda self, observed, seat, seed: Hands((next(COUNTER), 2))),
    ),
    ("options", "every seat exactly once", with_rules(teams=((0,), (0, 1)))),
    ("options", "tuples of seats", with_rules(teams=True)),
    ("options", "tuples of seats", with_rules(teams=(0, 1))),
    ("options", "every seat exactly once", with_rules(teams=("Red", "Blue"))),
    ("options", "True or False", with_rules(unlisted_moves=("any",))),
    ("sampling", "argument", with_cards(sample=lambda self, items: items[0])),
    ("playing on", "option named play_on", with_rules(play_on=lambda self, state: Heap(1))),
    (
        "teams",
        "same payoff",
        evolve(with_rules(teams=((0, 1),), __init__=lambda self: Pile.__init__(self)), options=None),
    ),
    (
        "drawing",
        "class must be declared",
        with_view(draw=lambda self, scene: Frame(text=[("class:acent", "x")])),
    ),
    ("format lossy", "same moves", evolve(PILE, formats=(LOSSY,))),
]


@pytest.mark.parametrize("game", [PILE, CARDS, FUSE], ids=lambda game: game.id)
def test_a_sound_game_passes(game):
    assert check_game(game) > 10


@pytest.mark.parametrize(
    ("rule", "detail", "game"), FAULTS, ids=[f"{rule}: {detail}" for rule, detail, _ in FAULTS]
)
def test_a_faulty_game_fails_by_the_rule_that_it_breaks(rule, detail, game):
    with pytest.raises(ContractError, match=detail) as failure:
        check_game(game)
    assert failure.value.rule == rule


def test_a_failure_under_one_option_gives_the_moves_that_reproduce_it():
    def play(self, state, move):
        if len(self.seats) == 3 and state.stones <= 3:
            raise RuntimeError("planted")
        return Pile.play(self, state, move)

    with pytest.raises(ContractError) as failure:
        check_game(with_rules(play=play))
    request = json.loads(str(failure.value).splitlines()[-1])
    assert request["options"]["seats"] == 3
    assert 10 - sum(int(move[-1]) for move in request["moves"][:-1]) <= 3


@pytest.mark.parametrize(
    ("skin", "detail"),
    [
        ({"view": type("Raises", (View,), {"draw": lambda self, scene: 1 / 0})}, "ZeroDivisionError"),
        ({"styles": {"dim": "#12345"}}, "Wrong color"),
        ({"styles": {"pile.stone": "bold"}}, "classes that the view declares"),
    ],
)
def test_a_faulty_skin_fails_under_its_own_name(skin, detail):
    with pytest.raises(ContractError, match=detail) as failure:
        check_game(PILE, skins=[Skin(id="odd", title="Odd", **skin)])
    assert failure.value.rule == "skin odd, drawing"


class Race(Pile):
    """Each side adds to its own count, and the first to twelve wins."""

    def start(self, seed):
        return (0, 0, 0)

    def turn(self, state):
        return state[2]

    def moves(self, state):
        return [] if self.outcome(state) else ["1", "2", "3"]

    def play(self, state, move):
        return (state[0] + int(move), state[1], 1) if state[2] == 0 else (state[0], state[1] + int(move), 0)

    def outcome(self, state):
        return Outcome.win(1 - state[2], "twelve") if max(state) >= 12 else None


@pytest.mark.parametrize(
    ("signs", "warned"), [((1, -1), None), ((-1, 1), "for North and East"), ((1, 1), "for East")]
)
def test_an_evaluation_with_the_wrong_sign_gets_a_warning(recwarn, signs, warned):
    rules = type(
        "Judged", (Race,), {"evaluate": lambda self, state, seat: signs[seat] * (state[0] - state[1])}
    )
    check_game(evolve(PILE, rules=lambda: rules(), options=None, levels=()))
    messages = [str(warning.message) for warning in recwarn if warning.category is ContractWarning]
    assert [warned in message for message in messages] == ([True] if warned else [])
