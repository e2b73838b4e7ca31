"""Dice, cards, teams, moves made at once and words, through the host."""

import json
from pathlib import Path

import pytest

from minigames_host.config.settings import Settings
from minigames_host.play.match import Match
from minigames_host.plugins.registry import Registry

EXAMPLES = Path(__file__).parents[3] / "examples"
FILES = {
    name: EXAMPLES / name / f"{name.replace('-', '_')}.py"
    for name in ("pig", "whist", "auction", "five-letters")
}


@pytest.fixture
def registry():
    return Registry(Settings(), list(FILES.values()))


def test_a_review_blames_a_bad_risk_and_never_a_bad_roll(registry, reviewed):
    """With seed 0 the first roll is a 4, and a later one is a 1."""
    match = Match.new(registry.game("pig"), {"goal": 10}, 0)
    while match.position.state.at_stake < 10:
        match.play("roll")
    unlucky = [ply for ply in range(len(match.moves)) if match.positions[ply + 1].state.dice.faces == (1,)]
    match.play("roll")  # it could have held, and won
    match.forfeit(0, "resigned")
    moves = reviewed(match)
    assert (moves[-1].better, moves[-1].refutation, moves[-1].reason) == (
        ("hold",),
        (),
        "misses a win in 1 move",
    )
    assert unlucky and [moves[ply].judgement for ply in unlucky] == [None] * len(unlucky)


def test_a_card_game_is_reviewed_from_what_each_seat_knew(registry, reviewed):
    """A move's review does not change with what was played, and so came to light, after it."""
    match = Match.new(registry.game("whist"), {"tricks": 5}, 3, imported=True)
    while not match.outcome:
        match.play(match.position.legal[0])
    moves = reviewed(match)
    assert all(move.score is not None and not move.refutation for move in moves)
    match.rewind(5)
    assert reviewed(match) == moves[:5]


def test_a_preview_never_shows_a_roll_before_it_is_made(install, shell):
    install(
        "peek",
        f"""
        import runpy
        from attrs import evolve
        pig = runpy.run_path({str(FILES["pig"])!r})
        class Peek(View):
            def draw(self, scene):
                return Frame(text=f"{{scene.cursor}} leads to {{scene.preview and scene.preview.scores}}")
        @hookimpl
        def minigames_games(): return [evolve(pig["GAME"], view=Peek)]
        """,
    )
    with shell("play", "pig", "--hot-seat", "--seed", 0) as terminal:
        terminal.wait_for("roll leads to None")
        terminal.press("enter", "down")
        terminal.wait_for("hold leads to (4, 0)")


def test_a_team_resigns_together_and_the_arena_seats_it_together(registry, minigames, tmp_path):
    match = Match.new(registry.game("whist"), {})
    match.forfeit(2, "resigned")
    assert match.outcome.payoffs == (0, 1, 0, 1)
    arguments = ("novice", "random", "--games", 2, "--jobs", 1, "-o", "tricks=5", "--save", tmp_path)
    minigames("arena", "whist", "--plugin", FILES["whist"], *arguments)
    seats = [
        [seat["opponent"] for seat in json.loads(path.read_text())["seats"]]
        for path in sorted(tmp_path.glob("*.json"))
    ]
    assert seats == [["novice", "random"] * 2, ["random", "novice"] * 2]


def test_line_mode_shows_public_cards_and_no_reason_that_would_tell_a_hand(minigames):
    output = minigames("play", "whist", "--plugin", FILES["whist"], "--side", "east", input="why\n")
    assert all(output.count(f"{seat} played ") == 1 for seat in ("South", "West", "North"))
    assert "trial games" not in output
    assert "not shown in a game with secrets" in output


def test_line_mode_reveals_bids_only_when_all_are_in(minigames):
    before, after = minigames(
        "play", "auction", "--plugin", FILES["auction"], "--side", 2, input="3\n"
    ).split("Revealed: ")
    assert "Novice moved." in before
    assert "played" not in before
    assert "Bidder B played 3" in after


def test_line_mode_clears_a_terminal_between_players_with_secrets(shell):
    with shell("play", "cards", "--hot-seat", "--lines") as terminal:
        terminal.wait_for("Pass the keyboard to First")
        terminal.type("\n")
        terminal.wait_for("card1=None")
        terminal.type("hold\n")
        assert "card0=" not in terminal.wait_for("Pass the keyboard to Second")


def test_an_unlisted_word_is_stored_and_replayed_and_a_slash_marks_a_command(minigames):
    plugin = ("--plugin", FILES["five-letters"])
    assert "five letters from a to z" in minigames(
        "play", "five-letters", *plugin, input="Moves\nxy\n/undo\nzebra\n/quit\nlater\n"
    )
    assert "unfinished" in minigames("export", status=1)
    assert "Move 1: zebra" in minigames("replay", *plugin)


def test_typing_the_first_step_of_a_move_picks_it(shell, minigames):
    with shell("play", "chess", "--hot-seat") as terminal:
        terminal.wait_for("White to move")
        terminal.type("G1\n")
        terminal.wait_for("Move the knight on g1")
        terminal.type("f3\n")
        terminal.wait_for("1. Nf3")
    assert "and then one of: f6, h6" in minigames("resume", input="g8\nf6\n")
    assert json.loads(minigames("export"))["moves"] == ["g1f3", "g8f6"]


def test_play_takes_a_skin_for_that_game_only(shell, minigames):
    garden = ("--plugin", EXAMPLES / "garden/garden.py")
    assert "plants daisies" in minigames("play", "gomoku", "--skin", "Garden", *garden)
    with shell("play", "gomoku", "--skin", "garden", *garden) as terminal:
        terminal.wait_for("plants daisies")
    assert "plants daisies" not in minigames("play", "gomoku", *garden)
    assert "choose from: garden" in minigames("play", "gomoku", "--skin", "lawn", *garden, status=1)


@pytest.mark.parametrize("mode", [[], ["--lines"]])
def test_the_seat_that_answers_a_draw_never_sees_the_others_secrets(shell, mode):
    with shell("play", "cards", "--hot-seat", *mode) as terminal:
        terminal.wait_for("Pass the keyboard to First")
        terminal.type("\n")
        terminal.wait_for("card1=None")
        terminal.type("draw\n")
        assert "card" not in terminal.wait_for("accept")
        terminal.type("decline\n" if mode else "\n")
        assert "card" not in terminal.wait_for("Pass the keyboard to First")


def test_nothing_is_done_for_the_mover_at_the_prompt_of_the_seat_that_answers_a_draw(toys, minigames):
    output = minigames("play", "pile", "--hot-seat", input="draw\nresign\ny\ntake 1\nmoves\n")
    assert output.count("Type accept or decline.") == 4
    assert json.loads(minigames("export"))["moves"] == []


def test_a_resignation_among_three_is_not_called_a_draw_for_all(toys, minigames):
    output = minigames("play", "pile", "--hot-seat", "-o", "seats=3", input="resign\ny\n")
    assert "North has lost. The computer takes over North" in output and "East> " in output


def test_an_outcome_for_too_few_seats_is_named_by_the_search_and_gives_no_hint(install, minigames):
    install(
        "few",
        """
        from tests.toys import HeapOptions, Pile
        class Few(Pile):
            def outcome(self, state): return None if state.stones else Outcome.draw("none left")
        @hookimpl
        def minigames_games(): return [Game(id="few", title="Few", rules=lambda: Few(HeapOptions(seats=3)))]
        """,
    )
    output = minigames("play", "few", "--hot-seat", input="hint\n")
    assert "take seats=3" in output
    assert "Hint:" not in output
