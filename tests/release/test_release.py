"""What was released keeps working. Add to the files here, but never change or remove what is in them."""

import json
import shutil
from pathlib import Path

import pytest

from minigames_host.config.settings import Settings
from minigames_host.library.importing import read_games
from minigames_host.play.saved_game import SavedGame
from minigames_host.plugins.registry import Registry
from minigames_host.progress.challenges import Challenges
from minigames_host.storage.store import Store

HERE = Path(__file__).parent
GOLDEN = HERE / "0.1"
EXPECTED = json.loads((GOLDEN / "expected.json").read_text())
EXAMPLES = [
    HERE.parents[1] / "examples" / name
    for name in ("connect-four/connect_four.py", "minesweeper/minesweeper.py", "snake/snake.py")
]


@pytest.fixture
def registry():
    return Registry(Settings(), EXAMPLES)


def summary(match):
    return {
        "moves": len(match.moves),
        "legal": len(match.position.legal),
        "payoffs": match.outcome and list(match.outcome.payoffs),
    }


@pytest.mark.parametrize("name", EXPECTED["records"])
def test_a_released_record_replays_to_the_same_end(registry, name):
    [match] = read_games(registry, GOLDEN / name)
    assert summary(match) == EXPECTED["records"][name]


def test_a_released_store_opens_whole(registry, tmp_path):
    with Store(shutil.copy(GOLDEN / "minigames.db", tmp_path)) as store:
        games = [
            SavedGame.open(registry, store, listing.id) for listing in reversed(store.games.summaries(100))
        ]
        assert [summary(saved.match) | {"stake": saved.stake} for saved in games] == EXPECTED["stored"]
        assert store.player.profile().prestige == EXPECTED["prestige"]
        assert [list(tally) for tally in store.player.tallies()] == EXPECTED["tallies"]
        assert [offer.challenge.id for offer in Challenges(registry, store).waiting()] == EXPECTED["waiting"]
        for saved in games:
            if not saved.match.outcome:
                saved.match.play(saved.match.position.legal[0])
                saved.commit()
        assert store.player.preference("skin chess") == "letters"
