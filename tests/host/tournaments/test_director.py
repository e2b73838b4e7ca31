"""Whole tournaments in a real store. A new director takes every step, as if the server had been killed each time."""

import time

import pytest

from minigames_host.errors import HostError
from minigames_host.lobby.lobby import Lobby
from minigames_host.play.clocks import parse_time_control
from minigames_host.play.new_game import HUMAN, new_match
from minigames_host.storage.accounts import Accounts
from minigames_host.storage.players import Player
from minigames_host.storage.presence import Presence
from minigames_host.storage.shared_games import SharedGames
from minigames_host.storage.store import store_of
from minigames_host.tournaments import director as director_module
from minigames_host.tournaments.desk import Desk
from minigames_host.tournaments.director import DESERTED_SECONDS, Director
from minigames_host.tournaments.standings import standings
from tests.processes import eventually

SOLO = """
    class Guess(Rules):
        seats = ("You",)
        def start(self, seed): return (seed, None)
        def turn(self, state): return 0
        def moves(self, state): return [] if state[1] else ["1", "2", "3"]
        def play(self, state, move): return (state[0], int(move))
        def outcome(self, state): return Outcome.solo(10 * state[1], "guessed") if state[1] else None

    @hookimpl
    def minigames_games():
        return [Game(id="guess", title="Guess", rules=Guess, levels=())]
"""


@pytest.fixture
def toys(toys, install):
    install("solo", SOLO)


class Club:
    def __init__(self, registry, store, worker, control):
        self.registry, self.database, self.worker, self.control = registry, store.database, worker, control
        self.database.read("PRAGMA synchronous = OFF")
        self.operator, self.people, self.ahead = Desk(registry, store, None), {}, 0

    def __getitem__(self, name):
        if name not in self.people:
            player = Accounts(self.database).log_in(f"key of {name}", name).id
            self.people[name] = Lobby(self.registry, store_of(self.database, player), 5)
            self.connect(*self.people)
        return self.people[name]

    def connect(self, *names):
        Presence(self.database).set_sessions({self[name].me: self[name].me for name in names}, time.time())

    def open(self, names, system="swiss", game="pile", clock="5", options=None, **terms):
        options = {"stones": 4, **(options or {})} if game == "pile" else {}
        clock = parse_time_control(clock)
        match = new_match(self.registry, self.registry.game(game), options, players=[HUMAN], clock=clock)
        self.id = self["ann"].desk.create("Club night", match, system, **{"break_seconds": 0} | terms).id
        for name in names.split():
            self[name].desk.join(self.id)

    def start(self, *arguments, **terms):
        self.open(*arguments, **terms)
        self["ann"].desk.start(self.id)
        self.step()

    def director(self):
        store = store_of(self.database, Player.for_server(self.database).id, server=True)
        return Director(self.registry, store, self.worker, self.id, lambda: time.time() + self.ahead)

    def step(self):
        return self.director().step()

    def wait(self, seconds):
        director = self.director()
        director.step()
        self.ahead = seconds
        director.step()
        self.ahead = 0
        self.step()

    def sit(self, name):
        [game] = self[name].own_games()
        return self.control(self[name].open(game.id))

    def win(self, winner, loser):
        tables = [self.sit(winner), self.sit(loser)]
        assert tables[0].saved.id == tables[1].saved.id
        tables[1].resign()
        self.step()
        return tables[0].saved.id

    @property
    def tournament(self):
        return self.operator.get(self.id)

    @property
    def points(self):
        return {row.entrant.name: row.points for row in standings(self.tournament)}


@pytest.fixture
def club(registry, store, worker, control):
    return Club(registry, store, worker, control)


