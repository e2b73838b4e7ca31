"""Thinking on the person's time, on several cores, and after a slow preparation."""

import os

import pytest

from minigames_host.config.settings import Settings
from minigames_host.play.controller import Controller
from minigames_host.play.new_game import new_match
from minigames_host.plugins.registry import Registry
from minigames_host.worker.client import Worker
from tests.processes import eventually

SOURCE = """
import pathlib, time
FOLDER = pathlib.Path({folder!r})

def note(text):
    with (FOLDER / "log").open("a") as log:
        print(text, file=log)

def think(turn):
    note(f"{{len(turn.history)}} moves, {{turn.cores}} cores")
    yield Decision(move="take 1", line=("take 1", "take 2"))
    if turn.remaining() > turn.budget.seconds:
        while not turn.expired():
            time.sleep(0.01)
        note("stopped" if turn.cancelled() else "ran out")

def prepare(turn):
    while not (FOLDER / "ready").exists():
        turn.show_progress("Counting \\x1b[2J stones")
        time.sleep(0.02)

@hookimpl
def minigames_opponents(game):
    yield Opponent(id="eager", think=think, ponders=True)
    yield Opponent(id="idle", think=think)
    yield Opponent(id="slow", think=think, prepare=prepare)
"""


@pytest.fixture
def log(toys, install, tmp_path):
    install("eager", SOURCE.format(folder=str(tmp_path)))
    (tmp_path / "log").touch()
    return lambda: (tmp_path / "log").read_text().splitlines()


def after_one_reply(registry, worker, level):
    controller = Controller(
        new_match(registry, registry.game("pile"), {"stones": 20}, level=level), registry, worker
    )
    controller.resume()
    controller.play("take 1")
    controller.wait()
    return controller


@pytest.mark.parametrize("ending", ["move", "leave"])
def test_it_searches_the_expected_reply_until_the_person_acts(log, ending):
    registry = Registry(Settings(cores=1))
    with Worker(registry, for_person=True) as worker:
        controller = after_one_reply(registry, worker, "eager")
        eventually(lambda: log() == ["1 moves, 1 cores", "3 moves, 1 cores"])
        if ending == "move":
            controller.play("take 3")
            controller.wait()
            assert controller.match.moves == ["take 1", "take 1", "take 3", "take 1"]
        else:
            controller.suspend()
        assert eventually(lambda: log()[2:3]) == ["stopped"]


@pytest.mark.parametrize(
    ("level", "ponder", "for_person"), [("idle", True, True), ("eager", False, True), ("eager", True, False)]
)
def test_it_ponders_only_if_everyone_allows_it_and_takes_every_core_only_for_a_person(
    log, level, ponder, for_person
):
    registry = Registry(Settings(ponder=ponder))
    with Worker(registry, for_person=for_person) as worker:
        controller = after_one_reply(registry, worker, level)
        controller.play("take 2")
        controller.wait()
    cores = min(len(os.sched_getaffinity(0)), 8) if for_person else 1
    assert log() == [f"1 moves, {cores} cores", f"3 moves, {cores} cores"]


def test_the_board_shows_what_a_slow_preparation_is_doing(log, shell, tmp_path):
    with shell("play", "pile", "--level", "slow") as terminal:
        terminal.wait_for("Your move")
        terminal.type(":take 1\r")
        terminal.wait_for(lambda screen: "Counting" in screen and "[2J stones" in screen)
        (tmp_path / "ready").touch()
        eventually(log)
        terminal.wait_for(lambda screen: "Counting" not in screen)
