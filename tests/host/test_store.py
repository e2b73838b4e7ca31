import sqlite3
import subprocess
import sys
from random import Random

import pytest

from minigames import IllegalMove
from minigames_host.database import StoreError
from minigames_host.errors import HostError
from minigames_host.seating import new_match
from minigames_host.session import Session
from minigames_host.store import Conflict, Store


@pytest.fixture
def begin(registry, store):
    def begin(stones=10, **choices):
        return Session.begin(
            registry, store, new_match(registry, registry.entry("pile"), {"stones": stones}, **choices)
        )

    return begin


def play(session, *counts):
    for count in counts:
        session.play(f"take {count}")


def test_undo_and_redo_go_to_the_players_own_turn(begin):
    session = begin(side=1)
    play(session, 1)
    with pytest.raises(HostError, match="nothing to undo"):
        session.undo()
    play(session, 2, 3, 1)
    session.undo()
    assert len(session.match.moves) == 3
    session.undo()
    assert len(session.match.moves) == 1
    session.redo()
    assert session.match.moves == ["take 1", "take 2", "take 3"]
    play(session, 2)
    assert not session.match.can_redo
    assert session.match.header.assisted


def test_undo_reopens_a_loss_and_a_forfeit(begin, store):
    session = begin(4)
    play(session, 1, 3)
    session.undo()
    assert (session.match.moves, session.match.outcome) == ([], None)
    session.resign()
    assert session.match.outcome.payoffs == (0, 1)
    assert [tally.lost for tally in store.tallies()] == [1]
    session.undo()
    assert (session.match.outcome, list(store.tallies())) == (None, [])


@pytest.mark.parametrize("seed", range(5))
def test_the_store_always_holds_the_match_whatever_is_done(begin, store, seed):
    random, session = Random(seed), begin(20)
    for _ in range(120):
        action = random.choice(
            [session.undo, session.redo, session.resign, *[lambda: play(session, random.randint(1, 4))] * 6]
        )
        try:
            action()
        except (HostError, IllegalMove):
            continue
        assert store.load(session.id)[1] == session.match.record
    assert sum(tally.won + tally.lost for tally in store.tallies()) == bool(session.match.outcome)


def test_only_the_first_unassisted_win_against_the_computer_pays(begin, store):
    play(begin(1, players=["human"]), 1)
    play(begin(4), 1, 3)
    helped = begin(1)
    helped.assist()
    play(helped, 1)
    assert store.profile().prestige == 0
    first = begin(1)
    play(first, 1)
    first.undo()
    first.redo()
    play(begin(1), 1)
    assert (first.reward, store.profile().prestige, store.profile().wins) == (1, 1, {"pile": 3})


def test_the_slower_of_two_shells_is_told_and_shown_the_game_as_it_stands(begin, registry):
    one = begin()
    with Store() as second:
        other = Session(registry, second, one.id)
        play(one, 1)
        with pytest.raises(Conflict, match="another window"):
            play(other, 3)
        assert other.match.moves == ["take 1"]
        play(other, 2)


def test_many_processes_can_create_and_write_one_store_at_once(home):
    code = (
        "from minigames_host.store import Store; from minigames_host.records import Record\n"
        "input(); store = Store()\n"
        "for n in range(25): store.add(Record(game='x', revision=1, options={}, seed=n, seats=(), moves=('a',)), None)"
    )
    writers = [subprocess.Popen([sys.executable, "-c", code], stdin=subprocess.PIPE) for _ in range(4)]
    for writer in writers:
        writer.stdin.write(b"\n")
        writer.stdin.close()
    assert [writer.wait() for writer in writers] == [0] * 4
    with Store() as store:
        assert len(store.listings(1000)) == 100


def test_a_move_that_cannot_be_stored_is_not_made(begin, store):
    session = begin()
    store.database.run("PRAGMA query_only = ON")
    with pytest.raises(StoreError, match="readonly"):
        play(session, 1)
    assert session.match.moves == []
    store.database.run("PRAGMA query_only = OFF")
    play(session, 2)
    assert store.load(session.id)[1].moves == ("take 2",)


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
        ("UPDATE games SET header = json_set(header, '$.version', 2)", "needs a newer minigames"),
        ("UPDATE games SET header = json_set(header, '$.game', 'gone')", "no game called 'gone'"),
        ("UPDATE games SET header = json_set(header, '$.revision', 7)", "revision 7"),
        ("UPDATE moves SET move = 'take 9' WHERE ply = 1", "move 2 (take 9)"),
        ("DELETE FROM moves WHERE ply = 0", "moves are missing"),
    ],
)
def test_a_bad_record_is_kept_and_explained(begin, store, minigames, damage, cause):
    play(begin(), 1, 1)
    store.database.run(damage)
    message = minigames("resume", status=1)
    assert "game 1 is kept" in message
    assert cause in message
    assert len(store.listings(5)) == 1
