from itertools import product
from random import Random

import pytest

from minigames import Rect
from minigames_host.ui.shell.board.cursor import ARROWS, neighbour


def reached(targets, start):
    found, frontier = set(), {start}
    while frontier:
        found |= frontier
        frontier = {neighbour(targets, step, arrow) for step in frontier for arrow in ARROWS} - found
    return found


@pytest.mark.parametrize(
    ("shift", "height", "width"), [(1, 1, 1), (2, 1, 3), (2, 2, 1), (3, 2, 5), (2, 2, 4)]
)
def test_the_arrows_follow_the_rows_and_files_of_a_hex_board(shift, height, width):
    cells = list(product(range(5), repeat=2))
    targets = {f"{x},{y}": Rect(shift * (2 * x + y), height * y, width) for x, y in cells}
    for (x, y), (arrow, (dx, dy)) in product(cells, ARROWS.items()):
        if (x + dx, y + dy) in cells:
            assert neighbour(targets, f"{x},{y}", arrow) == f"{x + dx},{y + dy}"


@pytest.mark.parametrize(("width", "height", "gap"), list(product((1, 2, 5), (1, 3), (0, 1))))
def test_on_a_square_board_an_arrow_goes_one_cell_or_stays(width, height, gap):
    cells = list(product(range(4), repeat=2))
    targets = {f"{x},{y}": Rect(x * (width + gap), y * (height + gap), width, height) for x, y in cells}
    for (x, y), (arrow, (dx, dy)) in product(cells, ARROWS.items()):
        onward = (x + dx, y + dy) if (x + dx, y + dy) in cells else (x, y)
        assert neighbour(targets, f"{x},{y}", arrow) == "{},{}".format(*onward)


def test_on_concentric_squares_an_arrow_follows_the_line():
    points = [(x, y) for r in (1, 2, 3) for x, y in product((3 - r, 3, 3 + r), repeat=2) if (x, y) != (3, 3)]
    targets = {f"{x},{y}": Rect(4 * x, 2 * y) for x, y in points}
    assert [neighbour(targets, "0,0", arrow) for arrow in ("down", "right")] == ["0,3", "3,0"]


def test_every_target_can_be_reached_however_they_lie():
    random = Random(0)
    for _ in range(150):
        places = random.sample(list(product(range(16), range(7))), random.randint(1, 10))
        targets = {str(place): Rect(*place, random.choice((1, 1, 3))) for place in places}
        assert all(reached(targets, start) == set(targets) for start in targets)


def test_no_column_is_skipped_where_the_columns_are_staggered():
    targets = {f"{x},{y}": Rect(4 * x, 2 * y + x % 2, 3) for x, y in product(range(5), repeat=2)}
    assert [neighbour(targets, "2,2", arrow)[0] for arrow in ("left", "right", "up")] == ["1", "3", "2"]
