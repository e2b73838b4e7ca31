import pytest

from minigames import Budget, Scene, Turn
from minigames.testing import Terminal, check_game
from minigames_host.ui.shell.board.cursor import neighbour
from minigames_morris import GAME, minigames_discover
from minigames_morris.ai.opponent import think
from minigames_morris.rules.board import Board
from minigames_morris.rules.geometry import PLAIN, POINTS
from minigames_morris.rules.notation import Move
from minigames_morris.rules.options import Options
from minigames_morris.rules.rules import Morris
from minigames_morris.view.view import MorrisView
from tests.plugins.morris.positions import morris, position, quiet_walk

RULES = morris()
VIEW = MorrisView(RULES)
SLIDING = position("a1 d1 g4 a7", "c3 c4 c5 d7 a4 f2")
SIZES = [(20, 8), (32, 14), (46, 21), (70, 30), (200, 60)]
# Placing, sliding, mills and flying; Black wins.
WHOLE_GAME = """
e3 c4 d6 e4 b6 d7 f6xe4 e4 a7 g4 e5 f4xa7 d2 c5 c3 d5 d3xd7 a1 d2-d1 g4-g7 d6-d7 g7-g4xd1 d7-d6xc4 a1-a4
c3-c4 g4-g1 d3-c3 g1-g4xe3 c4-b4 e4-e3 c3-c4 e3-e4xe5 d6-d7 e4-e5xf6 b6-d6 e5-e4xc4 d6-f6 e4-e5xd7
"""


def plain(text):
    return "".join(part for _, part in text)


def shown_at(frame, point):
    area = frame.targets[point]
    return plain(frame.text).split("\n")[area.y][area.x : area.x + area.width]


def mouse_area(terminal, point):
    """Where a point is on the screen, going by the board's labels."""
    lines = terminal.wait_for("a     b     c").split("\n")
    left, _ = terminal.find("a     b     c")
    row = next(y for y, line in enumerate(lines) if line[left - 4] == point[1])
    return left + 6 * "abcdefg".index(point[0]), row


def test_the_contract():
    check_game(GAME)


def test_every_challenge_starts_level():
    for challenge in minigames_discover(GAME):
        rules = Morris(Options(variant=challenge.preset or "nine", **challenge.options))
        *_, decision = think(Turn(rules=rules, state=rules.start(0), budget=Budget(depth=6, seconds=100)))
        assert 0.35 < decision.score < 0.65


@pytest.mark.parametrize("size", SIZES)
def test_arrows_follow_the_lines(size):
    targets = VIEW.draw(Scene(state=Board(), size=size)).targets
    for first, middle, last in PLAIN.lines:
        onward, back = ("right", "left") if first[1] == last[1] else ("up", "down")
        assert [neighbour(targets, point, onward) for point in (first, middle)] == [middle, last]
        assert [neighbour(targets, point, back) for point in (last, middle)] == [middle, first]
    assert (neighbour(targets, "c4", "right"), neighbour(targets, "d3", "up")) == ("e4", "d5")
    assert neighbour(targets, "a7", "up") == "a7"