def test_a_swiss_goes_through_a_bye_a_late_entry_a_withdrawal_and_a_correction(club, store):
    club.start("ann bob cy", rounds=3, break_seconds=100)
    first = club.win("ann", "bob")
    assert club.points == {"ann": 1, "cy": 1, "bob": 0} and club.tournament.round == 1
    club["di"].desk.join(club.id)
    club.wait(101)
    club.win("cy", "ann")
    club.win("di", "bob")
    assert club["ann"].desk.withdraw(club.id, " BOB ") == "bob"
    club.wait(101)
    with pytest.raises(HostError, match="last round"):
        club["ed"].desk.join(club.id)
    club.win("cy", "di")
    assert not club.step() and club.tournament.state == "finished"
    assert club.points == {"cy": 3, "ann": 2, "di": 1, "bob": 0}
    club["ann"].desk.correct(club.id, first, "draw")
    assert club.points == {"cy": 3, "ann": 1.5, "di": 1, "bob": 0.5}
    assert club["bob"].store.games.load(first).state.record.event == "Club night"
    assert store.games.recent_ids() == [], "they are not the operator's own games"


def test_a_changed_result_is_unrated_unless_the_game_was_the_organisers_own(club):
    def rated():
        return [name for name, lobby in club.people.items() if lobby.store.ratings.current("pile")]

    club.start("ann bob cy di", rounds=1, options={"stones": 10})
    games = {name: club[name].own_games()[0].id for name in ("ann", "bob")}
    with pytest.raises(HostError, match="your own game is still under way"):
        club["ann"].desk.correct(club.id, games["ann"], "1-0")
    with pytest.raises(HostError, match="your own game is still under way"):
        club["ann"].desk.cancel(club.id)
    for board in club.tournament.boards:
        names = {entrant.id: entrant.name for entrant in club.tournament.entrants}
        for entrant, move in zip(board.seats * 2, ("take 1", *["take 3"] * 3), strict=True):
            club.sit(names[entrant]).play(move)
    club.step()
    club["ann"].desk.correct(club.id, games["bob"], "0-1")
    assert rated() == ["ann", "bob", "cy", "di"], "that was its result already"
    for game in games.values():
        club["ann"].desk.correct(club.id, game, "draw")
    assert rated() == ["ann", "cy"]
    club.operator.correct(club.id, games["ann"], "1-0")
    assert rated() == []


def test_only_the_organiser_and_the_operator_can_manage_it(club):
    club.open("ann bob")
    desk, id = club["bob"].desk, club.id
    for action, *arguments in [
        (desk.start,),
        (desk.cancel,),
        (desk.add_computer, "first"),
        (desk.withdraw, "ann"),
    ]:
        with pytest.raises(HostError, match="only ann, who organises"):
            action(id, *arguments)
    with pytest.raises(HostError, match="only ann"):
        desk.correct(id, 1, "0-1")
    with pytest.raises(HostError, match="not over yet"):
        club.open("")
    desk.withdraw(id)
    with pytest.raises(HostError, match="at least 2 players, and has 1"):
        club.operator.start(id)
    club.operator.join(id, "Bob")
    club.operator.start(id)
    with pytest.raises(HostError, match="already started"):
        club["ann"].desk.start(id)


def test_a_game_cannot_be_dodged(club):
    club.start("ann bob")
    ann = club.sit("ann")
    for dodge in (ann.abort, ann.ask_for_takeback):
        with pytest.raises(HostError, match="tournament game"):
            dodge()
    with pytest.raises(HostError, match="cannot be deleted"):
        club["ann"].discard(ann.saved.id)


def test_no_shows_forfeit_and_are_withdrawn_until_they_join_again(club):
    club.start("ann bob cy di", rounds=3, break_seconds=400)
    club.sit("ann").play("take 1")
    club.wait(290)
    assert not any(board.points for board in club.tournament.boards)
    club.wait(301)
    assert club.points == {"ann": 1, "bob": 0, "cy": 0, "di": 0}
    assert [entrant.name for entrant in club.tournament.active] == ["ann"]
    assert club["ann"].store.ratings.current("pile") is None


def test_a_player_who_missed_a_round_can_come_back(club):
    club.start("ann bob cy di", rounds=3, break_seconds=1000)
    club.win("bob", "di")
    club.sit("cy")
    club.wait(301)
    club["ann"].desk.join(club.id)
    club.wait(2000)
    club.win("ann", "di")
    assert club.points == {"ann": 1, "bob": 1, "cy": 1, "di": 0}


