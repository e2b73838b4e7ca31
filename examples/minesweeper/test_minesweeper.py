import pytest
from minesweeper import COVERED, Minesweeper, Options, minigames_games

from minigames import IllegalMove
from minigames.testing import Terminal, check_game

RULES = Minesweeper(Options())


def test_the_game_keeps_the_contract() -> None:
    check_game(minigames_games()[0])


def test_the_first_move_is_safe_however_crowded_the_field() -> None:
    rules = Minesweeper(Options(columns=5, rows=5, mines=16))
    for seed, name in enumerate(rules.names):
        field = rules.play(rules.start(seed), name)
        assert field.shown[rules.names.index(name)] == "0"
        assert len(field.mines) == 16


def test_too_many_mines_are_refused() -> None:
    with pytest.raises(ValueError, match="room for 16 mines"):
        Minesweeper(Options(columns=5, rows=5, mines=17))


def test_fields_that_look_alike_are_observed_alike() -> None:
    rules = Minesweeper(Options(columns=9, rows=9, mines=60))
    fields = [rules.play(rules.start(seed), "a1") for seed in range(40)]
    assert len({field.mines for field in fields}) == 40
    assert len({rules.observe(field, 0) for field in fields}) == len({field.shown for field in fields}) < 40


def test_a_flag_guards_its_cell_until_it_is_lifted() -> None:
    flagged = RULES.play(RULES.start(0), RULES.parse(RULES.start(0), " Flag C4"))
    with pytest.raises(IllegalMove, match="c4 is flagged"):
        RULES.parse(flagged, "c4")
    assert RULES.play(flagged, "flag c4") == RULES.start(0)


def test_a_field_is_cleared_with_a_flag_and_no_hint() -> None:
    field = RULES.play(RULES.start(1), "e5")
    with Terminal("play", "minesweeper", "--seed", "1") as terminal:
        terminal.wait_for("Your move")
        terminal.press("enter", "!")
        terminal.wait_for("Minesweeper has no hints")
        terminal.click(*terminal.find("#"), right=True)
        terminal.wait_for("[F]")
        terminal.press("space")
        assert "*" not in terminal.wait_for("Flags: 0")
        for index, name in enumerate(RULES.names):
            if field.shown[index] == COVERED and index not in field.mines:
                field = RULES.play(field, name)
                terminal.type(f"{name}\n")
        terminal.wait_for("You win: the field is clear")


def test_a_mine_ends_the_game_and_shows_the_rest() -> None:
    mine = RULES.names[min(RULES.play(RULES.start(1), "e5").mines)]
    with Terminal("play", "minesweeper", "--seed", "1") as terminal:
        terminal.wait_for("Your move")
        terminal.type(f"e5\n{mine}\n")
        assert terminal.wait_for(f"a mine at {mine}").count("*") == 9
