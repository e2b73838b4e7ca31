import io
import subprocess
import sys
from collections import Counter
from random import Random

import pytest

from minigames import Profile
from minigames_host import embed
from minigames_host.config.settings import Settings
from minigames_host.errors import HostError
from minigames_host.play.saved_game import SavedGame
from minigames_host.plugins.registry import Registry
from minigames_host.progress.challenges import Challenges, playable_challenges
from minigames_host.storage.games import Conflict
from minigames_host.storage.store import Store

HOUR = 3600
WEIGHT = "@hookimpl\ndef minigames_weight(game): return {}.get(game.id)"


class Clock:
    now = 1e9

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def opened(store, clock):
    def opened(store=store, **settings):
        store.player.grant(1)
        challenges = Challenges(Registry(Settings(**settings)), store, clock, Random(1))
        assert challenges.discover() == []
        return challenges

    return opened


def draws(challenges, clock, count):
    """The next `count` offers, each declined at once."""
    offers = []
    while len(offers) < count:
        clock.now += HOUR / 2
        for offer in challenges.discover():
            challenges.decline(offer)
            offers.append(offer)
    return offers


def test_the_mean_wait_and_the_shares_over_20000_discoveries(install, opened, clock, monkeypatch):
    playable = {}  # the profile never changes here, so each game's challenges need checking only once

    def checked_once(registry, installed, profile):
        if installed.game.id not in playable:
            playable[installed.game.id] = playable_challenges(registry, installed, profile)
        return playable[installed.game.id]

    monkeypatch.setattr("minigames_host.progress.challenges.playable_challenges", checked_once)
    install("keen", WEIGHT.format({"chess": 2, "morris": 3}))
    install("cool", WEIGHT.format({"morris": 0.5}))
    with Store(":memory:") as store:
        store.player.grant(100)
        challenges, start = opened(store, disabled=("classics",)), clock.now  # whose rivals need a win
        offers = draws(challenges, clock, 20_000)
    assert (clock.now - start) / len(offers) == pytest.approx(2 * HOUR, rel=0.03)
    counts = Counter(offer.game.id for offer in offers)
    for game, weight in {"chess": 2, "morris": 1.5, "gomoku": 1, "dual-clash": 1}.items():
        assert counts[game] / len(offers) == pytest.approx(weight / 5.5, abs=0.02)
    for game in counts:
        assert len({offer.challenge.id for offer in offers if offer.game.id == game}) >= 3


def test_load_order_changes_nothing(install, opened, clock, monkeypatch):
    for name in ("one", "two"):
        install(
            name,
            f"@hookimpl\ndef minigames_discover(): return [Challenge(id='{name}', challenger='x', text='y')]",
        )

    def history():
        with Store(":memory:") as store:
            return [(offer.game.id, offer.challenge) for offer in draws(opened(store), clock, 60)]

    forwards = history()
    monkeypatch.setattr(sys, "path", sys.path[::-1])
    assert history() == forwards


def test_nothing_turns_up_before_prestige_1_or_for_a_vetoed_game(install, store, clock):
    install("veto", WEIGHT.format({"chess": 0}))
    challenges = Challenges(Registry(Settings()), store, clock)
    for prestige, expected in ((0, set()), (0, set()), (1, {"gomoku", "morris", "dual-clash"})):
        store.player.grant(prestige)
        clock.now += 1000 * HOUR
        assert {offer.game.id for offer in challenges.discover()} == expected


def test_a_clock_that_jumps_does_no_harm(opened, clock):
    challenges = opened()
    clock.now += 1e12
    assert sorted(offer.game.id for offer in challenges.discover()) == [
        "chess",
        "dual-clash",
        "gomoku",
        "morris",
    ]
    for offer in challenges.waiting():
        challenges.decline(offer)
    clock.now = 0
    assert challenges.discover() == []
    draws(challenges, clock, 5)
    assert clock.now < 50 * HOUR


def test_the_wait_is_a_setting(opened, clock):
    challenges, start = opened(challenge_hours=20), clock.now
    draws(challenges, clock, 100)
    assert 15 < (clock.now - start) / 100 / HOUR < 25


def test_a_game_with_no_playable_challenge_gets_a_plain_one(toys, install, opened):
    bad = "Challenge(id='big', challenger='x', text='y', options={'stones': 999})"
    install("bad", f"@hookimpl\ndef minigames_discover(): return [{bad}]")
    challenges = opened()
    assert challenges.create_offer(challenges.registry.game("pile")).challenge.id == "plain"
    assert "plugin bad: its challenge big cannot be played" in challenges.registry.faults[0]


