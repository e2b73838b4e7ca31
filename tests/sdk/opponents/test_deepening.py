"""The shared driver of iterative deepening."""

import os
import signal
import subprocess
import sys
import time

import pytest

from minigames import Budget, Deepening, SharedTable, cache_folder
from tests.processes import alive, children, eventually


@pytest.mark.parametrize(("depth", "deepest", "last"), [(None, 4, 4), (2, 4, 2), (9, 4, 4), (None, 99, 6)])
def test_it_deepens_until_a_limit_or_the_search_stops(depth, deepest, last):
    results = Deepening(Budget(depth=depth)).results(lambda depth: depth if depth <= 6 else None, deepest)
    assert list(results) == list(range(1, last + 1))


def table(owner, **budget):
    return Deepening(Budget(**budget)).table(bytearray, range(4, 21), 1000, owner)


def test_only_a_search_by_the_clock_keeps_its_table():
    assert table("a", seconds=1) is table("a", seconds=1.2) is table("a", seconds=0.01)
    assert table("a", seconds=1) is not table("b", seconds=1)
    assert table("a", nodes=500) is not table("a", nodes=500)
    assert table("a", depth=3) is not table("a", seconds=1)


def test_a_table_is_sized_to_the_work():
    assert [len(table("c", nodes=nodes, seconds=1e6)) for nodes in (1, 300, 10**9)] == [4, 8, 20]
    assert len(table("c", seconds=0.1)) < len(table("c", seconds=60))


def test_a_search_of_fixed_work_has_no_helpers():
    assert Deepening(Budget(nodes=9), cores=4).shared is Deepening(Budget(depth=9), cores=4).shared is None
    assert Deepening(Budget(), cores=1).shared is None


def test_the_shared_table_is_kept_with_the_table_of_the_same_owner():
    def shared(owner, cores=2):
        deepening = Deepening(Budget(), cores)
        deepening.table(bytearray, range(4, 21), 1000, owner)
        return deepening.shared

    shared("d").store(5, 6)
    assert shared("d", cores=1) is None
    assert (shared("d").probe(5), shared("e").probe(5)) == (6, 0)


def test_a_position_can_be_claimed_again_only_once_it_is_released():
    shared = SharedTable()
    assert shared.claim(-7) and shared.claim(8) and not shared.claim(-7)
    shared.release(-7)
    assert shared.claim(-7) and not shared.claim(8)


def test_the_shared_table_never_gives_another_keys_entry():
    shared, keys = SharedTable(), [(-1) ** n * n * 0x1F_FFF7_FFFF for n in range(1, 3000)]
    for key in keys:
        shared.store(key, key // 3)
    found = [shared.probe(key) for key in keys]
    assert all(entry in (0, key // 3) for key, entry in zip(keys, found, strict=True))
    assert found.count(0) < len(keys) / 10
    assert not any(shared.probe(key + 1) for key in keys)


def test_helpers_search_in_other_processes_share_what_they_find_and_are_ended():
    deepening, parent = Deepening(Budget(), cores=3), os.getpid()

    def search(depth):
        if os.getpid() != parent:
            deepening.shared.store(depth, os.getpid())
            time.sleep(60)
        time.sleep(0.01)
        return depth

    for _ in deepening.results(search, 10_000):
        if len(helpers := {deepening.shared.probe(depth) for depth in range(1, 5)} - {0}) == 2:
            break
    assert len(helpers) == 2
    eventually(lambda: not any(map(alive, helpers)))


def test_a_helper_does_not_outlive_a_search_that_is_killed():
    script = """
import time, minigames
for _ in minigames.Deepening(minigames.Budget(), 2).results(lambda depth: time.sleep(0.01) or depth, 10**6): pass
"""
    with subprocess.Popen([sys.executable, "-c", script]) as search:
        (helper,) = eventually(lambda: children(search.pid))
        search.send_signal(signal.SIGKILL)
    eventually(lambda: not alive(helper))


def test_the_cache_follows_the_home_folder_unless_it_is_named(home, monkeypatch, tmp_path):
    monkeypatch.setenv("MINIGAMES_CACHE", str(tmp_path))
    assert cache_folder("go") == tmp_path / "go"
    monkeypatch.delenv("MINIGAMES_CACHE")
    assert cache_folder("go") == home / "cache" / "go"
