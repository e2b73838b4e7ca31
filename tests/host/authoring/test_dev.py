"""`minigames dev`, in a real terminal, with a file that is edited under it."""

from pathlib import Path

import pytest

from minigames.testing import Terminal

EXAMPLES = Path(__file__).parents[3] / "examples"


@pytest.fixture
def file(tmp_path):
    (tmp_path / "mine.py").write_text((EXAMPLES / "connect-four/connect_four.py").read_text())
    return tmp_path / "mine.py"


def edit(file, old, new):
    """As many editors save: beside the file, and then over it."""
    assert old in file.read_text()
    file.with_suffix(".tmp").write_text(file.read_text().replace(old, new))
    file.with_suffix(".tmp").replace(file)


def test_each_save_reloads_the_game_with_its_moves_and_an_error_names_its_line(file, home):
    with Terminal("dev", file, "--hot-seat", home=home) as terminal:
        terminal.wait_for("Red to move")
        terminal.type("a\ng\n")
        terminal.wait_for("1. a")
        edit(file, '"Red", "Yellow"', '"Green", "Yellow"')
        assert "1. a           g" in terminal.wait_for("Green to move")

        edit(file, "discs = state", "y = 1 // 0; discs = state")
        line = file.read_text().split("y = 1 // 0")[0].count("\n") + 1
        screen = " ".join(terminal.wait_for("mine.py does not run").replace("│", "").split())
        assert f"line {line}: y = 1 // 0" in screen
        edit(file, "y = 1 // 0", "y = len(move")
        terminal.wait_for("SyntaxError")
        edit(file, "y = len(move", "y = len(move)")
        terminal.wait_for("1. a           g")

        edit(file, '"abcdefg"', '"abcde"')
        assert "Yellow to move" in terminal.wait_for("stop before move 2 (g)")
        terminal.press("ctrl-c")
        assert terminal.wait_for_exit() == 0
    assert not (home / "minigames.db").exists()


def test_the_opponent_plays_by_the_new_rules_and_so_does_a_module_beside_the_file(file):
    file.with_name("sizes.py").write_text('NAMES = "abcdefg"\n')
    edit(file, 'COLUMNS, ROWS = "abcdefg", 6', "from sizes import NAMES\nCOLUMNS, ROWS = NAMES, 6")
    with Terminal("dev", file) as terminal:
        terminal.wait_for("Your move")
        edit(file.with_name("sizes.py"), "abcdefg", "a")
        terminal.wait_for("Reloaded")
        terminal.type("a\n")
        terminal.wait_for("Novice played a")


def test_the_inspector_shows_the_state_the_moves_each_seats_view_and_the_top_choices():
    with Terminal("dev", EXAMPLES / "whist/whist.py", "-o", "tricks=5", rows=70) as terminal:
        terminal.wait_for("Your move")
        terminal.press("ctrl-t")
        screen = terminal.wait_for("The opponent's top choices")
    state, seen = screen.split("Legal moves for South")
    assert (state.count("%)"), "??" in state) == (5, False)
    assert "??" in seen.split("West sees")[1]


def test_dev_without_a_terminal_says_what_to_use(file, minigames):
    assert "--plugin FILE play" in minigames("dev", file, status=1)
