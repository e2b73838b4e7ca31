"""The controller, with a real store and a real worker, and no screen."""

import sys
import time
from random import Random

import pytest

from minigames import IllegalMove, Profile
from minigames_host.errors import Fault, HostError
from minigames_host.play.clocks import parse_time_control
from minigames_host.play.draws import repetition_warning
from minigames_host.play.match import Match
from minigames_host.play.new_game import next_level, rematch
from minigames_host.play.premoves import Premove
from minigames_host.play.saved_game import SavedGame
from minigames_host.storage.database import StoreError
from minigames_host.storage.games import Conflict
from minigames_host.storage.store import Store

HOT_SEAT = ["human"]
EAR = "heard = []\n@hookimpl\ndef minigames_finished(result): heard.append(result)"


def play(controller, *counts):
    for count in counts:
        controller.play(f"take {count}")
        controller.wait()


def kinds(controller):
    return [event.kind for event in controller.events]


def premove(text):
    return Premove(text, lambda: text)


@pytest.fixture
def heard(install):
    install("ear", EAR)
    return lambda: sys.modules["plugin_ear"].heard


@pytest.fixture
def two_players(registry, store, control):
    """The controllers of Ann and Bob, who sit at one game through connections of their own."""
    with Store(player="Ann") as ann, Store(player="Bob") as bob:

        def seat(**fields):
            match = Match.new(registry.game("pile"), {}, **fields)
            saved = SavedGame.create(registry, ann, match, players=[ann.player.id, bob.player.id])
            return control(saved), control(SavedGame.open(registry, bob, saved.id))

        yield seat


def test_the_opponent_answers_and_listeners_hear_of_each_stored_move(begin, store):
    controller, stored = begin(), []
    controller.listeners.append(
        lambda event: stored.append(store.games.load(1).state.record.moves[event.ply])
    )
    controller.play("Take 2")
    with pytest.raises(IllegalMove, match="East's turn"):
        controller.play("take 1")
    controller.wait()
    assert [event[:3] for event in controller.events] == [("moved", 0, 0), ("moved", 1, 1)]
    assert stored == ["take 2", "take 1"]
    assert all(seconds >= 0 for seconds in store.games.load(1).state.record.times)


def test_undo_and_redo_go_to_the_players_own_turn(begin):
    controller = begin(20, side=1)
    controller.wait()
    with pytest.raises(HostError, match="nothing to undo"):
        controller.undo()
    play(controller, 2, 3)
    controller.undo()
    assert len(controller.match.moves) == 3
    controller.undo()
    assert len(controller.match.moves) == 1
    controller.redo()
    assert controller.match.moves == ["take 1", "take 2", "take 1"]
    play(controller, 2)
    assert not controller.match.can_redo
    assert controller.match.header.assisted


def test_why_explains_the_position_that_stands_after_an_undo(begin):
    controller = begin(20)
    play(controller, 2, 3)
    controller.undo()
    assert "sees 18 stones" in controller.explain()[1].summary
    controller.undo()
    play(controller, 3)
    assert "sees 17 stones" in controller.explain()[1].summary


@pytest.mark.parametrize("lose", [lambda game: play(game, 3), lambda game: game.resign()])
def test_a_game_has_one_result_whatever_follows_an_undo(heard, begin, store, lose):
    controller = begin(4)
    lose(controller)
    lost = store.games.load(1).state.record
    controller.undo()
    assert (controller.match.outcome, controller.match.moves) == (None, [])
    play(controller, 1, 2)
    assert controller.match.outcome.payoffs == (1, 0)
    assert [(tally.won, tally.lost) for tally in store.player.tallies()] == [(0, 1)]
    assert [result.outcome.payoffs for result in heard()] == [(0, 1)] == [controller.result.outcome.payoffs]
    assert store.games.load(1).state.record == lost
    assert [(game.standing, game.practice) for game in store.games.summaries(9)] == [
        ("finished", 1),
        ("lost", 0),
    ]


