"""A rating comes only from a fair game on the scale that was measured, and no loss can be avoided."""

import json
import random
import re
import time

import pytest
from attrs import evolve

from minigames_host.coach.searches import Coach
from minigames_host.errors import HostError
from minigames_host.library.pasting import game_from
from minigames_host.play.clocks import parse_time_control
from minigames_host.play.fair_play import FairSearches
from minigames_host.play.forfeits import call_flag
from minigames_host.play.new_game import new_match, rematch
from minigames_host.play.rated_games import why_unrated
from minigames_host.play.requests import hint_request, move_request
from minigames_host.play.saved_game import SavedGame
from minigames_host.plugins.registry import InstalledGame
from tests.host.library.support import run

MATE_IN_ONE = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"
WIN, LOSS = "21313", "3313"


@pytest.fixture
def start(registry, store):
    def start(game="pile", moves=(), preset="default", options=None, clock=None, level="master", **choices):
        installed = registry.game(game)
        options = {**installed.preset_options(preset), **(options or {})}
        clock = clock and parse_time_control(clock)
        match = new_match(registry, installed, options, level=level, clock=clock, **choices)
        return played(SavedGame.create(registry, store, match), moves)

    return start


def played(saved, moves):
    for move in moves:
        saved.match.play(f"take {move}" if saved.match.game.id == "pile" else move)
        saved.commit()
    return saved


def scores(store, pool="pile"):
    return [(result.game_id, result.score) for result in store.ratings.history(pool)]


@pytest.mark.parametrize(
    ("terms", "reason"),
    [
        ({"game": "gomoku", "options": {"size": 5}}, "options were changed"),
        ({"game": "dual-clash", "options": {"size": 7}}, "options were changed"),
        ({"game": "chess", "options": {"position": MATE_IN_ONE}}, "set up"),
        ({"game": "gomoku", "preset": "renju"}, "not measured"),
        ({"clock": "0.004"}, "under a minute"),
        ({"clock": "0.004+30"}, "under a minute"),
        ({"seed": 7}, "seed was chosen"),
        ({"rated": False}, "by choice"),
    ],
    ids=str,
)
def test_a_game_off_the_scale_says_so_before_it_begins_and_changes_no_rating(start, store, terms, reason):
    saved = start(**terms)
    assert reason in why_unrated(saved.match)
    for _ in range(2):
        saved.match.play(saved.match.position.legal[0])
        saved.commit()
    saved.match.draw("by agreement", "agreement")
    saved.commit()
    assert store.database.read("SELECT * FROM ratings") == []


@pytest.mark.parametrize("game", ["chess", "gomoku", "morris", "dual-clash", "pile"])
def test_each_game_is_rated_as_it_comes(start, game):
    assert why_unrated(start(game, clock="1+0").match) == ""


def test_only_a_choice_of_an_unrated_game_carries_over_to_the_rematch(start):
    assert why_unrated(rematch(start(rated=False).match)) == "by choice"
    assert why_unrated(rematch(start(seed=1).match)) == ""


def test_levels_that_need_speed_are_unrated_while_the_engine_is_interpreted(start, monkeypatch):
    monkeypatch.setattr(InstalledGame, "is_interpreted", True)
    reasons = [why_unrated(start("chess", level=level).match) for level in ("master", "2000", "grandmaster")]
    assert reasons == ["", *["the engine is not compiled"] * 2]


def test_a_trained_grandmaster_is_unrated_while_the_learner_is_interpreted(start, monkeypatch):
    monkeypatch.setattr("minigames_host.plugins.kernels.are_being_compiled", lambda: True)
    reasons = [why_unrated(start("reversi", level=level).match) for level in ("master", "grandmaster")]
    assert reasons == ["", "the engine is not compiled"]


def test_a_computer_whose_flag_falls_gives_no_rating_and_no_prestige(start, store):
    saved = start(moves="111", clock="1+0")
    call_flag(saved.match)
    saved.commit()
    assert saved.match.outcome.payoffs == (1, 0)
    assert (scores(store), store.player.prestige()) == ([], 0)


def test_a_win_from_a_set_up_position_pays_nothing(start, store):
    assert start("chess", ["Ra8"], options={"position": MATE_IN_ONE}).match.outcome
    assert store.player.prestige() == 0


def test_a_side_that_has_not_moved_is_not_rated_however_many_plies_there_were(registry, store):
    gomoku = registry.game("gomoku")
    match = new_match(registry, gomoku, gomoku.preset_options("swap2"), players=["human"])
    match.header = evolve(match.header, shared=True)
    match.replay(["h8", "h9", "h10"])
    assert [match.mover(ply) for ply in range(4)] == [0, 0, 0, 1]
    match.forfeit(1, "ran out of time", "time")
    assert why_unrated(match) == "a side never moved"


def test_an_unfinished_game_counts_as_lost_until_it_is_finished(start, store, minigames):
    saved = start(moves=WIN[:1])
    assert scores(store) == []
    played(saved, WIN[1:2])
    assert scores(store) == [(saved.id, 0)]
    assert f"Game {saved.id} counts as lost until you finish it" in minigames("ratings", "pile")
    played(saved, WIN[2:])
    assert scores(store) == [(saved.id, 1)]


