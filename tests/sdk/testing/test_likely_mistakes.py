"""The faults and warnings that `check_game` finds over many games, each beside sound rules that resemble it."""

import json
import warnings
from functools import reduce
from itertools import combinations
from typing import NamedTuple

import pytest
from attrs import evolve, frozen

from minigames import FREE_LEVELS, Chance, Frame, Game, Outcome, RoundEnd, Rules, View
from minigames.kit import BoardRules, BoardView, Dice, DiceRules, Position, square
from minigames.testing import ContractError, ContractWarning, check_game, pace


@frozen
class Table:
    seed: int
    ply: int = 0
    rolled: tuple = ()


def rolling(roll, *, plies=24, hidden=False, blank=True, stuck_for_ever=False):
    class Rolling(Rules):
        def start(self, seed):
            return Table(seed)

        def turn(self, state):
            return state.ply % 2

        def moves(self, state):
            return [] if self.outcome(state) else ["roll", "throw"]

        def play(self, state, move):
            return Table(state.seed, state.ply + 1, roll(state))

        def outcome(self, state):
            return Outcome.draw("enough") if state.ply == plies and not stuck_for_ever else None

    if blank:
        Rolling.observe = lambda self, state, seat: evolve(state, seed=-1)
    return Game(id="rolling", title="Rolling", rules=Rolling, hidden_information=hidden, levels=())


def dice(chance, count=2):
    return tuple(chance.below(6) for _ in range(count))


