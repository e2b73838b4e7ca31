"""The home screen, with few games and with many."""

import re

import pytest

from minigames_host.config.settings import Settings
from minigames_host.plugins.registry import Registry

MAIN = ["Chess", "Dual Clash", "Gomoku", "Nine Men's Morris"]


@pytest.fixture
def hundred(install):
    install(
        "hundred",
        """
        from tests.toys import Pile, HeapOptions

        @hookimpl
        def minigames_games():
            shared = dict(rules=Pile, options=HeapOptions, picture="o")
            return [Game(id=f"a{number}", title=f"Aa {number:03}", **shared) for number in range(100)]
        """,
    )


def test_the_main_games_come_first_in_every_list(hundred, minigames):
    titles = [installed.game.title for installed in Registry(Settings()).games.values()]
    assert [title for title in titles[: titles.index("Aa 000")] if title in MAIN] == MAIN
    menu = minigames()
    assert sorted(titles, key=lambda title: re.search(rf"\d\W+{title}$", menu, re.M).start()) == titles


def test_one_key_reaches_the_other_games_and_typing_finds_one(hundred, shell):
    with shell() as terminal:
        assert "Aa 0" not in terminal.wait_for("More games")
        terminal.press("g")
        assert "Aa 000" in terminal.wait_for("Type to find a game")
        terminal.type("zzz")
        terminal.wait_for("Nothing has that name")
        terminal.press("ctrl-u")
        terminal.type("AA 073")
        assert "Aa 000" not in terminal.wait_for("▸ Aa 073")
        terminal.press("enter")
        terminal.wait_for("New game: Aa 073")


def test_a_game_that_was_played_lately_is_on_the_home_screen(hundred, shell, begin):
    begin(game="a73", level="novice")
    with shell() as terminal:
        assert len(re.findall("  Aa 073", terminal.wait_for("More games"))) == 1


def test_a_first_game_that_is_left_unfinished_is_not_shown_as_a_rating(shell):
    with shell() as terminal:
        terminal.wait_for("No rating yet")
        terminal.press("enter", "enter")
        terminal.wait_for("Rated game")
        terminal.press("enter")
        terminal.wait_for("Novice played")
        terminal.type("a1\n")
        terminal.wait_for(lambda screen: re.search(r"2\. a1 +[a-o]\d", screen))
        terminal.press("escape")
        terminal.wait_for("Leave this game?")
        terminal.press("down", "enter")
        screen = terminal.wait_for("Game unfinished")
        assert "Rating 1" not in screen and "It is rated, so it counts as" in screen
        terminal.press("right")
        terminal.wait_for("Game 1 counts as lost")


def test_typing_part_of_a_name_finds_an_action_or_a_game(shell):
    with shell() as terminal:
        terminal.wait_for("Your mistakes")
        terminal.type("ank\n")
        terminal.wait_for("Esc close")
        terminal.press("escape")
        terminal.wait_for("Your mistakes")
        terminal.type("/go")
        terminal.wait_for(lambda screen: re.search(r"▸ Go +(│|No)", screen) and "Backgammon" not in screen)


def test_find_reaches_presets_and_the_actions_of_other_screens(shell):
    opened = {
        "renju\n": r"Rules +◂ Renju",
        "friend\n\n": r"Against +◂ Hot-seat",
        "drill\n": "You have no study yet",
        "review\n": "No games yet",
        "pgn\n": "minigames import FILE",
        "stat\n": "Won with help",
        "train\n": "To train a game",
        "help\n": "Choose with the arrows",
        "analys\n\n": "Space best",
    }
    with shell() as terminal:
        for typed, expected in opened.items():
            terminal.wait_for("\n Beat the computer unaided")
            terminal.type(f"/{typed}")
            terminal.wait_for(re.compile(expected).search)
            terminal.press("escape")
