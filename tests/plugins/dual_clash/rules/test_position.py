from typing import get_args

import pytest

from minigames import Chance
from minigames_dual_clash.rules.options import Walls
from tests.plugins.dual_clash.support import DIRECT, position, rules_for

CLEAN = "r....../.b...../..n..../...#.../....R../......./......."


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        f" {CLEAN}/\n",
        CLEAN.replace("/", " / "),
        CLEAN.replace("/", "\r\n\r\n"),
        CLEAN.replace("/", " "),
        " ".join(CLEAN),
    ],
)
def test_a_position_is_read_as_people_write_it(text):
    state = rules_for(size=7, position=text).start(0)
    assert str(state) == CLEAN
    assert (state.cell("a7"), state.cell("e3")) == ("r", "R")


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"size": 9}, "has 7 rows, but size is 9"),
        ({"position": "hello"}, "has 1 row, but size is 7"),
        ({"position": CLEAN[:-1]}, "row 1 of the position needs 7 cells, not 6"),
        ({"position": CLEAN.replace("b", "x")}, "'x' at b6, which is not one of"),
        ({"position": CLEAN.replace("b", "\x1b")}, r"'\\x1b' at b6"),
        ({"position": CLEAN.replace("b", "y")}, "Yellow is not among 2 players"),
        ({"position": CLEAN.replace("b", "G"), "players": 3}, "Green is not among 3 players"),
        ({"bombs": False}, "at e3, which is a bomb, but bombs are off"),
        ({"position": CLEAN.replace(".", "r")}, "the bomb would have gone off"),
        ({"position": CLEAN * 100_000}, "longer than 1000"),
        ({"position": f"{CLEAN}:purple"}, "who moves first: red, blue"),
        ({"position": f"{CLEAN}:"}, "who moves first"),
    ],
)
def test_a_malformed_position_is_refused_with_the_reason(options, reason):
    with pytest.raises(ValueError, match=reason):
        rules_for(**{"size": 7, "position": CLEAN, **options})


def test_direct_transfer_empties_gray_cells_with_a_notice():
    rules, state = position("rnnb", **DIRECT)
    assert str(state).endswith("/r..b...")
    assert rules.notices == ("2 gray cells were emptied: this mode has none.",)
    assert position("rnnb")[0].notices == position("r..b", **DIRECT)[0].notices == ()


def test_camel_case_spellings_are_read():
    options = rules_for(resolution="directTransfer", adjacency="orthogonalPlusDiagonal8").options
    assert (options.resolution, options.adjacency) == ("direct_transfer", "orthogonal_plus_diagonal8")


def test_any_damage_gives_a_playable_position_or_a_reason():
    chance, accepted = Chance(2), 0
    for _ in range(2000):
        text = list(CLEAN)
        for _ in range(1 + chance.below(3)):
            at = chance.below(len(text))
            text[at : at + chance.below(3)] = chance.choice("./ \nrbyn#RBGx\0é")
        try:
            rules = rules_for(size=7, position="".join(text))
        except ValueError as refusal:
            assert "position" in str(refusal)
            assert str(refusal).isprintable()
        else:
            accepted += 1
            state = rules.start(0)
            assert len(rules.play(state, rules.moves(state)[0]).cells) == 49
    assert accepted > 50


# Saved games name their layout, so a layout must never change.
@pytest.mark.parametrize(
    ("walls", "rows"),
    [
        ("pillars", "........./........./..#...#../........./........."),
        ("cross", "........./........./....#..../....#..../..#####.."),
        ("fortress", "........./.##...##./.#.....#./........./........."),
        ("stairs", "........./.#.....#./..#...#../...#.#.../........."),
    ],
)
def test_the_wall_layouts(walls, rows):
    assert str(rules_for(walls=walls).start(0)).startswith(rows)


@pytest.mark.parametrize("size", [7, 8, 9])
def test_the_wall_layouts_differ_and_are_symmetric_at_every_size(size):
    boards = {rules_for(size=size, walls=walls).start(0).cells for walls in get_args(Walls)}
    assert len(boards) == len(get_args(Walls))
    assert all(cells == cells[::-1] for cells in boards)
