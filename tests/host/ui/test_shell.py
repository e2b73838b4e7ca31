"""The shell, as a player meets it: the real program in a real pseudo-terminal."""

import json
import re

import pytest

WHITE_WINS = "a1\na2\nb1\nb2\nc1\nc2\nd1\nd2\ne1\n"


def stored(store, id=1):
    return list(store.games.load(id).state.record.moves)


def choose(terminal, label):
    terminal.click(*terminal.find(label))


def test_a_whole_game_from_the_home_screen_to_a_rematch(shell, store):
    with shell() as terminal:
        terminal.wait_for("earn prestige 1 and open challenges")
        choose(terminal, "Gomoku")
        choose(terminal, "Set up a game")
        terminal.wait_for("New game: Gomoku")
        terminal.press("down", "down", "right")
        assert "Your side" not in terminal.wait_for("Hot-seat")
        terminal.press("down", "down", "left", "enter")
        terminal.wait_for("White to move")
        terminal.type(WHITE_WINS)
        assert "White wins: five in a row, a1 to e1" in terminal.wait_for("Game over")
        terminal.press("enter")
        terminal.wait_for("White to move")
        terminal.press("ctrl-c")
        assert terminal.wait_for_exit() == 0
    assert store.games.load(2).state.record.options == {"size": 14, "rule": "freestyle", "opening": "free"}


def test_moves_by_arrows_mouse_and_typing_and_why_one_is_refused(shell, store):
    with shell("play", "gomoku", "--hot-seat") as terminal:
        x, y = terminal.find("[·]")
        terminal.press("up", "right", "enter")
        terminal.click(x + 1 - 4, y + 1)
        terminal.click(1, y)  # beside the board
        terminal.type("O 15\n")
        terminal.press("enter")
        terminal.wait_for("o15 is already taken")
        terminal.type("z1\n")
        terminal.wait_for("z1 is off the board")
    assert stored(store) == ["i9", "f7", "o15"]


def test_keys_stay_live_while_the_computer_thinks_and_undo_drops_its_move(shell, store):
    with shell("play", "gomoku", "--level", "ponders") as terminal:
        terminal.wait_for("Your move")
        terminal.press("enter", "left")
        terminal.wait_for(lambda screen: "Ponders is thinking" in screen and "[·]●" in screen)
        terminal.press("enter")
        terminal.wait_for("Premove: g8")
        terminal.press("ctrl-z")
        terminal.wait_for("Give up the reward?")
        terminal.press("down", "enter")
        terminal.wait_for("Your move")
        assert stored(store) == []
        terminal.press("ctrl-y")
        terminal.wait_for("is thinking")
    assert stored(store) == ["h8"]


def test_another_plugins_fault_is_shown_beside_the_status(install, shell):
    install("bad", "raise RuntimeError")
    with shell("play", "pile") as terminal:
        assert "Plugin bad: its import raised" in terminal.wait_for("Your move")


def test_a_step_menu_always_opens_at_its_first_entry(shell, store):
    with shell("play", "chess", "--hot-seat", "-o", "position=8/4P1k1/8/8/8/8/8/K6R w - - 0 1") as terminal:
        terminal.wait_for("White to move")
        terminal.type("e8=N\n")
        for keys in (["down", "enter"], ["enter"]):
            terminal.press("ctrl-z", "down", "enter", "up", "enter")
            terminal.wait_for("▸ Queen")
            terminal.press(*keys)
            terminal.wait_for("Black to move")
    assert stored(store) == ["e7e8q"]


def test_a_game_with_no_view_is_played_from_a_menu_and_a_loss_can_be_undone(shell):
    with shell("play", "pile", "--level", "master", "-o", "stones=4") as terminal:
        terminal.wait_for("4 stones")
        terminal.press("down", "enter")
        terminal.wait_for("You lose: the last stone")
        choose(terminal, "Undo")
        terminal.wait_for("4 stones")