def test_nobody_forfeits_while_everyone_is_cut_off_and_a_game_that_has_begun_goes_on(club):
    club.start("ann bob")
    club.sit("ann").play("take 1")
    club.sit("bob").play("take 1")
    SharedGames(club.database).interrupt()
    club.connect()
    club.wait(DESERTED_SECONDS - 100)
    assert club["ann"].own_games()[0].deadline is None
    club.connect("bob")
    club.wait(901)
    assert club["ann"].own_games()[0].deadline and len(club.tournament.active) == 2


def test_a_flag_falls_with_nobody_at_the_board(club):
    club.start("ann bob", "round-robin", clock="0.000001d")
    eventually(lambda: not club.step())
    assert club.points == {"bob": 1, "ann": 0}


def test_a_round_is_not_paired_from_an_old_reading_or_by_two_directors(club, monkeypatch):
    club.open("ann bob cy di")
    club["ann"].desk.start(club.id)
    pair = director_module.next_boards

    def pair_while_another_does(*arguments):
        monkeypatch.setattr(director_module, "next_boards", pair)
        club.step()
        return pair(*arguments)

    monkeypatch.setattr(director_module, "next_boards", pair_while_another_does)
    club.step()
    assert len(club.tournament.boards) == 2 and club.database.read("SELECT count(*) FROM games") == [(2,)]


def test_a_result_that_is_set_or_a_cancellation_ends_the_games_under_way(club):
    club.start("ann bob cy di", "knockout")
    with pytest.raises(HostError, match="no late entries"):
        club["ed"].desk.join(club.id)
    first = club["ann"].own_games()[0].id
    club.operator.correct(club.id, first, "0-1")
    club.win("bob", "cy")
    club.step()
    with pytest.raises(HostError, match="later games"):
        club.operator.correct(club.id, first, "1-0")
    final = club.sit("di")
    club["ann"].desk.cancel(club.id)
    eventually(lambda: not club.step())
    final.poll()
    assert final.match.outcome.reason == "the tournament was cancelled" and not club["ann"].own_games()


def test_computers_play_with_nobody_there_and_one_that_keeps_failing_loses(club):
    club.open("", "round-robin")
    assert [club.operator.add_computer(club.id, one) for one in ("first", "First", "raises")] == [
        *("First", "First (2)", "Raises")
    ]
    club.operator.start(club.id)
    club.director().run()
    assert club.points["Raises"] == 0 and sorted(club.points.values()) == [0, 1, 2]


def test_a_table_is_filled_by_the_computer_which_also_takes_over_from_a_no_show(club):
    club.start("ann bob", options={"seats": 3, "stones": 3}, rounds=1)
    assert club.tournament.terms.system == "tables"
    ann = club.sit("ann")
    club.wait(301)
    ann.poll()
    ann.play("take 3")
    assert not club.step()
    assert club.points == {"ann": 2, "bob": 0} and club.tournament.boards[0].points == (2, 0, 1)


def test_a_contest_has_one_seed_and_hides_its_boards_until_the_round_is_over(club):
    club.start("ann bob cy", game="guess")
    ann, bob, cy = map(club.sit, ("ann", "bob", "cy"))
    assert ann.match.header.seed == bob.match.header.seed != 0
    ann.play("2")
    club.step()
    with pytest.raises(HostError, match="hidden until the round is over"):
        club["bob"].open(ann.saved.id)
    with pytest.raises(HostError, match="no undo"):
        bob.undo()
    bob.play("3")
    cy.resign()
    assert not club.step() and list(club.points.items()) == [("bob", 30), ("ann", 20), ("cy", 0)]
    assert club["bob"].open(ann.saved.id).match.moves == ["2"]


def test_a_banned_player_is_not_waited_for(club):
    club.start("ann bob")
    Accounts(club.database).set_banned(club["bob"].me, True)
    club.wait(0)
    assert club.points == {"ann": 1, "bob": 0}


def test_an_arena_pairs_again_until_its_time_is_up_and_counts_the_last_game(club):
    club.start("ann bob", "arena", minutes=1, no_show_minutes=10)
    club.win("ann", "bob")
    club.step()
    club.wait(61)
    assert [board.seats for board in club.tournament.boards] == [(1, 2), (2, 1)]
    club.ahead = 61
    club.win("ann", "bob")
    assert not club.step() and club.points == {"ann": 2, "bob": 0}
