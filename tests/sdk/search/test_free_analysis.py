"""The free opponent as an analyst, in each of its searches."""

import itertools
from functools import cache

import pytest

from minigames import FREE_LEVELS, Budget, Chance, Turn
from minigames.rules.simultaneous import in_turns
from minigames.search import think
from tests.benchmarks.free_opponent.games import RULES
from tests.sdk.rules.test_chance_and_secrets import AUCTION, PIGS, ROLLS, WHIST, Bet, Hands, Table
from tests.sdk.search.test_free_opponent import JudgedPile
from tests.toys import Heap, Pile

GAMES = {
    "mcts": RULES["connect-four"](),
    "alpha_beta": RULES["evaluated-connect-four"](),
    "expectimax": PIGS[1],
    "fitted": PIGS[0],
    "dice": PIGS[2],
    "cards": WHIST["Whist"](WHIST["Options"](tricks=7)),
    "bids": in_turns(AUCTION["Auction"](AUCTION["Options"]())),
}
every_game = pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)


def analyse(rules, state, nodes=1000, **request):
    seen = rules.observe(state, rules.turn(state))
    *_, last = think(Turn(rules=rules, state=seen, budget=Budget(seconds=60, nodes=nodes), **request))
    return last


def weighed(decision):
    return [decision, *decision.alternatives]


def played(rules, state, line):
    for move in line:
        assert move in rules.moves(state)
        state = rules.play(state, move)
    return state


@cache
def positions(rules):
    """Some positions of a random game, with its last."""
    chance, states = Chance(3), [rules.start(3)]
    while moves := rules.moves(states[-1]):
        states.append(rules.play(states[-1], chance.choice(moves)))
    return states[-2 :: -max(1, len(states) // 4)]


@every_game
@pytest.mark.parametrize("lines", [1, 3])
def test_it_gives_the_lines_asked_for_and_each_can_be_played(rules, lines):
    for state in positions(rules):
        decision = analyse(rules, state, lines=lines)
        found, seat = weighed(decision), rules.turn(state)
        assert len({one.move for one in found}) == len(found) == min(lines, len(rules.moves(state)))
        assert [one.score for one in found] == sorted((one.score for one in found), reverse=True)
        assert decision.depth >= 1
        for one in found:
            assert one.line[0] == one.move
            end = played(rules, state, one.line)
            assert 0 < one.score < 1 or rules.outcome(end).payoffs[seat] == one.score


@every_game
def test_it_weighs_only_the_moves_named(rules):
    for state in positions(rules):
        among = tuple(rules.moves(state)[-2:])
        assert {one.move for one in weighed(analyse(rules, state, lines=2, among=among))} == set(among)
        assert analyse(rules, state, lines=2, among=among[:1] * 2).alternatives == ()


@every_game
def test_fixed_work_repeats_whatever_the_seed_and_the_searches_before(rules):
    state = positions(rules)[2]
    first = analyse(rules, state, lines=2)
    analyse(rules, positions(rules)[1], lines=3)
    assert analyse(rules, state, lines=2, seed=99) == first


def test_fixed_work_does_not_use_a_fit_that_was_interrupted():
    def pig():
        return type(PIGS[0])(type("Options", (), {"goal": 30, "players": 2}))

    state, interrupted, polls = Table(scores=(3, 9), at_stake=8, seed=0), pig(), itertools.count()
    list(think(Turn(rules=interrupted, state=state, cancelled=lambda: next(polls) > 3)))
    assert analyse(interrupted, state, lines=2) == analyse(pig(), state, lines=2)


@every_game
def test_on_the_clock_it_reports_as_it_goes_and_stops_when_cancelled(rules):
    state, seen = positions(rules)[-1], []
    turn = Turn(
        rules=rules,
        state=rules.observe(state, rules.turn(state)),
        lines=3,
        budget=Budget(seconds=600),
        cancelled=lambda: len(seen) >= 3,
    )
    for decision in think(turn):
        seen.append(decision)
    assert len(seen) >= 3
    assert all(len(weighed(decision)) == min(3, len(rules.moves(state))) for decision in seen)


@every_game
def test_it_answers_with_no_time_at_all(rules):
    state = positions(rules)[2]
    *_, last = think(Turn(rules=rules, state=state, lines=2, budget=Budget(seconds=0)))
    assert last.move in rules.moves(state)


@pytest.mark.parametrize("stones", [100, 1000])
def test_the_work_is_the_same_however_long_the_playouts(stones):
    class Counted(Pile):
        plays = 0

        def play(self, state, move):
            self.plays += 1
            return super().play(state, move)

        def sample(self, observed, seat, seed):
            return observed

    rules = Counted()
    analyse(rules, Heap(stones), nodes=5000, lines=1)
    assert 3000 < rules.plays < 5500


@pytest.mark.parametrize("kind", [Pile, JudgedPile])
@pytest.mark.parametrize("stones", range(3, 11))
def test_every_line_is_proved_in_a_small_game(kind, stones):
    decision = analyse(kind(), Heap(stones), nodes=FREE_LEVELS[-1].opponent.review_nodes, lines=3)
    assert {one.move: one.score for one in weighed(decision)} == {
        f"take {count}": (stones - count) % 4 == 0 for count in (1, 2, 3)
    }


@pytest.mark.parametrize("rules", PIGS)
def test_banking_a_win_is_proved_and_rolling_for_it_is_not(rules):
    decision = analyse(rules, Table(scores=(20, 29), at_stake=10, seed=1), lines=2)
    assert (decision.move, decision.score, decision.summary) == ("hold", 1, "wins")
    assert 0 < decision.alternatives[0].score < 1


def test_a_roll_that_always_wins_is_still_no_proof():
    assert 0.9 < analyse(Bet(6, ROLLS[0]), (0, None), lines=1).score < 1


@pytest.mark.parametrize("rules", PIGS)
def test_no_analysis_depends_on_the_real_dice(rules):
    first, second = (analyse(rules, Table(scores=(4, 9), at_stake=7, seed=seed), lines=2) for seed in (1, 2))
    assert first == second


@pytest.mark.parametrize("among", ["ce", "bf", "ag"])
def test_noise_does_not_tell_a_move_from_its_mirror_image(among):
    rules = GAMES["mcts"]
    decision = analyse(rules, rules.start(0), nodes=8000, lines=2, among=tuple(among))
    assert decision.score - decision.alternatives[0].score < 0.05


@pytest.mark.parametrize(("other", "worse"), [("paper", False), ("scissors", False), ("pebble", True)])
def test_of_moves_made_at_once_only_a_dominated_one_is_worse(other, worse):
    rules = in_turns(Hands())
    decision = analyse(rules, rules.start(0), nodes=8000, lines=2, among=("rock", other))
    assert (decision.score - decision.alternatives[0].score > 0.05) == worse


def test_an_evaluation_that_favours_the_last_mover_does_not_swing_with_the_depth():
    class Fickle(Pile):
        def evaluate(self, state, seat):
            return -50 if seat == state.to_move else 50

    decisions = list(think(Turn(rules=Fickle(), state=Heap(60), lines=1, budget=Budget(depth=5))))
    assert [decision.score for decision in decisions[1:]] == pytest.approx([0.5] * 4)