@pytest.mark.parametrize("game", ["gomoku", "chess", "morris", "dual-clash"])
def test_wins_at_a_game_open_more_of_its_challenges(game):
    registry = Registry(Settings())

    def ids(**wins):
        profile = Profile(prestige=99, wins=wins)
        return [each.id for each in playable_challenges(registry, registry.game(game), profile)]

    first, later = ids(other=9), ids(**{game: 9})
    assert len(first) >= 3
    assert set(first) < set(later)
    assert len(set(later)) == len(later) == len(registry.challenges(registry.game(game).game, Profile()))
    assert registry.faults == []


def take(saved, *counts):
    """Make both sides' moves, without asking any opponent."""
    for count in counts:
        saved.match.play(f"take {count}")
        saved.commit()


def win(saved):
    take(saved, 2, 1, 3, 1, 3)
    saved.announce()


def accept(challenges, level="master"):
    return challenges.accept(challenges.create_offer(challenges.registry.game("pile")), level)


@pytest.mark.parametrize(
    ("level", "reward"),
    [("novice", 1), ("apprentice", 2), ("journeyman", 3), ("master", 5), ("grandmaster", 8)],
)
def test_a_win_pays_its_levels_reward(toys, opened, store, level, reward):
    win(accept(opened(), level))
    assert store.player.profile().prestige == 1 + reward


def test_a_win_pays_once_across_two_shells(toys, opened, store):
    challenges = opened()
    offer = challenges.create_offer(challenges.registry.game("pile"))
    saved = challenges.accept(offer, "master")
    with pytest.raises(HostError, match="already been answered"):
        challenges.accept(offer, "master")
    take(saved, 2, 1, 3, 1)
    with Store() as second:
        twin = SavedGame.open(challenges.registry, second, saved.id)
        take(saved, 3)
        with pytest.raises(Conflict):
            take(twin, 3)
    assert store.player.profile().prestige == 6


def test_help_a_resignation_or_an_import_pays_nothing(toys, opened, store, control, minigames, tmp_path):
    challenges = opened()
    minigames("export", accept(challenges).id, "--output", tmp_path / "game.json")
    store.games.delete(1)
    minigames("import", tmp_path / "game.json")
    win(SavedGame.open(challenges.registry, store, 2))
    control(accept(challenges)).resign()
    undone = control(accept(challenges))
    undone.play("take 1")
    undone.undo()
    win(undone.saved)
    assert store.player.profile().prestige == 1


def test_every_plugin_is_told_of_a_result_after_it_is_stored(toys, install, opened):
    install("aaa", "@hookimpl\ndef minigames_finished(): raise SystemExit")
    install(
        "ear",
        "heard = []\n@hookimpl\ndef minigames_finished(result, profile): heard.append((result, profile))",
    )
    win(accept(opened()))
    [(result, profile)] = sys.modules["plugin_ear"].heard
    assert (result.game, result.level, result.seat, result.reward, profile.prestige) == (
        "pile",
        "master",
        0,
        5,
        6,
    )


def test_another_program_can_run_a_challenge_and_resume_it(install, tmp_path, clock, monkeypatch):
    install("pile", "from tests.toys import *\n@hookimpl\ndef minigames_games(): return [PILE]")
    with embed.Store(tmp_path / "own.db") as store:
        arcade = embed.Arcade(store, clock=clock)
        arcade.grant(1)
        arcade.discover()
        clock.now += 1000 * HOUR
        [offer] = [offer for offer in arcade.discover() if offer.game.id == "pile"]
        monkeypatch.setattr(sys, "stdin", io.StringIO("take 2\nquit\n"))
        assert arcade.run(offer, "master") is None
        monkeypatch.setattr(sys, "stdin", io.StringIO("forfeit\ny\n"))
        result = arcade.resume()
    assert (result.outcome.payoffs, result.challenge, result.reward) == ((0, 1), "plain", 0)


def test_the_idle_example_meets_a_challenge(tmp_path):
    # Whatever is being asked, these lines sooner or later accept a challenge and forfeit it.
    script = "y\ny\nforfeit\n" * 15 + "q\n" * 9
    command = [sys.executable, "examples/idle/idle.py", tmp_path / "idle.db"]
    done = subprocess.run(command, input=script, capture_output=True, text=True, check=True)
    assert "resigned. You earn 0 prestige." in done.stdout
