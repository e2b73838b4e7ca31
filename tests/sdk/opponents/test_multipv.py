"""The search for the best several moves, driven by an engine such as a third party would write."""

from math import inf

import pytest

from minigames import (
    FREE_LEVELS,
    Budget,
    Chance,
    Finding,
    LevelSettings,
    MultiPV,
    OutOfBudget,
    Rules,
    Turn,
)

MOVES = tuple("abcdefgh")


class Letters(Rules):
    seats = ("One", "Two")
    start = turn = play = outcome = None

    def moves(self, state):
        return MOVES


def score_of(seed, move, depth):
    return Chance(seed, ord(move), depth).fraction()


class Engine(MultiPV):
    """Its scores are random. Each search is one node, and the moves in `proofs` are proved at depth 2."""

    def __init__(self, proofs=None, **request):
        super().__init__(Turn(rules=Letters(), state=None, **request), deepest=5)
        self.proofs, self.asked = proofs or {}, []

    def search(self, move, depth, floor):
        if self.must_stop(len(self.asked)):
            raise OutOfBudget
        self.asked.append((move, depth, floor))
        if depth >= 2 and move in self.proofs:
            return Finding(line=(move,), score=self.proofs[move], proved=True)
        score = score_of(self.turn.seed, move, depth)
        return Finding(line=(move, "a"), score=score, evaluation=move.upper()) if score > floor else None


def weighed(decision):
    return [decision, *decision.alternatives]


@pytest.mark.parametrize("seed", range(30))
def test_each_depth_gives_the_best_lines_among_the_chosen_moves(seed):
    chance = Chance(seed)
    lines, among = 1 + chance.below(9), tuple(chance.choice(MOVES) for _ in range(chance.below(7)))
    decisions = list(Engine(seed=seed, lines=lines, among=among).decisions())
    assert [decision.depth for decision in decisions] == [1, 2, 3, 4, 5]
    for decision in decisions:
        scores = {move: score_of(seed, move, decision.depth) for move in among or MOVES}
        best = sorted(scores, key=scores.get, reverse=True)[:lines]
        assert [(one.move, one.score, one.line, one.evaluation) for one in weighed(decision)] == [
            (move, scores[move], (move, "a"), move.upper()) for move in best
        ]


def test_the_last_best_moves_are_searched_first_and_the_rest_against_the_worst_of_them():
    engine = Engine(lines=2, budget=Budget(depth=2))
    first, _ = engine.decisions()
    best = [one.move for one in weighed(first)]
    one, two, third, *_ = engine.asked[len(MOVES) :]
    assert [one, two] == [(move, 2, -inf) for move in best]
    assert third[2] == min(score_of(0, move, 2) for move in best)


@pytest.mark.parametrize(
    ("limit", "depths"),
    [
        ({"cancelled": lambda: True}, [1]),
        ({"budget": Budget(nodes=1)}, [1]),
        ({"budget": Budget(nodes=20)}, [1, 2]),
    ],
)
def test_the_first_depth_always_finishes_and_an_unfinished_one_is_dropped(limit, depths):
    assert [decision.depth for decision in Engine(lines=3, **limit).decisions()] == depths


def test_a_proved_move_is_not_searched_again_and_deepening_ends_when_every_line_is_proved():
    engine = Engine({"c": 1}, lines=2)
    *_, last = engine.decisions()
    assert (last.move, last.score, last.depth) == ("c", 1, 5)
    assert [depth for move, depth, _ in engine.asked if move == "c"] == [1, 2]
    assert [decision.depth for decision in Engine({"c": 1}, lines=1).decisions()] == [1, 2]


def test_a_proved_draw_does_not_end_the_search_since_another_move_may_yet_win():
    *_, last = Engine({"c": 0.5}, lines=1, among=("c", "d")).decisions()
    assert last.depth == 5


def test_in_play_it_gives_one_move():
    *_, last = Engine().decisions()
    assert weighed(last) == [last] and last.move == max(MOVES, key=lambda move: score_of(0, move, 5))


def test_settings_follow_the_level_or_the_rating():
    named = {level.id: Budget(depth=number) for number, level in enumerate(FREE_LEVELS)}
    between = Budget(nodes=40), Budget(depth=70)
    settings = LevelSettings(FREE_LEVELS, named, {700: between}, default=Budget(depth=99))

    def asked(**request):
        turn, chosen = settings.for_turn(Turn(rules=Letters(), state=None, **request))
        return turn.budget.nodes, chosen.depth

    assert asked(opponent="master") == (None, 3)
    assert asked(opponent="coach") == (None, 99)
    assert asked(opponent="master", strength=700) == (40, 70)
    assert asked(strength=650) == (26, 35)
