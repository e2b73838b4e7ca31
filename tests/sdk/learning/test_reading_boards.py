"""However a state keeps its pieces, the network is shown the board that the view draws."""

from random import Random
from typing import NamedTuple

import numpy as np
import pytest

from minigames import Cell, Outcome, Rules, View, cell_name, grid
from minigames.learning import new_model
from minigames.learning.game import LearnedGame
from minigames.learning.inputs import as_rows
from minigames.learning.kernel.planes import NOBODY

SIDE, PLIES = 5, 24
POINTS = [(x, y) for y in range(SIDE) for x in range(SIDE)]
NAMES = {point: cell_name(*point) for point in POINTS}
POINT = {name: point for point, name in NAMES.items()}


class Truth(NamedTuple):
    pawns: tuple = ((0, 0), (4, 0), (0, 4), (4, 4))
    """The first seat's two, and then the other's."""
    walls: frozenset = frozenset()
    plies: int = 0

    def contents(self):
        """What stands on each point: a seat, or a wall. No wall is ever built on the first row."""
        return dict.fromkeys(self.walls, "wall") | {pawn: at // 2 for at, pawn in enumerate(self.pawns)}


class Pawn(NamedTuple):
    owner: int
    x: int
    y: int


class Named(NamedTuple):
    white: object
    black: object
    walls: object


class BySeat(NamedTuple):
    pawns: object
    walls: object


class Stored(NamedTuple):
    kept: object
    truth_seed: Truth
    """A field with `seed` in its name is never read."""
    last: str = ""


def number(point):
    return POINTS.index(point)


def bits(points):
    return sum(1 << number(point) for point in points)


STORES = {
    "coordinates by seat": lambda t: BySeat((t.pawns[:2], t.pawns[2:]), t.walls),
    "coordinates in one row": lambda t: BySeat(t.pawns, t.walls),
    "coordinates by name": lambda t: Named(t.pawns[:2], t.pawns[2:], t.walls),
    "numbers and bits": lambda t: BySeat(tuple(map(number, t.pawns)), bits(t.walls)),
    "names": lambda t: BySeat(tuple(NAMES[pawn] for pawn in t.pawns), frozenset(map(NAMES.get, t.walls))),
    "sets": lambda t: BySeat((frozenset(t.pawns[:2]), frozenset(t.pawns[2:])), t.walls),
    "bitboards": lambda t: Named(bits(t.pawns[:2]), bits(t.pawns[2:]), bits(t.walls)),
    "a set of pieces": lambda t: BySeat(
        frozenset(Pawn(at // 2, *p) for at, p in enumerate(t.pawns)), t.walls
    ),
    "a mapping": Truth.contents,
}


class Fencing(Rules):
    """A pawn steps, and then sometimes leaves a wall behind. The pawns nearer the middle win."""

    def __init__(self, store):
        self.store = STORES.get(store, store)

    def start(self, seed):
        return Stored(self.store(Truth()), Truth())

    def turn(self, state):
        return state.truth_seed.plies % 2

    def moves(self, state):
        truth = state.truth_seed
        own, taken = truth.pawns[2 * self.turn(state) :][:2], truth.contents()
        free = [point for point in POINTS if point not in taken]
        return [f"{NAMES[pawn]}-{NAMES[point]}" for pawn in own for point in free if truth.plies < PLIES]

    def play(self, state, move):
        (start, end), old = map(POINT.get, move.split("-")), state.truth_seed
        walls = old.walls | {start} if start[1] and len(old.walls) < 14 else old.walls
        truth = Truth(tuple(end if pawn == start else pawn for pawn in old.pawns), walls, old.plies + 1)
        return Stored(self.store(truth), truth, NAMES[end])

    def outcome(self, state):
        near = [-abs(x - 2) - abs(y - 2) for x, y in state.truth_seed.pawns]
        return None if self.moves(state) else Outcome.ranked([sum(near[:2]), sum(near[2:])], "nearer")


class FencingView(View):
    """A wall is only a background, and the last move is marked."""

    def draw(self, scene):
        contents = scene.state.truth_seed.contents()
        cells = [
            Cell(
                glyph={0: "X", 1: "O"}.get(contents.get(point), " "),
                style="bg:#884400" if contents.get(point) == "wall" else "",
                brackets="()" if NAMES[point] == scene.state.last else "",
                step=NAMES[point],
            )
            for point in POINTS
        ]
        return grid(scene, [cells[at : at + SIDE] for at in range(len(cells) - SIDE, -1, -SIDE)])


def boards_seen(rules, model, seed):
    """For each position of a random game: the state, and the code of each cell as the mover's network sees it."""
    game, state, random = LearnedGame(rules, model.network, Random(0)), rules.start(seed), Random(seed)
    names = model.network.design.layout.names
    while moves := rules.moves(state):
        rows = as_rows(game.encoder.row(state, rules.turn(state)), game.encoder.width)
        codes = model.network.inputs.cells(rows, np.arange(len(names))[None])[0].tolist()
        yield state, dict(zip(names, codes, strict=True))
        state = rules.play(state, random.choice(moves))


@pytest.fixture(autouse=True)
def _few_games(monkeypatch):
    monkeypatch.setattr("minigames.learning.probe.MOST_GAMES", 50)


@pytest.mark.parametrize("store", STORES)
def test_each_kind_of_piece_has_one_code_in_every_cell(store):
    rules = Fencing(store)
    model = new_model(rules, FencingView(rules))
    layout, pairs = model.network.design.layout, set()
    assert sorted(layout.names) == sorted(POINT) and len(layout.owners) == 4
    for state, codes in (seen for seed in range(5) for seen in boards_seen(rules, model, seed)):
        contents, seat = state.truth_seed.contents(), rules.turn(state)
        for name, code in codes.items():
            held = contents.get(POINT[name])
            pairs.add((held ^ seat if held in (0, 1) else held, code))
    assert len(pairs) == len(dict(pairs)) == len({code for _, code in pairs}) == 4
    assert [layout.owners[dict(pairs)[held]] for held in (0, 1, "wall", None)] == [0, 1, NOBODY, NOBODY]


class Discs(NamedTuple):
    first: int
    second: int
    plies: int = 0


class Turning(Rules):
    """A disc is put down, and the whole board is then turned one way or the other."""

    ORDERS = {  # noqa: RUF012
        "left": [number((SIDE - 1 - y, x)) for x, y in POINTS],
        "right": [number((y, SIDE - 1 - x)) for x, y in POINTS],
    }

    def start(self, seed):
        return Discs(0, 0)

    def turn(self, state):
        return state.plies % 2

    def owners(self, state):
        return state[:2]

    def moves(self, state):
        free = [point for point in POINTS if not (state.first | state.second) & bits([point])]
        return [f"{NAMES[point]} {way}" for point in free for way in self.ORDERS if state.plies < 16]

    def play(self, state, move):
        (name, way), discs = move.split(), list(state[:2])
        discs[self.turn(state)] |= bits([POINT[name]])
        turned = (sum((own >> at & 1) << to for at, to in enumerate(self.ORDERS[way])) for own in discs)
        return Discs(*turned, state.plies + 1)

    def outcome(self, state):
        return (
            None
            if self.moves(state)
            else Outcome.ranked([own >> 12 & 1 for own in self.owners(state)], "middle")
        )


class Swapping(Turning):
    """The mover's discs are kept first. The middle is never empty, so there one field says all that the other does."""

    def start(self, seed):
        return Discs(1 << 12, 0)

    def owners(self, state):
        return state[self.turn(state)], state[1 - self.turn(state)]

    def moves(self, state):
        return [move.split()[0] for move in super().moves(state)[::2]]

    def play(self, state, move):
        middle = 1 << 12 if state.second >> 12 & 1 and move < "c" else 0
        return Discs(state.second ^ middle, state.first | middle | bits([POINT[move]]), state.plies + 1)


class DiscsView(View):
    def draw(self, scene):
        first, second = self.rules.owners(scene.state)
        cells = [
            Cell(glyph=".XO"[(first >> at & 1) + 2 * (second >> at & 1)], step=NAMES[point])
            for at, point in enumerate(POINTS)
        ]
        return grid(scene, [cells[at : at + SIDE] for at in range(len(cells) - SIDE, -1, -SIDE)])


@pytest.mark.parametrize("build", [Turning, Swapping])
def test_the_movers_discs_have_one_code_whoever_moves(build):
    rules = build()
    model, pairs = new_model(rules, DiscsView(rules)), set()
    for state, codes in (seen for seed in range(5) for seen in boards_seen(rules, model, seed)):
        own, other = (rules.owners(state)[rules.turn(state) ^ offset] for offset in (0, 1))
        pairs |= {(own >> at & 1, other >> at & 1, codes[NAMES[point]]) for at, point in enumerate(POINTS)}
    assert len(pairs) == len({code for *_, code in pairs}) == 3


def test_moves_that_their_cells_do_not_tell_apart_get_no_policy_over_cells():
    turning, fencing = Turning(), Fencing("sets")
    assert new_model(turning, DiscsView(turning)).design["method"] == "afterstates"
    assert new_model(fencing, FencingView(fencing)).design["method"] == "tree"


class Army(NamedTuple):
    cells: str = "ABCDE" + "." * 15 + "abcde"
    plies: int = 0


class Marching(Rules):
    """Each side has five kinds of piece, which all move alike, so that none is commoner than another."""

    def start(self, seed):
        return Army()

    def turn(self, state):
        return state.plies % 2

    def moves(self, state):
        own = ("ABCDE", "abcde")[self.turn(state)] if state.plies < PLIES else ""
        free = [point for point in POINTS if state.cells[number(point)] == "."]
        return [
            f"{NAMES[POINTS[state.cells.index(piece)]]}-{NAMES[point]}" for piece in own for point in free
        ]

    def play(self, state, move):
        (start, end), cells = (number(POINT[name]) for name in move.split("-")), list(state.cells)
        cells[start], cells[end] = ".", cells[start]
        return Army("".join(cells), state.plies + 1)

    def outcome(self, state):
        return None if self.moves(state) else Outcome.win(int(state.cells[12].islower()), "middle")


class ArmyView(View):
    def draw(self, scene):
        cells = [Cell(glyph=mark, step=name) for mark, name in zip(scene.state.cells, POINT, strict=True)]
        return grid(scene, [cells[at : at + SIDE] for at in range(len(cells) - SIDE, -1, -SIDE)])


def test_pieces_that_face_each_other_at_the_start_look_alike_to_their_owners():
    rules = Marching()
    model = new_model(rules, ArmyView(rules))
    (_, first), (after, second), *_ = boards_seen(rules, model, 0)
    white = [first[NAMES[x, 0]] for x in range(SIDE)]
    black = [second[NAMES[POINTS[after.cells.index(piece)]]] for piece in "abcde"]
    assert len(set(white)) == SIDE and black in (white, white[::-1])


def test_pieces_that_were_not_found_on_the_board_rule_out_a_convolution():
    rules = Fencing(
        lambda truth: BySeat(tuple(part / 4 for pawn in truth.pawns for part in pawn), truth.walls)
    )
    design = new_model(rules, FencingView(rules)).network.design
    assert design.method == "afterstates" and design.ramps and not design.layout.unread_slots