def test_esc_resigns_only_after_a_confirmation_and_quitting_keeps_the_game(shell, store):
    with shell("play", "gomoku", "--hot-seat") as terminal:
        terminal.wait_for("White to move")
        terminal.press("enter", "escape")
        terminal.wait_for("Leave this game?")
        terminal.press("enter", "ctrl-c")
        terminal.wait_for_exit()
    with shell() as terminal:
        terminal.wait_for("Hot-seat, 1 move")
        terminal.press("enter")
        terminal.wait_for("Red to move")
        terminal.press("escape")
        terminal.wait_for("Leave this game?")
        terminal.press("up", "enter")
        terminal.wait_for("White wins: Red resigned")


def test_a_board_grows_scrolls_and_survives_resizing(shell, store):
    with shell("play", "gomoku", "--hot-seat", "-o", "size=20") as terminal:
        assert terminal.wait_for("Info").count("·") == 400
        terminal.resize(170, 50)
        terminal.wait_for("·   ·   ·")
        terminal.resize(10, 4)
        terminal.wait_for("Too small")
        terminal.press("enter")
        terminal.resize(30, 10)
        terminal.wait_for("▼")
        terminal.press(*["down", "right"] * 20)
        x, y = terminal.find("[·]│")
        terminal.click(x - 1, y)
        terminal.resize(80, 24)
        terminal.wait_for("Red to move")
    assert stored(store) == ["s1"]


@pytest.mark.parametrize(
    ("arguments", "env", "stones"),
    [([], {"NO_COLOR": "1"}, "●[○]"), (["--ascii"], {}, "X[O]"), ([], {"PYTHONIOENCODING": "ascii"}, "X[O]")],
)
def test_the_sides_and_cursor_are_distinct_in_plain_modes(shell, arguments, env, stones):
    with shell("play", "gomoku", "--hot-seat", *arguments, env=env) as terminal:
        terminal.wait_for("White to move")
        terminal.press("enter", "right", "enter")
        assert terminal.wait_for(stones).isascii() == stones.isascii()
        assert not env.get("NO_COLOR") or not re.search(rb"\x1b\[[\d;]*[34]8;5", terminal._output)


def test_why_draws_the_line_on_the_board_even_for_a_resumed_game(shell, minigames, tmp_path):
    moves = ["a1", "h8", "a3", "i8", "a5", "j8", "o1"]
    seats = [{}, {"opponent": "master"}]
    record = {"game": "gomoku", "revision": 1, "options": {}, "seed": 1, "seats": seats, "moves": moves}
    (tmp_path / "game.json").write_text(json.dumps(record))
    minigames("import", tmp_path / "game.json")
    for _ in range(2):
        with shell("resume") as terminal:
            terminal.wait_for("Your move")
            terminal.press("ctrl-e")
            screen = terminal.wait_for("Line: 4...")
            [row] = [line for line in screen.split("\n") if "● ● ●" in line]
            assert re.search("1 ● ● ●|● ● ● 1", row)
            assert "Why that move?" in screen


def test_a_hint_gives_its_reason_and_marks_the_game(shell, store):
    with shell("play", "gomoku", "--hot-seat") as terminal:
        terminal.wait_for("White to move")
        terminal.type(WHITE_WINS[:-3] + "!")
        terminal.wait_for("Hint: ")
        terminal.type("!!")
        terminal.wait_for("Hint: e1: ")
        terminal.press("enter")
        terminal.wait_for("White wins")
    assert store.games.load(1).state.record.assisted


def test_secrets_are_hidden_between_hot_seat_turns(shell):
    with shell("play", "cards", "--hot-seat") as terminal:
        assert "card" not in terminal.wait_for("Pass the keyboard to First")
        terminal.press("enter")
        terminal.wait_for("card1=None")
        terminal.press("enter")
        assert "card" not in terminal.wait_for("Pass the keyboard to Second")
        terminal.press("enter")
        assert "1. ?" in terminal.wait_for("card0=None")


