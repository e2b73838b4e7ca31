import json
from pathlib import Path

import pytest

from minigames import Chance, IllegalMove, UnreadableMove
from tests.plugins.dual_clash.support import DIRECT, after, position, rules_for

GAMES = [json.loads(line) for line in Path(__file__).with_name("games.jsonl").read_text().splitlines()]


def same(state, rows):
    return str(state) == str(position(rows, players=4)[1])


@pytest.mark.parametrize("game", GAMES)
def test_a_recorded_game_replays(game):
    rules = rules_for(**game["options"])
    state = rules.start(0)
    for move, count in zip(game["moves"], game["legal"], strict=True):
        assert len(rules.moves(state)) == count
        state = after(rules, state, move)
    outcome = rules.outcome(state)
    assert str(state) == game["position"]
    assert list(state.points) == game["points"]
    assert list(outcome.scores) == game["scores"]
    assert [seat for seat, payoff in enumerate(outcome.payoffs) if payoff == 1] == game["winners"]


@pytest.mark.parametrize(
    ("resolution", "adjacency", "rows", "points"),
    [
        ("neutral_intermediary", "orthogonal4", "bnB nr# brr", 1 + 2 + 2 + 3),
        ("neutral_intermediary", "orthogonal_plus_diagonal8", "nnB nr# nrr", 1 + 4 * 2 + 3),
        ("direct_transfer", "orthogonal4", "brB rr# b.r", 1),
        ("direct_transfer", "orthogonal_plus_diagonal8", "rrB rr# r.r", 1),
    ],
)
def test_a_placement_in_each_mode(resolution, adjacency, rows, points):
    state = after(*position("bbB b.# bnr", resolution=resolution, adjacency=adjacency), "b2")
    assert same(state, rows)
    assert state.points == (points, 0)


def test_only_placements_earn_points_and_corners_earn_more():
    rules, state = position("n")
    assert after(rules, state, "g7", "d4", "bomb d5", "blow d4", "drop").points == (3, 1)


def test_a_blow_empties_bombs_and_walls_but_no_diagonal():
    assert same(after(*position("bBb #rn brb"), "blow b2"), "b.b ... b.b")


def test_a_drop_empties_every_gray_and_nothing_falls():
    assert same(after(*position("rn nb", gravity=True), "drop"), "r. .b")


def test_a_ray_ends_at_the_first_wall_and_sets_off_no_bomb():
    state = after(*position("b...b bRn#B#b .B..b .r..b"), "detonate b3")
    assert same(state, "b...b ....B#b ....b ....b")


def test_walls_and_bombs_hold_up_what_falls():
    state = after(*position("b.nb ...# b..b ..B. r..", gravity=True), "blow a1")
    assert same(state, "...b ...# ..n. b.B. b..b")


def test_bombs_go_off_together_when_the_board_fills():
    rows = "bbbbbb. bbbbbbb bbbbbbb bbbbbbb bbbbbbb bbbbbbb R#B#bbb"
    rules, state = position(rows)
    state = after(rules, state, "g7")
    assert str(state) == ".b.bbnr/.b.bbbn/.b.bbbb/.b.bbbb/.b.bbbb/.b.bbbb/....bbb"
    assert rules.outcome(state) is None


@pytest.mark.parametrize("players", [2, 3, 4])
def test_bombs_come_from_the_second_turn_and_then_every_tenth(players):
    rules = rules_for(players=players, **DIRECT)
    state, planted, waits = rules.start(0), [], []
    for turn in range(1, 13):
        waits.append(state.bomb_wait(0))
        bombs = [move for move in rules.moves(state) if move.startswith("bomb")]
        planted += [turn] * bool(bombs)
        state = rules.play(state, (bombs or rules.moves(state))[0])
        for _ in range(players - 1):
            state = rules.play(state, [move for move in rules.moves(state) if " " not in move][-1])
    assert planted == [2, 12]
    assert waits == [1, 0, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0]


@pytest.mark.parametrize(
    ("rows", "payoffs", "scores", "reason"),
    [
        ("rrrrrrr r r r r r r", (1, 0), (113, 0), "no turns are left, 113 to 0"),
        ("rrrrrrR bb", (1, 0), (6, 2), "6 to 2"),
        ("rrbb", (0.5, 0.5), (2, 2), "top score of 2 is shared"),
        ("rbbnn", (0.5, 0.5), (1, 2), "no score beats the 2 gray"),
        ("rbbn", (0, 1), (1, 2), "2 to 1"),
    ],
)
def test_the_result_at_the_turn_limit(rows, payoffs, scores, reason):
    rules, state = position(rows, turns_played=98)
    outcome = rules.outcome(state)
    assert (outcome.payoffs, outcome.scores) == (payoffs, scores)
    assert reason in outcome.reason
    assert rules.moves(state) == []


@pytest.mark.parametrize(
    ("text", "move"),
    [
        (" C 4 ", "c4"),
        ("c4 +5", "c4"),
        ("BLOW\tA1", "blow a1"),
        ("blowa1", "blow a1"),
        ("Drop\r\n", "drop"),
        ("b4", "b4"),
    ],
)
def test_moves_are_read_as_people_type_them(text, move):
    rules, state = position("rn")
    assert rules.parse(state, text) == move


@pytest.mark.parametrize(
    ("text", "options", "reason"),
    [
        ("b1", {}, "b1 is Blue's cell, not empty"),
        ("d1", {}, "d1 is a wall, not empty"),
        ("h1", {}, "off the board"),
        ("blow b1", {}, "b1 is Blue's cell, not Red's cell"),
        ("detonate a1", {}, "not Red's bomb"),
        ("bomb b2", {}, "ready in 1 turn"),
        ("bomb g7", {"turns_played": 2}, "needs an opponent's cell next to it"),
        ("bomb b2", {"bombs": False}, "bombs are off"),
        ("drop", {}, "nothing to drop"),
        ("drop a1", {}, "takes no cell"),
        ("drop", DIRECT, "this mode has no drop"),
    ],
)
def test_a_refusal_says_why(text, options, reason):
    rules, state = position("rb.#", **options)
    with pytest.raises(IllegalMove, match=reason):
        rules.parse(state, text)


def test_a_small_board_holds_one_bomb():
    rules, state = position("bB", turns_played=2)
    with pytest.raises(IllegalMove, match="holds only 1 bomb"):
        rules.parse(state, "bomb a2")


@pytest.mark.parametrize("text", ["", "blow", "bomb it", "a1 b2", "c" * 100_000])
def test_text_that_is_no_move_gets_examples(text):
    rules, state = position("r")
    with pytest.raises(UnreadableMove, match="try c4, blow c4, drop"):
        rules.parse(state, text)


def test_any_text_is_a_legal_move_or_refused():
    rules, state = position(".b rbnR", turns_played=2)
    chance, read = Chance(1), set()
    pieces = [
        "blow",
        "bomb",
        "drop",
        "detonate",
        "a",
        "b",
        "d",
        "Z",
        "1",
        "2",
        "0",
        "99",
        " ",
        "+",
        "\0",
        "٣",
        "İ",
    ]
    for _ in range(5000):
        try:
            read.add(rules.parse(state, "".join(chance.choice(pieces) for _ in range(chance.below(5)))))
        except IllegalMove as refusal:
            assert str(refusal)
    assert {"a2", "drop"} <= read <= set(rules.moves(state))
