import sqlite3
import subprocess
import sys

import pytest

from minigames_host.errors import HostError
from minigames_host.storage.database import StoreError
from minigames_host.storage.store import Store


def test_many_processes_can_create_and_write_one_store_at_once(home):
    code = """if True:
        from minigames_host.storage.games import GameState
        from minigames_host.storage.records import Record
        from minigames_host.storage.store import Store
        input()
        store = Store()
        for n in range(25):
            store.games.add(GameState(Record(game='x', revision=1, options={}, seed=n, seats=(), moves=('a',)), False))
    """
    writers = [subprocess.Popen([sys.executable, "-c", code], stdin=subprocess.PIPE) for _ in range(4)]
    for writer in writers:
        writer.stdin.write(b"\n")
        writer.stdin.close()
    assert [writer.wait() for writer in writers] == [0] * 4
    with Store() as store:
        assert len(store.games.summaries(1000)) == 100


def test_players_have_their_own_games_prestige_offers_and_preferences(begin, store):
    begin(1).play("take 1")
    store.player.set_preference("skin", "dark")
    store.offers.put("pile", "{}")
    with Store(player="Ann") as ann:
        assert (ann.games.summaries(9), ann.player.prestige(), ann.player.tallies()) == ([], 0, [])
        assert (ann.offers.waiting(), ann.player.preference("skin")) == ([], None)
        with pytest.raises(HostError, match="no stored game 1"):
            ann.games.load(1)
        ann.games.delete(1)
        ann.player.grant(4)
    with Store(player=" a N n ") as again:
        assert again.player.prestige() == 4
    assert (store.player.prestige(), len(store.games.summaries(9))) == (1, 1)


@pytest.mark.parametrize("name", ["", " - ", "x" * 25, "Ann\x1b[2J"])
def test_a_name_must_be_short_printable_text(name):
    with pytest.raises(HostError, match="cannot be a name"):
        Store(player=name)


def test_prestige_never_falls_below_zero(begin, store):
    begin(1).play("take 1")
    store.player.grant(-5)
    store.player.grant(2)
    assert store.player.prestige() == 2


@pytest.mark.parametrize("change", ["UPDATE results SET standing = 'won'", "DELETE FROM results"])
def test_a_result_is_never_rewritten_and_outlives_its_game(begin, store, change):
    begin().resign()
    with pytest.raises(StoreError, match="a result cannot be"):
        store.database.write(change)
    store.games.delete(1)
    assert [tally.lost for tally in store.player.tallies()] == [1]


def run_sql(path, sql):
    connection = sqlite3.connect(path)
    connection.executescript(sql)
    connection.close()


def newer(path):
    Store(path).close()
    run_sql(path, "PRAGMA user_version = 99")


def truncated(path):
    Store(path).close()
    path.write_bytes(path.read_bytes()[:5000])


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_text("my shopping list " * 100), "is damaged"),
        (truncated, "is damaged"),
        (lambda path: run_sql(path, "CREATE TABLE notes (text)"), "another program's"),
        (newer, "newer minigames"),
    ],
)
def test_an_unusable_store_is_explained_and_left_untouched(home, minigames, spoil, cause):
    path = home / "minigames.db"
    spoil(path)
    before = path.read_bytes()
    assert cause in minigames("play", "gomoku", status=1)
    assert path.read_bytes() == before


def test_a_home_that_cannot_be_made_is_explained(home, minigames, monkeypatch):
    (home / "file").touch()
    monkeypatch.setenv("MINIGAMES_HOME", str(home / "file" / "home"))
    assert "Not a directory" in minigames("play", "gomoku", status=1)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ("UPDATE games SET header = '{'", "not valid JSON"),
        ("UPDATE games SET header = json_set(header, '$.version', 99)", "needs a newer minigames"),
        ("UPDATE games SET header = json_set(header, '$.game', 'gone')", "no game called 'gone'"),
        ("UPDATE games SET header = json_set(header, '$.revision', 7)", "revision 7"),
        ("UPDATE moves SET move = 'take 9' WHERE ply = 1", "move 2 (take 9)"),
        ("DELETE FROM moves WHERE ply = 0", "moves are missing"),
    ],
)
def test_a_bad_record_is_kept_and_explained(begin, store, minigames, damage, cause):
    controller = begin(players=["human"])
    controller.play("take 1")
    controller.play("take 1")
    store.database.write(damage)
    message = minigames("resume", status=1)
    assert "game 1 is kept" in message
    assert cause in message
    assert len(store.games.summaries(5)) == 1


def test_a_commit_waits_for_the_disk(store):
    full = 2
    assert store.database.read("PRAGMA synchronous") == [(full,)]
