"""Backgammon, Hearts and 2048, by their rule books."""

import hashlib
import inspect
import json
import re
from random import Random

import pytest
from attrs import evolve

from minigames import AmbiguousMove, IllegalMove, IncompleteMove, Profile, Turn, UnreadableMove
from minigames.contract import routes_of
from minigames.kit import Dice, Stacks
from minigames.options import configure
from minigames.testing import Terminal, check_game
from minigames_classics import GAMES
from minigames_classics.twenty_forty_eight import BOARD
from minigames_host.config.settings import Settings
from minigames_host.plugins.registry import Registry
from minigames_host.progress.starts import exercise_of

BY_ID = {game.id: game for game in GAMES.values() if game.id in ("backgammon", "hearts", "2048")}


def rules_of(id, **options):
    return configure(BY_ID[id], options)[0]


def playout(rules, seed):
    random, state = Random(seed), rules.start(seed)
    while moves := rules.moves(state):
        move = moves[int(random.random() * len(moves))]
        yield state, move, (state := rules.play(state, move))


@pytest.mark.parametrize(
    ("id", "options"), [("backgammon", {"match": 3}), ("hearts", {"target": 20}), ("2048", {})]
)
def test_it_keeps_the_contract(id, options):
    game = BY_ID[id]
    assert check_game(evolve(game, levels=game.levels[:1]), options=options, playouts=1) > 20


@pytest.mark.parametrize("id", BY_ID)
def test_it_agrees_with_openspiel(id):
    pytest.importorskip("pyspiel")
    from tests.plugins.classics.openspiel_cards_and_dice import REFEREES

    assert sum(map(REFEREES[id], range(4 if id == "hearts" else 2))) > 100


@pytest.mark.parametrize(("id", "lines"), [("backgammon", 160), ("hearts", 160), ("2048", 60)])
def test_its_rules_and_view_are_short(id, lines):
    view = BY_ID[id].view(rules_of(id))
    assert len(inspect.getsourcelines(inspect.getmodule(view))[0]) <= lines


@pytest.mark.parametrize(
    ("id", "options", "digest"),
    [
        ("backgammon", {"cube": False}, "97f9c812cc55"),
        ("hearts", {}, "b79696171af9"),
        ("2048", {}, "35624dafc194"),
    ],
)
def test_a_seed_always_gives_the_same_moves_so_that_stored_games_replay(id, options, digest):
    rules = rules_of(id, **options)
    listed = [list(rules.moves(state)) for state, _, _ in playout(rules, 1)]
    assert hashlib.sha256(repr(listed).encode()).hexdigest()[:12] == digest


@pytest.mark.parametrize("id", BY_ID)
def test_each_lesson_is_solved_by_each_of_its_solutions_and_there_is_a_rival(id):
    registry = Registry(Settings())
    installed = registry.game(id)
    lessons = registry.series(installed.game, Profile(), "lessons")
    assert len(lessons) >= 4
    for lesson, line in [(each, line) for each in lessons for line in each.solutions]:
        exercise = exercise_of(registry, installed, lesson, "")
        for move in line:
            assert exercise.stage == "open"
            exercise.play(move)
        assert exercise.stage == "solved", lesson.id
    assert registry.series(installed.game, Profile(wins={id: 1}), "rivals")


def position(mine, theirs, faces=(), **options):
    """The rules and a state with White to play. Whatever is not on the board is borne off."""
    rules = rules_of("backgammon", **options)
    sides = tuple(Stacks.of(26, {0: 15 - sum(side.values()), **side}) for side in (mine, theirs))
    return rules, rules.start(0)._replace(player=0, sides=sides, dice=Dice(0, faces=faces))


def described(rules, state):
    return sorted(rules.describe(state, move) for move in rules.moves(state))


def test_the_higher_die_opens_and_the_opening_roll_is_never_a_double():
    for state in map(rules_of("backgammon").start, range(60)):
        white, black = state.dice.faces
        assert white != black and state.player == (black > white)