def test_real_time_starts_paused_and_input_cannot_hold_it_back(shell, store):
    with shell("play", "fuse") as terminal:
        terminal.wait_for("Paused")
        terminal.wait_for(lambda screen: terminal.press("up") or "Game over" in screen)
    assert stored(store).count("burn") == 5
    assert "poke" in stored(store)


def test_the_whole_challenge_loop(install, shell, home, store):
    challenge = "Challenge(id='few', challenger='A magpie', text='Five stones.', options={'stones': 5})"
    install(
        "magpie",
        f"""
        @hookimpl
        def minigames_discover(game): return [{challenge}] * (game.id == "pile")
        @hookimpl
        def minigames_weight(game): return game.id == "pile"
        """,
    )
    (home / "settings.toml").write_text("challenge_hours = 0.0001")
    with shell("play", "pile", "-o", "stones=1") as terminal:
        terminal.wait_for("+1 prestige for a win")
        terminal.press("enter")
        terminal.wait_for("Challenges are now open")
        terminal.press("escape")
        terminal.wait_for("A magpie")
        terminal.press("home", "enter")
        assert "Five stones." in terminal.wait_for("Decline")
        choose(terminal, "Accept: Master")
        terminal.wait_for("5 stones")
        terminal.press("enter")
        left = re.search(
            r"([123]) stones", terminal.wait_for(lambda screen: re.search("[123] stones", screen))
        )[1]
        terminal.press("ctrl-z")
        terminal.wait_for("Give up the reward?")
        terminal.process.kill()
    with shell("resume") as terminal:
        terminal.wait_for("+5 prestige for a win")
        terminal.type(f"take {left}\n")
        terminal.wait_for("★ +5 prestige.")
        terminal.press("ctrl-z", "ctrl-y", "escape")
        terminal.wait_for("Prestige 6")
    assert store.player.profile().prestige == 6


def test_the_debug_menu_shows_weights_and_triggers_a_challenge(install, shell, store):
    install(
        "keen",
        "@hookimpl\ndef minigames_weight(game): return 3 if game.id == 'chess' else game.id == 'morris'",
    )
    store.player.grant(1)
    with shell("--debug") as terminal:
        terminal.wait_for("Today's puzzles")
        terminal.press("end")
        choose(terminal, "Debug")
        screen = terminal.wait_for("×3 from keen")
        assert "weight 3, 75% of draws" in screen
        choose(terminal, "Chess")
        assert "+8 prestige" in terminal.wait_for("Challenge at Chess")
        choose(terminal, "Decline")
        assert "one is waiting" not in terminal.wait_for(lambda screen: "Decline" not in screen)


def test_history_replay_review_and_retry(shell, minigames, store):
    minigames("play", "pile", "--level", "master", "-o", "stones=5", input="take 2\n")
    with shell() as terminal:
        choose(terminal, "History")
        terminal.wait_for("lost")
        terminal.press("s")
        assert re.search(r"Pile +Master +0 +0 +1", terminal.wait_for("Statistics"))
        terminal.press("enter", "enter", "right")
        assert "3 stones" in terminal.wait_for("Move 1 of 1: take 2")
        terminal.press("r")
        assert "5 stones" in terminal.wait_for("North's take 2 was a blunder")
        terminal.press("enter", "ctrl-g")
        terminal.wait_for("Your move")
    assert store.games.load(2).state.record.assisted


def test_review_is_not_offered_where_information_is_hidden(toys, minigames):
    minigames("play", "cards", input="hold\nhold\n")
    assert "hides information" in minigames("review", status=1)


def test_a_skin_is_chosen_and_remembered(install, shell):
    install(
        "paint",
        """
        class Painted(View):
            def draw(self, scene): return Frame(text=f"painted {scene.state}")
        @hookimpl
        def minigames_render(): return [Skin(id="paint", title="Paint", view=Painted)]
        """,
    )
    with shell("play", "pile") as terminal:
        assert "painted" not in terminal.wait_for("10 stones")
        terminal.press("ctrl-k")
        terminal.wait_for("painted 10 stones")
    with shell("play", "pile") as terminal:
        terminal.wait_for("painted 10 stones")
