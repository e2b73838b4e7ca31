"""The ration, the compensation and the tie-break."""

import re
from collections import Counter

import pytest
from attrs import evolve

from minigames import Chance, IllegalMove, Scene
from minigames.options import preset_of
from minigames_dual_clash import GAME
from minigames_dual_clash.rules.rules import split
from minigames_dual_clash.view.view import DualClashView
from tests.plugins.dual_clash.support import (
    BALANCED,
    DIRECT,
    MODES,
    after,
    mode_id,
    position,
    random_game,
    random_options,
    rules_for,
)

every_mode = pytest.mark.parametrize("mode", MODES, ids=mode_id)


@every_mode
def test_each_preset_is_recognised_in_every_mode_and_the_defaults_are_classic(mode):
    assert preset_of(GAME, {**mode, "players": 3}).id == "classic"
    assert preset_of(GAME, {**BALANCED, **mode, "players": 3}) is GAME.presets[0]


@every_mode
@pytest.mark.parametrize("ration", [1, 3])
def test_a_ration_takes_away_only_the_blows_drops_and_bombs_beyond_it(mode, ration):
    options = random_options(ration) | mode
    rules, unlimited = rules_for(**options, ration=ration), rules_for(**options)
    used = Counter()
    for state, move in random_game(rules, ration):
        seat = state.to_move
        assert state.rations[seat] == ration - used[seat]
        moves = unlimited.moves(evolve(state, rations=()))
        barred = [each for each in moves if used[seat] == ration and split(each)[0] not in ("", "detonate")]
        assert rules.moves(state) == [each for each in moves if each not in barred]
        for each in {split(each)[0]: each for each in barred}.values():
            with pytest.raises(IllegalMove, match="you have used your"):
                rules.parse(state, each)
        used[seat] += split(move)[0] not in ("", "detonate")
    assert max(used.values()) == ration


def test_a_bomb_uses_the_ration_when_it_is_planted_and_can_still_be_detonated():
    rules, state = position("rbn", turns_played=2, ration=1)
    state = after(rules, state, "bomb b2", "g7")
    assert state.rations == (0, 1)
    assert after(rules, state, "detonate b2").rations == (0, 1)
    for steps in [("a1",), ("c1",), ("bomb",)]:
        assert DualClashView(rules).refusal(state, steps) == "you have used your one blow, drop or bomb"


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"ration": 1, **DIRECT}, "one blow or bomb"),
        ({"ration": 2}, "2 blows, drops or bombs"),
        ({"ration": 5, "bombs": False, **DIRECT}, "5 blows"),
    ],
)
def test_the_help_names_what_the_ration_covers(options, words):
    assert f"a ration of {words} for the whole game" in rules_for(**options).help
    assert "ration" not in rules_for().help


@every_mode
@pytest.mark.parametrize("seed", range(6))
def test_compensation_comes_at_the_end_and_goes_by_who_moved_last(mode, seed):
    rules = rules_for(**random_options(seed), **mode, ration=1, compensation=True)
    state, chance, seats = rules.start(0), Chance(seed), range(len(rules.seats))

    def added(seat):
        return state.score(seat % len(seats)) - evolve(state, compensation=()).score(seat % len(seats))

    while not state.is_over:
        assert not any(map(added, seats))
        last, state = state.to_move, rules.play(state, chance.choice(rules.moves(state)))
    assert added(last) == 0 < added(last + 1)
    assert tuple(added(last + step) for step in seats) == rules.compensation
    assert rules.outcome(state).scores == tuple(map(state.score, seats))


def test_the_help_says_what_not_moving_last_is_worth():
    assert "the other player adds 5 to their score" in rules_for(compensation=True, **DIRECT).help
    assert re.search(r"next add \d, \d and \d to", rules_for(compensation=True, players=4).help)
    assert "moves last" not in rules_for().help


@pytest.mark.parametrize(
    ("rows", "points", "winner", "reason"),
    [
        ("rbbnnnn", (9, 0, 0), 1, "no turns are left, 2 to 1 to 0"),
        ("rrbby", (5, 7, 9), 1, "level at 2, and 7 to 5 on move points"),
        ("rby", (5, 5, 6), 2, "level at 1, and 6 to 5 to 5 on move points"),
        ("rrbby", (5, 5, 9), None, "level at 2, and at 5 move points"),
    ],
)
def test_with_the_tie_break_the_top_score_wins_and_then_its_move_points(rows, points, winner, reason):
    rules, state = position(rows, turns_played=98, players=3, tie_break=True)
    outcome = rules.outcome(evolve(state, points=points))
    assert outcome.payoffs == tuple(1 / 3 if winner is None else seat == winner for seat in range(3))
    assert reason in outcome.reason


def test_the_panel_shows_the_rations_and_the_compensation_in_its_narrowest_width():
    rules, state = position("rb", players=4, ration=2, compensation=True, **DIRECT)
    state = evolve(after(rules, state, "blow a1"), rations=(1, 0, 2, 2), compensation=(0, 3, 2, 1))
    text = "".join(part for _, part in DualClashView(rules).draw(Scene(state=state)).panel)
    for expected in ["left: Red 1, Blue 0, Yellow 2, Green 2", "get 3, 2 and 1 points"]:
        assert re.search(expected, text)
    assert max(map(len, text.split("\n")[:6])) <= 28