@pytest.mark.parametrize("seed", range(5))
def test_the_store_always_holds_the_match_whatever_is_done(heard, begin, store, seed):
    random, controller = Random(seed), begin(20, players=HOT_SEAT, clock="60+1")
    rare = [
        controller.undo,
        controller.redo,
        controller.resign,
        controller.offer_draw,
        controller.decline_draw,
    ]
    for _ in range(120):
        try:
            random.choice([*rare, *[lambda: play(controller, random.randint(1, 4))] * 8])()
        except (HostError, IllegalMove):
            continue
        assert store.games.load(controller.saved.id).state == controller.match.state
    assert len(heard()) == 1 == store.database.read("SELECT count(*) FROM results")[0][0]


def test_only_the_first_unassisted_win_against_the_computer_pays(begin, store):
    play(begin(1, players=HOT_SEAT), 1)
    play(begin(4), 3)
    helped = begin(1)
    helped.request_hint()
    play(helped, 1)
    assert store.player.prestige() == 0
    first = begin(1)
    play(first, 1)
    first.undo()
    first.redo()
    play(begin(1), 1)
    assert (first.result.reward, store.player.profile()) == (
        1,
        Profile(prestige=1, wins={"pile": 3}),
    )


def test_a_move_that_cannot_be_stored_is_not_made(begin, store):
    controller = begin()
    store.database.read("PRAGMA query_only = ON")
    with pytest.raises(StoreError, match="readonly"):
        play(controller, 1)
    assert (controller.match.moves, controller.events) == ([], [])
    store.database.read("PRAGMA query_only = OFF")
    controller.play("take 2")
    store.database.read("PRAGMA query_only = ON")
    with pytest.raises(StoreError):
        controller.wait()
    store.database.read("PRAGMA query_only = OFF")
    controller.resume()
    controller.wait()
    assert store.games.load(1).state.record.moves == ("take 2", "take 1")


def test_the_slower_of_two_windows_is_told_and_shown_the_game_as_it_stands(begin, registry, control):
    one = begin(players=HOT_SEAT)
    with Store() as second:
        other = control(SavedGame.open(registry, second, 1))
        play(one, 1)
        with pytest.raises(Conflict, match="another window"):
            play(other, 3)
        assert other.match.moves == ["take 1"]
        play(other, 2)
        one.poll()
        assert (one.match.moves, kinds(one)) == (["take 1", "take 2"], ["moved", "moved"])


def test_two_windows_make_the_computers_move_once(begin, registry, control):
    one = begin(side=1)
    with Store() as second:
        other = control(SavedGame.open(registry, second, 1))
        other.wait()
        one.wait()
        assert one.match.moves == other.match.moves == ["take 1"]


def test_two_players_sit_at_one_game_and_each_gets_their_own_result(heard, two_players):
    ann, bob = two_players()
    assert [seat.name for seat in bob.match.header.seats] == ["Ann", "Bob"]
    with pytest.raises(IllegalMove, match="North's turn"):
        bob.play("take 1")
    ann.play("take 3")
    bob.wait()
    for help in (bob.undo, bob.request_hint):
        with pytest.raises(HostError, match="person elsewhere"):
            help()
    bob.offer_draw()
    ann.wait()
    ann.decline_draw()
    bob.poll()
    bob.resign()
    ann.wait()
    assert kinds(ann) == kinds(bob) == ["moved", "draw offered", "draw declined", "ended"]
    assert [side.saved.store.games.summaries(1)[0].standing for side in (ann, bob)] == ["won", "lost"]
    assert len(heard()) == 1


def test_any_process_can_tell_that_a_flag_fell(two_players):
    ann, bob = two_players(clock=parse_time_control("0.005+0"))
    ann.suspend()  # to leave a game against a person elsewhere does not stop the clock
    bob.wait()
    assert (bob.match.outcome.payoffs, bob.match.outcome.reason) == ((0, 1), "North ran out of time")


