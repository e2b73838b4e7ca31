import re

import pytest

from minigames import Canvas, IllegalMove, Scene
from minigames_dual_clash import GAME
from minigames_dual_clash.board import cell_names
from minigames_dual_clash.view.look import glyph
from minigames_dual_clash.view.view import DualClashView
from tests.plugins.dual_clash.support import (
    ADJACENCIES,
    BALANCED,
    DIRECT,
    MODES,
    after,
    mode_id,
    position,
    random_game,
    random_options,
    rules_for,
)


def plain(text):
    return "".join(part for _, part in text)


def about_to_play(rules, state, move, **more):
    """The scene in which picking the cursor's step would play `move`."""
    *picked, cursor = DualClashView(rules).steps(state, move)
    preview = rules.play(state, move)
    return Scene(
        state=state, cursor=cursor, picked=tuple(picked), choices=frozenset({cursor}), preview=preview, **more
    )


def drawn_cells(frame):
    """The characters in each cell, without colour or spaces."""
    lines = plain(frame.text).split("\n")
    return {
        name: "".join(line[x : x + width] for line in lines[y : y + height]).replace(" ", "")
        for name, (x, y, width, height) in frame.targets.items()
    }


@pytest.mark.parametrize("mode", MODES, ids=mode_id)
@pytest.mark.parametrize("seed", range(2))
def test_a_preview_equals_the_moves_effect(mode, seed):
    rules = rules_for(**random_options(seed), **mode)
    view = DualClashView(rules)
    for state, move in random_game(rules, seed):
        scene = about_to_play(rules, state, move, color=False)
        shown, resting = drawn_cells(view.draw(scene)), drawn_cells(view.draw(Scene(state=state)))
        for name in cell_names(state.size):
            becomes = scene.preview.cell(name)
            if becomes == state.cell(name):
                assert shown[name].strip("[]") in (resting[name], "*")
            else:
                mark = "x" if becomes == "." else glyph(scene, becomes)
                assert shown[name] in (f"({mark})", f"[{mark}]")


@pytest.mark.parametrize("ascii", [False, True])
@pytest.mark.parametrize("size", [(30, 10), (46, 21), (200, 60)])
def test_everything_on_the_board_is_distinct_without_colour(ascii, size):
    rules, state = position("RBYG rbygn#", players=4)
    cells = drawn_cells(DualClashView(rules).draw(Scene(state=state, color=False, ascii=ascii, size=size)))
    assert len(set(cells.values())) == 11
    assert not ascii or all(text.isascii() for text in cells.values())


def colours_by_half_row(frame, size):
    """The class of the tile that colours the upper and the lower half of each character, or None."""
    canvas = Canvas(*size)
    canvas.put(0, 0, frame.text)
    halves = []
    for row in canvas:
        upper, lower = [], []
        for style, character in row:
            ground = re.search(r"clash\.(red|blue|gray|wall)(?!-)", style)
            ink = re.search(r"clash\.(\w+)-edge", style)
            upper.append((found := ink if character == "▀" else ground) and found[1])
            lower.append((found := ink if character == "▄" else ground) and found[1])
        halves += [upper, lower]
    return halves


@pytest.mark.parametrize("flipped", [False, True])
@pytest.mark.parametrize("size", [(18, 9), (30, 10), (36, 16), (46, 21), (55, 23), (70, 30), (200, 60)])
def test_every_mark_is_in_the_middle_of_its_tile_and_the_board_fits(size, flipped):
    rules, state = position("..r ..bn #.R.b")
    scene = Scene(state=state, size=size, flipped=flipped)
    frame = DualClashView(rules).draw(scene)
    lines, halves = plain(frame.text).split("\n"), colours_by_half_row(frame, size)
    assert len(lines) <= size[1]
    assert max(map(len, lines)) <= size[0]
    for name, colour in {"c3": "red", "c2": "blue", "d2": "gray", "a1": "wall", "e1": "blue"}.items():
        area = frame.targets[name]
        x, y = area.x + (area.width - 1) // 2, area.y + (area.height - 1) // 2
        assert lines[y][x] == glyph(scene, state.cell(name))
        inside = {
            (at, half) for half, row in enumerate(halves) for at, found in enumerate(row) if found == colour
        }
        tile = {
            (at, half)
            for at, half in inside
            if area.x <= at < area.x + area.width and abs(half - 2 * y - 0.5) < area.height + 2
        }
        assert tile == {(2 * x - at, 4 * y + 1 - half) for at, half in tile}


def test_the_last_move_and_what_it_emptied_are_marked():
    rules, state = position("brb")
    scene = Scene(state=after(rules, state, "blow b1"), previous=state, last_move="blow b1")
    cells = drawn_cells(DualClashView(rules).draw(scene))
    assert [cells[name] for name in ("a1", "b1", "c1", "d1")] == ["+", "<+>", "+", "·"]


def test_blow_drop_and_detonate_end_in_a_confirmation():
    rules, state = position("rnnRb")
    view = DualClashView(rules)
    for move, label in [
        ("blow a1", "Blow up a1"),
        ("drop", "Drop every gray cell"),
        ("detonate d1", "Detonate d1"),
    ]:
        scene = about_to_play(rules, state, move)
        frame = view.draw(scene)
        assert scene.picked[0] in frame.targets
        assert scene.cursor not in frame.targets
        assert frame.labels[scene.cursor] == label
    assert list(view.other_steps(state, "drop")) == [("c1", "drop")]


@pytest.mark.parametrize(
    ("steps", "reason"),
    [
        (("b2",), "b2 is Blue's cell, not empty"),
        (("g1",), "a bomb needs an opponent's cell next to it, and g1 has none"),
        (("bomb",), "the board holds only 1 bomb"),
    ],
)
def test_a_refused_pick_says_why(steps, reason):
    rules, state = position(".b r.....R", turns_played=2)
    assert DualClashView(rules).refusal(state, steps) == reason


def test_the_panel_shows_the_standings_the_bombs_and_the_rule():
    rules, state = position("rrrrrrr nb", players=3)
    text = plain(DualClashView(rules).draw(Scene(state=after(rules, state, "g7"))).panel)
    for expected in [
        r"Red +58 +3\n",
        r"Blue +1 +0\n",
        "Bombs: Red is ready, Blue in 1 turn,",
        r"Gray +1",
        "97 turns left",
        "rivals beside it turn gray, grays turn yours",
    ]:
        assert re.search(expected, text)


@pytest.mark.parametrize("adjacency", ADJACENCIES)
@pytest.mark.parametrize("rule_set", [{}, BALANCED], ids=["classic", "balanced"])
def test_under_direct_transfer_nothing_mentions_gray(adjacency, rule_set):
    rules = rules_for(size=7, gravity=True, adjacency=adjacency, **rule_set, **DIRECT)
    view = DualClashView(rules)
    words = [GAME.help, GAME.summary, rules.help]
    for state, move in random_game(rules, 3):
        hovering = Scene(
            state=state, cursor=view.steps(state, move)[0], choices=frozenset(view.steps(state, move))
        )
        for frame in map(view.draw, (about_to_play(rules, state, move), hovering)):
            words += [plain(frame.panel), frame.prompt, *frame.labels.values(), view.refusal(state, ("a1",))]
    words.append(rules.outcome(rules.play(state, move)).reason)
    for text in ("drop", "drop a1", "nonsense"):
        with pytest.raises(IllegalMove) as refusal:
            rules.parse(state, text)
        words.append(str(refusal.value))
    assert not re.search("gr[ae]y|neutral", " ".join(words), re.IGNORECASE)
