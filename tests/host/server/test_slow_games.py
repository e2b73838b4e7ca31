"""Games with days for each move."""

import json
import re
import time

import pytest

from minigames_host.errors import HostError
from minigames_host.lobby.lobby import Lobby
from minigames_host.play.clocks import parse_time_control
from minigames_host.play.new_game import HUMAN, new_match
from minigames_host.storage.accounts import Accounts
from minigames_host.storage.presence import Presence
from minigames_host.storage.records import DAY
from minigames_host.storage.shared_games import SharedGames
from minigames_host.storage.store import store_of
from tests.processes import eventually


def test_an_invitation_waits_status_tells_whose_move_it_is_and_the_deadline_falls_unattended(server):
    ann, bob = server.player("ann"), server.player("bob")
    assert bob.run("status") == ""
    invitation = re.search(
        r"Invitation (\d+): Pile 3d", ann.run(f"play pile --clock 3d --invite {bob.name}", input="quit\n")
    )
    with server.store(ann) as store:
        eventually(lambda: not Accounts(store.database).get(store.player.id).connected)
        id = int(re.search(r"game (\d+)\.", bob.run(f"join {invitation[1]}", input="quit\n"))[1])
        assert ann.run("status") == f"Your move in game {id}: Pile with {bob.name}, 2d 23h left\n"
        ann.run(f"resume {id}", input="take 1\nquit\n")
        [due] = json.loads(bob.run("status --json"))
        assert (due["id"], due["opponents"], due["seconds_left"] // 3600) == (id, [ann.name], 71)
        store.database.write("UPDATE games SET turn_started = turn_started - ? WHERE id = ?", [3 * DAY, id])
        eventually(lambda: store.games.summary(id).standing == "won")
        assert store.games.load(id).state.record.verdict.reason == "East ran out of time"


def test_each_move_has_its_days_afresh_and_an_outage_is_given_back(registry, store, control):
    ann, bob = (
        Lobby(registry, store_of(store.database, Accounts(store.database).log_in(name, name).id), 5)
        for name in ("ann", "bob")
    )
    match = new_match(
        registry, registry.game("pile"), {}, players=[HUMAN], clock=parse_time_control(" 2 Days")
    )
    id = bob.seating.accept(ann.seating.invite(match, 0, ["bob"]).id).id
    store.database.write("UPDATE games SET turn_started = turn_started - ?", [1.5 * DAY])
    Presence(store.database).note_heartbeat(time.time() - DAY)
    SharedGames(store.database).interrupt()
    Presence(store.database).note_heartbeat(time.time())
    [game] = ann.own_games()
    assert game.deadline - time.time() == pytest.approx(1.5 * DAY, abs=600) and not game.awaits(ann.me)
    table = control(ann.open(id))
    table.play("take 1")
    assert table.match.times[0] == pytest.approx(DAY / 2, abs=600) and table.time_left(0) == 2 * DAY


@pytest.mark.parametrize("text", ["0d", "31d", "3d+1", "d"])
def test_a_slow_clock_is_bounded(text):
    with pytest.raises(HostError, match="days"):
        parse_time_control(text)