def test_the_board_grows_to_fit():
    widths = []
    for size in SIZES[1:]:
        lines = plain(VIEW.draw(Scene(state=SLIDING, size=size)).text).split("\n")
        assert len(lines[0]) <= size[0]
        assert len(lines) <= size[1]
        widths.append(len(lines[0]))
    assert widths == sorted(set(widths))


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize(
    ("ascii", "mark", "falling", "rising"), [(False, "+", "╲", "╱"), (True, "+", "\\", "/")]
)
def test_every_empty_point_is_marked_and_every_diagonal_is_drawn(size, ascii, mark, falling, rising):
    rules = morris(variant="twelve")
    frame = MorrisView(rules).draw(Scene(state=rules.start(0), size=size, ascii=ascii, color=False))
    lines = plain(frame.text).split("\n")
    centres = {
        point: (x + width // 2, y + height // 2) for point, (x, y, width, height) in frame.targets.items()
    }
    assert [lines[y][x] for x, y in centres.values()] == [mark] * 24
    assert plain(frame.text).isascii() == ascii
    for upper, lower, stroke in [
        ("a7", "c5", falling),
        ("e3", "g1", falling),
        ("g7", "e5", rising),
        ("c3", "a1", rising),
    ]:
        (x, top), (_, bottom) = centres[upper], centres[lower]
        step = 2 if stroke == falling else -2
        drawn = "".join(lines[top + row][x + step * row] for row in range(bottom - top + 1))
        assert drawn == (stroke * ((bottom - top) // 2 - 1)).join([mark] * 3)
    assert falling not in plain(VIEW.draw(Scene(state=Board(), size=size, ascii=ascii)).text)


def test_a_diagonal_mill_is_doubled():
    board = position("a7 b6", "d2 f4", 0, (5, 5), "twelve")
    scene = Scene(state=board, picked=("c5",), choices=frozenset({"d2", "f4"}), ascii=True)
    assert plain(MorrisView(morris(variant="twelve")).draw(scene).text).count("\\\\") == 4


def test_in_lasker_a_click_places_or_begins_a_slide_and_a_capture_may_follow_either():
    start = position("a1 d1 g4", "b6 d6 c3 e5 e3", 0, (7, 5), "lasker")
    with Terminal(
        "play", "morris", "--hot-seat", "--preset", "lasker", "-o", f"position={start}"
    ) as terminal:
        terminal.wait_for("Place a man, or pick one to slide")
        for point, shown in [
            ("g4", "Slide g4 to a marked point"),
            ("a7", "a7 is not the next point"),
            ("g1", "Mill! Take one of Black's"),
            ("c3", "g4-g1xc3"),
            ("f6", "Mill! Take one of White's"),
            ("a1", "f6xa1"),
        ]:
            terminal.click(*mouse_area(terminal, point))
            terminal.wait_for(shown)
        terminal.type("a1\n")
        terminal.wait_for("Mill! Take one of Black's")
        terminal.type("e5\n")
        terminal.wait_for("a1xe5")


def test_a_closing_mill_and_the_men_it_may_take_show_without_colour():
    scene = Scene(
        state=SLIDING, picked=("g4", "g1"), choices=frozenset({"d7", "a4", "f2"}), color=False, ascii=True
    )
    frame = VIEW.draw(scene)
    assert "W =============== W ==============={W}" in plain(frame.text)
    assert {point for point in POINTS if shown_at(frame, point) == ">B<"} == scene.choices
    assert "W" not in shown_at(frame, "g4")


def test_the_last_move_shows_where_it_came_from_and_what_it_took():
    frame = VIEW.draw(Scene(state=RULES.play(SLIDING, "g4-g1xf2"), last_move="g4-g1xf2", ascii=True))
    assert [shown_at(frame, point).strip("- ") for point in ("g4", "g1", "f2")] == ["(+)", "(W)", "x"]


def test_the_panel_gives_each_phase_and_the_men_in_hand_and_taken():
    board = position("a1 d1 g4", "c3 c4 d7 f2", in_hand=(0, 2))
    panel = " ".join(plain(VIEW.draw(Scene(state=board, ascii=True)).panel).split())
    assert panel == (
        "White: flying, 3 on board in hand 0 taken 6 WWWWWW Black: placing, 4 on board in hand 2 BB taken 3 BBB"
    )


def test_the_panel_counts_down_to_the_draw():
    board = quiet_walk(RULES, position("a7 d6 e4 b2", "g1 d2 c4 f6"), 90)
    assert "Moves left for a capture: 5" in plain(VIEW.draw(Scene(state=board)).panel)


def test_a_whole_game_by_mouse_and_by_typing():
    with Terminal("play", "morris", "--hot-seat") as terminal:
        for ply, move in enumerate(WHOLE_GAME.split()):
            terminal.wait_for(f"{RULES.seats[ply % 2]} to move.")
            if ply % 2:
                terminal.type(f"{move}\n")
            else:
                for point in filter(None, Move.of(move)):
                    terminal.click(*mouse_area(terminal, point))
        terminal.wait_for("Black wins: White is down to two men")


def test_a_capture_by_arrows_with_a_refusal_and_a_change_of_mind():
    with Terminal(
        "play", "morris", "--hot-seat", "-o", f"position={SLIDING}", env={"NO_COLOR": "1"}
    ) as terminal:
        terminal.click(*mouse_area(terminal, "g4"))
        terminal.wait_for("Slide g4 to a marked point")
        terminal.press("down", "enter")
        terminal.wait_for("Mill! Take one of Black's marked men")
        terminal.click(*mouse_area(terminal, "c4"))
        terminal.wait_for("c4 is in a mill")
        terminal.press("escape")
        assert ">B<" not in terminal.wait_for("Slide g4 to a marked point")
        terminal.click(*mouse_area(terminal, "g1"))
        terminal.wait_for("Mill!")
        terminal.click(*mouse_area(terminal, "f2"))
        assert "g4-g1xf2" in terminal.wait_for("Black to move.")


def test_the_computer_answers_and_says_why():
    start = position("a1 g7", "c5 e3", in_hand=(7, 7))
    with Terminal("play", "morris", "--level", "master", "-o", f"position={start}") as terminal:
        terminal.wait_for("Your move.")
        terminal.type("d1\n")
        terminal.wait_for("Master played g1: blocks a mill at g1")
