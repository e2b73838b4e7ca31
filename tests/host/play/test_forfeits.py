"""Resigning among three or more sides, aborting, and how such games are listed."""

import json

import pytest

from minigames import IllegalMove
from minigames_host.errors import HostError
from minigames_host.play.new_game import rematch
from minigames_host.play.premoves import typed_premove
from minigames_host.play.saved_game import SavedGame


def test_the_computer_takes_over_a_resigned_seat_and_the_others_play_on(begin, control, registry, store):
    controller = begin(20, options={"seats": 3}, players=["human"])
    controller.resign()
    controller.wait()
    match = controller.match
    assert (match.outcome, len(match.moves), match.own_seats) == (None, 1, (1, 2))
    assert [event.kind for event in controller.events] == ["forfeited", "moved"]
    controller.suspend()
    controller = control(SavedGame.open(registry, store, controller.saved.id))
    assert controller.match.own_seats == (1, 2)
    controller.resign()
    assert controller.match.outcome.payoffs == (0, 0, 1)
    assert rematch(controller.match).own_seats == (0, 1, 2)


def test_a_fallen_flag_hands_over_the_seat_too_and_a_draw_then_needs_only_the_others(begin):
    controller = begin(20, options={"seats": 3}, players=["human"], clock="1+0")
    controller.match.stopwatch = controller.match.stopwatch._replace(elapsed=61)
    with pytest.raises(HostError, match="too late: North ran out of time"):
        controller.play("take 1")
    controller.wait()
    assert controller.match.turn == 1
    controller.offer_draw()
    controller.offer_draw()
    assert controller.match.outcome.payoffs == (0, 1 / 3, 1 / 3)


def test_the_game_ends_when_the_last_person_resigns(begin):
    controller = begin(20, options={"seats": 3})
    controller.resign()
    assert controller.match.outcome.payoffs[0] == 0 and controller.result


def test_an_aborted_game_has_no_result(begin, store, minigames):
    controller = begin(level="master", side=1)
    controller.wait()
    controller.abort()
    assert controller.match.outcome and controller.result is None
    assert store.database.read("SELECT * FROM results") == store.ratings.history("pile") == []
    assert json.loads(minigames("history", "--json"))[0]["result"] == "aborted"


def test_a_game_cannot_be_aborted_once_every_side_has_moved(begin):
    controller = begin(players=["human"])
    controller.play_line(["take 1", "take 1"])
    with pytest.raises(HostError, match="only until every side has moved"):
        controller.abort()


@pytest.mark.parametrize("players", [["human"], ["first"]], ids=["hot-seat", "watched"])
def test_a_game_with_no_side_of_ones_own_is_listed_with_its_score(begin, store, minigames, players):
    begin(2, players=players).play_line(["take 1", "take 1"])
    assert json.loads(minigames("history", "--json", "--search", "0-1"))[0]["result"] == "0-1"


@pytest.mark.parametrize(
    ("game", "text"),
    [
        ("chess", "Nf6"),
        ("chess", "e7e5"),
        ("gomoku", "H9"),
        ("morris", "d6"),
        ("pile", "take 2"),
        ("cards", "hold"),
    ],
)
def test_only_a_move_becomes_a_premove(begin, game, text):
    match = begin(game=game, level="ponders", side=1).match
    assert typed_premove(match, text, is_named=game == "cards").label == text
    for word in ("abrot", "hello there", "gg"):
        with pytest.raises(IllegalMove):
            typed_premove(match, word, is_named=False)
