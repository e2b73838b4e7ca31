import json
import os
import signal
import subprocess
import sys
from contextlib import closing, contextmanager
from functools import partial

import psutil
import pytest

from minigames_host.arena import runners
from minigames_host.arena.games import play_pairing
from minigames_host.arena.pairings import Contestant, schedule
from minigames_host.arena.standings import elo, score_interval
from minigames_host.errors import HostError
from tests.processes import alive, children, eventually


@pytest.fixture
def arena(toys, minigames):
    return lambda *arguments: json.loads(minigames("arena", "pile", *arguments, "--json", "--jobs", 1))


def heed_signals():
    """A test run that was started in the background may ignore these, and would pass that on."""
    for number in (signal.SIGINT, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)


def records(folder):
    return [json.loads(path.read_text()) for path in sorted(folder.iterdir())]


def test_each_opening_is_played_from_every_seat(arena, tmp_path):
    figures = arena(
        "master", "random", "--games", 6, "-o", "seats=3", "-o", "stones=20", "--save", tmp_path / "games"
    )
    games = records(tmp_path / "games")
    assert figures["wins"] + figures["draws"] + figures["losses"] == len(games) == 6
    assert [[seat["opponent"] for seat in game["seats"]].index("master") for game in games] == [0, 1, 2] * 2
    assert len({(game["seed"], *game["moves"][:2]) for game in games}) == 2


def test_perfect_players_split_a_pair_from_a_book(arena, tmp_path):
    (tmp_path / "book").write_text('{"moves": ["Take 1"]}\n\n')
    figures = arena("master", "grandmaster:30", "--games", 2, "--openings", tmp_path / "book")
    assert (figures["wins"], figures["losses"], figures["score"], figures["elo"]) == (1, 1, 0.5, 0)


@pytest.mark.parametrize("opponent", ["raises", "dies", "illegal", "dawdles"])
def test_a_faulty_opponent_loses_and_is_reported(arena, opponent):
    figures = arena("first", opponent, "--games", 1)
    assert figures["wins"] == 1
    assert f"plugin toys: opponent {opponent}" in figures["faults"][0]["fault"]


REMEMBERS = """
from minigames import Decision, Opponent, hookimpl

seats = set()


def think(turn):
    seats.add(turn.rules.turn(turn.state))
    assert len(seats) == 1
    yield Decision(move="take 1")


@hookimpl
def minigames_opponents(game):
    return [Opponent(id="remembers", think=think)]
"""


def test_neither_contestant_finds_what_the_other_kept(arena, tmp_path):
    (tmp_path / "remembers.py").write_text(REMEMBERS)
    figures = arena("remembers", "remembers", "--games", 1, "--plugin", tmp_path / "remembers.py")
    assert figures["faults"] == []


def test_a_cluster_plays_the_same_games_as_local_processes(arena, tmp_path):
    from distributed import LocalCluster

    arguments = ("apprentice", "novice", "--games", 4, "-o", "stones=40", "--seed", 9, "--save")
    arena(*arguments, tmp_path / "local")
    with LocalCluster(
        n_workers=1, threads_per_worker=2, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as cluster:
        arena(*arguments, tmp_path / "cluster", "--scheduler", cluster.scheduler_address)
        with cluster.get_client() as client:
            assert list(client.run(lambda: type(sys.stdout).__name__).values()) == ["TextIOWrapper"]
    assert len(records(tmp_path / "local")) == 4
    assert records(tmp_path / "cluster") == records(tmp_path / "local")


def test_a_cluster_without_workers_is_reported_and_given_up(registry, monkeypatch):
    from distributed import LocalCluster

    monkeypatch.setattr(runners, "WORKER_TIMEOUT", 0)
    player, said = Contestant("first"), []
    pairings = list(schedule(registry.game("pile"), {}, player, player, games=1, seed=0, book=[], plies=0))
    with (
        LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address="127.0.0.1:0") as cluster,
        pytest.raises(HostError, match="no worker joined"),
        closing(runners.open_runner([], 1, cluster.scheduler_address, said.append)) as runner,
    ):
        list(runner.run(partial(play_pairing, pairing) for pairing in pairings))
    assert ["has no workers" in message for message in said] == [True]


@contextmanager
def under_way(folder, *wrapper):
    """A tournament that has finished some games. Once it has ended, none of its processes may be left."""
    command = [*wrapper, sys.executable, "-m", "minigames_host", "arena", "pile", "ponders:0.05", "random"]
    with subprocess.Popen(
        [*command, "--games", "2000", "--jobs", "2", "--save", folder],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=heed_signals,
        start_new_session=True,
    ) as run:
        try:
            eventually(lambda: any(folder.glob("*.json")))
            descendants = psutil.Process(run.pid).children(recursive=True)
            yield run
        finally:
            run.kill()
    assert len(descendants) >= 3
    eventually(lambda: not any(alive(process.pid) for process in descendants))


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_to_the_group_ends_the_run_with_the_results_so_far(toys, tmp_path, how):
    with under_way(tmp_path / "games") as run:
        os.killpg(run.pid, how)
        output, errors = run.communicate()
    assert "Interrupted after" in output
    assert (run.returncode, errors) == (128 + how, "")


def test_a_process_that_dies_is_reported_with_the_results_so_far(toys, tmp_path):
    with under_way(tmp_path / "games") as run:
        os.kill(children(run.pid)[0], signal.SIGKILL)
        output, errors = run.communicate()
    assert f"Interrupted after {len(records(tmp_path / 'games'))} games" in output
    assert "was killed by signal 9" in errors and "Traceback" not in errors
    assert run.returncode == 1


def test_under_nohup_a_hangup_costs_no_game(toys, tmp_path):
    folder = tmp_path / "games"
    with under_way(folder, "nohup") as run:
        os.killpg(run.pid, signal.SIGHUP)
        played = len(list(folder.iterdir()))
        eventually(lambda: len(list(folder.iterdir())) > played + 4)
        run.terminate()
        output, errors = run.communicate()
    assert (run.returncode, errors) == (128 + signal.SIGTERM, "") and "fault" not in output


def test_a_tournament_does_not_overwrite_the_games_of_another(arena, tmp_path):
    for rival in ("first", "random", "first", "random"):
        arena("first", rival, "--games", 1, "--save", tmp_path / "games")
    assert sorted(game["seats"][1]["opponent"] for game in records(tmp_path / "games")) == ["first", "random"]


def test_a_run_that_is_killed_leaves_no_process(toys, tmp_path):
    with under_way(tmp_path / "games") as run:
        run.kill()
        assert run.communicate() == ("", "")


def test_the_statistics():
    assert (elo(0.75), elo(1), elo(0)) == (190.8, None, None)
    assert score_interval(0.5, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)


def test_an_opponent_against_itself_plays_distinct_games(minigames, tmp_path):
    arguments = ("arena", "morris", "apprentice", "apprentice", "--games", 6, "--jobs", 1)
    figures = json.loads(minigames(*arguments, "--json", "--save", tmp_path / "games"))
    assert (
        figures["distinct_games"] == len({tuple(game["moves"]) for game in records(tmp_path / "games")}) == 6
    )


def test_openings_are_not_repeated_while_there_are_new_ones(arena):
    assert arena("first", "first", "--games", 9, "-o", "stones=20")["distinct_games"] == 9


def test_a_repeated_game_does_not_narrow_the_interval(arena):
    few, many = (arena("first", "first", "--games", games, "--opening-plies", 0) for games in (2, 20))
    assert (many["games"], many["distinct_games"]) == (20, 1)
    assert many["elo_interval"] == few["elo_interval"]
