"""Upgrading the stores that earlier releases wrote."""

import os
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from minigames_host.storage.store import Store
from tests.kills import dump, upgrade

RELEASED = Path(__file__).parents[2] / "release/0.1/minigames.db"
OLD_SQLITE = os.environ.get("MINIGAMES_OLD_SQLITE")
"""The path of SQLite 3.30's shared library."""


@pytest.fixture
def path(home):
    return Path(shutil.copy(RELEASED, home))


def backup_of(path):
    return path.with_name("minigames.db.format-1.backup")


def before_and_after(path):
    """The dumps of a released store, and of an undisturbed upgrade of it."""
    before = dump(path)
    Store(path).close()
    return before, dump(path)


@pytest.fixture
def expected(tmp_path):
    return before_and_after(Path(shutil.copy(RELEASED, tmp_path / "expected.db")))


def test_the_upgrade_keeps_a_backup_and_gives_the_tables_of_a_new_store(path, tmp_path, expected):
    Store(tmp_path / "new.db").close()
    with Store() as store:
        assert store.database.read("PRAGMA foreign_key_check") == []
    assert dump(backup_of(path)) == expected[0]
    tables = [
        [line for line in dump(file)[0] if line.startswith("CREATE")] for file in (path, tmp_path / "new.db")
    ]
    assert tables[0] == tables[1]


def test_the_upgrade_keeps_what_only_the_counters_and_the_profile_knew(path):
    with closing(sqlite3.connect(path)) as old, old:
        old.execute("PRAGMA foreign_keys = ON")
        old.execute("DELETE FROM games WHERE id = 17")
        old.execute("UPDATE games SET standing = 'playing' WHERE id = 15")  # a paid win that was undone
        old.execute("UPDATE games SET header = '{' WHERE id = 2")
    with Store() as store:
        assert (store.player.prestige(), store.offers.note_discovery(0)) == (7, 1800000000)
        assert store.games.add(store.games.load(4).state) == 18
        assert len(store.games.summaries(99)) == 17


@pytest.mark.filterwarnings("ignore:This process")
@pytest.mark.parametrize("release", ["0.1", "0.2"])
def test_a_kill_during_the_upgrade_loses_nothing(release):
    """Each step of the backup and of the commit, and some of those between. The benchmark takes them all."""
    assert (
        upgrade(release, lambda steps: [*range(22), *range(22, steps - 4, 20), *range(steps - 4, steps)]) > 26
    )


def test_several_processes_can_upgrade_at_once(path, expected):
    code = "from minigames_host.storage import migrations, store; print(flush=True); input(); store.Store().close()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    processes = [subprocess.Popen([sys.executable, "-c", code], **pipes) for _ in range(4)]
    for process in processes:
        process.stdout.readline()
    for process in processes:
        process.stdin.write(b"\n")
        process.stdin.flush()
    for process in processes:
        process.communicate()
    assert [process.returncode for process in processes] == [0] * 4
    assert (dump(backup_of(path)), dump(path)) == expected


@pytest.mark.parametrize("game", ["gomoku", "chess", "morris", "dual-clash"])
def test_each_game_is_played_on_a_clock_on_a_released_store(path, minigames, shell, query, game):
    [first] = query({"game": game})[0]["legal"][:1]
    output = minigames("play", game, "--clock", "5+3", input=f"{first}\n")
    assert "Novice played" in output
    assert "5:02" in output
    with shell("resume") as terminal:
        assert "5:0" in terminal.wait_for("Your move")
        terminal.type("/resign\n")
        terminal.wait_for("Resign?")
        terminal.press("down", "enter")
        terminal.wait_for("You lose")
    assert "Prestige 7" in minigames("history")


@pytest.mark.skipif(not OLD_SQLITE, reason="MINIGAMES_OLD_SQLITE does not name an old libsqlite3.so")
@pytest.mark.parametrize("released", [True, False])
def test_everything_runs_on_sqlite_3_30(home, toys, minigames, monkeypatch, released):
    if released:
        shutil.copy(RELEASED, home)
    # The usual library comes second, only for the newer functions that Python links to and we never call.
    usual = re.search(r"/\S*/libsqlite3\.so\S*", Path("/proc/self/maps").read_text())[0]
    monkeypatch.setenv("LD_PRELOAD", f"{OLD_SQLITE} {usual}")
    code = """if True:
        import sqlite3
        from minigames_host.embed import Arcade, Store
        assert sqlite3.sqlite_version.startswith("3.30.")
        with Store(player="Ann") as store:
            hours = iter(range(0, 1 << 40, 1 << 30))
            arcade = Arcade(store, clock=lambda: next(hours))
            arcade.grant(1)
            arcade.discover()
            arcade.run(arcade.discover()[0], "novice")
    """
    subprocess.run(
        [sys.executable, "-c", code], input="resign\ny\n", text=True, capture_output=True, check=True
    )
    for _ in range(2):
        assert "You win" in minigames("play", "pile", "-o", "stones=1", "--clock", "1", input="take 1\n")
    assert f"Prestige {7 if released else 1}" in minigames("history")
    monkeypatch.delenv("LD_PRELOAD")
    with Store() as store:
        assert store.database.read("PRAGMA integrity_check") == [("ok",)]
        assert store.player.profile().wins["pile"] == 2
