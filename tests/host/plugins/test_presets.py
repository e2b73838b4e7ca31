"""Presets, as a stranger's plugin would use them."""

import json
import re

import pytest
from attrs import evolve

from minigames import Preset
from minigames.testing import ContractError, check_game
from minigames_host.config.settings import Settings
from minigames_host.library.secrecy import record_is_secret
from minigames_host.play.match import Match
from minigames_host.plugins.registry import Registry
from minigames_host.progress.challenges import Challenges
from tests.host.server.support import ROOT
from tests.toys import PILE

HEAPS = """
from typing import Literal
from attrs import frozen
from tests.toys import Pile, first_move

@frozen
class Options:
    stones: int = option(10, between=(1, 60))
    seats: Literal[2, 3] = option(2, labels={3: "A crowd"})
    note: str = option("", in_form=False)

OWN = (Level(id="own", reward=1, opponent=Opponent(id="own", think=first_move)),)
GAME = Game(
    id="heaps", title="Heaps", rules=Pile, options=Options, levels=OWN,
    presets=(
        Preset(id="short", title="Short game", summary="Only seven stones.", options={"stones": 7, "note": "x"}),
        Preset(id="plain", title="Plain", summary="As it always was.", options={"stones": 10}),
        Preset(id="trio", title="Trio", options={"seats": 3}, levels=FREE_LEVELS, skin="loud"),
    ),
)

class Loud(View):
    def draw(self, scene):
        return Frame(text=f"LOUD {scene.state}")

@hookimpl
def minigames_games():
    return [GAME]

@hookimpl
def minigames_render(game):
    return [Skin(id="loud", title="Loud", view=Loud)] if game.id == "heaps" else []

@hookimpl
def minigames_discover(game):
    if game.id == "heaps":
        yield Challenge(id="first", challenger="A", text="?")
        yield Challenge(id="trio", challenger="B", text="?", preset="trio", options={"stones": 5})
"""


@pytest.fixture(autouse=True)
def heaps(install):
    install("heaps", HEAPS)


def options(store, id=1):
    return store.games.load(id).state.record.options


@pytest.mark.parametrize(
    "flags, shown",
    [
        ((), "7 stones"),
        (("--preset", "default"), "7 stones"),
        (("--preset", "SHORT GAME"), "7 stones"),
        (("--preset", "short", "-o", "stones=8"), "8 stones"),
        (("--preset", "trio", "--level", "novice"), "LOUD 10 stones"),
        (("-o", "seats=a crowd"), "7 stones"),
    ],
)
def test_a_script_starts_from_the_first_preset_unless_it_names_another(minigames, flags, shown):
    assert f"\n{shown}\n" in minigames("play", "heaps", *flags)


def test_the_full_screen_and_query_start_from_the_first_preset_too(shell, query):
    for flags, shown in (((), "7 stones"), (("-o", "note=y"), "7 stones")):
        with shell("play", "heaps", *flags) as terminal:
            terminal.wait_for(shown)
    replies = query({"game": "heaps", "options": {"note": "y"}}, {"game": "heaps", "preset": "trio"})
    assert [reply["position"] for reply in replies] == ["7 stones", "10 stones"]


def test_a_presets_own_levels_play_hint_and_meet_in_the_arena(minigames, query):
    assert re.search(
        r"East played[\s\S]*Hint: ",
        minigames("play", "heaps", "--preset", "trio", input="take 1\nhint\ny\n"),
    )
    assert "choose from: novice" in minigames("play", "heaps", "--preset", "trio", "--level", "own", status=1)
    assert "choose from: default, short" in minigames("play", "heaps", "--preset", "none", status=1)
    assert (
        query({"game": "heaps", "options": {"seats": 3, "stones": 2}, "level": "master"})[0]["move"]
        == "take 2"
    )
    played = minigames("arena", "heaps", "master", "random", "--preset", "trio", "--games", 1, "--json")
    assert json.loads(played)["faults"] == []


def test_the_form_explains_each_preset_and_follows_the_options(shell, store):
    with shell(rows=30) as terminal:
        terminal.click(*terminal.find("Heaps"))
        terminal.wait_for("Short game")
        terminal.press("down", "down", "down")
        terminal.wait_for("Only seven stones.")
        terminal.press("down", "right")
        terminal.wait_for("Custom")
        terminal.press("right", "right")
        terminal.wait_for("◂ Plain ▸")
        terminal.press("up", "right")
        assert "Novice" in terminal.wait_for("A crowd")
        terminal.press("right")
        assert "Own" in terminal.wait_for("Short game")
        terminal.press("enter")
        terminal.wait_for("Your move")
    assert options(store) == {"stones": 7, "seats": 2, "note": "x"}


def test_a_challenge_gets_its_preset_or_else_the_first(store):
    registry = Registry(Settings())
    challenges, seen = Challenges(registry, store), {}
    while len(seen) < 2:
        offer = challenges.create_offer(registry.game("heaps"))
        [level, *_] = challenges.waiting()[0].game.levels
        seen[offer.challenge.id] = level.id, challenges.accept(offer, level.id).match.header.options["stones"]
    assert seen == {"first": ("own", 7), "trio": ("novice", 5)}


@pytest.mark.parametrize("values", [{"stones": 99}, {"stone": 3}, {"stones": 5}])
def test_check_refuses_a_preset_that_is_invalid_or_cannot_be_told_apart(values):
    presets = (Preset(id="a", title="A", options={"stones": 5}), Preset(id="b", title="B", options=values))
    check_game(evolve(PILE, presets=presets[:1], levels=()), playouts=1)
    with pytest.raises(ContractError, match=r"options|preset b"):
        check_game(evolve(PILE, presets=presets, levels=()), playouts=1)


def test_a_record_is_secret_only_if_the_seed_still_matters():
    registry = Registry(Settings(), [ROOT / "examples/pig/pig.py", ROOT / "examples/whist/whist.py"])
    games = {"pig": {}, "whist": {}, "gomoku": {}, "chess": {"variant": "chess960"}}
    secret = {
        game for game, values in games.items() if record_is_secret(Match.new(registry.game(game), values))
    }
    assert secret == {"pig", "whist"}
