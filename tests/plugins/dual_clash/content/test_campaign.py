"""The campaign. `tools/training/campaign.py` finds the stored lines, and must run again when the opponents change."""

import json
from pathlib import Path

from minigames import Profile
from minigames_dual_clash import GAME
from minigames_dual_clash.content.campaign import CAMPAIGN
from minigames_host.config.settings import Settings
from minigames_host.play.controller import Controller
from minigames_host.play.saved_game import SavedGame
from minigames_host.plugins.registry import Registry
from minigames_host.progress.campaigns import campaign_of, level_match, open_level
from minigames_host.storage.store import Store
from minigames_host.worker.client import Worker
from tools.training.campaign import attempt

LINES = json.loads(Path(__file__).with_name("campaign.json").read_text())


def test_the_stored_lines_win_every_level_in_turn_with_all_its_stars():
    registry = Registry(Settings())
    installed = registry.game(GAME.id)
    with Store() as store, Worker(registry) as worker:
        for place in range(len(CAMPAIGN)):
            level = campaign_of(registry, store, installed)[place]
            saved = SavedGame.create(registry, store, open_level(registry, installed, level))
            controller = Controller(saved, registry, worker)
            controller.resume()
            for move in LINES[level.challenge.id]:
                controller.play(move)
                controller.wait()
        assert [level.stars for level in campaign_of(registry, store, installed)] == [3] * 24


def test_random_play_rarely_wins():
    installed = Registry(Settings()).game(GAME.id)
    margins = [attempt(installed, level, "random", 100 + seed)[0] for level in CAMPAIGN for seed in range(2)]
    assert sum(margin is not None for margin in margins) <= 3


def test_no_level_brings_more_than_one_new_idea_and_all_of_them_come():
    registry, seen = Registry(Settings()), set()
    for level in registry.series(GAME, Profile(), "campaign"):
        match = level_match(registry, registry.game(GAME.id), level)
        options = match.header.options
        ideas = {(options["resolution"], options["adjacency"]), options["players"]}
        ideas |= {name for name in ("bombs", "gravity") if options[name]} | set(
            match.position.state.cells
        ) & {"#"}
        assert len(ideas - seen) <= 1 or not seen, level.id
        seen |= ideas
    assert seen >= {2, 3, 4, "bombs", "gravity", "#"} and len(seen) == 10
