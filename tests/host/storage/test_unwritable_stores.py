"""What can still be read on a read-only home, on a full disk, and from a damaged store."""

import json
import os
import resource
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from minigames_host.errors import HostError
from minigames_host.storage import damage
from minigames_host.storage.database import StoreError
from minigames_host.storage.games import GameState
from minigames_host.storage.records import Record, Seat
from minigames_host.storage.results import PlayerResult
from minigames_host.storage.store import Store

RELEASED = Path(__file__).parents[2] / "release/0.1/minigames.db"
PAGE = 4096
GAMES = 150


def run(*arguments, obstacle, status=0):
    """Root ignores permissions unless it gives up that power. A limit of 0 on file sizes acts as a full disk."""
    command = [sys.executable, "-B", "-m", "minigames_host", *arguments]
    if obstacle == "read-only" and os.geteuid() == 0:
        command = ["setpriv", "--bounding-set=-dac_override", *command]
    limit = (lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))) if obstacle == "full" else None
    done = subprocess.run(command, input="", capture_output=True, text=True, check=False, preexec_fn=limit)
    assert (done.returncode, "Traceback" in done.stderr) == (status, False), done.stderr
    return done.stdout if status == 0 else done.stderr


@pytest.mark.parametrize("obstacle", ["read-only", "full"])
@pytest.mark.parametrize("kind", ["released", "upgraded", "killed", "absent"])
def test_history_export_and_replay_work_where_nothing_can_be_written(home, obstacle, kind):
    if kind != "absent":
        shutil.copy(RELEASED, home)
    if kind == "upgraded":
        Store().close()
    if kind == "killed":  # its last game is only in the write-ahead log
        code = "import os; from minigames_host.storage.store import Store\n"
        code += "games = Store().games; games.add(games.load(3).state); os._exit(0)"
        subprocess.run([sys.executable, "-c", code], check=True)
        (home / "minigames.db-shm").unlink()
    if obstacle == "read-only":
        for path in (*home.iterdir(), home):
            path.chmod(0o555)
    history = run("history", obstacle=obstacle)
    assert "Move 60: " in run("replay", RELEASED.with_name("chess.pgn"), obstacle=obstacle)
    assert "the store" in run("play", "gomoku", obstacle=obstacle, status=1)
    if kind != "absent":
        id = "18" if kind == "killed" else "3"
        assert f"{id:>4}  " in history
        assert "Prestige 7" in history
        assert len(json.loads(run("export", id, obstacle=obstacle))["moves"]) == 120
        assert "Move 60: " in run("replay", id, obstacle=obstacle)


def record(number):
    moves = tuple(f"move {number} {ply}" for ply in range(12))
    return Record(
        game="pile", revision=1, options={}, seed=number, seats=(Seat(), Seat(opponent="x")), moves=moves
    )


@pytest.fixture
def filled(home):
    with Store() as store, store.transaction():
        for number in range(1, GAMES + 1):
            store.games.append_result(
                store.games.add(GameState(record(number), True)), 1, record(number), PlayerResult("won"), 0
            )
    return home / "minigames.db"


def spoil(path, whole, page):
    path.write_bytes(whole[: page * PAGE] + b"\xa5" * PAGE + whole[(page + 1) * PAGE :])


def readable(store):
    for id in range(1, GAMES + 1):
        try:
            assert store.games.load(id).state.record == record(id)
            yield id
        except HostError:
            pass


def test_whichever_page_is_damaged_the_other_games_are_read_and_nothing_is_written(filled, monkeypatch):
    monkeypatch.setattr(damage, "LONGEST_GAP", 200)
    whole = filled.read_bytes()
    with closing(sqlite3.connect(filled)) as connection:
        roots = connection.execute(
            "SELECT rootpage - 1 FROM sqlite_master WHERE name IN ('games', 'moves')"
        ).fetchall()
    checked = 0
    for page in range(1, len(whole) // PAGE):
        content = whole[page * PAGE : (page + 1) * PAGE]
        if (page,) in roots or b"CREATE T" in content:  # these lead to every game
            continue
        spoil(filled, whole, page)
        spoilt = filled.read_bytes()
        with Store() as store:
            assert "undamaged games can still be read" in store.database.problem
            touched = {
                id
                for id in range(1, GAMES + 1)
                if f"move {id} ".encode() in content or f'"seed": {id},'.encode() in content
            }
            lost = set(range(1, GAMES + 1)) - set(readable(store))
            # A lookup may have to read the page next to a game's own.
            assert lost <= {id + step for id in touched for step in (-1, 0, 1)}
            assert len(store.games.summaries(999)) >= GAMES - len(touched) - 1
            with pytest.raises(StoreError, match="is damaged"):
                store.games.add(GameState(record(0), False))
        assert filled.read_bytes() == spoilt
        checked += 1
    assert checked > 30


def test_a_damaged_released_store_is_read_without_being_upgraded(home, minigames):
    path, whole = home / "minigames.db", RELEASED.read_bytes()
    spoil(path, whole, whole.rindex(b'"game": "gomoku"') // PAGE)
    spoilt = path.read_bytes()
    command = [sys.executable, "-m", "minigames_host", "history"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "is damaged" in done.stderr
    assert "Prestige 7" in done.stdout
    assert "is damaged" in minigames("play", "gomoku", status=1)
    assert path.read_bytes() == spoilt


def test_a_large_store_is_checked_again_only_after_something_else_has_changed_it(filled, monkeypatch):
    monkeypatch.setattr(damage, "LARGE_STORE", 0)
    Store().close()
    with closing(sqlite3.connect(":memory:")) as closed:
        pass
    assert damage.is_intact(closed, filled)  # it would raise if it used the connection
    whole = filled.read_bytes()
    spoil(filled, whole, len(whole) // PAGE - 1)
    with Store() as store:
        assert "is damaged" in store.database.problem


def test_the_shell_opens_a_damaged_store_and_says_so(filled, shell):
    whole = filled.read_bytes()
    spoil(filled, whole, len(whole) // PAGE - 1)
    with shell() as terminal:
        assert "Your mistakes" in terminal.wait_for("damaged")
