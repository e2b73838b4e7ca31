"""A game on each kind of board, with no view of its own."""

from itertools import product

import pytest
from attrs import evolve

from minigames import AmbiguousMove, IllegalMove, IncompleteMove, Outcome, Scene, Skin, UnreadableMove
from minigames.kit import (
    Board,
    BoardRules,
    BoardView,
    Look,
    Position,
    chequered,
    concentric,
    hexagonal,
    square,
    track,
)
from minigames.testing.drawing import Viewer
from minigames.views.canvas import measure

BOARDS = {
    "square": square(7, 6),
    "chequered": chequered(8),
    "hexagon": hexagonal(4),
    "rhombus": hexagonal(11, rhombus=True),
    "concentric": concentric(diagonals=True),
    "track": track(24, rows=2),
    "listed": Board(
        {"top": (1.5, 0), "left": (0, 3), "right": (3, 3), "mid": (1.5, 2)}, ["top left right top mid"]
    ),
}


class Walk(BoardRules):
    """A piece goes two steps over empty cells."""

    seats = ("Red", "Blue")

    def __init__(self, board):
        self.board = board

    def start(self, seed):
        return Position(self.board.pieces({0: self.board.cells[:1], 1: self.board.cells[-1:]}))

    def moves(self, state):
        near, empty = self.board.neighbours, state.pieces.empty
        [cell] = state.pieces.of(state.turn)
        return [
            f"{cell}-{via}-{end}" for via in near[cell] for end in near[via] if via in empty and end in empty
        ]

    def play(self, state, move):
        source, _, target = move.split("-")
        return Position(state.pieces.move(source, target), 1 - state.turn)

    def outcome(self, state):
        return None if self.moves(state) else Outcome.win(1 - state.turn, "stuck")


def lines_of(frame):
    return "".join(text for _, text in frame.text).split("\n")


def around(frame, step):
    x, y, width, height = frame.targets[step]
    return "".join(line[max(0, x - 1) : x + width + 1] for line in lines_of(frame)[y : y + height])


@pytest.mark.parametrize("board", BOARDS.values(), ids=BOARDS)
def test_every_board_draws_at_every_size_and_in_every_terminal(board):
    rules = Walk(board)
    viewer, sizes = Viewer(BoardView(rules), Skin(id="", title="")), set()
    for size, plain, flipped in product(((5, 3), (46, 21), (200, 60)), (False, True), (False, True)):
        scene = Scene(state=rules.start(0), size=size, ascii=plain, flipped=flipped, cursor=board.cells[1])
        frame = viewer.draw(scene)
        width, height = measure(frame.text)
        assert set(frame.targets) == set(board.cells)
        assert size == (5, 3) or (width <= size[0] and height <= size[1])
        assert "[" in around(frame, board.cells[1]) and "]" in around(frame, board.cells[1])
        labelled = viewer.draw(evolve(scene, coordinates=True))
        assert labelled.targets == frame.targets and (labelled.text == frame.text) == bool(board.labels)
        if plain:
            assert "".join(lines_of(labelled)).isascii()
            assert "X" in around(frame, board.cells[0]) and "O" in around(frame, board.cells[-1])
        sizes.add((width, height))
    viewer.check_plain(evolve(scene, ascii=False, color=False, size=(46, 21)))
    assert len(sizes) > 1


def test_a_move_in_steps_shows_the_piece_on_its_way_and_then_its_path():
    rules = Walk(square(3))
    view, start = BoardView(rules), rules.start(0)
    scene = Scene(state=start, size=(11, 4), ascii=True, coordinates=True)
    assert view.steps(start, "a1-a2-b2") == ("a1", "a2", "b2")
    halfway = evolve(scene, picked=("a1", "a2"), choices=frozenset({"a3", "b2"}), cursor="b2")
    assert lines_of(view.draw(halfway)) == ["3  *  .  O ", "2 <X>[*] . ", "1 <.> .  . ", "   a  b  c "]
    after = evolve(
        scene, state=rules.play(start, "a1-a2-b2"), last_move="a1-a2-b2", choices=frozenset({"c3"})
    )
    assert lines_of(view.draw(after)) == ["3  .  . :O:", "2 (.)(X) . ", "1 (.) .  . ", "   a  b  c "]


def test_a_view_may_have_its_own_looks_marks_and_side():
    class Own(BoardView):
        looks, bottom_seat = (Look(glyph="a"), Look(glyph="b")), 0
        coordinates = False

        def marks(self, scene):
            return {"b1": Look(glyph="★", ascii="!")}

    rules = Walk(square(2))
    scene = Scene(state=rules.start(0), size=(1, 1), ascii=True)
    assert "".join(lines_of(Own(rules).draw(scene))).split() == [".", "b", "a", "!"]
    assert "".join(lines_of(Own(rules).draw(evolve(scene, seat=1)))).split() == ["!", "a", "b", "."]


@pytest.mark.parametrize("text", ["a1-a2-a3", " A1 a2 A3 ", "a1a2a3", "a1xa3", "a 1, a 3", "a1–a3"])
def test_a_move_is_read_however_it_is_typed(text):
    rules = Walk(square(3))
    assert rules.parse(rules.start(0), text) == "a1-a2-a3"


@pytest.mark.parametrize(
    ("text", "kind", "message"),
    [
        ("a1 b2", AmbiguousMove, "could be a1-b1-b2 or a1-a2-b2"),
        ("a1 a2", IncompleteMove, "is the start of"),
        ("a1 c2", IllegalMove, "the piece on a1 cannot go to c2"),
        ("c3 c1", IllegalMove, "you have no piece on c3"),
        ("d4", IllegalMove, "d4 is not on the board"),
        ("a1 a3 d4", UnreadableMove, "not a legal move"),
        ("not a1 a3", UnreadableMove, "not a legal move"),
    ],
)
def test_a_refused_move_gets_its_reason(text, kind, message):
    rules = Walk(square(3))
    with pytest.raises(kind, match=message):
        rules.parse(rules.start(0), text)
