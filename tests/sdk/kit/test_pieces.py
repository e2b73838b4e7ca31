"""The kit's kernel, refereed by sets and dictionaries on every kind of board."""

import copy
import pickle
from random import Random

import pytest

from minigames.kit import Board, History, chequered, concentric, hexagonal, square, track

BOARDS = {
    "one cell": square(1),
    "square": square(9),
    "two full words": square(4, 31, diagonals=True),
    "large": square(19),
    "chequered": chequered(8),
    "hexagon": hexagonal(5),
    "rhombus": hexagonal(11, rhombus=True),
    "concentric": concentric(diagonals=True),
    "loop": track(70, rows=2, loop=True),
    "listed": Board({"p": (0, 0), "q": (3, 1), "r": (1, 4), "alone": (6, 6)}, ["p q r p"]),
}
every_board = pytest.mark.parametrize("board", BOARDS.values(), ids=BOARDS)


def samples(board, count=4):
    """Positions from sparse to full, each as `Pieces` and as a dictionary."""
    for seed in range(count):
        random = Random(seed)
        kinds = [0, 1, 0, 1, 0, 1, 7][: 7 - seed % 2] + [None] * (6, 2, 1, 0)[seed % 4]
        plain = {cell: random.choice(kinds) for cell in board.cells}
        placed = {kind: [cell for cell in plain if plain[cell] == kind] for kind in {*kinds} - {None}}
        yield board.pieces(placed), plain, random


def near(board, cells):
    return {other for cell in cells for other in board.neighbours[cell]}


def flood(board, start, within):
    found = fresh = set(start) & within
    while fresh := near(board, fresh) & within - found:
        found = found | fresh
    return found


def having(plain, piece):
    return {cell for cell in plain if plain[cell] == piece}


def groups(board, cells):
    left = set(cells)
    while left:
        group = flood(board, [min(left)], cells)
        left -= group
        yield group


def run(board, plain, cell, direction, piece):
    ray = board.ray(cell, direction)
    length = next((place for place, other in enumerate(ray) if plain[other] != piece), len(ray))
    return list(ray[:length]), plain[ray[length]] if ray[length:] else None


@every_board
def test_regions_are_sets_in_the_boards_order(board):
    for pieces, plain, random in samples(board):
        one, other = having(plain, 0), {cell for cell in board.cells if random.random() < 0.3}
        left, right = pieces.of(0), board.region(other)
        for region, expected in (
            (left & right, one & other),
            (left | right, one | other),
            (left - right, one - other),
            (right.neighbours(), near(board, other)),
            (left.flood(right), flood(board, other | near(board, other), one)),
            (pieces.empty, having(plain, None)),
            (pieces.occupied, set(plain) - having(plain, None)),
            (pieces.of(40), set()),
        ):
            assert list(region) == [cell for cell in board.cells if cell in expected]
            assert (len(region), bool(region)) == (len(expected), bool(expected))
            assert {cell for cell in (*board.cells, "nowhere", None) if cell in region} == expected
            assert {region, board.region(expected)} == {region}
        assert sorted(map(sorted, left.groups())) == sorted(map(sorted, groups(board, one)))


@every_board
def test_groups_and_their_liberties(board):
    for pieces, plain, random in samples(board):
        empty = having(plain, None)
        for piece in (0, 1, 7, 40):
            free = [(group, near(board, group) & empty) for group in groups(board, having(plain, piece))]
            among = {cell for cell in board.cells if random.random() < 0.2}
            for fewest, most in ((1, 1), (2, 3), (2, 1000)):
                expected = {cell for _, cells in free if fewest <= len(cells) <= most for cell in cells}
                assert set(pieces.liberties(piece, fewest, most)) == expected
                assert set(pieces.liberties(piece, fewest, most, board.region(among))) == expected & among
            for cell in random.choices(board.cells, k=10):
                dead = [group for group, cells in free if not cells and group & near(board, [cell])]
                assert set(pieces.surrounded(piece, cell)) == set().union(*dead)
        for cell in random.choices(board.cells, k=10):
            group, sides = (
                flood(board, [cell], having(plain, plain[cell])),
                (board.side("n"), board.side("w")),
            )
            assert set(pieces.group(cell)) == group
            assert pieces.connects(cell, sides) == all(group & set(side) for side in sides)


@every_board
def test_runs_and_lines(board):
    for pieces, plain, random in samples(board):
        for cell in random.choices(board.cells, k=10):
            runs = [run(board, plain, cell, direction, 1) for direction in board.directions]
            assert pieces.runs(cell, 1) == [found for found in runs if found[0]]
            own = [run(board, plain, cell, direction, plain[cell])[0] for direction in board.directions]
            lines = [{cell, *one, *other} for one, other in zip(own[::2], own[1::2], strict=True)]
            assert set(pieces.line(cell)) == max(lines or [{cell}], key=len)


