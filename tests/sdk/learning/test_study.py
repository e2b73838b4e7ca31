"""What the learner finds out about a game by itself."""

from random import Random
from typing import NamedTuple

import numpy as np
import pytest

from minigames import Cell, Chance, Outcome, Rules, View, cell_name, grid
from minigames.kit import hexagonal
from minigames.learning import new_model
from minigames.learning.game import LearnedGame
from minigames.learning.inputs import as_rows
from minigames.learning.kernel.planes import GROUP_PLANES, Planes
from minigames.learning.kernel.search import Search
from minigames.rules.dice import drawing_from
from tests.sdk.learning.games import (
    BUILDERS,
    LINES,
    NAMES,
    STORES,
    Noughts,
    NoughtsView,
    Race,
    classic,
    studied,
)


def game_of(rules, model):
    return LearnedGame(rules, model.network, Random(0))


def random_states(rules, seed, plies=60):
    state, random = rules.start(seed), Random(seed)
    while (moves := rules.moves(state)) and (plies := plies - 1):
        yield state
        state = rules.play(state, random.choice(moves))


@pytest.mark.parametrize("store", STORES)
def test_it_finds_the_board_from_the_view_however_the_state_holds_it(store):
    rules = Noughts(store)
    model = new_model(rules, NoughtsView(rules))
    game, layout = game_of(rules, model), model.network.design.layout
    assert sorted(layout.names) == sorted(NAMES) and len(layout.symmetries) == 8
    for state in random_states(rules, 3):
        seat = rules.turn(state)
        rows = as_rows(game.encoder.row(state, seat), game.encoder.width)
        codes = model.network.inputs.cells(rows, np.arange(9)[None])[0]
        owners = [state.owners_seed[NAMES.index(name)] for name in layout.names]
        assert [layout.owners[code] for code in codes] == [2 if own < 0 else own ^ seat for own in owners]


@pytest.mark.parametrize(("lines", "count"), [(LINES[:3], 4), (LINES[:2], 2), ([LINES[0], LINES[6]], 1)])
def test_it_keeps_only_the_symmetries_that_the_rules_have(lines, count):
    rules = Noughts(lines=lines)
    assert len(new_model(rules, NoughtsView(rules)).network.design.layout.symmetries) == count


def test_it_finds_the_sides_of_a_connection_game_and_of_no_other():
    rules, model = studied("hex")
    design = model.network.design
    sides = [{design.layout.names[cell] for cell in side} for side in design.layout.sides]
    assert design.method == "tree" and sides == [set(side) for own in rules.sides for side in own]
    assert studied("noughts")[1].network.design.layout.sides == []


class Spawned(NamedTuple):
    tiles: tuple
    salt: int


class Spawning(Rules):
    """After each move, chance puts a tile on an empty cell. The seed is in a field whose name does not say so."""

    seats = ("Player",)

    def start(self, seed):
        return Spawned((0,) * 9, seed)

    def turn(self, state):
        return 0

    def moves(self, state):
        return [NAMES[at] for at in range(9) if not state.tiles[at]] if state.tiles.count(0) > 2 else []

    def play(self, state, move):
        tiles = list(state.tiles)
        tiles[NAMES.index(move)] = 1
        tiles[Chance(state.salt, sum(tiles)).choice([at for at in range(9) if not tiles[at]])] = 2
        return Spawned(tuple(tiles), state.salt)

    def outcome(self, state):
        return None if self.moves(state) else Outcome.solo(state.tiles[4], "full")


class SpawningView(View):
    def draw(self, scene):
        cells = [
            Cell(glyph=".XO"[tile], step=name) for tile, name in zip(scene.state.tiles, NAMES, strict=True)
        ]
        return grid(scene, [cells[at : at + 3] for at in (6, 3, 0)])


def afterstate_rows(rules, model, state):
    game = game_of(rules, model)
    search = Search(game, game.random)
    with drawing_from(game.fixed_dice):
        search.root(state, {}, None)
    return search.waiting_rows()


@pytest.mark.parametrize(("name", "mode"), [("race", "fixed"), ("gamble", "averaged"), ("2048", "thrown")])
def test_no_seed_and_no_future_roll_reaches_the_network(name, mode):
    rules, model = studied(name)
    assert model.network.design.dice == mode
    for state in random_states(rules, 5, plies=5):
        others = [
            state._replace(seed=seed)
            if name != "2048"
            else type(state)(state.pieces, dice=state.dice._replace(seed=seed), score=state.score)
            for seed in range(4)
        ]
        assert len({afterstate_rows(rules, model, other) for other in others}) == 1


def test_a_piece_that_chance_adds_is_left_out_of_the_afterstate():
    rules = Spawning()
    model = new_model(rules, SpawningView(rules))
    assert model.network.design.dice == "agreed" and "salt" not in str(model.design["schema"])
    rows = as_rows(afterstate_rows(rules, model, rules.start(1)), game_of(rules, model).encoder.width)
    assert sorted(rows[:, 1:].tolist(), reverse=True) == np.eye(9).tolist()


