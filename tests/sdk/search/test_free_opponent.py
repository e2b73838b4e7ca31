import itertools
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest
from attrs import evolve

from minigames import Budget, Chance, Outcome, Rules, Turn
from minigames.search import think
from minigames.search.alphabeta import Search
from minigames.search.fitted_evaluation import FOR_DICE, FOR_SHORT_PLAYOUTS, fitted_evaluation
from tests.benchmarks.free_opponent.features import CheckersWithoutEvaluation
from tests.benchmarks.free_opponent.games import RULES
from tests.toys import PILE, Heap, HeapOptions, Pile


class JudgedPile(Pile):
    def evaluate(self, state, seat):
        return 0


def decide(rules, state, seed=0, **budget):
    *_, last = think(Turn(rules=rules, state=state, seed=seed, budget=Budget(seconds=60, **budget)))
    return last


@pytest.mark.parametrize(("kind", "label"), [(Pile, "mcts"), (JudgedPile, "alpha_beta")])
@pytest.mark.parametrize("stones", range(1, 13))
def test_it_proves_wins_and_losses(kind, label, stones):
    decision = decide(kind(), Heap(stones))
    assert decision.notes[0].label == label
    assert decision.score == (1 if stones % 4 else 0)
    if stones % 4:
        assert decision.move == f"take {stones % 4}"


@pytest.mark.parametrize("kind", [Pile, JudgedPile])
@pytest.mark.parametrize("seats", [1, 2, 3, 4])
@pytest.mark.parametrize("level", PILE.levels, ids=lambda level: level.id)
def test_every_level_takes_a_win_for_any_number_of_seats(kind, seats, level):
    budget = level.opponent.budget
    decision = decide(
        kind(HeapOptions(seats=seats)), Heap(3, seats - 1), nodes=budget.nodes, depth=budget.depth
    )
    assert (decision.move, decision.summary) == ("take 3", "wins")


@pytest.mark.parametrize("kind", [Pile, JudgedPile])
def test_it_plays_well_when_turns_do_not_alternate(kind):
    class Again(kind):
        """Taking two earns another turn."""

        def play(self, state, move):
            left = state.stones - int(move[-1])
            return Heap(left, state.to_move if move == "take 2" and left else 1 - state.to_move)

    rules = Again()

    @cache
    def first_seat_wins(state):
        if outcome := rules.outcome(state):
            return outcome.payoffs[0] == 1
        return (all if state.to_move else any)(
            first_seat_wins(rules.play(state, move)) for move in rules.moves(state)
        )

    for state in filter(first_seat_wins, map(Heap, range(1, 11))):
        assert first_seat_wins(rules.play(state, decide(rules, state).move))


@pytest.mark.parametrize("kind", [Pile, JudgedPile])
def test_the_seed_alone_decides_a_limited_search(kind):
    def moves():
        return [decide(kind(), Heap(60), seed, nodes=30, depth=2).move for seed in range(12)]

    assert moves() == moves()
    assert len(set(moves())) > 1


@pytest.mark.parametrize("kind", [Pile, JudgedPile])
def test_it_moves_with_no_time_at_all(kind):
    decisions = list(think(Turn(rules=kind(), state=Heap(60), budget=Budget(seconds=0))))
    assert decisions[-1].move in kind().moves(Heap(60))


def test_a_search_on_the_clock_keeps_its_tree_and_one_of_fixed_size_does_not():
    def trials(history, **budget):
        state = Heap(60 - len(history), len(history) % 2)
        *_, last = think(Turn(rules=rules, state=state, history=history, budget=Budget(**budget)))
        return int(last.notes[0].text.split()[2].replace(",", "")), last.notes[0].data["simulations"]

    rules, polls = Pile(), itertools.count()
    *_, _ = think(
        Turn(rules=rules, state=Heap(60), budget=Budget(seconds=60), cancelled=lambda: next(polls) > 9000)
    )
    assert trials(("take 1",), nodes=5, seconds=60) == (5, 5)
    inherited, made = trials(("take 1",), seconds=0)
    assert (inherited > 50, made) == (True, 0)


