"""States that differ in a way that matters give the network different rows."""

from itertools import combinations
from random import Random
from typing import NamedTuple

import pytest

from minigames import Chance, Outcome, Rules, View
from minigames.learning import new_model
from minigames.learning.inputs import as_rows
from minigames.learning.kernel.readers import Encoder
from minigames.learning.schema import MOST_EXAMPLES, NOTHING, SchemaFinder
from tests.sdk.learning.test_study import afterstate_rows, game_of


def distinct_rows(examples, values):
    encoder = Encoder(SchemaFinder(1).reading(examples).schema, NOTHING.schema, None, None)
    return len({encoder.row(value, 0) for value in values})


@pytest.mark.parametrize("numbers", [range(30), range(-20, 20), range(5), [2, 4, 8, 16, 32], [0.0, 0.5] * 9])
def test_none_is_not_read_as_any_number(numbers):
    values = [None, *set(numbers)]
    assert distinct_rows(values, values) == len(values)


def test_a_tile_that_random_play_never_made_is_still_told_from_the_others():
    assert distinct_rows([None, 2, 4, 8, 16, 32], [None, 32, 512, 1024]) == 4


@pytest.mark.parametrize("width", [2, 3, 4, 6])
def test_every_column_is_looked_at_however_many_examples_there_are(width):
    random = Random(width)
    examples = [
        tuple(f"{column}{random.choice('ab')}" for column in range(width)) for _ in range(MOST_EXAMPLES - 1)
    ]
    assert distinct_rows(examples, set(examples)) == 2**width


class Cup(NamedTuple):
    seed: int
    dice: tuple
    throws: int = 0


class Keeping(Rules):
    """Keep some of four dice and throw the rest again, for the highest sum."""

    seats = ("Player",)

    def start(self, seed):
        return self.play(Cup(seed, (), -1), "keep")

    def turn(self, state):
        return 0

    def moves(self, state):
        kept = {own for count in range(5) for own in combinations(map(str, state.dice), count)}
        return [" ".join(["keep", *own]) for own in sorted(kept) if state.throws < 5]

    def play(self, state, move):
        dice, chance = [int(face) for face in move.split()[1:]], Chance(state.seed, state.throws + 1)
        dice += [chance.below(6) + 1 for _ in range(4 - len(dice))]
        return Cup(state.seed, tuple(sorted(dice)), state.throws + 1)

    def outcome(self, state):
        return None if self.moves(state) else Outcome.solo(sum(state.dice), "thrown")


def test_the_afterstate_of_keeping_dice_is_the_dice_kept_and_shows_no_roll():
    rules = Keeping()
    model = new_model(rules, View(rules))
    width = game_of(rules, model).encoder.width
    assert model.design["dice"] == "agreed"
    for dice in ((1, 1, 6, 6), (1, 2, 3, 6), (2, 2, 2, 5)):
        [rows] = {afterstate_rows(rules, model, Cup(seed, dice)) for seed in range(4)}
        rows = as_rows(rows, width)
        assert len(rows) == len({row.tobytes() for row in rows}) == len(rules.moves(Cup(0, dice)))
