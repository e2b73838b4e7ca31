"""Dual Clash in a real terminal, without colour."""

import json
import re

import pytest

from minigames.testing import Terminal
from tests.plugins.dual_clash.support import DIRECT, MODES, after, mode_id, random_game, rules_for

POSITION = "......./......./......./..bRb../.n...../..b..../#rb...n"
TURNS = 98


def play(*arguments, home=None, **options):
    assignments = [word for key, value in {"size": 7, **options}.items() for word in ("-o", f"{key}={value}")]
    return Terminal(
        "--ascii",
        "play",
        "dual-clash",
        "--preset",
        "classic",
        *arguments,
        *assignments,
        home=home,
        env={"NO_COLOR": "1"},
    )


def cells(screen):
    """By name, each cell's column and row on the screen, and what is drawn there."""
    left = next(line.index("a    b    c") for line in screen.split("\n") if "a    b    c" in line)
    return {
        f"{letter}{label[1]}": (x, y, line[x - 2 : x + 3].strip())
        for y, line in enumerate(screen.split("\n"))
        if (label := re.match(r"\| +([1-7]) ", line))
        for letter, x in zip("abcdefg", range(left, left + 35, 5), strict=True)
    }


def click(terminal, name):
    terminal.click(*cells(terminal.screen)[name][:2])


def previewed(screen):
    return {name: drawn[1] for name, (_, _, drawn) in cells(screen).items() if drawn[0] in "(["}


def wait_for_turn(terminal, played, status):
    def reached(screen):
        return "Game over" in screen or (f" {TURNS - played} turns left" in screen and status in screen)

    return terminal.wait_for(reached)


@pytest.mark.parametrize("mode", MODES, ids=mode_id)
def test_a_whole_game_between_two_people_is_recorded_and_replays(mode, home, minigames):
    rules = rules_for(size=7, **mode)
    moves = [move for _, move in random_game(rules, 5)]
    end = after(rules, rules.start(0), *moves)
    with play("--hot-seat", home=home, **mode) as terminal:
        for played in range(0, len(moves), 20):
            assert ("gray" in wait_for_turn(terminal, played, "to move").lower()) == rules.has_gray
            terminal.type("".join(f"{move}\n" for move in moves[played : played + 20]))
        terminal.wait_for(rules.outcome(end).reason)
    record = json.loads(minigames("export"))
    assert mode.items() <= record["options"].items()
    replaying = rules_for(**record["options"])
    assert after(replaying, replaying.start(0), *record["moves"]) == end


def test_a_whole_game_with_four_seats_two_of_them_computers():
    with play("--seats", "human,novice,human,master", "--seed", "1", players=4, **DIRECT) as terminal:
        played = 0
        while "Game over" not in (screen := wait_for_turn(terminal, played, "to move")):
            empty = [name for name, (_, _, drawn) in cells(screen).items() if drawn.strip("<>") in ".+"]
            terminal.type(f"{empty[0]}\n" if empty else "\n")  # the last may be under the cursor
            played += 2
        assert played > 40
        assert re.search("the board is full|no turns are left", screen)


def test_each_kind_of_move_is_previewed_and_the_destructive_ones_confirmed():
    with play("--hot-seat", position=POSITION) as terminal:
        terminal.wait_for("Red to move")
        click(terminal, "b1")
        assert previewed(terminal.wait_for("Blow up b1")) == {"a1": "x", "b1": "x", "c1": "x"}
        click(terminal, "g1")
        assert previewed(terminal.wait_for("Drop every gray cell")) == {"b3": "x", "g1": "x"}
        click(terminal, "d4")
        screen = terminal.wait_for("Detonate d4")
        assert previewed(screen) == {"c4": "x", "d4": "x", "e4": "x"}
        assert "98 turns left" in screen
        terminal.press("enter")
        terminal.wait_for("97 turns left")
        terminal.press("x")
        terminal.wait_for("bomb is ready in 1 turn")
        click(terminal, "b2")
        terminal.wait_for("96 turns left")
        terminal.press("down", "down", "up", "left")
        assert previewed(terminal.wait_for("Claim a2")) == {"a2": "X", "b2": "~"}
        terminal.press("x", "enter")
        assert cells(terminal.wait_for("95 turns left"))["a2"][2] == "[*R*]"


def test_emptied_gray_cells_get_a_notice():
    with play("--hot-seat", position=POSITION, **DIRECT) as terminal:
        assert cells(terminal.wait_for("2 gray cells were emptied"))["b3"][2] == "."


def test_the_computers_reason_shows_until_the_player_starts_on_a_move():
    with Terminal("play", "dual-clash", "--side", "2") as terminal:
        terminal.wait_for("Your move. Novice played")
        terminal.press("left")
        terminal.wait_for("Your move. Claim")


def test_a_lesson_asks_for_a_move_only_while_one_can_be_made():
    with Terminal("learn", "dual-clash") as terminal:
        terminal.wait_for("Your move. Claim")
        for typed, status in (("a7\n", "Enter takes it back."), ("\nd4\n", "Enter goes on.")):
            terminal.type(typed)
            assert terminal.wait_for(status).splitlines()[-1].strip() == status
