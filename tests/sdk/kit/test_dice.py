"""The kit's dice, rounds, stacks and slides, refereed by plain Python."""

import re
from collections import Counter
from copy import deepcopy
from itertools import permutations
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minigames import Scene
from minigames.kit import (
    Dice,
    DiceRules,
    Plays,
    Scores,
    Slides,
    Stack,
    Stacks,
    dice_faces,
    score_table,
    square,
    stack_track,
    tile_grid,
)
from minigames.rules.dice import play_unless_rolled
from minigames.views.canvas import measure


class Total(NamedTuple):
    dice: Dice
    total: int = 0


class Sum(DiceRules):
    seats = ("Player",)

    def start(self, seed):
        return Total(Dice(seed))

    def turn(self, state):
        return 0

    def moves(self, state):
        return ["roll", "wait"]

    def apply(self, state, move):
        return state._replace(dice=state.dice.throw(6, 6, sort=True)) if move == "roll" else state

    def landed(self, state):
        return state._replace(total=sum(state.dice.faces))

    def outcome(self, state):
        return None


def plain(text):
    return "".join(part for _, part in text)


def test_a_roll_is_a_node_of_its_own_whose_odds_are_those_of_real_rolls():
    rules = Sum()
    thrown = rules.apply(rules.observe(rules.start(77), 0), "roll")
    assert thrown == rules.apply(rules.observe(rules.start(78), 0), "roll")
    odds = {after.dice.faces: probability for probability, after in rules.odds(thrown)}
    assert odds == {
        (high, low): (1 + (high > low)) / 36 for high in range(1, 7) for low in range(1, high + 1)
    }
    state, rolls = rules.start(1), Counter()
    for _ in range(3600):
        state = rules.play(state, "roll")
        rolls[state.dice.faces] += 1
    assert all(abs(rolls[faces] - 3600 * probability) < 50 for faces, probability in odds.items())
    assert rules.odds(state) == [(1, state)]
    assert (play_unless_rolled(rules, state, "roll"), play_unless_rolled(rules, state, "wait")) == (
        None,
        state,
    )


def test_mistakes_with_dice_are_named():
    with pytest.raises(ValueError, match="sides of each die"):
        Dice(0).throw()
    with pytest.raises(TypeError, match="a field named dice"):
        Sum().roll((Dice(0), 0))


@pytest.mark.parametrize("face", range(7))
def test_a_die_has_as_many_pips_as_it_shows(face):
    assert plain(dice_faces(Scene(state=0), [face])).count("●") == face
    assert plain(dice_faces(Scene(state=0, ascii=True), [face, 3], unplayed=[face])).count("o") == face
    assert (
        plain(dice_faces(Scene(state=0, size=(9, 4)), [face + 1, 20], unplayed=[20])) == f" {face + 1}  [20]"
    )


@given(st.lists(st.lists(st.integers(0, 9), min_size=3, max_size=3), max_size=5), st.booleans())
def test_a_match_ends_at_its_target_with_places_by_the_totals(rounds, lowest_wins):
    scores = Scores.start(3, target=15, lowest_wins=lowest_wins)
    for points in rounds:
        scores = scores.add(points)
    totals = [sum(points[seat] for points in rounds) for seat in range(3)]
    places = tuple(1 + sum(b < a if lowest_wins else b > a for b in totals) for a in totals)
    outcome = scores.outcome()
    assert (outcome and outcome.places()) == (places if max(totals) >= 15 else None)
    assert (scores.round_end("Over.").standing, scores.rounds) == (tuple(totals), len(rounds))


def test_a_score_table_lines_up():
    table = score_table(["Ada", "李雷"], score=[5, 100], bid=["-", 2])
    assert table == "      Score  Bid\nAda       5    -\n李雷    100    2"


