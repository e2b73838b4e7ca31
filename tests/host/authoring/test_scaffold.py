import os
import re
import tarfile
from importlib.metadata import version
from pathlib import Path
from zipfile import ZipFile

import pytest

from minigames_host.authoring.scaffold import KINDS
from tests.processes import install_offline, run_module


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("kind", KINDS)
def test_a_new_plugin_of_each_kind_is_its_own_and_passes_its_tests(kind, minigames):
    minigames("new", "my-own", "--kind", kind)
    listed = minigames("plugins", "--plugin", "my-own/my_own.py")
    assert "FAULT" not in listed
    assert ("game: my-own (My Own)" in listed) == (kind != "challenges")
    needed = re.search(r'NEEDS_MINIGAMES = "(.*)"', Path("my-own/my_own.py").read_text())[1]
    assert version("minigames").startswith(f"{needed}.")
    assert "passed" in run_module("pytest", "--quiet", cwd="my-own")


def test_a_new_game_is_installed_by_pip_and_listed(minigames, tmp_path, monkeypatch):
    minigames("new", "my-game")
    assert "already there" in minigames("new", "my-game", status=1)
    install_offline(tmp_path / "my-game", tmp_path / "site")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"), prepend=os.pathsep)
    assert "My Game" in minigames(input="")
    assert "keeps the contract" in minigames("check", "my-game")


def test_the_sdist_and_the_wheel_hold_the_trained_files_and_do_not_depend_on_our_name(minigames):
    minigames("new", "setup")
    Path("setup/game_setup.trained").mkdir()
    Path("setup/game_setup.trained/weights.npz").touch()
    run_module("build", "--no-isolation", "--skip-dependency-check", "--outdir", "dist", "setup")
    with tarfile.open(*Path("dist").glob("*.tar.gz")) as sdist:
        assert "minigames_setup-0.1.0/game_setup.trained/weights.npz" in sdist.getnames()
    with ZipFile(*Path("dist").glob("*.whl")) as wheel:
        files = {name for name in wheel.namelist() if ".dist-info/" not in name}
        metadata = wheel.read("minigames_setup-0.1.0.dist-info/METADATA").decode()
    assert files == {"game_setup.py", "game_setup.trained/weights.npz"}
    assert re.findall(r"(?m)^Requires-Dist: (\w+)\s*$", metadata) == ["attrs"]
