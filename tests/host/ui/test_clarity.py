"""What a newcomer needs stays in sight, and says what really happens."""

import re

import pytest

from minigames_host.config.settings import Settings
from minigames_host.play.new_game import new_match
from minigames_host.play.saved_game import SavedGame
from minigames_host.plugins.registry import Registry
from minigames_host.progress.lessons import lesson_session
from minigames_host.ui.text.exercises import task_text
from minigames_host.ui.text.messages import result_line


def played_out(match):
    while not match.outcome:
        match.play(match.position.legal[0])
    return match


@pytest.mark.parametrize("command", ["play", "analyse", "learn"])
def test_a_status_of_two_lines_hides_no_key_and_does_not_move_the_board(shell, command):
    with shell(command, "chess") as terminal:
        terminal.wait_for("? help")
        files = terminal.find("a    b    c")
        terminal.type("x" * 30 + "\n")
        screen = terminal.wait_for("is not a move")
        *_, border, first, second = screen.split("\n")
        assert border.startswith("╰") and "is not a move" in first and second
        assert "? help" in screen and terminal.find("a    b    c") == files


def test_a_long_form_explains_its_rows_and_says_why_it_cannot_start(shell):
    with shell() as terminal:
        terminal.wait_for("More games")
        terminal.type("/classic\n")
        terminal.wait_for("From the easiest to the hardest")
        terminal.click(*terminal.find("Position"))
        terminal.type("zz")
        terminal.wait_for("│ Dual Clash options: the position")
        terminal.resize(40, 12)
        terminal.wait_for(re.compile("^ Dual Clash options: the position", re.M).search)


def test_every_lesson_names_the_players_side_once_unless_they_play_alone(store):
    registry = Registry(Settings())
    for installed in registry.games_with("lessons"):
        for exercise in lesson_session(registry, store, installed).exercises:
            seats = exercise.match.rules.seats
            named = re.findall(f"You are ({'|'.join(seats)})", task_text(exercise))
            assert named == ([seats[exercise.seat]] if seats[1:] else [])


def test_the_reason_for_a_win_is_not_given_as_that_of_a_lower_place(registry):
    matches = (played_out(new_match(registry, registry.game("hearts"), {"target": 1})) for _ in range(100))
    beaten = next(match for match in matches if min(match.outcome.scores) < match.outcome.scores[0])
    assert re.fullmatch(r"You [^.]+\. (West|North|East).* first: the fewest points", result_line(beaten))


def test_a_solo_game_warns_before_help_costs_a_best_score_and_resigning_is_no_loss(registry, store, shell):
    saved = SavedGame.create(registry, store, new_match(registry, registry.game("2048"), {}))
    best = played_out(saved.match).outcome.scores[0]
    saved.commit()
    with shell("play", "2048") as terminal:
        terminal.wait_for("Your move")
        terminal.press("!")
        assert f"{best:,}" in terminal.wait_for("Give up a best score?")
        terminal.press("enter", "ctrl-r")
        assert "You lose" not in terminal.wait_for("with no score")


def test_a_rated_game_with_help_is_not_called_unrated(begin, shell):
    controller = begin(level="master")
    controller.play("take 1")
    controller.wait()
    controller.undo()
    with shell("resume") as terminal:
        assert "Unrated" not in terminal.wait_for("Assisted: rated as a loss")


def test_after_a_roll_the_cursor_is_on_a_checker_that_can_move(shell):
    with shell("play", "backgammon", "--hot-seat", "--seed", 1) as terminal:
        terminal.wait_for("to move")
        terminal.type("moves\n")
        first = re.search(r"│ \d\d: ([^,]+),", terminal.wait_for("Legal moves"))[1]
        terminal.press("enter")
        terminal.type(f"{first}\n")
        terminal.wait_for("▸ roll")
        terminal.press("enter", "enter")
        terminal.wait_for("Pick where it goes")


def test_checkers_numbers_the_squares_that_its_moves_name(shell):
    with shell("play", "checkers", "--hot-seat") as terminal:
        terminal.wait_for(re.compile("16 +15 +14 +13").search)
