"""The rules of Lasker Morris and Twelve Men's Morris."""

import pytest

from minigames import AmbiguousMove, IllegalMove, IncompleteMove, Outcome
from minigames_morris import GAME
from minigames_morris.rules.geometry import PLAIN, WITH_DIAGONALS
from minigames_morris.rules.options import Options
from minigames_morris.rules.rules import Morris
from tests.plugins.morris.positions import FILLING, after, morris, playout, position

LASKER, TWELVE = morris(variant="lasker"), morris(variant="twelve")
# White closes a1-d1-g1 by placing a man, or by sliding g4.
EITHER_WAY = position("a1 d1 g4", "b6 d6 c3", 0, (7, 7), "lasker")


def test_the_first_preset_is_the_usual_game_and_each_has_its_own_men_and_help():
    rules = [Morris(Options(**preset.options)) for preset in GAME.presets]
    assert GAME.presets[0].options == {"variant": Options().variant}
    assert [one.start(0).in_hand for one in rules] == [(9, 9), (10, 10), (12, 12)]
    assert all(
        f"{men} men each" in one.help for men, one in zip(("nine", "ten", "twelve"), rules, strict=True)
    )


def test_the_diagonals_are_the_only_lines_that_twelve_men_add():
    added = {frozenset(line) for line in WITH_DIAGONALS.lines if line not in PLAIN.lines}
    assert added == {frozenset(line.split("-")) for line in ("a7-b6-c5", "g7-f6-e5", "g1-f2-e3", "a1-b2-c3")}
    assert (len(PLAIN.links), len(WITH_DIAGONALS.links)) == (32, 40)


def test_men_slide_along_a_diagonal_and_are_safe_in_a_mill_on_one():
    board = position("a1 d1 f2 a7", "g7 f6 e5 c4", variant="twelve")
    assert [move for move in TWELVE.moves(board) if "x" in move] == ["f2-g1xc4"]
    assert "a1-b2" in TWELVE.moves(board)
    assert "a1-c3" not in TWELVE.moves(board)


def test_a_board_that_fills_is_a_draw():
    board = after(TWELVE, TWELVE.start(0), FILLING)
    assert (TWELVE.outcome(board), TWELVE.moves(board)) == (Outcome.draw("the board is full"), [])


def test_a_capture_on_the_last_point_plays_on():
    board = position(
        "a7 g7 d6 c5 e3 b4 e4 g4 d3 b2 d1 g1", "d7 b6 f6 d5 e5 a4 c4 f4 c3 d2 a1", 1, (0, 1), "twelve"
    )
    assert TWELVE.moves(after(TWELVE, board, "f2xd1")) == ["g1-d1"]


def test_in_lasker_a_slide_keeps_the_men_in_hand_and_a_placement_uses_one():
    assert after(LASKER, EITHER_WAY, "g4-g1xc3").in_hand == (7, 7)
    assert after(LASKER, EITHER_WAY, "g1xc3").in_hand == (6, 7)


def test_in_lasker_flying_needs_three_men_in_all():
    assert "a1-e5" not in LASKER.moves(EITHER_WAY)
    assert "a1-e5" in LASKER.moves(position("a1 d1 g4", "b6 d6 c3", 0, (0, 7), "lasker"))


def test_in_lasker_a_side_with_men_in_hand_is_never_blocked():
    assert LASKER.outcome(position("a4 d2 g4 g7", "a1 d1 g1", 1, (0, 1), "lasker")) is None


def test_in_lasker_slides_count_towards_both_draws_and_a_placement_starts_afresh():
    cycle = "g4-g7 c3-c4 g7-g4 c4-c3 "
    assert "third time" in LASKER.outcome(after(LASKER, EITHER_WAY, cycle * 2)).reason
    assert after(LASKER, EITHER_WAY, f"{cycle} e5").earlier == ()


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("E5", "e5"),
        ("g4 g7", "g4-g7"),
        ("g1 c3", "g1xc3"),
        ("g1 xc3", "g1xc3"),
        ("g1 g1xc3", "g1xc3"),
        ("g4 g1 c3", "g4-g1xc3"),
        ("g4-g1 xc3", "g4-g1xc3"),
        ("g4-g1 g4-g1xc3", "g4-g1xc3"),
    ],
)
def test_in_lasker_the_first_point_tells_a_slide_from_a_placement(text, move):
    assert LASKER.parse(EITHER_WAY, text) == move


@pytest.mark.parametrize(
    ("text", "error", "reason"),
    [
        ("g1", IncompleteMove, "Which man do you take: b6, c3 or d6"),
        ("g4 g1", IncompleteMove, "g4-g1 closes a mill"),
        ("g4", AmbiguousMove, "say where g4 goes"),
        ("b6", IllegalMove, "b6 is occupied"),
        ("g4xb6", IllegalMove, "g4 is occupied"),
        ("g1-c3", IllegalMove, "White has no man on g1"),
        ("e5 c3", IllegalMove, "e5 closes no mill"),
        ("?", IllegalMove, "type d2, d2-d3, or d2-d3xa1"),
    ],
)
def test_in_lasker_a_refusal_names_the_rule(text, error, reason):
    with pytest.raises(error, match=reason):
        LASKER.parse(EITHER_WAY, text)


@pytest.mark.parametrize("rules", [LASKER, TWELVE], ids=["lasker", "twelve"])
def test_every_legal_move_is_read_from_its_bare_points(rules):
    for board in playout(rules, 5):
        moves = rules.moves(board)
        assert [rules.parse(board, move.replace("-", " ").replace("x", " ")) for move in moves] == moves
