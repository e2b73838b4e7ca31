import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

from tests.processes import install_offline, run_module

ROOT = Path(__file__).parents[1]
SOURCES = ("minigames", "host", "plugins")


def test_an_sdist_installs_and_plays_with_no_c_compiler(tmp_path, monkeypatch):
    """The compiled kernels are what every other test runs on."""
    source, site = tmp_path / "source", tmp_path / "site"
    for folder in SOURCES:
        shutil.copytree(ROOT / folder, source / folder, ignore=shutil.ignore_patterns("*.so", "__pycache__"))
    for file in ("pyproject.toml", "setup.py", "README.md"):
        shutil.copy(ROOT / file, source)

    def run(*arguments, **options):
        done = subprocess.run(arguments, cwd=tmp_path, capture_output=True, text=True, check=False, **options)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    run_module("build", "--sdist", "--no-isolation", source, env={**os.environ, "MINIGAMES_KERNEL": "none"})
    [sdist] = source.glob("dist/*.tar.gz")
    install_offline(sdist, site, env={**os.environ, "CC": "no-such-compiler"})

    monkeypatch.setenv("PYTHONPATH", str(site))
    minigames = [sys.executable, site / "bin/minigames"]
    assert run(*minigames, "plugins").count("kernel: interpreted") == 4
    games = ("gomoku", "chess", "morris", "dual-clash")
    requests = "".join(json.dumps({"game": game, "level": "apprentice"}) + "\n" for game in games)
    replies = map(json.loads, run(*minigames, "query", input=requests).splitlines())
    assert [reply["move"] in reply["legal"] for reply in replies] == [True] * 4
    assert "Wrote" in run(*minigames, "new", "trial")
    assert (site / "minigames/py.typed").exists()