@every_board
def test_flanked_rows_are_the_runs_that_end_at_the_other_piece(board):
    for pieces, _, _ in samples(board, 2):
        for piece, by in ((1, 0), (0, 7), (40, 0), (0, 40)):
            rows = {
                cell: {one for row, beyond in pieces.runs(cell, piece) if beyond == by for one in row}
                for cell in board.cells
            }
            assert {cell: set(pieces.flanked(cell, piece, by)) for cell in board.cells} == rows
            assert list(pieces.flanking(piece, by)) == [cell for cell in pieces.empty if rows[cell]]


@every_board
def test_steps_and_chains_of_jumps(board):
    def chains(path, directions, prey, free):
        for ray in (board.ray(path[-1], direction) for direction in directions):
            if ray[1:] and ray[0] in prey and ray[1] in free:
                onward = [*path, ray[1]]
                yield from list(chains(onward, directions, prey - {ray[0]}, free)) or [onward]

    for pieces, plain, random in samples(board):
        directions = random.sample(board.directions, min(3, len(board.directions)))
        empty, prey = having(plain, None), having(plain, 1)
        for piece in (0, 40):
            rays = [(cell, board.ray(cell, way)) for cell in pieces.of(piece) for way in directions]
            steps = [(cell, ray[0]) for cell, ray in rays if ray and ray[0] in empty]
            jumps = [
                path for cell in pieces.of(piece) for path in chains([cell], directions, prey, empty | {cell})
            ]
            assert pieces.steps(piece, directions) == steps
            assert pieces.jumps(piece, directions, over=pieces.of(1)) == jumps


@every_board
def test_changes_make_new_values_that_compare_by_what_stands_on_the_board(board):
    for first, original, random in samples(board, 2):
        pieces, plain = first, dict(original)
        for _ in range(20):
            one, other = random.choices(board.cells, k=2)
            piece = random.choice([0, 1, 2, 254])
            cells = random.choice([one, [one, other], board.region([one, other]), board.region()])
            named = [one] if cells is one else list(cells)
            pieces, changes = random.choice(
                [
                    (pieces.place(cells, piece), dict.fromkeys(named, piece)),
                    (pieces.remove(cells), dict.fromkeys(named)),
                    (pieces.move(one, other), {one: None, other: plain[one]}),
                ]
            )
            plain |= changes
            assert pieces.codes() == bytes(0 if piece is None else piece + 1 for piece in plain.values())
            assert {pieces, board.pieces(pieces.codes())} == {pieces}
            assert (pieces == first) == (plain == original)
        assert {cell: first[cell] for cell in board.cells} == original


@every_board
def test_a_history_knows_where_a_piece_could_repeat_a_position(board):
    random, cells = Random(0), board.cells[:2] + board.cells[-2:]
    positions = [board.pieces()]
    history = History(positions[0])
    for _ in range(60):
        cell, piece = random.choice(cells), random.choice([0, 0, 1, 3, None, None, None])
        now = positions[0].remove(cell) if piece is None else positions[0].place(cell, piece)
        assert (now in history) == (now in positions)
        history, positions = history.add(now), [now, *positions]
        for piece in (0, 1, 3, 9):
            before = {earlier.of(piece) for earlier in positions}
            expected = {
                cell for cell in cells if now[cell] is None and now.place(cell, piece).of(piece) in before
            }
            assert set(history.one_short(piece)) == expected
    assert (list(history), len(history)) == (positions, 61)
    assert history != history.earlier


def test_values_survive_copying_and_pickling():
    pieces = square(9).pieces({0: "a1", 3: "i9"})
    for value in (pieces, pieces.empty, History(pieces).add(pieces.remove("a1"))):
        assert {value, copy.copy(value), copy.deepcopy(value), pickle.loads(pickle.dumps(value))} == {value}


def test_a_long_history_is_freed_safely():
    """Freeing a deep chain takes another path through the interpreter, which once corrupted the heap."""
    board = square(9)
    for _ in range(20):
        history = History(board.pieces())
        for cell in board.cells * 3:
            history = history.add(history.latest.place(cell, len(history) % 2))
    assert not history.latest.empty


def test_mistakes_are_named():
    pieces = square(3).pieces()
    with pytest.raises(KeyError, match="z9"):
        pieces.place("z9", 0)
    with pytest.raises(ValueError, match="from 0 to 254"):
        pieces.place("a1", -1)
    with pytest.raises(ValueError, match="9 cells"):
        square(3).pieces(b"\0")


def test_pieces_print_as_a_diagram():
    assert str(hexagonal(2).pieces({0: "b1", 1: "b2", 2: "a3"})) == " X .\n. O .\n 2 ."
