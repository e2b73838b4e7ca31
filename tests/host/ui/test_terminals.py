"""The shell on terminals other than the usual: few colours, no UTF-8, a keypad in application mode."""

import re
import termios
from itertools import product

import pytest
from wcwidth import wcwidth

from minigames import cell_name
from minigames.testing import Terminal
from minigames.views.canvas import NARROW

CONSOLE = {"TERM": "linux"}
SQUARES = list(product(range(8), repeat=2))


def cell(terminal, column, row):
    return terminal._screen.buffer[row][column]


@pytest.mark.parametrize("skin", [None, "walnut", "marble", "royal"])
def test_with_16_colours_the_squares_of_a_chessboard_differ_and_every_piece_shows(home, store, skin):
    store.player.set_preference("skin chess", skin or "")
    store.player.grant(100)
    with Terminal("play", "chess", "--hot-seat", home=home, env=CONSOLE) as terminal:
        left, top = terminal.find("▆▃▆")
        terminal.press("ctrl-l")
        terminal.wait_for("White to move")
        cells = {(file, rank): cell(terminal, left + 5 * file, top + 2 * rank) for file, rank in SQUARES}
    empty = {place: one.bg for place, one in cells.items() if 2 <= place[1] <= 4}
    light, dark = ({bg for place, bg in empty.items() if sum(place) % 2 == shade} for shade in (0, 1))
    assert len(light) == len(dark) == 1 and light != dark
    assert not any(bg.startswith("bright") for bg in light | dark), "the console has no bright backgrounds"
    assert all(one.fg != one.bg for (_, rank), one in cells.items() if rank in (0, 1, 6, 7))


def test_the_keypad_works_in_application_mode(shell, store):
    with shell("play", "gomoku", "--hot-seat") as terminal:
        terminal.wait_for("White to move")
        for row in range(9):
            terminal.type(f"{'ace'[row % 3]}\x1bO{chr(ord('q') + row)}\x1bOM")
        terminal.wait_for("e9")
    moves = store.games.load(1).state.record.moves
    assert moves == tuple(cell_name(2 * (row % 3), row) for row in range(9))


@pytest.mark.parametrize("arguments", [(), ("play", "chess"), ("play", "gomoku", "--lines")], ids=" ".join)
def test_the_c_locale_gets_only_ascii(shell, arguments):
    with shell(*arguments, env={"LC_ALL": "C", "PYTHONUTF8": ""}) as terminal:
        terminal.wait_for(lambda screen: screen.count("\n") > 10 and len(screen.split()) > 50)
        assert terminal._output.isascii()


def test_at_100_by_32_chess_pieces_fill_their_squares(shell):
    with shell("play", "chess", columns=100, rows=32) as terminal:
        board = [line[:64] for line in terminal.wait_for("Your move").split("\n")]
    assert "♜" not in "".join(board) and sum("█" in line for line in board) >= 8


@pytest.mark.parametrize(
    ("arguments", "keys", "words"),
    [
        ((), (), "Free play is always open"),
        ((), ("enter",), "Choose the opponent"),
        ((), ("/", "h", "i", "s", "enter"), "These are your games"),
        (("--debug",), ("/", "d", "e", "b", "enter"), "share of the challenges"),
        (("play", "gomoku"), (), "How to win"),
        (("play", "gomoku"), ("enter", "escape"), "change nothing"),
        (("replay", "1"), (), "Step through a stored game"),
        (("review", "1"), (), "marks an inaccuracy"),
        (("analyse", "chess"), ("ctrl-b",), "Set up any position"),
    ],
    ids=lambda value: "-".join(value) if isinstance(value, tuple) else "",
)
def test_a_question_mark_opens_help_on_every_kind_of_screen(shell, minigames, arguments, keys, words):
    if "1" in arguments or keys == ("enter",):  # before any game, Enter offers a lesson and not the form
        minigames("play", "gomoku", "--hot-seat", input="a1\na2\nb1\nb2\nc1\nc2\nd1\nd2\ne1\n")
    with shell(*arguments) as terminal:
        terminal.wait_for("╭")
        for key in keys:
            before = terminal.screen
            terminal.press(key)
            terminal.wait_for(before.__ne__)
        terminal.press("?")
        terminal.wait_for(words)
        terminal.press("escape")
        terminal.wait_for(lambda screen: words not in screen)


@pytest.mark.parametrize("command", ["replay", "analyse", "review", ""])
def test_wide_names_leave_every_border_in_its_column(shell, minigames, tmp_path, command):
    tags = f'[Event "{"名人戦" * 20}"]\n[White "{"山田太郎" * 9}"]\n[Black "김민준 🐉"]\n[Result "0-1"]\n'
    (tmp_path / "game.pgn").write_text(f"{tags}\n1. f3 e5 2. g4 Qh4# 0-1\n", encoding="utf-8")
    minigames("import", tmp_path / "game.pgn")
    with shell(*command.split()) as terminal:
        if not command:
            terminal.click(*terminal.find("History"))
            terminal.wait_for("山田")
        terminal.wait_for("╯")
        edge = "".join(cell(terminal, 79, row).data for row in range(24))
    assert re.fullmatch("╮│+╯ *", edge)


def test_each_character_that_is_taken_to_be_narrow_is_so():
    taken = [character for character in map(chr, range(0x3000)) if NARROW.fullmatch(character)]
    assert len(taken) > 300 and {wcwidth(character) for character in taken} == {1}


def test_keys_typed_before_the_shell_has_loaded_are_kept(shell):
    with shell() as terminal:
        terminal.press("?")
        terminal.wait_for("Free play is always open")
        terminal.press("ctrl-c")
        assert terminal.wait_for_exit() == 0
        assert termios.tcgetattr(terminal._slave)[3] & termios.ECHO