@given(
    st.dictionaries(st.integers(1, 9), st.integers(1, 2), max_size=4),
    st.sets(st.integers(0, 8), max_size=4),
    st.lists(st.integers(1, 4), min_size=1, max_size=3),
)
def test_plays_are_every_order_of_the_dice_with_one_name_for_each_position(counts, closed, dice):
    def hops(stacks, die):
        starts = [start for start in stacks.occupied() if start >= die and start - die not in closed]
        return [(f"{start}/{start - die}", stacks.move(start, start - die)) for start in starts]

    def ways(pieces, order):
        if not order:
            yield (), tuple(pieces[place] for place in range(10))
        for start in +pieces if order else ():
            if (end := start - order[0]) >= 0 and end not in closed:
                for rest, last in ways(pieces - Counter([start]) + Counter([end]), order[1:]):
                    yield (f"{start}/{end}", *rest), last

    start = Stacks.of(10, counts)
    plays = Plays(start, [dice], hops)
    expected = {way for order in permutations(dice) for way in ways(Counter(counts), order)}
    if not expected:
        assert plays.results == {"pass": start}
        return
    assert len(set(plays.results.values())) == len(plays.results)
    assert {
        (order, tuple(end)) for move, end in plays.results.items() for order in plays.orders(move)
    } == expected
    for move, end in plays.results.items():
        assert plays.partway(re.split("[ /]", move)) == (end, ())
        assert end.distance() == start.distance() - sum(dice)


@given(st.lists(st.integers(0, 29), min_size=1, max_size=127), st.randoms(use_true_random=True))
def test_stacks_count_their_pieces_and_compare_by_value(places, random):
    stacks = Stacks.of(30, Counter(places))
    for _ in range(20):
        index, end = random.randrange(len(places)), random.randrange(30)
        stacks, places[index] = stacks.move(places[index], end), end
    same = Stacks.of(30, Counter(places))
    assert (stacks, hash(stacks), deepcopy(stacks)) == (same, hash(same), same)
    assert list(stacks) == [places.count(place) for place in range(30)]
    assert (stacks.occupied(), stacks.distance()) == (sorted(set(places), reverse=True), sum(places))
    assert stacks != stacks.move(places[0], (places[0] + 1) % 30)


def test_stacks_refuse_a_missing_piece_or_place_and_too_many_pieces():
    with pytest.raises(ValueError, match="no piece on place 1"):
        Stacks.of(3, {2: 1}).move(1, 0)
    with pytest.raises(IndexError, match="no place -1"):
        Stacks.of(3, {2: 1}).move(2, -1)
    with pytest.raises(ValueError, match="places 0 to 2"):
        Stacks.of(3, {3: 1})
    with pytest.raises(ValueError, match="at most 127"):
        Stacks.of(3, {0: 100, 1: 28})


@given(st.integers(1, 4), st.integers(1, 4), st.data())
def test_slides_move_each_line_towards_its_edge(columns, rows, data):
    board = square(columns, rows, from_top=data.draw(st.booleans()))
    codes = bytes(data.draw(st.lists(st.integers(0, 3), min_size=columns * rows, max_size=columns * rows)))
    lines = {"left": board.rows, "up": list(zip(*board.rows, strict=True))}
    lines |= {"right": [line[::-1] for line in lines["left"]], "down": [line[::-1] for line in lines["up"]]}
    expected = {}
    for way, own in lines.items():
        cells, points = dict(zip(board.cells, codes, strict=True)), 0
        for line in own:
            points += cells[line[0]]
            cells.update(zip(line, sorted(map(cells.get, line), key=lambda code: not code), strict=True))
        if bytes(cells.values()) != codes:
            expected[way] = bytes(cells.values()), points
    assert Slides(board, lambda line: (line.replace(b"\0", b""), line[0])).of(board.pieces(codes)) == expected


@pytest.mark.parametrize("size", [(32, 8), (46, 21), (90, 30), (150, 55)])
def test_tiles_and_stacks_fit_and_can_be_read_in_plain_ascii(size):
    scene, numbers = Scene(state=0, size=size, ascii=True, color=False), [0, 2, 131072, 2048] * 4
    tiles = tile_grid(scene, numbers, 4)
    assert re.findall(r"\d+", plain(tiles.text)) == [str(number) for number in numbers if number]
    track = stack_track(
        scene, ("White", "Black"), [[Stack("a", 0, 1), Stack("b")]], [[Stack("c", 1, 1), Stack("")]]
    )
    assert (re.findall(r"(O|X)\1*", plain(track.text)), list(track.targets)) == (["O", "X"], [*"abc"])
    for frame in (tiles, track):
        columns, rows = measure(frame.text)
        assert plain(frame.text).isascii() and columns <= size[0] and rows <= size[1]


def test_the_manuals_examples_run():
    page = (Path(__file__).parents[3] / "docs/sdk/cards-and-dice.md").read_text("utf-8")
    examples = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    assert len(examples) == 3
    for example in examples:
        exec(example, {})
