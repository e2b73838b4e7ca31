from minigames.testing import Terminal


def test_the_skin_shows_the_gardener_stopping_a_row() -> None:
    with Terminal("play", "gomoku", "--level", "gardener", "--seed", "1") as terminal:
        terminal.wait_for("Your move")
        terminal.press("ctrl-k")
        terminal.wait_for("plants daisies")
        terminal.type("h8\n")
        screen = terminal.wait_for("prunes a row of 2")
        assert "(@)" in screen
        assert ", , , ," in screen


def test_morris_alone_weighs_three_times_as_much() -> None:
    with Terminal("--debug") as terminal:
        terminal.click(*terminal.find("Debug"))
        screen = terminal.wait_for("×3 from garden")
        assert screen.count("from garden") == 1
        assert terminal.find("×3")[1] == terminal.find("Morris")[1] + 1
