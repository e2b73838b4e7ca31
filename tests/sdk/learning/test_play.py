"""Each way of practising learns, and the trained opponent plays and analyses soundly."""

import gc
import subprocess
import sys
from collections import Counter
from functools import cache
from pathlib import Path
from random import Random

import pytest

from minigames import Budget, Turn
from minigames.learning import Handicap, think
from minigames.learning.game import LearnedGame
from minigames.learning.kernel.nodes import Node
from minigames.learning.kernel.search import Search
from tests.sdk.learning.games import BUILDERS, Noughts, studied, trained
from tests.sdk.learning.test_study import random_states


def decide(rules, model, state, nodes=1, handicap=None, **fields):
    observed = rules.observe(state, rules.turn(state))
    turn = Turn(rules=rules, state=observed, budget=Budget(nodes=nodes, seconds=60), **fields)
    *_, decision = think(turn, model, handicap or Handicap())
    return decision


def score_against_random(rules, model, games, **settings):
    total, random = 0, Random(0)
    for game in range(games):
        state, own = rules.start(game), game % len(rules.seats)
        while moves := rules.moves(state):
            is_own = rules.turn(state) == own
            move = (
                decide(rules, model, state, seed=random.getrandbits(30), **settings).move
                if is_own
                else random.choice(moves)
            )
            state = rules.play(state, move)
        total += rules.outcome(state).payoffs[own]
    return total / games


@pytest.mark.parametrize(
    ("name", "games", "score"),
    [("noughts", 1500, 0.9), ("race", 500, 0.9), ("race-for-three", 500, 0.85), ("hex", 400, 0.9)],
)
def test_the_bare_network_learns_to_beat_random_play(name, games, score):
    assert score_against_random(*trained(name, games), 60) >= score


def test_it_learns_a_gamble_that_has_no_afterstate():
    rules, model = trained("gamble", 400)
    starts = [
        rules.start(0)._replace(left=(own, other), die=0) for own in (8, 11, 14) for other in (8, 11, 14)
    ]
    assert {decide(rules, model, state).move for state in starts} == {"leap"}


def test_it_learns_to_act_on_its_own_secret():
    rules, model = trained("guessing", 6000)
    for seed in range(12):
        assert decide(rules, model, state := rules.start(seed)).move == state.hands[0]


def test_moves_made_at_once_are_mixed():
    rules, model = trained("roshambo", 3000)
    counts = Counter(decide(rules, model, rules.start(0), nodes=50, seed=seed).move for seed in range(90))
    assert len(counts) == 3 and max(counts.values()) < 60


@pytest.mark.parametrize(("name", "games"), [("noughts", 1500), ("hex", 400)])
def test_a_handicap_weakens_it(name, games):
    rules, model = trained(name, games)
    for handicap in (Handicap(overlooked_share=0.97), Handicap(noise=2)):
        assert score_against_random(rules, model, 80, handicap=handicap) < 0.88


@cache
def exact(owners):
    """The first seat's payoff at noughts and crosses, with best play."""
    rules = Noughts()
    state = type(rules.start(0))("", owners)
    if outcome := rules.outcome(state):
        return outcome.payoffs[0]
    return (max, min)[rules.turn(state)](
        exact(rules.play(state, move).owners_seed) for move in rules.moves(state)
    )


@pytest.mark.parametrize("seed", range(8))
def test_every_proof_is_right_even_with_an_untrained_network_or_a_handicap(seed):
    rules, model = studied("noughts")
    for state in list(random_states(rules, seed))[3:]:
        seat, moves = rules.turn(state), rules.moves(state)
        values = {move: abs(seat - exact(rules.play(state, move).owners_seed)) for move in moves}
        decision = decide(rules, model, state, nodes=3000)
        assert values[decision.move] == max(values.values()) == decision.score
        analysis = decide(rules, model, state, nodes=3000, lines=9)
        assert {each.move: each.score for each in (analysis, *analysis.alternatives)} == values
        careless = decide(rules, model, state, nodes=300, handicap=Handicap(overlooked_share=0.5), seed=seed)
        assert careless.score not in (0, 1) or careless.score == values[careless.move]