@pytest.mark.parametrize("name", ["guessing", "hearts"])
def test_no_hidden_card_reaches_the_network(name):
    rules, model = studied(name)
    encoder, rows = game_of(rules, model).encoder, set()
    for state in random_states(rules, 2, plies=20):
        seat = rules.turn(state)
        worlds = [rules.sample(rules.observe(state, seat), seat, seed) for seed in range(8)]
        assert len(set(worlds)) > 1
        assert {encoder.row(world, seat) for world in worlds} == {encoder.row(state, seat)}
        rows.add(encoder.row(state, seat))
    assert len(rows) > 1


def test_it_finds_the_running_score_and_the_order_of_the_ranks():
    assert studied("2048")[1].design["score_field"] == "score"
    assert studied("hearts")[1].design["ranks"] == "23456789TJQKA"


def test_the_authors_features_are_inputs():
    class Helped(Race):
        def features(self, state, seat):
            return [state.left[seat] % 3 / 2]

    rules = Helped()
    model = new_model(rules, View(rules))
    encoder = game_of(rules, model).encoder
    assert model.network.inputs.count > studied("race")[1].network.inputs.count
    assert [encoder.row(rules.start(0)._replace(left=(left, 9)), 0)[-1] for left in (3, 4, 5)] == [0, 50, 100]


@pytest.mark.parametrize("name", BUILDERS)
def test_a_state_of_a_shape_that_it_never_met_is_still_read(name):
    rules, model = studied(name)
    reader = game_of(rules, model).encoder
    reader.observe = None
    for odd in (None, "text", 1 << 200, -1.5, (), ((None, {}),) * 3, Spawned([[1]], "x")):
        assert len(reader.row(odd, 0)) == reader.width


def test_a_game_with_no_choice_is_refused():
    class Forced(Race):
        def moves(self, state):
            return super().moves(state)[1:2]

    with pytest.raises(ValueError, match="never have a choice"):
        new_model(Forced(), View(Forced()))


@pytest.mark.parametrize("seed", range(10))
def test_the_planes_agree_with_the_kits_groups_and_a_plain_search_for_paths(seed):
    board, random = hexagonal(5, rhombus=True), Random(seed)
    number = {cell: index for index, cell in enumerate(board.cells)}
    sides = [[number[cell] for cell in board.side(side)] for side in "nswe"]
    planes = Planes(
        [[number[other] for other in board.neighbours[cell]] for cell in board.cells], [2, 0, 1], sides
    )
    codes = bytes(random.choice((0, 0, 1, 2)) for _ in board.cells)
    pieces, found = board.pieces(codes), as_rows(planes.of(codes), planes.width)
    for cell in pieces.occupied:
        liberties = len(pieces.group(cell).neighbours() & pieces.empty)
        own = found[number[cell], 3 + 8 * pieces[cell] :][:4]
        assert own.tolist().index(1) == min(max(liberties - 1, 0), 3)
    reached, length = pieces.of(0).flood(pieces.of(0) & board.side("n")), 0
    while not reached & board.side("s") and length < 7:
        reached |= (reached.neighbours() | board.side("n")) & pieces.empty
        reached, length = reached | pieces.of(0).flood(reached), length + 1
    assert found[0, 3 + GROUP_PLANES :][:8].tolist().index(1) == length


class Remembered(NamedTuple):
    cells: str
    earlier: str = "." * 36


class Filling(Rules):
    """The state keeps the board from before the last move, as a rule of ko needs."""

    CELLS = tuple(cell_name(cell % 6, cell // 6) for cell in range(36))

    def start(self, seed):
        return Remembered("." * 36)

    def turn(self, state):
        return state.cells.count(".") % 2

    def moves(self, state):
        return [name for name, mark in zip(self.CELLS, state.cells, strict=True) if mark == "."]

    def play(self, state, move):
        at = self.CELLS.index(move)
        return Remembered(state.cells[:at] + "XO"[self.turn(state)] + state.cells[at + 1 :], state.cells)

    def outcome(self, state):
        corners = [state.cells[at] for at in (0, 5, 30, 35)]
        return None if "." in state.cells else Outcome.ranked(list(map(corners.count, "XO")), "full")


class FillingView(View):
    def draw(self, scene):
        cells = [
            Cell(glyph=mark, step=name) for mark, name in zip(scene.state.cells, Filling.CELLS, strict=True)
        ]
        return grid(scene, [cells[at : at + 6] for at in range(30, -1, -6)])


def test_a_board_kept_from_the_last_move_is_not_taken_for_the_one_on_the_screen():
    rules = Filling()
    layout = new_model(rules, FillingView(rules)).network.design.layout
    assert sorted(layout.slots) == [[slot] for slot in range(1, 37)]
    assert len(layout.symmetries) == 8 and layout.unread_slots == list(range(37, 73))


def test_a_doubled_position_is_read_as_the_doubler_saw_it():
    rules, view = classic("backgammon")
    game = game_of(rules, new_model(rules, view(rules)))
    for state in (rules.play(start, rules.moves(start)[0]) for start in map(rules.start, range(4))):
        doubled = rules.play(state, "double")
        rows = [game.encoder.row(one, game.viewpoint(one)) for one in (state, doubled)]
        assert sum(one != other for one, other in zip(*rows, strict=True)) == 1
        swapped = state._replace(player=1 - state.player)
        sides = bytes(side[point] for side in state.sides for point in range(26))
        assert sides in rows[0] and sides in game.encoder.row(swapped, swapped.player)
