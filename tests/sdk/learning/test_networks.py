"""The networks' gradients, and what is done with whole models."""

import copy
import json
from random import Random

import numpy as np
import pytest

from minigames.learning import Model, merged
from minigames.learning.game import LearnedGame
from minigames.learning.inputs import as_rows
from minigames.learning.networks import Errors
from tests.sdk.learning.games import studied
from tests.sdk.learning.test_study import random_states


@pytest.mark.parametrize("name", ["noughts", "race-for-three", "hex", "hearts"])
def test_the_gradients_agree_with_finite_differences(name):
    rules, model = studied(name)
    network, encoder = model.network, LearnedGame(rules, model.network, Random(0)).encoder
    rows = as_rows(
        b"".join(encoder.row(state, rules.turn(state)) for state in random_states(rules, 1, 7)), encoder.width
    )
    random = np.random.default_rng(0)
    weights = {
        key: (array + 0.05 * random.standard_normal(array.shape)).astype(np.float32)
        for key, array in model.weights.items()
    }

    def outputs(weights):
        values, logits = network.forward(weights, rows, np.random.default_rng(1))
        return np.log(values / (1 - values)) if network.design.is_bounded else values, logits

    errors = [random.standard_normal(part.shape).astype(np.float32) for part in outputs(weights)]
    gradients = network.backward(weights, Errors(errors[0], errors[1] if network.design.has_policy else None))
    assert gradients.keys() == weights.keys() - {"spread", "tuples"}
    for key, gradient in gradients.items():
        if size := float(np.linalg.norm(gradient)):
            step = 0.002 * gradient / size
            up, down = (outputs(weights | {key: weights[key] + way * step}) for way in (1, -1))
            change = sum(float(((a - b) * error).sum()) for a, b, error in zip(up, down, errors, strict=True))
            assert change / 0.004 == pytest.approx(size, rel=0.05), key


def test_merging_averages_the_layers_and_keeps_an_entry_that_only_one_learner_changed():
    base = Model({}, {"first": np.zeros(2, np.float32), "tuples": np.zeros(3, np.float32)}, games=10)
    one = Model({}, {"first": np.float32([2, 0]), "tuples": np.float32([2, 4, 0])}, games=13)
    other = Model({}, {"first": np.float32([4, 2]), "tuples": np.float32([0, 2, 0])}, games=14)
    both = merged(base, [one, other])
    assert (both.weights["first"].tolist(), both.weights["tuples"].tolist(), both.games) == (
        [3, 1],
        [2, 3, 0],
        17,
    )


def places_in(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(min(len(value), 3)):
            yield from places_in(value[key], (*path, key))


@pytest.mark.parametrize("name", ["noughts", "hex", "guessing", "race"])
def test_a_design_with_any_value_changed_is_refused_or_can_still_play(name):
    from tests.sdk.learning.test_play import decide

    rules, model = studied(name)
    design, random, refused = json.loads(json.dumps(model.design)), Random(0), 0
    Model(design, model.weights).check()
    for *path, key in list(places_in(design))[1:]:
        part = changed = copy.deepcopy(design)
        for step in path:
            part = part[step]
        part[key] = random.choice([None, -7, 0, 300, 10**9, 1e30, "x", [], [[]], True])
        try:
            (damaged := Model(changed, model.weights)).check()
        except ValueError:
            refused += 1
        else:
            state = rules.start(0)
            assert decide(rules, damaged, state, nodes=3).move in rules.moves(state), (path, key)
    assert refused > 10


@pytest.mark.parametrize("damage", [lambda array: array[1:], lambda array: array * np.nan])
def test_damaged_weights_are_refused(damage):
    model = studied("noughts")[1]
    with pytest.raises(ValueError, match="weights"):
        Model(model.design, model.weights | {"tuples": damage(model.weights["tuples"])}).check()
