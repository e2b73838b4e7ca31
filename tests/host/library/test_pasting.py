"""Pasted moves and positions, and a move that is typed in two steps."""

import pytest

from minigames_host.errors import HostError
from minigames_host.library.pasting import read_any_game, read_paste
from minigames_host.play.new_game import new_match

FEN = "4k3/8/8/8/8/8/4P3/R3K3 b - - 0 40"
BEFORE_A_MILL = "a1\nb2\nd1\nd2\n"


def record(store, id=1):
    return store.games.load(id).state.record


def paste(terminal, text):
    terminal.type(f"\x1b[200~{text}\x1b[201~")


@pytest.fixture
def after(registry):
    def after(game, *moves):
        match = new_match(registry, registry.game(game), {})
        match.replay(moves)
        return match

    return after


@pytest.mark.parametrize(
    "game, before, text, moves",
    [
        ("chess", [], "1. e4 e5\r\n2.Nf3", ["e2e4", "e7e5", "g1f3"]),
        ("chess", ["e4"], "1... e5 2. Nf3", ["e7e5", "g1f3"]),
        ("chess", ["e4", "e5"], '[Event "x"]\n\n1. e4 e5 2. Nf3 Nc6 *', ["g1f3", "b8c6"]),
        ("chess", ["e4", "e5"], "1. e4 e5 2. Nf3", ["g1f3"]),
        ("gomoku", ["h8"], "I9j8 k10", ["i9", "j8", "k10"]),
        ("morris", ["a1", "b2", "d1", "d2"], "g1 xb2 f2", ["g1xb2", "f2"]),
    ],
)
def test_moves_that_go_on_from_the_game_are_found(after, registry, game, before, text, moves):
    assert read_paste(after(game, *before), registry, text) == moves


def test_a_position_or_another_game_starts_afresh_with_the_person_to_move(after, registry):
    match = read_paste(after("chess", "e4"), registry, f" {FEN}\n")
    assert (match.header.people, match.header.assisted, match.header.level) == ((1,), True, "novice")
    assert read_paste(after("chess", "e4", "e5"), registry, "1. d4 d5 2. c4 e5").moves[-1] == "e7e5"
    assert read_any_game(registry, FEN).game.id == "chess"


def test_a_faulty_paste_is_named_and_other_text_is_left_alone(after, registry):
    with pytest.raises(HostError, match=r"nothing was played: move 3 of the list, Ke3"):
        read_paste(after("chess"), registry, "e4 e5 Ke3")
    with pytest.raises(HostError, match="at most 200,000"):
        read_paste(after("chess"), registry, "e4 " * 100_000)
    assert read_paste(after("chess"), registry, "good morning") is None
    assert read_paste(after("cards"), registry, "bluff hold") is None


def test_the_shell_plays_a_paste_and_stores_it(shell, store):
    with shell("play", "gomoku", "--hot-seat") as terminal:
        paste(terminal, "h8i9\nj8")
        terminal.wait_for("Played 3 moves")
        terminal.press("enter")
        paste(terminal, "a1")
        terminal.wait_for("Move: a1")
    assert (record(store).moves, record(store).assisted) == (("h8", "i9", "j8"), False)
    with shell() as terminal:
        terminal.wait_for("Your mistakes")
        paste(terminal, FEN)
        terminal.wait_for("Your move")
    assert record(store, 2).options["position"] == FEN


def test_to_move_for_the_computer_gives_up_the_reward(minigames, store):
    assert "counts as assisted" in minigames("play", "chess", input="1. f3 e5 2. g4 Qh4#\n")
    minigames("play", "chess", "--side", "white", input="e4 f6 d4 g5 Qh5\n")
    assert store.games.summaries(1)[0].standing == "won"
    assert store.player.prestige() == 0


@pytest.mark.parametrize("rest", ["b2", "xb2", " X B2", "g1xb2", "a1\nb2"])
def test_a_capture_can_be_typed_as_a_second_step(minigames, store, rest):
    assert "closes a mill" in minigames("play", "morris", "--hot-seat", input=f"{BEFORE_A_MILL}G1\n{rest}\n")
    assert record(store).moves[4:] == ("g1xb2",)


def test_in_the_shell_the_first_step_can_be_taken_back(shell, store):
    with shell("play", "morris", "--hot-seat") as terminal:
        terminal.type(f"{BEFORE_A_MILL}g1\n")
        terminal.wait_for("Esc back")
        terminal.press("escape")
        terminal.wait_for("Esc leave")
        terminal.type("b2\n")
        terminal.type("g1\nxd2\n")
        terminal.wait_for("g1xd2")
    assert record(store).moves[4:] == ("g1xd2",)
