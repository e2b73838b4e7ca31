import time
from contextlib import ExitStack

import pytest
from attrs import evolve

from minigames_host.errors import HostError
from minigames_host.play import pauses
from minigames_host.play.clocks import parse_time_control
from minigames_host.play.forfeits import give_up
from minigames_host.play.match import Match
from minigames_host.play.new_game import new_match
from minigames_host.play.rated_games import why_unrated
from minigames_host.play.saved_game import SavedGame
from minigames_host.play.score_sheet import move_rows
from minigames_host.storage.accounts import Accounts
from minigames_host.storage.library import Library
from minigames_host.storage.records import Seat
from minigames_host.storage.store import Store
from minigames_host.ui.text.game_progress import ending_lines
from minigames_host.ui.text.history import history_json, history_line, statistics
from minigames_host.ui.text.messages import headline, places_line
from minigames_host.ui.text.progress import leaderboard_lines
from minigames_host.ui.text.rounds import score_table


@pytest.fixture
def toys(install):
    install("scored", "from tests.host.scored_toys import minigames_games")


@pytest.fixture
def start(registry, store):
    def start(game, options=None, into=store, **choices):
        match = new_match(registry, registry.game(game), options or {}, **choices)
        return SavedGame.create(registry, into, match)

    return start


@pytest.fixture
def club(registry):
    """Seats people, by name, at a shared game. A level's id seats the computer."""
    with ExitStack() as stack:

        def seat(game, *names, clock=None):
            stores = {name: stack.enter_context(Store(player=name)) for name in names if name != "novice"}
            seats = [Seat(opponent=None if name in stores else name) for name in names]
            match = Match.new(registry.game(game), {}, seats=seats, shared=True, clock=clock)
            players = [stores[name].player.id if name in stores else None for name in names]
            return SavedGame.create(registry, stores[names[0]], match, players=players), stores

        yield seat


def play(saved, moves):
    for move in moves:
        saved.match.play(move)
        saved.commit()
    return saved


def deal(saved, cards, plies=16):
    """Each seat plays its own card of `cards` at every turn."""
    match = saved.match
    while len(match.moves) < plies:
        play(saved, cards[match.turn])
    return saved


def listed(saved):
    return history_json(saved.store.games.summary(saved.id))


def scores(store, pool):
    return [result.score for result in store.ratings.history(pool)]


@pytest.mark.parametrize(
    ("cards", "said", "result", "place", "score"),
    [
        ("0123", "You win", "won", 1, 1),
        ("1023", "You come second of 4", "2nd", 2, 2 / 3),
        ("1013", "You tie for second of 4", "2nd", 2, 1 / 2),
        ("5123", "You come fourth of 4", "lost", 4, 0),
        ("1111", "Draw", "drawn", 1, 1 / 2),
    ],
)
def test_a_place_is_shown_stored_found_and_rated(start, store, registry, cards, said, result, place, score):
    saved = deal(start("tricks"), cards)
    assert headline(saved.match) == said
    assert (listed(saved)["result"], listed(saved)["place"], saved.result.place) == (result, place, place)
    assert Library(store).ids(result) == [saved.id]
    assert Library(store).ids("second") == ([saved.id] if place == 2 else [])
    assert scores(store, "tricks") == [pytest.approx(score)]
    assert bool(saved.reward) == (result == "won")
    assert [tally.lost for tally in store.player.tallies()] == [result == "lost"]
    assert any(line.startswith(f"  Places: {place}") for line in statistics(registry, store.player))


def test_unequal_payoffs_are_no_draw_and_a_stake_counts(start, store, registry):
    ends = [play(start("choice"), [move]) for move in ("edge", "gammon", "gammon", "gammoned")]
    assert [headline(saved.match) for saved in ends[::3]] == ["You win", "You lose 2 points"]
    assert [listed(saved)["points"] for saved in ends] == [1, 2, 2, -2]
    assert "+2 points" in history_line(registry, store.games.summary(ends[1].id))
    assert "  Points won less points lost: +3" in statistics(registry, store.player)
    for move, said, result in (("edge", "First wins", "1-0"), ("gammoned", "Second wins 2 points", "0-2")):
        saved = play(start("choice", players=["human"]), [move])
        assert (headline(saved.match), listed(saved)["result"]) == (said, result)