@pytest.mark.parametrize(("name", "fits"), [("checkers", True), ("connect-four", False)])
def test_an_evaluation_is_fitted_only_where_material_foretells_the_result(name, fits):
    rules = RULES[name]()
    evaluation = fitted(rules, FOR_SHORT_PLAYOUTS)
    assert bool(evaluation) == fits
    if evaluation:
        start = rules.start(0)
        ahead = start._replace(board=start.board.replace("o", ".", 3))
        assert evaluation(ahead)[0] > evaluation(start)[0] + 0.05


def fitted(rules, purpose):
    return fitted_evaluation(Turn(rules=rules, state=rules.start(0), budget=Budget(seconds=60)), purpose)


def test_a_fitted_evaluation_counts_the_kits_pieces():
    rules = CheckersWithoutEvaluation()
    evaluation, start = fitted(rules, FOR_SHORT_PLAYOUTS), rules.start(0)
    ahead = evolve(start, pieces=start.pieces.remove(start.pieces.of(1).names()[:3]))
    assert evaluation(ahead)[0] > evaluation(start)[0] + 0.05


def test_the_authors_features_let_an_evaluation_be_fitted_and_get_only_what_the_seat_observes():
    class Race(Rules):
        """Its state is the seed, the plies, and each seat's rolls as text that is too long to be read."""

        def start(self, seed):
            return seed + 1, 0, "-" * 20, "-" * 20

        def turn(self, state):
            return state[1] % 2

        def moves(self, state):
            return ["roll"] if state[1] < 8 else []

        def play(self, state, move):
            seed, plies, *rolls = state
            rolls[plies % 2] += "-" * Chance(seed, plies).below(6)
            return seed, plies + 1, *rolls

        def outcome(self, state):
            return None if self.moves(state) else Outcome.ranked([*map(len, state[2:])], "further")

        def observe(self, state, seat):
            return 0, *state[1:]

    class Measured(Race):
        def features(self, state, seat):
            assert state[0] == 0
            return [len(state[2 + seat]), *[0] * 500]

    assert fitted(Race(), FOR_DICE) is None
    evaluation = fitted(Measured(), FOR_DICE)
    assert evaluation((1, 6, "-" * 32, "-" * 24))[0] > 0.7 > 0.3 > evaluation((1, 6, "-" * 24, "-" * 32))[0]


SEARCH = """
import sys
from minigames_host.plugins.kernels import SourceOnly
sys.meta_path.insert(0, SourceOnly("minigames.search.kernel"))
from minigames.search.kernel import tree
from tests.sdk.search.test_free_opponent import seeded_decisions
assert tree.__file__.endswith(".py")
print(seeded_decisions())
"""


def seeded_decisions():
    turns = [
        Turn(rules=rules, state=rules.start(0), seed=5, lines=lines, budget=Budget(nodes=nodes, seconds=60))
        for rules, lines, nodes in ((RULES["connect-four"](), 0, 600), (Pile(), 0, 300), (Pile(), 2, 2000))
    ]
    return repr([list(think(turn))[-1] for turn in turns])


def test_the_kernel_decides_the_same_compiled_and_interpreted():
    root = Path(__file__).parents[3]
    done = subprocess.run(
        [sys.executable, "-c", SEARCH], cwd=root, capture_output=True, text=True, check=True
    )
    assert done.stdout.strip() == seeded_decisions()


@pytest.mark.parametrize("seed", range(6))
def test_the_transposition_table_changes_no_value(seed):
    rules, chance = RULES["evaluated-connect-four"](), Chance(seed)
    state = rules.start(0)
    for _ in range(6):
        state = rules.play(state, chance.choice(rules.moves(state)))
    values = []
    for hashable in (True, False):
        search = Search(Turn(rules=rules, state=state, budget=Budget(seconds=60)))
        search.hashable = hashable
        values.append([search.value(state, depth, 0, -9, 9)[0] for depth in range(1, 6)])
    assert values[0] == values[1]
