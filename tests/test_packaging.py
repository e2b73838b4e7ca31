import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

from tests.processes import install_offline, run_module

ROOT = Path(__file__).parents[1]
SOURCES = ("minigames", "host", "plugins")


def test_a_kernel_that_fails_in_part_leaves_nothing_and_the_others_are_compiled(tmp_path):
    shutil.copy(ROOT / "setup.py", tmp_path)
    (tmp_path / "pyproject.toml").write_text(
        '[project]\nname = "trial"\nversion = "1"\n[tool.setuptools.packages.find]\nwhere = [".", "plugins"]\n'
    )
    for package in ("plugins/sound/ai", "plugins/unsound/ai", "minigames/part"):
        kernel = tmp_path / package / "kernel"
        kernel.mkdir(parents=True)
        for folder in (kernel, kernel.parent, kernel.parent.parent):
            (folder / "__init__.py").touch()
        for module in ("first", "second"):
            (kernel / f"{module}.py").write_text("def double(number: int) -> int:\n    return 2 * number\n")
    compiler = tmp_path / "cc"
    compiler.write_text('#!/bin/sh\ncase "$*" in *unsound*second.c*) exit 1;; esac\nexec cc "$@" -O0\n')
    compiler.chmod(0o755)
    built = subprocess.run(
        [sys.executable, "setup.py", "--quiet", "build_ext", "--inplace"],
        cwd=tmp_path,
        env={**os.environ, "CC": str(compiler), "CFLAGS": "-Wextra"},
        capture_output=True,
        text=True,
        check=True,
    )
    assert "The kernel of unsound was not compiled" in built.stderr
    assert not list(tmp_path.glob("**/unsound/**/*.so"))
    assert len(list(tmp_path.glob("plugins/sound/**/*.so"))) == 3
    assert len(list(tmp_path.glob("minigames/part/kernel/*.so"))) == 3


def test_an_old_python_is_named_and_leaves_no_environment_behind(tmp_path):
    old = tmp_path / "python3.9"
    old.write_text(
        f"#!{sys.executable}\nimport platform, runpy, sys\n"
        "platform.python_version = lambda: '3.9.18'\nplatform.python_version_tuple = lambda: ('3', '9', '18')\n"
        "runpy.run_path(sys.argv[1])\n"
    )
    old.chmod(0o755)
    made = subprocess.run(
        ["make", "play", f"PYTHON={old}", f"VENV={tmp_path / 'venv'}"],
        cwd=ROOT,
        capture_output=True,
        text=True,
    )
    assert made.returncode and "needs Python 3.11 or later" in made.stderr and "is 3.9.18" in made.stderr
    assert not (tmp_path / "venv").exists()


def test_an_sdist_installs_and_plays_with_no_c_compiler(tmp_path, monkeypatch):
    """The compiled kernels are what every other test runs on. One kernel's failure here stands for them all."""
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
    install_offline(sdist, site, env={**os.environ, "CC": "no-such-compiler", "MINIGAMES_KERNEL": "kit"})

    monkeypatch.setenv("PYTHONPATH", str(site))
    minigames = [sys.executable, site / "bin/minigames"]
    assert run(*minigames, "plugins").count("kernel: interpreted") == 4
    games = ("gomoku", "chess", "morris", "dual-clash", "go", "reversi")
    requests = "".join(json.dumps({"game": game, "level": "apprentice"}) + "\n" for game in games)
    replies = map(json.loads, run(*minigames, "query", input=requests).splitlines())
    assert [reply["move"] in reply["legal"] for reply in replies] == [True] * len(games)
    assert "Wrote" in run(*minigames, "new", "trial")
    assert (site / "minigames/py.typed").exists()