def test_a_premove_is_played_at_once_and_takes_no_time(begin):
    controller = begin(20)
    controller.play("take 3")
    controller.set_premove(premove("TAKE 2"))
    controller.wait()
    assert controller.match.moves == ["take 3", "take 1", "take 2", "take 1"]
    assert (controller.match.times[2], controller.premove) == (0, None)


def test_a_premove_that_is_not_legal_when_its_turn_comes_is_dropped(begin):
    controller = begin(6)
    controller.set_premove(premove("take 3"))
    play(controller, 3)
    assert controller.match.moves == ["take 3", "take 1"]
    assert "take 3 is not a legal move" in controller.events[-1].reason


@pytest.mark.parametrize("own_turn", [True, False])
@pytest.mark.parametrize(("stones", "accepted"), [(9, True), (8, False)])
def test_the_computer_answers_a_draw_by_its_score(begin, own_turn, stones, accepted):
    controller = begin(stones, level="master")
    if not own_turn:
        controller.play("take 1")
    controller.offer_draw()
    controller.wait()
    assert bool(controller.match.outcome) == accepted
    assert (
        controller.match.outcome.payoffs == (0.5, 0.5) if accepted else "draw declined" in kinds(controller)
    )


def test_a_declined_draw_cannot_be_offered_again_until_a_move_is_made(begin):
    controller = begin()
    controller.offer_draw()
    controller.wait()
    with pytest.raises(HostError, match="already been declined"):
        controller.offer_draw()
    play(controller, 1)
    controller.offer_draw()
    assert controller.match.draw_offer == (0,)


def test_a_draw_needs_every_seat_and_a_move_declines_it(begin):
    controller = begin(20, players=HOT_SEAT, options={"seats": 3})
    controller.offer_draw()
    play(controller, 1)
    assert controller.match.draw_offer == (0,)
    play(controller, 1)
    assert controller.match.draw_offer == ()
    for _ in range(3):
        assert not controller.match.outcome
        controller.offer_draw()
    assert controller.match.outcome.payoffs == (1 / 3,) * 3


def test_a_failed_opponent_stops_the_game_and_is_not_charged(begin):
    controller = begin(level="dies", side=1, clock="1+0")
    with pytest.raises(Fault, match="ended its process"):
        controller.wait()
    assert (controller.time_left(0), kinds(controller), controller.seconds_until_due()) == (
        60,
        ["failed"],
        None,
    )


def test_a_timer_moves_only_in_real_time_and_not_while_paused(registry, store, control):
    controller = control(
        SavedGame.create(registry, store, Match.new(registry.game("fuse"), {})), real_time=True
    )
    time.sleep(0.35)
    controller.poll()
    assert controller.match.moves == []
    controller.deadline.pause(False)
    time.sleep(0.35)
    controller.poll()
    assert controller.match.moves == ["burn"]


def test_a_rematch_and_the_next_level_keep_the_clock_and_the_options(begin):
    match = begin(7, level="master", side=1, clock="3+2").match
    again, harder = rematch(match).header, next_level(match).header
    assert (again.seats, again.clock, again.options) == (
        match.header.seats,
        match.header.clock,
        match.header.options,
    )
    assert (harder.level, harder.seats[0].opponent, harder.clock) == (
        "grandmaster",
        "grandmaster",
        again.clock,
    )
    with pytest.raises(HostError, match="no next level"):
        next_level(next_level(match))


@pytest.mark.parametrize(
    ("game", "options", "cycle"),
    [
        ("chess", {}, ["g1f3", "g8f6", "f3g1", "f6g8"]),
        ("morris", {"position": "W.W/.W./.W./....../.B./.B./B.B w"}, ["a7-a4", "g1-g4", "a4-a7", "g4-g1"]),
    ],
)
def test_a_draw_by_repetition_is_warned_of(registry, game, options, cycle):
    match, warnings = Match.new(registry.game(game), options), []
    for move in cycle * 2:
        warnings.append(repetition_warning(match))
        match.play(move)
    assert warnings == [(False, ())] * 4 + [(True, ())] * 3 + [(True, (cycle[-1],))]
    assert match.outcome.payoffs == (0.5, 0.5)