def test_deleting_a_game_or_taking_a_move_back_avoids_no_loss(start, store, control):
    deleted, helped = start(moves="11"), start(moves="11")
    store.games.delete(deleted.id)
    controller = control(helped)
    controller.undo()
    controller.suspend()
    assert played(helped, WIN).match.outcome.payoffs == (1, 0)
    assert scores(store) == [(deleted.id, 0), (helped.id, 0)]


def test_games_that_overlap_give_the_rating_that_their_order_of_ending_would(start, store, monkeypatch):
    monkeypatch.setattr(time, "time", lambda: 1e9)
    chance = random.Random(1)
    games = [(str(chance.randrange(600, 1200)), chance.choice([WIN, LOSS])) for _ in range(12)]
    for level, moves in games:
        start(moves=moves, level=level)
    expected = store.ratings.current("pile")
    store.database.write("DELETE FROM ratings")
    begun = {at: start(moves=games[at][1][:2], level=games[at][0]) for at in chance.sample(range(12), 12)}
    for at, (_, moves) in enumerate(games):
        played(begun[at], moves[2:])
    assert store.ratings.current("pile") == pytest.approx(expected)


def test_the_engine_helps_in_no_copy_of_a_rated_game(start, registry, store, worker):
    saved, searches = start("chess", ["e4", "e5", "Nf3", "Nc6"]), FairSearches(worker, registry, store)
    copy, tried = game_from(saved.match), saved.match.branch(4)
    tried.replay(["Bb5", "a6"])
    mirror = game_from(saved.match.branch(3))
    mirror.play("Nc6")
    detour = game_from(saved.match.branch(0))
    detour.replay(["Nf3", "Nf6", "Ng1", "Ng8", *saved.match.moves])
    requests = [
        hint_request(detour, registry),
        hint_request(copy, registry),
        Coach(tried, registry).timed_request(3, 1),
        move_request(mirror, registry, 4),
    ]
    for request in requests:
        with pytest.raises(HostError, match=f"the engine is off in the position of your game {saved.id}"):
            searches.think(request)
    searches.require_allowed(hint_request(saved.match, registry))
    searches.require_allowed(hint_request(start("chess", ["d4", "d5"]).match, registry))
    saved.match.forfeit(0, "resigned")
    saved.commit()
    for request in requests:
        searches.require_allowed(request)


@pytest.mark.parametrize(
    ("game", "moves", "same"),
    [("chess", "e4 e5 Nf3 Nc6", "Nf3 Nc6 e4 e5"), ("gomoku", "h8 g9 a2 c1", "h8 i9 o2 m1")],
    ids=["transposed", "mirrored"],
)
def test_the_library_helps_in_no_copy_of_a_rated_game(start, game, moves, same):
    saved = start(game, moves.split())
    asked = [
        ("explore", game, *same.split()),
        ("history", "--search", f'won position:"{same}"'),
        ("history", "--search", f"position:{saved.id}@4"),
    ]
    for arguments in asked:
        assert f"is off in the position of your game {saved.id}" in run(*arguments, status=1)
    assert "1 game" in run("explore", game, *moves.split()[:3])
    saved.match.forfeit(0, "resigned")
    saved.commit()
    assert all("is off" not in run(*arguments) for arguments in asked)


def test_the_analysis_board_says_where_the_explorer_is_off_and_goes_on(start, shell, minigames):
    start("chess", ["e4", "e5"])
    said = minigames("analyse", "chess", input="engine\nexplore\ne4\ne5\ngames\nback\n")
    assert said.count("The explorer is off in the position") == 2 and said.count("1 game.") == 3
    with shell("analyse", "chess") as terminal:
        terminal.wait_for("Space best")
        terminal.type("%e4\ne5\n")
        assert "@ games" in terminal.wait_for("The explorer is off")
        terminal.press("left")
        terminal.wait_for("1 game")


def test_help_in_a_rated_game_comes_after_a_warning_and_why_shows_no_line(toys, minigames, store):
    shown = minigames("play", "chess", "--level", "master", input="a3\nh3\nwhy\nhint\nn\nundo\ny\nquit\n")
    assert "Rated game." in shown and shown.count("Your rating will take this game as a loss") == 2
    assert "Hint:" not in shown and "not shown during a rated game" in shown and " 3. " not in shown
    assert scores(store, "chess") == [(1, 0)]
    assert "Unrated: by choice." in minigames("play", "chess", "--unrated")


def test_the_form_says_whether_the_game_is_rated_and_offers_an_unrated_one(shell):
    with shell() as terminal:
        terminal.click(*terminal.find("Pile"))
        terminal.wait_for(lambda screen: re.search(r"Rated +◂ Yes", screen))
        terminal.click(*terminal.find("Stones"))
        terminal.wait_for(lambda screen: re.search(r"Rated +◂ No", screen))
        terminal.press("left")
        terminal.wait_for(lambda screen: re.search(r"Rated +◂ Yes", screen))
        terminal.click(*terminal.find("Rated"))
        terminal.press("enter")
        terminal.wait_for("Unrated: by choice.")


def test_an_export_gives_the_seed_only_when_it_can_no_longer_foretell_the_computer(start, minigames):
    saved = start("gomoku", ["h8", "h9"])
    exported = minigames("export")
    assert json.loads(exported)["seed"] != saved.match.header.seed
    minigames("import", "-", input=exported)
    assert len(json.loads(minigames("history", "--json"))) == 1
    saved.match.forfeit(0, "resigned")
    saved.commit()
    assert json.loads(minigames("export"))["seed"] == saved.match.header.seed