def test_only_a_fair_solo_score_is_a_best_score_and_options_keep_them_apart(start, store, registry):
    def climb(steps, options=None, assisted=False, **choices):
        saved = start("climb", options, **choices)
        saved.match.header = evolve(saved.match.header, assisted=assisted)
        return play(saved, ["ascend"] * steps + ["descend"])

    first = climb(2)
    assert (headline(first.match), listed(first)["result"]) == ("Final score 200", "200")
    assert ending_lines(climb(3)) == ["★ A new best score! The last was 200."]
    assert ending_lines(climb(3)) == ["Your best is 300."]
    for unfair in ({"seed": 1}, {"seed": 1, "rated": False}, {"assisted": True}):
        assert ending_lines(climb(9, **unfair))[0].startswith("This cannot be a best score")
    climb(9, players=["random"])
    given_up = play(start("climb"), ["ascend"] * 9)
    give_up(given_up.match, 0, "resigned", "resignation")
    given_up.commit()
    assert (headline(given_up.match), listed(given_up)["result"]) == ("Game over", "resigned")
    climb(1, {"step": 5000})
    lines = list(statistics(registry, store.player))
    assert lines[-2:] == ["Climb: 300 in 3 games", "Climb (Step: 5000): 5,000 in 1 game"]
    assert [tally.lost for tally in store.player.tallies()] == [0]


def test_the_leaderboard_has_each_players_best_score(start, store, registry):
    for name, steps in (("ann", 1), ("bob", 2), ("ann", 3), ("cat", 3)):
        Accounts(store.database).log_in(f"key of {name}", name)
        with Store(player=name) as own:
            play(start("climb", into=own), ["ascend"] * steps + ["descend"])
    title, *rows = leaderboard_lines(store, [registry.game("climb")])
    assert title == "Climb: best scores"
    assert [row.split()[1:3] for row in rows] == [["ann", "300"], ["cat", "300"], ["bob", "200"]]


def test_an_unfinished_game_of_four_counts_as_lost_and_later_ones_are_rated_again(start, store):
    left = deal(start("tricks"), "0123", plies=4)
    assert (scores(store, "tricks"), left.counts_as_lost) == ([0], True)
    deal(start("tricks", level="master"), "1023")
    deal(left, "0123")
    with Store(player="twin") as twin:
        deal(start("tricks", level="master", into=twin), "1023")
        deal(start("tricks", into=twin), "0123")
        assert store.ratings.current("tricks").rating == pytest.approx(twin.ratings.current("tricks").rating)


@pytest.mark.parametrize(
    "choices",
    [
        {"seed": 1},
        {"players": ["human", "novice", "random"]},
        {"players": ["human", "human", "novice"]},
        {"clock": parse_time_control("0.5")},
    ],
)
def test_an_unfair_game_of_four_is_not_rated(start, store, choices):
    assert why_unrated(deal(start("tricks", **choices), "0123").match)
    assert scores(store, "tricks") == []


def test_a_seat_that_is_taken_over_at_one_keyboard_unrates_the_game(start, store):
    for players in (["human", "human", "novice"], ["human", "novice"]):
        saved = deal(start("tricks", players=players), "0123", plies=4)
        give_up(saved.match, 1, "ran out of time", "time")
        deal(saved, "0123")
    assert scores(store, "tricks") == []


def test_a_strong_partner_makes_a_win_worth_less(start):
    ratings = []
    for partner in ("novice", "grandmaster"):
        with Store(player=partner) as own:
            deal(start("pairs", into=own), "0101")
            saved = deal(start("pairs", into=own, players=["human", "master", partner, "master"]), "0101")
            assert (headline(saved.match), scores(own, "pairs")) == ("You win", [1, 1])
            ratings.append(own.ratings.current("pairs").rating)
    assert ratings[0] > ratings[1]


def test_a_forfeited_seat_comes_last_whatever_the_computer_does_with_it(club):
    saved, stores = club("tricks", "ann", "bob", "cat", "dan")
    deal(saved, "1023", plies=4)
    assert not any(scores(own, "tricks") for own in stores.values())
    give_up(saved.match, 1, "resigned", "resignation")
    saved.commit()
    assert scores(stores["bob"], "tricks") == [0]
    deal(saved, "1023")
    assert places_line(saved.match) == "North 1st (4), South 2nd (8), West 3rd (12), East 4th (0)"
    assert [scores(own, "tricks") for own in stores.values()] == [[1], [0], [2 / 3], [1 / 3]]
    assert [own.games.summary(saved.id).place for own in stores.values()] == [1, 4, 2, 3]


