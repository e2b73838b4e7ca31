from collections import Counter
from enum import Enum
from typing import Any, Literal

import pytest
from attrs import field, frozen
from hypothesis import given
from hypothesis import strategies as st
from wcwidth import wcswidth

from minigames import (
    AmbiguousMove,
    Canvas,
    Cell,
    Chance,
    DataError,
    IllegalMove,
    Rect,
    Scene,
    UnreadableMove,
    allot_time,
    cell_name,
    expected_payoff,
    grid,
    join_words,
    parse_cell,
    plural,
    structure,
)
from tests.toys import Heap, Pile


def plain(text):
    return "".join(part for _, part in text)


def test_chance_is_splitmix64():
    chance = Chance(1234567)
    assert [chance.bits() for _ in range(3)] == [
        6457827717110365317,
        3203168211198807973,
        9817491932198370423,
    ]


def test_chance_is_even_and_its_streams_differ():
    orders = Counter(tuple(Chance(7, stream).shuffled("abc")) for stream in range(6000))
    assert len(orders) == 6
    assert all(880 < count < 1120 for count in orders.values())


@given(
    st.integers(0, 25), st.integers(0, 25), st.sampled_from(["{}{}", " {} {} ", "{}-{}\r\n"]), st.booleans()
)
def test_a_cell_is_read_in_any_case_and_spacing(column, row, form, upper):
    name = cell_name(column, row)
    text = form.format(name[0], name[1:])
    assert parse_cell(text.upper() if upper else text, 26, 26) == (column, row)


def test_unreadable_and_off_board_cells_are_different_errors():
    with pytest.raises(UnreadableMove):
        parse_cell("middle", 9, 9)
    for text in ("j1", "a10", "a0"):
        with pytest.raises(IllegalMove, match="off the board"):
            parse_cell(text, 9, 9)


def test_the_default_parse_forgives_case_unless_it_matters():
    class Cased(Pile):
        def moves(self, state):
            return ["bxc3", "Bxc3"]

    assert Pile().parse(Heap(5), " TAKE2 ") == "take 2"
    assert Cased().parse(Heap(5), "Bxc3") == "Bxc3"
    with pytest.raises(AmbiguousMove):
        Cased().parse(Heap(5), "BXC3")


@given(st.lists(st.tuples(st.integers(-4, 12), st.text("ab漢字\x1b\t\u0301\u200b", max_size=8)), max_size=6))
def test_a_canvas_row_always_fills_its_width_with_printable_text(writes):
    canvas = Canvas(10, 1)
    for x, text in writes:
        canvas.put(x, 0, text)
    assert wcswidth(plain(canvas.text())) == 10


@pytest.mark.parametrize("text", ["हिन्दी", "ที่นี่", "עִבְרִית", "q\u0323\u0307", "👨‍👩‍👧", "🇫🇷", "❤️", "漢字"])
def test_a_canvas_keeps_graphemes_whole(text):
    canvas = Canvas(12, 1)
    canvas.put(1, 0, f"{text}|")
    [row] = canvas
    assert plain(canvas.text()).strip() == f"{text}|"
    assert row[1 + wcswidth(text)][1] == "|"


@given(st.floats(0, 1e5), st.floats(0, 600), st.none() | st.integers(1, 100))
def test_the_time_manager_never_spends_the_whole_clock(remaining, increment, moves_to_go):
    target, limit = allot_time(remaining, increment, moves_to_go=moves_to_go)
    assert 0 <= target <= limit <= 0.7 * remaining
    assert target > 0 or remaining <= 0.05


def test_the_time_manager_keeps_a_reserve_through_a_long_fast_game():
    remaining = 2.0
    for _ in range(500):
        remaining += 0.05 - allot_time(remaining, 0.05)[0] - 0.02
        assert remaining > 0.3


