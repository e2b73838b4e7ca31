"""Lessons, puzzles, campaigns and the player's own mistakes, as a stranger's plugin adds them to a game."""

import json
import time
from datetime import date, timedelta

import pytest
from click.testing import CliRunner

from minigames import read_puzzles
from minigames_host.coach.review import GameReview
from minigames_host.coach.runner import Runner
from minigames_host.coach.searches import Coach
from minigames_host.commands import cli
from minigames_host.config.settings import Settings
from minigames_host.play.match import Match
from minigames_host.play.saved_game import SavedGame
from minigames_host.plugins.registry import Registry
from minigames_host.progress.mistakes import mistake_session
from minigames_host.progress.puzzles import (
    daily_puzzle,
    daily_session,
    rating_after,
    run_session,
)
from minigames_host.progress.streaks import is_solved, streak
from minigames_host.storage.attempts import Attempt
from minigames_host.storage.ratings import Rating
from minigames_host.storage.records import Seat

DAY = 86400
TEACHER = """
def task(id, series, stones, solutions=(), **fields):
    return Challenge(id=id, challenger=id.title(), text=f"Win with {stones}.", series=series,
                     options={"stones": stones}, solutions=solutions, **fields)

@hookimpl
def minigames_discover(game):
    if game.id == "pile":
        yield task("last", "lessons", 3, [["take 3"]], explanation="The last stone wins.")
        yield task("four", "lessons", 5, [["TAKE 1", "take 2", "take 2"]])
        yield task("six", "puzzles", 6, [["take 2", "take 1", "take 3"]], rating=900)
        yield task("easy", "campaign", 2, level="first", stars=[0])
        yield task("hard", "campaign", 7, level="first", moves=["take 1", "take 1"])
"""


@pytest.fixture
def registry(toys, install):
    install("teacher", TEACHER)
    return Registry(Settings())


def test_lessons_go_on_where_they_were_left(registry, minigames):
    said = minigames("learn", "pile", input="take 1\ntake 9\nhint\n Take  3 \nquit\n")
    for text in (
        "1/2 Last",
        "take 1 is not the move",
        "not a legal move",
        "Play take 3",
        "The last stone wins",
    ):
        assert text in said
    said = minigames("learn", "pile", input="take 1\ntake 2\n")
    assert "1/2" not in said and "East plays take 2" in said and "You are ready" in said


def test_the_daily_puzzle_as_json_is_the_same_everywhere_and_stores_nothing(registry, minigames, home):
    puzzle = json.loads(minigames("puzzle", "pile", "--date", "2027-01-05", "--json"))
    assert (puzzle["game"], puzzle["options"]["stones"], puzzle["moves"]) == ("pile", 6, [])
    assert puzzle["solution"] == ["take 2", "take 1", "take 3"]
    assert not (home / "minigames.db").exists()
    assert "2027-13-01" in minigames("puzzle", "--date", "2027-13-01", status=2)
    assert "has no puzzles" in minigames("puzzle", "cards", status=1)


def test_no_daily_puzzle_repeats_within_a_year_whatever_other_plugins_add(install):
    def year(registry):
        gomoku, first = registry.game("gomoku"), date(2027, 1, 1)
        return [daily_puzzle(registry, gomoku, first + timedelta(days)).id for days in range(0, 365, 15)]

    alone = year(Registry(Settings()))
    extra = "Challenge(id='0', challenger='', text='', series='puzzles', solutions=[['h8']])"
    install("extra", f"@hookimpl\ndef minigames_discover(): return [{extra}]")
    assert year(Registry(Settings())) == alone and len(set(alone)) == len(alone)


def test_a_miss_is_refuted_and_counted_even_after_leaving(registry, store, minigames):
    assert "take 3 loses at once to take 3" in minigames("puzzle", "pile", input="take 3\n")
    said = minigames("puzzle", "pile", input="take 2\ntake 3\n")
    assert f"minigames Pile {date.today()}: solved on try 2, streak 1 day" in said
    assert [result.score for result in store.ratings.history("pile:puzzles")] == [0]


