"""What players expect at a board, by key and by word, in the shell and in line mode."""

import json
import re

import pytest

from minigames_host.ui.shell.widgets.text_input import TextInput

GAMES = ("gomoku", "chess", "morris", "dual-clash")
REPETITION = "Nf3\nNf6\nNg1\nNg8\nNf3\nNf6\nNg1\n"


def record(store, id=1):
    return store.games.load(id).state.record


def give(terminal, how):
    terminal.press(how) if how.startswith("ctrl-") else terminal.type(f"/{how}\n")


@pytest.fixture
def slow(install):
    """An opponent that takes a second over its first legal move."""
    install(
        "slow",
        """
        from tests.toys import ponder
        @hookimpl
        def minigames_opponents(): return [Opponent(id="slow", think=ponder, budget=Budget(seconds=1))]
        """,
    )


@pytest.mark.parametrize("game", GAMES)
def test_every_bundled_board_flips_in_line_mode(minigames, game):
    boards = minigames("play", game, "--hot-seat", input="flip\nflip\n").split("> \n")
    files = [re.findall(r"^ +([a-z])(?: +[a-z])+$", board, re.MULTILINE)[0] for board in boards[:3]]
    assert files[0] == files[2] == "a" != files[1]


@pytest.mark.parametrize("how", ["ctrl-f", "flip"])
def test_a_flipped_board_takes_clicks_where_its_squares_now_are(shell, store, how):
    with shell("play", "chess", "--hot-seat") as terminal:
        terminal.wait_for("White to move")
        give(terminal, how)
        x, y = terminal.find("h    g    f    e")
        terminal.click(x + 15, y - 14)
        terminal.click(x + 15, y - 10)
        terminal.wait_for("Black to move")
    assert record(store).moves == ("e2e4",)


def test_a_view_that_knows_only_the_seat_is_flipped_by_it_and_one_with_no_sides_says_so(
    install, minigames, toys
):
    install(
        "sided",
        """
        class Sided(View):
            def draw(self, scene): return Frame(text=f"from side {scene.seat}")
        @hookimpl
        def minigames_games():
            from tests.toys import Pile
            return [Game(id="sided", title="Sided", rules=Pile, view=Sided)]
        """,
    )
    assert re.findall(r"side (\d)", minigames("play", "sided", input="flip\nflip\n")) == ["0", "1", "0"]
    assert "cannot be flipped" in minigames("play", "pile", input="flip\n")


@pytest.mark.parametrize("how", ["ctrl-o", "draw"])
def test_the_computer_declines_a_draw_when_it_is_winning_and_accepts_when_it_is_losing(shell, how):
    for stones, answer in ((8, "Master declines the draw."), (9, "Draw: by agreement")):
        with shell("play", "pile", "--level", "master", "-o", f"stones={stones}") as terminal:
            terminal.wait_for("Your move")
            give(terminal, how)
            terminal.wait_for(answer)


def test_in_hot_seat_the_other_side_answers_a_draw(shell, minigames):
    with shell("play", "pile", "--hot-seat") as terminal:
        terminal.wait_for("North to move")
        terminal.press("ctrl-o")
        terminal.wait_for("North offers a draw. Does East accept?")
        terminal.press("enter")
        terminal.wait_for("East declines the draw")
        terminal.press("enter", "ctrl-o", "down", "enter")
        terminal.wait_for("Draw: by agreement")
    output = minigames(
        "play", "pile", "--hot-seat", input="accept\ndraw\ndecline\ntake 1\nOffer  Draw\naccept\n"
    )
    for expected in ("No draw has been offered", "East declines", "East offers a draw", "Draw: by agreement"):
        assert expected in output


@pytest.mark.parametrize(
    ("how", "answer"),
    [
        ("ctrl-o", "Draw: by agreement"),
        ("Accept draw", "Draw: by agreement"),
        ("decline draw", "East declines"),
    ],
)
def test_an_offered_draw_is_answered_by_key_or_by_word(shell, how, answer):
    with shell("play", "pile", "--hot-seat") as terminal:
        terminal.wait_for("North to move")
        terminal.press("ctrl-o")
        terminal.wait_for("Does East accept?")
        give(terminal, how)
        terminal.wait_for(answer)


@pytest.mark.parametrize(
    ("resign", "again", "level"),
    [
        ("ctrl-r", "ctrl-g", "master"),
        ("resign", "rematch", "master"),
        ("ctrl-r", "ctrl-n", "grandmaster"),
        ("forfeit", "next", "grandmaster"),
    ],
)
def test_resigning_asks_first_and_then_a_rematch_or_the_next_level_follows(
    shell, store, resign, again, level
):
    with shell("play", "pile", "--level", "master", "--clock", "5+3") as terminal:
        terminal.wait_for("Your move")
        give(terminal, resign)
        terminal.wait_for("Resign?")
        terminal.press("down", "enter")
        assert "Next: Grandmaster" in terminal.wait_for("You lose: North resigned")
        terminal.press(again) if again.startswith("ctrl-") else terminal.type(f"{again}\n")
        terminal.wait_for("Your move")
    assert (record(store, 2).level, record(store, 2).clock) == (level, record(store).clock)


