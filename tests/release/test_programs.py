"""The programs that a release's docs showed keep working, and the bundled rules keep giving the same games."""

import re
import runpy
from pathlib import Path

import pytest

from minigames.testing import check_game
from minigames_host.authoring.checks import check_challenges
from minigames_host.config.settings import Settings
from minigames_host.plugins.registry import Registry
from tests.release.playthroughs import playthrough, presets, recorded

FOLDER = Path(__file__).parent
PLUGINS = [path for path in sorted(FOLDER.glob("programs-*/*.py")) if path.name != "embedded.py"]


@pytest.mark.filterwarnings("ignore::minigames.testing.ContractWarning")
@pytest.mark.parametrize("path", PLUGINS, ids=lambda path: str(path.relative_to(FOLDER)))
def test_a_plugin_from_the_docs_keeps_the_contract(path):
    registry = Registry(Settings(), [path])
    installed = registry.game(re.search(r'id(?:=| == )"([\w-]+)"', path.read_text())[1])
    if installed.plugin.from_file:
        assert check_game(installed.game, playouts=1)
    check_challenges(registry, installed)
    assert registry.faults == []


def test_the_embedding_program_runs(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    runpy.run_path(str(FOLDER / "programs-0.2/embedded.py"))
    assert "The coach suggests" in capsys.readouterr().out


def test_every_preset_has_a_playthrough():
    assert set(presets(Registry(Settings()))) == set(recorded()), "run python -m tests.release.playthroughs"


@pytest.mark.parametrize(("game", "preset"), recorded())
def test_a_preset_plays_as_it_was_recorded(game, preset):
    assert playthrough(Registry(Settings()), game, preset) == recorded()[game, preset]