def solve(exercise):
    exercise.play("take 2")
    exercise.reply()
    exercise.play("take 3")
    assert exercise.stage == "solved"


def test_a_streak_counts_days_in_a_row_solved_in_time_and_without_help(registry, store):
    today, pile = date.today(), registry.game("pile")
    for ago, helped in ((1, False), (2, False), (3, True), (4, False)):
        store.attempts.save("pile", "puzzles", Attempt("old", str(today - timedelta(ago)), 0, helped, True))
    solve(next(daily_session(registry, store, [pile], today - timedelta(3)).exercises))
    assert streak(store, "pile", today) == 2
    solve(next(daily_session(registry, store, [pile], today).exercises))
    assert [streak(store, "pile", today + timedelta(days)) for days in range(3)] == [3, 3, 0]


def test_the_run_never_ends_and_rates_each_first_answer(registry, store):
    exercises = run_session(registry, store, registry.game("pile")).exercises
    solve(next(exercises))
    helped = next(exercises)
    helped.hint()
    solve(helped)
    assert [result.score for result in store.ratings.history("pile:puzzles")] == [1, 0]


@pytest.mark.parametrize("deviation", [60, 200, 500])
def test_one_puzzle_far_from_the_rating_does_not_carry_the_rating_past_its_grade(deviation):
    before = Rating(1600, deviation)
    for gap in range(800, 1400, 100):
        assert 1600 < rating_after(before, 1600 + gap, 1).rating < 1600 + gap
        assert 1600 > rating_after(before, 1600 - gap, 0).rating > 1600 - gap


def test_a_new_pack_keeps_the_days_streak_and_does_not_pass_its_attempt_to_another_puzzle(registry, store):
    today, pile = date.today(), registry.game("pile")
    store.attempts.save("pile", "puzzles", Attempt("gone", str(today), misses=3))
    exercise = next(daily_session(registry, store, [pile], today).exercises)
    solve(exercise)
    assert "solved on try 1, streak 1 day" in exercise.share_line and is_solved(store, "pile", today)
    assert store.attempts.tried("pile", "puzzles") == {"gone": False, "six": True}


def test_a_pack_may_have_a_bom_blank_lines_and_any_line_ends(tmp_path):
    line = json.dumps({"id": "a", "text": "Win.", "solutions": [["x"]]})
    (tmp_path / "pack").write_bytes(f"\ufeff{line}\r\n\r\n {line}".encode())
    assert [puzzle.series for puzzle in read_puzzles(tmp_path / "pack")] == ["puzzles"] * 2


@pytest.mark.parametrize(
    ("line", "cause"),
    [('{"id": "b",}', "column"), ("[]", "mapping"), ('{"id": "b"}', "'text'"), ('{"name": ""}', "'name'")],
)
def test_a_bad_line_of_a_pack_is_named(tmp_path, line, cause):
    (tmp_path / "pack").write_text(f'{{"id": "a", "text": "Win."}}\n\n{line}\n')
    with pytest.raises(ValueError, match=f"line 3 of pack is not a puzzle: .*{cause}"):
        list(read_puzzles(tmp_path / "pack"))


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ("series='lessons'", "needs solutions"),
        ("series='lessons', solutions=['take 1']", "each a list of moves"),
        ("series='lesson'", "a series is one of"),
        ("series='puzzles', solutions=[['take 7']]", "bad cannot be played: move 1"),
        ("series='campaign', level='nobody'", "no Pile level called"),
        ("style='wild'", "no style called wild"),
    ],
)
def test_check_names_a_bad_challenge(toys, install, fields, cause):
    install(
        "bad",
        f"@hookimpl\ndef minigames_discover(): return [Challenge(id='bad', challenger='', text='', {fields})]",
    )
    assert cause in CliRunner().invoke(cli, ["check", "pile", "--playouts", "1"]).output