@pytest.mark.parametrize(
    ("mine", "theirs", "faces", "moves"),
    [
        ({24: 1}, {12: 2}, (6, 5), ["65: 24/18"]),
        ({24: 1}, {12: 2, 7: 2}, (6, 5), ["65: 24/19"]),
        ({24: 1, 9: 1}, {6: 2, 12: 2, 21: 2}, (6, 5), ["65: 24/18", "65: 9/3"]),
        ({24: 1, 7: 1}, {7: 2, 12: 2}, (6, 5), ["65: 24/19 7/1"]),
        ({25: 2, 8: 1}, {3: 1, 6: 2}, (6, 3), ["63: bar/22*"]),
        ({25: 1, 8: 1}, {6: 2}, (6, 6), ["66: pass"]),
        ({8: 2}, {23: 2}, (3, 3), ["33: 8/5(2)"]),
        ({4: 1, 2: 2}, {1: 1}, (6, 5), ["65: 4/off 2/off"]),
        ({7: 1, 1: 1}, {1: 1}, (6, 6), ["66: 7/off 1/off"]),
    ],
)
def test_a_roll_is_played_as_fully_as_it_can_be(mine, theirs, faces, moves):
    assert described(*position(mine, theirs, faces)) == moves


def test_a_move_is_read_as_people_write_it():
    rules, state = position({24: 2, 13: 2}, {7: 1}, (6, 2))
    for written, others in {
        "62: 24/18* 13/11": ["13/11 24/18", "24-18, 13-11", " 26:24 / 18 *  13/11 ", "6-2: 24/18*\t13/11"],
        "62: 24/16": ["24/22/16", "22/16 24/22"],
        "62: 24/18*/16": ["24/18/16", "18/16 24/18*"],
    }.items():
        assert {rules.describe(state, rules.parse(state, text)) for text in [written, *others]} == {written}
    for text, error in {
        "24/18": IncompleteMove,
        "24/17": IllegalMove,
        "run": UnreadableMove,
        "": UnreadableMove,
    }.items():
        with pytest.raises(error):
            rules.parse(state, text)
    with pytest.raises(IllegalMove, match="the roll is 6-2"):
        rules.parse(state, "53: 24/16")
    rules, state = position({24: 1}, {7: 1, 3: 1}, (6, 2))
    with pytest.raises(AmbiguousMove, match=re.escape("24/18*/16 or 24/22*/16")):
        rules.parse(state, "24/16")
    rules, state = position({25: 1, 6: 1}, {1: 2}, (3, 2))
    assert rules.parse(state, "25/22 6/4") == rules.parse(state, "6/4 BAR/22")
    assert rules.split_moves("1) 62: 24/18 13/11 31: 8/5 6/5\n2) double take 66: pass, 8/5(2)") == [
        *("62: 24/18 13/11", "31: 8/5 6/5", "double", "take", "66: pass", "8/5(2)")
    ]


@pytest.mark.parametrize("seed", range(2))
def test_each_move_can_be_picked_and_is_read_back_from_its_hops_in_any_order(seed):
    rules, random = rules_of("backgammon", cube=False), Random(seed)
    view = BY_ID["backgammon"].view(rules)
    for state, move, _ in playout(rules, seed):
        assert set(routes_of(view, state, rules.moves(state)).values()) == set(rules.moves(state))
        assert rules.parse(state, rules.describe(state, move)) == move
        assert rules.parse(state, " ".join(random.sample(move.split(), len(move.split())))) == move


@pytest.mark.parametrize(
    ("theirs", "stake"), [({6: 14}, 1), ({18: 15}, 2), ({6: 14, 19: 1}, 3), ({6: 14, 25: 1}, 3)]
)
def test_a_gammon_counts_double_and_a_backgammon_triple_times_the_cube(theirs, stake):
    rules, state = position({5: 1}, theirs, (6, 5))
    outcome = rules.outcome(rules.play(state._replace(cube=4), rules.parse(state, "5/off")))
    assert (outcome.value(0), outcome.value(1)) == (4 * stake, -4 * stake)
    assert [rules.forfeit_stake(state._replace(cube=4), seat) for seat in (0, 1)] == [4, 4 * stake]


