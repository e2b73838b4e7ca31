from pathlib import Path

from minigames.testing import Terminal


def test_a_loss_is_written_down_and_makes_that_games_challenge_likelier(tmp_path: Path) -> None:
    with Terminal("play", "gomoku", "--debug", home=tmp_path) as terminal:
        terminal.wait_for("Your move")
        terminal.press("ctrl-r", "down", "enter", "escape")
        terminal.click(*terminal.find("Debug"))
        terminal.wait_for("×3 from scorebook")
    assert (tmp_path / "scorebook.csv").read_text() == "gomoku,novice,0,White resigned\n"