STUCK = {
    "no number": lambda state: dice(Chance(state.seed)),
    "a number that stays": lambda state: dice(Chance(state.seed, 7)),
    "the seat's number": lambda state: dice(Chance(state.seed, state.ply % 2)),
    "a fraction": lambda state: (Chance(state.seed).fraction(),),
    "fewer choices each time": lambda state: (Chance(state.seed).choice(range(50 - state.ply)),),
    "one of two generators": lambda state: (
        *dice(Chance(state.seed, state.ply, 1), 1),
        Chance(state.seed).below(20),
    ),
    "the same deal": lambda state: (
        tuple(Chance(state.seed).shuffled(range(12))) if state.ply % 4 == 0 else ()
    ),
}
SOUND = {
    "the ply's number": lambda state: dice(Chance(state.seed, state.ply)),
    "a number added to the seed": lambda state: dice(Chance(state.seed + state.ply)),
    "one roll for four steps": lambda state: dice(Chance(state.seed, state.ply // 4)),
    "one long sequence": lambda state: dice(Chance(state.seed), state.ply + 1)[-1:],
    "one deck, worked out again": lambda state: (Chance(state.seed).shuffled(range(30))[state.ply],),
}


@pytest.mark.parametrize("hidden", [False, True])
@pytest.mark.parametrize("kind", STUCK)
def test_dice_that_repeat_are_named_with_their_line(kind, hidden):
    with pytest.raises(ContractError, match=r"same every turn: test_likely_mistakes.py, line \d+") as caught:
        check_game(rolling(STUCK[kind], hidden=hidden), playouts=1)
    assert caught.value.rule == "dice"


@pytest.mark.parametrize("hidden", [False, True])
@pytest.mark.parametrize("kind", SOUND)
def test_dice_that_change_pass(kind, hidden):
    assert check_game(rolling(SOUND[kind], hidden=hidden), playouts=1)


def test_a_secret_that_is_worked_out_again_for_each_guess_passes():
    game = rolling(lambda state: (4 * state.ply < Chance(state.seed).below(100),), hidden=True)
    assert check_game(game, playouts=1)


def test_dice_that_repeat_are_named_before_the_endless_game_that_they_cause(monkeypatch):
    monkeypatch.setattr("minigames.testing.playouts.LONGEST_GAME", 50)
    with pytest.raises(ContractError, match="same every turn"):
        check_game(rolling(STUCK["no number"], stuck_for_ever=True))


def test_a_dice_game_with_no_observe_is_told_to_blank_its_seed():
    assert "shown the seed" in warnings_of(rolling(SOUND["the ply's number"], blank=False))
    assert warnings_of(rolling(SOUND["the ply's number"])) == ""


def test_a_seed_that_only_chose_an_open_start_may_show():
    class Shuffled(rolling(lambda state: state.rolled, blank=False).rules):
        def start(self, seed):
            return Table(seed, rolled=dice(Chance(seed)))

    assert warnings_of(Game(id="shuffled", title="Shuffled", rules=Shuffled, levels=())) == ""


@frozen
class Deal:
    hands: tuple
    to_move: int = 0
    passed: tuple = ()
    trick: tuple = ()
    tricks: tuple = (0, 0, 0)


class Tricks(Rules):
    """Each seat lays two cards aside. A trick is then swept away with its last card, which no state shows."""

    seats = ("A", "B", "C")

    def start(self, seed):
        deck = Chance(seed).shuffled("abcdefghijklmnopqr")
        return Deal(tuple(tuple(sorted(deck[seat::3])) for seat in range(3)))

    def turn(self, state):
        return state.to_move

    def moves(self, state):
        return [
            " ".join(cards)
            for cards in combinations(state.hands[state.to_move], 1 if state.passed[2:] else 2)
        ]

    def play(self, state, move):
        hands = tuple(tuple(card for card in hand if card not in move) for hand in state.hands)
        after = evolve(state, hands=hands, to_move=(state.to_move + 1) % 3)
        if len(state.passed) < 3:
            return evolve(after, passed=(*state.passed, move))
        trick = (*state.trick, (move, state.to_move))
        if len(trick) < 3:
            return evolve(after, trick=trick)
        winner = max(trick)[1]
        tricks = tuple(count + (seat == winner) for seat, count in enumerate(state.tricks))
        return evolve(after, trick=(), tricks=tricks, to_move=winner)

    def outcome(self, state):
        return None if any(state.hands) else Outcome.ranked(state.tricks, "tricks")

    def observe(self, state, seat):
        hands = tuple(hand if own == seat else ("?",) * len(hand) for own, hand in enumerate(state.hands))
        return evolve(state, hands=hands, passed=("?",) * len(state.passed))

    def is_public(self, state, move):
        return len(state.passed) == 3


TRICKS = Game(id="tricks", title="Tricks", rules=Tricks, hidden_information=True)


@pytest.mark.parametrize("seed", range(0, 100, 20))
def test_a_card_that_is_swept_away_may_be_public(seed):
    assert check_game(TRICKS, playouts=1, seed=seed)


@pytest.mark.parametrize("is_public", [lambda state: True, lambda state: len(state.passed) >= 2])
def test_a_secret_pass_that_is_declared_public_is_named_where_it_happens(is_public):
    rules = type("Loud", (Tricks,), {"is_public": lambda self, state, move: is_public(state)})
    with pytest.raises(ContractError, match="a secret move is declared public") as caught:
        check_game(evolve(TRICKS, rules=rules), playouts=1)
    request = json.loads(str(caught.value).splitlines()[-1])
    *before, move = request["moves"]
    assert is_public(reduce(rules().play, before, rules().start(request["seed"]))) and len(move.split()) == 2


def warnings_of(game):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", ContractWarning)
        check_game(game, playouts=1)
    return " ".join(str(one.message) for one in caught)


@pytest.mark.parametrize(
    ("columns", "warns"), [(lambda room: 46, False), (lambda room: room, False), (lambda room: 47, True)]
)
def test_a_view_that_is_too_wide_for_the_usual_terminal_gets_a_warning(columns, warns):
    class Wide(View):
        def draw(self, scene):
            return Frame(text="#" * columns(scene.size[0]) + " " * 9)

    assert ("draws 47 columns" in warnings_of(evolve(rolling(lambda state: ()), view=Wide))) == warns


def pace_of(rules, **fields):
    return " ".join(pace.pace_warnings(Game(id="paced", title="Paced", rules=rules, **fields), rules()))


def test_slow_rules_are_named_with_their_hottest_function(monkeypatch):
    """The processor's clock is replaced by one that only `count_the_ways` moves on."""
    clock = [0.0]
    monkeypatch.setattr(pace.time, "thread_time", lambda: clock[0])

    def count_the_ways(state):
        clock[0] += 0.01
        return ()

    assert pace_of(rolling(lambda state: ()).rules) == ""
    slow = rolling(count_the_ways).rules
    assert "100 positions a second" in pace_of(slow)
    assert "count_the_ways() in test_likely_mistakes.py" in pace_of(slow)
    assert pace_of(slow, levels=()) == ""


def test_a_long_game_gets_a_warning_unless_the_search_can_stop_sooner():
    long = rolling(lambda state: (), plies=2500).rules
    deals = {"round_end": lambda self, state, move, after: RoundEnd(kind="deal", text="Dealt.")}
    assert "too long" in pace_of(long)
    for methods in (deals, {"evaluate": lambda self, state, seat: 0}):
        assert "too long" not in pace_of(type("Shorter", (long,), methods))


def on_a_board(**methods):
    """Three in a row, which claims every symmetry of its board."""

    class Row(BoardRules):
        board = square(4, diagonals=True)

        def start(self, seed):
            return Position(self.board.pieces())

        def moves(self, state):
            return [] if self.outcome(state) else self.open_cells(state.pieces).names()

        def open_cells(self, pieces):
            return pieces.empty

        def play(self, state, move):
            return Position(state.pieces.place(move, state.turn), 1 - state.turn)

        def has_won(self, pieces):
            return any(len(pieces.line(cell)) >= 3 for cell in pieces.occupied)

        def outcome(self, state):
            if self.has_won(state.pieces):
                return Outcome.win(1 - state.turn, "won")
            return None if self.open_cells(state.pieces) else Outcome.draw("full")

        def symmetries(self):
            return self.board.symmetries()

    return Game(id="row", title="Row", rules=type("Changed", (Row,), methods), view=BoardView, levels=())


def resting(self, pieces):
    below = {cell: self.board.ray(cell, "s")[:1] for cell in pieces.empty}
    return self.board.region([cell for cell in below if all(pieces[one] is not None for one in below[cell])])


def test_a_symmetry_that_the_rules_do_not_keep_gets_a_warning():
    def upright(self):
        return self.board.symmetries(keeping=[self.board.side("s")])

    assert "has no mirror image" in warnings_of(on_a_board(open_cells=resting))
    assert "end differently" in warnings_of(on_a_board(has_won=lambda self, pieces: pieces["a1"] is not None))
    assert warnings_of(on_a_board()) == warnings_of(on_a_board(open_cells=resting, symmetries=upright)) == ""


@pytest.mark.parametrize("claim", [square(4).symmetries, square(3).symmetries(), [1]])
def test_symmetries_must_be_those_of_the_board(claim):
    with pytest.raises(ContractError, match="must return symmetries of the game's own board"):
        check_game(on_a_board(symmetries=lambda self: claim), playouts=1)


def test_a_game_that_is_over_at_its_start_gets_only_that_warning():
    game = evolve(on_a_board(has_won=lambda self, pieces: True), levels=FREE_LEVELS)
    assert warnings_of(game).startswith("the game is over before") and "slow" not in warnings_of(game)


@pytest.mark.parametrize(
    ("outcome", "advice"),
    [
        (lambda: Outcome.win("Red", "won"), "a seat's index, from 0 to 1, and not 'Red'"),
        (lambda: Outcome.win(2, "won"), "a seat's index, from 0 to 1, and not 2"),
        (lambda: Outcome.win(-1, "won"), "a seat's index, from 0 to 1, and not -1"),
        (lambda: Outcome.ranked([3, 2.5], "komi"), "for half points, double them all"),
    ],
)
def test_a_result_that_cannot_be_kept_is_explained(outcome, advice):
    with pytest.raises(ContractError, match=advice):
        check_game(on_a_board(outcome=lambda self, state: None if state.pieces.empty else outcome()))


def test_a_traceback_shows_the_authors_line_however_deep_in_the_kit_it_ends():
    with pytest.raises(ContractError) as caught:
        check_game(on_a_board(start=lambda self, seed: Position(self.board.pieces({0: "a1 f6"}))))
    assert '"a1 f6"' in str(caught.value) and "KeyError: 'f6'" in str(caught.value)
    assert "playouts.py" not in str(caught.value)


def test_dice_that_are_made_anew_each_turn_are_explained_in_the_kits_terms():
    class Walk(NamedTuple):
        dice: Dice
        ply: int = 0

    class Walking(DiceRules):
        def start(self, seed):
            return Walk(Dice(seed))

        def turn(self, state):
            return state.ply % 2

        def moves(self, state):
            return [] if self.outcome(state) else ["roll"]

        def apply(self, state, move):
            return Walk(Dice(1).throw(6), state.ply + 1)

        def outcome(self, state):
            return Outcome.draw("enough") if state.ply == 20 else None

    with pytest.raises(ContractError, match=r"DiceRules draws .* Make Dice only in start"):
        check_game(Game(id="walk", title="Walk", rules=Walking, levels=()), playouts=1)
