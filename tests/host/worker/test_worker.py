import time

import pytest

from minigames import Chance
from minigames_host.config.settings import Settings
from minigames_host.errors import Fault
from minigames_host.play.match import Match
from minigames_host.play.requests import search_request
from minigames_host.plugins.registry import Registry
from minigames_host.worker import client
from minigames_host.worker.client import Worker
from minigames_host.worker.searches import Cancelled
from minigames_host.worker.turn_seeds import turn_seed


@pytest.fixture
def worker(registry, monkeypatch):
    monkeypatch.setattr(client, "GRACE", 1.0)
    with Worker(registry) as worker:
        yield worker


@pytest.fixture
def ask(registry, worker):
    def ask(opponent, game="pile", moves=(), cancel_after=None):
        match = Match.new(registry.game(game), {}, 1)
        match.replay(moves)
        search = worker.submit(search_request(match, registry, opponent))
        if cancel_after:
            time.sleep(cancel_after)
            search.cancel()
        return search.result()

    return ask


@pytest.mark.parametrize(
    ("opponent", "cause"),
    [
        ("raises", "raised ZeroDivisionError"),
        ("exits", "tried to exit"),
        ("dies", "ended its process"),
        ("illegal", "legal move"),
        ("nonsense", "must yield Decisions"),
        ("mute", "gave no move"),
        ("hangs", "was stopped"),
        ("spins", "was stopped"),
    ],
)
def test_a_faulty_opponent_is_named_and_the_next_question_is_served(ask, opponent, cause):
    with pytest.raises(Fault, match=f"plugin toys: opponent {opponent} .*{cause}"):
        ask(opponent)
    assert ask("master").decision.move == "take 2"


def test_an_opponent_that_hangs_after_a_decision_keeps_it(ask):
    answer = ask("dawdles")
    assert answer.decision.move == "take 1"
    assert "was stopped" in str(answer.fault)


def test_printing_is_reported_and_harms_nothing(ask, registry):
    assert ask("chatters").decision.move == "take 1"
    assert "chatters printed" in registry.faults[0]


@pytest.mark.parametrize("opponent", ["ponders", "spins"])
def test_a_cancelled_answer_is_never_taken_for_the_next(ask, opponent):
    ask("first")
    with pytest.raises(Cancelled):
        ask(opponent, cancel_after=0.2)
    assert "sees 7 stones" in ask("first", moves=["take 3"]).decision.summary


def test_the_worker_follows_a_game_backwards_and_forwards(ask):
    for moves in (["take 1", "take 2"], ["take 1"], ["take 3", "take 3"], []):
        left = 10 - sum(int(move[-1]) for move in moves)
        assert ask("first", moves=moves).decision.summary == f"sees {left} stones after {tuple(moves)}"


def test_an_opponent_sees_no_secret(ask):
    summary = ask("novice", "cards", ["bluff"]).decision.summary
    assert summary.startswith("sees card0=None card1=1")
    assert summary.endswith("after ()")


def test_an_opponents_seed_repeats_but_is_none_of_the_games_draws(install):
    install(
        "spy",
        """
        @hookimpl
        def minigames_opponents():
            yield Opponent(id="spy", think=lambda turn: [Decision(move="e2e4", summary=str(turn.seed))])
        """,
    )
    registry, game_seeds = Registry(Settings()), [1, 2, -1, 1 << 52, 1]
    matches = [Match.new(registry.game("chess"), {}, seed) for seed in game_seeds]
    with Worker(registry) as worker:
        seen = [int(worker.think(search_request(one, registry, "spy")).decision.summary) for one in matches]
    assert seen[0] == seen[-1] and len(set(seen)) == 4
    for game_seed, seed in zip(game_seeds, seen, strict=True):
        assert seed not in (Chance(game_seed).below(1 << 31), Chance(game_seed, 0).below(1 << 31))


def test_each_ply_has_its_own_seed_for_the_opponent():
    assert len({turn_seed(seed, ply) for seed in (0, 1, 2) for ply in range(100)}) == 300