def test_friends_cannot_escape_a_loss_to_the_computer(club, control):
    saved, stores = club("pairs", "ann", "novice", "bob", "novice")
    deal(saved, "5050", plies=4)
    assert [scores(own, "pairs") for own in stores.values()] == [[0], [0]]
    with pytest.raises(HostError, match="no takebacks"):
        control(saved).ask_for_takeback()


def test_nothing_moves_and_no_clock_runs_in_a_pause(start, control, monkeypatch):
    saved = deal(start("tricks", players=["human"], clock=parse_time_control("1")), "0123", plies=3)
    controller = control(saved, pauses=True)
    controller.play("3")
    assert (controller.pause.end.text, saved.match.stopwatch.started) == ("West takes it.", None)
    assert 0 < controller.seconds_until_due() <= pauses.TRICK_SECONDS
    now = time.time()
    monkeypatch.setattr(time, "time", lambda: now + 2)
    controller.poll()
    assert (controller.pause, saved.match.stopwatch.started) == (None, now + 2)
    for card in "0000":
        controller.play(card)
    left = controller.time_left(saved.match.turn)
    monkeypatch.setattr(time, "time", lambda: now + 5000)
    controller.poll()
    assert (controller.pause.end.kind, controller.time_left(saved.match.turn)) == ("deal", left)
    controller.undo()
    assert (controller.pause, saved.match.stopwatch.started) == (None, now + 5000)


def test_on_a_server_a_pause_is_free_for_all_and_holds_nobody_up(club, control, registry):
    saved, stores = club("tricks", "ann", "bob", "cat", "dan", clock=parse_time_control("1"))
    deal(saved, "5000", plies=7)
    ann, bob, dan = (
        control(SavedGame.open(registry, stores[name], saved.id), pauses=name != "dan")
        for name in ("ann", "bob", "dan")
    )
    dan.play("0")
    ann.poll()
    assert ann.pause.until < time.time() + pauses.DEAL_SECONDS + 1
    ann.go_on()
    ann.play("1")
    bob.poll()
    assert (bob.pause.ply, bob.match.turn, bob.match.times[-1]) == (8, 1, 0)
    assert bob.match.stopwatch.started > time.time()


def test_the_move_list_breaks_by_trick_and_the_table_has_each_deal(start):
    match = deal(start("tricks"), "1302", plies=10).match
    assert [row.plies for row in move_rows(match, 10)] == [[0, 1, 2, 3], [4, 5, 6, 7], [8, 9]]
    match.replay("21" + "5555")
    assert [row.split() for row in score_table(match, 16)] == [
        ["Deal", "North", "East", "South", "West"],
        ["1", "2", "6", "0", "4"],
        ["2", "6", "8", "5", "7"],
        ["Total", "8", "14", "5", "11"],
    ]
    assert [row[:5] for row in score_table(match, 16, 21, 3)] == ["Deal ", "2    ", "Total"]
    assert max(map(len, score_table(match, 16, 21))) <= 21


def test_line_mode_prints_each_full_trick_and_the_scores(minigames, toys):
    said = minigames("play", "tricks", "--lines", input="2\n2\n2\n2\n")
    for part in ("table 2+1+2+3\nWest takes it.", "Total     4     2     4     6", "You tie for second of 4"):
        assert part in said


def test_the_shell_shows_the_last_card_and_waits_after_a_deal(shell):
    with shell("play", "tricks", "--side", "west") as terminal:
        terminal.wait_for("Your move")
        terminal.type("5\r")
        terminal.wait_for("table 0+1+2+5")
        terminal.type("4\r")
        terminal.wait_for("Press any key")
        assert "table 4+0+1+2" in terminal.screen and "Total" in terminal.screen
        terminal.press("enter")
        terminal.wait_for("table empty")


def test_a_long_move_does_not_hide_the_reply(shell):
    with shell("play", "choice", "--hot-seat") as terminal:
        terminal.wait_for("to move")
        terminal.type("24/18 13/11 8/6 6/4\rbar/20 13/10 8/5 6/3\rgammon\r")
        terminal.wait_for("First wins 2 points")
        assert "24/18 13/11 8/6 6/4" in terminal.screen and "bar/20 13/10 8/5 6/3" in terminal.screen


def test_a_solo_game_has_no_menu_of_what_its_keys_do(shell):
    with shell("play", "climb") as terminal:
        terminal.wait_for("height 0")
        assert "ascend" not in terminal.screen and "pick" not in terminal.screen
        terminal.press("up", "down")
        terminal.wait_for("Final score 100")
