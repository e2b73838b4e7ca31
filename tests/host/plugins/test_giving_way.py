"""A game that gives way to another plugin's game of the same id, and shares nothing with it."""

import json

import pytest

import tests.toys
from minigames import Game, Outcome, Profile, Result
from minigames_host.config.settings import Settings
from minigames_host.errors import HostError
from minigames_host.play.controller import Controller
from minigames_host.play.match import Match
from minigames_host.play.new_game import new_match
from minigames_host.play.saved_game import SavedGame
from minigames_host.plugins.registry import Registry
from minigames_host.progress.challenges import Challenges
from minigames_host.storage.records import record_from_json, record_to_json
from minigames_host.ui.text.history import statistics
from minigames_host.ui.text.progress import NO_RATING, rating_lines
from minigames_host.worker.client import Worker

PILE = next(game for game in tests.toys.minigames_games() if game.id == "pile")
PLUGIN = """
from attrs import evolve
from minigames import *
import tests.toys

PILE = next(game for game in tests.toys.minigames_games() if game.id == "pile")
heard = []

@hookimpl
def minigames_games():
    return [evolve(PILE, id=id, title="NAME", gives_way=GIVES_WAY) for id in IDS]

@hookimpl
def minigames_discover(game, series):
    if game.id in IDS and series == "rivals":
        yield Challenge(id="NAME", challenger="NAME", text="Play!")

@hookimpl
def minigames_render(game):
    return [Skin(id="NAME", title="NAME")] if game.id in IDS else []

@hookimpl
def minigames_opponents(game):
    return [Opponent(id="NAME", think=print)] if game.id in IDS else []

@hookimpl
def minigames_weight(game):
    return 1 if game.id in IDS else None

@hookimpl
def minigames_finished(result):
    heard.append(result.game)
"""


def source(name, gives_way, ids=("heap",)):
    return PLUGIN.replace("NAME", name).replace("GIVES_WAY", str(gives_way)).replace("IDS", repr(ids))


@pytest.fixture(params=["entry point", "file"])
def registries(request, install, tmp_path):
    """One from before the newcomer came, and one from after."""
    install("stock", source("stock", True))
    before = Registry(Settings())
    if request.param == "file":
        (tmp_path / "own.py").write_text(source("own", False))
        return before, Registry(Settings(), [tmp_path / "own.py"])
    install("own", source("own", False))
    return before, Registry(Settings())


def test_the_other_game_takes_its_place_and_none_of_its_content(registries):
    for registry, name in zip(registries, ["stock", "own"], strict=True):
        installed = registry.game("heap")
        game = installed.game
        assert (game.title, registry.faults) == (name, [])
        assert [challenge.id for challenge, _ in registry.challenges(game, Profile())] == [name]
        assert [skin.id for skin, _ in registry.skins(game)] == [name]
        assert {"stock", "own"} & set(registry.opponents(installed)) == {name}
        assert registry.factors(game, Profile()) == [(name, 1)]


def test_neither_opens_the_others_records_or_has_its_rating(registries):
    games = [registry.game("heap") for registry in registries]
    for own, other in (games, games[::-1]):
        record = record_from_json(record_to_json(Match.new(own, {}, 1).record))
        assert Match(own, record).game.title == own.game.title
        with pytest.raises(HostError):
            Match(other, record)
    assert games[0].rating_pool != games[1].rating_pool == "heap"


@pytest.mark.parametrize("revision", [0, 1, 2, 1000])
def test_it_opens_no_record_from_before_it_existed(install, revision):
    install("stock", source("stock", True))
    old = {"version": 2, "game": "heap", "revision": revision, "options": {}, "seed": 1, "seats": [{}, {}]}
    with pytest.raises(HostError):
        Match(Registry(Settings()).game("heap"), record_from_json(json.dumps(old)))


@pytest.mark.parametrize("revision", [1, 2, -3])
def test_the_sign_of_a_revision_says_whether_the_game_gives_way(revision):
    for gives_way in (True, False):
        game = Game(id="a", title="A", rules=PILE.rules, gives_way=gives_way, revision=revision)
        assert (game.revision < 0, abs(game.revision)) == (gives_way, abs(revision))


def test_a_waiting_rival_stays_with_its_own_game(registries, store):
    both = [Challenges(registry, store) for registry in registries]
    both[0].create_offer(registries[0].game("heap"))
    assert both[1].waiting() == []
    both[1].create_offer(registries[1].game("heap"))
    assert [[offer.challenge.id for offer in one.waiting()] for one in both] == [["stock"], ["own"]]


def test_only_the_games_own_claimant_hears_of_its_results(install):
    install("stock", source("stock", True))
    install("own", source("own", False))
    registry = Registry(Settings())
    import plugin_own
    import plugin_stock

    registry.announce(Result(game="heap", outcome=Outcome.draw("even")), Profile())
    assert (plugin_own.heard, plugin_stock.heard) == (["heap"], [])


def test_a_main_game_keeps_its_id_and_takes_nothing_from_the_claimant(install):
    install("own", source("own", False, ("chess",)))
    registry = Registry(Settings())
    assert registry.game("chess").is_main
    assert "claimed by" in registry.faults[0]
    assert "own" not in [skin.id for skin, _ in registry.skins(registry.game("chess").game)]


def test_results_and_ratings_are_shown_only_with_their_own_game(registries, store):
    for number, registry in enumerate(registries):
        installed = registry.game("heap")
        assert rating_lines(registry, store, [installed]) == [NO_RATING]
        assert not store.player.has_played(installed.game.progress_key)
        with Worker(registry) as worker:
            match = new_match(registry, installed, {}, level="novice")
            controller = Controller(SavedGame.create(registry, store, match), registry, worker)
            controller.resume()
            while not match.outcome:
                controller.play(match.position.legal[0])
                controller.wait()
        assert "after 1 game" in rating_lines(registry, store, [installed])[0]
        rows = [line.split()[0] for line in statistics(registry, store.player) if "Novice" in line]
        assert sorted(rows) == sorted([installed.game.title, *["heap"] * number])