def test_line_mode_offers_a_rematch_the_next_level_and_undo(toys, minigames, store):
    minigames(
        "play", "pile", "-o", "stones=1", input="take 1\nrematch\ntake 1\nnext\nresign\ny\nundo\nquit\n"
    )
    games = [(game.level, game.standing, game.practice) for game in reversed(store.games.summaries(9))]
    assert games == [
        ("novice", "won", 0),
        ("novice", "won", 0),
        ("apprentice", "lost", 0),
        ("apprentice", "playing", 1),
    ]


def test_a_premove_can_be_picked_typed_and_cancelled(slow, shell, store):
    with shell("play", "chess", "--level", "slow") as terminal:
        terminal.wait_for("Your move")
        terminal.type("e4\n")
        terminal.press("down", "down", "left", "enter", "up", "up", "enter")
        terminal.wait_for("Premove: d2 d4")
        terminal.wait_for("2. d4")
        terminal.type("a3\n")
        terminal.wait_for("Premove: a3")
        terminal.press("escape")
        terminal.wait_for("Your move")
        terminal.press("ctrl-p")
        terminal.type("Nf3\nNf3\n")
        terminal.wait_for("The premove was not played")
    assert record(store).moves[::2] == ("e2e4", "d2d4", "g1f3")


def test_half_a_premove_stays_picked(slow, shell):
    with shell("play", "chess", "--level", "slow") as terminal:
        terminal.wait_for("Your move")
        terminal.type("e4\n")
        terminal.press("enter")
        terminal.wait_for("Premove: e4")
        assert "not played" not in terminal.wait_for("Your move")
        terminal.press("up", "enter")
        terminal.wait_for("2. e5")


def test_line_mode_takes_a_premove_by_name(toys, minigames):
    output = minigames("play", "pile", "--level", "first", input="premove take 2\ntake 3\n")
    assert "take 2 will follow" in output
    assert json.loads(minigames("export"))["moves"] == ["take 3", "take 1", "take 2", "take 1"]


def test_a_repetition_is_warned_of_in_both_front_ends(shell, minigames):
    assert "Ng8 would draw by repetition" in minigames("play", "chess", "--hot-seat", input=REPETITION)
    with shell("resume") as terminal:
        terminal.wait_for("Ng8 would draw by repetition")


@pytest.mark.parametrize("key", ["!", "ctrl-z"])
def test_the_first_reward_is_given_up_only_after_a_question(shell, store, key):
    with shell("play", "pile") as terminal:
        terminal.wait_for("+1 prestige for a win")
        terminal.press("enter")
        terminal.wait_for("Novice played")
        terminal.press(key)
        terminal.wait_for("Give up the rated game?")
        terminal.press("enter")
        terminal.wait_for(lambda screen: "Give up" not in screen and "+1 prestige" in screen)
        assert not record(store).assisted
        terminal.press(key, "down", "enter")
        terminal.wait_for(lambda screen: "prestige" not in screen)
    assert record(store).assisted


@pytest.mark.parametrize(
    ("script", "assisted", "moves"),
    [("hint\nn\n", False, 0), ("hint\ny\n", True, 0), ("hint\ntake 1\n", True, 2)],
)
def test_line_mode_asks_about_the_first_reward_without_breaking_an_older_script(
    toys, minigames, store, script, assisted, moves
):
    assert "Give up the reward? (y/n)" in minigames("play", "pile", input=script)
    assert (record(store).assisted, len(record(store).moves)) == (assisted, moves)


def test_why_in_line_mode_explains_the_position_after_an_undo(toys, minigames):
    output = minigames("play", "pile", "--level", "first", input="take 2\ntake 3\nundo\ny\nwhy\n")
    assert "take 1: sees 8 stones" in output.rpartition("(y/n)")[2]


def test_the_caret_moves_in_a_typed_move(shell, store):
    with shell("play", "chess", "--hot-seat") as terminal:
        terminal.wait_for("White to move")
        terminal.type("fx3")
        terminal.press("left", "backspace", "home", "N", "enter")
        terminal.wait_for("Black to move")
    assert record(store).moves == ("g1f3",)


def test_text_is_edited_by_whole_graphemes_and_scrolls_with_the_caret():
    typed = TextInput("a🇫🇷हिb", longest=20)
    for key in ("left", "left", "backspace", "x", "delete"):
        typed.key(key)
    assert typed.text == "axb"
    typed.insert("y" * 99)
    assert len(typed.text) == 20
    assert [text for _, text in typed.fragments(6)] == ["yyyy", "b", ""]


@pytest.mark.parametrize("name", ["हिन्दी", "ที่นี่", "👨‍👩‍👧", "漢字"])
def test_a_name_of_composed_graphemes_is_drawn_whole_and_leaves_the_border_in_place(
    shell, minigames, tmp_path, name
):
    game = {"game": "pile", "revision": 1, "options": {}, "seed": 1, "seats": [{"name": name}, {}]}
    (tmp_path / "game.json").write_text(json.dumps(game))
    with shell("replay", tmp_path / "game.json") as terminal:
        _, row = terminal.find(name)
        assert terminal._screen.buffer[row][79].data == "│"