def test_transpositions_are_searched_once():
    """Noughts and crosses has 5,478 positions, and its tree a hundred times as many."""
    rules, model = studied("noughts")
    decision = decide(rules, model, start := rules.start(0), nodes=30_000)
    assert (decision.score, decision.notes[0].data["proved"]) == (exact(start.owners_seed), True)


@pytest.mark.parametrize("name", BUILDERS)
def test_it_repeats_for_a_seed_and_analyses_only_the_moves_asked_for(name):
    rules, model = studied(name)
    for state in random_states(rules, 4, plies=7):
        first, _, again = (decide(rules, model, state, nodes=30, seed=seed) for seed in (1, 2, 1))
        assert first == again and first.move in rules.moves(state) and 0 <= first.score <= 1
        among = tuple(rules.moves(state)[-2:])
        analysis = decide(rules, model, state, nodes=30, lines=2, among=among)
        assert {each.move for each in (analysis, *analysis.alternatives)} == set(among)
        assert all(each.score <= analysis.score for each in analysis.alternatives)
        for move in first.line:
            assert move in rules.moves(state)
            state = rules.play(state, move)


@pytest.mark.parametrize("name", ["hex", "2048", "hearts"])
def test_it_answers_even_when_its_time_is_already_up(name):
    rules, model = studied(name)
    state = rules.start(0)
    turn = Turn(rules=rules, state=rules.observe(state, 0), cancelled=lambda: True)
    assert [decision.move in rules.moves(state) for decision in think(turn, model)] == [True]


INTERPRETED = """
import sys
from minigames_host.plugins.kernels import SourceOnly
sys.meta_path.insert(0, SourceOnly("minigames.learning.kernel"))
from minigames.learning.kernel import search
from tests.sdk.learning.test_play import seeded_decisions
assert search.__file__.endswith(".py")
print(seeded_decisions())
"""


def seeded_decisions():
    games = map(studied, ("noughts", "gamble", "hex"))
    decisions = [decide(rules, model, rules.start(0), nodes=60, seed=5) for rules, model in games]
    return repr([(one.line, round(one.score, 6)) for one in decisions])


def test_the_kernel_decides_the_same_compiled_and_interpreted():
    command, root = [sys.executable, "-c", INTERPRETED], Path(__file__).parents[3]
    done = subprocess.run(command, cwd=root, capture_output=True, text=True, check=True)
    assert done.stdout.strip() == seeded_decisions()


def test_a_lookahead_samples_worlds_that_differ():
    rules, model = studied("guessing")
    state = rules.start(0)
    analysis = decide(rules, model, state, nodes=3000, lines=1, among=(state.hands[0],))
    # An untrained rival names its card one time in three, whichever it holds, and that draws the game.
    assert 0.7 < analysis.score < 0.85


def test_a_prior_only_rules_moves_out_where_there_is_a_policy():
    rules, model = studied("hex")

    class Biased(type(rules)):
        def prior(self, state, moves):
            return [0 if move < "c" else 1000 if move == "e5" else 1 for move in moves]

    game = LearnedGame(biased := Biased(rules.options), model.network, Random(0))
    root = (search := Search(game, game.random)).root(biased.start(0), None, ())
    game.answer(model.weights, search)
    priors = {child.move: child.prior for child in root.children}
    assert min(priors) == "c1" and len(priors) == 15 and priors["e5"] < 0.2


@pytest.mark.parametrize("name", ["noughts", "hex", "race"])
def test_noise_changes_the_move_but_not_the_chances_that_are_reported(name):
    rules, model = studied(name)
    state = rules.start(0)
    noisy = [decide(rules, model, state, handicap=Handicap(noise=1), seed=seed) for seed in range(8)]
    assert len({one.move for one in noisy}) > 1
    for one in noisy:
        assert one.score == decide(rules, model, state, among=(one.move,)).score


@pytest.mark.parametrize("name", ["noughts", "race", "hex"])
def test_the_tree_is_gone_before_the_answer_is_given(name):
    def nodes():
        return sum(type(one) is Node for one in gc.get_objects())

    rules, model = studied(name)
    gc.collect()
    before = nodes()
    thinking = think(Turn(rules=rules, state=rules.start(0), budget=Budget(nodes=100, seconds=60)), model)
    assert next(thinking).move and nodes() == before
