"""The geometry of each kind of board."""

from collections import Counter

import pytest

from minigames.kit import Board, chequered, concentric, hexagonal, square, track


@pytest.mark.parametrize(
    ("board", "degrees", "lines", "symmetries"),
    [
        (square(3), {2: 4, 3: 4, 4: 1}, 6, 8),
        (square(7, 6, diagonals=True), {3: 4, 5: 18, 8: 20}, 33, 4),
        (chequered(8), {1: 2, 2: 12, 4: 18}, 13, 4),
        (hexagonal(3), {3: 6, 4: 6, 6: 7}, 15, 12),
        (hexagonal(11, rhombus=True), {2: 2, 3: 2, 4: 36, 6: 81}, 41, 4),
        (concentric(), {2: 12, 3: 8, 4: 4}, 16, 16),
        (concentric(diagonals=True), {3: 16, 4: 8}, 20, 16),
        (track(24, rows=2), {1: 2, 2: 22}, 1, 2),
        (track(10, rows=2, loop=True), {2: 10}, 1, 4),
    ],
)
def test_neighbours_lines_and_symmetries(board, degrees, lines, symmetries):
    assert Counter(map(len, board.neighbours.values())) == degrees
    assert (len(board.lines()), len(board.symmetries())) == (lines, symmetries)
    assert board.symmetries()[0].cells == tuple(range(len(board.cells)))
    for symmetry in board.symmetries():
        image = {cell: board.cells[number] for cell, number in zip(board.cells, symmetry.cells, strict=True)}
        for cell, near in board.neighbours.items():
            assert {image[other] for other in near} == set(board.neighbours[image[cell]])
            assert set(near) == {other for way in board.directions for other in board.ray(cell, way)[:1]}


def test_names_and_directions():
    assert square(9, skip="i").ray("g1", "e") == ("h1", "j1")
    assert square(3, diagonals=True).ray("a1", "ne") == ("b2", "c3")
    assert square(3, from_top=True).ray("a1", "s") == ("a2", "a3")
    assert set(hexagonal(5, rhombus=True).neighbours["c3"]) == {"b3", "d3", "c2", "d2", "b4", "c4"}
    assert chequered(8).ray("5", "se") == ("9", "14", "18", "23", "27", "32")
    assert concentric().ray("a4", "e") == ("b4", "c4")
    assert track(4, loop=True).ray("3", "forward") == ("4", "1", "2")
    assert chequered(8).between("9", "18", "25") == ["14", "22"]
    assert len(square(7, 6, diagonals=True).lines(4)) == 69


def test_a_listed_board_finds_its_own_directions_and_symmetries():
    board = Board({"top": (1, 0), "left": (0, 2), "right": (2, 2)}, ["top left right top"])
    assert (board.ray("left", "e"), board.ray("top", "1,2")) == (("right",), ("right",))
    assert len(board.symmetries()) == 6  # with the rows as close as on a hex board, its sides are equal


def test_symmetries_keep_or_swap_what_the_rules_single_out():
    board = square(3)
    bottom, top = board.side("s"), board.side("n")
    assert len(board.symmetries(keeping=[bottom])) == 2
    images = {
        (symmetry.swaps_sides, board.pieces(symmetry.apply(board.pieces({2: "a1"}).codes())))
        for symmetry in board.symmetries(sides=(bottom, top))
    }
    assert images == {
        (piece == 3, board.pieces({piece: cell}))
        for piece, cell in ((2, "a1"), (2, "c1"), (3, "a3"), (3, "c3"))
    }


@pytest.mark.parametrize(
    ("board", "text", "cells"),
    [
        (square(12), "A1xb12", "a1 b12"),
        (square(12), "a1a11", "a1 a11"),
        (square(12), "dead:c3", "c3"),
        (square(12), "a13 pass", ""),
        (square(26), "x1xx2", "x1 x2"),
        (chequered(8), "1x10X19", "1 10 19"),
        (chequered(8), "33-115", ""),
    ],
)
def test_the_cells_in_a_move(board, text, cells):
    assert board.cells_in(text) == tuple(cells.split())


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: square(27), "1 to 26"),
        (lambda: square(20, 200), "1 to 2000 cells"),
        (lambda: Board({"a": (0, 0), "b": (0.5, 0)}, []), "less than one column apart"),
        (lambda: Board({"a": (0, 0.3)}, []), "whole row"),
        (lambda: Board({"a": (0, 0)}, ["a b"]), "not a and b"),
    ],
)
def test_a_board_that_cannot_be_made_says_why(make, message):
    with pytest.raises(ValueError, match=message):
        make()