def test_resigning_costs_the_cube(minigames):
    minigames("play", "backgammon", "--hot-seat", "--seed", 5, input="13/7 8/7\ndouble\ntake\nresign\ny\n")
    assert json.loads(minigames("export"))["verdict"]["stake"] == 2


def test_only_the_taker_may_double_next():
    rules, state = position({24: 2}, {24: 2})
    doubled = rules.play(state, "double")
    assert (rules.turn(doubled), rules.moves(doubled)) == (1, ["take", "drop"])
    assert rules.outcome(rules.play(doubled, rules.parse(doubled, "pass"))).value(0) == 1
    state, offers = rules.play(doubled, "take"), []
    for _ in range(5):
        offers.append((rules.turn(state), "double" in rules.moves(state)))
        state = rules.play(state, rules.moves(state)[0])
    assert (state.cube, offers) == (2, [(0, False), (1, True), (1, False), (0, False), (1, True)])


@pytest.mark.parametrize("seed", range(6))
def test_a_match_has_no_doubling_in_its_crawford_game_nor_with_a_dead_cube(seed):
    rules, standings = rules_of("backgammon", match=3), [(0, 0)]
    for state, move, after in playout(rules, seed):
        is_crawford = [max(standing) for standing in standings][-2:] in ([0, 2], [1, 2])
        may_double = not is_crawford and state.owner in (None, state.player)
        is_live = standings[-1][state.player] + state.cube < 3
        if move in ("roll", "double"):
            assert may_double and is_live
        if end := rules.round_end(state, move, after):
            standings.append(end.standing)
        elif after.player != state.player and not is_crawford and after.owner in (None, after.player):
            assert ("double" in rules.moves(after)) == (standings[-1][after.player] + after.cube < 3)
    assert [max(standing) >= 3 for standing in standings][-2:] == [False, True]
    assert rules.outcome(after).scores == standings[-1]


@pytest.mark.parametrize("cube", [1, 8])
@pytest.mark.parametrize(
    ("mine", "theirs", "totals", "best"),
    [
        (7, 7, (0, 0), ("roll", "take")),
        (9, 4, (0, 0), ("roll", "take")),
        (4, 9, (0, 0), ("double", "drop")),
        (4, 9, (24, 0), ("double", "take")),
        (9, 4, (0, 24), ("double", "take")),
    ],
)
def test_every_level_uses_the_cube_by_its_chances_and_the_match_score(mine, theirs, totals, best, cube):
    rules, state = position({mine: 10}, {theirs: 10}, match=25)
    state = state._replace(cube=cube, scores=state.scores._replace(totals=totals))
    for opponent in (level.opponent for level in BY_ID["backgammon"].levels):
        turns = [
            Turn(rules=rules, state=own, opponent=opponent.id, budget=opponent.budget)
            for own in (state, rules.play(state, "double"))
        ]
        assert tuple(list(opponent.think(turn))[-1].move for turn in turns) == best


def test_backgammon_is_played_one_die_at_a_time():
    with Terminal("play", "backgammon", "--hot-seat", "--seed", "5") as terminal:
        terminal.wait_for("Pick a piece")
        terminal.type("13\n7\n")
        terminal.wait_for("x   x")
        terminal.type("8\n7\n")
        assert "61: 13/7 8/7" in terminal.wait_for("double")