def test_a_campaign_opens_level_by_level_and_keeps_the_best_stars(registry, store, minigames):
    assert "opens when you have won level 1" in minigames("campaign", "pile", 2, status=1)
    said = minigames("campaign", "pile", 1, input="take 1\nrematch\ntake 2\nnext\nhint\ny\ntake 1\ntake 3\n")
    for text in (
        "Level 1 is not won",
        "Level 1: ★★",
        "next (Hard)",
        "5 stones",
        "Level 2 is won, with no stars",
    ):
        assert text in said
    assert minigames("campaign", "pile").split() == ["1.", "Easy", "★★", "2.", "Hard", "·"]
    assert store.player.prestige() == 0


def review(registry, store, worker, seats, **fields):
    """North throws the game away, East throws it back, and North wins."""
    match = Match.new(registry.game("pile"), {"stones": 9}, 1, seats, **fields)
    match.replay(["take 2", "take 1", "take 2", "take 1", "take 3"])
    work = GameReview(Coach(SavedGame.create(registry, store, match).match, registry))
    Runner(work, worker).wait()
    work.keep(store)


def due(store, days=0):
    return [
        store.mistakes.load(id).review.move for id in store.mistakes.due(["pile"], time.time() + days * DAY)
    ]


@pytest.mark.parametrize(
    ("seats", "imported", "moves"),
    [
        ([Seat(), Seat(opponent="first")], False, ["take 2"]),
        ([Seat(opponent="first"), Seat()], False, ["take 1"]),
        ([Seat(name="Other"), Seat(name="LOVELACE, Ada")], True, ["take 1"]),
        ([Seat(name="One"), Seat(name="Other")], True, ["take 2", "take 1"]),
    ],
)
def test_a_review_keeps_the_players_own_mistakes_once(registry, store, worker, seats, imported, moves):
    registry.settings = Settings(name="Ada Lovelace")
    for _ in range(2):
        review(registry, store, worker, seats, imported=imported)
    assert due(store) == moves


def test_a_mistake_comes_back_soon_after_a_miss_and_ever_later_after_each_success(
    registry, store, worker, minigames
):
    review(registry, store, worker, [Seat(), Seat(opponent="first")])
    store.games.delete(1)
    said = minigames("puzzle", "--mistakes", input="take 3\ntake 1\n")
    for text in (
        "You played 1.take 2 here",
        "take 3 allows a forced win",
        "Play might go",
        "comes back in 10 minutes",
    ):
        assert text in said
    assert due(store) == [] and due(store, 0.01)
    waits, now = [], time.time() + 0.01 * DAY
    for _ in range(4):
        [exercise] = mistake_session(registry, store, ["pile"], lambda now=now: now).exercises
        exercise.play("take 1")
        [(next_time,)] = store.database.read("SELECT due FROM mistakes")
        waits, now = [*waits, round(next_time - now)], next_time
    assert waits == sorted(waits) and waits[0] >= DAY and waits[-1] > 5 * DAY


def test_a_mistake_and_a_daily_puzzle_from_the_home_screen(registry, store, worker, shell):
    review(registry, store, worker, [Seat(), Seat(opponent="first")])
    with shell() as terminal:
        terminal.click(*terminal.find("1 due"))
        terminal.wait_for("Find a better move")
        terminal.type("take 3\n")
        terminal.wait_for("allows a forced win")
        terminal.press("w")
        terminal.wait_for("The coach's line")
        terminal.press("escape")
        terminal.wait_for("Enter again")
        terminal.press("delete")
        terminal.wait_for("none due")
        terminal.click(*terminal.find("Today's puzzles"))
        terminal.wait_for("Arrows choose, Enter confirms")
        games = [installed.game.id for installed in registry.games_with("puzzles")]
        terminal.press(*["down"] * games.index("pile"), "enter")
        terminal.wait_for("Win with 6")
        terminal.type("take 2\n")
        terminal.wait_for("East plays take 1")
        terminal.type("take 3\n")
        terminal.wait_for("solved on try 1, streak 1 day")
        terminal.press("enter")
        terminal.wait_for(f"1 of {len(games)} solved")
    assert due(store, 999) == []