@pytest.mark.parametrize("size", [(5, 3), (20, 6), (46, 21), (200, 60)])
@pytest.mark.parametrize("flipped", [False, True])
def test_each_grid_target_holds_its_own_cell(size, flipped):
    frame = grid(Scene(state=None, size=size, cursor="b1"), ["ABC", "DEF"], flipped=flipped)
    lines = plain(frame.text).split("\n")
    for step, letter in zip(["a2", "b2", "c2", "a1", "b1", "c1"], "ABCDEF", strict=True):
        x, y, width, height = frame.targets[step]
        assert letter in "".join(line[x : x + width] for line in lines[y : y + height])
    assert "[E]" in plain(frame.text)
    assert (frame.targets["a1"].x > frame.targets["c1"].x) == flipped


@pytest.mark.parametrize("flipped", [False, True])
def test_the_players_flip_turns_a_grid_from_whichever_way_it_stood(flipped):
    turned = grid(Scene(state=None, flipped=True), ["ABC", "DEF"], flipped=flipped)
    assert turned == grid(Scene(state=None), ["ABC", "DEF"], flipped=not flipped)


def test_grid_cells_with_one_step_form_one_target():
    frame = grid(Scene(state=None), [[Cell(glyph=".", step="a")]] * 3, sizes=[(3, 1)])
    assert frame.targets == {"a": Rect(2, 0, 3, 3)}


class Colour(Enum):
    RED = "red"


@frozen
class Inner:
    name: str


@frozen
class Sample:
    flag: bool = False
    count: int = 0
    ratio: float = 0.0
    text: str = ""
    mode: Literal["direct_transfer", 1] = 1
    colour: Colour = Colour.RED
    words: tuple[str, ...] = ()
    inner: Inner | None = None
    table: dict[str, Any] = field(factory=dict)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"flag": "false"}, "flag must be true or false"),
        ({"count": 7.9}, "count must be a whole number"),
        ({"count": True}, "count must be a whole number"),
        ({"ratio": float("nan")}, "ratio must be a finite number"),
        ({"text": None}, "text must be text"),
        ({"mode": True}, "mode must be one of"),
        ({"colour": "blue"}, "colour must be one of red"),
        ({"words": "abc"}, "words must be a list"),
        ({"words": ["a", 2]}, r"words\[1\] must be text"),
        ({"inner": {}}, "inner.name is missing"),
        ({"table": []}, "table must be an object"),
        ({"szie": 19}, "unknown key 'szie'"),
        ([], "must be an object"),
    ],
)
def test_structure_coerces_nothing_and_names_the_field(data, message):
    with pytest.raises(DataError, match=message):
        structure(data, Sample)


def test_structure_forgives_the_spelling_of_a_choice():
    assert structure({"mode": "directTransfer", "colour": "RED"}, Sample) == Sample(mode="direct_transfer")


@given(st.floats(allow_nan=False), st.floats(0.01, 1e6), st.integers(2, 4))
def test_an_expected_payoff_is_always_a_score_and_follows_the_lead(lead, scale, seats):
    payoff = expected_payoff(lead, scale, seats=seats)
    assert 0 < payoff < 1
    assert (payoff - 1 / seats) * (1 if lead > 0 else -1) >= 0
    assert expected_payoff(scale, scale) == pytest.approx(0.73, abs=0.005)


@pytest.mark.parametrize(
    ("room", "chosen"), [((1, 1), 2), ((10, 5), 5), ((10, 4), 3), ((9, 9), 3), ((99, 99), 5)]
)
def test_a_scene_takes_the_largest_layout_that_fits_or_else_the_first(room, chosen):
    assert Scene(state=0, size=room).largest([2, 3, 5], lambda side: (2 * side, side)) == chosen


def test_words_are_joined_as_in_a_sentence():
    assert [join_words("abc"[:count]) for count in range(4)] == ["", "a", "a and b", "a, b and c"]
    assert join_words(iter("ab"), "or") == "a or b"


def test_plurals():
    assert [plural(count, "move") for count in (0, 1, 1200)] == ["0 moves", "1 move", "1,200 moves"]
