from random import Random

import pytest

from minigames import Outcome, RoundEnd, Rules, SimultaneousRules
from minigames.contract import Breach, check_outcome, round_end_of
from minigames.rules.simultaneous import Round, in_turns


@pytest.mark.parametrize(
    ("payoffs", "scores", "teams", "places"),
    [
        ((2 / 3, 1 / 3), None, (), (1, 2)),
        ((0.5, 0.5), (3, 9), (), (1, 1)),
        ((0, 1, 0, 0), None, (), (2, 1, 2, 2)),
        ((0, 1, 0, 0), (104, 20, 55, 55), (), (4, 1, 2, 2)),
        ((0, 1, 0), (1, 9, 5), (), (3, 1, 2)),
        ((0, 1, 0), (1, 5, 9), (), (2, 1, 2)),
        ((0.5, 0.5, 0, 0), (7, 7, 30, 9), (), (1, 1, 4, 3)),
        ((0, 1, 0, 1), (1, 8, 2, 9), ((0, 2), (1, 3)), (2, 1, 2, 1)),
    ],
)
def test_places_follow_the_payoffs_and_then_the_scores(payoffs, scores, teams, places):
    assert Outcome(payoffs=payoffs, reason="the end", scores=scores).places(teams) == places


def test_a_ranked_outcome_places_and_values_the_seats_by_score():
    random = Random(1)
    for _ in range(300):
        scores = [random.randrange(-2, 4) for _ in range(random.randint(2, 8))]
        sign = random.choice((1, -1))
        outcome = Outcome.ranked(scores, "points", lowest_wins=sign < 0)
        check_outcome(outcome, len(scores))
        assert outcome.places() == tuple(1 + sum(sign * b > sign * a for b in scores) for a in scores)
        values = [outcome.value(seat) for seat in range(len(scores))]
        assert outcome.places() == tuple(1 + sum(b > a for b in values) for a in values)


def test_the_value_is_the_stake_or_the_solo_score():
    gammon = Outcome.win(1, "a gammon", stake=2)
    assert (gammon.value(0), gammon.value(1), Outcome.draw("level").value(0)) == (-2, 2, 0)
    assert Outcome.solo(1200, "stuck").value(0) == 1200
    with pytest.raises(Breach, match="stake"):
        check_outcome(Outcome.win(0, "nothing", stake=0), 2)


class Bids(SimultaneousRules):
    def __init__(self, end):
        self.end = end

    def start(self, seed):
        return 0

    def moves(self, state, seat):
        return ["1", "2"]

    def play(self, state, moves):
        return state + 1

    def outcome(self, state):
        return None

    def round_end(self, state, moves, after):
        return self.end(moves)


def ends_of(rules: Rules, moves):
    state = rules.start(0)
    for move in moves:
        before, state = state, rules.play(state, move)
        yield round_end_of(rules, before, move, state)


def test_moves_made_at_once_end_a_round_only_when_all_are_in():
    rules = in_turns(Bids(lambda moves: RoundEnd(kind="trick", text=str(moves), shown=7)))
    assert list(ends_of(rules, "12")) == [
        None,
        RoundEnd(kind="trick", text="{0: '1', 1: '2'}", shown=Round(7)),
    ]


@pytest.mark.parametrize(
    "end",
    [
        "trick",
        RoundEnd(kind="hand", text="Over."),
        RoundEnd(kind="trick", text=""),
        RoundEnd(kind="deal", text="Over."),
        RoundEnd(kind="deal", text="Over.", standing=(1,)),
    ],
)
def test_a_malformed_end_of_a_round_is_a_breach(end):
    with pytest.raises(Breach):
        list(ends_of(in_turns(Bids(lambda moves: end)), "12"))