def test_hearts_passes_left_right_across_and_not_at_all_and_ends_at_100_with_places():
    rules, directions, standings = rules_of("hearts"), [], [(0,) * 4]
    for state, move, after in playout(rules, 2):
        assert rules.is_public(state, move) == (" " not in move)
        if state.passer == 0:
            passed = move.split()
        elif state.passer == 3:
            [receiver] = {after.cards.holder(card) for card in passed}
            directions.append(receiver)
            world = rules.sample(rules.observe(after, 0), 0, 1)
            assert set(passed) <= set(world.cards.hands[receiver]) and "2C" in world.cards.at(
                rules.turn(world)
            )
        if (end := rules.round_end(state, move, after)) and end.kind == "deal":
            assert sum(end.standing) - sum(standings[-1]) in (26, 78) and len(end.shown.cards.trick) == 4
            standings.append(end.standing)
    assert directions == [way for way in ([1, 3, 2, 0] * 5)[: len(standings) - 1] if way]
    totals = standings[-1]
    assert max(standings[-2]) < 100 <= max(totals)
    assert rules.outcome(after).places() == tuple(1 + sum(other < own for other in totals) for own in totals)


def test_a_seat_learns_nothing_from_a_pass_between_two_others():
    rules, seen = rules_of("hearts"), []
    for choice in (-1, -100):
        state = rules.start(0)
        for seat in range(4):
            state = rules.play(state, rules.moves(state)[choice if seat == 1 else -1])
        seen.append((rules.observe(state, 0), rules.observe(state, 3), rules.observe(state, None)))
    assert seen[0] == seen[1]


def test_shooting_the_moon_gives_the_others_26():
    rules = rules_of("hearts", passing=False, target=26)
    state = rules.start(0)
    suits = [tuple(rank + suit for rank in "23456789TJQKA") for suit in "CDSH"]
    state = state._replace(cards=state.cards._replace(piles=(*suits, *state.cards.piles[4:])).lead(0))
    while moves := rules.moves(before := state):
        state, last = rules.play(state, moves[0]), (before, moves[0])
    assert rules.outcome(state).scores == (0, 26, 26, 26)
    assert "South shoots the moon" in rules.round_end(*last, state).text


@pytest.mark.parametrize(
    ("moves", "text", "reason"),
    [
        ("", "10c", "two of clubs leads"),
        ("2C", "2h", "follow suit, which is clubs"),
        ("2C 9C QC AC", "4h", "cannot lead a heart"),
    ],
)
def test_hearts_says_why_a_card_is_refused(moves, text, reason):
    rules = rules_of("hearts", passing=False)
    state = rules.start(0)
    for move in moves.split():
        state = rules.play(state, move)
    with pytest.raises(IllegalMove, match=reason):
        rules.parse(state, text)


def test_three_cards_are_picked_and_passed_and_the_others_stay_hidden():
    with Terminal("play", "hearts", "--seed", "5") as terminal:
        terminal.wait_for("Pass three cards to the left")
        terminal.press("enter", "right", "enter", "right", "enter")
        screen = terminal.wait_for("East passed")
    assert "West holds 3♠ 6♠ 10♠" in screen.replace("holds 2♣", "holds") and "East holds" not in screen


def test_2048_goes_on_past_its_tile_and_is_then_won():
    rules = rules_of("2048")
    state = evolve(rules.start(0), pieces=BOARD.pieces(bytes([10, 10, 1, 1, 2, 2, 2, *[0] * 9])))
    after = rules.apply(state, "left")
    assert (list(after.pieces.codes()[:8]), after.score) == ([11, 2, 0, 0, 3, 2, 0, 0], 2048 + 4 + 8)
    fours = sum(odds for odds, landed in rules.odds(after) if landed.pieces.codes().count(2) == 3)
    assert fours == pytest.approx(0.1) and len(rules.symmetries()) == 8
    state = rules.roll(after)
    assert rules.moves(state)
    while moves := rules.moves(state):
        state = rules.play(state, moves[state.dice.rolls % len(moves)])
    assert (rules.outcome(state).payoffs, rules.outcome(state).value(0)) == ((1,), state.score)


def test_2048_is_played_with_the_arrows():
    with Terminal("play", "2048", "--seed", "0") as terminal:
        terminal.wait_for("Score 0")
        terminal.press("down", "left", "left")
        terminal.wait_for("Score 4")
